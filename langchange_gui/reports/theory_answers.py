"""What a ranking of neighbouring theories comes to, in a few sentences."""

from collections.abc import Sequence

from langchange_gui.charts.marks import percent
from langchange_gui.reports.effect_words import outcome_words
from langchange_gui.reports.theory_words import altered_start, proposal, starters
from langchange_gui.reports.words import capitalised, counted, number_in_words, quoted_title
from model import Study
from model.analyses.other_theories import Ranking, Theory, starting_grammars
from model.history.other_theories import FitRanking
from model.study.paths import title_of
from model.study.view import Observable
from model.study.view.what_if import Order

_ROUNDING = 1e-12  # a smaller change is none
_CLEARLY = 2  # in the AIC


def scope(found: Ranking, amended: Sequence[str], are_leaders: bool) -> str:
    """How many theories were tried, and of which sentences."""
    if not found.listed:
        return "There is no neighbouring theory to try."
    count = counted(found.listed, "neighbouring theory", "neighbouring theories")
    if len(found.theories) < found.listed:
        count = f"{len(found.theories):,} of {count} so far"
    sentences = counted(len(set(amended)), "sentence")
    if are_leaders:
        verb = "matters" if len(amended) == 1 else "matter"
        return f"Tried {count}: those of the {sentences} that {verb} most, as all would be too many."
    return f"Tried {count}" + (f", amending only {sentences}." if amended else ".")


def _helping(found: Ranking, shown: Sequence[Theory], order: Order) -> list[Theory]:
    """Those of the theories on show that do what is asked."""
    if isinstance(found, FitRanking):
        least = _CLEARLY if found.dispersion else 1e-6 * found.own.score + _ROUNDING
        return [each for each in shown if found.change(each) < -least]
    signs = {"lower": [-1], "raise": [1]}.get(order, [-1, 1])
    own = found.own.score
    return [each for each in shown if any(sign * (each.verdict.score - own) > _ROUNDING for sign in signs)]


def best(found: Ranking, shown: Sequence[Theory], order: Order) -> Theory | None:
    """The first that visibly helps and leaves the starting languages alone, or else the first that helps."""
    helping = _helping(found, shown, order)
    usable = (each for each in helping if not each.alteration.alters_start)
    if not isinstance(found, FitRanking):
        usable = (each for each in usable if percent(each.verdict.score) != percent(found.own.score))
    return next(usable, helping[0] if helping else None)


def _recommending(study: Study, chosen: Theory, first: Theory, lead: str, furthest: str) -> str:
    """The best theory, whose result `lead` gives, and then any that goes further by altering the start."""
    words = f"{lead} if {proposal(study.space, chosen.amendment, 'if')}"
    if altered := altered_start(study, chosen):
        itself = " itself" * int(starting_grammars(study).sum() == 1)
        return f"{words}, but that alters {altered}{itself}, as does every other that would help."
    if first is chosen or lead.endswith(furthest):
        return f"{words}."
    alone = f"That is the best that leaves {starters(study)} alone"
    return f"{words}. {alone}; the top one, which does not, gives {furthest}."


def by_outcome(found: Ranking, shown: Sequence[Theory], observed: Observable, order: Order) -> str:
    """For the theories on show, in their order."""
    study, own = found.study, found.own.score
    outcome = outcome_words(study, observed)
    if (chosen := best(found, shown, order)) is None:
        verb = {"lower": "lowers", "raise": "raises"}.get(order, "changes")
        none = "None" if len(shown) == len(found.theories) else f"Leaving {starters(study)} alone, none"
        return f"{none} {verb} {outcome}, which is {percent(own)}." if found.theories else ""
    share, first = chosen.verdict.score, _helping(found, shown, order)[0]
    move = f"{'fall' if share < own else 'rise'} from {percent(own)} to {percent(share)}"
    lead = f"{capitalised(outcome)} would {move}"
    return _recommending(study, chosen, first, lead, percent(first.verdict.score))


def measure(found: FitRanking) -> str:
    """The name of what `FitRanking.change` is a change in."""
    if found.dispersion is None:
        return "sum of squares"
    return "AIC" if found.dispersion == 1 else "quasi-AIC"


def by_fit(found: FitRanking, shown: Sequence[Theory]) -> str:
    """For the theories on show, in their order."""
    better = _helping(found, shown, "fit")
    clearly = "clearly " if found.dispersion else ""
    count = f"{len(better):,}" if better else "None"
    parts = [f"{count} {'fit' if len(better) > 1 else 'fits'} {clearly}better than the present theory."]
    if chosen := best(found, shown, "fit"):
        lead = f"The {measure(found)} would fall by {number_in_words(-found.change(chosen))}"
        furthest = f"a fall of {number_in_words(-found.change(better[0]))}"
        parts.append(_recommending(found.study, chosen, better[0], lead, furthest))
    if better and found.listed > 1:
        parts.append("The best of so many may be so by chance; test it on other data.")
    if found.dispersion not in (None, 1):
        parts.append(f"This allows for a dispersion of {number_in_words(found.dispersion)}.")
    return " ".join([*parts, _refitting(found)])


def _refitting(found: FitRanking) -> str:
    free = ", ".join(quoted_title(title_of(found.study, path)) for path in found.study.history.free)
    if not free:
        return "No setting is free, so nothing was fitted."
    if found.is_refitted:
        return f"The free settings ({free}) were refitted to each."
    return f"The free settings ({free}) were not refitted, which favours the present theory."
