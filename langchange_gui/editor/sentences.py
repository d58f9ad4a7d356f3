"""The page of sentences."""

import html
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QSizePolicy

from langchange_gui.editor.page import ListPage, named_first
from langchange_gui.editor.sentence_entry import Field
from langchange_gui.editor.sentence_model import VARIES, SentenceModel
from langchange_gui.editor.sentence_sheet import SentenceSheet
from langchange_gui.state.document import Document
from langchange_gui.widgets.basics import Banner, column, label, row
from langchange_gui.widgets.search import Search
from model import Study
from model.errors import first_few
from model.study import edits

_LINKED = 16  # grammars under the sheet
_OWN_WEIGHTS = "Grammars have weights of their own, such as counts, which multiply these. Grid shows them."
_HOW = (
    "Type a pattern in the last row. Then click under a parameter to choose who has the sentence: "
    "a blank cell allows any value."
)


class SentencesPage(ListPage):
    noun = "sentence"
    cells: SentenceModel
    sheet: SentenceSheet

    def __init__(self, document: Document) -> None:
        cells = SentenceModel(document)
        super().__init__(cells, SentenceSheet(cells))
        self.search = Search()
        self.search.textChanged.connect(self.refresh)
        self.news = Banner()
        self.detail = self._make_detail()
        document.opened.connect(self.search.forget)
        document.changed.connect(self.news.hide)
        cells.all_rows_wanted.connect(self.search.clear)
        cells.rates_made.connect(self._announce)
        self.sheet.card_wanted.connect(self.card_wanted)
        self.sheet.selectionModel().currentChanged.connect(self._describe)
        self.own_weights = label(_OWN_WEIGHTS, wrap=True, muted=True)
        self.notations = QCheckBox("Conditions and masks")
        self.notations.setToolTip("Show those columns too. With so many parameters, the sheet then scrolls.")
        self.notations.toggled.connect(self.refresh)
        tools = row(self.search, self.notations, *self.buttons.values(), spacing=3)
        layout = column(tools, self.sheet, self.problem, self.news, self.own_weights, self.detail, margin=6)
        layout.setStretchFactor(self.sheet, 1)
        self.setLayout(layout)

    def _make_detail(self) -> QLabel:
        """The current sentence's condition and grammars, for which its cells may be too narrow."""
        detail = QLabel(wordWrap=True, textFormat=Qt.TextFormat.RichText)
        detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        detail.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2)
        detail.linkActivated.connect(self._follow_link)
        return detail

    def refresh(self) -> None:
        self.cells.refresh(self.search.rows(self.cells.document.study.space))
        if not self.sheet.currentIndex().isValid() and not self.search.text():
            self.sheet.setCurrentIndex(self.cells.index(0, 0))
        self.own_weights.setVisible(any(self.cells.study.input.weights.values()))
        self._choose_columns()
        self.sheet.fit()
        self._describe()

    def _choose_columns(self) -> None:
        """Where rules give many parameters, what can be edited comes before what only repeats them."""
        is_crowded = bool(self.cells.space.rules) and self.sheet.is_wide
        self.notations.setVisible(is_crowded)
        hidden = [Field.COSTS] * is_crowded
        if is_crowded and not self.notations.isChecked():
            hidden += [Field.CONDITION, Field.MASKS]
        for position in range(self.cells.columnCount()):
            self.sheet.setColumnHidden(position, self.cells.key(position) in hidden)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._describe()

    def _describe(self) -> None:
        current, space = self.sheet.currentIndex().row(), self.cells.space
        holders = self.cells.holders_in(current)
        if holders is None:
            first = (
                "" if space.sentences else "Name the parameters under <b>Parameters</b>, or paste a table. "
            )
            self.detail.setText("" if space.rules else first + _HOW)
            return
        pattern = space.texts[self.cells.rows[current]]
        words = holders.words[:600]
        if (count := len(holders.alternatives)) > holders.lines:
            words = f"{count:,} alternatives, which differ where a cell has “{VARIES}”: {words}"
        room = self.sheet.width() - 20
        line = self.fontMetrics().elidedText(f"{pattern}: {words}", Qt.TextElideMode.ElideRight, room - 30)
        first = f"<b>{html.escape(line[: len(pattern)])}</b>{html.escape(line[len(pattern) :])}"
        self.detail.setText(f"{first}<br>{self._links(holders.positions.tolist(), room)}")

    def _links(self, grammars: list[int], width: int) -> str:
        """As many of the grammars as fit in two lines."""
        if not grammars:
            return "No grammar has it."
        space, links = self.cells.space, list[str]()
        room = 2 * width - self.fontMetrics().horizontalAdvance("0") * 55
        for g in named_first(space, grammars):
            room -= self.fontMetrics().horizontalAdvance(f"{space.label(g)}, ")
            if room < 0 or len(links) == _LINKED:
                links.append(f"and {len(grammars) - len(links):,} more")
                break
            links.append(f'<a href="{g}">{html.escape(space.label(g))}</a>')
        return f"In {len(grammars):,} of {space.size:,} grammars: {', '.join(links)}"

    def _follow_link(self, grammar: str) -> None:
        self.card_wanted.emit(int(grammar), self.cursor().pos())

    def _announce(self, names: list[str]) -> None:
        if names:
            rates = self.cells.document.study.rates
            made = first_few([f"“{name}” = {rates[name]:g}" for name in names[:4]], len(names))
            what = "is a new rate. Its slider is" if len(names) == 1 else "are new rates. Their sliders are"
            self.news.say(f"{made} {what} under the plot.", "accent")

    def add(self) -> None:
        position = min(
            self.cells.position(self.sheet.currentIndex().row() + 1), len(self.cells.space.sentences)
        )
        self.search.clear()
        if self.cells.restructure("Add a sentence", lambda study: edits.add_sentence(study, position)):
            self.cells.unfinished.add(self.cells.space.sentences[position])
            self.type_into(position)

    def kept(self, study: Study, order: Sequence[int]) -> Study:
        return edits.keep_sentences(study, order)
