"""The same table as a grid of ticks: one row a sentence, one column a grammar."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from PySide6.QtCore import QItemSelectionModel, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView

from langchange_gui.editor.fitted import FittedSheet
from langchange_gui.editor.grammars import grammar_keys
from langchange_gui.editor.page import MADE_BY_RULES, Page, colour_in, longest_pattern, named_first
from langchange_gui.state.document import Document
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import Picker, column, label, row, tip
from langchange_gui.widgets.entry import EntryModel, Faults
from langchange_gui.widgets.search import Search
from langchange_gui.widgets.sheet import Cells, Index
from model import Study, StudyError
from model.arrays import Bools
from model.space import Space
from model.study import edits
from model.tables.cells import tick

_IN_SIGHT = 32  # columns


class GridModel(EntryModel):
    step = "Tick the grid"
    _recent: tuple[Space, int, Bools] | None = None  # cells are painted row by row

    def count(self) -> int:
        return len(self.space.sentences)

    def current_headings(self) -> Sequence[str]:
        return self.space.labels

    def row_keys(self) -> Sequence[Hashable]:
        return self.space.texts

    def column_keys(self) -> Sequence[Hashable]:
        return grammar_keys(self.space)

    def editable(self, column: int) -> bool:
        return not self.space.rules

    def are_alike(self, column: int, other: int) -> bool:
        return True

    def why_locked(self, column: int) -> str:
        return MADE_BY_RULES if self.space.rules else ""

    def value(self, position: int, column: int) -> str:
        if self._recent is None or self._recent[0] is not self.space or self._recent[1] != position:
            self._recent = self.space, position, self.space.parsers(position)
        return "x" if self._recent[2][column] else ""

    def shown(self, row: int, column: int) -> str:
        text = self.text(row, column)
        return "✓" if text == "x" else text

    def data(self, index: Index, role: int = 0) -> Any:
        if not self._exists(index.row(), index.column()):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role in (Qt.ItemDataRole.BackgroundRole, Qt.ItemDataRole.ToolTipRole):
            text = self.text(index.row(), index.column())
            if role == Qt.ItemDataRole.BackgroundRole and text == "x":
                return theme.colour(colour_in(self.space, index.column()), 0.35)
            if role == Qt.ItemDataRole.ToolTipRole and text in ("x", ""):
                sentence = self.space.texts[self.rows[index.row()]]
                return tip(f"{self.headings[index.column()]} {'has' if text else 'lacks'} “{sentence}”")
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if section >= len(self.rows if orientation == Qt.Orientation.Vertical else self.headings):
            return None
        if orientation == Qt.Orientation.Vertical and role in (0, Qt.ItemDataRole.ToolTipRole):
            text = self.space.texts[self.rows[section]]
            return tip(text) if role else text
        if role == Qt.ItemDataRole.ToolTipRole:
            lines = dict.fromkeys([self.space.title(section), self.space.terms(section)])
            return tip("\n".join([*lines, f"[{self.space.bits(section)}]", "Click for more."]))
        return super().headerData(section, orientation, role)

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        ticks: dict[int, dict[int, bool]] = defaultdict(dict)
        for (s, grammar), text in cells.items():
            try:
                ticks[s][grammar] = tick(text)
            except StudyError as error:
                faults[s, grammar] = error.cause
        changed = {}
        for s, own in ticks.items():
            parsers = study.space.parsers(s).copy()
            parsers[list(own)] = list(own.values())
            changed[s] = study.space.with_grammars(study.space.sentences[s], parsers)
        return edits.change_sentences(study, changed)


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
        self.header.setDefaultSectionSize(square if self.header.is_upright else widest)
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
        if not QGuiApplication.keyboardModifiers():  # with Shift or Ctrl, a click selects
            self.toggle()

    def toggle(self) -> None:
        current = self.currentIndex()
        if self.cells.space.rules:
            self.refused.emit(MADE_BY_RULES)
        elif current.isValid():
            self.fill("" if self.cells.text(current.row(), current.column()) else "x", current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == " ":
            self.toggle()
        elif event.text() in ("x", "X", "1", "0"):
            self.fill(event.text())
        else:
            super().keyPressEvent(event)


class GridPage(Page):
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
        self._hint = label(
            "Click a cell, or select a block and press Space, to tick or untick it.", wrap=True, muted=True
        )
        self._offered: list[int] = []
        self.finder = Picker("Go to a grammar", characters=24)
        self.finder.picked.connect(self._go_to)
        tools = row(self.search, self.finder)
        self.setLayout(column(tools, self.sheet, self.problem, self._hint, margin=6))

    def refresh(self) -> None:
        space = self.cells.document.study.space
        self.cells.refresh(self.search.rows(space))
        self.sheet.fit()
        self._hint.setVisible(not space.rules)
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
