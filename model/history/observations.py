"""From a table as it was written to counts by year."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from model.arrays import Bools, Floats, Ints
from model.errors import StudyError, at
from model.history.amounts import shares_of
from model.history.columns import chosen
from model.history.table import Labels as Labels
from model.history.table import Table
from model.history.table import label_key as label_key
from model.history.years import years_of
from model.study.columns import Columns
from model.study.history import History
from model.tables.questions import Answer, Question
from model.tables.records import Records
from model.work import cached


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


def observations(history: History, by_colour: bool = False) -> Observations:
    """Tokens are added up by year, context and text; `by_colour` keeps their colours apart too, for
    drawing.
    """
    if history.rows is None or not len(history.rows):
        raise StudyError("there are no observations yet", ("history",))
    return _observations(history.rows, history.columns, history.filters, history.colour, by_colour)


@cached(4)
def _observations(
    records: Records,
    given: Columns,
    filters: Mapping[str, tuple[str, ...]],
    colour: str | None,
    by_colour: bool,
) -> Observations:
    columns, table = chosen(records, given), Table(records)
    _fill_down(table, columns)
    for heading, values in filters.items():
        with at("history", "filters"):
            table.leave_out(~table.among(heading, values), "filtered out")
    years = years_of(table, columns)
    table.leave_out(np.isnan(years), "incomplete")
    if columns.context:
        table.leave_out_errors(table.position("context", columns.context))
    shares, totals = shares_of(table, columns)
    if totals is not None:
        table.leave_out(np.isnan(totals), "incomplete")
        if not columns.token:
            table.leave_out(totals == 0, "0 of 0")
    table.leave_out(np.isnan(shares), "incomplete")

    contexts = table.labels("context", columns.context)
    colours = table.labels("colour", colour) if colour else contexts
    notes = list(table.notes.values())
    found = Observations(years, shares, totals, contexts, colours, table.left_out, notes).only(table.kept)
    if columns.token:
        groups = [found.contexts, table.labels("unit", columns.unit)[table.kept]]
        if by_colour:
            groups.append(found.colours)
        found = _added_up(found, [labels.codes for labels in groups])
    else:
        _ask_if_variants(found, table, columns)
    return replace(found, totals=None) if columns.amounts == "rates" else found


def _fill_down(table: Table, columns: Columns) -> None:
    """Merged cells, once saved as text, leave a label on only the first row of its group."""
    headings = [columns.year, columns.end, columns.context]
    if columns.token:
        headings.append(columns.unit)
    if columns.weight:
        headings.append(columns.token)
    for column in (table.records.find(heading) for heading in headings if heading):
        if column is None:
            continue
        if columns.fill_down:
            table.fill_down(column)
        elif columns.fill_down is None and _heads_groups(table, column):
            question = Question(
                "do the blank cells in this column repeat the cell above them?",
                Answer("They repeat it", {"columns.fill_down": True}),
                Answer("They are blank", {"columns.fill_down": False}),
            )
            raise table.at_value(question, column, "")


def _heads_groups(table: Table, column: int) -> bool:
    filled = table.where(column, bool)
    labels = table.columns[column].codes[filled]
    return bool(filled[0] and 1 < len(labels) <= len(filled) / 2 and np.diff(labels).all())


def _ask_if_variants(found: Observations, table: Table, columns: Columns) -> None:
    """Rows whose shares make a whole at every date are a date's variants, and pooled they never change."""
    key = _group_numbers(found.years, [found.contexts.codes])
    sizes = np.bincount(key)
    if len(sizes) < 3 or sizes.min() < 2 or len(np.unique(found.shares)) <= sizes.max():
        return
    rounding = 1e-9 if columns.count else 0.005 * sizes
    if (np.abs(np.bincount(key, found.shares) - 1) > rounding).any():
        return
    for column, heading in enumerate(table.records.headings):
        values = table.values(column)
        if len(values) == sizes.max() and heading not in columns.model_dump().values():
            settings = {
                "columns.token": heading,
                "columns.weight": columns.count or columns.percent or columns.proportion,
                "columns.amounts": columns.amounts or ("counts" if columns.count else "rates"),
            }
            question = Question(
                f"the rows of each date add up to 100%, so {heading} names variants; which is counted?",
                *(Answer(f"Count {value}", settings | {"columns.counted": value}) for value in values[:4]),
            )
            question.place = ("history", "columns")
            raise question


def _group_numbers(years: Floats, groups: Sequence[Ints]) -> Ints:
    key = np.unique(years, return_inverse=True)[1]
    for codes in groups:
        key = np.unique(key * (codes.max(initial=0) + 1) + codes, return_inverse=True)[1]
    return key


def _added_up(tokens: Observations, groups: Sequence[Ints]) -> Observations:
    assert tokens.totals is not None
    key = _group_numbers(tokens.years, groups)
    first = np.unique(key, return_index=True)[1]
    totals = np.bincount(key, tokens.totals).astype(float)
    with np.errstate(invalid="ignore"):
        shares = np.bincount(key, tokens.shares * tokens.totals) / totals
    sums = replace(
        tokens,
        years=tokens.years[first],
        shares=shares,
        totals=totals,
        contexts=tokens.contexts[first],
        colours=tokens.colours[first],
    )
    return sums.only(totals > 0, "0 of 0")
