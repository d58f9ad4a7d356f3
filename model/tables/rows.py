"""Tables with one row for each sentence, and those of them that have a column of masks or conditions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from model import limits
from model.errors import StudyError, quoted
from model.space import Sentence, digits, lookup, masks
from model.tables import cells
from model.tables.cells import Row, cell_error, cell_place, cleaned, is_comment
from model.tables.found import Found, weight_in
from model.tables.grammars import Spelling
from model.tables.layout import CONDITIONS, Choices, Layout, Role, heading_key
from model.tables.questions import hash_question
from model.tables.reader import Source
from model.work import Progress, Work


class Line(NamedTuple):
    number: int
    row: Row
    text: str  # of its sentence
    fraction: float  # of the table that has been read


class Rows:
    """The rows of data, and what each says of its sentence but for who has it."""

    def __init__(self, source: Source, layout: Layout, choices: Choices, notes: list[str]) -> None:
        self._source, self._layout, self._choices, self._notes = source, layout, choices, notes
        self._seen: dict[str, int] = {}  # each sentence's row
        self._alike_tags = cells.Spellings()
        # A saved or exported table states its parameters, and must read back as the space that it was.
        self._is_exact = bool(choices.parameters) or layout.declared.is_exact

    def error(self, cause: str, row: int, column: Role | int) -> StudyError:
        position = column if isinstance(column, int) else self._layout.columns[column]
        return cell_error(cause, row, position, self._layout.headings)

    @contextmanager
    def at(self, row: int, column: Role | int) -> Iterator[None]:
        """Give the errors raised inside their cell."""
        try:
            yield
        except StudyError as error:
            raise self.error(error.cause, row, column) from None

    def leave_out(self, number: int) -> None:
        self._notes.append(f"Row {number} was left out as a row of totals.")

    def lines(self, is_data: Callable[[Row], bool]) -> Iterator[Line]:
        """`is_data` tells whether a row says who has its sentence."""
        layout, hash_rows = self._layout, self._choices.hash_rows
        column = layout.columns["sentence"]
        for first, rows, fraction in self._source.rows(layout.first, len(layout.headings)):
            for number, row in enumerate(rows, first):
                if not "".join(row).strip("\x1a \t\xa0"):
                    continue
                text = cleaned(row[column])
                if text == layout.headings[column] and list(map(cleaned, row)) == layout.headings:
                    continue  # the header again, as where two tables were joined
                if is_comment(row) and hash_rows != "sentences":
                    if hash_rows is None and is_data(row):
                        raise hash_question(cell_place(number, column, layout.headings))
                elif cells.is_total(row[column]):
                    self.leave_out(number)
                else:
                    yield Line(number, row, text, fraction)
            limits.require(len(self._seen), limits.SENTENCES, "or more sentences")

    def sentence(self, number: int, row: Row, text: str) -> Sentence:
        """With its example, tags and weight."""
        columns = self._layout.columns
        if not text:
            raise self.error("the sentence is blank", number, "sentence")
        for column in columns.values():
            if cells.is_error(row[column]):
                raise self.error(cells.failed_formula(row[column]), number, column)
        key = text if self._is_exact else cells.composed(text)
        if self._seen.setdefault(key, number) != number:
            raise self.error(f"{quoted(text)} is also in row {self._seen[key]}", number, "sentence")
        tags = self.cell(row, "tags")
        sentence = Sentence(
            text, b"", self.cell(row, "example"), cells.tags(tags, self._alike_tags) if tags else ()
        )
        if weight := self.cell(row, "weight"):
            with self.at(number, "weight"):
                return sentence._replace(weight=weight_in(weight, self._source, self._layout))
        return sentence

    def cell(self, row: Row, role: Role) -> str:
        """Blank if no column has the role."""
        columns = self._layout.columns
        return cleaned(row[columns[role]]) if role in columns else ""

    def priced(self, sentence: Sentence, number: int, costs: str) -> Sentence:
        if not costs:
            return sentence
        with self.at(number, "costs"):
            return sentence.with_costs(cells.costs(costs))


class _Memberships:
    """The distinct cells of a column of masks and conditions."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._masks: dict[str, int] = {}  # each distinct mask, numbered
        self._numbers: dict[str, bytes] = {}  # those of each cell of masks
        self.conditions: dict[str, None] = {}
        self._first_rows: dict[str, int] = {}  # of each mask and condition

    def add(self, cell: str, row: int) -> int:
        """Note a cell, and return its number of masks."""
        if cell not in self._numbers and cell not in self.conditions:
            parts = digits.split(cell, brackets=True)
            new = [part for part in parts if part not in self._masks]
            if all(map(self._spelling.is_mask, new)) or self._is_mistyped(cell):
                for part in new:
                    self._masks.setdefault(part, len(self._masks))
                    self._first_rows.setdefault(part, row)
                self._numbers[cell] = masks.pack([self._masks[part] for part in parts])
            else:
                self.conditions[cell] = None
                self._first_rows.setdefault(cell, row)
        return masks.count(self._numbers.get(cell, b""))

    def _is_mistyped(self, cell: str) -> bool:
        """Whether it is more likely a slip in a mask, such as 1?0, than a condition."""
        begins_as_mask = cell.lstrip("[ ")[:1] in ("0", "1", "*") and not set(cell) & set('+-−=" ')
        return begins_as_mask and not self._spelling.has_word(cell)

    def resolved(self, rows: Rows) -> dict[str, bytes]:
        """Check every cell, and return the packed masks of those that hold masks."""

        def blame(cause: str, text: str) -> StudyError:
            return rows.error(cause, self._first_rows[text], "masks")

        spelling = self._spelling
        if self.conditions:
            spelling.learn(self.conditions, blame)
            if self._masks and not spelling.declared:
                mask = next(iter(self._masks))
                cause = f"the mask {quoted(mask)} stands among conditions; give the parameters, in order"
                raise blame(cause, mask)
        codes = np.array(list(spelling.codes(self._masks, blame).values()), dtype=np.int64)
        return {cell: masks.pack(codes[masks.unpack(numbers)]) for cell, numbers in self._numbers.items()}


def read_masks(source: Source, layout: Layout, spelling: Spelling, choices: Choices) -> Work[Found]:
    """A table that gives each sentence its masks, or a condition."""
    rows, memberships = Rows(source, layout, choices, spelling.notes), _Memberships(spelling)

    def is_data(row: Row) -> bool:
        cell = rows.cell(row, "masks")
        if (parts := digits.split(cell)) and all(map(digits.looks_like_bits, parts)):
            return True
        has_words = (
            memberships.conditions or heading_key(layout.headings[layout.columns["masks"]]) in CONDITIONS
        )
        return bool(has_words) and (cell in ("always", "never") or not lookup.could_be_a_name(cell))

    read, count = [], 0
    known: dict[str, str] = {}  # so that rows alike share one long text
    for number, row, text, fraction in rows.lines(is_data):
        cell = rows.cell(row, "masks")
        cell = known.setdefault(cell, cell)
        read.append((number, rows.sentence(number, row, text), cell, rows.cell(row, "costs")))
        count += memberships.add(cell, number)
        limits.require(count, limits.PAIRS, "or more masks")
        yield Progress(fraction)
    packed = memberships.resolved(rows)
    sentences = []
    for number, sentence, cell, costs in read:
        sentence = sentence._replace(masks=packed[cell]) if cell in packed else sentence._replace(when=cell)
        sentences.append(rows.priced(sentence, number, costs))
    return Found(sentences, None, {})
