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


def lines_needed(bars: Bars, row: int, metrics: QFontMetrics, first: int, second: int) -> int:
    """For a row's label and any formula, in columns of these widths."""
    lines = len(wrapped(bars.labels[row], metrics, first - 4, _MOST_LINES))
    formula = bars.formula(row)
    if formula and not _fits_beside(formula, bars.spell(1, row), metrics, second):
        return max(lines, 1 + len(wrapped(formula, metrics, second - 6, _MOST_LINES)))
    return lines


def _fits_beside(formula: str, value: str, metrics: QFontMetrics, width: int) -> bool:
    return metrics.horizontalAdvance(f"{formula} = {value}") + 6 <= width


def paint_number(painter: QPainter, cell: QRect, text: str) -> None:
    painter.drawText(cell.adjusted(0, 0, -3, 0), _MIDDLE | Qt.AlignmentFlag.AlignRight, text)


def paint_more(painter: QPainter, cell: QRect) -> None:
    painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, MORE)


def paint_formula(painter: QPainter, cell: QRect, formula: str, value: str, is_focused: bool) -> None:
    if is_focused:
        painter.fillRect(cell, theme.colour("accent", 0.2))
    metrics = painter.fontMetrics()
    if _fits_beside(formula, value, metrics, cell.width()) or cell.height() < 2 * metrics.height():
        paint_number(painter, cell, f"= {value}")
        room = cell.adjusted(3, 0, -metrics.horizontalAdvance(f" = {value}") - 3, 0)
    else:
        paint_number(painter, cell.adjusted(0, cell.height() - metrics.height() - 1, 0, 0), f"= {value}")
        room = cell.adjusted(3, 0, -3, -metrics.height())
    painter.setPen(theme.colour("accent"))
    paint_words(painter, room, formula)


def paint_bar(painter: QPainter, track: QRectF, part: float, colour: str) -> QRectF:
    """Returns the place of its handle."""
    filled = track.adjusted(0, 0, -track.width() * (1 - min(np.nan_to_num(part), 1)), 0)
    painter.fillRect(track, theme.colour("faint"))
    painter.fillRect(filled, theme.colour(colour))
    return QRectF(filled.right() - 4.5, filled.center().y() - 4.5, 9, 9)


def paint_handle(painter: QPainter, place: QRectF, colour: str, is_focused: bool) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour("ink" if is_focused else colour), 2))
    painter.setBrush(theme.colour(colour if is_focused else "paper"))
    painter.drawEllipse(place)
    painter.restore()
