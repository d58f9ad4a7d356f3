"""Each row's share and total, from counts, rates, percentages or tokens."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from model.arrays import Floats
from model.errors import StudyError, at, quoted
from model.history.table import NO_VALUE, Table
from model.study.columns import Columns
from model.tables import cells
from model.tables.layout import heading_key
from model.tables.questions import Answer, Question

_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*")
_RATE_HEADING = re.compile(r"\b(pm[wt]?|p[tk]w|ipm|wpm|per|rates?|norm\w*|rel\w*)\b|%")
_AS_RATES = Answer("They are rates", {"columns.amounts": "rates"})
_Parser = Callable[[str], float]


def shares_of(table: Table, columns: Columns) -> tuple[Floats, Floats | None]:
    """Each row's share, and its total if there is one. A token is a share of 0 or 1, out of its weight."""
    if columns.token:
        return _tokens(table, columns.token, columns)
    if columns.count:
        return _counts(table, columns.count, columns)
    if columns.percent:
        shares = table.read(table.position("percent", columns.percent), partial(_part, 100))
    else:
        shares = table.read(table.position("proportion", columns.proportion or ""), partial(_part, 1))
    if not columns.total:
        return shares, None
    return shares, _amounts(table, "total", columns.total, _parser(table, columns, ["total"]))


def _tokens(table: Table, heading: str, columns: Columns) -> tuple[Floats, Floats]:
    column = table.position("token", heading)
    with at("history", "columns", "counted"):
        if not columns.counted:
            answers = [
                Answer(f"Count {value}", {"columns.counted": value})
                for value in table.values(column)[:4]
                if value.casefold() not in NO_VALUE
            ]
            raise Question(f"say which values of {heading} are counted", *answers)
        counted = table.among(heading, columns.counted)
    shares = counted + table.read(column, lambda text: 0.0, NO_VALUE)
    if not columns.weight:
        return shares, np.ones(len(shares))
    table.leave_out(table.where(column, cells.is_total), "totals")
    in_use = table.kept & ~np.isnan(shares)
    weights = _amounts(table, "weight", columns.weight, _parser(table, columns, ["weight"]))
    # Leaving out one variant's row would hand its share to the others.
    if (lacking := in_use & np.isnan(weights)).any():
        cause = f"{columns.weight} is missing; write 0, or remove every variant's row for this date"
        raise table.records.located(StudyError(cause), int(lacking.argmax()))
    return shares, weights


def _counts(table: Table, expression: str, columns: Columns) -> tuple[Floats, Floats]:
    parse = _parser(table, columns, ["count", "total" if columns.total else "other"])
    counts = _amounts(table, "count", expression, parse)
    if columns.total:
        totals = _amounts(table, "total", columns.total, parse)
    elif columns.other:
        totals = counts + _amounts(table, "other", columns.other, parse)
    else:
        raise StudyError(
            "a count needs its total, or the count of the other variants", ("history", "columns")
        )
    table.refuse(
        counts > totals, lambda row: f"the count, {counts[row]:.15g}, is above its total, {totals[row]:.15g}"
    )
    with np.errstate(invalid="ignore", divide="ignore"):
        return counts / totals, totals


def _amounts(table: Table, role: str, expression: str, parse: _Parser) -> Floats:
    amounts = table.sum(role, expression, parse)
    table.refuse(amounts < 0, lambda row: f"{expression} is {amounts[row]:.15g}, below zero")
    return amounts


def _parser(table: Table, columns: Columns, roles: Sequence[str]) -> _Parser:
    """What reads the amounts in these roles' columns, all of which are written the same way."""
    expressions = {role: getattr(columns, role) for role in roles if getattr(columns, role)}
    used = [column for role, text in expressions.items() for _, column in table.terms(role, text)]
    texts = {text: column for column in reversed(used) for text in reversed(table.values(column))}
    if columns.amounts == "rates":
        return partial(_rate, _decimal_mark(list(texts)))
    headings = [table.records.headings[column] for column in used]
    if columns.amounts is None and (text := _doubtful(list(texts)[::-1], headings, "total" in roles)):
        question = Question(
            f"is {quoted(text)} a count of {re.sub('[.,]', '', text)}, or a rate with three decimals?",
            _AS_RATES,
            Answer("They are counts", {"columns.amounts": "counts"}),
        )
        raise table.at_value(question, texts[text], text)
    return _count


def _decimal_mark(texts: Sequence[str]) -> str | None:
    """The mark in any number where it cannot be grouping thousands."""
    for text in texts:
        if (found := re.search(r"([.,])\d+$", text)) and not _GROUPED.fullmatch(text):
            return found[1]
    return None


def _doubtful(texts: Sequence[str], headings: Sequence[str], has_total: bool) -> str | None:
    """A number such as 1.250, if the rest of the table does not show that its mark groups thousands."""
    grouped = [text for text in texts if _GROUPED.fullmatch(text)]
    if not grouped or any(len(text) > 7 for text in grouped):  # 1.250.000
        return None
    if any(_RATE_HEADING.search(heading_key(heading)) for heading in headings):
        return grouped[0]
    whole = [int(text) for text in texts if text.isdecimal() and int(text)]
    # Fixed decimals would write 4 as 4.000, and loose ones would write 1.250 as 1.25.
    if whole and (max(whole) >= 100 or any(text.endswith("0") for text in grouped)):
        return None
    if has_total and all("," in text for text in grouped):
        return None
    return grouped[0]


def _count(text: str) -> float:
    number = cells.number(re.sub(r"[.,]", "", text) if _GROUPED.fullmatch(text) else text)
    count = float(f"{number:.15g}")  # beyond that is a spreadsheet's noise, as in 7.000000000000001
    cause = f"{quoted(text)} is not a count, which is a whole number of 0 or more"
    if not 0 <= count <= 1e15:
        raise StudyError(cause)
    if count != round(count):
        raise Question(f"{cause}; are these rates, such as hits a million words?", _AS_RATES)
    return count


def _rate(decimal: str | None, text: str) -> float:
    rate = cells.number(text.removesuffix("%"), decimal or ("," if text.count(",") == 1 else "."))
    if not 0 <= rate <= 1e15:
        raise StudyError(f"{quoted(text)} is not a rate, which is a number of 0 or more")
    return rate


def _part(whole: float, text: str) -> float:
    share = cells.number(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else whole)
    if not 0 <= share <= 1:
        raise StudyError(f"{quoted(text)} is not between 0 and {whole:g}")
    return share
