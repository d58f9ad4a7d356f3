"""The table of sentences."""

from collections import Counter
from collections.abc import Hashable, Sequence

from PySide6.QtWidgets import QHeaderView

from langchange_gui.editor.mask_pad import MaskPad
from langchange_gui.editor.page import ListPage
from langchange_gui.state.document import Document
from langchange_gui.widgets.basics import column, row
from langchange_gui.widgets.entry import EntryModel, Faults, renumber
from langchange_gui.widgets.search import Search
from langchange_gui.widgets.sheet import Cells, Sheet
from model import Study, StudyError
from model.errors import quoted
from model.settings import AMOUNT
from model.space import Sentence, Space, digits
from model.space.sentences import as_masks
from model.study import edits
from model.tables import cells as cell

PATTERN, MASKS, EXAMPLE, TAGS, WEIGHT, COSTS = range(6)


class SentenceModel(EntryModel):
    headings = ("Pattern", "Masks", "Example", "Tags", "Weight", "Costs")
    grows = True
    step = "Edit sentences"

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.unfinished: set[Sentence] = set()  # added here, and not yet given a mask or saved
        document.opened.connect(self._finish_all)
        document.saved.connect(self._finish_all)

    def _finish_all(self) -> None:
        self.unfinished.clear()

    def count(self) -> int:
        return len(self.space.sentences)

    def row_keys(self) -> Sequence[Hashable]:
        return self.space.texts

    def is_whole_table(self, block: list[list[str]]) -> bool:
        """Into an empty space, masks of another length bring their own parameters."""
        spelled = [mask for row in block if len(row) > MASKS for mask in digits.split(row[MASKS])]
        unfit = (
            not self.space.sentences and spelled and all(len(mask) != self.space.width for mask in spelled)
        )
        return bool(unfit) or super().is_whole_table(block)

    def editable(self, column: int) -> bool:
        return True

    def value(self, position: int, column: int) -> str:
        sentence = self.space.sentences[position]
        if column == MASKS:
            return digits.join(self.space.masks_of(position))
        if column == COSTS:
            return cell.spelled_costs(sentence.costs)
        weight = sentence.weight if isinstance(sentence.weight, str) else cell.spelled(sentence.weight)
        return (sentence.text, "", sentence.example, ", ".join(sentence.tags), weight)[column]

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        space, count = study.space, len(study.space.sentences)
        changed: dict[int, Sentence] = {}
        filled = {position for (position, _), text in cells.items() if text.strip()}
        added = sorted(position for position in filled if position >= count)  # empty rows add nothing
        for position in added:
            changed[position] = edits.new_sentence(space, position)
        unfinished = {s for s, _ in cells if s < count and space.sentences[s] in self.unfinished} | set(added)
        for (position, column), text in cells.items():
            if position >= count and position not in changed:
                continue
            old = changed.get(position) or space.sentences[position]
            try:
                changed[position] = _entered(old, column, text.strip(), space, position >= count)
                if column == MASKS:
                    unfinished.discard(position)
            except StudyError as error:
                faults[position, column] = error.cause
                if column == MASKS and position in unfinished:
                    # Otherwise a slip would put a new sentence in every language.
                    changed[position] = space.with_condition(old, "")
                    faults[position, column] += "; until this is mended, no grammar has the sentence"
        _refuse_repeats(space, changed, faults)
        self.unfinished |= {changed[s] for s in unfinished if s in changed}
        self.unfinished -= {sentence for s, sentence in changed.items() if s not in unfinished}
        renumber({position: k for k, position in enumerate(added, count)}, cells, faults)
        return edits.change_sentences(study, changed)


def _entered(sentence: Sentence, column: int, text: str, space: Space, new: bool) -> Sentence:
    if column == PATTERN:
        if not text and not new:
            raise StudyError("a sentence needs a pattern; to take the row away, use Remove")
        return sentence._replace(text=text or sentence.text)
    if column == MASKS:
        return space.with_condition(sentence, text)
    if column == COSTS:
        shown = sentence if sentence.when or not text else as_masks(space.grammars, sentence)
        return shown.with_costs(cell.costs(text) if text else ())
    if column == WEIGHT:
        return sentence._replace(weight=AMOUNT.check(cell.number(text)) if text else 1.0)
    return sentence._replace(example=text) if column == EXAMPLE else sentence._replace(tags=cell.tags(text))


def _refuse_repeats(space: Space, changed: dict[int, Sentence], faults: Faults) -> None:
    """Put back each new pattern that another row has, until none is left."""
    count = len(space.texts)
    renamed = {s for s, sentence in changed.items() if s >= count or sentence.text != space.texts[s]}
    while renamed:
        uses = Counter(text for s, text in enumerate(space.texts) if s not in renamed)
        repeats = []
        for s in sorted(renamed):
            uses[changed[s].text] += 1
            if uses[changed[s].text] > 1:
                repeats.append(s)
        for s in repeats:
            text = space.texts[s] if s < count else edits.new_sentence(space, s).text
            faults[s, PATTERN] = (
                f"another row has the pattern {quoted(changed[s].text)}, so this one counts as "
                f"{quoted(text)} for now"
            )
            changed[s] = changed[s]._replace(text=text)
        renamed = renamed - set(repeats) if repeats else set()


class SentencesPage(ListPage):
    noun = "sentence"
    cells: SentenceModel

    def __init__(self, document: Document) -> None:
        cells = SentenceModel(document)
        super().__init__(cells, Sheet("Sentences", cells))
        self.search, self.pad = Search(), MaskPad(document)
        self.search.textChanged.connect(self.refresh)
        document.opened.connect(self.search.forget)
        cells.all_rows_wanted.connect(self.search.clear)
        self.sheet.selectionModel().currentChanged.connect(self._show_masks)
        for position, width in enumerate((100, 132, 60, 42, 50, 44)):
            self.sheet.setColumnWidth(position, width)
        self.sheet.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.sheet.horizontalHeader().setStretchLastSection(True)
        layout = column(
            row(self.search, *self.buttons.values(), spacing=3), self.sheet, self.problem, self.pad, margin=6
        )
        layout.setStretchFactor(self.sheet, 1)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.cells.refresh(self.search.rows(self.cells.document.study.space))
        if not self.sheet.currentIndex().isValid() and not self.search.text():
            self.sheet.setCurrentIndex(self.cells.index(0, 0))
        self._show_masks()

    def _show_masks(self) -> None:
        current = self.sheet.currentIndex().row()
        self.pad.show_sentence(self.cells.rows[current] if 0 <= current < len(self.cells.rows) else None)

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
