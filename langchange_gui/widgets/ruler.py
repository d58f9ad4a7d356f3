"""An axis whose ticks come from the chart, as they do in an exported figure."""

import html
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontInfo, QFontMetrics, QPainter

from langchange_gui.charts import Axis
from langchange_gui.charts.names import distinct
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.fitting import fitted

_BESIDE = 2.2  # lines of type, for the ticks and the axis's label
_MEASURED = 64  # names
_SMALLEST = 7  # pixels of type


class Ruler(pg.AxisItem):
    axis = Axis()
    _font: QFont | None = None  # of the ticks
    _room = 0  # pixels for a category's name
    _is_turned = False  # whether the names along the bottom stand on end

    def show_axis(self, axis: Axis, force: bool) -> None:
        if force or axis != self.axis:
            self.axis, self.picture = axis, None
            self.setPen(theme.colour("muted"))
            self.setTickPen(theme.colour("muted", 0.5))
            self.setTextPen(theme.colour("ink"))
            self._name()

    def make_room(self, width: int, height: int) -> None:
        """For its names, in a plot of this size."""
        names, is_left = self.axis.names, self.orientation == "left"
        self._choose_font()
        longest = sorted(names, key=len)[-_MEASURED:]
        usual = self._metrics().horizontalAdvance("100% ")
        widest = max(map(self._metrics().horizontalAdvance, longest), default=usual) + 2
        is_turned = not is_left and widest > 30 and (widest + 12) * len(names) > 0.7 * width
        if is_left:
            room = min(widest, round(0.34 * width))
        else:
            room = min(widest, round(0.28 * height if is_turned else width))
        if (room, is_turned) != (self._room, self._is_turned):
            self._room, self._is_turned, self.picture = room, is_turned, None
            beside = round(_BESIDE * QFontMetrics(self.label.font()).height())
            if is_left:
                self.setWidth(beside + room)
            else:
                self.setHeight(beside + room if is_turned else None)

    def overhang(self) -> int:
        """The pixels by which the text of a tick may reach past the end."""
        if self.axis.names:
            return 0
        texts = [text for _, text in self.axis.ticks(self.axis.low, self.axis.high, 5)]
        return max(map(self._metrics().horizontalAdvance, texts[-2:]), default=0) // 2

    def _choose_font(self) -> None:
        """Smaller type for the names, if that lets every one of them be shown."""
        font = self.scene().font()
        if self.label.font() != font:
            self.label.setFont(font)
            self._name()
        length = self.size().height() if self.orientation == "left" else self.size().width()
        each = length / max(len(self.axis.names), 1)
        shrinks = self.orientation == "left" or self._is_turned
        if shrinks and _SMALLEST <= each < QFontMetrics(font).ascent():
            font.setPixelSize(int(each))
        if font != self._font:
            self._font, self.picture = font, None
            self.setTickFont(font)

    def _metrics(self) -> QFontMetrics:
        return QFontMetrics(self._font or self.label.font())

    def tickValues(self, low: float, high: float, length: float) -> Any:
        is_left, metrics = self.orientation == "left", self._metrics()
        if self.axis.names:
            line = min(metrics.ascent(), QFontInfo(self._font or self.label.font()).pixelSize())
            each = line if is_left or self._is_turned else self._room + 4
            ticks = self.axis.ticks(low, high, int(length / each))
            ticks = distinct(ticks, lambda name: fitted(name, metrics, self._room))
        else:
            ticks = self.axis.ticks(low, high, int(length / ((2.5 if is_left else 4) * metrics.height())))
        self._texts = dict(ticks)
        return [(1, list(self._texts))]

    def tickStrings(self, values: list[float], *_: object) -> list[str]:
        return ["" if self._is_turned else self._texts.get(value, "") for value in values]

    def drawPicture(self, painter: QPainter, *specifications: Any) -> None:
        super().drawPicture(painter, *specifications)
        if self._is_turned:
            low, high = self.range
            painter.setPen(theme.colour("ink"))
            painter.setFont(self._font or self.label.font())
            painter.rotate(-90)
            for place, text in self._texts.items():
                x = (place - low) / (high - low) * self.size().width()
                box = QRectF(-self._room - 8, x - 10, self._room + 2, 20)
                painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text)

    def _name(self) -> None:
        """A label longer than its axis is shortened, and is whole under the pointer."""
        length = self.size().height() if self.orientation == "left" else self.size().width()
        fitting = QFontMetrics(self.label.font()).elidedText(
            self.axis.label, Qt.TextElideMode.ElideMiddle, int(length) + 20
        )
        self.label.setToolTip(tip(self.axis.label))
        self.setLabel(html.escape(fitting), color=theme.palette().ink)

    def resizeEvent(self, event: Any = None) -> None:
        if event is not None and self.axis.label:  # pyqtgraph also calls this, with none, to place the label
            self._name()
        super().resizeEvent(event)
