"""The layers of a plot: a picture of the marks that stand still, and over it whatever moves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QPolygonF

from langchange_gui.charts import Chart, Line, Mark, Tracer
from langchange_gui.charts.marks import broken
from langchange_gui.widgets import theme
from langchange_gui.widgets.painter import Frame, paint

_TRAIL = 3000  # points of a trail beyond which it is thinned
_GRIP = 6  # pixels from the cursor's line to the corners of its grip


class Layer(pg.GraphicsObject):
    """Paints in pixels, from the top left of a view box."""

    boldness = 1.0
    margin = 0  # pixels around the view box in which it may paint

    def __init__(self, view: Any) -> None:
        super().__init__()
        self.view = view
        self._bounds = QRectF()  # kept, since a scene must be told before they change
        view.sigResized.connect(self._resize)
        view.sigRangeChanged.connect(self.redraw)

    @property
    def frame(self) -> Frame:
        (left, right), (bottom, top) = self.view.viewRange()
        width, height = max(self.view.width(), 1), max(self.view.height(), 1)
        return Frame(left, right, bottom, top, width, height, self.boldness)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def redraw(self, *_: object) -> None:
        self.update()

    def _resize(self) -> None:
        self.prepareGeometryChange()
        self._bounds = self.view.rect().adjusted(-self.margin, -self.margin, self.margin, self.margin)


class Picture(Layer):
    """Painted once for each change, so that what moves over it costs the same on any chart."""

    def __init__(self, view: Any) -> None:
        super().__init__(view)
        self.marks: Sequence[Mark] = ()
        self._pixmap = QPixmap()
        self._painted: object = None  # the frame and resolution that the pixmap is good for
        self.setParentItem(view)

    def show_marks(self, marks: Sequence[Mark]) -> None:
        self.marks, self._painted = marks, None
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        frame, ratio, font = self.frame, painter.device().devicePixelRatioF(), self.scene().font()
        if (frame, ratio, font) != self._painted:
            self._painted = frame, ratio, font
            size = (frame.area.size() * ratio).toSize()
            if size != self._pixmap.size():
                self._pixmap = QPixmap(size)
            self._pixmap.setDevicePixelRatio(ratio)
            self._pixmap.fill(theme.colour("paper"))
            with QPainter(self._pixmap) as own:
                own.setRenderHint(QPainter.RenderHint.Antialiasing)
                own.setFont(font)
                for mark in self.marks:
                    paint(own, mark, frame)
        painter.drawPixmap(0, 0, self._pixmap)


class Moving(Layer):
    """The time cursor, the marks that follow it, and the lines through the pointer."""

    def __init__(self, view: Any) -> None:
        super().__init__(view)
        self.chart: Chart | None = None
        self.generation: float | None = None  # the cursor's, unless this plot has none
        self.cross: tuple[float | None, float | None] = (None, None)  # where to rule lines
        self.is_lit = False  # whether the pointer is on the cursor
        self.setParentItem(view)
        self.setZValue(1)

    @property
    def is_timed(self) -> bool:
        """Whether anything here moves with the cursor."""
        chart = self.chart
        return chart is not None and bool(chart.x.time or chart.y.time or chart.tracers)

    def cursor_line(self) -> tuple[QPointF, QPointF] | None:
        """Its two ends, if the chart has a time axis."""
        chart, frame = self.chart, self.frame
        if chart is None or self.generation is None:
            return None
        if chart.x.time:
            x = chart.x.time.place(self.generation)
            return frame.pixel(x, frame.top), frame.pixel(x, frame.bottom)
        if chart.y.time:
            y = chart.y.time.place(self.generation)
            return frame.pixel(frame.right, y), frame.pixel(frame.left, y)
        return None

    def paint(self, painter: QPainter, *_: object) -> None:
        frame = self.frame
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colour("muted", 0.6), 1))
        x, y = self.cross
        if x is not None:
            painter.drawLine(frame.pixel(x, frame.top), frame.pixel(x, frame.bottom))
        if y is not None:
            painter.drawLine(frame.pixel(frame.left, y), frame.pixel(frame.right, y))
        if ends := self.cursor_line():
            self._paint_cursor(painter, *ends)
        if self.chart is not None and self.generation is not None:
            for tracer in self.chart.tracers:
                _paint_tracer(painter, tracer, self.generation, frame)

    def _paint_cursor(self, painter: QPainter, head: QPointF, foot: QPointF) -> None:
        # Edged with paper, to be seen on a heat map too.
        painter.setPen(QPen(theme.colour("paper", 0.5), 3.5))
        painter.drawLine(head, foot)
        painter.setPen(QPen(theme.colour("ink", 0.9 if self.is_lit else 0.6), 2 if self.is_lit else 1.2))
        painter.drawLine(head, foot)
        is_upright = head.x() == foot.x()
        along = QPointF(0, 1.4 * _GRIP) if is_upright else QPointF(-1.4 * _GRIP, 0)
        aside = QPointF(_GRIP, 0) if is_upright else QPointF(0, _GRIP)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("ink", 0.8))
        painter.drawConvexPolygon(QPolygonF([head - aside, head + aside, head + along]))


def _paint_tracer(painter: QPainter, tracer: Tracer, generation: float, frame: Frame) -> None:
    if not tracer.x.size:
        return
    x, y = tracer.at(generation)
    if tracer.trail:
        paths = np.stack(tracer.until(generation, _TRAIL), axis=-1).swapaxes(0, 1)
        trail = Line(*broken(paths), tracer.width, colour=tracer.colour, opacity=tracer.opacity)
        paint(painter, trail, frame)
    painter.setPen(QPen(theme.colour("paper"), 1.2))
    painter.setBrush(theme.colour(tracer.colour, tracer.opacity))
    radius = frame.boldness * tracer.size / 2
    for across, down in zip(frame.across(x).tolist(), frame.down(y).tolist(), strict=True):
        if np.isfinite(across + down):
            painter.drawEllipse(QPointF(across, down), radius, radius)
