"""The gradient of u T^N . worth for a large chain: a walk out, as in `walk`, and the same walk back.

With Q = I + (T - I) / m, and w the binomial weights, the move from g to h has the gradient

    sum over a of p_a[g] (v_a[h] - v_a[g]) / m,  where p_a = u Q^a and v_(a-1) = w_a worth + Q v_a.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from model.arrays import Bools, Floats, Ints, compiled
from model.markov.strips import Moves, advance, moves_of
from model.markov.walk import binomial, chances_of_leaving, leg_length, pace_of
from model.simd import STRIP, add_strip_product, aligned_zeros, load_strip, repeat_strip, store_strip
from model.work import checkpoint, in_slices

_NEGLIGIBLE = 1e-18  # the chance of a longer walk
_BLOCK = 4  # steps back whose products are added to the sums at once, since the sums are slow to reach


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
        self._leg = leg_length(len(origins))
        self._trails = aligned_zeros(2 * (self._leg + 1) * self._places).reshape(2, -1, self._places)

    def gradient(
        self, rates: Floats, start: Floats, steps: int, worth: Floats, checkpoints: Sequence[Floats] = ()
    ) -> Floats:
        """A long walk is retraced in legs. Those not covered by `checkpoints` must first be walked out."""
        leaving = chances_of_leaving(self._origins, rates)
        pace = pace_of(leaving)
        if pace < 1 / steps:
            pace, checkpoints = 1 / steps, ()
        chances = np.append(0, rates / pace)
        chances[1 :: rates.shape[1]] = np.maximum(1 - leaving / pace, 0)
        out, back = self._out.moves(chances), self._back.moves(chances)

        first, weights = binomial(steps, pace)
        weights = weights[np.cumsum(weights[::-1])[::-1] > _NEGLIGIBLE]
        length = first + len(weights) - 1
        legs = [(begin, min(self._leg, length - begin)) for begin in range(0, length, self._leg)]

        camps = [self._padded(each) for each in (start, *checkpoints)][: len(legs)]

        def walk_out(leg: int) -> Floats:
            trail, count = self._trails[leg % 2], legs[leg][1]
            trail[0] = camps[leg]
            _walk_out(*out, trail, count)
            return np.asarray(trail[count] / trail[count].sum())

        for leg in range(len(camps) - 1, len(legs)):
            checkpoint()
            camps.append(walk_out(leg))

        worth = self._padded(worth - worth[start.argmax()])
        ahead = aligned_zeros((_BLOCK + 2) * self._places).reshape(-1, self._places)
        ahead[0] = weights[-1] * worth
        sums, lone_sums = aligned_zeros(len(self._back.numbers)), np.zeros(len(self._back.lone_numbers))

        def walk_back(leg: int) -> None:
            begin, count = legs[leg]
            trail = self._trails[leg % 2]
            _walk_back(*back, trail, count, weights, begin - first, worth, ahead, sums, lone_sums)

        # While one core retraces a leg, another lays the trail of the leg before it.
        for leg in reversed(range(1, len(legs))):
            _side_by_side(partial(walk_back, leg), partial(walk_out, leg - 1))
        walk_back(0)

        by_number = np.zeros(len(chances))
        by_number[self._back.numbers] = sums
        by_number[self._back.lone_numbers] = lone_sums
        by_move = by_number[1:].reshape(rates.shape)
        return np.asarray((by_move - by_move[:, 0].take(self._origins)) * self._possible / pace)

    def _padded(self, values: Floats | float) -> Floats:
        places = aligned_zeros(self._places)
        places[STRIP : STRIP + len(self._origins)] = values
        return places


def _side_by_side(*tasks: Callable[[], object]) -> None:
    in_slices(lambda one: tasks[one.start](), len(tasks), 1)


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
    ahead: Floats,
    sums: Floats,
    lone_sums: Floats,
) -> None:
    """Take v back along a leg, and add p_a[g] v_a[h] to the sum for each move.

    The first row of `ahead` holds v, the next rows have room for a block of steps, and the last stays 0.
    """
    unweighted, nobody = chances[:0], ahead[_BLOCK + 1]
    for top in range(steps, 0, -_BLOCK):
        count = min(_BLOCK, top)
        for i in range(count):
            here, before = ahead[i], ahead[i + 1]
            advance(bounds, sources, chances, lone_places, lone_chances, here, before, here, unweighted, i, 1)
            k = first + top - 1 - i
            if k >= 0:
                weight = repeat_strip(weights[k])
                for place in range(0, len(before), STRIP):
                    more = add_strip_product(load_strip(before, place), weight, load_strip(worth, place))
                    store_strip(before, place, more)

        p0, v0, v1, v2, v3 = trail[top - 1], ahead[0], ahead[1], ahead[2], ahead[3]
        p1 = trail[top - 2] if count > 1 else nobody
        p2 = trail[top - 3] if count > 2 else nobody
        p3 = trail[top - 4] if count > 3 else nobody
        for strip in range(len(bounds) - 1):
            place = (strip + 1) * STRIP
            s0, s1 = load_strip(p0, place), load_strip(p1, place)
            s2, s3 = load_strip(p2, place), load_strip(p3, place)
            for d in range(bounds[strip], bounds[strip + 1]):
                source = sources[d]
                total = add_strip_product(load_strip(sums, d * STRIP), s0, load_strip(v0, source))
                total = add_strip_product(total, s1, load_strip(v1, source))
                total = add_strip_product(total, s2, load_strip(v2, source))
                store_strip(sums, d * STRIP, add_strip_product(total, s3, load_strip(v3, source)))
        for move in range(len(lone_chances)):
            h, g = lone_places[move, 0], lone_places[move, 1]
            lone_sums[move] += p0[g] * v0[h] + p1[g] * v1[h] + p2[g] * v2[h] + p3[g] * v3[h]
        latest = ahead[count]
        for place in range(0, len(v0), STRIP):
            store_strip(v0, place, load_strip(latest, place))
