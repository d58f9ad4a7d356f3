"""The views of historical data."""

from typing import TYPE_CHECKING

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord, learning_of
from model import Study

if TYPE_CHECKING:
    import langchange_gui.reports.fits
    import langchange_gui.reports.history  # noqa: F401


def _learning(study: Study) -> Study | None:
    observed = [study.history.observe, *study.history.contexts.values()]
    if all(each.is_empty for each in observed):
        return None
    return learning_of(study, study.history.free)


def _needs_data(study: Study) -> Need | None:
    if study.history.rows is not None:
        return None
    return Need("This needs counts from a corpus.", "Bring some", view="data")


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="data",
        title="Data",
        workspace="evidence",
        about="What does the corpus show, and what does the theory predict?",
        manual="history.md",
        report=lambda study: reports.history.data(study),
        widget="history.tab.HistoryTab",
        options=("history",),
        learning=_learning,
        exports=lambda study: {} if study.history.rows is None else {"data": study},
    ),
    ViewRecord(
        name="fit",
        title="Fit",
        workspace="evidence",
        about="Which settings fit the data best?",
        manual="history.md",
        report=lambda study: reports.fits.fitted(study, "fit"),
        widget="history.tab.HistoryTab",
        options=("history",),
        learning=_learning,
        needs=_needs_data,
    ),
    ViewRecord(
        name="residuals",
        title="Residuals",
        workspace="evidence",
        about="Where do the data depart from the fit?",
        manual="history.md",
        report=lambda study: reports.fits.fitted(study, "residuals"),
        widget="history.tab.HistoryTab",
        options=("history",),
        learning=_learning,
        needs=_needs_data,
    ),
    ViewRecord(
        name="comparison",
        title="Theories compared",
        workspace="evidence",
        about="Which theory do the data favour?",
        manual="history.md",
        report=lambda study: reports.fits.fitted(study, "comparison"),
        widget="history.tab.HistoryTab",
        options=("history",),
        learning=_learning,
        needs=_needs_data,
    ),
]
