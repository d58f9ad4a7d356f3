"""The one reader: rows of text from CSV, TSV, a workbook or the clipboard.

Rows are numbered from 1 as a spreadsheet numbers them, empty ones included.
"""

import csv
import datetime
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple, cast

import numpy as np
from pydantic import StrictStr

from model import disk
from model.arrays import Ints
from model.errors import StudyError, quoted, unknown
from model.settings import Range, Section
from model.tables.cells import number, spelled, unguarded
from model.work import Progress, Work

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
# Only one Latin code page: on a short table they cannot be told apart, so the others must be asked for.
ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1251", "cp1253")
HEAD = 300  # rows looked at to understand a table
_SAMPLE = 8_000_000  # bytes looked at for the encoding
Row = list[str]

csv.field_size_limit(2**30)


class Reading(Section):
    """How to read a file. Whatever is not given is worked out."""

    sheet: StrictStr | None = None
    encoding: StrictStr | None = None
    separator: StrictStr | None = None
    header_row: Annotated[int, Range(0, HEAD, whole=True)] | None = None  # 0: there is none


class Chunk(NamedTuple):
    first: int  # the number of its first row
    rows: list[Row]
    fraction: float


class Column(NamedTuple):
    """Row k holds values[codes[k]]. Tables repeat themselves, so each value is looked at only once."""

    values: list[str]
    codes: Ints


def cell_error(cause: str, row: int, column: int | None = None, headings: Sequence[str] = ()) -> StudyError:
    place = f"row {row}" + ("" if column is None else f", column {column + 1}")
    if column is not None and column < len(headings) and headings[column]:
        place += f" ({headings[column]})"
    return StudyError(f"{place}: {cause}")


def cleaned(cell: str) -> str:
    return unguarded(cell.replace("\xa0", " ").strip().strip("\ufeff\u200b"))


def is_comment(row: Row) -> bool:
    return "".join(row).lstrip().startswith("#")


@dataclass(frozen=True)
class Source:
    origin: Path | str  # a file, or pasted text
    reading: Reading = Reading()  # noqa: RUF009 (frozen)

    @property
    def is_workbook(self) -> bool:
        return isinstance(self.origin, Path) and self.origin.suffix.lower() in WORKBOOKS

    @cached_property
    def sheets(self) -> dict[str, list[Row]]:
        """A workbook's sheets that have anything in them."""
        from python_calamine import CalamineError, CalamineWorkbook

        try:
            with self._open() as file:
                book = CalamineWorkbook.from_filelike(file)
            found = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
        except CalamineError as error:
            raise StudyError(f"is not a workbook that can be read ({error})") from None
        return {name: [list(map(_cell_text, row)) for row in rows] for name, rows in found.items() if rows}

    @property
    def other_sheets(self) -> str:
        """To end a message about not finding the table."""
        several = self.is_workbook and len(self.sheets) > 1
        return f"; or choose the sheet, among {', '.join(self.sheets)}" if several else ""

    @cached_property
    def encoding(self) -> str:
        if isinstance(self.origin, str) or self.reading.encoding:
            return "utf_8" if isinstance(self.origin, str) else str(self.reading.encoding)
        from charset_normalizer import from_bytes

        with self._open() as file:
            sample = file.read(_SAMPLE) + file.readline(_SAMPLE)
            sample += file.read(1).strip(bytes(range(1, 256)))  # the rest of a UTF-16 line end
        # Tables and IPA look like noise to the library, so nothing that decodes is ruled out, and UTF-8
        # comes first.
        matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=1e9, language_threshold=1.0)
        best = min(
            matches,
            key=lambda m: (m.encoding != "utf_8", m.chaos - 0.1 * (m.encoding == "cp1252")),
            default=None,
        )
        if best is None:
            raise StudyError("is not text in a known encoding; save it as UTF-8 CSV or as a workbook")
        return best.encoding

    @cached_property
    def separator(self) -> str:
        if given := self.reading.separator:
            named = {name: sign for sign, name in SEPARATORS.items()}
            if len(given := named.get(given, given)) != 1:
                raise StudyError(f"the separator must be one character, not {quoted(given)}")
            return given
        with self._text(errors="replace") as text:
            lines = [
                line
                for line in islice(text, HEAD)
                if line.strip() and not line.lstrip('" \ufeff').startswith("#")
            ]

        def regularity(separator: str) -> int:
            """How many lines it cuts into the same number of cells."""
            widths = Counter(map(len, csv.reader(lines, delimiter=separator, skipinitialspace=True)))
            return max((lines for width, lines in widths.items() if width > 1), default=0)

        return max(SEPARATORS, key=regularity)

    @cached_property
    def head(self) -> list[Row]:
        rows = next(self.chunks(HEAD), Chunk(1, [], 1)).rows
        if any("\0" in cell for row in rows[:1] for cell in row):
            raise StudyError('is not plain text; if it is UTF-16 with no mark, give encoding = "utf_16_le"')
        return [list(map(str.strip, row)) for row in rows]

    def number(self, text: str) -> float:
        """A number, with the decimal mark that goes with the file's separator."""
        usual = "." if self.is_workbook or self.separator == "," else None
        return number(text, self._decimal_mark or usual)

    @cached_property
    def _decimal_mark(self) -> str | None:
        cells = " ".join(cell for row in self.head for cell in row if re.fullmatch(r"[-+\d.,% ]+", cell))
        marks = set(re.findall(r"(?<![\d.,])(?:0([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))(?![\d.,])", cells))
        found = {first or second for first, second in marks}
        return found.pop() if len(found) == 1 else None

    def chunks(self, size: int = 0) -> Iterator[Chunk]:
        size = size or max(1, 20_000 // max(map(len, self.head), default=1) or 1)
        if self.is_workbook:
            name = self.reading.sheet or next(iter(self.sheets), "")
            if self.reading.sheet and name not in self.sheets:
                raise StudyError(unknown("sheet", name, self.sheets))
            rows = self.sheets.get(name, [])
            for first in range(0, len(rows), size):
                yield Chunk(first + 1, rows[first : first + size], first / len(rows))
            return
        with self._text() as text:
            length = len(self.origin) if isinstance(self.origin, str) else self.origin.stat().st_size
            reader = csv.reader(text, delimiter=self.separator, skipinitialspace=True, strict=True)
            for first in count(1, size):
                rows = []
                try:
                    rows.extend(islice(reader, size))
                except csv.Error as error:
                    raise cell_error(
                        f'a quotation mark (") is out of place: {error}', first + len(rows)
                    ) from None
                except UnicodeError:
                    cause = f"from about here it is not {self.encoding} text; choose another encoding"
                    raise cell_error(cause, first + len(rows)) from None
                if not rows:
                    return
                yield Chunk(first, rows, min(1, cast(BinaryIO, text.buffer).tell() / length))

    def rows(self, first: int, width: int) -> Iterator[Chunk]:
        """From row `first` on, each `width` cells long. A comment that spills over is emptied."""
        for start, rows, fraction in self.chunks():
            rows = rows[max(0, first - start) :]
            start = max(start, first)
            if set(map(len, rows)) - {width}:
                rows = [_fitted(row, width, start + k) for k, row in enumerate(rows)]
            yield Chunk(start, rows, fraction)

    def columns(self, first: int, width: int, wanted: Sequence[int], most: int) -> Work[list[Column]]:
        """Some columns from row `first` on, not yet cleaned."""
        numbers: list[dict[str, int]] = [defaultdict(count().__next__) for _ in wanted]
        codes: list[list[Ints]] = [[np.zeros(0, np.int32)] for _ in wanted]
        for start, rows, fraction in self.rows(first, width):
            if start > most:
                raise StudyError(f"has more than {most:,} rows, which is the limit")
            for column, known, found in zip(wanted, numbers, codes, strict=True):
                found.append(
                    np.fromiter(map(known.__getitem__, map(itemgetter(column), rows)), np.int32, len(rows))
                )
            yield Progress(fraction)
        return [Column(list(known), np.concatenate(codes.pop(0))) for known in numbers]

    def _open(self) -> BinaryIO:
        return io.BytesIO(self.origin.encode()) if isinstance(self.origin, str) else disk.opened(self.origin)

    def _text(self, errors: str = "strict") -> io.TextIOWrapper:
        encoding = "utf_8_sig" if self.encoding.lower() in ("utf_8", "utf-8") else self.encoding
        file = self._open()
        try:
            return io.TextIOWrapper(file, encoding, errors, newline="")
        except LookupError:
            file.close()
            raise StudyError(unknown("encoding", encoding, ENCODINGS)) from None


def _fitted(row: Row, width: int, number: int) -> Row:
    if len(row) <= width:
        return row + [""] * (width - len(row))
    extra = next((column for column in range(width, len(row)) if row[column].strip("\x1a \t")), None)
    if extra is not None and not is_comment(row):
        cause = (
            f"{quoted(row[extra])} lies beyond the last column; put quotes around a cell that holds the "
            f"separator"
        )
        raise cell_error(cause, number, extra)
    return row[:width] if extra is None else [""] * width


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # A spreadsheet keeps 15 digits, so a longer setting must not pass for the one that was typed.
        return f"{value:.15E}" if abs(value) >= 1e15 else spelled(value)
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value)
