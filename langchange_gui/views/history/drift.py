"""Drift or selection: one context's data among drifting histories, over the tests of every context."""

from PySide6.QtCore import QModelIndex

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.drift import DriftReport
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.view import EvidenceView
from langchange_gui.widgets.basics import Picker
from langchange_gui.widgets.forms import control


class DriftView(EvidenceView):
    detail_rows = 4

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._contexts: list[str] = []
        self.context = Picker("Context", characters=16)
        self.context.picked.connect(self._draw)
        self.aside_sheet.clicked.connect(self._draw_row)
        self.aside_sheet.kept_whole = ("drift alone", "p")
        options = [
            control(workspace, "view", "drift", key, compact=True) for key in ("scatter", "simulations")
        ]
        self.arrange([self.context, self.filters, *options])
        self.context.hide()

    def show_report(self, report: Report) -> None:
        assert isinstance(report, DriftReport)
        self._contexts = report.contexts
        self.context.offer([name or "(blank)" for name in report.contexts], report.drawn)
        self.context.setVisible(len(report.contexts) > 1)

    def _draw_row(self, index: QModelIndex) -> None:
        self._draw(index.row())

    def _draw(self, position: int) -> None:
        self.workspace.document.set("Draw a context", "view.drift.context", self._contexts[position])
