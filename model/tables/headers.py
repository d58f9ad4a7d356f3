"""Finding where a table of observations begins, and what its columns are called."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from model.errors import StudyError, quoted
from model.tables.cells import Row, cell_error, cell_place, cleaned, is_comment
from model.tables.layout import heading_key
from model.tables.questions import Answer, Question
from model.tables.reader import SEPARATORS, Source

USUAL = ("year", "count", "total", "context")
TIMES = ("year", "years", "date", "period", "time", "start", "begin", "from", "decade")

_Numbered = tuple[int, Row]


class Header(NamedTuple):
    headings: Row  # blank for a column that has no name
    first: int  # the number of the first row of data


def find_header(source: Source) -> Header:
    """The headings of a table of observations, and where its data begin."""
    number = header_row(source)
    if number > len(source.head):
        raise StudyError(f"has no row {number}")
    if not number:
        rows = _full_rows(source)
        if not rows:
            raise _nothing_found(source)
        body = [row for _, row in rows if not is_comment(row)] or [rows[0][1]]
        return Header(_implied_headings(body), rows[0][0])

    headings = [cleaned(cell) for cell in source.head[number - 1]]
    if not any(headings):
        raise cell_error("the header row is empty", number)
    headings[0] = headings[0].lstrip("# ") or headings[0]
    if _has_row_names(headings, source.head[number:]):
        headings.insert(0, "")
    for k, heading in enumerate(headings):
        if heading and heading in headings[:k]:
            raise cell_error(f"two columns are called {quoted(heading)}; rename one", number, k)
    return Header(headings, number + 1)


def header_row(source: Source) -> int:
    """The row that names a time, or else the last row of words above the data; 0 if there is none."""
    if source.reading.header_row is not None:
        return source.reading.header_row
    full = _full_rows(source)
    for number, row in full:
        names_time = any(heading_key(cell) in TIMES for cell in row)
        if names_time and not _has_numbers(row) and (not is_comment(row) or all(row)):
            return number
    rows = [(number, row) for number, row in full if not is_comment(row)]
    first = next((k for k, (_, row) in enumerate(rows) if _has_numbers(row)), None)
    if first is None:
        raise _nothing_found(source)
    _refuse_periods_across(*rows[first])
    if not first:
        _ask_if_uncut(source, rows[0][1])
        return 0
    _ask_if_header_follows(rows[first - 1][0], rows[first:])
    return rows[first - 1][0]


def _full_rows(source: Source) -> list[_Numbered]:
    return [(number, row) for number, row in enumerate(source.head, 1) if sum(map(bool, row)) >= 2]


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"[-−]?\d[\d\s.,%/–-]*", cell) is not None


def _has_numbers(row: Row) -> bool:
    return any(map(_is_number, row))


def _nothing_found(source: Source) -> StudyError:
    rows = [row for row in source.head if any(row) and not is_comment(row)]
    if not rows:
        return source.not_found("is empty")
    _ask_if_uncut(source, rows[-1])
    return source.not_found("has no rows of observations")


def _ask_if_uncut(source: Source, row: Row) -> None:
    """Colons and spaces separate columns only when the user says so."""
    if source.reading.separator or source.is_workbook or len(row) > 2:
        return
    for sign in ": ":
        parts = row[0].split(sign)
        if len(parts) > len(row) and any(map(_is_number, parts)):
            name = SEPARATORS[sign]
            raise Question(
                f"has no column of dates; do {name}s separate the columns, as in {quoted(row[0])}?",
                Answer(f"Separate at {name}s", {"separator": name}),
            )


def _refuse_periods_across(number: int, row: Row) -> None:
    filled = [cell for cell in row if cell]
    years = [int(cell[:4]) for cell in filled if re.fullmatch(r"(1\d|20)\d\d(s|\s*[-–]\s*\d+)?", cell)]
    numbers = sum(cell[0].isdecimal() for cell in filled)
    if len(years) == numbers >= 3 and years == sorted(set(years)) and not _is_number(row[0]):
        raise cell_error(
            "the dates run across this row; give each date a row of its own, as by transposing the table",
            number,
        )


def _ask_if_header_follows(header: int, below: Sequence[_Numbered]) -> None:
    """Programs write their own settings, with a header of their own, above the data."""
    for (number, row), (_, following) in pairwise(below):
        if all(row) and not _has_numbers(row) and all(map(_is_number, following)):
            raise Question(
                f"{cell_place(header)} and {cell_place(number)} both look like the header",
                Answer(f"It is row {number}", {"header_row": number}),
                Answer(f"It is row {header}", {"header_row": header}),
            )


def _has_row_names(headings: Row, below: Sequence[Row]) -> bool:
    """R numbers the rows in a first column that has no place in the header."""
    rows = [row for row in below if any(row)]
    return len(rows) > 1 and all(
        len(row) == len(headings) + 1 and row[0] == str(k) for k, row in enumerate(rows, 1)
    )


def _implied_headings(rows: Sequence[Row]) -> Row:
    """The usual names, but only for columns that hold what those names say."""
    width = max(map(len, rows))
    columns = [[row[k] for row in rows if k < len(row) and row[k]] for k in range(width)]
    numeric = [2 * sum(map(_is_number, cells)) > len(cells) for cells in columns]
    filled = max(k for k, cells in enumerate(columns) if cells) + 1
    is_dated = 2 * sum(re.search(r"(?<!\w)c?a?\d{3}", cell) is not None for cell in columns[0]) > len(rows)
    names: Sequence[str] = ()
    if is_dated and numeric[1:filled] in ([True, True], [True, True, False]):
        names = USUAL[:filled]
    elif is_dated and filled == 2 and any(cell.endswith("%") for cell in columns[1]):
        names = ("year", "percent")
    return [*names, *[""] * (width - len(names))]
