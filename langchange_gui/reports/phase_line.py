"""The portrait of populations that one share describes: that share's change, against the share."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.charts import Arrows, Axis, Band, Chart, Line, Mark
from langchange_gui.charts.marks import shares_axis
from model.analyses.slices import Slice
from model.arrays import Floats

SHARES = np.linspace(0, 1, 101)  # at which the change is computed
_ARROWS = slice(4, None, 10)
_STILL = 1e-13
_POINTS = 100  # to a whole share


def arrows(changes: Floats) -> list[Mark]:
    """The phase line, at a height of 0, with arrows the way that a population moves."""
    places, ways = SHARES[_ARROWS], np.nan_to_num(changes[_ARROWS])
    moving = np.abs(ways) > _STILL
    level = np.zeros(moving.sum())
    return [
        Line(np.array([0.0, 1]), np.zeros(2), 1.2),
        Arrows(places[moving], level, np.sign(ways[moving]), level, 12),
    ]


def places(plane: Slice, shares: Floats, changes: Floats) -> Floats:
    """Runs (k, generations, grammars) as points (k, generations, 2): each share, and its next gain."""
    along = plane.project(shares)[..., plane.axis]
    known = np.isfinite(changes)
    last = np.interp(along[:, -1:], SHARES[known], changes[known]) if known.any() else 0 * along[:, -1:]
    return np.stack([along, _POINTS * np.concatenate([np.diff(along), last], axis=1)], axis=-1)


def phase_line(plane: Slice, changes: Floats, runs: Floats, marks: Sequence[Mark], title: str) -> Chart:
    """The curve of change over the phase line, under the `marks` of runs that lie at these points."""
    name = plane.labels[plane.axis]
    points = _POINTS * changes
    heights = np.nan_to_num(np.concatenate([points, runs[..., 1].ravel(), [0]]))
    span = float(np.ptp(heights)) if np.ptp(heights) > _POINTS * _STILL else 10.0
    y = Axis("Points gained in a generation", heights.min() - 0.12 * span, heights.max() + 0.12 * span)
    curve: list[Mark] = [
        Band(SHARES, np.zeros_like(SHARES), np.nan_to_num(points), colour="muted", opacity=0.15),
        Line(SHARES, points, 1.5, colour="muted", label="Any start"),
    ]
    return Chart(shares_axis(f"Share with {name}"), y, [*curve, *arrows(changes), *marks], title, "nearest")
