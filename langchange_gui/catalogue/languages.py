"""The views of what can be said."""

from langchange_gui import reports
from langchange_gui.catalogue.record import ViewRecord

RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="contrast",
        title="Two grammars",
        workspace="languages",
        about="Which sentences tell two grammars apart, and which do they share?",
        manual="languages.md#two-grammars",
        report=lambda study: reports.space.contrast(study),
        widget="compare.ContrastView",
        options=("view.compare",),
        learning=lambda study: None,
    ),
    ViewRecord(
        name="triggers",
        title="Unambiguous triggers",
        workspace="languages",
        about="Which sentences prove that a parameter has one value?",
        manual="child.md#unambiguous-triggers",
        report=lambda study: reports.space.triggers(study),
        widget="compare.TriggersView",
        options=("view.compare",),
        learning=lambda study: None,
    ),
]
