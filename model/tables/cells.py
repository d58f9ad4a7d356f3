"""Single cells, as people and spreadsheets write them."""

import re
from collections.abc import Sequence

from model.errors import StudyError, quoted
from model.settings import AMOUNT

_FORMULA = re.compile(r"'*[=+\-@#\t\r]")
_TICKS = {"x", "×", "1", "true", "yes", "y", "✓", "✔", "+", "1.0", "vrai", "wahr", "verdadero"}
_BLANKS = {"", "0", "false", "no", "n", "-", "–", "0.0", "faux", "falsch", "falso"}


HASH_ROW = (
    "this row begins with #, like a comment, but reads as a sentence; delete it, put ' before the #, "
    'or say which with hash_rows = "comments" or "sentences"'
)


def guarded(text: str) -> str:
    """Text that would be run as a formula or skipped as a comment gets an apostrophe, which `unguarded`
    takes off.
    """
    return "'" + text if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_total(text: str) -> bool:
    """Whether it labels the row of sums that people put under a table."""
    return text.strip().casefold() in ("total", "totals", "grand total")


def is_tick(text: str) -> bool:
    """Whether it says yes or no."""
    return text.strip().casefold() in _TICKS | _BLANKS


def tick(text: str) -> bool:
    if not is_tick(text):
        raise StudyError(f"{quoted(text)} is not a tick; use x, 1 or TRUE, or leave the cell empty")
    return text.strip().casefold() in _TICKS


def number(text: str, decimal: str | None = None) -> float:
    """A number with either decimal mark.

    `decimal` settles cases such as 1,234, which are otherwise refused.
    """
    digits = re.sub(r"(?<=\d)[\s'’](?=\d{3}\b)", "", text.strip()).replace("−", "-")
    marks = re.findall(r"[.,]", digits)
    grouped = re.fullmatch(r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?", digits)
    if grouped and len(marks) == 1 and decimal is None and grouped[1] == ",":
        raise StudyError(
            f"{quoted(text)} could be {digits.replace(',', '.')} or {digits.replace(',', '')}; "
            f"write one of those"
        )
    if grouped and (len(marks) > 1 or grouped[1] != (decimal or ".")):
        digits = digits.replace(grouped[1], "")
    if not re.fullmatch(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", digits):
        raise StudyError(f"{quoted(text)} is not a number")
    return float(digits.replace(",", "."))


def spelled(amount: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(amount).removesuffix(".0")


def tags(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag.strip() for tag in re.split(r"[,;]", text) if tag.strip()))


def costs(text: str) -> list[float]:
    """One for each mask, as in `1 or 2.5`."""
    parts = re.split(r"(?i)\s*(?:\bor\b|;|,\s|\s)\s*", text.strip())
    return [AMOUNT.check(number(part)) for part in parts if part]


def spelled_costs(amounts: Sequence[float]) -> str:
    return " or ".join(map(spelled, amounts))
