"""The strip beside a plot in which its curves are named."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from langchange_gui.charts import Chart
from langchange_gui.charts.ends import End, labelled_ends, lines_of
from langchange_gui.charts.palette import blend
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip

_LEAD = 14  # pixels for the line from a curve to its label
_WIDEST = 0.3  # of the plot


class EndLabels(QWidget):
    card_wanted = Signal(int, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.ends: list[End] = []
        self._area = QRectF()  # of the plot, whose heights are the same as here
        self._subject: object = None
        self._pointed: int | None = None  # the grammar under the pointer
        self.setMouseTracking(True)
        self.setFixedWidth(0)

    def show_chart(self, chart: Chart | None, area: QRectF, room: int) -> None:
        """`chart` has the axes that are on show, and `room` is the width of the plot and this together."""
        self.ends, self._area = [], area
        if chart is not None:
            line_height = self.fontMetrics().height() / max(area.height(), 1)
            self.ends = labelled_ends(chart, line_height, lambda line: self._width(line) <= _WIDEST * room)
        needed = max((self._width(line) for end in self.ends for line in end.text.splitlines()), default=0)
        # While it shows the same kind of curves it only grows, so that the plot holds still during a drag.
        subject = chart and (
            chart.x.label,
            chart.y.label,
            room,
            any(end.mark.grammar is not None for end in self.ends),
        )
        if needed > self.width() or not needed or subject != self._subject:
            self.setFixedWidth(needed)
        self._subject = subject
        self.update()

    def _width(self, line: str) -> int:
        return self.fontMetrics().horizontalAdvance(line) + _LEAD + 8

    def _y(self, height: float) -> float:
        return self._area.bottom() - height * self._area.height()

    def box(self, end: End) -> QRectF:
        height = self.fontMetrics().height() * lines_of(end)
        return QRectF(_LEAD + 3, self._y(end.place) - height / 2, self.width(), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = theme.palette()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for end in self.ends:
                painter.setPen(QPen(theme.colour(end.mark.colour), 1.2))
                painter.drawLine(QPointF(1, self._y(end.height)), QPointF(_LEAD, self._y(end.place)))
                # Nearer to the ink, since a colour that suits a line may be too faint to read.
                painter.setPen(theme.colour(blend(palette.colour(end.mark.colour), palette.ink, 0.25)))
                painter.drawText(self.box(end), Qt.AlignmentFlag.AlignVCenter, end.text)
                if end.mark.grammar is not None:
                    self._underline(painter, end)

    def _underline(self, painter: QPainter, end: End) -> None:
        """As a link is, since a click opens the grammar's card."""
        is_pointed = end.mark.grammar == self._pointed
        style = Qt.PenStyle.SolidLine if is_pointed else Qt.PenStyle.DotLine
        painter.setPen(QPen(theme.colour(end.mark.colour, 1 if is_pointed else 0.8), 1, style))
        box, last = self.box(end), end.text.splitlines()[-1]
        left, y = box.left(), round(box.bottom()) - 1.5
        painter.drawLine(QPointF(left, y), QPointF(left + self.fontMetrics().horizontalAdvance(last), y))

    def _grammar_at(self, event: QMouseEvent) -> int | None:
        return next((end.mark.grammar for end in self.ends if self.box(end).contains(event.position())), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(self._grammar_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def _point(self, grammar: int | None) -> None:
        if grammar == self._pointed:
            return
        self._pointed = grammar
        self.setCursor(Qt.CursorShape.ArrowCursor if grammar is None else Qt.CursorShape.PointingHandCursor)
        titles = [end.mark.label for end in self.ends if grammar is not None and end.mark.grammar == grammar]
        self.setToolTip(tip(f"{titles[0]}\nClick for its settings and sentences.") if titles else "")
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (grammar := self._grammar_at(event)) is not None:
            self.card_wanted.emit(grammar, event.globalPosition().toPoint())
