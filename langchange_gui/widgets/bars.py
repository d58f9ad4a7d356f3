"""A list of amounts as bars that can be dragged, nudged with the arrow keys, or typed over."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QTableView,
)

from langchange_gui.widgets.bar_cells import Bars, label_lines, lines_below, track_of
from langchange_gui.widgets.bar_model import BarDelegate, BarModel
from langchange_gui.widgets.basics import asks_for_card, asks_for_menu
from langchange_gui.widgets.numbers import says_the_same
from langchange_gui.widgets.typed import HoldsText, Refusal, close_cell, is_in_use, reveal

_MENU_WIDTH = 16
_SAMPLED = 64  # rows whose titles are measured


class BarList(QTableView, HoldsText):
    """It costs the same for eight rows as for thousands."""

    moved = Signal(int, float)
    typed = Signal(int, str)
    grabbed = Signal()
    dropped = Signal()
    card_wanted = Signal(int, QPoint)
    menu_wanted = Signal(int, QPoint)  # a row, and where on the screen

    def __init__(self, name: str, headings: Sequence[str] = (), most_rows: int = 8) -> None:
        super().__init__()
        self._model = BarModel(headings or ("", ""), self)
        self._model.typed.connect(self._enter)
        self._accepted = False
        self._fitted: object = None
        self._reasons: list[str | None] = []  # why the rows in sight are dimmed
        self._width = 0
        self._most_rows = most_rows
        self._dragged: tuple[int, float] | None = None  # the row, and the bar's scale when it was grabbed
        self.setModel(self._model)
        self.setItemDelegate(BarDelegate(self))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows, columns = self.verticalHeader(), self.horizontalHeader()
        rows.hide()
        rows.setMinimumSectionSize(8)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 2)
        self.verticalScrollBar().valueChanged.connect(self._fit_rows)
        columns.setVisible(bool(headings))
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        columns.setSectionResizeMode(self._model.menu_column, QHeaderView.ResizeMode.Fixed)
        columns.setMinimumSectionSize(_MENU_WIDTH)
        self.setColumnWidth(self._model.menu_column, _MENU_WIDTH)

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
        before, model.bars = model.bars, bars
        model.outcome_top = (
            1 if bars.outcome is None else float(np.nan_to_num(bars.outcome).max(initial=0)) or 1
        )
        if relabelled:
            model.endResetModel()
        top = self.verticalScrollBar().value()
        written = filter(bars.formula, range(top, len(bars.labels))[:_SAMPLED])
        words = bars.titles[:_SAMPLED], [(row, bars.formula(row), len(bars.spell(1, row))) for row in written]
        if words != self._fitted or relabelled:
            self._fitted = words
            self._fit()
        self._repaint(before)

    def _repaint(self, before: Bars) -> None:
        """Only the outcomes, if only they are new, as at each step of another setting's drag."""
        bars, area = self.bars, self.viewport().rect()
        reasons = list(
            map(bars.overridden, range(max(self.rowAt(0), 0), len(bars.labels))[: self._most_rows + 1])
        )
        if bars.values is before.values and reasons == self._reasons:
            if bars.outcome is None or before.outcome is None:
                is_same = bars.outcome is before.outcome
            else:
                is_same = np.array_equal(bars.outcome, before.outcome)
            area.setLeft(area.width() if is_same else self.columnViewportPosition(2))
        self._reasons = reasons
        self.viewport().update(area)

    def _fit(self) -> None:
        """Give the titles what room can be spared, and the list the height of its first few rows."""
        bars, headings, metrics = self.bars, self._model.headings, self.fontMetrics()
        count = len(bars.labels)
        spread = range(0, count, count // _SAMPLED + 1)
        spare = max(64, round(self.width() * (0.57 if len(headings) == 2 else 0.38)))
        widest = max((metrics.horizontalAdvance(bars.title(row)) for row in spread), default=0)
        self.setColumnWidth(0, max(64 if headings[0] else 30, min(widest + 10, spare)))
        self._fit_rows(0)
        self._fit_rows(max(count - self._most_rows - 1, 0))  # on which the scroll bar's range depends
        self._fit_rows(self.verticalScrollBar().value())
        line = metrics.height() + 2
        first_few = sum(map(self.rowHeight, range(min(count, self._most_rows)))) or line
        is_tall = count > self._most_rows and self.rowHeight(count - 1) > line
        most = (self._most_rows + 3 * (is_tall or first_few > self._most_rows * line)) * line
        heading = self.horizontalHeader().sizeHint().height() if headings[0] else 0
        self.setFixedHeight(heading + (most if is_tall else min(first_few, most)) + 2 * self.frameWidth() + 1)

    def _fit_rows(self, top: int) -> None:
        """Those that would be in sight from this one on get as many lines as their words need."""
        metrics, first = self.fontMetrics(), self.columnWidth(0)
        scrolls = len(self.bars.labels) > self._most_rows
        room = self.width() - 2 * self.frameWidth() - scrolls * self.verticalScrollBar().sizeHint().width()
        self._model.widths = (room - first - _MENU_WIDTH) // (len(self._model.headings) - 1), room
        for row in range(top, len(self.bars.labels))[: self._most_rows + 4]:
            below = lines_below(self.bars, row, metrics, *self._model.widths)
            lines = label_lines(self.bars.labels[row], metrics, first) + len(below)
            self.setRowHeight(row, lines * metrics.height() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._width:
            self._width = self.width()
            self._fit()

    def _enter(self, row: int, text: str) -> None:
        label, held = self.bars.labels[row], self._model.held(row)
        self._accepted = False
        self.typed.emit(row, text)
        if text.strip() and not self._accepted and not says_the_same(text, held):
            self._model.refused[label] = (text, held)
        self.viewport().update()

    def _ask_for_card(self, row: int) -> None:
        cell = self.visualRect(self._model.index(row, 0))
        self.card_wanted.emit(self.bars.grammars[row], self.viewport().mapToGlobal(cell.bottomRight()))

    def _named_at(self, point: QPoint) -> int | None:
        """The row whose grammar is named there."""
        row = self.rowAt(point.y())
        return row if self.bars.grammars and row >= 0 and self.columnAt(point.x()) == 0 else None

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self._ask_for_menu(self.currentIndex().row())
        elif (row := self._named_at(event.pos())) is not None:
            self._ask_for_card(row)
        else:
            self._ask_for_menu(self.rowAt(event.pos().y()))

    def _ask_for_menu(self, row: int) -> None:
        if row >= 0:
            cell = self.visualRect(self._model.index(row, self._model.menu_column))
            self.menu_wanted.emit(row, self.viewport().mapToGlobal(cell.bottomLeft()))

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
            Refusal(f"{self.accessibleName()}, {label}", text, "", partial(self.go_to, row))
            for row, label in enumerate(self.bars.labels)
            if (text := self._model.refused_text(row)) is not None
        ]

    def go_to(self, row: int) -> None:
        reveal(self)
        self.setCurrentIndex(self._model.index(row, 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.rowAt(round(event.position().y()))
        if row < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        if self.columnAt(round(event.position().x())) == self._model.menu_column:
            self._ask_for_menu(row)
            return
        if self.bars.overridden(row):
            return
        index = self._model.index(row, 1)
        self.setCurrentIndex(index)
        cell = self.visualRect(index)
        left = cell.left() if self.bars.formula(row) else track_of(cell, self.bars.shares).right() + 6
        if left <= event.position().x() < cell.right():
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
            track = track_of(self.visualRect(self._model.index(row, 1)), self.bars.shares)
            self._move(row, (event.position().x() - track.left()) / track.width() * top)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            self._dragged = None
            self.dropped.emit()
        elif (
            event.button() == Qt.MouseButton.LeftButton
            and (row := self._named_at(event.position().toPoint())) is not None
        ):
            self._ask_for_card(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
        row = self.currentIndex().row()
        if asks_for_card(event) and row >= 0 and self.bars.grammars:
            self._ask_for_card(row)
        elif asks_for_menu(event):
            self._ask_for_menu(row)
        elif event.key() in keys and row >= 0 and not self.bars.overridden(row):
            self._move(row, self.bars.values[row] + keys[event.key()] * (0.01 if self.bars.shares else 0.1))
        else:
            super().keyPressEvent(event)

    def _move(self, row: int, value: float) -> None:
        if self.bars.formula(row):
            return
        self.moved.emit(row, round(min(max(value, 0), 1), 2) if self.bars.shares else round(max(value, 0), 1))
