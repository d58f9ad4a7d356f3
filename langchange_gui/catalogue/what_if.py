"""The views that work backward from an outcome."""

from typing import TYPE_CHECKING

from langchange_gui import reports
from langchange_gui.catalogue.record import ViewRecord, learning_of
from model import Study
from model.study.history import Goal

if TYPE_CHECKING:
    import langchange_gui.reports.goal  # noqa: F401


def _if_stated(study: Study) -> dict[str, Study]:
    is_stated = study.history.goal != Goal() or study.view.named() == "goal"
    return {"goal": study} if is_stated else {}


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="goal",
        title="Work backward",
        workspace="what_if",
        about="What must a setting be for the language to reach a goal?",
        manual="what-if.md",
        report=lambda study: reports.goal.goal(study),
        widget="goal.GoalView",
        options=("history",),
        learning=lambda study: learning_of(study, study.history.free),
        exports=_if_stated,
    ),
]
