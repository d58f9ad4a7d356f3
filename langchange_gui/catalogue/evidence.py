"""The views of historical data."""

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord, learning_of
from model import Study
from model.settings.traits import Role


def _learning(study: Study) -> Study | None:
    observed = [study.history.observe, *study.history.contexts.values()]
    if all(each.is_empty for each in observed):
        return None
    return learning_of(study, study.history.free)


def _needs_data(study: Study) -> Need | None:
    if study.history.rows is not None and len(study.history.rows):
        return None
    return Need("This needs counts from a corpus, by date.", "Import or type some", view="data")


def _needs_data_and_sentences(study: Study) -> Need | None:
    if study.space.sentences:
        return _needs_data(study)
    return Need("This needs a theory with some sentences. Add them under Languages.")


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="data",
        title="Data",
        workspace="evidence",
        about="What does the corpus show, and what does the theory predict?",
        manual="history.md#observations",
        report=lambda study: reports.history.data(study),
        widget="history.data.DataView",
        options=("history",),
        learning=_learning,
        exports=lambda study: {} if study.history.rows is None else {"data": study},
    ),
    ViewRecord(
        name="link",
        title="Link to the theory",
        workspace="evidence",
        about="Which sentences or speakers do the data count, and when did each generation live?",
        manual="history.md#link-to-the-theory",
        report=lambda study: reports.history.data(study),
        widget="history.link.LinkView",
        options=("history",),
        learning=_learning,
        needs=_needs_data_and_sentences,
        exports=lambda study: {},  # its figure is that of the data
    ),
    ViewRecord(
        name="fit",
        title="Fit",
        workspace="evidence",
        about="Which settings fit the data best?",
        manual="history.md#fitting",
        report=lambda study: reports.fits.fitted(study, "fit"),
        widget="history.fit.FitView",
        options=("history",),
        learning=_learning,
        needs=_needs_data,
    ),
    ViewRecord(
        name="residuals",
        title="Residuals",
        workspace="evidence",
        about="Where do the data depart from the fit?",
        manual="history.md#fitting",
        report=lambda study: reports.fits.fitted(study, "residuals"),
        widget="history.fit.ResidualsView",
        options=("history",),
        learning=_learning,
        needs=_needs_data,
    ),
    ViewRecord(
        name="comparison",
        title="Theories compared",
        workspace="evidence",
        about="Which theory do the data favour?",
        manual="history.md#comparing-theories",
        report=lambda study: reports.fits.fitted(study, "comparison"),
        widget="history.fit.ComparisonView",
        options=("history",),
        learning=_learning,
        needs=_needs_data,
    ),
    ViewRecord(
        name="drift",
        title="Drift or selection",
        workspace="evidence",
        about="Could chance alone have moved the counts like this? It needs data, and no theory.",
        manual="history.md#drift-or-selection",
        report=lambda study: reports.drift.drift(study),
        widget="history.drift.DriftView",
        options=(
            "history.rows",
            "history.columns",
            "history.filters",
            "history.colour",
            "view.drift",
            "seed",
        ),
        unread=tuple(Role),
        learning=lambda study: None,
        needs=_needs_data,
    ),
]
