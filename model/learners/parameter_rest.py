"""A compiled integrator that follows the per-parameter learner's mean step to rest.

Parameters may settle at rates many orders of magnitude apart, so the steps are those of a stiff method:
Rodas3 (Sandu and others 1997).
"""

import numpy as np

from model.arrays import Floats, compiled, inlined
from model.learners.parameter_flow import DEEPEST, ROUNDING, Point, flow, point_at, rebase
from model.learners.parameter_layout import Layout

_TOLERANCE = 1e-6
_MOST_STEPS = 100_000


@compiled
def _invert(matrix: Floats) -> Floats:
    """By Gauss-Jordan elimination, which for so few rows is far quicker than a call to LAPACK."""
    size = len(matrix)
    table = np.zeros((size, 2 * size))
    for row in range(size):
        table[row, size + row] = 1
        for column in range(size):
            table[row, column] = matrix[row, column]
    for pivot in range(size):
        best = pivot
        for row in range(pivot + 1, size):
            if abs(table[row, pivot]) > abs(table[best, pivot]):
                best = row
        scale = 1 / table[best, pivot]
        for column in range(2 * size):
            held = table[best, column]
            table[best, column] = table[pivot, column]
            table[pivot, column] = held * scale
        for row in range(size):
            factor = table[row, pivot]
            if row != pivot and factor != 0:
                for column in range(2 * size):
                    table[row, column] -= factor * table[pivot, column]
    return table[:, size:]


@compiled
def _stage(inverse: Floats, right: Floats) -> Floats:
    stage = np.zeros(len(right))
    for row in range(len(right)):
        for column in range(len(right)):
            stage[row] += inverse[row, column] * right[column] / 2
    return stage


@inlined
def _is_at_rest(point: Point, pace: Floats) -> bool:
    for k in range(len(pace)):
        leaves_for_good = point.logs[point.free[k]] <= -DEEPEST and pace[k] < 0
        if pace[k] != 0 and not leaves_for_good:
            return False
    return True


@inlined
def _relative_error(before: Point, after: Point, errors: Floats) -> float:
    """A value far behind its leader matters less, unless the step brings it back."""
    worst = 0.0
    for k in range(len(errors)):
        old, new = before.logs[before.free[k]], after.logs[before.free[k]]
        depth = max(-max(old, new), 0.0)
        error = abs(errors[k]) / (_TOLERANCE * (1 + depth) * (1 + min(depth, 30.0) ** 2))
        worst = max(worst, error) if np.isfinite(error) and np.isfinite(new) else np.inf
    return worst


@inlined
def _keep_symmetry(point: Point) -> None:
    """Twin values may be bound for a saddle, where rounding error must not be what picks a winner."""
    logs, free = point.logs, point.free
    for k in range(len(free)):
        for j in range(k):
            if abs(logs[free[k]] - logs[free[j]]) < 100 * ROUNDING * abs(logs[free[j]]):
                logs[free[k]] = logs[free[j]]


@inlined
def _shift(point: Point, amounts: Floats, factor: float) -> None:
    for k in range(len(amounts)):
        point.logs[point.free[k]] += factor * amounts[k]


@inlined
def _copy(source: Floats, copy: Floats) -> None:
    for k in range(len(source)):
        copy[k] = source[k]


@compiled
def rest_points(layout: Layout, failing: Floats, penalises: bool, logs: Floats) -> None:
    """Move each row of log weights (k, values) until it rests, under that row's chances of failing."""
    count = layout.bounds[-1] - layout.columns.shape[1]
    pace, later, identity = np.empty(count), np.empty(count), np.eye(count)
    jacobian, unused = np.empty((count, count)), np.empty((0, 0))
    drifts = layout.has_gaps
    for row in range(len(failing)):
        own, here = failing[row], point_at(layout, logs[row])
        trial = Point(here.logs.copy(), here.leaders, here.free, here.owners)
        flow(layout, own, penalises, drifts, here, pace, jacobian)
        step = 0.01 / max(np.abs(pace).max(), 1e-280)
        for _ in range(_MOST_STEPS):
            if _is_at_rest(here, pace) or step > 1e290:
                break
            inverse = _invert(identity - step / 2 * jacobian)
            first = _stage(inverse, step * pace)
            second = _stage(inverse, step * pace + 4 * first)
            _copy(here.logs, trial.logs)
            _shift(trial, first, 2.0)
            flow(layout, own, penalises, drifts, trial, later, unused)
            third = _stage(inverse, step * later + first - second)
            _shift(trial, third, 1.0)
            flow(layout, own, penalises, drifts, trial, later, unused)
            fourth = _stage(inverse, step * later + first - second - 8 / 3 * third)
            _shift(trial, fourth, 1.0)
            error = _relative_error(here, trial, fourth)
            if error <= 1:
                _copy(trial.logs, here.logs)
                rebase(layout.bounds, here)
                _keep_symmetry(here)
                flow(layout, own, penalises, drifts, here, pace, jacobian)
            step *= min(8.0, max(0.1, 0.9 / max(error, 1e-9) ** (1 / 3)))
        _copy(here.logs, logs[row])
