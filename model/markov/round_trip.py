"""The gradient of u T^N . worth for a large chain: a walk out, as in `walk`, and the same walk back.

With Q = I + (T - I) / m, and w the binomial weights, the move from g to h has the gradient

    sum over a of p_a[g] (v_a[h] - v_a[g]) / m,  where p_a = u Q^a and v_(a-1) = w_a worth + Q v_a.
"""

import numpy as np

from model.arrays import Bools, Floats, Ints, compiled
from model.markov.strips import Moves, advance, moves_of
from model.markov.walk import binomial, chances_of_leaving
from model.simd import STRIP, add_strip_product, aligned_zeros, load_strip, repeat_strip, store_strip
from model.work import checkpoint

_NEGLIGIBLE = 1e-18  # the chance of a longer walk
_REMEMBERED = 2**21  # numbers; a longer walk is taken in legs, and each leg out is walked twice


class _Route:
    """The strips of a chain's possible moves, which are arranged once and then given any chances."""

    def __init__(self, origins: Ints, numbers: Ints) -> None:
        """`numbers` says where each move's chance is to be found; 0 stands for no move."""
        moves = moves_of(origins, numbers.astype(float))
        self.numbers = moves.chances[: moves.bounds[-1] * STRIP].astype(np.intp)
        self.lone_numbers = moves.lone_chances.astype(np.intp)
        self._moves = moves

    def moves(self, chances: Floats) -> Moves:
        np.take(chances, self.numbers, out=self._moves.chances[: len(self.numbers)], mode="clip")
        np.take(chances, self.lone_numbers, out=self._moves.lone_chances, mode="clip")
        return self._moves


class RoundTrip:
    """For chains that have these moves, of which only the `possible` ones ever have a chance."""

    def __init__(self, origins: Ints, possible: Bools) -> None:
        self._origins, self._possible = origins, possible.copy()
        self._possible[:, 0] = True
        numbers = np.arange(1, origins.size + 1).reshape(origins.shape) * self._possible
        self._out = _Route(origins, numbers)
        self._back = _Route(*_turned(origins, numbers))
        self._places = (-(-len(origins) // STRIP) + 2) * STRIP
        self._leg = max(16, _REMEMBERED // self._places)
        self._trail = aligned_zeros((self._leg + 1) * self._places).reshape(-1, self._places)

    def gradient(self, rates: Floats, start: Floats, steps: int, worth: Floats) -> Floats:
        leaving = chances_of_leaving(self._origins, rates)
        pace = min(1.0, max(1.05 * float(leaving.max()), 1 / steps))
        chances = np.append(0, rates / pace)
        chances[1 :: rates.shape[1]] = np.maximum(1 - leaving / pace, 0)
        out, back = self._out.moves(chances), self._back.moves(chances)

        first, weights = binomial(steps, pace)
        weights = weights[np.cumsum(weights[::-1])[::-1] > _NEGLIGIBLE]
        length = first + len(weights) - 1
        legs = [(begin, min(self._leg, length - begin)) for begin in range(0, length, self._leg)]

        trail, camps = self._trail, [self._padded(start)]
        for _, count in legs[:-1]:
            checkpoint()
            trail[0] = camps[-1]
            _walk_out(*out, trail, count)
            camps.append(trail[count] / trail[count].sum())

        worth = self._padded(worth - worth[start.argmax()])
        here, spare = self._padded(0), self._padded(0)
        here += weights[-1] * worth
        sums, lone_sums = aligned_zeros(len(self._back.numbers)), np.zeros(len(self._back.lone_numbers))
        for begin, count in reversed(legs):
            checkpoint()
            trail[0] = camps.pop()
            _walk_out(*out, trail, count)
            _walk_back(*back, trail, count, weights, begin - first, worth, here, spare, sums, lone_sums)
            if count % 2:
                here, spare = spare, here

        by_number = np.zeros(len(chances))
        by_number[self._back.numbers] = sums
        by_number[self._back.lone_numbers] = lone_sums
        by_move = by_number[1:].reshape(rates.shape)
        return np.asarray((by_move - by_move[:, 0].take(self._origins)) * self._possible / pace)

    def _padded(self, values: Floats | float) -> Floats:
        places = aligned_zeros(self._places)
        places[STRIP : STRIP + len(self._origins)] = values
        return places


def _turned(origins: Ints, numbers: Ints) -> tuple[Ints, Ints]:
    """The same moves, listed by the state that they leave."""
    ends, slots = np.nonzero(numbers)
    order = np.argsort(origins[ends, slots], kind="stable")
    counts = np.bincount(origins[ends, slots])
    needed = np.arange(counts.max()) < counts[:, None]
    turned_ends, turned_numbers = np.zeros(needed.shape, origins.dtype), np.zeros(needed.shape, int)
    turned_ends[needed], turned_numbers[needed] = ends[order], numbers[ends, slots][order]
    return turned_ends, turned_numbers


@compiled
def _walk_out(
    bounds: Ints,
    sources: Ints,
    chances: Floats,
    lone_places: Ints,
    lone_chances: Floats,
    trail: Floats,
    steps: int,
) -> None:
    """Fill in the rows of `trail` that follow its first."""
    unweighted = chances[:0]
    for k in range(steps):
        here, after = trail[k], trail[k + 1]
        advance(bounds, sources, chances, lone_places, lone_chances, here, after, here, unweighted, k, 1)


@compiled
def _walk_back(
    bounds: Ints,
    sources: Ints,
    chances: Floats,
    lone_places: Ints,
    lone_chances: Floats,
    trail: Floats,
    steps: int,
    weights: Floats,
    first: int,
    worth: Floats,
    here: Floats,
    before: Floats,
    sums: Floats,
    lone_sums: Floats,
) -> None:
    """Take v back along a leg, and add p_a[g] v_a[h] to the sum for each move."""
    for k in range(steps - 1, -1, -1):
        shares = trail[k]
        weight = repeat_strip(weights[first + k] if first + k >= 0 else 0.0)
        for strip in range(len(bounds) - 1):
            place = (strip + 1) * STRIP
            share = load_strip(shares, place)
            total = add_strip_product(repeat_strip(0.0), weight, load_strip(worth, place))
            for d in range(bounds[strip], bounds[strip + 1]):
                ahead = load_strip(here, sources[d])
                total = add_strip_product(total, load_strip(chances, d * STRIP), ahead)
                store_strip(sums, d * STRIP, add_strip_product(load_strip(sums, d * STRIP), share, ahead))
            store_strip(before, place, total)
        for move in range(len(lone_chances)):
            end, origin = lone_places[move, 0], lone_places[move, 1]
            before[origin] += lone_chances[move] * here[end]
            lone_sums[move] += shares[origin] * here[end]
        here, before = before, here
