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
_CARRIED = np.array([[0, 0, 0], [4, 0, 0], [1, -1, 0], [1, -1, -8 / 3]])  # into each stage from the earlier


@inlined
def _invert(jacobian: Floats, step: float, table: Floats) -> None:
    """Leave the inverse of I - step J / 2 in the right half of `table`.

    By Gauss-Jordan elimination, which for so few rows is far quicker than a call to LAPACK.
    """
    size = len(jacobian)
    for row in range(size):
        for column in range(size):
            table[row, column] = (row == column) - step / 2 * jacobian[row, column]
            table[row, size + column] = row == column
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


@inlined
def _solve_stage(table: Floats, step: float, pace: Floats, stages: Floats, stage: int) -> None:
    size = len(pace)
    for row in range(size):
        stages[stage, row] = 0
    for column in range(size):
        right = step * pace[column]
        for earlier in range(stage):
            right += _CARRIED[stage, earlier] * stages[earlier, column]
        for row in range(size):
            stages[stage, row] += table[row, size + column] * right / 2


@inlined
def _is_at_rest(point: Point, pace: Floats) -> bool:
    for k in range(len(pace)):
        leaves_for_good = point.logs[point.free[k]] <= -DEEPEST and pace[k] < 0
        if pace[k] != 0 and not leaves_for_good:
            return False
    return True


@inlined
def _relative_error(before: Point, after: Point, errors: Floats) -> float:
    """A value far behind its leader matters less, unless the step brings it back.

    While all weights are nearly equal, errors matter more: the child may be creeping off a saddle.
    """
    worst, spread = 0.0, 1e-280
    for k in range(len(errors)):
        old, new = before.logs[before.free[k]], after.logs[before.free[k]]
        depth = max(-max(old, new), 0.0)
        error = abs(errors[k]) / (_TOLERANCE * (1 + depth) * (1 + min(depth, 30.0) ** 2))
        worst = max(worst, error) if np.isfinite(error) and np.isfinite(new) else np.inf
        spread = max(spread, abs(old), abs(new))
    return worst / min(1.0, 1000 * spread)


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
    pace, later, stages = np.empty(count), np.empty(count), np.empty((4, count))
    first, third, fourth, table = stages[0], stages[2], stages[3], np.empty((count, 2 * count))
    jacobian, unused = np.empty((count, count)), np.empty((0, 0))
    drifts = layout.has_gaps
    for row in range(len(failing)):
        own, here = failing[row], point_at(layout, logs[row])
        trial = Point(here.logs.copy(), here.leaders, here.free, here.owners)
        flow(layout, own, penalises, drifts, here, pace, jacobian)
        # A first step that is long beside the Jacobian would land on a saddle nearby, and stay there.
        step = 0.01 / max(np.abs(pace).max(), 0.01 * np.abs(jacobian).max(), 1e-280)
        for _ in range(_MOST_STEPS):
            if _is_at_rest(here, pace) or step > 1e290:
                break
            _invert(jacobian, step, table)
            _solve_stage(table, step, pace, stages, 0)
            _solve_stage(table, step, pace, stages, 1)
            _copy(here.logs, trial.logs)
            _shift(trial, first, 2.0)
            flow(layout, own, penalises, drifts, trial, later, unused)
            _solve_stage(table, step, later, stages, 2)
            _shift(trial, third, 1.0)
            flow(layout, own, penalises, drifts, trial, later, unused)
            _solve_stage(table, step, later, stages, 3)
            _shift(trial, fourth, 1.0)
            error = _relative_error(here, trial, fourth)
            if error <= 1:
                _copy(trial.logs, here.logs)
                rebase(layout.bounds, here)
                _keep_symmetry(here)
                flow(layout, own, penalises, drifts, here, pace, jacobian)
            step *= min(8.0, max(0.1, 0.9 / max(error, 1e-9) ** (1 / 3)))
        _copy(here.logs, logs[row])
