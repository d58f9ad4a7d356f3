"""The sentences that rules generate, and which grammars have each."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QWidget

from langchange_gui.reports.words import counted
from langchange_gui.widgets.basics import Picker, column, label, row
from langchange_gui.widgets.search import Search
from langchange_gui.widgets.sheet import ROOT, Index, Sheet, SheetDelegate, SheetModel
from model.errors import first_few
from model.space import Space

_LISTED = 8  # grammars in a cell; among more, only those with names are listed
_MEASURED = 40  # rows
_FEW_PARAMETERS = 4  # in which a condition is shorter than a list of unnamed grammars


def grammars_with(space: Space, sentence: int) -> list[int]:
    """The positions of the grammars that have a sentence, those with names first."""
    has = space.parsers(sentence)
    named = [g for g in space.named.values() if has[g]]
    has[named] = False
    return named + np.flatnonzero(has).tolist()


class _Cells(SheetModel):
    headings = ("Sentence", "Grammars")

    def __init__(self) -> None:
        super().__init__()
        self.space: Space | None = None
        self.rows: Sequence[int] = ()
        self._speakers: dict[bytes, str] = {}

    def show_rows(self, space: Space | None, rows: Sequence[int]) -> None:
        self.beginResetModel()
        self.space, self.rows, self._speakers = space, rows, {}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.rows)

    def text(self, row: int, column: int) -> str:
        assert self.space
        sentence = self.space.sentences[self.rows[row]]
        if column == 0:
            return sentence.text
        if sentence.masks not in self._speakers:
            self._speakers[sentence.masks] = _speakers(self.space, self.rows[row])
        return self._speakers[sentence.masks]


def _speakers(space: Space, sentence: int) -> str:
    grammars = grammars_with(space, sentence)
    if len(grammars) in (0, space.size):
        return f"all {space.size:,}" if grammars else "none"
    if not space.names and space.width <= _FEW_PARAMETERS:
        return f"{len(grammars):,}: {space.condition_of(sentence)}"
    shown = grammars if len(grammars) <= _LISTED else [g for g in grammars[:_LISTED] if space.name(g)]
    if not shown:
        return f"{len(grammars):,}"
    return f"{len(grammars):,}: " + first_few([space.label(g) for g in shown], len(grammars))


class _Delegate(SheetDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """A count is of more use than a list of grammars that is cut short."""
        super().initStyleOption(option, index)
        cells = index.model()
        is_cut = option.fontMetrics.horizontalAdvance(option.text) > option.rect.width() - 8
        if is_cut and index.column() == 1 and isinstance(cells, _Cells) and cells.space:
            option.text = f"{cells.space.parsers(cells.rows[index.row()]).sum():,} of {cells.space.size:,}"


class _FreshSearch(Search):
    def rows(self, space: Space) -> Sequence[int]:
        self._asked = None  # other rules may give as many sentences, but not the same
        return super().rows(space)


class SentenceList(QWidget):
    chosen = Signal()  # another sentence, or none

    def __init__(self) -> None:
        super().__init__()
        self.space: Space | None = None
        self.sentence = ""  # the one that is chosen, which is found again as the rules change
        self.search = _FreshSearch()
        self.search.setPlaceholderText("Find")
        self.language = Picker("Show the sentences of", characters=12)
        self.cells = _Cells()
        self.sheet = Sheet("Generated sentences", self.cells)
        self.sheet.setItemDelegate(_Delegate(self.sheet))
        self.sheet.verticalHeader().hide()
        self.sheet.verticalScrollBar().valueChanged.connect(self._fit)
        self.sheet.setSelectionBehavior(Sheet.SelectionBehavior.SelectRows)
        self.sheet.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.count = label(muted=True)
        self.count.setMinimumWidth(1)
        self.setLayout(column(row(self.search, self.language), self.sheet, self.count))
        self.search.textChanged.connect(self._look_again)
        self.language.picked.connect(self._look_again)
        self.sheet.selectionModel().currentRowChanged.connect(self._choose)

    @property
    def grammar(self) -> int | None:
        """The one whose language alone is shown, if any."""
        position = self.language.currentIndex()
        return position - 1 if position > 0 else None

    def show_space(self, space: Space | None) -> None:
        if space is self.space:
            return
        kept = self.space.label(self.grammar) if self.space and self.grammar is not None else None
        labels = space.labels if space else ()
        self.language.offer(("any grammar", *labels), labels.index(kept) + 1 if kept in labels else 0)
        self.space = space
        scrolled = self.sheet.verticalScrollBar().value()
        self._filter()
        self.sheet.verticalScrollBar().setValue(scrolled)

    def choose_none(self) -> None:
        self.sentence = ""
        self.sheet.selectionModel().clear()
        self.chosen.emit()

    def _look_again(self) -> None:
        self.sheet.scrollToTop()
        self._filter()

    def _filter(self) -> None:
        space = self.space
        rows = self._rows(space) if space else ()
        self.cells.show_rows(space, rows)
        if space is None:
            self.count.clear()
            return
        shown = "" if len(rows) == len(space.sentences) else f"{len(rows):,} of "
        self.count.setText(f"{shown}{counted(len(space.sentences), 'sentence')}. Click one to see its tree.")
        self._fit()
        position = space.sentence_at.get(self.sentence)
        if position is not None and position in rows:
            self.sheet.selectRow(rows.index(position))

    def _fit(self) -> None:
        """To the sentences in sight, leaving room at least for a count of grammars."""
        first, metrics = max(self.sheet.rowAt(0), 0), self.fontMetrics()
        rows = range(first, min(first + _MEASURED, self.cells.rowCount()))
        widest = max((metrics.horizontalAdvance(self.cells.text(row, 0)[:200]) for row in rows), default=0)
        room = self.sheet.viewport().width() - metrics.horizontalAdvance("0,000 of 0,000") - 12
        self.sheet.setColumnWidth(0, max(120, min(widest + 20, room)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _rows(self, space: Space) -> Sequence[int]:
        rows = self.search.rows(space)
        if self.grammar is None:
            return rows
        languages = space.languages
        has = languages.by_class[:, [self.grammar]].toarray()[languages.classes, 0].tolist()
        return [s for s in rows if has[s]]

    def _choose(self, current: Index) -> None:
        if current.isValid() and (text := self.cells.text(current.row(), 0)) != self.sentence:
            self.sentence = text
            self.chosen.emit()
