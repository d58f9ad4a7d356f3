"""The grammars: their names, which of them exist, and how they stand to each other."""

from collections.abc import Hashable, Sequence

from langchange_gui.editor.page import ListPage
from langchange_gui.state.document import Document
from langchange_gui.state.jobs import Job
from langchange_gui.widgets.basics import column, row, small_button
from langchange_gui.widgets.entry import EntryModel, Faults, renumber
from langchange_gui.widgets.sheet import Cells, Sheet
from model import Study, StudyError, limits
from model.arrays import Ints
from model.errors import first_few, quoted
from model.space import Space, masks
from model.space.lookup import check_name
from model.space.relations import Relations
from model.study import edits

SETTING, NAME, SIZE, NOTE = range(4)


def grammar_keys(space: Space) -> list[Hashable]:
    """Each grammar as the parameters that it has at 1, which stay the same as parameters come and move."""
    return [
        frozenset(name for name, bit in zip(space.parameter_names, space.bits(g), strict=True) if bit == "1")
        for g in range(space.size)
    ]


class GrammarModel(EntryModel):
    headings = ("Setting", "Name", "Sentences", "Note")
    step = "Edit grammars"

    def __init__(self, document: Document, relations: Job) -> None:
        super().__init__(document)
        self._relations = relations

    def count(self) -> int:
        return self.space.size

    def row_keys(self) -> Sequence[Hashable]:
        return grammar_keys(self.space)

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        space = self.document.study.space
        self.grows = space.size < 2**space.width
        super().refresh()

    def editable(self, column: int) -> bool:
        return column == NAME or (column == SETTING and self.rowCount() > self.count())

    def value(self, position: int, column: int) -> str:
        if column == SETTING:
            return f"[{self.space.bits(position)}]"
        if column == NAME:
            return self.space.names.get(int(self.space.settings[position]), "")
        if not self._relations.current or len(self._relations.result.sizes) != self.space.size:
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

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        space = study.space
        settings: dict[int, int] = dict(enumerate(space.settings.tolist()))
        taken = set(settings.values())
        for (g, column), text in cells.items():
            try:
                if column == SETTING and (text.strip() or g < space.size):
                    setting = masks.encode(text, space.grammars.counts)
                    if setting != settings.get(g):
                        _check_new(setting, text, g < space.size, taken)
                        settings[g] = setting
                        taken.add(setting)
            except StudyError as error:
                faults[g, column] = error.cause
        for bits in masks.decode(list(settings.values())[space.size :], space.grammars.counts):
            study = edits.add_grammar(study, bits)

        names, positions = {}, {g: k for k, g in enumerate(settings)}
        used = {self.value(g, NAME) for g in range(space.size) if (g, NAME) not in cells}
        for (g, column), text in cells.items():
            try:
                if column == NAME and (name := text.strip()):
                    check_name(name)
                    if name in used or g not in positions:
                        raise StudyError(
                            f"another grammar is called {quoted(name)}"
                            if name in used
                            else "first type a setting"
                        )
                    used.add(name)
                if column == NAME and g in positions:
                    names[positions[g]] = text
            except StudyError as error:
                faults[g, column] = error.cause
        # New rows that were refused go below those that were taken.
        refused = sorted({g for g, _ in faults if g not in positions})
        renumber(positions | {g: k for k, g in enumerate(refused, len(positions))}, cells, faults)
        return edits.name_grammars(study, names)


def _check_new(setting: int, text: str, exists: bool, taken: set[int]) -> None:
    if exists:
        raise StudyError(
            "a grammar's setting cannot change; add another in the last row, and remove this one"
        )
    if not masks.is_setting(setting):
        raise StudyError("a grammar has 0 or 1 for every parameter")
    if setting in taken:
        raise StudyError(f"{text} is already in the space")


class GrammarsPage(ListPage):
    noun = "grammar"

    def __init__(self, document: Document, relations: Job) -> None:
        cells = GrammarModel(document, relations)
        super().__init__(cells, Sheet("Grammars", cells))
        relations.changed.connect(self.sheet.viewport().update)
        self._every = small_button("Allow every setting", self._complete)
        self.sheet.horizontalHeader().setStretchLastSection(True)
        self.sheet.setColumnWidth(SIZE, 72)
        self.setLayout(
            column(
                row(self._every, None, *self.buttons.values(), spacing=3), self.sheet, self.problem, margin=6
            )
        )

    def refresh(self) -> None:
        super().refresh()
        width = self.cells.space.width
        self.sheet.setColumnWidth(SETTING, max(56, self.fontMetrics().horizontalAdvance("0" * (width + 3))))
        self.buttons["Add"].setVisible(self.cells.grows)
        self._every.setVisible(self.cells.grows and 2**width <= limits.GRAMMARS)

    def add(self) -> None:
        if self.cells.grows:
            self.type_into(self.cells.space.size)

    def kept(self, study: Study, order: Sequence[int]) -> Study:
        return edits.keep_grammars(study, order)

    def _complete(self) -> None:
        self.cells.restructure("Allow every setting", edits.allow_every_grammar)
