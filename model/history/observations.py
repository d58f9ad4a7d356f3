"""From a table as it was written to counts by year."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.errors import StudyError, at, quoted, unknown
from model.history.columns import MISSING, chosen, values_of
from model.study.columns import Columns
from model.study.history import History
from model.tables import cells, dates
from model.tables.layout import heading_key
from model.tables.reader import Column
from model.tables.records import Records
from model.work import remembered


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


@dataclass(frozen=True, eq=False)
class Observations:
    years: Floats  # a period's middle
    shares: Floats
    totals: Floats | None  # None where there are only percentages
    contexts: Labels
    colours: Labels
    left_out: Mapping[str, int]  # rows, by reason
    notes: Sequence[str] = ()  # on how the table was read

    def __len__(self) -> int:
        return len(self.years)

    def only(self, rows: Bools, reason: str = "") -> "Observations":
        totals = None if self.totals is None else self.totals[rows]
        left_out = (
            {**self.left_out, reason: int((~rows).sum())} if reason and not rows.all() else self.left_out
        )
        labels = self.contexts[rows], self.colours[rows]
        return Observations(self.years[rows], self.shares[rows], totals, *labels, left_out, self.notes)

    @property
    def left_out_in_words(self) -> str:
        return ", ".join(f"{count:,} ({reason})" for reason, count in self.left_out.items())

    def intervals(self) -> tuple[Floats, Floats]:
        """Wilson's 95% interval for each row by itself."""
        if self.totals is None:
            return self.shares, self.shares
        pull = 1.959964**2 / self.totals
        reach = np.sqrt(pull * (self.shares * (1 - self.shares) + pull / 4))
        return (self.shares + pull / 2 - reach) / (1 + pull), (self.shares + pull / 2 + reach) / (1 + pull)


def label_key(text: str) -> str:
    """ "Prose" is "prose", but "X V s" is not "X V S": only ordinary words, in ordinary cases, lose
    their case.
    """
    is_word = re.search(r"[^\W\d_]{4}", text) and text in (
        text.lower(),
        text.upper(),
        text.capitalize(),
        text.title(),
    )
    return text.casefold() if is_word else text


def observations(history: History, by_colour: bool = False) -> Observations:
    """Tokens are added up by year, context and text; `by_colour` keeps their colours apart too, for
    drawing.
    """
    if history.rows is None or not len(history.rows):
        raise StudyError("there are no observations yet", ("history",))
    return _observations(history.rows, history.columns, history.filters, history.colour, by_colour)


@remembered(4)
def _observations(
    records: Records, given: Columns, filters: dict[str, tuple[str, ...]], colour: str | None, by_colour: bool
) -> Observations:
    columns, table = chosen(records, given), _Table(records)
    for heading, values in filters.items():
        with at("history", "filters"):
            table.leave_out(~table.among(heading, values), "filtered out")
    if not columns.year:
        raise StudyError("is required", ("history", "columns", "year"))
    if columns.end:
        first, last = table.read("year", columns.year, _begins), table.read("end", columns.end, _ends)
        table.refuse(last < first, lambda row: "the period ends before it begins")
        years: Floats = (first + last) / 2
    else:
        years = table.read("year", columns.year, lambda text: sum(dates.span(text)) / 2)
    shares, totals = _shares(table, columns)
    table.leave_out(
        np.isnan(years) | np.isnan(shares if totals is None else totals + np.nan_to_num(shares, posinf=0)),
        "incomplete",
    )
    if totals is not None:
        table.leave_out(totals == 0, "0 of 0")
    table.leave_out(np.isnan(shares), "incomplete")

    contexts = table.labels("context", columns.context)
    colours = table.labels("colour", colour) if colour else contexts
    found = Observations(
        years, shares, totals, contexts, colours, table.left_out, list(table.notes.values())
    ).only(table.kept)
    if columns.token:
        groups = [
            found.contexts,
            table.labels("unit", columns.unit)[table.kept],
            *([found.colours] if by_colour else []),
        ]
        found = _added_up(found, [labels.codes for labels in groups])
    return found


def _begins(text: str) -> float:
    return dates.span(text)[0]


def _ends(text: str) -> float:
    return dates.span(text)[1]


def _count(text: str) -> float:
    grouped = re.fullmatch(
        r"[1-9]\d{0,2}([.,]\d{3})+", text
    )  # a count is whole, so this mark groups thousands
    count = cells.number(re.sub(r"[.,]", "", text) if grouped else text)
    if not 0 <= count <= 1e15 or count != round(count):
        raise StudyError(f"{quoted(text)} is not a count, which is a whole number of 0 or more")
    return count


def _part(whole: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        share = cells.number(text.removesuffix("%").replace(",", ".")) / (
            100 if text.endswith("%") else whole
        )
        if not 0 <= share <= 1:
            raise StudyError(f"{quoted(text)} is not between 0 and {whole:g}")
        return share

    return read


def _shares(table: "_Table", columns: Columns) -> tuple[Floats, Floats | None]:
    if columns.token:
        with at("history", "columns", "counted"):
            if not columns.counted:
                raise StudyError(f"say which values of {columns.token} are counted")
            counted = table.among(columns.token, columns.counted)
        return counted + table.read("token", columns.token, lambda text: 0.0), np.ones(len(counted))
    totals = table.sum("total", columns.total) if columns.total else None
    if not columns.count:
        role, heading, whole = (
            ("percent", columns.percent, 100) if columns.percent else ("proportion", columns.proportion, 1)
        )
        return table.read(role, heading or "", _part(whole)), totals
    counts = table.sum("count", columns.count)
    if totals is None:
        if not columns.other:
            raise StudyError(
                "a count needs its total, or the count of the other variants", ("history", "columns")
            )
        totals = counts + table.sum("other", columns.other)
    limit = totals
    table.refuse(
        counts > totals, lambda row: f"the count, {counts[row]:.0f}, is above its total, {limit[row]:.0f}"
    )
    with np.errstate(invalid="ignore"):
        return counts / totals, totals


def _added_up(tokens: Observations, groups: Sequence[Ints]) -> Observations:
    key = np.unique(tokens.years, return_inverse=True)[1]
    for codes in groups:
        key = np.unique(key * (codes.max(initial=0) + 1) + codes, return_inverse=True)[1]
    first, totals = np.unique(key, return_index=True)[1], np.bincount(key).astype(float)
    shares = np.bincount(key, tokens.shares) / totals
    return replace(
        tokens,
        years=tokens.years[first],
        shares=shares,
        totals=totals,
        contexts=tokens.contexts[first],
        colours=tokens.colours[first],
    )


class _Table:
    def __init__(self, records: Records) -> None:
        self.records = records
        self.kept = np.ones(len(records), dtype=bool)
        self.left_out: dict[str, int] = {}
        self.notes: dict[int, str] = {}  # by column

    def leave_out(self, rows: Bools, reason: str) -> None:
        if count := int((rows & self.kept).sum()):
            self.left_out[reason] = self.left_out.get(reason, 0) + count
            self.kept &= ~rows

    def refuse(self, rows: Bools, cause: Callable[[int], str]) -> None:
        if (rows := rows & self.kept).any():
            raise self.records.error(cause(int(rows.argmax())), int(rows.argmax()))

    def find(self, heading: str) -> int | None:
        headings = self.records.headings
        keys = list(map(heading_key, headings))
        if heading in headings:
            return headings.index(heading)
        return keys.index(heading_key(heading)) if heading_key(heading) in keys else None

    def position(self, role: str, heading: str) -> int:
        if (column := self.find(heading)) is None:
            place = (
                ("history", "colour") if role == "colour" else ("history", "columns", role) if role else ()
            )
            raise StudyError(unknown("column", heading, self.records.headings), place)
        return column

    def among(self, heading: str, wanted: Sequence[str]) -> Bools:
        column = self.position("", heading)
        values, codes = self._spellings(column)
        keys, chosen = list(map(label_key, values)), list[str]()
        for value in wanted:
            alike = {key for key in keys if key == label_key(value)} or {
                key for key in keys if key.casefold() == value.casefold()
            }
            if len(alike) != 1:
                raise StudyError(
                    unknown(
                        f"{heading} called", value, values_of(self.records, self.records.headings[column])
                    )
                )
            chosen += alike
        return np.asarray(np.isin(keys, chosen)[codes])

    def _spellings(self, column: int) -> Column:
        """A column of labels, noting any that differ only in case and yet are kept apart."""
        first: dict[str, str] = {}
        for value in self.records.columns[column].values:
            if label_key(other := first.setdefault(value.casefold(), value)) != label_key(value):
                self.notes[column] = (
                    f"In {self.records.headings[column]}, “{other}” and “{value}” are taken to be different."
                )
        return self.records.columns[column]

    def labels(self, role: str, heading: str | None) -> Labels:
        if not heading:
            return Labels([""], np.zeros(len(self.kept), int))
        values, codes = self._spellings(self.position(role, heading))
        first: dict[str, int] = {}
        same = np.array([first.setdefault(label_key(value), k) for k, value in enumerate(values)])
        used, codes = np.unique(same[codes], return_inverse=True)
        return Labels([values[k] for k in used.tolist()], codes)

    def read(self, role: str, heading: str, parse: Callable[[str], float]) -> Floats:
        column = self.position(role, heading)
        values, codes = self.records.columns[column]
        parsed = np.full(len(values), np.nan)
        for k in np.unique(codes[self.kept]).tolist():
            try:
                parsed[k] = (
                    np.nan
                    if values[k].casefold() in MISSING[: 3 if role == "token" else None]
                    else parse(values[k])
                )
            except StudyError as error:
                raise self.records.error(
                    error.cause, int(((codes == k) & self.kept).argmax()), column
                ) from None
        return parsed[codes]

    def sum(self, role: str, expression: str) -> Floats:
        """Columns joined by + and -.

        A heading may itself hold either sign, so the longest that fits is taken.
        """
        parts, total, sign = re.split(r"([-+−])", expression), np.zeros(len(self.kept)), 1
        while parts:
            ends = range(len(parts), 0, -2)
            end = next((end for end in ends if self.find("".join(parts[:end]).strip()) is not None), 1)
            total += sign * self.read(role, "".join(parts[:end]).strip(), _count)
            sign, parts = 1 if parts[end : end + 1] == ["+"] else -1, parts[end + 1 :]
        self.refuse(total < 0, lambda row: f"{expression} is {total[row]:.0f}, below zero")
        return total
