"""What a sheet asks of its cells."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from langchange_gui.widgets.basics import tip

Index = QModelIndex | QPersistentModelIndex
Cells = dict[tuple[int, int], str]  # by row and column
ROOT = QModelIndex()


class Marked(NamedTuple):
    """A cell whose text was refused."""

    position: int  # of its item, whatever row that is shown in
    column: int
    place: str
    text: str
    cause: str


class SheetModel(QAbstractTableModel):
    """Cells as text. A read-only sheet needs only `headings`, `rowCount` and `text`."""

    headings: Sequence[str] = ()
    grows = False  # whether pasting past the last row adds rows

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def shown(self, row: int, column: int) -> str:
        return self.text(row, column)

    def editable(self, column: int) -> bool:
        return False

    def why_locked(self, column: int) -> str:
        """What to tell someone who types in a column that is not editable. Blank for a computed one."""
        return ""

    def enter(self, cells: Cells) -> None:
        raise NotImplementedError

    def are_alike(self, column: int, other: int) -> bool:
        """Whether what is typed for one column would make sense in the other."""
        return column == other

    def is_new(self, row: int) -> bool:
        """Whether typing in a row would add an item."""
        return False

    def position(self, row: int) -> int:
        """That of the item in a row."""
        return row

    def discard(self, cells: Iterable[Marked]) -> None:
        """Drop the text of some red cells, so that they show what the study has."""

    def is_red(self, row: int, column: int) -> bool:
        return False

    def marked(self) -> list[Marked]:
        return []

    def row_of(self, position: int) -> int:
        """The row that shows an item, which is brought on show if it was not."""
        return position

    def paste_columns(self, block: list[list[str]], left: int) -> Sequence[int]:
        """The columns that take those of a block."""
        return range(left, self.columnCount())

    def paste(self, block: list[list[str]], top: int, left: int) -> str:
        """Enter a block. Returns why any of its cells were left out."""
        columns = self.paste_columns(block, left)
        cells, outside, locked = {}, 0, ""
        for row, texts in enumerate(block, top):
            fitting = len(columns) if self.grows or row < self.rowCount() else 0
            outside += sum(bool(text.strip()) for text in texts[fitting:])
            for column, text in zip(columns[:fitting], texts, strict=False):
                if self.editable(column):
                    cells[row, column] = text
                elif not locked and self.why_locked(column) and text != self.text(row, column):
                    locked = self.why_locked(column)
        if cells:
            self.enter(cells)
        return f"The table has no room for {outside:,} of the pasted cells" if outside else locked

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.headings[section] if orientation == Qt.Orientation.Horizontal else str(section + 1)
        if role == Qt.ItemDataRole.ToolTipRole and orientation == Qt.Orientation.Horizontal:
            return tip(self.headings[section])
        return None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.shown(index.row(), index.column())
        if role == Qt.ItemDataRole.EditRole:
            return self.text(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self.text(index.row(), index.column())[:1500])
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if self.editable(index.column()) else flags
