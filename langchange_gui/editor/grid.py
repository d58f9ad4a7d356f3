"""The same table as a grid of ticks: one row a sentence, one column a grammar."""

from PySide6.QtCore import QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView

from langchange_gui.editor.fitted import FittedSheet
from langchange_gui.editor.grid_model import GridModel
from langchange_gui.editor.page import MADE_BY_RULES, Page, colour_in, longest_pattern, named_first
from langchange_gui.state.document import Document
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import Picker, column, label, row
from langchange_gui.widgets.search import Search

_IN_SIGHT = 32  # columns
_TICKING = "Click a cell, or select a block and press Space, to tick or untick it."
_WEIGHTS = "A number is that grammar's own weight for the sentence, and a tick counts as 1."


class _GrammarHeader(QHeaderView):
    """Grammars' labels, turned on end where that lets more columns fit."""

    height_wanted = 40
    is_upright = True

    def sectionSizeFromContents(self, section: int) -> QSize:
        return QSize(self.defaultSectionSize(), self.height_wanted)

    def sizeHint(self) -> QSize:
        return self.sectionSizeFromContents(0)

    def paintSection(self, painter: QPainter, area: QRect, section: int) -> None:
        cells = self.model()
        assert isinstance(cells, GridModel)
        painter.fillRect(area, self.palette().window())
        painter.fillRect(
            area.left() + 1,
            area.bottom() - 3,
            area.width() - 2,
            3,
            theme.colour(colour_in(cells.space, section)),
        )
        text = cells.headerData(section, Qt.Orientation.Horizontal)
        painter.save()
        painter.setPen(theme.colour("ink"))
        if self.is_upright:
            painter.translate(area.left(), area.bottom() - 7)
            painter.rotate(-90)
            text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, area.height() - 8)
            painter.drawText(QRect(0, 0, area.height(), area.width()), Qt.AlignmentFlag.AlignVCenter, text)
        else:
            painter.drawText(area.adjusted(0, 0, 0, -3), Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


class GridSheet(FittedSheet):
    cells: GridModel
    card_wanted = Signal(int, QPoint)  # a grammar, and where on the screen

    def __init__(self, cells: GridModel) -> None:
        super().__init__("Grid of sentences and grammars", cells)
        self.header = _GrammarHeader(Qt.Orientation.Horizontal, self)
        self.header.sectionClicked.connect(self._click_heading)
        self.header.setSectionsClickable(True)
        self.setHorizontalHeader(self.header)
        self.header.setSelectionModel(QItemSelectionModel(cells, self))
        self.header.setMinimumSectionSize(10)
        self.header.setDefaultSectionSize(self.verticalHeader().defaultSectionSize())
        self.header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.clicked.connect(self._click)
        self.doubleClicked.connect(self._click)

    def fit(self) -> None:
        space, metrics = self.cells.space, self.fontMetrics()
        patterns = min(metrics.horizontalAdvance(longest_pattern(space)) + 18, 320)
        self.verticalHeader().setFixedWidth(patterns)
        longest = sorted(space.labels, key=len)[-10:]
        widest = max(metrics.horizontalAdvance(text[:80]) for text in longest) + 18
        square = self.verticalHeader().defaultSectionSize()
        self.header.is_upright = widest * space.size > self.width() - patterns - 24
        self.header.height_wanted = min(widest, 170) if self.header.is_upright else square + 6
        least = metrics.horizontalAdvance("0000.00") if self.cells.has_weights else square
        self.header.setDefaultSectionSize(least if self.header.is_upright else max(widest, least))
        self.updateGeometries()

    def share(self) -> None:
        if self.cells.columnCount():
            self.fit()

    def _click_heading(self, grammar: int) -> None:
        if not QGuiApplication.keyboardModifiers():
            self.show_card(grammar)

    def show_card(self, grammar: int) -> None:
        below = QPoint(self.columnViewportPosition(grammar), 0)
        self.card_wanted.emit(grammar, self.viewport().mapToGlobal(below))

    def _click(self) -> None:
        """With Shift or Ctrl, or on a weight, which may be about to be retyped, a click only selects."""
        current = self.currentIndex()
        is_tick = current.isValid() and self.cells.text(current.row(), current.column()) in ("x", "")
        if is_tick and not QGuiApplication.keyboardModifiers():
            self.toggle()

    def toggle(self) -> None:
        current = self.currentIndex()
        if self.cells.space.rules:
            self.refused.emit(MADE_BY_RULES)
        elif current.isValid():
            self.fill("" if self.cells.text(current.row(), current.column()) else "x", current)

    def _begins_a_weight(self, event: QKeyEvent) -> bool:
        is_wanted = event.text().isdigit() or event.text() == "." or event.key() == Qt.Key.Key_F2
        is_free = self.state() != self.State.EditingState and not self.cells.space.rules
        return is_wanted and is_free and self.cells.has_weights

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == " ":
            self.toggle()
        elif self._begins_a_weight(event):
            self.edit(self.currentIndex())
            if editor := self.indexWidget(self.currentIndex()):
                QGuiApplication.sendEvent(editor, event)
        elif event.text() in ("x", "X", "1", "0"):
            self.fill(event.text())
        else:
            super().keyPressEvent(event)


class GridPage(Page):
    cells: GridModel
    sheet: GridSheet

    def __init__(self, document: Document) -> None:
        cells = GridModel(document)
        super().__init__(cells, GridSheet(cells))
        self.search = Search()
        self.search.textChanged.connect(self.refresh)
        document.opened.connect(self.search.forget)
        cells.all_rows_wanted.connect(self.search.clear)
        self.sheet.card_wanted.connect(self.card_wanted)
        self.offer_card(self._show_card)
        self._hint = label(wrap=True, muted=True)
        self._offered: list[int] = []
        self.finder = Picker("Go to a grammar", characters=24)
        self.finder.picked.connect(self._go_to)
        tools = row(self.search, self.finder)
        self.setLayout(column(tools, self.sheet, self.problem, self._hint, margin=6))

    def refresh(self) -> None:
        space = self.cells.document.study.space
        self.cells.refresh(self.search.rows(space))
        self.sheet.fit()
        hints = [_TICKING] * (not space.rules)
        if self.cells.has_weights:
            hints.append(_WEIGHTS if space.rules else f"{_WEIGHTS} Type a number to change it.")
        self._hint.setText(" ".join(hints))
        self._hint.setVisible(bool(hints))
        self.finder.setVisible(space.size > _IN_SIGHT)
        self._offered = named_first(space, range(space.size))
        self.finder.offer(["Go to a grammar…", *map(space.label, self._offered)], 0)

    def _go_to(self, position: int) -> None:
        if position:
            self.sheet.select_rows([max(self.sheet.rowAt(0), 0)], self._offered[position - 1])
            self.sheet.scrollTo(self.sheet.currentIndex(), self.sheet.ScrollHint.PositionAtCenter)
            self.finder.setCurrentIndex(0)
            self.sheet.setFocus()

    def _show_card(self) -> None:
        self.sheet.show_card(max(self.sheet.currentIndex().column(), 0))
