"""The filter's best fits, with and without selection. Compiled, since a bootstrap needs hundreds.

A point has three coordinates, all free of the data's units. The first two are logarithms, shifted so that
0 is exactly no drift or no scatter, which is often the best fit. The last is s times the span of years.
"""

import math

import numpy as np

from model.arrays import Floats, compiled, jitable
from model.history.drift.beta_filter import log_kernel

Rows = tuple[Floats, Floats, Floats, float]  # years, counts, totals, and the mean total

_DRIFT, _SCATTER, _SELECTION = range(3)
_REACH = 200.0  # the most for the span over N, and for the logits that selection adds over the span
_MOST_SCATTER = 100.0  # as odds
_NUDGE = 2e-3
_NUDGE_PER_ROOT_TOKEN = 4e-7
_LONGEST_STEP = 3.0
_TOLERANCE = 1e-6  # of a log-likelihood
_GRID = 8  # starting values of N


@jitable
def _settings(rows: Rows, point: Floats) -> tuple[float, float, float]:
    """s, 1/N and rho."""
    years, _, _, tokens = rows
    span = years[-1] - years[0]
    odds = math.expm1(point[_SCATTER]) / tokens
    return point[_SELECTION] / span, math.expm1(point[_DRIFT]) / (tokens * span), odds / (1 + odds)


@compiled
def _height(rows: Rows, point: Floats) -> float:
    selection, drift, scatter = _settings(rows, point)
    return log_kernel(rows[0], rows[1], rows[2], selection, drift, scatter)


@compiled
def _differences(rows: Rows, point: Floats, height: float, box: Floats, slope: Floats, bend: Floats) -> None:
    """Write the gradient and minus the Hessian. A coordinate that a bound holds is given no slope."""
    # A height's rounding error grows with the tokens, and would swamp the differences of a small nudge.
    nudge = max(_NUDGE, _NUDGE_PER_ROOT_TOKEN * math.sqrt(rows[3] * len(rows[0])))
    nudged = np.zeros(3)
    is_free = np.zeros(3, np.bool_)
    for i in range(3):
        slope[i] = 0.0
        for j in range(3):
            bend[i, j] = 1.0 if i == j else 0.0
    for i in range(3):
        if box[0, i] == box[1, i]:
            continue
        # Upward only, since the filter means nothing below no drift or no scatter.
        own = point[i]
        point[i] = own + 2 * nudge
        further = _height(rows, point)
        point[i] = own + nudge
        nudged[i] = _height(rows, point)
        rise = (4 * nudged[i] - 3 * height - further) / (2 * nudge)
        is_free[i] = own < box[1, i] if rise > 0 else own > box[0, i]
        if is_free[i]:
            slope[i] = rise
            bend[i, i] = (2 * nudged[i] - height - further) / nudge**2
            for j in range(i):
                if is_free[j]:
                    other = point[j]
                    point[j] = other + nudge
                    both = _height(rows, point)
                    point[j] = other
                    bend[i, j] = bend[j, i] = (nudged[i] + nudged[j] - both - height) / nudge**2
        point[i] = own


@compiled
def _newton_step(slope: Floats, bend: Floats, step: Floats) -> None:
    """Solve by elimination, overwriting `bend`. Pivots are made positive, so the step leads uphill."""
    for i in range(3):
        step[i] = slope[i]
    for i in range(3):
        bend[i, i] = max(abs(bend[i, i]), abs(step[i]) / _LONGEST_STEP, 1e-6)
        for j in range(i + 1, 3):
            factor = bend[j, i] / bend[i, i]
            step[j] -= factor * step[i]
            for k in range(i + 1, 3):
                bend[j, k] -= factor * bend[i, k]
    for i in range(2, -1, -1):
        for j in range(i + 1, 3):
            step[i] -= bend[i, j] * step[j]
        step[i] /= bend[i, i]


@compiled
def _climb(rows: Rows, point: Floats, box: Floats) -> float:
    """Move a point to the top of its hill, within the box's lows and highs, and return the height."""
    height = _height(rows, point)
    slope, step, trial = np.zeros(3), np.zeros(3), np.zeros(3)
    bend = np.zeros((3, 3))
    for _ in range(100):
        _differences(rows, point, height, box, slope, bend)
        _newton_step(slope, bend, step)
        length, reached = 1.0, -math.inf
        while length > 1e-4 and not reached >= height:
            for i in range(3):
                trial[i] = min(max(point[i] + length * step[i], box[0, i]), box[1, i])
            reached = _height(rows, trial)
            length /= 3
        if not reached > height:
            break
        for i in range(3):
            point[i] = trial[i]
        gain, height = reached - height, reached
        if gain < _TOLERANCE:
            break
    return height


@compiled
def _climb_from_grid(rows: Rows, start: Floats, box: Floats, best: Floats, height: float) -> float:
    """Try values of N beside a start's other coordinates, and climb from each that beats its neighbours.

    `best` is a point of this `height`. It is replaced by any that is higher, whose height is returned.
    """
    point = start.copy()
    spacing = box[1, _DRIFT] / _GRID
    heights = np.zeros(_GRID)
    for k in range(_GRID):
        point[_DRIFT] = k * spacing
        heights[k] = _height(rows, point)
    for k in range(_GRID):
        if heights[k] >= max(heights[max(k - 1, 0)], heights[min(k + 1, _GRID - 1)]):
            point = start.copy()
            point[_DRIFT] = k * spacing
            height = _climb_to_beat(rows, point, box, best, height)
    return height


@compiled
def _climb_to_beat(rows: Rows, point: Floats, box: Floats, best: Floats, height: float) -> float:
    reached = _climb(rows, point, box)
    if not reached > height:
        return height
    for i in range(3):
        best[i] = point[i]
    return reached


@compiled
def _rough_fit(rows: Rows, point: Floats, with_scatter: bool) -> None:
    """Write the selection and scatter that a straight line through the rows' logits suggests."""
    years, counts, totals, _ = rows
    weights = times = logits = time_squares = products = logit_squares = 0.0
    for row in range(len(years)):
        some, others = counts[row] + 0.5, totals[row] - counts[row] + 0.5
        weight = some * others / (some + others)
        time = (years[row] - years[0]) / (years[-1] - years[0])
        logit = math.log(some / others)
        weights += weight
        times += weight * time
        logits += weight * logit
        time_squares += weight * time * time
        products += weight * time * logit
        logit_squares += weight * logit * logit
    covariance = products - times * logits / weights
    slope = covariance / max(time_squares - times * times / weights, 1e-12)
    misses = logit_squares - logits * logits / weights - slope * covariance
    point[_SELECTION] = min(max(slope, -_REACH), _REACH)
    point[_SCATTER] = math.log(max(misses / len(years), 1.0)) if with_scatter else 0.0


@compiled
def best_fits(years: Floats, counts: Floats, totals: Floats, with_scatter: bool, found: Floats) -> None:
    """Fit each series of counts (series, rows), with drift alone and then with selection too.

    `found` (series, 2, 4) is given each fit's s, 1/N, rho and `log_kernel`.
    """
    tokens = totals.sum() / len(totals)
    box = np.zeros((2, 3))
    box[1, _DRIFT] = math.log1p(_REACH * tokens)
    box[1, _SCATTER] = math.log1p(_MOST_SCATTER * tokens) if with_scatter else 0.0
    for series in range(len(counts)):
        rows = (years, counts[series], totals, tokens)
        rough, best = np.zeros(3), np.zeros(3)
        _rough_fit(rows, rough, with_scatter)
        height = -math.inf
        for selected in range(2):
            box[0, _SELECTION], box[1, _SELECTION] = -_REACH * selected, _REACH * selected
            start = rough.copy()
            start[_SELECTION] *= selected
            if selected:
                height = _climb(rows, best, box)
            elif start[_SCATTER] > 0:  # drift may do all the work of scatter
                height = _climb_from_grid(rows, np.zeros(3), box, best, height)
            height = _climb_from_grid(rows, start, box, best, height)
            fit = found[series, selected]
            fit[0], fit[1], fit[2] = _settings(rows, best)
            fit[3] = height
