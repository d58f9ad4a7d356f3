"""Marks, painted directly. A pyqtgraph item for each would cost a drag a quarter of its time."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import drawSymbol
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPixmap, QPolygonF

from langchange_gui.charts import Arrows, Band, Image, Line, Mark, Points, Text
from langchange_gui.charts.palette import pixels
from langchange_gui.widgets import theme
from model.arrays import Floats, Ints

SYMBOLS = {"circle": "o", "square": "s", "triangle": "t1", "diamond": "d", "star": "star", "cross": "x"}
_DASHES = {
    "solid": Qt.PenStyle.SolidLine,
    "dashed": Qt.PenStyle.DashLine,
    "dotted": Qt.PenStyle.DotLine,
    "dashdot": Qt.PenStyle.DashDotLine,
}
_MANY = 1500  # points of a line or band beyond which it is thinned for the screen
_CELLS = 4096  # of an image, across or up, beyond which it is thinned
_TEXT_MARGIN = 4  # pixels


class Frame(NamedTuple):
    """The part of a chart that is in view, and the size in pixels of the area that shows it."""

    left: float
    right: float
    bottom: float
    top: float
    width: float
    height: float
    boldness: float = 1.0  # how much larger than usual lines and points are, as type is in a presentation

    def across(self, x: Floats) -> Floats:
        return (x - self.left) * (self.width / (self.right - self.left))

    def down(self, y: Floats) -> Floats:
        return (self.top - y) * (self.height / (self.top - self.bottom))

    def pixel(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.across(np.array(x))), float(self.down(np.array(y))))

    def place(self, pixel: QPointF) -> tuple[float, float]:
        x = self.left + pixel.x() / self.width * (self.right - self.left)
        y = self.top - pixel.y() / self.height * (self.top - self.bottom)
        return x, y

    @property
    def area(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)


def pen(line: Line, boldness: float = 1.0) -> QPen:
    made = QPen(theme.colour(line.colour, line.opacity), boldness * line.width, _DASHES[line.dash])
    made.setCosmetic(True)
    return made


def paint(painter: QPainter, mark: Mark, frame: Frame) -> None:
    """One mark, on a painter whose origin is the top left of the frame's area."""
    if isinstance(mark, Line):
        _line(painter, mark, frame)
    elif isinstance(mark, Points):
        _points(painter, mark, frame)
    elif isinstance(mark, Band):
        _band(painter, mark, frame)
    elif isinstance(mark, Arrows):
        _arrows(painter, mark, frame)
    elif isinstance(mark, Text):
        _text(painter, mark, frame)
    elif isinstance(mark, Image):
        _image(painter, mark, frame)


def _thinned(x: Floats, y: Floats, frame: Frame) -> Ints | slice:
    """Which points to draw of a long series: the lowest and highest of each stretch in view."""
    if len(x) <= _MANY or not (np.diff(x) > 0).all():
        return slice(None)
    first, last = np.searchsorted(x, (frame.left, frame.right))
    first, last = max(first - 1, 0), min(last + 1, len(x))
    stride = max(1, 2 * (last - first) // _MANY)
    starts = np.arange(first, last - stride + 1, stride)
    stretches = y[first : first + stride * len(starts)].reshape(-1, stride)
    kept = [[first, last - 1], starts + stretches.argmin(1), starts + stretches.argmax(1)]
    return np.unique(np.concatenate(kept))


def _line(painter: QPainter, line: Line, frame: Frame) -> None:
    kept = _thinned(line.x, line.y, frame)
    x, y = frame.across(line.x[kept]), frame.down(line.y[kept])
    painter.setPen(pen(line, frame.boldness))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if line.dash == "solid" and frame.boldness * line.width > 1:
        # Qt takes a tenth of a second to outline a wide line that is jagged, and no time for its pieces.
        pieces = np.column_stack([x[:-1], y[:-1], x[1:], y[1:]])
        pieces = pieces[np.isfinite(pieces).all(axis=1)]
        if len(pieces):
            painter.drawLines([QLineF(*piece) for piece in pieces.tolist()])
    elif len(x):
        painter.drawPath(pg.arrayToQPath(x, y, connect="finite"))
    if line.symbol:
        dots = Points(line.x, line.y, line.symbol, 5, colour=line.colour, opacity=line.opacity)
        _points(painter, dots, frame)


@lru_cache(256)
def _stamp(symbol: str, size: float, edge: int | None, face: int, ratio: float) -> QPixmap:
    """One point, to be copied to the place of each. The colours are RGBA."""
    side = int((size + 4) * ratio)
    stamp = QPixmap(side, side)
    stamp.setDevicePixelRatio(ratio)
    stamp.fill(Qt.GlobalColor.transparent)
    outline = pg.mkPen(None) if edge is None else pg.mkPen(QColor.fromRgba(edge), width=1.3 * ratio)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(side / ratio / 2, side / ratio / 2)
        drawSymbol(painter, SYMBOLS[symbol], size, outline, QBrush(QColor.fromRgba(face)))
    return stamp


def _points(painter: QPainter, points: Points, frame: Frame) -> None:
    colour = theme.colour(points.colour, points.opacity).rgba()
    edge, face = (colour, theme.colour("paper").rgba()) if points.hollow else (None, colour)
    stamp = _stamp(
        points.symbol, frame.boldness * points.size, edge, face, painter.device().devicePixelRatioF()
    )
    half = stamp.deviceIndependentSize().width() / 2
    x, y = frame.across(points.x) - half, frame.down(points.y) - half
    in_view = (x > -2 * half) & (x < frame.width) & (y > -2 * half) & (y < frame.height)
    for left, top in zip(x[in_view].tolist(), y[in_view].tolist(), strict=True):
        painter.drawPixmap(QPointF(left, top), stamp)


def _band(painter: QPainter, band: Band, frame: Frame) -> None:
    high, low = _thinned(band.x, band.high, frame), _thinned(band.x, band.low, frame)
    x = np.concatenate([band.x[high], band.x[low][::-1]])
    y = np.concatenate([band.high[high], band.low[low][::-1]])
    known = np.isfinite(x + y)
    if known.any():
        outline = pg.arrayToQPath(frame.across(x[known]), frame.down(y[known]))
        painter.fillPath(outline, theme.colour(band.colour, band.opacity))


def _arrows(painter: QPainter, arrows: Arrows, frame: Frame) -> None:
    x, y = frame.across(arrows.x), frame.down(arrows.y)
    rightward = arrows.dx * frame.width / (frame.right - frame.left)
    upward = arrows.dy * frame.height / (frame.top - frame.bottom)
    headings = np.exp(1j * np.arctan2(-upward, rightward))
    shape = frame.boldness * arrows.size / 2 * np.array([1, -0.8 + 0.6j, -0.8 - 0.6j])
    corners = (x + 1j * y)[:, None] + headings[:, None] * shape
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour(arrows.colour, arrows.opacity))
    for head in corners.tolist():
        painter.drawConvexPolygon(QPolygonF([QPointF(corner.real, corner.imag) for corner in head]))


def _text(painter: QPainter, text: Text, frame: Frame) -> None:
    size = painter.fontMetrics().size(0, text.text)
    side = 0 if text.flush else _TEXT_MARGIN
    width, height = size.width() + 2 * side, size.height() + 2 * _TEXT_MARGIN
    at = frame.pixel(text.x, text.y)
    box = QRectF(at.x() - text.anchor[0] * width, at.y() - (1 - text.anchor[1]) * height, width, height)
    if not box.intersects(frame.area):
        return
    if text.backed:
        painter.fillRect(box, theme.colour("paper", 0.8))
    painter.setPen(theme.colour(text.colour, text.opacity))
    painter.drawText(box.translated(side, _TEXT_MARGIN), text.text)


def _cells_in_view(
    count: int, start: float, end: float, low: float, high: float
) -> tuple[slice, float, float]:
    """Of so many equal cells from start to end, those to draw, and where they start and end."""
    size = (end - start) / count
    bounds = sorted([(low - start) / size, (high - start) / size])
    first = int(np.clip(np.floor(bounds[0]), 0, count))
    last = int(np.clip(np.ceil(bounds[1]), 0, count))
    return slice(first, last, 1 + (last - first) // _CELLS), start + first * size, start + last * size


def _image(painter: QPainter, image: Image, frame: Frame) -> None:
    if not image.values.size:
        return
    left, right, bottom, top = image.extent
    rows, bottom, top = _cells_in_view(image.values.shape[0], bottom, top, frame.bottom, frame.top)
    columns, left, right = _cells_in_view(image.values.shape[1], left, right, frame.left, frame.right)
    in_view = replace(image, values=image.values[rows, columns])
    colours = np.ascontiguousarray(pixels(in_view, theme.palette()))
    if not colours.size:
        return
    height, width = in_view.values.shape
    origin, corner = frame.pixel(left, bottom), frame.pixel(right, top)
    painter.save()
    painter.translate(origin)
    painter.scale((corner.x() - origin.x()) / width, (corner.y() - origin.y()) / height)
    painter.drawImage(0, 0, QImage(colours.data, width, height, 4 * width, QImage.Format.Format_RGBA8888))
    painter.restore()
