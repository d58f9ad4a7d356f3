"""A report's table, whose columns give way to a narrow pane before it scrolls sideways."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from langchange_gui.charts.names import halved
from langchange_gui.widgets.sheet import Index, Sheet, SheetDelegate
from langchange_gui.widgets.table_model import TableModel

_FEW = 10  # columns; more could not be made to fit
_MEASURED = 200  # rows
_PADDING, _TIGHT = 22, 12  # pixels beside a column's text, with room and without
_WIDEST = 340  # pixels, for a column of a table that scrolls even so
_SHORTEST = 16  # letters to which text may be shortened


def squeezed(wanted: Sequence[int], least: Sequence[int], room: int) -> list[int] | None:
    """Widths that fit the room, taken from the widest first. None if not even the least ones fit."""
    for most in range(max(wanted), 0, -1):
        widths = [max(floor, min(width, most)) for width, floor in zip(wanted, least, strict=True)]
        if sum(widths) <= room:
            return widths
    return None


class _Shortening(SheetDelegate):
    """Names differ most at their ends. But in a list of shares, a gap would join one to the wrong name."""

    def initStyleOption(self, option: Any, index: Index) -> None:
        super().initStyleOption(option, index)
        if "%" not in option.text:
            option.textElideMode = Qt.TextElideMode.ElideMiddle


class ReportSheet(Sheet):
    """Headings go on two lines first. Then long text is shortened, and is whole under the pointer."""

    def __init__(self, name: str, model: TableModel) -> None:
        super().__init__(name, model)
        self.kept_whole: Collection[str] = ()  # columns of text that, like numbers, are never shortened
        self._model = model
        self._most_rows: int | None = None
        self._fitted_to = 0  # a width
        self._scrolls = False  # sideways
        self.setItemDelegate(_Shortening(self))

    def fit_columns(self) -> None:
        model = self._model
        if not 0 < model.columnCount() <= _FEW:
            model.break_headings(False)
            super().fit_columns()
            self._scrolls = self.horizontalHeader().length() > self._room()
            return
        columns, room = range(model.columnCount()), self._room()
        cells = [self._widest_cell(column) for column in columns]
        headings = [self._length(heading) for heading in model.headings]
        roomy = [max(pair) + _PADDING for pair in zip(cells, headings, strict=True)]
        tight = [width - _PADDING + _TIGHT for width in roomy]
        widths = next((each for each in (roomy, tight) if sum(each) <= room), None)
        model.break_headings(widths is None)
        widths = widths or self._narrow_widths(cells, room)
        self._scrolls = sum(widths) > room
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width)

    def fit_rows(self, most: int) -> None:
        if most != self._most_rows:
            self._most_rows = most
            self.fit_columns()
        rows = min(max(self._model.rowCount(), 1), most) * self.verticalHeader().defaultSectionSize()
        header = self.horizontalHeader()
        bar = self._scrolls * self.horizontalScrollBar().sizeHint().height()
        self.setFixedHeight(rows + header.sizeHint().height() + bar + 2 * self.frameWidth())

    def _narrow_widths(self, cells: Sequence[int], room: int) -> list[int]:
        table, shortest = self._model.table, _SHORTEST * self.fontMetrics().averageCharWidth()
        wanted, least = [], []
        for column, cell in enumerate(cells):
            heading = self._length(halved(self._model.headings[column]))
            is_text = len(table) > 0 and isinstance(table.cell(0, column), str)
            gives_way = is_text and table.columns[column] not in self.kept_whole
            wanted.append(max(heading, cell) + _TIGHT)
            kept = shortest if column == 0 else shortest * 2 // 3  # the first names the row
            least.append(max(heading, min(cell, kept) if gives_way else cell) + _TIGHT)
        return squeezed(wanted, least, room) or [min(width, _WIDEST) for width in wanted]

    def _widest_cell(self, column: int) -> int:
        count = self._model.rowCount()
        texts = {self._model.shown(row, column) for row in range(0, count, 1 + count // _MEASURED)}
        least = self.horizontalHeader().minimumSectionSize() - _TIGHT
        return max([least, *map(self._length, sorted(texts, key=len)[-5:])])

    def _length(self, text: str) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, text[:120].split("\n")))

    def _bar(self) -> int:
        """The width kept for a bar that scrolls the rows."""
        is_needed = self._most_rows is None or self._model.rowCount() > self._most_rows
        return is_needed * self.verticalScrollBar().sizeHint().width()

    def _room(self) -> int:
        numbers = 0 if self.verticalHeader().isHidden() else self.verticalHeader().sizeHint().width()
        return self.width() - 2 * self.frameWidth() - numbers - self._bar()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._fitted_to:  # and not its viewport's alone, as when a column is dragged
            self._fitted_to = self.width()
            self.fit_columns()
            if self._most_rows is not None:
                self.fit_rows(self._most_rows)
