"""A table of historical observations, kept as it was written so that any column can be chosen later."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError
from model.tables import cells
from model.tables.cells import Row, cell_place, cleaned
from model.tables.headers import TIMES as TIMES
from model.tables.headers import USUAL as USUAL
from model.tables.headers import find_header
from model.tables.layout import heading_key
from model.tables.reader import Column, Reading, Source
from model.work import Work, staged

Failure = TypeVar("Failure", bound=StudyError)


class Records:
    """Immutable. Rows keep their numbers in the file, for messages."""

    def __init__(self, headings: Sequence[str], columns: Sequence[Column], numbers: Ints) -> None:
        self.headings, self.columns, self.numbers = tuple(headings), tuple(columns), numbers
        self.origin: tuple[Path, str, Reading] | None = None  # the file, its checksum, and how it was read
        self.changed = False  # whether that file differs from the one that the study was saved with

    @classmethod
    def of(cls, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> "Records":
        columns = []
        for k in range(len(headings)):
            known: dict[str, int] = {}
            codes = [known.setdefault(row[k] if k < len(row) else "", len(known)) for row in rows]
            columns.append(Column(list(known), np.array(codes, dtype=np.int32)))
        return cls(headings, columns, np.arange(1, len(rows) + 1))

    @classmethod
    def inline(cls, rows: object) -> "Records":
        """From a study file's `rows`: tables, or lists of year, count, total and context."""
        if not isinstance(rows, list | tuple) or not all(
            isinstance(row, dict | list | tuple) for row in rows
        ):
            raise StudyError("must be a list of rows such as { year = 1400, count = 3, total = 20 }")
        named = [row if isinstance(row, dict) else dict(zip(USUAL, row, strict=False)) for row in rows]
        headings = list(dict.fromkeys(key for row in named for key in row)) or USUAL
        return cls.of(headings, [[str(row.get(key, "")) for key in headings] for row in named])

    def __len__(self) -> int:
        return len(self.numbers)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Records):
            return False
        return self is other or (
            self.headings == other.headings and len(self) == len(other) and self.rows() == other.rows()
        )

    def __hash__(self) -> int:
        return hash((self.headings, len(self)))

    def unlinked(self) -> "Records":
        return Records(self.headings, self.columns, self.numbers)

    def cell(self, row: int, column: int) -> str:
        return self.columns[column].values[int(self.columns[column].codes[row])]

    def rows(self) -> list[Row]:
        return list(
            map(
                list,
                zip(*(np.array(values, dtype=object)[codes] for values, codes in self.columns), strict=True),
            )
        )

    def tables(self) -> list[Mapping[str, Any]]:
        """The inverse of `inline`."""
        return [dict(zip(self.headings, map(_typed, row), strict=True)) for row in self.rows()]

    def find(self, heading: str) -> int | None:
        """The position of a column, whatever the case, spacing and composition of its heading."""
        if heading in self.headings:
            return self.headings.index(heading)
        keys = list(map(heading_key, self.headings))
        if heading_key(heading) in keys:
            return keys.index(heading_key(heading))
        # Saved studies call the columns of a table with no header by the usual order's names.
        usual = ("year", "percent") if len(keys) == 2 else USUAL[: len(keys)]
        if heading in usual and all(key == f"column {k + 1}" for k, key in enumerate(keys)):
            return usual.index(heading)
        return None

    def located(self, error: Failure, row: int, column: int | None = None) -> Failure:
        """The error, now naming its file and cell."""
        error.cause = f"{cell_place(int(self.numbers[row]), column, self.headings)}: {error.cause}"
        error.file, error.place = (self.origin[0], ()) if self.origin else (None, ("history", "rows"))
        return error


def _typed(cell: str) -> object:
    if re.fullmatch(r"0|[1-9]\d{0,14}", cell):
        return int(cell)
    return float(cell) if re.fullmatch(r"\d+\.\d+", cell) and repr(float(cell)) == cell else cell


def read_records(source: Source) -> Work[Records]:
    """A table's rows, less its titles, comments, blank rows and totals."""
    headings, first = find_header(source)
    reading = source.columns(first, len(headings), range(len(headings)), limits.OBSERVATIONS)
    raw = yield from staged(reading, 0, 1)
    columns = [Column([cleaned(value).strip("\x1a") for value in values], codes) for values, codes in raw]
    filled = np.array([column.where(bool) for column in columns])
    used = [k for k in range(len(headings)) if headings[k] or filled[k].any()]
    if not used:
        raise source.not_found("has no rows of observations")

    kept = filled.any(axis=0) & ~raw[used[0]].where(cells.begins_comment)
    kept &= ~raw[used[0]].where(cells.is_total)
    kept &= ~_repeats_header(headings, columns)
    limits.require(int(kept.sum()), limits.OBSERVATIONS, "rows")
    names = [headings[k] or f"column {k + 1}" for k in used]
    return Records(
        names, [Column(columns[k].values, columns[k].codes[kept]) for k in used], first + np.flatnonzero(kept)
    )


def _repeats_header(headings: Row, columns: Sequence[Column]) -> Bools:
    """As where two tables were joined. A header with other columns stays, and is refused as data."""
    repeats = np.full(len(columns[0].codes), any(headings))
    for heading, column in zip(headings, columns, strict=True):
        if heading and repeats.any():
            same = [value.casefold() == heading.casefold() for value in column.values]
            repeats &= np.array(same, dtype=bool)[column.codes]
    return repeats
