"""The grammars: their names, which of them exist, and how they stand to each other."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication, QPixmap

from langchange_gui.editor.fitted import FittedSheet, Width
from langchange_gui.editor.page import MADE_BY_RULES, HintedModel, ListPage, colour_in
from langchange_gui.state.document import Document
from langchange_gui.state.jobs import Job
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, label, row, small_button
from langchange_gui.widgets.entry import Faults, renumber
from langchange_gui.widgets.search import GrammarSearch
from langchange_gui.widgets.sheet import Cells, Index
from model import Study, StudyError
from model.arrays import Ints
from model.errors import first_few, quoted
from model.space import Space, colag, lookup
from model.space.relations import Relations
from model.study import edits

VALUES, BITS, NAME, GLOSS, SIZE, RELATIONS = range(6)
_WIDTHS = (
    Width(14, 62),
    Width(6, 36),
    Width(12, 30),
    Width(10, 40, gives=True),
    Width(9),
    Width(16, 70, gives=True),
)


def grammar_keys(space: Space) -> list[Hashable]:
    """Each grammar by the values that are not their parameter's first, which outlast new and moved ones."""
    terms = [[each.term(value) for value in range(each.count)] for each in space.parameters]
    return [
        frozenset(terms[p][value] for p, value in enumerate(own) if value) for own in space.values.tolist()
    ]


class GrammarModel(HintedModel):
    headings = ("Values", "Bits", "Name", "Gloss", "Sentences", "Relations")
    hints = (
        "Its value of each parameter. Click a row's number for more about it.",
        "The same as digits: each value's place among its parameter's, from 0.",
        "What it is called everywhere, such as Old French.",
        "A few words on it, such as “like English”.",
        "How many its language has.",
        "Other grammars that have the same sentences, or all of them and more.",
    )
    step = "Edit grammars"
    unique_column = NAME

    def __init__(self, document: Document, relations: Job) -> None:
        super().__init__(document)
        self._relations = relations

    def count(self) -> int:
        return self.space.size

    def row_keys(self) -> Sequence[Hashable]:
        return grammar_keys(self.space)

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        self.grows = not self.document.study.space.rules
        super().refresh(rows)

    def editable(self, column: int) -> bool:
        return column in (NAME, GLOSS) or (column in (VALUES, BITS) and self.grows)

    def why_locked(self, column: int) -> str:
        return MADE_BY_RULES if column in (VALUES, BITS) and self.space.rules else ""

    def is_whole_table(self, block: list[list[str]]) -> bool:
        return False

    def value(self, position: int, column: int) -> str:
        space = self.space
        if column == VALUES:
            return space.terms(position)
        if column == BITS:
            return f"[{space.bits(position)}]"
        if column == NAME:
            return space.label(position) if space.has_only_names else space.name(position)
        if column == GLOSS:
            return space.gloss(position)
        if not self._relations.current or len(self._relations.result.sizes) != space.size:
            return ""
        found: Relations = self._relations.result
        if column == SIZE:
            return str(found.sizes[position])
        if not found.sizes[position]:
            return "silent"
        notes = (("equivalent to", found.equivalents(position)), ("subset of", found.supersets(position)))
        return "; ".join(f"{words} {self._some(grammars)}" for words, grammars in notes if len(grammars))

    def _some(self, grammars: Ints) -> str:
        return first_few([self.space.label(g) for g in grammars[:4]], len(grammars))

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole and index.column() == SIZE:
            return Qt.AlignmentFlag.AlignCenter
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_grammar = orientation == Qt.Orientation.Vertical and section < len(self.rows)
        if is_grammar and role == Qt.ItemDataRole.DecorationRole:
            swatch = QPixmap(10, 10)
            swatch.fill(theme.colour(colour_in(self.space, self.rows[section])))
            return swatch
        if is_grammar and role == Qt.ItemDataRole.DisplayRole and self.has_ids:
            return self._id(self.rows[section])
        return super().headerData(section, orientation, role)

    @property
    def has_ids(self) -> bool:
        """Whether the literature numbers these grammars. A row's own number would pass for its id."""
        return colag.numbered("0", self.space.parameters, self.space.names) is not None

    def _id(self, grammar: int) -> str:
        space = self.space
        found = colag.published_id(int(space.settings[grammar]), space.parameters, space.names)
        return "no id" if found is None else f"id {found}"

    def place(self, position: int, column: int) -> str:
        if self.has_ids and position < self.count():
            return f"{self.space.label(position)}, {self.headings[column]}"
        return super().place(position, column)

    def enter(self, cells: Cells) -> None:
        """A name that was waiting for its grammar goes in with it."""
        new_rows = {row for (row, _), text in cells.items() if row >= len(self.rows) and text.strip()}
        waiting = {
            (row, c): self.text(row, c) for row in new_rows for c in (NAME, GLOSS) if self.is_red(row, c)
        }
        super().enter(waiting | cells)

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        count = study.space.size
        typed = {cell: text.strip() for cell, text in cells.items() if cell[0] < count or text.strip()}
        for (g, column), text in typed.items():
            if g < count and column in (VALUES, BITS) and not _is_same(study.space, g, text):
                faults[g, column] = (
                    "a grammar's values cannot change; add another in the last row, and remove this one"
                )
        positions = {g: g for g in range(count)}
        for g in sorted({g for g, _ in typed if g >= count}):
            texts = {
                column: typed[g, column] for column in (BITS, VALUES, NAME, GLOSS) if (g, column) in typed
            }
            size = study.space.size
            study = _added(study, g, texts, faults)
            if study.space.size > size:
                positions[g] = size

        for column, edit in ((NAME, _named), (GLOSS, edits.gloss_grammars)):
            given = {g: text for (g, own), text in typed.items() if own == column and g in positions}
            study = _entered(study, edit, given, positions, column, faults)
        # New rows that were refused go below those that were taken.
        refused = sorted({g for g, _ in faults if g not in positions})
        renumber(positions | {g: k for k, g in enumerate(refused, len(positions))}, cells, faults)
        return study


def _is_same(space: Space, grammar: int, text: str) -> bool:
    try:
        return text == space.terms(grammar) or space.grammar(text) == grammar
    except StudyError:
        return False


def _added(study: Study, row: int, texts: Mapping[int, str], faults: Faults) -> Study:
    """With the grammar that the first of a new row's cells gives."""
    leading, text = next(iter(texts.items()))
    try:
        if leading == GLOSS:
            raise StudyError("first give the grammar a name, or its values")
        study = edits.add_grammar(study, text)
    except StudyError as error:
        faults.update({(row, column): "first mend the rest of this row" for column in texts})
        faults[row, leading] = error.cause
        return study
    if leading == BITS and VALUES in texts and not _is_same(study.space, study.space.size - 1, texts[VALUES]):
        faults[row, VALUES] = "these disagree with the bits in their row"
    return study


def _named(study: Study, names: Mapping[int, str]) -> Study:
    space = study.space
    for g, name in names.items():
        if name:
            lookup.check_name(name)
        elif space.has_only_names and not space.name(g):
            raise StudyError("a grammar here needs a name; to take it away, use Remove")
        if space.named.get(name, g) not in names:
            raise StudyError(f"another grammar is called {quoted(name)}")
    return edits.name_grammars(study, names)


def _entered(
    study: Study,
    edit: Callable[[Study, Mapping[int, str]], Study],
    texts: Mapping[int, str],
    positions: Mapping[int, int],
    column: int,
    faults: Faults,
) -> Study:
    """A column's cells all at once, so that names can be exchanged, or else in halves, to find the bad."""
    if not texts:
        return study
    try:
        return edit(study, {positions[row]: text for row, text in texts.items()})
    except StudyError as error:
        rows = list(texts)
        if len(rows) == 1:
            faults[rows[0], column] = error.cause
            return study
    for half in (rows[: len(rows) // 2], rows[len(rows) // 2 :]):
        study = _entered(study, edit, {row: texts[row] for row in half}, positions, column, faults)
    return study


class GrammarsPage(ListPage):
    noun = "grammar"
    cells: GrammarModel

    def __init__(self, document: Document, relations: Job) -> None:
        cells = GrammarModel(document, relations)
        super().__init__(cells, FittedSheet("Grammars", cells, _WIDTHS))
        relations.changed.connect(self._show_relations)
        self.sheet.verticalHeader().sectionClicked.connect(self._click_number)
        self.sheet.doubleClicked.connect(self._double_click)
        self.offer_card(self._show_current_card)
        self._hint = label(wrap=True, muted=True)
        self._every = small_button("Allow every combination", self._complete)
        about = small_button("About", self._show_current_card, "About the selected grammar (Alt+Enter)")
        self.search = GrammarSearch()
        self.search.textChanged.connect(self.refresh)
        document.opened.connect(self.search.forget)
        cells.all_rows_wanted.connect(self.search.clear)
        tools = row(self.search, self._every, about, *self.buttons.values(), spacing=3)
        self.setLayout(column(tools, self.sheet, self.problem, self._hint, margin=6))

    def refresh(self) -> None:
        space = self.cells.document.study.space
        self.cells.refresh(self.search.rows(space))
        by_id = "Find by name, gloss, condition or CoLAG id, such as 611"
        self.search.setPlaceholderText(by_id if self.cells.has_ids else self.search.prompt)
        self.sheet.setColumnHidden(VALUES, space.has_only_names)  # they are the names
        self.sheet.fit()
        if not self.sheet.currentIndex().isValid() and not self.search.text():
            self.sheet.setCurrentIndex(self.cells.index(0, NAME))
        self._every.setVisible(space.listed is not None)
        if space.width == 1 and not space.rules:
            self._hint.setText("To add a grammar, type its name in the last row.")
        elif space.listed is not None and not space.rules:
            self._hint.setText("To add a grammar, type its values or its bits in the last row.")
        else:
            self._hint.setText("There is a grammar for each allowed combination of values.")

    def _show_relations(self) -> None:
        if self.isVisible():
            self.sheet.fit()
            self.sheet.viewport().update()

    def add(self) -> None:
        self.search.clear()
        space = self.cells.space
        if space.listed is not None and not space.has_only_names:
            self.type_into(space.size, VALUES)
        elif space.width > 1:
            self.problem.report(
                "Every allowed combination of values is here already. For more grammars, "
                "give a parameter another value, or add a parameter"
            )
        else:
            name = edits.unused("grammar", space.size, space.labels)
            if self.cells.restructure("Add a grammar", lambda study: edits.add_grammar(study, name)):
                self.type_into(space.size, NAME)

    def kept(self, study: Study, order: Sequence[int]) -> Study:
        return edits.keep_grammars(study, order)

    def _complete(self) -> None:
        self.cells.restructure("Allow every combination", edits.allow_every_grammar)

    def _click_number(self, row: int) -> None:
        if not QGuiApplication.keyboardModifiers():
            self._show_card(row)

    def _double_click(self, index: Index) -> None:
        if index.column() in (SIZE, RELATIONS):
            self._show_card(index.row())

    def _show_current_card(self) -> None:
        self._show_card(max(self.sheet.currentIndex().row(), 0))

    def _show_card(self, row: int) -> None:
        if row < len(self.cells.rows):
            below = QPoint(0, self.sheet.rowViewportPosition(row) + self.sheet.rowHeight(row))
            self.card_wanted.emit(self.cells.rows[row], self.sheet.viewport().mapToGlobal(below))
