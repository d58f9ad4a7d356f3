"""Steps of one large sparse chain, a strip of consecutive states at a time.

Where states are listed in a regular order, the moves into consecutive states mostly come from
consecutive states. Such moves lie on a diagonal of the matrix, and one vector operation takes them
all. The diagonals are found from the chain itself, and a move that shares none is taken singly.
"""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints, compiled
from model.simd import STRIP, add_strip_product, aligned_zeros, load_strip, repeat_strip, store_strip


class Moves(NamedTuple):
    """A chain's positive entries. State g is at place g + STRIP, so that a diagonal may overhang the ends."""

    bounds: Ints  # where each strip's diagonals begin
    sources: Ints  # for each diagonal, the place from which the strip's first state is reached
    chances: Floats  # STRIP numbers for each diagonal
    lone_places: Ints  # (moves, 2): from and to
    lone_chances: Floats


def moves_of(origins: Ints, rates: Floats) -> Moves:
    """The moves of a chain that is given as `Chains` holds it: both arrays are (states, slots)."""
    strips = -(-len(origins) // STRIP)
    count = int(np.count_nonzero(rates))
    diagonals = min(count // 2, strips * (len(origins) + STRIP))
    room = Moves(
        bounds=np.zeros(strips + 1, np.uint32),
        sources=np.empty(diagonals, np.uint32),
        chances=aligned_zeros(diagonals * STRIP),
        lone_places=np.empty((count, 2), np.uint32),
        lone_chances=np.empty(count),
    )
    marks = np.full((3, len(origins) + STRIP), -1, np.int32)
    lone = _arrange(origins, rates, marks, *room)
    return room._replace(lone_places=room.lone_places[:lone], lone_chances=room.lone_chances[:lone])


class Walker:
    """A distribution `here` that moves along a chain, and `total`, a weighted sum of where it has been."""

    def __init__(self, origins: Ints, rates: Floats, start: Floats) -> None:
        self._moves = moves_of(origins, rates)
        self._states = slice(STRIP, STRIP + len(start))
        places = (len(self._moves.bounds) + 1) * STRIP
        self._here: Floats = aligned_zeros(places)
        self._spare: Floats = aligned_zeros(places)
        self._total: Floats = aligned_zeros(places)
        self._here[self._states] = start

    @property
    def here(self) -> Floats:
        return self._here[self._states]

    @property
    def total(self) -> Floats:
        return self._total[self._states]

    def advance(self, steps: int, weights: Floats, first: int) -> None:
        """Before step k, add `here` to `total` with weights[first + k], if there is such a weight."""
        advance(*self._moves, self._here, self._spare, self._total, weights, first, steps)
        if steps % 2:
            self._here, self._spare = self._spare, self._here
        self._here /= self._here.sum()  # each step's rounding error in the sum is the same, and would add up


@compiled
def _arrange(
    origins: Ints,
    rates: Floats,
    marks: Ints,
    bounds: Ints,
    sources: Ints,
    chances: Floats,
    lone_places: Ints,
    lone_chances: Floats,
) -> int:
    """Fill in the arrays of `Moves`, and return the number of lone moves."""
    states, slots = origins.shape
    # By source: the last strip to use it, the last to use it twice, and its last diagonal.
    used, shared, diagonal = marks[0], marks[1], marks[2]
    diagonals = lone = 0
    for strip in range(len(bounds) - 1):
        top, first = strip * STRIP, diagonals
        lanes = STRIP if top + STRIP <= states else states - top
        for lane in range(lanes):
            for j in range(slots):
                if rates[top + lane, j] != 0:
                    source = np.uintp(origins[top + lane, j] + STRIP - lane)
                    if used[source] == strip:
                        shared[source] = strip
                    used[source] = strip
        for j in range(slots):  # so that a lone move need not wait for the sum of the one before it
            for lane in range(lanes):
                rate = rates[top + lane, j]
                if rate == 0:
                    continue
                source = np.uintp(origins[top + lane, j] + STRIP - lane)
                if shared[source] == strip:
                    if diagonal[source] < first:
                        diagonal[source] = diagonals
                        sources[diagonals] = source
                        diagonals += 1
                    chances[np.uintp(diagonal[source] * STRIP + lane)] += rate
                else:
                    lone_places[lone, 0] = origins[top + lane, j] + STRIP
                    lone_places[lone, 1] = top + lane + STRIP
                    lone_chances[lone] = rate
                    lone += 1
        bounds[strip + 1] = diagonals
    return lone


@compiled
def advance(
    bounds: Ints,
    sources: Ints,
    chances: Floats,
    lone_places: Ints,
    lone_chances: Floats,
    here: Floats,
    after: Floats,
    total: Floats,
    weights: Floats,
    first: int,
    steps: int,
) -> None:
    for k in range(first, first + steps):
        weight = weights[k] if 0 <= k < len(weights) else 0.0
        for strip in range(len(bounds) - 1):
            place = (strip + 1) * STRIP
            if weight > 0:
                so_far, now = load_strip(total, place), load_strip(here, place)
                store_strip(total, place, add_strip_product(so_far, repeat_strip(weight), now))
            inflow = repeat_strip(0.0)
            for d in range(bounds[strip], bounds[strip + 1]):
                chance, share = load_strip(chances, d * STRIP), load_strip(here, sources[d])
                inflow = add_strip_product(inflow, chance, share)
            store_strip(after, place, inflow)
        for move in range(len(lone_chances)):
            after[lone_places[move, 1]] += lone_chances[move] * here[lone_places[move, 0]]
        here, after = after, here
