"""Labels at the ends of curves, moved apart so that none overlap."""

from collections.abc import Callable, Sequence
from itertools import accumulate, combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import Band, Chart, Line, Mark
from model.arrays import Floats

_NOTICED = 0.01  # of the axis: a curve that never rises this far cannot be told from its neighbours
_BRIEF = 20  # characters of a gloss that can follow a label
_WORDS = 8  # among which a label is broken into three lines
_GAP = 0.45  # of a line
_FEW = 4  # curves, which are all labelled even so


class End(NamedTuple):
    """Heights are parts of the plot's own, from the bottom."""

    mark: Mark
    text: str  # on up to three lines
    height: float  # of the curve, at the right
    place: float  # of the middle of its label


def labelled_ends(
    chart: Chart, line_height: float, fits: Callable[[str], bool] = bool, few: int = _FEW
) -> list[End]:
    """From the bottom up. If there is no room for all, the curves that stand out most keep their labels.

    A label that `fits` on no three lines is left to the legend, rather than cut short.
    Among more than a `few` curves, so are those that never leave the axis.
    """
    found = []
    marks = [mark for mark in chart.shown if mark.end_label]
    for mark in marks:
        least = -1 if isinstance(mark, Line) and len(marks) <= few else _NOTICED
        if (measures := _measures(chart, mark)) and measures[1] >= least:
            found.append((measures[1], End(mark, _text(mark, fits), measures[0], measures[0])))
    ends = [end for _, end in sorted(found, key=lambda entry: -entry[0]) if end.text]
    highest = max((end for _, end in found), key=lambda end: end.height, default=None)
    if 4 * len(ends) < 3 * len(found) or (highest and not highest.text):
        # Those that fit would pass for the ones that matter.
        return []
    while sum(map(lines_of, ends)) * line_height > 1:
        ends.pop()
    return placed(ends, line_height)


def placed(ends: Sequence[End], line_height: float) -> list[End]:
    """With their labels moved apart, for lines of this height."""
    ends = sorted(ends, key=lambda end: end.height)
    sizes = [line_height * lines_of(end) for end in ends]
    if any(lines_of(end) > 1 for end in ends):  # a gap shows where one label stops and the next begins
        gap = max(min(_GAP * line_height, (1 - sum(sizes)) / len(ends)), 0)
        sizes = [size + gap for size in sizes]
    places = spread([end.height for end in ends], sizes)
    return [end._replace(place=place) for end, place in zip(ends, places, strict=True)]


def lines_of(end: End) -> int:
    return 1 + end.text.count("\n")


def _text(mark: Mark, fits: Callable[[str], bool]) -> str:
    """A grammar's label is followed by what it is like, where there is room: "L2 · VOS +V2"."""
    fuller = telling(mark)
    return fuller if fits(fuller) else _wrapped(mark.end_label, fits)


def telling(mark: Mark) -> str:
    """The most that the label at a curve's end says."""
    if mark.grammar is None or not mark.label.startswith(f"{mark.end_label} · "):
        return mark.end_label
    gloss = mark.label.removeprefix(f"{mark.end_label} · ").partition(" · ")[0]
    return f"{mark.end_label} · {gloss}" if len(gloss) <= _BRIEF else mark.end_label


def is_told(end: End) -> bool:
    """Whether the label at a curve's end leaves a legend nothing of importance to add."""
    mark = end.mark
    return mark.label == mark.end_label or end.text == telling(mark) != mark.end_label


def _wrapped(label: str, fits: Callable[[str], bool]) -> str:
    if not label or fits(label):
        return label
    breaks = [k for k, character in enumerate(label) if character == " "]
    for k in sorted(breaks, key=lambda k: abs(2 * k - len(label))):
        first, second = label[:k], "  " + label[k + 1 :]  # indented, so that it is no label of its own
        if fits(first) and fits(second):
            return f"{first}\n{second}"
    for j, k in reversed(list(combinations(breaks[:_WORDS], 2))):
        lines = label[:j], "  " + label[j + 1 : k], "  " + label[k + 1 :]
        if all(map(fits, lines)):
            return "\n".join(lines)
    return ""


def _measures(chart: Chart, mark: Mark) -> tuple[float, float] | None:
    """Where a curve ends and how far it stands out, unless it is out of sight."""
    span = chart.y.high - chart.y.low
    middle: Floats
    if isinstance(mark, Line):
        middle, sizes = mark.y, mark.y - max(chart.y.low, 0)
    elif isinstance(mark, Band):
        middle, sizes = (mark.low + mark.high) / 2, np.zeros_like(mark.x)
        if len(mark.x):  # only one that lasts to the edge, where its label points
            sizes += np.interp(chart.x.high, mark.x, mark.high - mark.low)
    else:
        return None
    known = np.isfinite(middle)
    if not known.any() or mark.x[known][-1] < chart.x.low:
        return None
    end = float(np.interp(chart.x.high, mark.x[known], middle[known]))
    height, size = (end - chart.y.low) / span, float(sizes[known].max()) / span
    return (height, size) if 0 <= height <= 1 else None


def spread(wanted: Sequence[float], sizes: Sequence[float]) -> list[float]:
    """The middles, nearest to these ascending ones, of boxes that stay apart and between 0 and 1."""
    packed = [top - size / 2 for top, size in zip(accumulate(sizes), sizes, strict=True)]
    # Each box is lifted from the packed stack no less than the one below: pool adjacent violators.
    pools: list[list[float]] = []
    for place, lowest in zip(wanted, packed, strict=True):
        pools.append([place - lowest])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            last = pools.pop()
            pools[-1] += last
    lifts = [min(max(fmean(pool), 0), 1 - sum(sizes)) for pool in pools for _ in pool]
    return [lowest + lift for lowest, lift in zip(packed, lifts, strict=True)]
