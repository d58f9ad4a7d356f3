"""Marks as pyqtgraph items."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsPathItem

from langchange_gui.charts import Arrows, Band, Image, Line, Mark, Points, Text
from langchange_gui.charts.palette import pixels
from langchange_gui.widgets import theme

SYMBOLS = {"circle": "o", "square": "s", "triangle": "t1", "diamond": "d", "star": "star", "cross": "x"}
_DASHES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "dashdot": Qt.PenStyle.DashDotLine,
}
_MANY = 1500  # points of a line or band beyond which it is thinned for the screen


def pen(line: Line) -> QPen:
    made = QPen(theme.colour(line.colour, line.opacity), line.width, _DASHES[line.dash])
    made.setCosmetic(True)
    return made


class Painter:
    """Keeps a view box's items, and reuses them: making them anew would halve the frame rate of a drag."""

    def __init__(self, view: Any) -> None:
        self._view = view
        self._items: dict[type, list[Any]] = {}
        self._used: dict[type, int] = {}
        self._depth = 0
        self._span = (0.0, 1.0)

    def paint(self, marks: list[Mark], span: tuple[float, float]) -> None:
        self._used, self._span = {}, span
        for self._depth, mark in enumerate(marks):
            self._paint(mark)
        for kind, items in self._items.items():
            for item in items[self._used.get(kind, 0) :]:
                item.hide()

    def _item(self, kind: type) -> Any:
        items, used = self._items.setdefault(kind, []), self._used.get(kind, 0)
        if used == len(items):
            items.append(kind())
            self._view.addItem(items[-1], ignoreBounds=True)
        self._used[kind] = used + 1
        items[used].setZValue(self._depth)
        items[used].show()
        return items[used]

    def _thinned(self, x: Any, y: Any) -> Any:
        """Which points to draw of a long series: the lowest and highest of each stretch in view."""
        if len(x) <= _MANY or not (np.diff(x) > 0).all():
            return slice(None)
        first, last = np.searchsorted(x, self._span)
        first, last = max(first - 1, 0), min(last + 1, len(x))
        stride = max(1, 2 * (last - first) // _MANY)
        starts = np.arange(first, last - stride + 1, stride)
        stretches = y[first : first + stride * len(starts)].reshape(-1, stride)
        return np.unique(
            np.concatenate([[first, last - 1], starts + stretches.argmin(1), starts + stretches.argmax(1)])
        )

    def _paint(self, mark: Mark) -> None:
        colour = theme.colour(mark.colour, mark.opacity)
        if isinstance(mark, Line):
            kept, curve = self._thinned(mark.x, mark.y), self._item(pg.PlotCurveItem)
            curve.setData(mark.x[kept], mark.y[kept], pen=pen(mark), connect="finite", antialias=True)
            curve.setSegmentedLineMode("on" if mark.dash == "solid" and mark.width > 1 else "off")
            if mark.symbol:
                self._paint(Points(mark.x, mark.y, mark.symbol, 5, colour=mark.colour, opacity=mark.opacity))
        elif isinstance(mark, Points):
            edge, face = (
                (pg.mkPen(colour, width=1.3), theme.colour("paper")) if mark.hollow else (None, colour)
            )
            scatter = self._item(pg.ScatterPlotItem)
            known = np.isfinite(mark.x + mark.y)  # pyqtgraph cannot bound points that are all NaN
            scatter.setData(
                mark.x[known],
                mark.y[known],
                symbol=SYMBOLS[mark.symbol],
                size=mark.size,
                pen=edge,
                brush=face,
            )
        elif isinstance(mark, Band):
            high, low = self._thinned(mark.x, mark.high), self._thinned(mark.x, mark.low)
            x, y = np.r_[mark.x[high], mark.x[low][::-1]], np.r_[mark.high[high], mark.low[low][::-1]]
            area = self._item(QGraphicsPathItem)
            area.setPath(pg.arrayToQPath(x[np.isfinite(y)], y[np.isfinite(y)]))
            area.setPen(Qt.PenStyle.NoPen)
            area.setBrush(colour)
        elif isinstance(mark, Arrows):
            self._item(_Arrowheads).point(mark)
        elif isinstance(mark, Text):
            text = self._item(pg.TextItem)
            text.setText(mark.text, colour)
            text.fill = pg.mkBrush(theme.colour("paper", 0.8) if mark.backed else None)
            text.setAnchor((mark.anchor[0], 1 - mark.anchor[1]))
            text.setPos(mark.x, mark.y)
        elif isinstance(mark, Image):
            left, right, bottom, top = mark.extent
            image = self._item(pg.ImageItem)
            image.setImage(pixels(mark, theme.palette()), levels=(0, 255), axisOrder="row-major")
            image.setRect(QRectF(left, bottom, right - left, top - bottom))


class _Arrowheads(pg.GraphicsObject):
    _mark: Arrows

    def point(self, mark: Arrows) -> None:
        self._mark = mark
        self.update()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewTransformChanged(self) -> None:
        self.prepareGeometryChange()
        super().viewTransformChanged()

    def paint(self, painter: QPainter, *_: object) -> None:
        mark, to_screen = self._mark, painter.transform()
        places = mark.x * to_screen.m11() + to_screen.dx() + 1j * (mark.y * to_screen.m22() + to_screen.dy())
        headings = np.exp(1j * np.arctan2(mark.dy * to_screen.m22(), mark.dx * to_screen.m11()))
        corners = places[:, None] + headings[:, None] * mark.size / 2 * np.array(
            [1, -0.8 + 0.6j, -0.8 - 0.6j]
        )
        painter.resetTransform()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour(mark.colour, mark.opacity))
        for head in corners.tolist():
            painter.drawConvexPolygon(QPolygonF([QPointF(corner.real, corner.imag) for corner in head]))
