"""A list of bars as Qt's tables ask for it: a name, a bar, perhaps an outcome, and the way to a menu."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from langchange_gui.widgets import bar_cells, theme
from langchange_gui.widgets.bar_cells import Bars, track_of
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.sheet_model import ROOT, Index


class BarModel(QAbstractTableModel):
    typed = Signal(int, str)

    def __init__(self, headings: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self.headings = headings
        self.menu_column = len(headings)
        self.bars = Bars((), np.zeros(0), 1)
        self.outcome_top = 1.0
        self.widths = (0, 0)  # of a bar's cell, and of a whole row
        self.refused: dict[str, tuple[str, str]] = {}  # by label: what was typed, and what stayed

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.bars.values)

    def columnCount(self, parent: Index = ROOT) -> int:
        return self.menu_column + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return (*self.headings, "")[section] if is_heading else None

    def data(self, index: Index, role: int = 0) -> Any:
        if index.column() == self.menu_column:
            return tip(bar_cells.MORE_HINT) if role == Qt.ItemDataRole.ToolTipRole else None
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(f"{self.bars.title(index.row())}\n{self._hint(index.row(), index.column())}".strip())
        if role == Qt.ItemDataRole.EditRole and (text := self.refused_text(index.row())) is not None:
            return text
        if role == Qt.ItemDataRole.EditRole and index.column() == 1:
            return self.bars.as_typed(index.row())
        if role in (Qt.ItemDataRole.EditRole, Qt.ItemDataRole.AccessibleTextRole):
            if index.column() == 0:
                return self.bars.labels[index.row()]
            return self.bars.spell(index.column(), index.row())
        return None

    def _hint(self, row: int, column: int) -> str:
        bars = self.bars
        if column == 0 and bars.grammars:
            return "Click, or press ?, for its card."
        if (reason := bars.overridden(row)) or column != 1:
            return reason or ""
        if formula := bars.formula(row):
            return f"{formula} = {bars.spell(1, row)}\nMove its rates, or type over the formula."
        typed = "a number" if bars.shares else "a number or a formula"
        return f"Drag the bar, press ← or →, or type {typed}. Space opens its menu."

    def flags(self, index: Index) -> Qt.ItemFlag:
        if index.column() != 1 or self.bars.overridden(index.row()):
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable

    def refused_text(self, row: int) -> str | None:
        """What was typed over a bar and not taken, until its value changes."""
        text, value = self.refused.get(self.bars.labels[row], (None, None))
        return text if value == self.held(row) else None

    def held(self, row: int) -> str:
        """What a row has, exactly."""
        value = self.bars.values[row]
        return self.bars.formula(row) or f"{100 * value if self.bars.shares else value:.12g}"

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self.refused.pop(self.bars.labels[index.row()], None)
        if value != self.bars.as_typed(index.row()):
            self.typed.emit(index.row(), str(value))
        return True


class BarDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, row, column, cell = index.model(), index.row(), index.column(), option.rect
        assert isinstance(model, BarModel)
        bars = model.bars
        is_live = option.state & QStyle.StateFlag.State_Enabled if column == 1 else True
        is_focused = bool(option.state & QStyle.StateFlag.State_HasFocus)
        if cell.height() >= 2 * option.fontMetrics.height():  # or its two lines would pass for two rows
            for y in (cell.top() - 1, cell.bottom()):
                painter.fillRect(cell.left(), y, cell.width(), 1, theme.colour("faint"))
        if below := bar_cells.lines_below(bars, row, option.fontMetrics, *model.widths):
            painter.setOpacity(0.35 if bars.overridden(row) else 1)
            bar_cells.paint_below(painter, cell, model.widths[1], below)
            cell = cell.adjusted(0, 0, 0, -len(below) * option.fontMetrics.height())
        painter.setOpacity(1 if is_live else 0.35)
        painter.setPen(theme.colour("ink"))
        if column == model.menu_column:
            bar_cells.paint_more(painter, cell)
        elif column == 0:
            bar_cells.paint_words(painter, cell.adjusted(4, 0, 0, 0), bars.title(row))
        elif column == 2:
            if bars.outcome is not None:
                bar_cells.paint_number(painter, cell, bars.spell(2, row))
                free = bar_cells.short_of(cell, bars.spell(2, row), option.fontMetrics)
                part = bars.outcome[row] / model.outcome_top
                bar_cells.paint_bar(painter, track_of(cell, True), part, "muted", free)
        elif (refused := model.refused_text(row)) is not None:
            painter.fillRect(cell, theme.colour("danger", 0.28))
            bar_cells.paint_number(painter, cell, refused)
        elif formula := bars.formula(row):
            bar_cells.paint_formula(painter, cell, "" if below else formula, bars.spell(1, row), is_focused)
        else:
            bar_cells.paint_number(painter, cell, bars.spell(1, row))
            track, colour = track_of(cell, bars.shares), bars.colour(row)
            free = bar_cells.short_of(cell, bars.spell(1, row), option.fontMetrics)
            handle = bar_cells.paint_bar(painter, track, bars.values[row] / bars.top, colour, free)
            bar_cells.paint_handle(painter, handle, colour, is_focused)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        """To the end of the row, since a formula needs the room."""
        area, parent = option.rect, editor.parentWidget()
        editor.setGeometry(area.x(), area.y(), parent.width() - area.x() if parent else 0, area.height())

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if not editor.property("modified"):  # a result that arrives meanwhile must not overwrite the typing
            super().setEditorData(editor, index)
