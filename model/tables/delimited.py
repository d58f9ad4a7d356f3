"""Cutting lines of text into cells, where quotation marks may enclose a cell or be part of one."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TextIO

from model.tables.cells import Row, cell_place
from model.tables.declarations import is_declaration
from model.tables.questions import Answer, Question

csv.field_size_limit(2**30)

# A code fence, or the rule under a Markdown table's header.
_MARKUP = re.compile(r"\s*(?:(?:```+|~~~+)\s*\w*|\|?(?:\s*:?-{3,}:?\s*\|)+(?:\s*:?-{3,}:?)?)\s*")
_AS_TEXT = Answer("Quotation marks are part of the text", {"quotes": False})
_ENCLOSING = Answer("They enclose one cell", {"quotes": True})


def usual_width(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """How many lines the separator cuts into the same number of cells, 2 or more, and that number."""
    rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
    widths = Counter(map(len, rows))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 1))


@dataclass(frozen=True)
class Dialect:
    separator: str
    width: int  # of most rows
    quotes: bool | None  # whether they enclose cells; None to judge each line

    def take(self, text: TextIO, count: int, first: int) -> list[Row]:
        """The rows that begin in the next `count` lines. `first` numbers the first, for messages."""
        lines = list(islice(text, count))
        joined = "".join(lines)
        if "```" in joined or "~~~" in joined or "---" in joined:
            lines = ["\n" if _MARKUP.fullmatch(line) else line for line in lines]
        if '"' not in joined or self.quotes is False:
            return self._plain(lines)
        rows = self._quoted(lines)
        if len(rows) == len(lines) and set(map(len, rows)) <= {0, self.width}:
            return rows
        rows, waiting = [], deque(lines)
        while waiting:
            rows.append(self._next_row(waiting, text, first + len(rows)))
        return rows

    def _plain(self, lines: Iterable[str]) -> list[Row]:
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, quoting=csv.QUOTE_NONE)
        return list(reader)

    def _reader(self, lines: Iterable[str]) -> Iterator[Row]:
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)

    def _quoted(self, lines: Iterable[str]) -> list[Row]:
        """None at all if a quotation mark is out of place."""
        try:
            return list(self._reader(lines))
        except csv.Error:
            return []

    def _is_whole(self, line: str) -> bool:
        return line.count(self.separator) == self.width - 1

    def _next_row(self, waiting: deque[str], text: TextIO, number: int) -> Row:
        line = waiting.popleft()
        alone = self._quoted([line])
        if alone and (len(alone[0]) == self.width or not self._is_whole(line)):
            return alone[0]
        taken = [line]

        def lines() -> Iterator[str]:
            yield line
            while following := waiting.popleft() if waiting else text.readline():
                taken.append(following)
                yield following

        # Tabs are rarely inside a cell, and corpus tools write them with no quoting at all.
        if self.separator == "\t" and self.quotes is None and self._is_whole(line):
            following = next(filter(str.strip, waiting), "")
            if not following and (following := text.readline()):
                waiting.append(following)
            if alone or not following or self._is_whole(following) or following.startswith("#"):
                return self._plain([line])[0]
        try:
            row = next(self._reader(lines()))
        except csv.Error as error:
            cause = f'{cell_place(number)}: a quotation mark (") is out of place: {error}'
            raise Question(cause, _AS_TEXT) from None
        filled = list(filter(str.strip, taken))
        if (
            self.quotes is None
            and len(filled) > 1
            and all(map(self._is_whole, filled))
            and not is_declaration(row)
        ):
            cause = f"quotation marks enclose {len(filled)} lines here, each of which looks like a row"
            raise Question(f"{cell_place(number)}: {cause}", _AS_TEXT, _ENCLOSING)
        return row
