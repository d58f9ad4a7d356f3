"""Tables whose edits go to the document, and in which a bad cell is marked, not lost."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal

from langchange_gui.state.document import Document
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.sheet import ROOT, Cells, Index, SheetModel
from model import Study, StudyError
from model.space import Space
from model.tables.layout import Choices, is_header

Faults = dict[tuple[int, int], str]  # the cause, by position and column


class EntryModel(SheetModel):
    """Row r shows item rows[r] of the study. A growing table ends in an empty row to type into."""

    reported = Signal(str)
    table_pasted = Signal()  # the clipboard is better imported than pasted
    step = ""  # the name of an undo step

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.study = document.study  # as it is on show
        self.rows: Sequence[int] = range(0)
        self._shape = [0, len(self.headings)]  # rows and columns, as the view knows them
        self._refused: dict[tuple[int, int], tuple[str, str, str]] = {}  # typed, cause, what stayed
        document.opened.connect(self._forget)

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

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        """Rows and columns come and go at the ends, never by a reset, which would lose the cell being
        typed.
        """
        self.study = self.document.study
        self.rows, self.headings = range(self.count()) if rows is None else rows, self.current_headings()
        self._refused = {
            cell: refusal
            for cell, refusal in self._refused.items()
            if cell[1] < len(self.headings) and self._held(*cell) == refusal[2]
        }
        for axis, wanted, (insert, inserted, remove, removed) in (
            (
                0,
                len(self.rows) + self.grows,
                (self.beginInsertRows, self.endInsertRows, self.beginRemoveRows, self.endRemoveRows),
            ),
            (
                1,
                len(self.headings),
                (
                    self.beginInsertColumns,
                    self.endInsertColumns,
                    self.beginRemoveColumns,
                    self.endRemoveColumns,
                ),
            ),
        ):
            if (had := self._shape[axis]) != wanted:
                (insert if wanted > had else remove)(ROOT, min(had, wanted), max(had, wanted) - 1)
                self._shape[axis] = wanted
                (inserted if wanted > had else removed)()
        if self.rowCount():
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.rowCount() - 1)
        self._report()

    def columnCount(self, parent: Index = ROOT) -> int:
        return self._shape[1]

    def _exists(self, row: int, column: int) -> bool:
        """While rows are being removed, the view may still ask about them."""
        return row < len(self.rows) + self.grows and column < len(self.headings)

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._shape[0]

    def position(self, row: int) -> int:
        return self.rows[row] if row < len(self.rows) else self.count() + row - len(self.rows)

    def text(self, row: int, column: int) -> str:
        refusal = self._refused.get((self.position(row), column))
        return refusal[0] if refusal else self._held(self.position(row), column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if not self._exists(*((section, 0) if orientation == Qt.Orientation.Vertical else (-1, section))):
            return None
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Vertical:
            return str(self.number(self.rows[section])) if section < len(self.rows) else "new"
        return super().headerData(section, orientation, role)

    def data(self, index: Index, role: int = 0) -> Any:
        if not self._exists(index.row(), index.column()):
            return None
        if self._refused and (refusal := self._refused.get((self.position(index.row()), index.column()))):
            if role == Qt.ItemDataRole.BackgroundRole:
                return theme.colour("danger", 0.28)
            if role == Qt.ItemDataRole.ToolTipRole:
                return tip(refusal[1])
        return super().data(index, role)

    def is_whole_table(self, block: list[list[str]]) -> bool:
        """Whether a pasted block has a header of its own."""
        return any(is_header(row, Choices()) for row in block[:5]) and len(block) > 1

    def paste(self, block: list[list[str]], top: int, left: int) -> None:
        if self.is_whole_table(block):
            self.table_pasted.emit()
        else:
            super().paste(block, top, left)

    def enter(self, cells: Cells) -> None:
        placed = {(self.position(row), column): text for (row, column), text in cells.items()}
        faults: Faults = {}
        try:
            self.document.edit(self.step, lambda study: self.applied(study, placed, faults))
        except StudyError as error:
            faults = dict.fromkeys(placed, error.cause)
        self.refresh(self.rows if len(self.rows) < self.count() and isinstance(self.rows, list) else None)
        self._refused = {cell: refusal for cell, refusal in self._refused.items() if cell not in placed}
        self._refused |= {
            cell: (placed.get(cell, ""), cause, self._held(*cell)) for cell, cause in faults.items()
        }
        self.refresh(self.rows)

    def restructure(self, label: str, change: Callable[[Study], Study]) -> bool:
        """Add, remove or move rows."""
        self._refused = {}
        try:
            self.document.edit(label, change)
        except StudyError as error:
            self.reported.emit(error.cause)
            return False
        return True

    def _held(self, position: int, column: int) -> str:
        return self.value(position, column) if position < self.count() else ""

    def _forget(self) -> None:
        self._refused = {}

    def _report(self) -> None:
        message = ""
        for (position, column), (_, cause, _) in list(self._refused.items())[:1]:
            message = f"Row {position + 1}, {self.headings[column]}: {cause}"
        if len(self._refused) > 1:
            message += f". {len(self._refused):,} cells are marked and not yet in the study"
        self.reported.emit(message)
