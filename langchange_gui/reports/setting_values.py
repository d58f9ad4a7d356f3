"""Values found for a setting: short enough to say, and still on the right side of an edge."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from langchange_gui.charts import Axis
from langchange_gui.charts.marks import padded_axis
from langchange_gui.reports.words import number_in_words
from model.arrays import Floats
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


def places_of(values: Sequence[float] | Floats, is_log: bool) -> Floats:
    """Where a setting's values lie along its axis."""
    return np.log10(values) if is_log else np.array(values, dtype=float)


def setting_axis(setting: Setting, ends: Sequence[float], is_log: bool) -> Axis:
    """An axis for a setting's values, from the lower of two to the higher."""
    low, high = places_of(ends, is_log).tolist()
    if is_log:
        return padded_axis(setting.title, low, high, "log")
    axis = padded_axis(setting.title, low, high, "plain")
    return replace(axis, form="percent") if is_share(setting) else axis
