"""The gradient of a chain's limit, by retracing the elimination that finds it.

That elimination never subtracts, so a move's gradient times its chance is right to rounding, even where the
chance is 1e-30. A formula with an inverse matrix loses every digit there.
"""

from threading import Lock

import cachetools
import numpy as np

from model.arrays import Floats, Ints, compiled
from model.markov.elimination import substitute
from model.markov.limit import Structure, reduced, structure
from model.markov.stages import Stage, stages
from model.work import checkpoint

_PANEL = 64


def limit_gradient(origins: Ints, rates: Floats, start: Floats, worth: Floats) -> Floats:
    """The derivative of limit . worth by each chance in `rates` that is above 0. The others get 0."""
    shares, solved = start.astype(float), []
    for stage in stages(origins, rates):
        solved.append(_Solved(stage, shares[stage.states]))
        shares[stage.states] = solved[-1].shares[solved[-1].position]

    gradient, worth = np.zeros(rates.shape), worth.copy()
    for each in reversed(solved):
        states = each.stage.states
        by_move, worth[states] = each.gradient(worth[states])
        gradient[states] += by_move
    return gradient


@cachetools.cached(
    cachetools.LRUCache(64),
    key=lambda stage: (stage.origins.tobytes(), (stage.rates > 0).tobytes()),
    lock=Lock(),
)
def _structure(stage: Stage) -> Structure:
    """The same moves are possible in most generations."""
    return structure(stage.origins, stage.rates > 0)


class _Solved:
    """One stage's table, as `elimination` leaves it. States are in the order of their elimination."""

    def __init__(self, stage: Stage, start: Floats) -> None:
        shape = _structure(stage)
        tables, self.eliminated = reduced(stage.origins, stage.rates[None], start, shape)
        self.stage, self.table = stage, tables[0]
        self.order, self.position = shape.order, np.argsort(shape.order)
        self.classes = shape.classes[shape.order]
        self.shares = substitute(tables, self.eliminated, self.classes)[0]

    def gradient(self, worth: Floats) -> tuple[Floats, Floats]:
        """By each move, and by each state's share at the start."""
        with np.errstate(over="ignore", invalid="ignore"):  # where there is no move, which is masked
            by_entry = self._before_substitution(worth[self.order])
            for first in reversed(range(0, self.eliminated, _PANEL)):
                checkpoint()
                _retrace(self.table, by_entry, first, min(first + _PANEL, self.eliminated))
        by_move = by_entry[self.position[self.stage.origins], self.position[:, None]]
        return np.where(self.stage.rates > 0, by_move, 0), by_entry[-1, self.position]

    def _before_substitution(self, worth: Floats) -> Floats:
        """The derivative by each entry of the finished table."""
        table, shares = self.table, self.shares
        by_entry = np.zeros(table.shape)
        held = np.flatnonzero(shares)
        classes, count = self.classes[held], len(shares) - self.eliminated
        totals = np.bincount(classes, shares[held], count)
        means = np.bincount(classes, shares[held] * worth[held], count) / np.where(totals > 0, totals, 1)
        by_entry[-1, self.eliminated :] = means[self.classes[self.eliminated :]]

        by_share = np.zeros(len(shares))
        by_share[held] = worth[held] - means[classes]
        _retrace_substitution(table, by_entry, shares, by_share, self.eliminated)
        return by_entry


@compiled
def _retrace_substitution(
    table: Floats, by_entry: Floats, shares: Floats, by_share: Floats, eliminated: int
) -> None:
    """A row at a time, so that memory is read in order. Each row needs only those before it."""
    for g in range(len(shares)):
        if shares[g] == 0:
            continue
        for k in range(min(g, eliminated)):
            if table[g, k] > 0 and shares[k] > 0:
                by_entry[g, k] = by_share[k] * (shares[g] / table[k, k])
                by_share[g] += by_share[k] * (table[g, k] / table[k, k])
        if g < eliminated:
            by_entry[g, g] = -by_share[g] * (shares[g] / table[g, g])


def _retrace(table: Floats, by_entry: Floats, first: int, last: int) -> None:
    """Undo the elimination of a panel of states. What lies below and right of it is already undone."""
    entering = last + np.flatnonzero(table[last:, first:last].any(axis=1))
    rest, through = by_entry[entering, last:], table[entering, first:last]
    by_entry[entering, first:last] += rest @ table[first:last, last:].T
    by_entry[first:last, last:] += through.T @ rest
    panel = table[first:last, first:last]
    by_through = by_entry[entering, first:last]
    _retrace_entering(np.ascontiguousarray(panel.T), through, by_through)
    by_entry[entering, first:last] = by_through
    by_entry[first:last, first:last] += np.triu(through.T @ by_through, 1)
    _retrace_within(table, by_entry, first, last)


@compiled
def _retrace_entering(columns: Floats, through: Floats, by_through: Floats) -> None:
    """For the later states' moves into a panel, whose `columns` are given as rows."""
    for g in range(len(through)):
        for h in range(len(columns) - 1, -1, -1):
            if through[g, h] == 0:
                by_through[g, h] = 0
                continue
            worth = by_through[g, h]
            for k in range(np.uintp(0), np.uintp(h)):
                by_through[g, k] += worth * columns[h, k]


@compiled
def _retrace_within(table: Floats, by_entry: Floats, first: int, last: int) -> None:
    """What the matrix products leave. An entry of 0 gets no derivative, since that might overflow."""
    states = table.shape[1]
    for k in range(last - 1, first - 1, -1):
        for g in range(k + 1, last):
            through, total = table[g, k], 0.0
            if through == 0:
                by_entry[g, k] = 0
                continue
            for h in range(np.uintp(k + 1), np.uintp(states)):
                total += by_entry[g, h] * table[k, h]
                by_entry[k, h] += through * by_entry[g, h]
            by_entry[g, k] += total
        mean = 0.0
        for h in range(k + 1, states):
            if table[k, h] > 0:
                mean += by_entry[k, h] * table[k, h]
        for h in range(k + 1, states):
            by_entry[k, h] = (
                (by_entry[k, h] - mean) / table[k, k] + by_entry[k, k] if table[k, h] > 0 else 0.0
            )
        by_entry[k, k] = 0
