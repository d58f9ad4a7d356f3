"""What the reader of each shape finds, and the cells that they all read alike."""

import re
from typing import NamedTuple

from model.errors import StudyError, quoted
from model.settings import AMOUNT
from model.space import Sentence, formulas
from model.space.formulas import Weight
from model.space.syntax import TextError
from model.tables import cells
from model.tables.layout import Layout
from model.tables.reader import Source

# These would pass for formulas: a missing value, a range, or what a spreadsheet has made a date of.
_NO_WEIGHT = re.compile(
    r"(?i)n/?a|nan|inf|none|null|true|false|unknown|x|[\d.]+([-–][\d.]+)+|\d+/\d+/\d+"
    r"|(\d+-)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(-\d+)?"
)


class Found(NamedTuple):
    sentences: list[Sentence]
    listed: tuple[int, ...] | None  # None unless the table says which grammars exist
    weights: dict[int, dict[str, Weight]]  # grammars' own, by setting and then by sentence


def weight_in(cell: str, source: Source, layout: Layout) -> Weight:
    """A number, or a formula of rates."""
    try:
        amount = cells.number(cell, layout.decimal) if layout.decimal else source.number(cell)
    except StudyError as error:
        if "could be" in error.cause or (_NO_WEIGHT.fullmatch(cell) and not layout.declared.is_exact):
            raise
    else:
        return float(AMOUNT.check(amount))
    try:
        if not formulas.names(cell):
            formulas.value(cell, {})
    except TextError as error:
        raise StudyError(f"{quoted(cell)} is not a number, or a formula: {error.fault}") from None
    return cell
