"""Tables whose edits go to the document, and in which a bad cell is marked, not lost."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal

from langchange_gui.state.document import Document, Effect
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.red_cells import Cell, Keys, RedCell, destinations
from langchange_gui.widgets.sheet import ROOT, Cells, Index, Marked, SheetModel
from model import Study, StudyError
from model.space import Space
from model.tables.layout import Choices, is_header

Faults = dict[Cell, str]  # the cause, by position and column


def renumber(moves: dict[int, int], cells: Cells, faults: Faults) -> None:
    """For `applied`, when new rows end up at other positions than they were typed at."""
    moved = {cell: (faults.pop(cell), cells.pop(cell, "")) for cell in list(faults) if cell[0] in moves}
    for (position, column), (cause, text) in moved.items():
        faults[moves[position], column] = cause
        cells[moves[position], column] = text


class EntryModel(SheetModel):
    """Row r shows item rows[r] of the study. A growing table ends in an empty row to type into."""

    reported = Signal(str)
    table_pasted = Signal()  # the clipboard is better imported than pasted
    all_rows_wanted = Signal()  # a filter hides a cell that is to be mended
    step = ""  # the name of an undo step
    unique_column: int | None = None  # in which a cell is refused for repeating another

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.study = document.study  # as it is on show
        self.rows: Sequence[int] = range(0)
        self._shape = [0, len(self.headings)]  # rows and columns, as the view knows them
        self._spare = 0  # rows below the last item
        self._red: dict[Cell, RedCell] = {}
        # Red cells that another edit mended or removed, with the study before it, for Undo to bring back.
        self._former: list[tuple[Study, dict[Cell, RedCell]]] = []
        document.opened.connect(self._forget)
        document.changed.connect(self._keep_up)

    @property
    def space(self) -> Space:
        return self.study.space

    def number(self, position: int) -> int:
        """What the row is called."""
        return position + 1

    def count(self) -> int:
        raise NotImplementedError

    def value(self, position: int, column: int) -> str:
        raise NotImplementedError

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        """The study with every good cell entered. Cells are by position; bad ones go into `faults`."""
        raise NotImplementedError

    def current_headings(self) -> Sequence[str]:
        return self.headings

    def row_keys(self) -> Sequence[Hashable]:
        """What each item is known by, wherever it moves."""
        return [self.value(position, 0) for position in range(self.count())]

    def column_keys(self) -> Sequence[Hashable]:
        return self.current_headings()

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        """Show these items of the open study, or all."""
        self._show_study(self.document.study)
        self.rows = range(self.count()) if rows is None else rows
        self.headings = self.current_headings()
        lowest = max((position for position, _ in self._red), default=-1)
        self._spare = max(self.grows, lowest + 1 - self.count())
        self._resize(len(self.rows) + self._spare, len(self.headings))
        if self.rowCount():
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.rowCount() - 1)
        self._report()

    def _resize(self, rows: int, columns: int) -> None:
        """Rows and columns come and go at the ends: a reset would lose the cell being typed."""
        if rows > self._shape[0]:
            self.beginInsertRows(ROOT, self._shape[0], rows - 1)
            self._shape[0] = rows
            self.endInsertRows()
        elif rows < self._shape[0]:
            self.beginRemoveRows(ROOT, rows, self._shape[0] - 1)
            self._shape[0] = rows
            self.endRemoveRows()
        if columns > self._shape[1]:
            self.beginInsertColumns(ROOT, self._shape[1], columns - 1)
            self._shape[1] = columns
            self.endInsertColumns()
        elif columns < self._shape[1]:
            self.beginRemoveColumns(ROOT, columns, self._shape[1] - 1)
            self._shape[1] = columns
            self.endRemoveColumns()

    def _keep_up(self) -> None:
        """Red cells follow each edit in turn, even while the table is out of sight."""
        if self._red or any(study is self.document.study for study, _ in self._former):
            self.refresh()

    def _show_study(self, study: Study) -> None:
        if study is self.study:
            return
        if self._red:
            self._carry_red_cells(study)
        self.study = study
        for earlier, cells in self._former:
            if earlier is study:
                self._red = cells | self._red
        self._former = [entry for entry in self._former if entry[0] is not study]

    def _carry_red_cells(self, study: Study) -> None:
        """Each stays with its row and column, until they go or its value is changed in some other way."""
        before, old_keys = self.study, Keys(self.row_keys(), self.column_keys())
        self.study = study
        moves = destinations(old_keys, Keys(self.row_keys(), self.column_keys()), list(self._red))
        # With other parameters or names, the same masks and grammars are spelled differently.
        old, new = before.space, study.space
        respelled = old.grammars != new.grammars or old.names != new.names
        kept, gone = {}, {}
        for cell, red in self._red.items():
            if cell in moves and (respelled or self._held(*moves[cell]) == red.held):
                kept[moves[cell]] = red._replace(held=self._held(*moves[cell]))
            else:
                gone[cell] = red
        self._red = kept
        if gone:
            self._former.append((before, gone))

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._shape[1]

    def _exists(self, row: int, column: int) -> bool:
        """While rows are being removed, the view may still ask about them."""
        return row < len(self.rows) + self._spare and column < len(self.headings)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._shape[0]

    def position(self, row: int) -> int:
        return self.rows[row] if row < len(self.rows) else self.count() + row - len(self.rows)

    def text(self, row: int, column: int) -> str:
        red = self._red.get((self.position(row), column))
        return red.text if red else self._held(self.position(row), column)

    def is_new(self, row: int) -> bool:
        return row >= len(self.rows)

    def is_red(self, row: int, column: int) -> bool:
        return bool(self._red) and (self.position(row), column) in self._red

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if not self._exists(*((section, 0) if orientation == Qt.Orientation.Vertical else (-1, section))):
            return None
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Vertical:
            return str(self.number(self.rows[section])) if section < len(self.rows) else "new"
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = 0) -> Any:
        if not self._exists(index.row(), index.column()):
            return None
        if self._red and (red := self._red.get((self.position(index.row()), index.column()))):
            if role == Qt.ItemDataRole.BackgroundRole:
                return theme.colour("danger", 0.28)
            if role == Qt.ItemDataRole.ToolTipRole:
                return tip(red.cause)
        return super().data(index, role)

    def place(self, position: int, column: int) -> str:
        """What a cell is called in a message."""
        return f"row {position + 1}, {self.headings[column]}"

    def marked(self) -> list[Marked]:
        return [
            Marked(position, column, self.place(position, column), red.text, red.cause)
            for (position, column), red in sorted(self._red.items())
        ]

    def row_of(self, position: int) -> int:
        if position >= self.count():
            return len(self.rows) + position - self.count()
        if position not in self.rows:
            self.all_rows_wanted.emit()
        return self.rows.index(position)

    def is_whole_table(self, block: list[list[str]]) -> bool:
        """Whether a pasted block has a header of its own."""
        return any(is_header(row, Choices()) for row in block[:5]) and len(block) > 1

    def paste(self, block: list[list[str]], top: int, left: int) -> str:
        if self.is_whole_table(block):
            self.table_pasted.emit()
            return ""
        return super().paste(block, top, left)

    def enter(self, cells: Cells) -> None:
        placed = {(self.position(row), column): text for (row, column), text in cells.items()}
        if any(column == self.unique_column for _, column in placed):  # a text may have come free
            placed = self._repeats() | placed
        self.document.end_drag()
        before, count, red_before = self.document.study, self.count(), dict(self._red)
        # Set aside, since the edit would take them for cells of the empty row, and move them down with it.
        new_rows = {position for position, _ in placed if position >= count}
        beside = {cell: red for cell, red in self._red.items() if cell[0] in new_rows and cell not in placed}
        retyped = {cell: red for cell, red in self._red.items() if cell in placed}
        for cell in beside | retyped:
            del self._red[cell]

        faults: Faults = {}
        try:
            if not self.document.edit(self.step, lambda study: self.applied(study, placed, faults)):
                self._red |= retyped
                faults.clear()
        except StudyError as error:
            faults = dict.fromkeys(placed, error.cause)
        self.refresh(self.rows if len(self.rows) < self.count() and isinstance(self.rows, list) else None)

        for (position, column), red in beside.items():
            if self.count() > count:
                position = min(position, self.count() - 1)
            self._red[position, column] = red._replace(held=self._held(position, column))
        for cell, cause in faults.items():
            cause = re.sub(r"^line 1, column (\d+):", r"at character \1,", cause)  # a cell has one line
            self._red[cell] = RedCell(placed.get(cell, ""), cause, self._held(*cell))
        self.refresh(self.rows)
        self._record(self.step, before, red_before)

    def _repeats(self) -> Cells:
        """The red cells that may only be waiting for another row to give up their text."""
        return {
            (position, column): red.text
            for (position, column), red in self._red.items()
            if column == self.unique_column and position < self.count()
        }

    def discard(self, cells: Iterable[Marked]) -> None:
        red_before = dict(self._red)
        for cell in cells:
            del self._red[cell.position, cell.column]
        self.refresh(self.rows)
        self._record("Discard red cells", self.document.study, red_before)

    def _record(self, label: str, before: Study, red_before: dict[Cell, RedCell]) -> None:
        """Refused typing is undone and redone in its turn, like any other."""
        if self._red != red_before:
            effect = Effect(partial(self._show_red, red_before), partial(self._show_red, dict(self._red)))
            self.document.record(label, before, effect)

    def _show_red(self, cells: dict[Cell, RedCell]) -> None:
        rows = self.rows if self.study is self.document.study else None
        self._show_study(self.document.study)
        self._red = dict(cells)
        self.refresh(rows)

    def restructure(self, label: str, change: Callable[[Study], Study]) -> bool:
        """Add, remove or move rows. False if that was refused or cancelled."""
        before, count, red_before = self.document.study, self.count(), dict(self._red)
        try:
            is_done = self.document.edit(label, change)
        except StudyError as error:
            self.reported.emit(error.cause)
            return False
        if self.count() < count and (repeats := self._repeats()):
            self._enter_freed(repeats)
            self._record(label, before, red_before)
        return is_done

    def _enter_freed(self, repeats: Cells) -> None:
        """Enter those whose text went with the rows that were just removed."""
        for cell, text in repeats.items():
            faults: Faults = {}
            with suppress(StudyError):
                mended = self.applied(self.document.study, {cell: text}, faults)
                if not faults:
                    del self._red[cell]
                    self.document.extend(mended)
        self._report()

    def _held(self, position: int, column: int) -> str:
        return self.value(position, column) if position < self.count() else ""

    def _forget(self) -> None:
        self._red, self._former = {}, []

    def _report(self) -> None:
        message = ""
        if self._red:
            position, column = min(self._red)
            message = f"{self.place(position, column)}: {self._red[position, column].cause}"
        if len(self._red) > 1:
            message += f". {len(self._red):,} cells are marked and not yet in the study"
        self.reported.emit(message)
