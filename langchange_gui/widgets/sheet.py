"""A table that behaves like a spreadsheet: blocks are copied, pasted, filled and cleared as one step."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent, QPalette
from PySide6.QtWidgets import QAbstractItemDelegate, QLineEdit, QStyledItemDelegate, QTableView, QWidget

from langchange_gui.widgets import theme
from langchange_gui.widgets.sheet_model import ROOT, Cells, Index, Marked, SheetModel
from langchange_gui.widgets.table_model import TableModel
from langchange_gui.widgets.typed import HoldsText, Refusal, close_cell, reveal
from model.tables.cells import guarded, unguarded

__all__ = ["ROOT", "Cells", "Index", "Marked", "Sheet", "SheetDelegate", "SheetModel", "TableModel"]

MOST_CELLS = 500_000  # copied or filled at once


class SheetDelegate(QStyledItemDelegate):
    def __init__(self, sheet: "Sheet") -> None:
        super().__init__(sheet)
        self._sheet = sheet

    def initStyleOption(self, option: Any, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._sheet.cells.is_red(index.row(), index.column()):  # even while it is selected
            option.palette.setColor(QPalette.ColorRole.Highlight, theme.colour("danger"))

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        editor = QLineEdit(parent)
        editor.setMaxLength(2**30)
        editor.textChanged.connect(self._make_room)
        return editor

    def updateEditorGeometry(self, editor: QWidget, option: Any, index: Index) -> None:
        editor.setGeometry(option.rect)
        self._widen(editor)

    def _make_room(self) -> None:
        self._widen(self.sender())

    def _widen(self, editor: object) -> None:
        """Over the neighbouring cells, so that all that is typed in a narrow one can be read."""
        assert isinstance(editor, QLineEdit)
        room = self._sheet.viewport().width()
        wanted = min(editor.fontMetrics().horizontalAdvance(editor.text()[:300]) + 24, room)
        if wanted > editor.width():
            editor.setGeometry(min(editor.x(), room - wanted), editor.y(), wanted, editor.height())

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if not editor.isModified():  # a result that arrives meanwhile must not overwrite the typing
            editor.setText(index.data(Qt.ItemDataRole.EditRole))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        if editor.isModified():
            editor.setModified(False)
            self._sheet.fill(editor.text(), index)


class Sheet(QTableView, HoldsText):
    refused = Signal(str)
    entered_row = Signal(int)  # Enter was pressed in it

    def __init__(self, name: str, model: SheetModel) -> None:
        super().__init__()
        self.cells = model
        self._home: int | None = None  # where a run of Tabs began, to which Enter returns
        model.setParent(self)
        self.setModel(model)
        self.setItemDelegate(SheetDelegate(self))
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)  # Tab moves on while a cell is being typed, and otherwise leaves
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header that follows the selection takes a second to repaint on a large table.
            header.setSelectionModel(QItemSelectionModel(model, self))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        keys = QKeySequence.StandardKey
        actions = [("Copy", keys.Copy, self.copy)]
        if type(model).enter is not SheetModel.enter:
            actions += [
                ("Cut", keys.Cut, self.cut),
                ("Paste", keys.Paste, self.paste),
                ("Clear", keys.Delete, self.clear),
            ]
        for text, key, slot in actions:
            action = QAction(text, self)
            action.setShortcuts(key)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(slot)
            self.addAction(action)

    def fit_columns(self) -> None:
        """By a sample of rows and columns: Qt's own fitting measures them all, and hangs on a large table."""
        count, metrics = self.cells.rowCount(), self.fontMetrics()
        for column in range(min(self.cells.columnCount(), 40)):
            texts = [self.cells.shown(row, column) for row in range(0, count, max(1, count // 30))]
            widest = max([self.cells.headings[column], *texts], key=len)
            self.setColumnWidth(column, min(metrics.horizontalAdvance(widest[:80]) + 22, 340))

    def fit_rows(self, most: int) -> None:
        rows = min(max(self.cells.rowCount(), 1), most) * self.verticalHeader().defaultSectionSize()
        wide = self.horizontalHeader().length() > self.width() - 20
        extra = (
            self.horizontalHeader().sizeHint().height()
            + wide * self.horizontalScrollBar().sizeHint().height()
        )
        self.setFixedHeight(rows + extra + 2 * self.frameWidth())

    def selected_rows(self) -> list[int]:
        return sorted({row for block in self._blocks() for row in range(block.top(), block.bottom() + 1)})

    def select_rows(self, rows: Sequence[int], column: int = 0) -> None:
        selection = QItemSelection()
        for row in rows:
            selection.select(self.cells.index(row, column), self.cells.index(row, column))
        self.setCurrentIndex(self.cells.index(rows[0], column))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _blocks(self) -> list[Any]:
        selection = self.selectionModel().selection()
        return [selection.at(k) for k in range(selection.count())]

    def selected_cells(self) -> Iterator[tuple[int, int]]:
        blocks = self._blocks()
        if sum(block.width() * block.height() for block in blocks) > MOST_CELLS:
            self.refused.emit(f"Select at most {MOST_CELLS:,} cells at a time, or export the table")
            return
        for block in blocks:
            for row in range(block.top(), block.bottom() + 1):
                yield from ((row, column) for column in range(block.left(), block.right() + 1))

    def copy(self) -> None:
        if chosen := set(self.selected_cells()):
            rows, columns = (sorted(set(places)) for places in zip(*chosen, strict=True))
            text = io.StringIO()
            writer = csv.writer(text, delimiter="\t", lineterminator="\n")
            # A report's numbers are numbers, negative or not; everything else is the user's text.
            table = self.cells.table if isinstance(self.cells, TableModel) else None
            for row in rows:
                cells = [
                    (table.cell if table else self.cells.text)(row, c) if (row, c) in chosen else ""
                    for c in columns
                ]
                writer.writerow([guarded(cell) if isinstance(cell, str) else cell for cell in cells])
            QGuiApplication.clipboard().setText(text.getvalue())

    def cut(self) -> None:
        self.copy()
        self.clear()

    def clear(self) -> None:
        self.fill("")

    def fill(self, text: str, index: Index | None = None) -> None:
        """Put the same text in the selected cells that are like the current one. A blank clears them all."""
        if index is not None and not self.selectionModel().isSelected(index):
            self.cells.enter({(index.row(), index.column()): text})
            return
        cells = [cell for cell in self.selected_cells() if self.cells.editable(cell[1])]
        if cells and text:
            cells = self._like(self.currentIndex() if index is None else index, cells)
        if cells:
            self.cells.enter(dict.fromkeys(cells, text))
        else:
            self._explain_lock()

    def _like(self, current: Index, cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """Those in columns of its kind. The empty last row counts only if no other is selected."""
        own = current.column() if self.selectionModel().isSelected(current) else cells[0][1]
        alike = {column for column in {column for _, column in cells} if self.cells.are_alike(own, column)}
        cells = [cell for cell in cells if cell[1] in alike]
        return [cell for cell in cells if not self.cells.is_new(cell[0])] or cells

    def _explain_lock(self) -> bool:
        """Say why the current cell cannot be changed, if there is something to say."""
        current = self.currentIndex()
        is_locked = current.isValid() and not self.cells.editable(current.column())
        cause = self.cells.why_locked(current.column()) if is_locked else ""
        if cause:
            self.refused.emit(cause)
        return bool(cause)

    def _selected_red(self) -> list[Marked]:
        marked = self.cells.marked()
        chosen = {(self.cells.position(row), c) for row, c in self.selected_cells()} if marked else set()
        return [cell for cell in marked if (cell.position, cell.column) in chosen]

    def event(self, event: QEvent) -> bool:
        """On a red cell, Esc is the sheet's and not the window's."""
        if event.type() == QEvent.Type.ShortcutOverride and self._discards(event):
            event.accept()
            return True
        return super().event(event)

    def _discards(self, event: QEvent) -> bool:
        is_escape = isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape
        return is_escape and self.state() != QTableView.State.EditingState and bool(self._selected_red())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._explain_lock()
        super().mouseDoubleClickEvent(event)

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Tab passes over cells that cannot be typed in."""
        index = super().moveCursor(action, modifiers)
        step = {self.CursorAction.MoveNext: 1, self.CursorAction.MovePrevious: -1}.get(action)
        if step and index.isValid():
            width = self.cells.columnCount()
            first = index.row() * width + index.column()
            for place in range(first, first + step * width, step):
                if self.cells.editable(place % width):
                    return self.cells.index(place // width % self.cells.rowCount(), place % width)
        return index

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        try:
            block = [
                list(map(unguarded, row)) or [""]
                for row in csv.reader(io.StringIO(text, newline=""), delimiter="\t")
            ]
        except csv.Error as error:
            self.refused.emit(f"The clipboard does not hold a table: {error}")
            return
        blocks = self._blocks()
        if len(block) == 1 and len(block[0]) == 1 and blocks:
            self.fill(block[0][0])
        elif block:
            top = min(
                (each.top() for each in blocks), default=self.cells.rowCount() if self.cells.grows else 0
            )
            if cause := self.cells.paste(block, top, min((each.left() for each in blocks), default=0)):
                self.refused.emit(cause)

    def take_in(self) -> None:
        close_cell(self)

    def refusals(self) -> list[Refusal]:
        return [
            Refusal(
                f"{self.accessibleName()}, {cell.place}", cell.text, cell.cause, partial(self._go_to, cell)
            )
            for cell in self.cells.marked()
        ]

    def _go_to(self, cell: Marked) -> None:
        reveal(self)
        self.select_rows([self.cells.row_of(cell.position)], cell.column)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if hint == QAbstractItemDelegate.EndEditHint.EditNextItem and self._home is None:
            self._home = self.currentIndex().column()
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            self._move_down()
        elif hint != QAbstractItemDelegate.EndEditHint.EditNextItem:
            self._home = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QTableView.State.EditingState
        is_typing = bool(event.text()) and event.text().isprintable()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not editing:
            if self.currentIndex().isValid():
                self.entered_row.emit(self.currentIndex().row())
            self._move_down()
        elif self._discards(event):
            self.cells.discard(self._selected_red())
        elif event.key() == Qt.Key.Key_Backspace and self.cells.editable(self.currentIndex().column()):
            self.clear()
        elif not (is_typing and self._explain_lock()):
            super().keyPressEvent(event)

    def _move_down(self) -> None:
        current = self.currentIndex()
        below = self.cells.index(current.row() + 1, current.column() if self._home is None else self._home)
        self._home = None
        if below.isValid():
            self.setCurrentIndex(below)
