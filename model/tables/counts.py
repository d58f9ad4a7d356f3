"""Corpus counts, as in `5,120`, `12.5%` or `104 (2%)`, and the totals that people put beside them."""

import re
from collections.abc import Iterable

from model.errors import StudyError, quoted
from model.settings import AMOUNT
from model.tables import cells

_COUNT = re.compile(r"(\d[\d\s.,'’]*(?:[eE][-+]?\d+)?|[.,]\d+)\s*(%)?(?:\s*\([\d\s.,]+%?\))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # either a thousand or more, or three decimals
_TOTAL = re.compile(r"(?i)\b(sub-?)?tota(l[es]?|ux|al)\b|^(gesamt|insgesamt|summe|итого|всего|σ|∑)$")
_PERCENT = re.compile(r"(?i)[\s_(\[]*(%|\bper ?cent(age)?s?\b|\bpct\b)[\s)\]]*")
_SUMS = {"sum", "sums", "all", "n", "overall", "somme", "suma", "summa", "tot", "tokens", "all sentences"}


def is_count(cell: str) -> bool:
    return _COUNT.fullmatch(cell) is not None


def is_percentage(cell: str) -> bool:
    found = _COUNT.fullmatch(cell)
    return bool(found and found[2])


def _figures(cell: str) -> str:
    found = _COUNT.fullmatch(cell)
    if found is None:
        raise StudyError(f"{quoted(cell)} is not a count")
    return found[1].strip()


def amount(cell: str, decimal: str | None) -> float:
    """The number in a cell, with this decimal mark. A percentage is left as it is written."""
    return float(AMOUNT.check(cells.number(_figures(cell), decimal)))


def doubtful(counts: Iterable[str]) -> str | None:
    """The first whose value depends on the decimal mark."""
    return next((cell for cell in counts if _GROUPED.fullmatch(_figures(cell))), None)


def decimal_mark(counts: Iterable[str]) -> str | None:
    """The decimal mark that some counts show, or that they rule out the other for."""
    distinct = set(counts)
    figures = set(map(_figures, distinct))
    has_whole = any(text.isdecimal() and int(text) for text in figures)
    marks = set()
    for text in figures:
        own = re.findall("[.,]", text)
        if not own:
            continue
        other = "," if own[-1] == "." else "."
        if _GROUPED.fullmatch(text):
            # Beside whole numbers, a decimal would have lost its last zero.
            marks |= {other} if has_whole and text.endswith("0") else set()
        else:
            marks.add(other if own.count(own[-1]) > 1 else own[-1])
    for cell in filter(is_percentage, distinct):  # none runs into thousands
        marks.update(re.findall("[.,]", _figures(cell))[-1:])
    return marks.pop() if len(marks) == 1 else None


def is_total(label: str) -> bool:
    """Whether the label of a row or a column can only be that of totals."""
    return _TOTAL.search(label) is not None


def may_be_total(label: str) -> bool:
    """Whether it is a word for totals that could also be a sentence or a language."""
    return label.casefold().strip(" .:") in _SUMS


def without_percent(heading: str) -> str:
    """`Swedish` for `Swedish (%)`."""
    return _PERCENT.sub(" ", heading).strip()
