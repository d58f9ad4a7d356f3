"""The box beside the pointer, with the values under it or a hint."""

import html

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from langchange_gui.charts.hover import Reading
from langchange_gui.widgets import theme

_GAP = 16  # pixels from the pointer


class Readout(QLabel):
    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setMargin(5)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.hide()

    def show_reading(self, reading: Reading, at: QPoint) -> None:
        """Beside a place on the canvas, and wholly inside it."""
        palette, room = theme.palette(), self._canvas.size()
        most = max(4, room.height() // (self.fontMetrics().height() + 2) * 3 // 5)  # to leave curves in sight
        rows = "".join(
            f"<tr><td style='color:{palette.colour(colour or 'paper')}'>●&nbsp;</td>"
            f"<td>{html.escape(label)}&nbsp;&nbsp;</td><td align=right>{html.escape(value)}</td></tr>"
            for colour, label, value in reading.rows[:most]
        )
        text = f"<b>{html.escape(reading.heading)}</b>"
        if rows:
            text += f"<table>{rows}</table>"
        if reading.hint:
            text += f"<div style='color:{palette.muted}'>{html.escape(reading.hint)}</div>"
        self.setText(text)
        self.setWordWrap(False)
        self.adjustSize()
        if self.width() > room.width():
            self.setWordWrap(True)
            self.resize(room.width(), self.heightForWidth(room.width()))
        fits_right = at.x() + _GAP + self.width() < room.width()
        x = at.x() + _GAP if fits_right else max(0, at.x() - _GAP - self.width())
        y = at.y() + 12
        if y + self.height() > room.height():
            y = max(0, at.y() - 12 - self.height())
        self.move(x, y)
        self.show()
