"""The views of the study under other settings."""

from langchange_gui import reports
from langchange_gui.catalogue.record import ViewRecord, learning_of
from langchange_gui.reports.time_axis import CALENDAR
from model import Study, with_setting


def _each_sweep(study: Study) -> dict[str, Study]:
    return {f"sweep-{k}": with_setting(study, "view.sweep", name) for k, name in enumerate(study.sweeps, 1)}


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="scenarios",
        title="Scenarios",
        workspace="what_if",
        about="What if something were different? Keep runs by name, and compare each with the present one.",
        manual="scenarios.md#scenarios",
        report=lambda study: reports.scenarios.scenarios(study),
        widget="scenarios.ScenariosView",
        options=("scenarios", "view.scenarios", "history.observe", "history.goal.observe", *CALENDAR),
        exports=lambda study: {"scenarios": study} if study.scenarios else {},
    ),
    ViewRecord(
        name="sweep",
        title="Sweep",
        workspace="what_if",
        about="How does the outcome depend on a setting?",
        manual="scenarios.md#sweeps",
        report=lambda study: reports.sweeps.swept(study),
        widget="sweep.SweepView",
        options=("sweeps", "view.sweep"),
        learning=lambda study: learning_of(study, (each.path for each in study.shown_sweep.vary)),
        exports=_each_sweep,
    ),
]
