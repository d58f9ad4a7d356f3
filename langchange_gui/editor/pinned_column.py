"""A sheet's first column, kept in sight while the others scroll across."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from langchange_gui.widgets import theme
from langchange_gui.widgets.sheet import Index, Sheet


class PinnedColumn(QWidget):
    """Only a picture of the column: a click on it goes to the cell itself."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._sheet = sheet
        self.hide()
        sheet.horizontalScrollBar().valueChanged.connect(self.follow)
        sheet.verticalScrollBar().valueChanged.connect(self.follow)
        sheet.selectionModel().currentChanged.connect(self.follow)

    def follow(self) -> None:
        """Call this when the sheet's cells or sizes have changed."""
        sheet = self._sheet
        room, heading = sheet.viewport().geometry(), sheet.horizontalHeader().height()
        width = sheet.columnWidth(0)
        self.setGeometry(room.left(), room.top() - heading, width, room.height() + heading)
        self.setVisible(sheet.horizontalScrollBar().value() > 0 and 2 * width < room.width())
        self.raise_()
        self.update()

    def uncover(self, index: Index) -> None:
        """Scroll so that a cell is not underneath."""
        covered = self.width() - self._sheet.columnViewportPosition(index.column())
        if self.isVisible() and covered > 0:
            bar = self._sheet.horizontalScrollBar()
            bar.setValue(bar.value() - covered)

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, colours = self._sheet, self.palette()
        heading = QRect(0, 0, self.width(), sheet.horizontalHeader().height())
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.window())
            painter.drawText(heading, Qt.AlignmentFlag.AlignCenter, sheet.cells.headings[0])
            for row in range(max(sheet.rowAt(0), 0), sheet.cells.rowCount()):
                top = heading.height() + sheet.rowViewportPosition(row)
                if top > self.height():
                    break
                area = QRect(0, top, self.width(), sheet.rowHeight(row))
                if row == sheet.currentIndex().row():
                    painter.fillRect(area, theme.colour("accent", 0.2))
                painter.fillRect(0, area.bottom(), self.width(), 1, colours.mid())
                area.adjust(3, 0, -3, 0)
                wrapped = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(area, wrapped, sheet.cells.shown(row, 0))
            painter.fillRect(self.width() - 1, 0, 1, self.height(), theme.colour("muted"))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        sheet = self._sheet
        row = sheet.rowAt(event.position().toPoint().y() - sheet.horizontalHeader().height())
        if row >= 0:
            sheet.setFocus()
            sheet.select_rows([row], 0)
