"""The replication report, in a window of its own."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import button, column, label, row
from langchange_gui.widgets.sheet import Index, Sheet, TableModel

if TYPE_CHECKING:
    from langchange_gui.window.main_window import MainWindow

_TINTS = {"matches": "#009e73", "corrected": "#56b4e9", "reconstructed": "#e69f00", "differs": "#d55e00"}


class _Verdicts(TableModel):
    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.BackgroundRole and (
            tint := _TINTS.get(self.text(index.row(), index.column()))
        ):
            return theme.colour(tint, 0.3)
        return super().data(index, role)


class Replication(QDialog):
    def __init__(self, window: "MainWindow", runner: Runner) -> None:
        super().__init__(window)
        self.setWindowTitle("Replication report")
        self.summary, self.reason, self.table = label("Computing…", wrap=True), label(wrap=True), _Verdicts()
        self.sheet = Sheet("Printed and computed numbers", self.table)
        self.sheet.horizontalHeader().setStretchLastSection(True)
        self.sheet.selectionModel().currentChanged.connect(
            lambda index: self.reason.setText(self.table.text(index.row(), 5))
        )
        self.job = Job(runner, self, cancellable=False)
        self._export = button(
            "Export…", lambda: window.exports.other_table(self.job.result, "replication", self)
        )
        actions = row(self.reason, self._export, button("Close", self.reject))
        actions.setStretch(0, 1)
        self.setLayout(column(self.summary, self.sheet, actions, margin=10, spacing=8))
        self.resize(1160, 620)
        self.job.changed.connect(self._show)
        self.job.request(None, lambda: import_module("langchange_gui.reports.replication").replication())

    def _show(self) -> None:
        self._export.setEnabled(self.job.current)
        if self.job.current:
            self.summary.setText(self.job.result.summary)
            self.table.show_table(self.job.result.table)
            self.sheet.fit_columns()
