"""A sheet whose columns follow their contents and the room that there is."""

from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication

from langchange_gui.widgets.sheet import Sheet, SheetModel

_SAMPLE = 16  # rows that are measured, from the first in sight
_PADDING = 14


class Width(NamedTuple):
    """Of a column, in characters."""

    least: int = 8
    most: int = 40
    gives: bool = False  # whether it narrows to make room for the others, and takes any room left over


class FittedSheet(Sheet):
    def __init__(self, name: str, model: SheetModel, widths: tuple[Width, ...] = ()) -> None:
        super().__init__(name, model)
        self._widths = widths
        self._wanted: list[int] = []
        self._dragged: dict[str, int] = {}  # widths that the user has set, by heading
        self._later = QTimer(self, singleShot=True, interval=60)
        self._later.timeout.connect(self.fit)
        self.horizontalHeader().setMinimumSectionSize(24)
        self.horizontalHeader().sectionResized.connect(self._remember)

    def width_of(self, column: int) -> Width:
        return self._widths[column]

    def fit(self) -> None:
        """Measure the columns again, and share out the room."""
        if QApplication.mouseButtons() and self.viewport().underMouse():
            self._later.start()  # a click that ends some typing must land on the cell that it was aimed at
            return
        first = max(self.rowAt(0), 0)
        rows = range(first, min(first + _SAMPLE, self.cells.rowCount()))
        self._wanted = [self._measured(column, rows) for column in range(self.cells.columnCount())]
        self.share()

    def sample(self, column: int, rows: range) -> set[str]:
        """The lines of text by which a column is measured."""
        return {line for row in rows for line in self.cells.shown(row, column).split("\n")}

    def _measured(self, column: int, rows: range) -> int:
        lines = self.sample(column, rows)
        metrics, most = self.fontMetrics(), self.width_of(column).most
        widest = max((metrics.horizontalAdvance(line[: 2 * most]) for line in lines), default=0)
        return max(min(widest + _PADDING, self._pixels(most)), self._least(column))

    def _least(self, column: int) -> int:
        width = self.width_of(column)
        heading = self.fontMetrics().horizontalAdvance(self.cells.headings[column]) + _PADDING
        return max(self._pixels(width.least), min(heading, self._pixels(width.most)))

    def _pixels(self, characters: int) -> int:
        return self.fontMetrics().horizontalAdvance("0") * characters

    def share(self) -> None:
        """Share out the room by the last measurements."""
        headings = self.cells.headings
        if len(self._wanted) != len(headings):
            return
        widths = [self._dragged.get(*each) for each in zip(headings, self._wanted, strict=True)]
        shown = [column for column in range(len(widths)) if not self.isColumnHidden(column)]
        giving = [c for c in shown if self.width_of(c).gives and headings[c] not in self._dragged]
        spare = self.viewport().width() - sum(widths[column] for column in shown)
        slack = sum(widths[column] - self._least(column) for column in giving)
        for column in giving:
            if spare >= 0:
                widths[column] += spare // len(giving)
            elif slack >= -spare:  # otherwise it must scroll across anyway
                widths[column] += (widths[column] - self._least(column)) * spare // slack
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def _remember(self, column: int, old: int, new: int) -> None:
        if QApplication.mouseButtons() and self.horizontalHeader().underMouse():
            self._dragged[self.cells.headings[column]] = new

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share()
