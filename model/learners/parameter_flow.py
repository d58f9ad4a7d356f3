"""The mean step of the per-parameter learner as a flow, and a compiled integrator that follows it to rest.

With w the weight of a parameter, q(g) the chance of drawing grammar g, b its bit and c its chance of failing,

    dw/dt = sum of q (b - w)  +  sum of q c (1 - 2b)      with penalties
    dw/dt = sum of q (b - w)  -  sum of q c (b - w)       with reward only

The first sum is a drift toward the grammars that exist, and is 0 where all of them do. The state is the
logit of w, so that a weight of 1e-100 keeps its digits. Parameters may settle at rates many orders of
magnitude apart, so the steps are those of a stiff method: Rodas3 (Sandu and others 1997).
"""

import numpy as np
from numpy.typing import NDArray

from model.arrays import Floats, compiled, inlined

Bits = NDArray[np.uint8]  # (grammars, parameters)
DEEPEST = 600.0  # a logit beyond which a weight is at its end
_ROUNDING = 1e-13  # a sum that cancels to this part of its terms is 0
_TOLERANCE = 1e-6
_MOST_STEPS = 100_000


@inlined
def _value_chances(logits: Floats) -> Floats:
    """(parameters, 2): the chance of drawing 0, and of drawing 1."""
    chances = np.empty((len(logits), 2))
    for k in range(len(logits)):
        odds = np.exp(-abs(logits[k])) if abs(logits[k]) < DEEPEST else 0.0
        likelier = int(logits[k] > 0)
        chances[k, likelier] = 1 / (1 + odds)
        chances[k, 1 - likelier] = odds / (1 + odds)
    return chances


@compiled
def grammar_weights(bits: Bits, logits: Floats) -> Floats:
    """(k, parameters) -> (k, grammars): each grammar's chance, given that the draw is in the space."""
    weights = np.ones((len(logits), len(bits)))
    for row in range(len(logits)):
        chances = _value_chances(logits[row])
        for g in range(len(bits)):
            for k in range(bits.shape[1]):
                weights[row, g] *= chances[k, bits[g, k]]
        total = weights[row].sum()
        for g in range(len(bits)):
            weights[row, g] /= total
    return weights


@inlined
def _net(gain: float, loss: float) -> float:
    return gain - loss if abs(gain - loss) > _ROUNDING * (abs(gain) + abs(loss)) else 0.0


@compiled
def _sums(bits: Bits, amounts: Floats, chances: Floats, sums: Floats, joint: Floats) -> None:
    """Sum the grammars' amounts, each times the chance of drawing all its bits but k's.

    sums[k, v] is over the grammars whose bit k is v. If it has room, joint[k, v, j, u] is the part of that
    whose bit j is u.
    """
    width = bits.shape[1]
    others = np.empty(width)
    sums[:] = 0
    joint[:] = 0
    for g in range(len(bits)):
        before = amounts[g]
        if before == 0:
            continue
        for k in range(width):
            others[k] = before
            before *= chances[k, bits[g, k]]
        after = 1.0
        for k in range(width - 1, -1, -1):
            term = others[k] * after
            after *= chances[k, bits[g, k]]
            if term != 0:
                sums[k, bits[g, k]] += term
                for j in range(len(joint)):
                    joint[k, bits[g, k], j, bits[g, j]] += term


@compiled
def flow(
    bits: Bits,
    failing: Floats,
    penalises: bool,
    drifts: bool,
    logits: Floats,
    pace: Floats,
    jacobian: Floats,
    with_jacobian: bool,
) -> None:
    """Fill in how fast each logit moves and, if asked, the derivative of that by each logit."""
    width = len(logits)
    chances = _value_chances(logits)
    room = width if with_jacobian else 0
    failed, failed_joint = np.empty((width, 2)), np.empty((room, 2, room, 2))
    _sums(bits, failing, chances, failed, failed_joint)
    drawn, drawn_joint = np.ones((width, 2)), np.empty((room, 2, room, 2))
    if len(bits) < 2**width:
        _sums(bits, np.ones(len(bits)), chances, drawn, drawn_joint)
    total = drawn[0, 0] * chances[0, 0] + drawn[0, 1] * chances[0, 1]  # the chance of a draw in the space

    jacobian[:] = 0
    for k in range(width):
        pace[k] = 0
        if penalises and abs(logits[k]) >= DEEPEST:
            continue
        up = 1 / (total * chances[k, 1]) if penalises else 1 / total
        down = 1 / (total * chances[k, 0]) if penalises else 1 / total
        gain, loss = failed[k, 0] * up, failed[k, 1] * down
        imbalance = _net(drawn[k, 1], drawn[k, 0]) / total
        drift = imbalance if drifts else 0.0
        if abs(drift + gain - loss) > _ROUNDING * (abs(drift) + abs(gain) + abs(loss)):
            pace[k] = drift + gain - loss
        for j in range(room):
            if j == k:
                jacobian[k, k] = -(drift + gain - loss) * imbalance * chances[k, 0] * chances[k, 1]
                if penalises:
                    jacobian[k, k] -= gain * chances[k, 0] + loss * chances[k, 1]
                continue
            # Raising logit j scales a grammar's chance by its bit j, less the mean of that bit.
            zeros, ones = drawn[j, 0] * chances[j, 0] / total, drawn[j, 1] * chances[j, 1] / total
            own = failed_joint[k, :, j]
            rise = up * own[0, 1] * zeros + down * own[1, 0] * ones
            fall = up * own[0, 0] * ones + down * own[1, 1] * zeros
            jacobian[k, j] = _net(rise, fall)
            if drifts:
                own = drawn_joint[k, :, j]
                rise, fall = own[1, 1] * zeros + own[0, 0] * ones, own[1, 0] * ones + own[0, 1] * zeros
                jacobian[k, j] += _net(rise, fall) / total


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


@compiled
def _is_at_rest(logits: Floats, pace: Floats) -> bool:
    for k in range(len(logits)):
        leaves_for_good = abs(logits[k]) >= DEEPEST and (pace[k] > 0) == (logits[k] > 0)
        if pace[k] != 0 and not leaves_for_good:
            return False
    return True


@compiled
def _relative_error(before: Floats, after: Floats, errors: Floats) -> float:
    """Far from 1/2 a logit matters less, unless the step crosses back."""
    worst = 0.0
    for k in range(len(before)):
        depth = min(abs(before[k]), abs(after[k])) if (before[k] > 0) == (after[k] > 0) else 0.0
        error = abs(errors[k]) / (_TOLERANCE * (1 + depth) * (1 + min(depth, 30.0) ** 2))
        worst = max(worst, error) if np.isfinite(error) and np.isfinite(after[k]) else np.inf
    return worst


@compiled
def _keep_symmetry(logits: Floats) -> None:
    """Twin parameters may be bound for a saddle, where rounding error must not be what picks a winner."""
    for k in range(len(logits)):
        for j in range(k):
            if abs(abs(logits[k]) - abs(logits[j])) < 100 * _ROUNDING * abs(logits[j]):
                logits[k] = np.copysign(logits[j], logits[k])


@compiled
def rest_points(bits: Bits, failing: Floats, penalises: bool, logits: Floats) -> None:
    """Move each row of logits (k, parameters) until it rests, under that row's chances of failing."""
    width = bits.shape[1]
    drifts, identity = len(bits) < 2**width, np.eye(width)
    pace, later = np.empty(width), np.empty(width)
    jacobian, unused = np.empty((width, width)), np.empty((0, 0))
    for row in range(len(failing)):
        own, here = failing[row], logits[row].copy()
        flow(bits, own, penalises, drifts, here, pace, jacobian, True)
        step = 0.01 / max(np.abs(pace).max(), 1e-280)
        for _ in range(_MOST_STEPS):
            if _is_at_rest(here, pace) or step > 1e290:
                break
            inverse = _invert(identity - step / 2 * jacobian)
            first = _stage(inverse, step * pace)
            second = _stage(inverse, step * pace + 4 * first)
            point = here + 2 * first
            flow(bits, own, penalises, drifts, point, later, unused, False)
            third = _stage(inverse, step * later + first - second)
            point = point + third
            flow(bits, own, penalises, drifts, point, later, unused, False)
            fourth = _stage(inverse, step * later + first - second - 8 / 3 * third)
            point = point + fourth
            error = _relative_error(here, point, fourth)
            if error <= 1:
                here = point
                _keep_symmetry(here)
                flow(bits, own, penalises, drifts, here, pace, jacobian, True)
            step *= min(8.0, max(0.1, 0.9 / max(error, 1e-9) ** (1 / 3)))
        for k in range(width):
            logits[row, k] = here[k]
