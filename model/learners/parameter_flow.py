"""The mean step of the per-parameter learner as a flow, with its Jacobian.

Let w be the weight of a value of a parameter with m values, q(g) the chance of drawing grammar g,
c(g) its chance of failing, and b(g) 1 if it has that value. Over the grammars in which the parameter applies,

    dw/dt = sum of q (b - w)  +  sum of q c ((1 - b) / (m - 1) - b)     with penalties
    dw/dt = sum of q (b - w)  -  sum of q c (b - w)                     with reward only

The first sum is a drift toward the grammars that exist, and is 0 where all of them do. What is followed is
the logarithm of each weight over that of its parameter's leading value, so that 1e-100 keeps its digits.
"""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints, compiled, inlined
from model.learners.parameter_layout import Layout

DEEPEST = 600.0  # a weight whose logarithm is so far behind its leader's is 0
ROUNDING = 1e-13  # a sum that cancels to this part of its terms is 0


class Point(NamedTuple):
    """A child's weights. Their coordinates are the values that do not lead their parameter."""

    logs: Floats  # for each value's column
    leaders: Ints  # for each parameter, the column of its leading value
    free: Ints  # for each coordinate, its column
    owners: Ints  # for each coordinate, its parameter


@compiled
def point_at(layout: Layout, logs: Floats) -> Point:
    """The point with these log weights, one for each value."""
    width = layout.columns.shape[1]
    count = len(logs) - width
    point = Point(
        logs.copy(), np.empty(width, np.int64), np.empty(count, np.int64), np.empty(count, np.int64)
    )
    rebase(layout.bounds, point)
    return point


@inlined
def rebase(bounds: Ints, point: Point) -> None:
    """Find each parameter's leading value again, and measure its other values from that."""
    logs, k = point.logs, 0
    for p in range(len(bounds) - 1):
        leader = bounds[p]
        for column in range(bounds[p] + 1, bounds[p + 1]):
            if logs[column] > logs[leader]:
                leader = column
        point.leaders[p], top = leader, logs[leader]
        for column in range(bounds[p], bounds[p + 1]):
            logs[column] -= top
            if column != leader:
                point.free[k], point.owners[k] = column, p
                k += 1


@inlined
def _fill_weights(bounds: Ints, logs: Floats, weights: Floats) -> None:
    for p in range(len(bounds) - 1):
        top, total = -np.inf, 0.0
        for column in range(bounds[p], bounds[p + 1]):
            top = max(top, logs[column])
        for column in range(bounds[p], bounds[p + 1]):
            depth = top - logs[column]
            weights[column] = 1.0 if depth == 0 else np.exp(-depth) if depth < DEEPEST else 0.0
            total += weights[column]
        for column in range(bounds[p], bounds[p + 1]):
            weights[column] /= total


@compiled
def weights_at(layout: Layout, logs: Floats) -> Floats:
    """Log weights (k, values) as rows of the layout."""
    weights = np.ones((len(logs), layout.length))
    for row in range(len(logs)):
        _fill_weights(layout.bounds, logs[row], weights[row])
    return weights


@inlined
def _net(gain: float, loss: float) -> float:
    return gain - loss if abs(gain - loss) > ROUNDING * (abs(gain) + abs(loss)) else 0.0


@compiled
def _sums(columns: Ints, amounts: Floats, weights: Floats, with_pairs: bool) -> Floats:
    """Sum the grammars' amounts, each times the chance of drawing all its values but one.

    Entry [u, 0] is over the grammars that have the value in column u, which is the one left out.
    With pairs, entry [u, 1 + v] is the part of that whose grammars also have v.
    """
    width = columns.shape[1]
    sums = np.zeros((len(weights), 1 + len(weights) * with_pairs))
    others = np.empty(width)
    for g in range(len(columns)):
        before = amounts[g]
        if before == 0:
            continue
        for p in range(width):
            others[p] = before
            before *= weights[columns[g, p]]
        after = 1.0
        for p in range(width - 1, -1, -1):
            column = columns[g, p]
            term = others[p] * after
            after *= weights[column]
            if term != 0:
                sums[column, 0] += term
                for other in range(width if with_pairs else 0):
                    sums[column, columns[g, other] + np.uint64(1)] += term
    return sums


@inlined
def _draws(layout: Layout, weights: Floats, with_pairs: bool) -> tuple[Floats, float]:
    """The `_sums` of an amount of 1, and the chance that a draw is in the space."""
    if not layout.has_gaps:
        return np.ones((len(weights), 1)), 1.0
    drawn = _sums(layout.columns, np.ones(len(layout.columns)), weights, with_pairs)
    total = _idle(layout.bounds, drawn, 0)
    for column in range(layout.bounds[1]):
        total += drawn[column, 0] * weights[column]
    return drawn, total


@inlined
def _idle(bounds: Ints, drawn: Floats, p: int) -> float:
    """The chance of a draw in the space in which a parameter does not apply."""
    return float(drawn[bounds[-1] + p, 0]) if len(drawn) > bounds[-1] else 0.0


@inlined
def _push(
    failed: Floats, k: int, weights: Floats, first: int, last: int, up: int, down: int, penalises: bool
) -> float:
    """How fast the failures in failed[:, k] raise the value `up` against `down`. The reverse is left out."""
    if not penalises:
        return float(failed[down, k])
    inflow = 0.0
    for column in range(first, last):
        if column != up:
            inflow += failed[column, k] * weights[column]
    return float(failed[down, k] + inflow / (weights[up] * (last - first - 1)))


@inlined
def _scores(bounds: Ints, point: Point, weights: Floats, drawn: Floats, total: float) -> Floats:
    scores = np.zeros((len(point.free), len(weights)))
    for k in range(len(point.free)):
        raised, p = point.free[k], point.owners[k]
        idle = _idle(bounds, drawn, p)
        for column in range(bounds[p], bounds[p + 1]):
            if column != raised:
                scores[k, column] = -weights[raised] * (drawn[raised, 0] + idle) / total
                scores[k, raised] += weights[column] * (drawn[column, 0] + idle) / total
        if len(weights) > bounds[-1]:
            growth = _growth_of_total(drawn, weights, bounds[p], bounds[p + 1], raised)
            scores[k, bounds[-1] + p] = -growth / total
    return scores


@compiled
def scores_at(layout: Layout, point: Point) -> Floats:
    """(coordinates, columns): the derivative of a grammar's log chance, by its column for that parameter."""
    weights = np.ones(layout.length)
    _fill_weights(layout.bounds, point.logs, weights)
    drawn, total = _draws(layout, weights, False)
    return _scores(layout.bounds, point, weights, drawn, total)


@compiled
def flow(
    layout: Layout,
    failing: Floats,
    penalises: bool,
    drifts: bool,
    point: Point,
    pace: Floats,
    jacobian: Floats,
) -> None:
    """Fill in how fast each coordinate moves and, unless `jacobian` is empty, the derivative of that."""
    bounds, with_jacobian = layout.bounds, len(jacobian) > 0
    weights = np.ones(layout.length)
    _fill_weights(bounds, point.logs, weights)
    failed = _sums(layout.columns, failing, weights, with_jacobian)
    drawn, total = _draws(layout, weights, with_jacobian)

    for k in range(len(pace)):
        own, p = point.free[k], point.owners[k]
        leader, first, last = point.leaders[p], bounds[p], bounds[p + 1]
        pace[k] = 0
        if penalises and (weights[own] == 0 or weights[leader] == 0):
            continue
        gain = _push(failed, 0, weights, first, last, own, leader, penalises) / total
        loss = _push(failed, 0, weights, first, last, leader, own, penalises) / total
        drift = _net(drawn[own, 0], drawn[leader, 0]) / total if drifts else 0.0
        if abs(drift + gain - loss) > ROUNDING * (abs(drift) + abs(gain) + abs(loss)):
            pace[k] = drift + gain - loss
    if with_jacobian:
        _differentiate(bounds, point, weights, failed, drawn, total, penalises, drifts, pace, jacobian)


@inlined
def _differentiate(
    bounds: Ints,
    point: Point,
    weights: Floats,
    failed: Floats,
    drawn: Floats,
    total: float,
    penalises: bool,
    drifts: bool,
    pace: Floats,
    jacobian: Floats,
) -> None:
    """Rises and falls are summed apart, so that what cancels to rounding error is exactly 0."""
    scores = _scores(bounds, point, weights, drawn, total)
    failed_change, drawn_change = np.empty((len(weights), 2)), np.empty((len(weights), 2))
    for j in range(len(pace)):
        raised = point.free[j]
        _fill_changes(failed, scores, j, failed_change)
        if drifts:
            _fill_changes(drawn, scores, j, drawn_change)
        for k in range(len(pace)):
            own, p = point.free[k], point.owners[k]
            leader, first, last = point.leaders[p], bounds[p], bounds[p + 1]
            jacobian[k, j] = 0
            if penalises and weights[own] == 0:
                continue
            if p == point.owners[j]:
                jacobian[k, j] = -pace[k] * _growth_of_total(drawn, weights, first, last, raised) / total
                if penalises:
                    jacobian[k, j] += _exchange(failed, weights, first, last, own, leader, raised) / total
                continue
            rise = _push(failed_change, 0, weights, first, last, own, leader, penalises)
            rise += _push(failed_change, 1, weights, first, last, leader, own, penalises)
            fall = _push(failed_change, 1, weights, first, last, own, leader, penalises)
            fall += _push(failed_change, 0, weights, first, last, leader, own, penalises)
            jacobian[k, j] = _net(rise, fall) / total
            if drifts:
                rise = drawn_change[own, 0] + drawn_change[leader, 1]
                fall = drawn_change[own, 1] + drawn_change[leader, 0]
                jacobian[k, j] += _net(rise, fall) / total


@inlined
def _fill_changes(sums: Floats, scores: Floats, j: int, changes: Floats) -> None:
    """How each of the `_sums` rises (changes[:, 0]) and falls (changes[:, 1]) as coordinate j is raised."""
    for column in range(len(sums)):
        changes[column, 0] = changes[column, 1] = 0.0
    for other in range(len(sums)):
        score = scores[j, other]
        if score != 0:
            for column in range(len(sums)):
                changes[column, int(score < 0)] += sums[column, 1 + other] * abs(score)


@inlined
def _growth_of_total(drawn: Floats, weights: Floats, first: int, last: int, raised: int) -> float:
    """The derivative of the chance that a draw is in the space, as one value is raised."""
    excess = 0.0
    for column in range(first, last):
        excess += weights[column] * _net(drawn[raised, 0], drawn[column, 0])
    return float(weights[raised] * excess)


@inlined
def _exchange(
    failed: Floats, weights: Floats, first: int, last: int, own: int, leader: int, raised: int
) -> float:
    """How raising a value changes what penalties on its parameter give to `own`, against the leader."""
    given = failed[raised, 0] * weights[raised] / (last - first - 1)
    if raised != own:
        return _net(given / weights[own], given / weights[leader])
    inflow = 0.0
    for column in range(first, last):
        if column != own:
            inflow += failed[column, 0] * weights[column]
    return float(-inflow / (weights[own] * (last - first - 1)) - given / weights[leader])
