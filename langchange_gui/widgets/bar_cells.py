"""A list of amounts as plain data, and how its cells are painted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen

from langchange_gui.charts.marks import percent
from langchange_gui.widgets import theme
from langchange_gui.widgets.fitting import wrapped
from model.arrays import Floats

MORE, MORE_HINT = "⋯", "Sweep this, or show it in a presentation."  # the way to a slider's menu
_MOST_LINES = 4
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class Bars:
    labels: Sequence[str]
    values: Floats
    top: float  # the value of a full bar
    shares: bool = False  # whether the values are shares, rather than weights
    colour: Callable[[int], str] = lambda _: "accent"
    outcome: Floats | None = None  # a second, read-only column of shares
    overridden: Callable[[int], str | None] = lambda _: None  # why a row's bar can do nothing
    formula: Callable[[int], str] = lambda _: ""  # what gives a row its value, in place of a bar
    titles: Sequence[str] = ()  # fuller than the labels
    grammars: Sequence[int] = ()  # that the rows stand for, if they do

    def title(self, row: int) -> str:
        return (self.titles or self.labels)[row]

    def spell(self, column: int, row: int) -> str:
        if column == 2 and self.outcome is not None:
            return percent(self.outcome[row])
        if np.isnan(self.values[row]):
            return "–"
        return percent(self.values[row]) if self.shares else f"{self.values[row]:.3g}"

    def as_typed(self, row: int) -> str:
        return self.formula(row) or self.spell(1, row)


def track_of(cell: QRect, shares: bool) -> QRectF:
    """Where a cell's bar runs, short of its number."""
    return QRectF(cell.left() + 6, cell.center().y() - 2, max(cell.width() - (58 if shares else 38), 10), 6)


def paint_words(painter: QPainter, room: QRect, text: str) -> None:
    """On as many lines as the row has."""
    metrics = painter.fontMetrics()
    lines = wrapped(text, metrics, room.width(), max(room.height() // metrics.height(), 1))
    painter.drawText(room, _MIDDLE, "\n".join(lines))


def label_lines(label: str, metrics: QFontMetrics, width: int) -> int:
    return len(wrapped(label, metrics, width - 4, _MOST_LINES))


def lines_below(bars: Bars, row: int, metrics: QFontMetrics, cell_width: int, row_width: int) -> list[str]:
    """A formula that does not fit in its cell runs under the whole row instead."""
    formula = bars.formula(row)
    if not formula or metrics.horizontalAdvance(f"{formula} = {bars.spell(1, row)}") + 6 <= cell_width:
        return []
    return wrapped(formula, metrics, row_width - 16, _MOST_LINES)


def paint_below(painter: QPainter, cell: QRect, row_width: int, lines: Sequence[str]) -> None:
    """This cell's part of the lines that run along the foot of its row."""
    painter.save()
    painter.setClipRect(cell)
    painter.setPen(theme.colour("accent"))
    room = QRect(12, cell.top(), row_width - 12, cell.height() - 1)
    painter.drawText(room, Qt.AlignmentFlag.AlignBottom, "\n".join(lines))
    painter.restore()


def paint_number(painter: QPainter, cell: QRect, text: str) -> None:
    painter.drawText(cell.adjusted(0, 0, -3, 0), _MIDDLE | Qt.AlignmentFlag.AlignRight, text)


def short_of(cell: QRect, text: str, metrics: QFontMetrics) -> QRect:
    """The part of a cell that its number leaves free."""
    return cell.adjusted(0, 0, -metrics.horizontalAdvance(text) - 6, 0)


def paint_more(painter: QPainter, cell: QRect) -> None:
    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, MORE)


def paint_formula(painter: QPainter, cell: QRect, formula: str, value: str, is_focused: bool) -> None:
    if is_focused:
        painter.fillRect(cell, theme.colour("accent", 0.2))
    paint_number(painter, cell, f"= {value}")
    painter.setPen(theme.colour("accent"))
    painter.drawText(cell.adjusted(3, 0, 0, 0), _MIDDLE, formula)


def paint_bar(painter: QPainter, track: QRectF, part: float, colour: str, free: QRect) -> QRectF:
    """As much as lies in the free part of its cell. Returns the place of its handle."""
    filled = track.adjusted(0, 0, -track.width() * (1 - min(np.nan_to_num(part), 1)), 0)
    painter.fillRect(track & QRectF(free), theme.colour("faint"))
    painter.fillRect(filled & QRectF(free), theme.colour(colour))
    return QRectF(filled.right() - 4.5, filled.center().y() - 4.5, 9, 9)


def paint_handle(painter: QPainter, place: QRectF, colour: str, is_focused: bool) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour("ink" if is_focused else colour), 2))
    painter.setBrush(theme.colour(colour if is_focused else "paper"))
    painter.drawEllipse(place)
    painter.restore()
