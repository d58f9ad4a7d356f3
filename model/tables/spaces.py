"""A grammar space from a table of any shape."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from model import limits
from model.errors import StudyError, quoted
from model.settings import AMOUNT
from model.space import Sentence, Space, colag, digits, masks, switches
from model.tables import cells
from model.tables.cells import Row, cell_error, cell_place, cleaned, is_comment
from model.tables.grammars import Spelling, named_setting
from model.tables.layout import PARAMETER_VALUES, Choices, Layout, Role, find_layout
from model.tables.pairs import Pairs, Weights, read_pairs
from model.tables.questions import answered_in, hash_question
from model.tables.reader import Source
from model.work import Progress, Work

T = TypeVar("T")


@dataclass(frozen=True)
class Imported:
    space: Space
    weights: Weights  # each grammar's own, from a table of pairs
    layout: Layout
    notes: Sequence[str]  # what was assumed, for the preview


def read_space(source: Source, choices: Choices) -> Work[Imported]:
    """The space that a table describes. Raises a `Question` where the table has more than one reading."""
    with answered_in("space"):
        return (yield from _read_space(source, choices))


def _read_space(source: Source, choices: Choices) -> Work[Imported]:
    layout = find_layout(source, choices)
    declared = layout.declared
    names = {bits: name for name, bits in map(named_setting, declared.get("names", ())) if name and bits}
    parameters = (
        tuple(each.name for each in choices.parameters or ()) or tuple(declared.get("parameters", ())) or None
    )
    if layout.shape == "parameters" and parameters is None:
        parameters = tuple(layout.headings[column] for column in layout.grammars)
    own = {digits.bare(bits): name for bits, name in choices.names.items() if digits.looks_like_bits(bits)}
    spelling = Spelling(parameters, names | own, is_colag=bool(layout.colag))

    if layout.shape == "pairs":
        found = yield from read_pairs(source, layout, spelling, choices)
    else:
        found = yield from _Rows(source, layout, spelling, choices).read()
    declares_grammars = layout.shape == "pairs" and found.listed
    if not found.sentences and not declares_grammars and "parameters" not in declared:
        raise StudyError("has no sentences")
    listed = found.listed
    if layout.shape != "grid" and (spelled := digits.split(" ".join(declared.get("grammars", ())))):
        order = [masks.encode(bits, spelling.counts) for bits in spelled if digits.looks_like_bits(bits)]
        present = set(order if listed is None else listed)
        listed = tuple(g for g in dict.fromkeys([*order, *(listed or ())]) if g in present) or listed
    if listed is not None and len(listed) == 2**spelling.width and list(listed) == sorted(listed):
        listed = None

    space = Space(switches(spelling.parameters or ()), tuple(found.sentences), listed)
    space = replace(
        space,
        names={
            g: name for g, name in spelling.by_setting().items() if space.grammars.position(g) is not None
        },
    )
    if spelling.is_colag and space.size < colag.SIZE:
        spelling.notes.append(
            f"This is not the whole CoLAG domain: it has {space.size:,} of the {colag.SIZE:,} grammars."
        )
    if layout.unused:
        spelling.notes.append(f"These columns are not used: {', '.join(layout.unused)}.")
    return Imported(space, found.weights, layout, spelling.notes)


class _Rows:
    """Reads the shapes that have a row for each sentence."""

    def __init__(self, source: Source, layout: Layout, spelling: Spelling, choices: Choices) -> None:
        self._source, self._layout, self._spelling, self._choices = source, layout, spelling, choices
        self._seen: dict[str, int] = {}  # each sentence's row
        self._masks: dict[str, int] = {}  # each distinct mask, numbered
        self._first_use: list[int] = []  # the row of each
        self._ticks: dict[str, bool] = {}
        self._alike_tags = cells.Spellings()

    def read(self) -> Work[Pairs]:
        layout = self._layout
        listed = self._grid_settings() if layout.shape == "grid" else None
        sentences, pairs = [], 0
        for first, rows, fraction in self._source.rows(layout.first, len(layout.headings)):
            for number, row in enumerate(rows, first):
                if sentence := self._sentence(number, row):
                    sentences.append(sentence)
                    pairs += len(sentence.masks) // 8
                    limits.require(pairs, limits.PAIRS, "or more masks")
                yield Progress(fraction)
            limits.require(len(sentences), limits.SENTENCES, "or more sentences")
        if listed is None:
            rows_of = dict(zip(self._masks, self._first_use, strict=True))
            column = layout.grammars[0] if layout.shape == "parameters" else layout.columns["masks"]
            codes = self._spelling.codes(
                self._masks, lambda cause, text: self._error(cause, rows_of[text], column)
            )
            numbered = np.array(list(codes.values()), dtype=np.int64)
        else:
            numbered = np.array(listed)
        return Pairs(
            [s._replace(masks=masks.pack(numbered[masks.unpack(s.masks)])) for s in sentences], listed, {}
        )

    def _error(self, cause: str, row: int, column: Role | int) -> StudyError:
        position = column if isinstance(column, int) else self._layout.columns[column]
        return cell_error(cause, row, position, self._layout.headings)

    def _grid_settings(self) -> tuple[int, ...]:
        layout = self._layout
        columns = {layout.headings[column]: column for column in layout.grammars}
        found = self._spelling.settings(
            list(columns), lambda cause, text: self._error(cause, layout.first - 1, columns[text])
        )
        listed: dict[int, int] = {}
        for column in layout.grammars:
            if (twin := listed.setdefault(found[layout.headings[column]], column)) != column:
                raise self._error(f"this is the same grammar as column {twin + 1}", layout.first - 1, column)
        return tuple(listed)

    def _sentence(self, number: int, row: Row) -> Sentence | None:
        """A sentence whose masks are, for now, numbers in the order of first use or of the grid's columns."""
        layout, hash_rows = self._layout, self._choices.hash_rows
        if not "".join(row).strip("\x1a \t\xa0"):
            return None
        text = cleaned(row[layout.columns["sentence"]])
        if text == layout.headings[layout.columns["sentence"]] and list(map(cleaned, row)) == layout.headings:
            return None  # the header again, as where two tables were joined
        if is_comment(row) and hash_rows != "sentences":
            if hash_rows is None and self._looks_like_data(row):
                raise hash_question(cell_place(number, layout.columns["sentence"], layout.headings))
            return None
        if cells.is_total(text):
            self._spelling.notes.append(f"Row {number} was left out as a row of totals.")
            return None
        if not text:
            raise self._error("the sentence is blank", number, "sentence")
        for column in layout.columns.values():
            if cells.is_error(row[column]):
                raise self._error(cells.failed_formula(row[column]), number, column)
        self._require_new(text, number)

        def optional(role: Role, read: Callable[[str], T], default: T) -> T:
            cell = cleaned(row[layout.columns[role]]) if role in layout.columns else ""
            try:
                return read(cell) if cell else default
            except StudyError as error:
                raise self._error(error.cause, number, role) from None

        weight = optional("weight", lambda cell: float(AMOUNT.check(self._source.number(cell))), 1.0)
        numbers = self._ticked(number, row) if layout.shape == "grid" else self._mask_numbers(number, row)
        tags: tuple[str, ...] = optional("tags", lambda cell: cells.tags(cell, self._alike_tags), ())
        sentence = Sentence(text, masks.pack(numbers), optional("example", str, ""), tags, weight)
        return optional("costs", lambda cell: sentence.with_costs(cells.costs(cell)), sentence)

    def _require_new(self, text: str, number: int) -> None:
        # A saved or exported table states its parameters, and must read back as the space that it was.
        is_exact = self._choices.parameters or "parameters" in self._layout.declared
        key = text if is_exact else cells.composed(text)
        if self._seen.setdefault(key, number) != number:
            raise self._error(f"{quoted(text)} is also in row {self._seen[key]}", number, "sentence")

    def _looks_like_data(self, row: Row) -> bool:
        if self._layout.shape == "masks":
            parts = digits.split(row[self._layout.columns["masks"]])
            return bool(parts) and all(map(digits.looks_like_bits, parts))
        ticks = [row[column] for column in self._layout.grammars if row[column].strip()]
        return bool(ticks) and all(map(cells.is_tick, ticks))

    def _mask_numbers(self, number: int, row: Row) -> list[int]:
        known = self._masks
        if self._layout.shape == "parameters":
            spelled = [self._mask_across(number, row)]
        else:
            spelled = digits.split(cleaned(row[self._layout.columns["masks"]]), brackets=True)
        for text in spelled:
            if text not in known:
                known[text] = len(known)
                self._first_use.append(number)
        return [known[text] for text in spelled]

    def _mask_across(self, number: int, row: Row) -> str:
        places = []
        for column in self._layout.grammars:
            cell = cleaned(row[column])
            if cell not in PARAMETER_VALUES:
                cause = f"{quoted(cell)} is not a parameter's value; use + or -, or a blank for either"
                raise self._error(cause, number, column)
            places.append(PARAMETER_VALUES[cell])
        return f"[{''.join(places)}]"

    def _ticked(self, number: int, row: Row) -> list[int]:
        ticked = []
        for k, column in enumerate(self._layout.grammars):
            if cell := row[column]:
                if cell not in self._ticks:
                    try:
                        self._ticks[cell] = cells.tick(cleaned(cell))
                    except StudyError as error:
                        raise self._error(error.cause, number, column) from None
                if self._ticks[cell]:
                    ticked.append(k)
        return ticked
