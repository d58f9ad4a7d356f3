"""A list of amounts as bars that can be dragged, nudged with the arrow keys, or typed over."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from langchange_gui.charts.marks import percent
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.numbers import says_the_same
from langchange_gui.widgets.sheet import ROOT, Index
from langchange_gui.widgets.typed import HoldsText, Refusal, close_cell, is_in_use, reveal
from model.arrays import Floats


@dataclass(frozen=True, eq=False)
class Bars:
    labels: Sequence[str]
    values: Floats
    top: float  # the value of a full bar
    shares: bool = False  # whether the values are shares, rather than weights
    colour: Callable[[int], str] = lambda _: "accent"
    outcome: Floats | None = None  # a second, read-only column of shares
    overridden: Callable[[int], str | None] = lambda _: None  # why a row's bar can do nothing

    def spell(self, column: int, row: int) -> str:
        if column == 2 and self.outcome is not None:
            return percent(self.outcome[row])
        return percent(self.values[row]) if self.shares else f"{self.values[row]:.3g}"


class _Model(QAbstractTableModel):
    typed = Signal(int, str)

    def __init__(self, headings: Sequence[str], parent: QTableView) -> None:
        super().__init__(parent)
        self.headings = headings
        self.bars = Bars((), np.zeros(0), 1)
        self.outcome_top = 1.0
        self.refused: dict[str, tuple[str, float]] = {}  # by label: what was typed, and the value that stayed

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.bars.values)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        return self.headings[section] if role == 0 and orientation == Qt.Orientation.Horizontal else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            how = "\nDrag the bar, press ← or →, or type a number." if index.column() == 1 else ""
            reason = self.bars.overridden(index.row())
            return tip(self.bars.labels[index.row()] + (f"\n{reason}" if reason else how))
        if role == Qt.ItemDataRole.EditRole and (text := self.refused_text(index.row())) is not None:
            return text
        if role in (Qt.ItemDataRole.EditRole, Qt.ItemDataRole.AccessibleTextRole):
            return (
                self.bars.spell(index.column(), index.row())
                if index.column()
                else self.bars.labels[index.row()]
            )
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsEditable
            if index.column() == 1 and not self.bars.overridden(index.row())
            else Qt.ItemFlag.NoItemFlags
        )

    def refused_text(self, row: int) -> str | None:
        """What was typed over a bar and not taken, until its value changes."""
        text, value = self.refused.get(self.bars.labels[row], (None, None))
        return text if value == self.bars.values[row] else None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self.refused.pop(self.bars.labels[index.row()], None)
        if value != self.bars.spell(1, index.row()):
            self.typed.emit(index.row(), str(value))
        return True


def _track(cell: QRect, shares: bool) -> QRectF:
    return QRectF(cell.left() + 6, cell.center().y() - 2, max(cell.width() - (58 if shares else 38), 10), 6)


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, row, column, cell = index.model(), index.row(), index.column(), option.rect
        assert isinstance(model, _Model)
        bars, middle = model.bars, Qt.AlignmentFlag.AlignVCenter
        is_live = option.state & QStyle.StateFlag.State_Enabled if column == 1 else True
        painter.setOpacity(1 if is_live else 0.35)
        painter.setPen(theme.colour("ink"))
        if column == 0:
            text = option.fontMetrics.elidedText(
                bars.labels[row], Qt.TextElideMode.ElideLeft, cell.width() - 4
            )
            painter.drawText(cell.adjusted(4, 0, 0, 0), middle, text)
            return
        if column == 2 and bars.outcome is None:
            return
        refused = model.refused_text(row) if column == 1 else None
        if refused is not None:
            painter.fillRect(cell, theme.colour("danger", 0.28))
        number = bars.spell(column, row) if refused is None else refused
        painter.drawText(cell.adjusted(0, 0, -3, 0), middle | Qt.AlignmentFlag.AlignRight, number)
        part = (
            bars.values[row] / bars.top
            if column == 1 or bars.outcome is None
            else bars.outcome[row] / model.outcome_top
        )
        track, colour = (
            _track(cell, bars.shares or column == 2),
            theme.colour(bars.colour(row) if column == 1 else "muted"),
        )
        filled = track.adjusted(0, 0, -track.width() * (1 - min(np.nan_to_num(part), 1)), 0)
        painter.fillRect(track, theme.colour("faint"))
        painter.fillRect(filled, colour)
        if column == 1:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("ink") if focused else colour, 2))
            painter.setBrush(colour if focused else theme.colour("paper"))
            painter.drawEllipse(QRectF(filled.right() - 4.5, filled.center().y() - 4.5, 9, 9))
            painter.restore()


class BarList(QTableView, HoldsText):
    """It costs the same for eight rows as for thousands."""

    moved = Signal(int, float)
    typed = Signal(int, str)
    grabbed = Signal()
    dropped = Signal()

    def __init__(self, name: str, headings: Sequence[str] = (), most_rows: int = 8) -> None:
        super().__init__()
        self._model = _Model(headings or ("", ""), self)
        self._model.typed.connect(self._enter)
        self._accepted = False
        self._most_rows = most_rows
        self._dragged: tuple[int, float] | None = None  # the row, and the bar's scale when it was grabbed
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(8)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 2)
        columns.setVisible(bool(headings))
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)

    @property
    def bars(self) -> Bars:
        return self._model.bars

    @property
    def dragging(self) -> bool:
        return self._dragged is not None

    def show_bars(self, bars: Bars) -> None:
        model = self._model
        relabelled = bars.labels is not model.bars.labels and bars.labels != model.bars.labels
        if relabelled:
            model.beginResetModel()
        model.bars = bars
        model.outcome_top = (
            1 if bars.outcome is None else float(np.nan_to_num(bars.outcome).max(initial=0)) or 1
        )
        if relabelled:
            model.endResetModel()
            widest = self.fontMetrics().horizontalAdvance(max(bars.labels, key=len, default=""))
            self.setColumnWidth(0, max(64 if model.headings[0] else 30, min(widest + 12, 112)))
            heading = self.horizontalHeader().sizeHint().height() if model.headings[0] else 0
            shown = min(max(len(bars.values), 1), self._most_rows)
            self.setFixedHeight(
                heading + shown * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth() + 1
            )
        self.viewport().update()

    def _enter(self, row: int, text: str) -> None:
        label, value = self.bars.labels[row], float(self.bars.values[row])
        self._accepted = False
        self.typed.emit(row, text)
        held = f"{100 * value if self.bars.shares else value:.12g}"
        if text.strip() and not self._accepted and not says_the_same(text, held):
            self._model.refused[label] = (text, value)
        self.viewport().update()

    def take_in(self) -> None:
        close_cell(self)

    def study_changed(self) -> None:
        self._accepted = True

    def study_opened(self) -> None:
        self._model.refused.clear()
        self.viewport().update()

    def refusals(self) -> list[Refusal]:
        if not self._model.refused or not is_in_use(self):
            return []
        return [
            Refusal(f"{self.accessibleName()}, {label}", text, "", partial(self._go_to, row))
            for row, label in enumerate(self.bars.labels)
            if (text := self._model.refused_text(row)) is not None
        ]

    def _go_to(self, row: int) -> None:
        reveal(self)
        self.setCurrentIndex(self._model.index(row, 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.rowAt(round(event.position().y()))
        if row < 0 or event.button() != Qt.MouseButton.LeftButton or self.bars.overridden(row):
            return
        index = self._model.index(row, 1)
        self.setCurrentIndex(index)
        cell = self.visualRect(index)
        if _track(cell, self.bars.shares).right() + 6 < event.position().x() < cell.right():
            self.edit(index)
        elif cell.contains(event.position().toPoint()):
            self._dragged = (row, self.bars.top)
            self.grabbed.emit()
            self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged and self._dragged[0] < len(self.bars.values):
            row, top = self._dragged
            track = _track(self.visualRect(self._model.index(row, 1)), self.bars.shares)
            self._move(row, (event.position().x() - track.left()) / track.width() * top)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            self._dragged = None
            self.dropped.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        row = self.currentIndex().row()
        if event.key() in keys and row >= 0 and not self.bars.overridden(row):
            self._move(row, self.bars.values[row] + keys[event.key()] * (0.01 if self.bars.shares else 0.1))
        else:
            super().keyPressEvent(event)

    def _move(self, row: int, value: float) -> None:
        self.moved.emit(row, round(min(max(value, 0), 1), 2) if self.bars.shares else round(max(value, 0), 1))
