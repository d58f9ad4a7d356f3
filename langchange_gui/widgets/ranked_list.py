"""A ranked list with a bar in each row. Each group of rows has its own heading and scale."""

import math
from bisect import bisect_right
from collections.abc import Hashable, Sequence
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from langchange_gui.reports.rankings import SIDE_COLOURS, Row, Rows
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.sheet_model import ROOT, Index

Place = tuple[int, int]  # a group, and a rank in it
_HEADING = -1  # in place of a rank; the rank after the last on show is the line that shows more
_SOUGHT = 300  # rows of a group, among which a selection is found again
_GAP = 8  # pixels
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Lines(QAbstractListModel):
    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.groups: Sequence[Rows] = ()
        self.opened: set[str] = set()  # the headings of the groups that are shown whole
        self._firsts = [0]

    def show_groups(self, groups: Sequence[Rows]) -> None:
        lengths = [1 + self.shown(rows) + self._folds(rows) for rows in groups]
        self.beginResetModel()
        self.groups, self._firsts = groups, [0, *accumulate(lengths)]
        self.endResetModel()

    def _folds(self, rows: Rows) -> bool:
        return rows.first is not None and rows.length > rows.first + 1

    def shown(self, rows: Rows) -> int:
        is_folded = self._folds(rows) and rows.heading not in self.opened
        return rows.first if is_folded and rows.first else rows.length

    def place(self, line: int) -> Place:
        group = bisect_right(self._firsts, line) - 1
        return group, line - self._firsts[group] - 1

    def index_of(self, place: Place) -> QModelIndex:
        return self.index(self._firsts[place[0]] + 1 + place[1])

    def row_at(self, line: int) -> Row | None:
        group, rank = self.place(line)
        rows = self.groups[group]
        return rows.row(rank) if 0 <= rank < self.shown(rows) else None

    def rowCount(self, parent: Index = ROOT) -> int:
        return self._firsts[-1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        if self.place(index.row())[1] == _HEADING:
            return Qt.ItemFlag.NoItemFlags
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable

    def data(self, index: Index, role: int = 0) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        group, rank = self.place(index.row())
        rows = self.groups[group]
        if row := self.row_at(index.row()):
            words = "\n".join(filter(None, [f"{row.name}: {row.figure}", row.warning, row.remark]))
        elif rank == _HEADING:
            words = f"{rows.heading}: {rows.unit}"
        else:
            words = "Show fewer" if rows.heading in self.opened else f"Show all {rows.length:,}"
        return tip(words) if role == Qt.ItemDataRole.ToolTipRole else words


class _Painter(QStyledItemDelegate):
    def __init__(self, lines: _Lines, is_tall: bool) -> None:
        super().__init__(lines)
        self._lines, self._is_tall = lines, is_tall

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_row = self._lines.place(index.row())[1] != _HEADING
        return QSize(100, option.fontMetrics.height() * (1 + (self._is_tall and is_row)) + 5)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        group, rank = self._lines.place(index.row())
        rows, area = self._lines.groups[group], option.rect.adjusted(_GAP, 2, -_GAP, -2)
        painter.save()
        if option.widget.property("is_stale"):
            painter.setOpacity(0.35)
        if option.state & QStyle.StateFlag.State_Selected:
            has_focus = option.state & QStyle.StateFlag.State_HasFocus
            painter.fillRect(option.rect, theme.colour("accent", 0.26 if has_focus else 0.15))
        if row := self._lines.row_at(index.row()):
            (self._tall_row if self._is_tall else self._short_row)(painter, area, rows, row)
        elif rank == _HEADING:
            painter.fillRect(option.rect, theme.colour("faint", 0.7))
            used = _write(painter, area, rows.heading, "ink", bold=True)
            unit = _write(painter, area.adjusted(used + _GAP, 0, 0, 0), rows.unit, "ink", _RIGHT)
            if not group:
                _key(painter, area.adjusted(used + 2 * _GAP, 0, -unit - _GAP, 0), rows.sides)
        else:
            _write(painter, area, index.data(), "accent")
        painter.restore()

    def _short_row(self, painter: QPainter, area: QRect, rows: Rows, row: Row) -> None:
        metrics = painter.fontMetrics()
        remark = metrics.horizontalAdvance("tips at 88.88888%")
        figure = metrics.horizontalAdvance("−8.8 × 10⁻⁸")
        bar = max(50, (area.width() - remark - figure) // 3)
        name, track, *texts = _columns(area, bar, figure, remark)
        _write(painter, name, row.name, "ink", cut=Qt.TextElideMode.ElideMiddle)
        _bar(painter, track, rows, row)
        _write(painter, texts[0].adjusted(-_GAP // 2, 0, 0, 0), row.figure, "ink", _RIGHT)
        _write(painter, texts[1], row.remark, "ink" if row.tips else "muted")

    def _tall_row(self, painter: QPainter, area: QRect, rows: Rows, row: Row) -> None:
        upper = area.adjusted(0, 0, 0, -area.height() // 2)
        lower = area.adjusted(0, area.height() // 2, 0, 0)
        figure = painter.fontMetrics().horizontalAdvance("−88,888")
        name, track, text = _columns(upper, max(40, (area.width() - 200) // 5), figure)
        _write(painter, name, row.name, "ink")
        _bar(painter, track, rows, row)
        _write(painter, text.adjusted(-track.width() // 2, 0, 0, 0), row.figure, "ink", _RIGHT)
        used = _write(painter, lower, row.warning, "ink", bold=True) + _GAP // 2 if row.warning else 0
        _write(painter, lower.adjusted(used, 0, 0, 0), row.remark, "muted")


def _columns(area: QRect, *widths: int) -> list[QRect]:
    """Columns of these widths at the right, after one that takes the rest."""
    found, left = [], area.left()
    for width in (area.width() - sum(widths) - _GAP * len(widths), *widths):
        found.append(QRect(left, area.top(), width, area.height()))
        left += width + _GAP
    return found


def _write(
    painter: QPainter,
    area: QRect,
    text: str,
    colour: str,
    side: Qt.AlignmentFlag = _LEFT,
    bold: bool = False,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> int:
    """Returns the width that it took."""
    usual, font = painter.font(), QFont(painter.font())
    font.setBold(bold)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(text, cut, area.width())
    painter.setFont(font)
    painter.setPen(theme.colour(colour))
    painter.drawText(area, side, text)
    painter.setFont(usual)
    return metrics.horizontalAdvance(text)


def _key(painter: QPainter, area: QRect, sides: tuple[str, str]) -> None:
    """What the bars' two colours mean."""
    size = area.height() // 2
    half = area.width() // 2
    for colour, words in zip(SIDE_COLOURS, sides, strict=True):
        painter.fillRect(QRect(area.left(), area.top() + size // 2 + 1, size, size), theme.colour(colour))
        used = _write(
            painter, QRect(area.left() + size + 4, area.top(), half - size, area.height()), words, "ink"
        )
        area = area.adjusted(size + 4 + used + _GAP, 0, 0, 0)


def _bar(painter: QPainter, track: QRect, rows: Rows, row: Row) -> None:
    def place(value: float) -> float:
        return track.left() + track.width() * min(max((value - rows.low) / (rows.high - rows.low), 0), 1)

    origin, middle = place(rows.origin), track.top() + track.height() / 2
    painter.fillRect(QRectF(origin, track.top() - 2, 1, track.height() + 4), theme.colour("muted", 0.6))
    if math.isnan(row.value):
        return
    left, right = sorted((origin, place(row.value)))
    painter.fillRect(
        QRectF(left, track.top() + 2, right - left, track.height() - 4), theme.colour(rows.colour(row))
    )
    if row.error:
        low, high, ink = place(row.value - row.error), place(row.value + row.error), theme.colour("ink")
        painter.fillRect(QRectF(low, middle - 0.5, high - low, 1), ink)
        for end in (low, high):
            painter.fillRect(QRectF(end, middle - 3, 1, 6), ink)


class RankedList(QListView):
    """The first group with a bar has its preferred row selected, until the user picks another.

    A tall row has two lines.
    """

    selected = Signal()

    def __init__(self, name: str, is_tall: bool = False) -> None:
        super().__init__()
        self.place: Place | None = None
        self._picked: Hashable | None = None
        self._is_filling = False
        self._lines = _Lines(self)
        self.setAccessibleName(name)
        self.setModel(self._lines)
        self.setItemDelegate(_Painter(self._lines, is_tall))
        self.setUniformItemSizes(not is_tall)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setMinimumHeight(90)
        self.pressed.connect(self.hold)
        self.clicked.connect(self._fold)

    @property
    def row(self) -> Row | None:
        """The one that is selected."""
        return None if self.place is None else self._lines.groups[self.place[0]].row(self.place[1])

    def forget(self) -> None:
        self._picked = None
        self._lines.opened.clear()
        self.show_groups(())

    def set_stale(self, is_stale: bool) -> None:
        """Fade it. Disabling it would take the focus away."""
        if is_stale != bool(self.property("is_stale")):
            self.setProperty("is_stale", is_stale)
            self.viewport().update()

    def show_groups(self, groups: Sequence[Rows]) -> None:
        """The selected row stays so, wherever it now ranks."""
        scrolled, self._is_filling = self.verticalScrollBar().value(), True
        self.place = self._found(groups)
        if self.place and self.place[1] >= self._lines.shown(groups[self.place[0]]):
            self._lines.opened.add(groups[self.place[0]].heading)
        self._lines.show_groups(groups)
        if self.place:
            self.setCurrentIndex(self._lines.index_of(self.place))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        if self.place and self.place[1] and self._picked is None:
            self.scrollTo(self.currentIndex())
        self._is_filling = False
        self.selected.emit()

    def _found(self, groups: Sequence[Rows]) -> Place | None:
        places = [(g, rank) for g, rows in enumerate(groups) for rank in range(min(rows.length, _SOUGHT))]
        if self._picked is not None:
            g, rank = self.place or (0, 0)
            as_before = [(g, rank)] if g < len(groups) and rank < groups[g].length else []
            for g, rank in as_before + places:
                if groups[g].key(rank) == self._picked:
                    return g, rank
        leaders = [(g, rows.preferred) for g, rows in enumerate(groups) if rows.length]
        moving = [(g, rank) for g, rank in leaders if abs(groups[g].row(rank).value - groups[g].origin) > 0]
        return next(iter(moving + leaders), None)

    def hold(self) -> None:
        """Keep the selected row so, even if the user did not pick it."""
        if self.place is not None:
            self._picked = self._lines.groups[self.place[0]].key(self.place[1])

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._is_filling and current.isValid() and self._lines.row_at(current.row()):
            group, rank = self.place = self._lines.place(current.row())
            self.hold()
            if not rank:
                self.scrollTo(self._lines.index_of((group, _HEADING)))
            self.selected.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._fold(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Not done, since it would word every row of a long list."""

    def _fold(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        group, rank = self._lines.place(index.row())
        rows = self._lines.groups[group]
        if rank == self._lines.shown(rows):
            self._lines.opened ^= {rows.heading}
            rank = min(rank, self._lines.shown(rows) - 1)
            self.place, self._picked = (group, rank), rows.key(rank)
            self.show_groups(self._lines.groups)
            self.scrollTo(self.currentIndex())
