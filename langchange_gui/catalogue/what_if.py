"""The views that work backward from an outcome."""

from collections.abc import Callable

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord, learning_of
from model import Study
from model.study.history import Goal


def _needs_sentences(study: Study) -> Need | None:
    return None if study.space.sentences else Need("This needs some sentences. Add them under Languages.")


def _if_on_show(name: str) -> Callable[[Study], dict[str, Study]]:
    """These can take hundreds of runs, so they are exported only if they are wanted."""
    return lambda study: {name: study} if name in (study.view.named(), study.view.beside) else {}


def _if_stated(study: Study) -> dict[str, Study]:
    is_stated = study.history.goal != Goal() or study.view.what_if.default_goal
    is_stated = is_stated or study.view.named() == "goal"
    return {"goal": study} if is_stated else {}


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="effects",
        title="What matters most",
        workspace="what_if",
        about="Which sentence or setting moves the outcome most, and at what value would it tip?",
        manual="what-if.md#what-matters-most",
        report=lambda study: reports.effects.what_matters(study),
        widget="effects.EffectsView",
        options=("history.observe", "history.goal.observe", "view.what_if.generation"),
        needs=_needs_sentences,
        exports=_if_on_show("effects"),
    ),
    ViewRecord(
        name="theories",
        title="Other theories",
        workspace="what_if",
        about="Which small change to the theory would change the outcome, or fit the data better?",
        manual="what-if.md#other-theories",
        report=lambda study: reports.other_theories.as_asked(study),
        widget="theories.TheoriesView",
        options=("history", "view.what_if", "view.amend"),
        needs=_needs_sentences,
        exports=_if_on_show("theories"),
    ),
    ViewRecord(
        name="goal",
        title="Work backward",
        workspace="what_if",
        about="What must a setting be for the language to reach a goal?",
        manual="what-if.md#work-backward",
        report=lambda study: reports.goal.as_asked(study),
        widget="goal.GoalView",
        options=("history", "view.what_if.default_goal"),
        learning=lambda study: learning_of(study, [study.history.goal.setting]),
        needs=_needs_sentences,
        exports=_if_stated,
    ),
]
