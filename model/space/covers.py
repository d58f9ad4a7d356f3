"""From a set of grammars back to a few masks, or to a condition in words."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from model.arrays import Bools
from model.space import conditions, masks
from model.space.bitsets import set_of
from model.space.conditions import Condition, Is, Not
from model.space.digits import ANY
from model.space.grammars import Grammars
from model.work import cached

Row = tuple[int, ...]  # a mask: each parameter's value, or ANY
Options = tuple[frozenset[int], ...]  # the values that each parameter may have
_FEW = 20  # masks, among which it pays to look for one that swallows others


@cached(2)
def _holders(grammars: Grammars) -> list[list[int]]:
    """By parameter and value, the grammars that have it, as the bits of one number."""
    return [
        [set_of(grammars.values[:, p] == value) for value in range(count)]
        for p, count in enumerate(grammars.counts)
    ]


class _Widening:
    """Finds masks that match only the chosen grammars.

    A mask may take in combinations that are excluded. It takes in none that are merely not listed, since
    they may be listed later.
    """

    def __init__(self, grammars: Grammars, chosen: Bools) -> None:
        self._grammars, self._holders = grammars, _holders(grammars)
        self._everyone = (1 << grammars.size) - 1
        self._others = self._everyone & ~set_of(chosen)
        self._counts_members = grammars.listed is not None and not grammars.is_constrained

    def members(self, row: Sequence[int]) -> int:
        found = self._everyone
        for holders, value in zip(self._holders, row, strict=True):
            if value != ANY:
                found &= holders[value]
        return found

    def _is_true(self, row: Sequence[int]) -> bool:
        members = self.members(row)
        if members & self._others:
            return False
        if not self._counts_members:
            return True
        free = (count for count, value in zip(self._grammars.counts, row, strict=True) if value == ANY)
        return members.bit_count() == math.prod(free)

    def widened(self, grammar: int, skipped: int = 0) -> Row:
        """Free each parameter that can be, from the last but `skipped` backward and round."""
        row = self._grammars.values[grammar].tolist()
        for step in range(len(row)):
            p = -1 - (skipped + step) % len(row)
            value, row[p] = row[p], ANY
            if not self._is_true(row):
                row[p] = value
        return tuple(row)


def _outside(rows: Sequence[Row], wide: Row) -> list[Row]:
    return [row for row in rows if any(w not in (ANY, value) for value, w in zip(row, wide, strict=True))]


def cover(grammars: Grammars, chosen: Bools, kept: Sequence[int] = ()) -> list[int]:
    """A short list of masks that match exactly the chosen grammars, beginning with the masks `kept`."""
    widening = _Widening(grammars, chosen)
    rows: list[Row] = list(map(tuple, masks.rows_of(kept, grammars.counts).tolist()))
    left = set_of(chosen & ~masks.matching(masks.pack(kept), grammars.settings))
    for grammar in np.flatnonzero(chosen)[np.argsort(grammars.settings[chosen])].tolist():
        if not left >> grammar & 1:
            continue
        wide = widening.widened(grammar)
        if 0 < len(kept) < _FEW and ANY in wide:  # after a tick, prefer a mask that swallows earlier ones
            options = [widening.widened(grammar, skipped) for skipped in range(len(wide))]
            wide = min(options, key=lambda option: (len(_outside(rows, option)), -option.count(ANY)))
            rows = _outside(rows, wide)
        left &= ~widening.members(wide)
        rows.append(wide)
    if not kept:
        rows = _needed(rows, widening)
    return list(masks.codes_of(np.array(rows, dtype=np.int64), grammars.counts).tolist())


def _needed(rows: Sequence[Row], widening: _Widening) -> list[Row]:
    """Less any mask whose grammars the others all match."""
    members = list(map(widening.members, rows))
    later = [0]
    for each in reversed(members):
        later.append(later[-1] | each)
    needed, earlier = [], 0
    for row, own, after in zip(rows, members, reversed(later[:-1]), strict=True):
        if own & ~(earlier | after):
            needed.append(row)
            earlier |= own
    return needed


def options_of(codes: Sequence[int], counts: Sequence[int], merge: bool = True) -> list[Options]:
    """Masks as alternatives. With `merge`, those that differ only in one named value become one."""
    every = [frozenset(range(count)) for count in counts]
    found: list[Options] = [
        tuple(every[p] if value == ANY else frozenset([value]) for p, value in enumerate(row))
        for row in masks.rows_of(codes, counts).tolist()
    ]
    for p in reversed(range(len(counts))):
        if merge and counts[p] > 2:
            merged: dict[tuple[Options, Options], frozenset[int]] = {}
            for each in found:
                others = each[:p], each[p + 1 :]
                merged[others] = merged.get(others, frozenset()) | each[p]
            found = [(*before, own, *after) for (before, after), own in merged.items()]
    return found


def condition_of(
    alternatives: Sequence[Options],
    counts: Sequence[int],
    factor: bool = False,
    negated: Collection[int] = (),
) -> Condition:
    """The condition that one of the alternatives holds. `factor` says once what they all require.

    Values are listed, so that one which is added later is left out, but for the `negated` parameters.
    """
    terms = [[_among(p, own, counts[p], p in negated) for p, own in enumerate(each)] for each in alternatives]
    common = []
    if factor and len(terms) > 2:
        common = [term for p, term in enumerate(terms[0]) if all(each[p] == term for each in terms)]
    rest = [conditions.all_of(term for term in each if term not in common) for each in terms]
    # Each alternative stays one part, even if it always holds, since it may have a cost of its own.
    either = rest[0] if len(rest) == 1 else conditions.Or(tuple(rest))
    return conditions.all_of([*common, either])


def _among(parameter: int, values: frozenset[int], count: int, is_negated: bool) -> Condition:
    lacking = [value for value in range(count) if value not in values]
    if is_negated or not lacking:
        return conditions.all_of(Not(Is(parameter, value)) for value in lacking)
    return conditions.any_of(Is(parameter, value) for value in sorted(values))
