"""Values found for a setting: short enough to say, and still on the right side of an edge."""

import math
from typing import Literal

from langchange_gui.reports.words import number_in_words
from model.study.numeric import required_range
from model.study.paths import Setting


def is_share(setting: Setting) -> bool:
    """Whether its values are said as percentages."""
    return required_range(setting).scale == "percent"


def rounded(setting: Setting, value: float, way: Literal["up", "down", "nearest"] = "nearest") -> float:
    """To three significant digits, or for a share near 100%, three of what it lacks. It stays in range."""
    limits = required_range(setting)
    if limits.whole:
        return round(value)
    size = min(abs(value), abs(1 - value)) if is_share(setting) else abs(value)
    if size < 1e-300:
        return value
    unit = 10.0 ** (math.floor(math.log10(size)) - 2)
    units = round(value / unit, 5)  # so that the error of the search itself moves no round value
    whole = {"up": math.ceil(units), "down": math.floor(units), "nearest": round(units)}[way]
    return min(max(float(f"{whole * unit:.14g}"), limits.low), limits.high)


def said(setting: Setting, value: float) -> str:
    """Every digit of a value that has been `rounded`."""
    number, sign = (100 * value, "%") if is_share(setting) else (value, "")
    return (f"{number:,.12g}" if 1e-4 <= abs(number) < 1e12 else number_in_words(number)) + sign


def roughly(setting: Setting, value: float) -> str:
    """Any value, rounded and said."""
    return said(setting, rounded(setting, value))
