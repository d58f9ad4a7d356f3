"""The cells of the sentence sheet: a pattern, a column for each parameter, and then the rest."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from PySide6.QtCore import Qt, Signal

from langchange_gui.editor import alternatives as alt
from langchange_gui.editor import sentence_entry
from langchange_gui.editor.page import MADE_BY_RULES, about_parameter
from langchange_gui.editor.sentence_cells import Holders, holders, with_alternatives
from langchange_gui.editor.sentence_entry import AFTER_PARAMETERS, Field, Key
from langchange_gui.state.document import Document
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.entry import EntryModel, Faults, renumber
from langchange_gui.widgets.sheet import Cells, Index
from model import Study, StudyError
from model.errors import quoted
from model.space import Sentence, Space, digits, formulas
from model.space.sentences import is_masks
from model.study import edits
from model.study.edits.rates import without_untouched
from model.tables import cells as cell

VARIES = "…"  # in a row that sums up many alternatives
_MOST_LISTED = 6  # grammars in a cell
_OWN_ROLES = (Qt.ItemDataRole.ForegroundRole, Qt.ItemDataRole.ToolTipRole)
_HINTS = {
    Field.PATTERN: "The sentence's pattern, such as X V S.",
    Field.CONDITION: "Who has the sentence, in words, such as +V2 and order!=SOV. Masks may be typed too.",
    Field.MASKS: "The same as bitmasks: for each parameter the number of its value, or * for any. "
    "Words may be typed too.",
    Field.GRAMMARS: "The grammars that have the sentence. Click to see them.",
    Field.EXAMPLE: "A sentence of this pattern.",
    Field.TAGS: "Constructions that can be weighted together, with commas between them.",
    Field.WEIGHT: "How often it is said: a number, or a formula such as 30 * (1 - drop). "
    "A new name becomes a rate, with a slider.",
    Field.COSTS: "The cost of its derivation under each alternative, as in 1 or 2.5.",
}
_NOT_FROM_RULES = (Field.EXAMPLE, Field.TAGS, Field.WEIGHT)
_WITHOUT_PARAMETERS = (Field.PATTERN, Field.MASKS, Field.EXAMPLE, Field.TAGS, Field.WEIGHT, Field.COSTS)


class SentenceModel(EntryModel):
    step = "Edit sentences"
    unique_column = 0
    rates_made = Signal(list)  # the names of those that a formula has just brought in

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.unfinished: set[Sentence] = set()  # added here, and not yet given a condition or saved
        document.opened.connect(self._finish_all)
        document.saved.connect(self._finish_all)

    def _finish_all(self) -> None:
        self.unfinished.clear()

    def refresh(self, rows: Sequence[int] | None = None) -> None:
        self.grows = not self.document.study.space.rules
        super().refresh(rows)

    def count(self) -> int:
        return len(self.space.sentences)

    def key(self, column: int) -> Key:
        """What a column holds: a field, or a parameter's position."""
        if column == 0:
            return Field.PATTERN
        width = self.space.width
        return column - 1 if column <= width else AFTER_PARAMETERS[column - width - 1]

    def column(self, key: Key) -> int:
        if isinstance(key, int):
            return key + 1
        return 0 if key is Field.PATTERN else self.space.width + 1 + AFTER_PARAMETERS.index(key)

    def current_headings(self) -> Sequence[str]:
        return (Field.PATTERN.value, *self.space.parameter_names, *(each.value for each in AFTER_PARAMETERS))

    def row_keys(self) -> Sequence[Hashable]:
        return self.space.texts

    def column_keys(self) -> Sequence[Hashable]:
        return (Field.PATTERN, *self.space.parameter_names, *AFTER_PARAMETERS)

    def editable(self, column: int) -> bool:
        if not 0 <= column < len(self.headings):
            return False
        key = self.key(column)
        return key in _NOT_FROM_RULES if self.space.rules else key is not Field.GRAMMARS

    def why_locked(self, column: int) -> str:
        return "" if self.editable(column) or self.key(column) is Field.GRAMMARS else MADE_BY_RULES

    def are_alike(self, column: int, other: int) -> bool:
        first, second = self.key(column), self.key(other)
        if isinstance(first, int) and isinstance(second, int):
            return self.space.parameters[first].values == self.space.parameters[second].values
        return column == other

    def holders(self, position: int) -> Holders:
        return holders(self.space.grammars, self.space.sentences[position], bool(self.space.rules))

    def holders_in(self, row: int) -> Holders | None:
        """None for a row below the last sentence."""
        return self.holders(self.rows[row]) if 0 <= row < len(self.rows) else None

    def value(self, position: int, column: int) -> str:
        sentence = self.space.sentences[position]
        match self.key(column):
            case int(p):
                return alt.spelled_choices(self.holders(position).choices(p), self.space.parameters[p])
            case Field.PATTERN:
                return sentence.text
            case Field.CONDITION:
                return self.holders(position).words
            case Field.MASKS:
                return self.holders(position).masks
            case Field.GRAMMARS:
                return self._grammars(position)
            case Field.EXAMPLE:
                return sentence.example
            case Field.TAGS:
                return cell.spelled_tags(sentence.tags)
            case Field.WEIGHT:
                return sentence.weight if isinstance(sentence.weight, str) else cell.spelled(sentence.weight)
            case Field.COSTS:
                return cell.spelled_costs(sentence.costs)

    def _grammars(self, position: int) -> str:
        found = self.holders(position).positions
        if len(found) in (0, self.space.size):
            return "all" if len(found) else "none"
        if len(found) > _MOST_LISTED:
            return f"{len(found):,} of {self.space.size:,}"
        return ", ".join(self.space.label(g) for g in found)

    def lines(self, row: int, column: int) -> list[str]:
        """A cell's text, with each of a few alternatives on a line of its own."""
        found, key = self.holders_in(row), self.key(column)
        if found is None or self.is_red(row, column):
            return [self.text(row, column)]
        if isinstance(key, int):
            choices = found.choices(key)
            if len(choices) > found.lines:
                choices = list(dict.fromkeys(choices))
            if len(choices) > found.lines:
                return [VARIES]
            return [alt.spelled_choice(choice, self.space.parameters[key]) for choice in choices]
        if key is Field.CONDITION:
            return found.word_lines
        return found.mask_lines if key is Field.MASKS else [self.text(row, column)]

    def shown(self, row: int, column: int) -> str:
        return "\n".join(line[:300] for line in self.lines(row, column))

    def data(self, index: Index, role: int = 0) -> Any:
        row, column = index.row(), index.column()
        if role not in _OWN_ROLES or row >= len(self.rows) or not self._exists(row, column):
            return super().data(index, role)
        key = self.key(column)
        if role == Qt.ItemDataRole.ForegroundRole and key is Field.GRAMMARS:
            return theme.colour("accent" if len(self.holders(self.rows[row]).positions) else "danger")
        if role == Qt.ItemDataRole.ToolTipRole and key is Field.WEIGHT and not self.is_red(row, column):
            weight = self.space.sentences[self.rows[row]].weight
            with suppress(StudyError):
                now = formulas.value(weight, self.document.study.rates)
                return tip(f"{weight} = {now:g}") if isinstance(weight, str) else None
        return super().data(index, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_heading = orientation == Qt.Orientation.Horizontal and section < len(self.headings)
        if is_heading and role == Qt.ItemDataRole.ToolTipRole:
            key = self.key(section)
            return tip(about_parameter(self.space.parameters[key]) if isinstance(key, int) else _HINTS[key])
        return super().headerData(section, orientation, role)

    def is_whole_table(self, block: list[list[str]]) -> bool:
        """Into an empty space, masks of another length bring their own parameters."""
        typed = [mask for row in block for text in row[1:2] for mask in digits.split(text)]
        more = [text for row in block for text in row[2:3] if digits.looks_like_mask(text)]
        if typed and not more and not self.space.sentences and is_masks(self.space.grammars, " ".join(typed)):
            length = len(self.space.bits(0))
            if all(len(mask) != length for mask in typed):
                return True
        return super().is_whole_table(block)

    def paste_columns(self, block: list[list[str]], left: int) -> Sequence[int]:
        """Patterns with their conditions or masks next to them pass over the columns in between."""
        seconds = [text for row in block[:20] for text in row[1:2]]
        if left == 0 and any(sentence_entry.is_condition(self.space, text) for text in seconds):
            return [self.column(field) for field in _WITHOUT_PARAMETERS]
        return super().paste_columns(block, left)

    def enter(self, cells: Cells) -> None:
        known = self.document.study.rates
        super().enter(cells)
        self.rates_made.emit([name for name in self.document.study.rates if name not in known])

    def remove_alternative(self, row: int, line: int) -> None:
        s = self.rows[row]
        kept = [each for k, each in enumerate(self.holders(s).alternatives) if k != line]
        sentence = with_alternatives(self.space.grammars, self.space.sentences[s], kept)
        self.restructure("Remove an alternative", lambda study: edits.change_sentences(study, {s: sentence}))

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        space, count = study.space, len(study.space.sentences)
        typed: dict[int, dict[Key, str]] = defaultdict(dict)
        for (position, column), text in cells.items():
            typed[position][self.key(column)] = text.strip()
        added = sorted(s for s, texts in typed.items() if s >= count and any(texts.values()))

        changed: dict[int, Sentence] = {}
        unfinished = set()
        for s in [s for s in typed if s < count] + added:  # empty rows add nothing
            old = space.sentences[s] if s < count else edits.new_sentence(space, s)
            is_unfinished = s >= count or old in self.unfinished
            entry = sentence_entry.Entry(study, old, is_new=s >= count, is_unfinished=is_unfinished)
            entry.enter(typed[s])
            study, changed[s] = entry.study, entry.sentence
            faults.update({(s, self.column(key)): cause for key, cause in entry.faults.items()})
            if entry.is_unfinished:
                unfinished.add(s)
        _refuse_repeats(space, changed, faults)
        self.unfinished |= {changed[s] for s in unfinished}
        self.unfinished -= {sentence for s, sentence in changed.items() if s not in unfinished}
        renumber({position: k for k, position in enumerate(added, count)}, cells, faults)
        retyped = {space.sentences[s].weight for s in changed if s < count and Field.WEIGHT in typed[s]}
        return _without_slips(edits.change_sentences(study, changed), retyped)


def _without_slips(study: Study, old_weights: set[formulas.Weight]) -> Study:
    """Less any rate that only these weights used and nobody has set, as when its name was mistyped."""
    used = [formulas.names(weight, study.rates) for weight in old_weights if isinstance(weight, str)]
    still_used = [formulas.names(formula, study.rates) for formula in study.space.formulas]
    for name in set(chain(*used)) - set(chain(*still_used)):
        with suppress(StudyError):  # the rules use it
            fewer = without_untouched(study, [name])
            if fewer.replaced({"rates": study.rates}) == study:  # no other formula took its value
                study = fewer
    return study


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
            faults[s, 0] = (
                f"another row has the pattern {quoted(changed[s].text)}, so this one counts as "
                f"{quoted(text)} for now"
            )
            changed[s] = changed[s]._replace(text=text)
        renamed = renamed - set(repeats) if repeats else set()
