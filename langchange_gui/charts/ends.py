"""Labels at the ends of curves, moved apart so that none overlap."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import Band, Chart, Line, Mark
from model.arrays import Floats

_NOTICED = 0.01  # of the axis: a curve that never rises this far cannot be told from its neighbours


class End(NamedTuple):
    """Heights are parts of the plot's own, from the bottom."""

    mark: Mark
    height: float  # of the curve, at the right
    place: float  # of the middle of its label


def labelled_ends(chart: Chart, line_height: float) -> list[End]:
    """From the bottom up. If there is no room for all, the curves that stand out most keep their labels."""
    found = []
    for mark in chart.shown:
        if mark.end_label and (measures := _measures(chart, mark)):
            found.append((*measures, mark))
    found.sort(key=lambda entry: -entry[1])
    kept = sorted(found[: int(1 / line_height)], key=lambda entry: entry[0])
    places = spread([height for height, _, _ in kept], line_height)
    return [End(mark, height, place) for (height, _, mark), place in zip(kept, places, strict=True)]


def _measures(chart: Chart, mark: Mark) -> tuple[float, float] | None:
    """Where a curve ends and how far it stands out, unless it is out of sight or lies along the floor."""
    span = chart.y.high - chart.y.low
    middle: Floats
    if isinstance(mark, Line):
        middle, sizes = mark.y, mark.y - max(chart.y.low, 0)
    elif isinstance(mark, Band):
        middle, sizes = (mark.low + mark.high) / 2, mark.high - mark.low
    else:
        return None
    known = np.isfinite(middle)
    if not known.any() or mark.x[known][-1] < chart.x.low:
        return None
    end = float(np.interp(chart.x.high, mark.x[known], middle[known]))
    height, size = (end - chart.y.low) / span, float(sizes[known].max()) / span
    return (height, size) if 0 <= height <= 1 and size >= _NOTICED else None


def spread(wanted: Sequence[float], gap: float) -> list[float]:
    """The places nearest to these ascending ones that are a gap apart, and half a gap from 0 and 1."""
    # Less their gaps, the places need only ascend, which pooling adjacent violators achieves.
    pools: list[list[float]] = []
    for k, place in enumerate(wanted):
        pools.append([place - k * gap])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            last = pools.pop()
            pools[-1] += last
    levels = [fmean(pool) for pool in pools for _ in pool]
    highest = 1 - gap * (len(wanted) - 0.5)
    return [min(max(level, gap / 2), highest) + k * gap for k, level in enumerate(levels)]
