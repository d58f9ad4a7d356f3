"""A table of observations while it is being read: its cells as numbers or labels, and the rows in use."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.errors import StudyError, unknown
from model.tables import cells
from model.tables.reader import Column
from model.tables.records import Records

NO_VALUE = ("", "na", "n/a")  # even among variants, which may be called NULL or none
MISSING = (*NO_VALUE, "nan", "null", "none", "-", "–", "—", "?", ".")


@dataclass(frozen=True, eq=False)
class Labels:
    names: Sequence[str]
    codes: Ints
    ranks: Sequence[int] | None = None  # of the names in the whole table

    def rank(self, code: int) -> int:
        """Unchanged by filters, so that a name keeps its colour."""
        return code if self.ranks is None else self.ranks[code]

    def __getitem__(self, rows: Bools | Ints) -> "Labels":
        """Of some rows, with only the names that they use."""
        used, codes = np.unique(self.codes[rows], return_inverse=True)
        return Labels([self.names[k] for k in used.tolist()], codes, [self.rank(k) for k in used.tolist()])


def label_key(text: str) -> str:
    """What labels are compared by.

    "Prose" is "prose", but "X V s" is not "X V S": only ordinary words, in ordinary cases, lose their
    case. An accent is the same however it is composed.
    """
    text = cells.composed(text)
    in_ordinary_case = text in (text.lower(), text.upper(), text.capitalize(), text.title())
    return text.casefold() if in_ordinary_case and re.search(r"[^\W\d_]{4}", text) else text


def values_of(records: Records, heading: str) -> list[str]:
    """The values that occur in a column, in order of first appearance."""
    values, codes = records.columns[records.headings.index(heading)]
    occurring = np.flatnonzero(np.bincount(codes)).tolist()
    return list(dict.fromkeys(map(cells.Spellings(), (values[code] for code in occurring))))


class Table:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.columns = list(records.columns)
        self.kept = np.ones(len(records), dtype=bool)
        self.left_out: dict[str, int] = {}
        self.notes: dict[int, str] = {}  # by column

    def leave_out(self, rows: Bools, reason: str) -> None:
        if count := int((rows & self.kept).sum()):
            self.left_out[reason] = self.left_out.get(reason, 0) + count
            self.kept &= ~rows

    def refuse(self, rows: Bools, cause: Callable[[int], str]) -> None:
        if (rows := rows & self.kept).any():
            row = int(rows.argmax())
            raise self.records.located(StudyError(cause(row)), row)

    def at_value(self, error: StudyError, column: int, value: str) -> StudyError:
        """The error, placed at the first row in use that has this value."""
        rows = self.where(column, value.__eq__) & self.kept
        return self.records.located(error, int(rows.argmax()), column)

    def position(self, role: str, heading: str) -> int:
        column = self.records.find(heading)
        if column is None:
            place = {"": (), "colour": ("history", "colour")}.get(role, ("history", "columns", role))
            raise StudyError(unknown("column", heading, self.records.headings), place)
        return column

    def where(self, column: int, test: Callable[[str], object]) -> Bools:
        return self.columns[column].where(test)

    def values(self, column: int) -> list[str]:
        """Those of the rows in use, in order of first appearance."""
        values, codes = self.columns[column]
        return [values[k] for k in np.flatnonzero(np.bincount(codes[self.kept])).tolist()]

    def fill_down(self, column: int) -> None:
        """Give each blank cell the value above it."""
        values, codes = self.columns[column]
        sources = np.where(self.where(column, bool), np.arange(len(codes)), 0)
        self.columns[column] = Column(values, codes[np.maximum.accumulate(sources)])

    def among(self, heading: str, wanted: Sequence[str]) -> Bools:
        column = self.position("", heading)
        values, codes = self._spellings(column)
        keys, chosen = list(map(label_key, values)), list[str]()
        for value in wanted:
            own = label_key(value)
            alike = {own} if own in keys else {key for key in keys if key.casefold() == own.casefold()}
            if len(alike) != 1:
                known = values_of(self.records, self.records.headings[column])
                raise StudyError(unknown(f"{heading} called", value, known))
            chosen += alike
        return np.asarray(np.isin(keys, chosen)[codes])

    def _spellings(self, column: int) -> Column:
        """A column of labels, noting any that differ only in case and yet are kept apart."""
        first: dict[str, str] = {}
        for value in self.columns[column].values:
            if label_key(other := first.setdefault(value.casefold(), value)) != label_key(value):
                self.notes[column] = (
                    f"In {self.records.headings[column]}, “{other}” and “{value}” are taken to be different."
                )
        return self.columns[column]

    def labels(self, role: str, heading: str | None) -> Labels:
        if not heading:
            return Labels([""], np.zeros(len(self.kept), int))
        values, codes = self._spellings(self.position(role, heading))
        first: dict[str, int] = {}
        same = np.array([first.setdefault(label_key(value), k) for k, value in enumerate(values)])
        used, codes = np.unique(same[codes], return_inverse=True)
        return Labels([values[k] for k in used.tolist()], codes)

    def leave_out_errors(self, column: int) -> None:
        self.leave_out(self.where(column, cells.is_error), "spreadsheet error")

    def read(self, column: int, parse: Callable[[str], float], missing: Collection[str] = MISSING) -> Floats:
        """A column as numbers, with NaN for what is missing or in a row that is left out."""
        self.leave_out_errors(column)
        values, codes = self.columns[column]
        parsed = {}
        for value in self.values(column):
            try:
                parsed[value] = np.nan if value.casefold() in missing else parse(value)
            except StudyError as error:
                raise self.at_value(error, column, value) from None
        return np.array([parsed.get(value, np.nan) for value in values])[codes]

    def terms(self, role: str, expression: str) -> list[tuple[int, int]]:
        """The signs and positions of columns joined by + and -.

        A heading may itself hold either sign, so the longest that fits is taken.
        """
        parts, sign, found = re.split(r"([-+−])", expression), 1, []
        while parts:
            ends = range(len(parts), 0, -2)
            end = next(
                (end for end in ends if self.records.find("".join(parts[:end]).strip()) is not None), 1
            )
            found.append((sign, self.position(role, "".join(parts[:end]).strip())))
            sign = 1 if parts[end : end + 1] == ["+"] else -1
            parts = parts[end + 1 :]
        return found

    def sum(self, role: str, expression: str, parse: Callable[[str], float]) -> Floats:
        total = np.zeros(len(self.kept))
        for sign, column in self.terms(role, expression):
            total += sign * self.read(column, parse)
        return total
