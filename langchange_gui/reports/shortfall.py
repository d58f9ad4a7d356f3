"""Saying why children do not learn even one language, beside any result that rests on their learning."""

from contextlib import suppress

from langchange_gui.charts.marks import percent
from langchange_gui.reports.words import counted
from model import Study, StudyError
from model.analyses.shortfall import Shortfall, main_languages, shortfall
from model.analyses.success import goal_of
from model.settings import Caution
from model.study.paths import describe
from model.study.phases import phases, replacing_event


def shortfall_cautions(study: Study) -> list[Caution]:
    """For the child's target if one is chosen, or else for the languages that lead at the start."""
    with suppress(StudyError):  # the result itself says what is wrong
        for generation, settings in phases(study).items():
            if any(caution.remedy for caution in settings.learner.cautions(study.space)):
                return []  # it is frozen, which is said already
            chosen = study.view.learner.target
            targets = [study.space.grammar(chosen)] if chosen else main_languages(settings)
            for target in targets:
                if found := shortfall(settings, target):
                    return [_caution(study, generation, found)]
    return []


def _caution(study: Study, generation: int, found: Shortfall) -> Caution:
    learner = phases(study)[generation].learner
    opening = f"From generation {generation:,}, a" if generation else "A"
    opening += f" child who hears only {study.space.label(found.target)}"
    # The view beside this may count the target alone, and so give a smaller share.
    has_others = goal_of(study.space, found.target, "supersets").sum() > 1
    counting = " (counting equivalents and supersets)" if has_others else ""

    def succeeding(share: float) -> str:
        if learner.holds_one_grammar:
            return f"has just a {percent(share)} chance of learning it{counting}"
        return f"gives it just {percent(share)} of its weight{counting}"

    if found.cause and found.best is not None:
        return Caution(f"{opening} {succeeding(found.best)} even with no limit on sentences: {found.cause}.")
    message = f"{opening} {succeeding(found.learned)}, for lack of sentences"
    if found.learned - found.first < ((found.best or 1) - found.first) / 4:
        message += (
            f": in {counted(int(learner.examples), 'sentence')}, children barely leave their first guess"
        )
    if found.enough:
        message, remedy = f"{message}. About {found.enough:,} would do.", f"Let them hear {found.enough:,}"
        if not learner.holds_one_grammar:
            message += " Short of the limit, small errors still add up over the generations."
    elif learner.in_the_limit() and found.best:
        message += f". No number tried would do, but with no limit it is {percent(found.best)}."
        remedy = "Set no limit"
    else:
        return Caution(f"{message}.")
    keys = describe(study, "learner.examples").keys
    is_live = replacing_event(study, keys, generation) is None and learner.kind == study.learner.kind
    return Caution(message, (remedy, keys, found.enough or "limit") if is_live else None)
