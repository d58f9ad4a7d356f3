"""A report's table on the screen: rounded by what each column means, and copied with every digit."""

from typing import Any

from PySide6.QtCore import Qt

from langchange_gui.charts.marks import percent
from langchange_gui.charts.names import halved
from langchange_gui.reports import Table
from langchange_gui.reports.words import number_in_words, value_in_words
from langchange_gui.widgets.sheet_model import ROOT, Index, SheetModel

_HEADINGS = {  # as a person would say the commands' column names
    "percent_converged": "% converged",
    "median_examples": "median sentences",
    "p99_examples": "99th percentile",
    "mean_examples": "mean sentences",
    "standard_error": "standard error",
    "mean_generations": "mean generations",
    "median_generations": "median generations",
    "spectral_radius": "spectral radius",
    "half_life": "half-life",
    "free_settings": "free settings",
    "aic": "AIC",
    "delta_aic": "ΔAIC",
    "rms_error": "RMS error",
    "constant_rate_p": "constant-rate p",
    "next_share": "next share",
    "tips_at": "tips at",
    "alters_start": "alters the first speakers",
    "alters_outsiders": "alters the outsiders",
    "reaches_goal": "reaches the goal",
    "cutoff": "cut-off",
    "population.start": "start",
    "learner.examples": "sentences heard",
    "population.size": "people",
    "examples": "sentences heard",
}
_MAY_BE_ENDLESS = ("learner.examples", "population.size", "examples")  # elsewhere, "limit" is the user's word


class TableModel(SheetModel):
    """A report's table, to read and copy."""

    table = Table(())
    _is_broken = False

    def show_table(self, table: Table) -> None:
        reshaped = len(table) != len(self.table) or table.columns != self.table.columns
        if reshaped:
            self.beginResetModel()
        self.table, self.headings = table, [_HEADINGS.get(name, name) for name in table.columns]
        if reshaped:
            self.endResetModel()
        elif len(table):
            self.dataChanged.emit(self.index(0, 0), self.index(len(table) - 1, len(table.columns) - 1))

    def break_headings(self, is_broken: bool) -> None:
        """Show each heading on two lines, or else on one."""
        if is_broken != self._is_broken:
            self._is_broken = is_broken
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, max(self.columnCount() - 1, 0))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        shown = super().headerData(section, orientation, role)
        is_heading = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return halved(shown) if self._is_broken and is_heading and shown else shown

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.table)

    def text(self, row: int, column: int) -> str:
        cell = self.table.cell(row, column)
        return "" if cell is None else str(cell)

    def shown(self, row: int, column: int) -> str:
        cell = self.table.cell(row, column)
        if cell is None:
            return ""
        name = self.table.columns[column]
        if isinstance(cell, str):
            return value_in_words(cell) if name in _MAY_BE_ENDLESS else cell
        if name in self.table.shares:
            return percent(cell)
        return number_in_words(cell) if isinstance(cell, float) else str(cell)

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.TextAlignmentRole:
            return super().data(index, role)
        is_number = isinstance(self.table.cell(index.row(), index.column()), int | float)
        side = Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter
