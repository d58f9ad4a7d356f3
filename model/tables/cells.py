"""Single cells, as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from model.errors import StudyError, quoted
from model.settings import AMOUNT

Row = list[str]

_FORMULA = re.compile(r"'*[=+\-@#\t\r]")
_TICKS = {"x", "×", "1", "true", "yes", "y", "✓", "✔", "+", "1.0", "vrai", "wahr", "verdadero"}
_BLANKS = {"", "0", "false", "no", "n", "-", "–", "0.0", "faux", "falsch", "falso"}
_ERROR = re.compile(r"#(?:N/A|DIV/0!|NAME\?|(?:NULL|NUM|REF|VALUE|SPILL|CALC|FIELD|BLOCKED|UNKNOWN)!)")


def cell_place(row: int, column: int | None = None, headings: Sequence[str] = ()) -> str:
    """Such as "row 2, column 3 (weight)". Rows are counted from 1, and columns given from 0."""
    place = f"row {row}" + ("" if column is None else f", column {column + 1}")
    if column is not None and column < len(headings) and headings[column] not in ("", f"column {column + 1}"):
        place += f" ({headings[column]})"
    return place


def cell_error(cause: str, row: int, column: int | None = None, headings: Sequence[str] = ()) -> StudyError:
    return StudyError(f"{cell_place(row, column, headings)}: {cause}")


def cleaned(cell: str) -> str:
    return unguarded(cell.replace("\xa0", " ").strip().strip("\ufeff\u200b\0"))


def composed(text: str) -> str:
    """The form in which texts are compared: é is é, whether it is one character or two."""
    return unicodedata.normalize("NFC", text)


class Spellings:
    """Gives texts that differ only in how their accents are composed the spelling that came first.

    A table that is consistent keeps its own spelling, which is what a saved study refers to.
    """

    def __init__(self) -> None:
        self._first: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        return text if text.isascii() else self._first.setdefault(composed(text), text)


def is_error(text: str) -> bool:
    """Whether it is what a spreadsheet shows for a formula that failed, such as #DIV/0!."""
    return _ERROR.fullmatch(text.strip()) is not None


def failed_formula(text: str) -> str:
    """The cause to give for such a cell."""
    return f"{text.strip()} is a spreadsheet's error; mend the formula, or clear the cell"


def begins_comment(cell: str) -> bool:
    return cell.lstrip().startswith("#") and not is_error(cell)


def is_comment(row: Row) -> bool:
    return begins_comment(next(filter(str.strip, row), ""))


def guarded(text: str) -> str:
    """Text that would be run as a formula or skipped as a comment gets an apostrophe, which `unguarded`
    takes off.
    """
    return "'" + text if _FORMULA.match(text) or _is_guarded_total(text) else text


def guarded_sentence(text: str) -> str:
    """`guarded`, and also against being left out as a row of totals."""
    return "'" + text if is_total(text) else guarded(text)


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and (_FORMULA.match(text) or _is_guarded_total(text)) else text


def _is_guarded_total(text: str) -> bool:
    return text.startswith("'") and is_total(text.lstrip("'"))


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


def tags(text: str, spelling: Callable[[str], str] = str) -> tuple[str, ...]:
    """Those in a list with commas or semicolons between. One that holds either stands in quotes."""
    parts = re.findall(r'\s*"([^"]*[,;][^"]*)"\s*(?![^,;])|([^,;]+)', text)
    found = (enclosed or plain.strip() for enclosed, plain in parts)
    return tuple(dict.fromkeys(spelling(tag) for tag in found if tag))


def spelled_tags(given: Sequence[str]) -> str:
    return ", ".join(f'"{tag}"' if re.search("[,;]", tag) else tag for tag in given)


def costs(text: str) -> list[float]:
    """One for each mask, as in `1 or 2.5`."""
    parts = re.split(r"(?i)\s*(?:\bor\b|;|,\s|\s)\s*", text.strip())
    return [AMOUNT.check(number(part)) for part in parts if part]


def spelled_costs(amounts: Sequence[float]) -> str:
    return " or ".join(map(spelled, amounts))
