"""The combinations of values that no grammar has, one a row."""

from collections.abc import Sequence

from langchange_gui.editor.fitted import FittedSheet, Width
from langchange_gui.editor.page import MADE_BY_RULES, HintedModel, Page
from langchange_gui.state.document import Document
from langchange_gui.widgets.basics import column
from langchange_gui.widgets.entry import Faults, renumber
from langchange_gui.widgets.sheet import Cells
from model import Study, StudyError
from model.space import Space, conditions
from model.space.sentences import bound_alternatives
from model.study import edits


def _exclusions(space: Space) -> list[str]:
    if not space.exclude:
        return []
    parts = bound_alternatives(space.grammars, space.exclude)
    return [conditions.spelled(part, space.parameters) for part in parts]


class ExclusionModel(HintedModel):
    headings = ("Excluded combinations, such as order=VSO and +V2",)
    hints = ("No grammar meets any of these conditions. Clear a row to allow it again.",)
    step = "Edit the excluded combinations"

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        self.grows = not self.document.study.space.rules
        super().refresh()

    def count(self) -> int:
        return len(_exclusions(self.space))

    def value(self, position: int, column: int) -> str:
        return _exclusions(self.space)[position]

    def editable(self, column: int) -> bool:
        return not self.space.rules

    def why_locked(self, column: int) -> str:
        return MADE_BY_RULES if self.space.rules else ""

    def is_whole_table(self, block: list[list[str]]) -> bool:
        return False

    def place(self, position: int, column: int) -> str:
        return f"row {position + 1}"

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        space = study.space
        rows = dict(enumerate(_exclusions(space)))
        for (position, column), text in sorted(cells.items()):
            try:
                if text.strip():
                    conditions.read(text, space.parameters)  # alone, so that an error's column is its own
                tried = rows | {position: text.strip()}
                study = edits.set_exclude(study, " or ".join(filter(None, tried.values())))
                rows = tried
            except StudyError as error:
                faults[position, column] = error.cause
        staying = [position for position, text in rows.items() if text]
        staying += sorted({position for position, _ in faults} - set(staying))
        renumber({position: k for k, position in enumerate(staying)}, cells, faults)
        return study


class ExclusionsPage(Page):
    def __init__(self, document: Document) -> None:
        cells = ExclusionModel(document)
        super().__init__(cells, FittedSheet("Excluded combinations", cells, (Width(gives=True),)))
        self.setLayout(column(self.sheet, self.problem))
