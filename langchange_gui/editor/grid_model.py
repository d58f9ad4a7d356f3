"""The cells of the grid: a tick where a grammar has a sentence, or else its own weight for it."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from PySide6.QtCore import Qt

from langchange_gui.editor.grammars import grammar_keys
from langchange_gui.editor.page import MADE_BY_RULES, colour_in
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.entry import EntryModel, Faults
from langchange_gui.widgets.sheet import Cells, Index
from model import Study, StudyError, with_setting
from model.arrays import Bools
from model.settings import AMOUNT
from model.space import Space
from model.space.formulas import Weight
from model.study import edits
from model.tables.cells import number, spelled, tick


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
        if not self._recent[2][column]:
            return ""
        weight = self.study.input.weights.get(self.space.key(column), {}).get(self.space.texts[position])
        return "x" if weight is None else weight if isinstance(weight, str) else spelled(weight)

    @property
    def has_weights(self) -> bool:
        """Whether any grammar has weights of its own. A number is then a weight, and not just a tick."""
        return any(self.study.input.weights.values())

    def shown(self, row: int, column: int) -> str:
        text = self.text(row, column)
        return "✓" if text == "x" else text

    def data(self, index: Index, role: int = 0) -> Any:
        if not self._exists(index.row(), index.column()):
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        is_about = role in (Qt.ItemDataRole.BackgroundRole, Qt.ItemDataRole.ToolTipRole)
        if is_about and not self.is_red(index.row(), index.column()):
            text = self.text(index.row(), index.column())
            if role == Qt.ItemDataRole.BackgroundRole:
                return theme.colour(colour_in(self.space, index.column()), 0.35) if text else None
            sentence = self.space.texts[self.rows[index.row()]]
            weight = "" if text in ("x", "") else f", with its own weight of {text}"
            return tip(f"{self.headings[index.column()]} {'has' if text else 'lacks'} “{sentence}”{weight}")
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
        weights: dict[tuple[int, int], Weight] = {}
        for (s, grammar), text in cells.items():
            if text == self.value(s, grammar):
                continue
            try:
                if self.has_weights and any(map(str.isdigit, text)):
                    weight = float(AMOUNT.check(number(text)))
                    if weight or self.value(s, grammar):  # a 0 does not give a grammar the sentence
                        ticks[s][grammar], weights[s, grammar] = True, weight
                else:
                    ticks[s][grammar] = tick(text)
            except StudyError as error:
                faults[s, grammar] = error.cause
        changed = {}
        for s, own in ticks.items():
            parsers = study.space.parsers(s).copy()
            parsers[list(own)] = list(own.values())
            changed[s] = study.space.with_grammars(study.space.sentences[s], parsers)
        return _with_weights(edits.change_sentences(study, changed), weights)


def _with_weights(study: Study, given: dict[tuple[int, int], Weight]) -> Study:
    """With grammars' own weights, by the positions of sentence and grammar."""
    if not given:
        return study
    weights = {key: dict(own) for key, own in study.input.weights.items()}
    for (s, grammar), weight in given.items():
        weights.setdefault(study.space.key(grammar), {})[study.space.texts[s]] = weight
    return with_setting(study, "input.weights", weights)
