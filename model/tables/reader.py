"""The one reader: rows of text from CSV, TSV, a workbook or the clipboard.

Rows are numbered from 1 as a spreadsheet numbers them, empty ones included.
"""

import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from operator import itemgetter
from pathlib import Path
from typing import Annotated, BinaryIO, NamedTuple, cast

import numpy as np
from pydantic import StrictBool, StrictStr

from model import disk
from model.arrays import Bools, Ints
from model.errors import StudyError, quoted, unknown
from model.settings import Range, Section
from model.tables import workbooks
from model.tables.cells import Row as Row
from model.tables.cells import cell_error, cell_place, is_comment, number
from model.tables.delimited import Dialect, usual_width
from model.tables.questions import Answer, Question
from model.work import Progress, Work

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", ":": "colon", " ": "space"}
_FOUND_UNASKED = "\t;,|"  # colons and spaces are too common inside cells
# Only one Latin code page: on a short table they cannot be told apart, so the others must be asked for.
ENCODINGS = ("utf_8", "utf_16", "cp1252", "cp1251", "cp1253")
HEAD = 300  # rows looked at to understand a table
_ROWS_AT_ONCE = 300  # more would set off the garbage collector, which then walks all that has been read
_SAMPLE = 8_000_000  # bytes looked at for the encoding


class Reading(Section):
    """How to read a file. Whatever is not given is worked out."""

    sheet: StrictStr | None = None
    encoding: StrictStr | None = None
    separator: StrictStr | None = None
    quotes: StrictBool | None = None  # whether quotation marks enclose cells, or are part of the text
    header_row: Annotated[int, Range(0, HEAD, whole=True)] | None = None  # 0: there is none


class Chunk(NamedTuple):
    first: int  # the number of its first row
    rows: list[Row]
    fraction: float


class Column(NamedTuple):
    """Row k holds values[codes[k]]. Tables repeat themselves, so each value is looked at only once."""

    values: list[str]
    codes: Ints

    def where(self, test: Callable[[str], object]) -> Bools:
        """The rows whose value passes."""
        passed: Bools = np.array([bool(test(value)) for value in self.values], dtype=bool)[self.codes]
        return passed


@dataclass(frozen=True)
class Source:
    origin: Path | str  # a file, or pasted text
    reading: Reading = Reading()  # noqa: RUF009 (frozen)

    @property
    def is_workbook(self) -> bool:
        return isinstance(self.origin, Path) and self.origin.suffix.lower() in WORKBOOKS

    @cached_property
    def sheets(self) -> list[str]:
        """The names of a workbook's sheets; none for text."""
        return workbooks.sheet_names(Path(self.origin)) if self.is_workbook else []

    @property
    def sheet(self) -> str:
        """The name of the sheet that is read."""
        return self._sheet[0]

    @cached_property
    def _sheet(self) -> tuple[str, list[Row]]:
        return workbooks.read_sheet(Path(self.origin), self.reading.sheet)

    def not_found(self, cause: str) -> StudyError:
        """The error for finding no table, which offers a workbook's other sheets."""
        others = [name for name in self.sheets if name != self.sheet]
        if not others:
            return StudyError(cause)
        answers = [Answer(f"Read the sheet {name}", {"sheet": name}) for name in others]
        return Question(f"{cause}; or is the table on another sheet?", *answers)

    @cached_property
    def encoding(self) -> str:
        if isinstance(self.origin, str):
            return "utf_8"
        if self.reading.encoding:
            return self.reading.encoding
        from charset_normalizer import from_bytes

        with self._open() as file:
            sample = file.read(_SAMPLE) + file.readline(_SAMPLE)
            sample += file.read(1).strip(bytes(range(1, 256)))  # the rest of a UTF-16 line end
        # Ticks, formulas and IPA look like noise to the library: no text is too noisy to be a table,
        # and what is valid UTF-8 needs no ranking.
        matches = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=1e9)
        best = next((match for match in matches if match.encoding == "utf_8"), matches.best())
        if best is None:
            raise Question("is not text in a known encoding", Answer("", {"encoding": "NAME"}))
        return best.encoding

    @cached_property
    def separator(self) -> str:
        if given := self.reading.separator:
            named = {name: sign for sign, name in SEPARATORS.items()}
            if len(given := named.get(given, given)) != 1 or given in '"\r\n':
                raise StudyError(f"the separator must be one character, such as ;, not {quoted(given)}")
            return given
        return max(_FOUND_UNASKED, key=lambda sign: usual_width(self._first_lines, sign)[0])

    @cached_property
    def _first_lines(self) -> list[str]:
        with self._text(errors="replace") as text:
            lines = filter(str.strip, islice(text, HEAD))
            return [line for line in lines if not line.lstrip('" \ufeff').startswith("#")]

    @cached_property
    def head(self) -> list[Row]:
        rows = next(self.chunks(HEAD), Chunk(1, [], 1)).rows
        if any("\0" in cell.rstrip("\0") for row in rows[:1] for cell in row):
            raise Question("is not plain text", Answer("It is UTF-16", {"encoding": "utf_16_le"}))
        return [list(map(str.strip, row)) for row in rows]

    def number(self, text: str) -> float:
        """A number, with the decimal mark that goes with the file's separator."""
        usual = "." if self.is_workbook or self.separator == "," else None
        return number(text, self.decimal_mark or usual)

    @cached_property
    def decimal_mark(self) -> str | None:
        """The one that the first rows leave no doubt of."""
        cells = " ".join(cell for row in self.head for cell in row if re.fullmatch(r"[-+\d.,% ]+", cell))
        marks = set(re.findall(r"(?<![\d.,])(?:0([.,])\d+|\d+([.,])(?:\d{1,2}|\d{4,}))(?![\d.,])", cells))
        found = {first or second for first, second in marks}
        return found.pop() if len(found) == 1 else None

    def chunks(self, size: int = 0) -> Iterator[Chunk]:
        size = size or min(_ROWS_AT_ONCE, max(1, 20_000 // (max(map(len, self.head), default=1) or 1)))
        if self.is_workbook:
            rows = self._sheet[1]
            for first in range(0, len(rows), size):
                yield Chunk(first + 1, rows[first : first + size], first / len(rows))
            return
        width = usual_width(self._first_lines, self.separator)[1]
        dialect, first = Dialect(self.separator, width, self.reading.quotes), 1
        with self._text() as text:
            length = len(self.origin) if isinstance(self.origin, str) else self.origin.stat().st_size
            try:
                while rows := dialect.take(text, size, first):
                    yield Chunk(first, rows, min(1, cast(BinaryIO, text.buffer).tell() / length))
                    first += len(rows)
            except UnicodeError:
                cause = f"{cell_place(first)}: from here on, not all of it is {self.encoding} text"
                raise Question(cause, Answer("", {"encoding": "NAME"})) from None

    def rows(self, first: int, width: int) -> Iterator[Chunk]:
        """From row `first` on, each `width` cells long. A comment that spills over is emptied."""
        for start, rows, fraction in self.chunks():
            rows = rows[max(0, first - start) :]
            start = max(start, first)
            if set(map(len, rows)) - {width}:
                rows = [_fitted(row, width, start + k) for k, row in enumerate(rows)]
            yield Chunk(start, rows, fraction)

    def columns(self, first: int, width: int, wanted: Sequence[int], most: int) -> Work[list[Column]]:
        """Some columns from row `first` on, not yet cleaned.

        Reading stops well past `most` rows. The caller, which knows blank rows and comments from data,
        holds the exact limit.
        """
        numbers: list[dict[str, int]] = [defaultdict(count().__next__) for _ in wanted]
        codes: list[list[Ints]] = [[np.zeros(0, np.int32)] for _ in wanted]
        for start, rows, fraction in self.rows(first, width):
            if start - first > most + most // 10 + HEAD:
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
