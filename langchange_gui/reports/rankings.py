"""A ranked list with a bar in each row, as plain data. Its rows are worded only when they are looked at."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.report import Report

SIDE_COLOURS = other_colour(0), other_colour(1)  # of a bar below its origin, and of one above


class Row(NamedTuple):
    name: str
    value: float  # where its bar ends; NaN for no bar
    figure: str  # the value in words
    error: float = 0.0
    remark: str = ""  # a few words beside the figure, or on a second line
    warning: str = ""  # at the head of that second line
    tips: bool = False  # whether the remark gives a tipping point


class Rows(NamedTuple):
    """Rows whose bars share a scale."""

    heading: str
    unit: str
    length: int
    row: Callable[[int], Row]  # at each rank
    key: Callable[[int], Hashable]  # by which a row stays selected when the ranking changes
    low: float
    high: float
    origin: float = 0.0  # where every bar begins
    first: int | None = None  # how many are shown until the rest are asked for; by default, all
    sides: tuple[str, str] = ("lowers it", "raises it")  # what a bar below the origin means, and one above
    preferred: int = 0  # the rank that is selected until the user picks another

    def colour(self, row: Row) -> str:
        return SIDE_COLOURS[int(row.value > self.origin)]


@dataclass(frozen=True, eq=False, kw_only=True)
class RankedReport(Report):
    groups: Sequence[Rows]
