"""What a ranking of neighbouring theories comes to, in a few sentences."""

from collections.abc import Sequence

from langchange_gui.charts.marks import percent
from langchange_gui.reports.effect_words import outcome_words
from langchange_gui.reports.theory_words import altered_start, proposal, starters
from langchange_gui.reports.words import counted, number_in_words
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


def _leaders(study: Study, theories: Sequence[Theory], results: Sequence[str], lead: str) -> str:
    """The first theory and, if it alters a starting language, the first that does not."""
    words = f"{lead} {results[0]} if {proposal(study.space, theories[0].amendment, 'if')}"
    if not (altered := altered_start(study, theories[0])):
        return f"{words}."
    is_one = starting_grammars(study).sum() == 1
    words += f", but that alters {altered}{' itself' * int(is_one)}."
    for theory, result in zip(theories, results, strict=True):
        if not theory.alteration.alters_start:
            clause = proposal(study.space, theory.amendment, "if")
            return f"{words} Leaving {starters(study)} alone, the best is {result}, if {clause}."
    return f"{words} So does every other that moves it that way."


def by_outcome(found: Ranking, shown: Sequence[Theory], observed: Observable, order: Order) -> str:
    """For the theories on show, in their order."""
    study, own = found.study, found.own.score
    outcome = outcome_words(study, observed)
    changes = [each.verdict.score - own for each in shown]
    sign = {"lower": -1, "raise": 1}.get(order) or (-1 if changes and changes[0] < 0 else 1)
    helping = [each for each, change in zip(shown, changes, strict=True) if sign * change > _ROUNDING]
    if not helping:
        verb = {"lower": "lowers", "raise": "raises"}.get(order, "changes")
        none = "None" if len(shown) == len(found.theories) else f"Leaving {starters(study)} alone, none"
        return f"{none} {verb} {outcome}, which is {percent(own)}." if found.theories else ""
    lead = f"{outcome[0].upper()}{outcome[1:]} would {'fall' if sign < 0 else 'rise'} from {percent(own)} to"
    return _leaders(study, helping, [percent(each.verdict.score) for each in helping], lead)


def measure(found: FitRanking) -> str:
    """The name of what `FitRanking.change` is a change in."""
    if found.dispersion is None:
        return "sum of squares"
    return "AIC" if found.dispersion == 1 else "quasi-AIC"


def by_fit(found: FitRanking, shown: Sequence[Theory]) -> str:
    """For the theories on show, in their order."""
    least = _CLEARLY if found.dispersion else 1e-6 * found.own.score + _ROUNDING
    better = [each for each in shown if found.change(each) < -least]
    clearly = "clearly " if found.dispersion else ""
    count = f"{len(better):,}" if better else "None"
    parts = [f"{count} {'fit' if len(better) > 1 else 'fits'} {clearly}better than the present theory."]
    if better:
        results = [number_in_words(-found.change(each)) for each in better]
        parts.append(_leaders(found.study, better, results, f"The {measure(found)} would fall by"))
    if better and found.listed > 1:
        parts.append("The best of so many may be so by chance; test it on other data.")
    if found.dispersion not in (None, 1):
        parts.append(f"This allows for a dispersion of {number_in_words(found.dispersion)}.")
    return " ".join([*parts, _refitting(found)])


def _refitting(found: FitRanking) -> str:
    free = ", ".join(f"“{title_of(found.study, path)}”" for path in found.study.history.free)
    if not free:
        return "No setting is free, so nothing was fitted."
    if found.is_refitted:
        return f"The free settings ({free}) were refitted to each."
    return f"The free settings ({free}) were not refitted, which favours the present theory."
