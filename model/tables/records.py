"""A table of historical observations, kept as it was written so that any column can be chosen later."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from model import limits
from model.arrays import Ints
from model.errors import StudyError, quoted
from model.tables import cells
from model.tables.layout import heading_key
from model.tables.reader import Column, Reading, Row, Source, cell_error, cleaned, is_comment
from model.work import Work, staged

USUAL = ("year", "count", "total", "context")
TIMES = ("year", "years", "date", "period", "time", "start", "begin", "from")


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

    def error(self, cause: str, row: int, column: int | None = None) -> StudyError:
        error = cell_error(cause, int(self.numbers[row]), column, self.headings)
        error.file, error.place = (self.origin[0], ()) if self.origin else (None, ("history", "rows"))
        return error


def _typed(cell: str) -> object:
    if re.fullmatch(r"0|[1-9]\d{0,14}", cell):
        return int(cell)
    return float(cell) if re.fullmatch(r"\d+\.\d+", cell) and repr(float(cell)) == cell else cell


def _has_numbers(row: Row) -> bool:
    return any(re.fullmatch(r"\d[\d\s.,%/–-]*", cell) for cell in row)


def header_row(source: Source) -> int:
    """The last row of words above the first row of data, or 0 if there is none."""
    if source.reading.header_row is not None:
        return source.reading.header_row
    full = [(n, row) for n, row in enumerate(source.head, 1) if sum(map(bool, row)) >= 2]
    for number, row in full:
        if (
            not _has_numbers(row)
            and any(heading_key(cell) in TIMES for cell in row)
            and (not is_comment(row) or all(row))
        ):
            return number
    rows = [(n, row) for n, row in full if not is_comment(row)]
    first = next((k for k, (_, row) in enumerate(rows) if _has_numbers(row)), None)
    if first is None:
        raise StudyError("has no rows of observations" if any(map(any, source.head)) else "is empty")
    return rows[first - 1][0] if first else 0


def read_records(source: Source) -> Work[Records]:
    header = header_row(source)
    if header > len(source.head):
        raise StudyError(f"has no row {header}")
    if header:
        headings = [cleaned(cell) for cell in source.head[header - 1]]
        headings[0] = headings[0].lstrip("# ") or headings[0]
    else:
        width = max(len(row) for row in source.head if not is_comment(row))
        headings = [*USUAL[:width], *[""] * (width - len(USUAL))] if width >= 3 else ["year", "percent"]
    for k, heading in enumerate(headings):
        if heading and heading in headings[:k]:
            raise cell_error(f"two columns are called {quoted(heading)}; rename one", header, k)

    first = (
        header + 1 if header else next(n for n, row in enumerate(source.head, 1) if sum(map(bool, row)) >= 2)
    )
    raw = yield from staged(
        source.columns(first, len(headings), range(len(headings)), limits.OBSERVATIONS), 0, 1
    )
    columns = [Column([cleaned(value).strip("\x1a") for value in values], codes) for values, codes in raw]
    filled = np.array([np.array(list(map(bool, values)), dtype=bool)[codes] for values, codes in columns])
    used = [k for k in range(len(headings)) if headings[k] or filled[k].any()]

    (values, codes), heading = raw[used[0]], headings[used[0]]
    skipped = [
        value.lstrip().startswith("#") or cells.is_total(value) or value.strip() == heading != ""
        for value in values
    ]
    kept = filled.any(axis=0) & ~np.array(skipped, dtype=bool)[codes]
    names = [headings[k] or f"column {k + 1}" for k in used]
    return Records(
        names, [Column(columns[k].values, columns[k].codes[kept]) for k in used], first + np.flatnonzero(kept)
    )
