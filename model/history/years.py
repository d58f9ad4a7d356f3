"""The year of each observation, with a question wherever a date may not be what it seems."""

import re
from collections.abc import Sequence

import numpy as np

from model.arrays import Floats
from model.errors import StudyError, first_few, quoted, spell
from model.history.table import MISSING, Table, label_key
from model.study.columns import Columns
from model.tables import dates
from model.tables.questions import Answer, Question

_UNDATED = ("undated", "unknown", "n.d.", "nd", "no date", "z")  # z is CorpusSearch's "none of these"
_CODES = (0, -1, -9, -99, -999, -9999, 9999)  # that databases write for "no date"
_AS_YEARS = {"columns.dates": "years"}


def years_of(table: Table, columns: Columns) -> Floats:
    """Each row's year, or its period's middle; NaN where there is none. Undated rows are left out."""
    if not columns.year:
        raise StudyError("is required", ("history", "columns", "year"))
    terms = table.terms("year", columns.year)
    if len(terms) > 1:
        return table.sum("year", columns.year, lambda text: sum(dates.span(text)) / 2)
    start = terms[0][1]
    end = table.position("end", columns.end) if columns.end else start
    marks = {label_key(mark).casefold() for mark in (*_UNDATED, *columns.undated)}
    marks -= {label_key(name).casefold() for name in columns.periods}
    for column in (start, end):
        table.leave_out(table.where(column, lambda text: label_key(text).casefold() in marks), "undated")
        table.leave_out_errors(column)

    spans = _spans(table, start, columns) | _spans(table, end, columns)
    first = table.read(start, lambda text: spans[text][0])
    last = table.read(end, lambda text: spans[text][1])
    before_the_era = (first <= 0) & (last <= 0)  # where people write the ends in either order
    table.refuse((last < first) & ~before_the_era, lambda row: "the period ends before it begins")
    if columns.dates is None:
        _ask_if_code(table, start, spans, columns)
        _ask_if_centuries(table, start, columns)
    return (first + last) / 2


def _spans(table: Table, column: int, columns: Columns) -> dict[str, tuple[float, float]]:
    named = {label_key(name): years for name, years in columns.periods.items()}
    spans: dict[str, tuple[float, float]] = {}
    failures: dict[str, StudyError] = {}
    for text in table.values(column):
        if text.casefold() in MISSING:
            continue
        try:
            spans[text] = dates.span(named.get(label_key(text), text))
            if columns.dates == "centuries" and _is_bare(text) and label_key(text) not in named:
                spans[text] = dates.century(spans[text][0])
        except StudyError as error:
            failures[text] = error
    for text, failure in failures.items():
        raise table.at_value(_with_answers(failure, list(failures), columns), column, text)
    return spans


def _with_answers(failure: StudyError, texts: Sequence[str], columns: Columns) -> StudyError:
    """What is not a date may be a mark for having none, or the name of a period."""
    if any(re.search(r"\d{3}", text) for text in texts) or len(texts) > 30:
        return failure
    pattern = {spell(("columns", "periods", text)): "YEAR" for text in texts}
    if len(texts) > 1:
        cause = f"{failure.cause}; give the years of {first_few(texts[:8], len(texts))}"
        return Question(cause, Answer("", pattern))
    return Question(failure.cause, _no_date(texts[0], columns), Answer("", pattern))


def _no_date(text: str, columns: Columns) -> Answer:
    marks = [*columns.undated, text] if columns.undated else text
    return Answer(f"{text} means no date", {"columns.undated": marks})


def _is_bare(text: str) -> bool:
    return re.fullmatch(r"\d+(\.0+)?", text) is not None


def _ask_if_code(table: Table, column: int, spans: dict[str, tuple[float, float]], columns: Columns) -> None:
    """A 0 or 9999 that stands further from the other dates than they do from each other."""
    years = np.unique([year for span in spans.values() for year in span if year not in _CODES])
    for text in table.values(column):
        if text in spans and spans[text][0] in _CODES and len(years):
            distance = np.abs(years - spans[text][0]).min()
            if distance > max(np.diff(years).max(initial=0), 100):
                question = Question(
                    f"{quoted(text)} lies far from every other date; is it a year, or a mark for no date?",
                    _no_date(text, columns),
                    Answer("It is a year", _AS_YEARS),
                )
                raise table.at_value(question, column, text)


def _ask_if_centuries(table: Table, column: int, columns: Columns) -> None:
    texts = [text for text in table.values(column) if text.casefold() not in MISSING]
    if not texts or columns.periods or not all(map(_is_bare, texts)):
        return
    numbers = set(map(float, texts))
    if max(numbers) <= 21 and (min(numbers) > 1 or min(numbers - {0}, default=0) > 10):
        question = Question(
            f"the dates run from {min(numbers):g} to {max(numbers):g}; are they centuries or years?",
            Answer("They are centuries", {"columns.dates": "centuries"}),
            Answer("They are years", _AS_YEARS),
        )
        raise table.at_value(question, column, texts[0])
