"""The views of the study under other settings."""

from typing import TYPE_CHECKING

from langchange_gui import reports
from langchange_gui.catalogue.record import ViewRecord, learning_of
from model import Study, with_setting

if TYPE_CHECKING:
    import langchange_gui.reports.sweeps  # noqa: F401


def _each_sweep(study: Study) -> dict[str, Study]:
    return {f"sweep-{k}": with_setting(study, "view.sweep", name) for k, name in enumerate(study.sweeps, 1)}


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="sweep",
        title="Sweep",
        workspace="what_if",
        about="How does the outcome depend on a setting?",
        manual="scenarios.md#sweeps",
        report=lambda study: reports.sweeps.swept(study),
        widget="sweep.SweepTab",
        options=("sweeps", "view.sweep"),
        learning=lambda study: learning_of(study, (each.path for each in study.shown_sweep.vary)),
        exports=_each_sweep,
    ),
]
