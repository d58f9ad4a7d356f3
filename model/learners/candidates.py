"""Which grammars a triggering learner may try from each grammar, and how likely it is to draw each.

A single-value learner draws one of the n parameters, then one of its other values, each evenly.
Parameters that cease to apply are reset, so a move need not have a way back, and many grammars may
lead to one. Any other learner draws one of the G - 1 other grammars.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from model import limits
from model.arrays import Floats, Ints
from model.space.grammars import Grammars
from model.work import cached

_MOVES = limits.DENSE_GRAMMARS**2  # slots in one chain


@dataclass(frozen=True, eq=False)
class Candidates:
    """Grammar origins[h, j] tries grammar h with chance shares[h, j] / draws.

    As in `Chains`, slot 0 holds h itself, and so do the last slots if they are not needed.
    Their share is 0.
    """

    origins: Ints  # (grammars, slots)
    shares: Floats  # (grammars, slots)
    nowhere: Floats  # (grammars,): the shares that lead out of the space, or pick what does not apply
    draws: int  # the sum of all the shares from one grammar

    @property
    def ends(self) -> Ints:
        """The grammar that each of origins.ravel() leads to."""
        return np.arange(len(self.origins)).repeat(self.origins.shape[1])

    def chances(self, origins: Ints, ends: Ints) -> Floats:
        """c(g, h) for each pair of grammars: 0 if the first never tries the second."""
        if not len(origins):
            return np.zeros(0)
        return np.asarray(self._matrix[ends, origins] / self.draws)

    @cached_property
    def _matrix(self) -> csr_array:
        size, slots = self.origins.shape
        bounds = np.arange(size + 1, dtype=np.int32) * slots
        matrix = csr_array((self.shares.flatten(), self.origins.flatten(), bounds), (size, size))
        matrix.sum_duplicates()  # which sorts each row, for quick look-up
        return matrix


class _Leaps(Candidates):
    def chances(self, origins: Ints, ends: Ints) -> Floats:
        return np.asarray((origins != ends) / self.draws)


@cached(2)
def candidates(grammars: Grammars, single_value: bool) -> Candidates:
    """Raises StudyError if there are too many moves to hold."""
    return _single_changes(grammars) if single_value else _leaps(grammars.size)


def _leaps(size: int) -> Candidates:
    limits.require(size, limits.DENSE_GRAMMARS, "grammars", "change one parameter at a time instead")
    each = np.arange(size, dtype=np.uint16)
    origins = (each[:, None] + each) % size
    shares = np.broadcast_to((each > 0).astype(float), origins.shape)
    return _Leaps(origins, shares, np.full(size, float(size == 1)), max(size - 1, 1))


def _single_changes(grammars: Grammars) -> Candidates:
    size, counts = grammars.size, np.asarray(grammars.counts)
    each = np.arange(size, dtype=np.uint16)
    slot_shares = 1 / (counts[grammars.slot_parameters] - 1)
    stays = grammars.neighbours == each[:, None]

    # Turn the moves out of each grammar into the moves into each, in the order of their parameters.
    slots, sources = np.nonzero(~stays.T)
    ends = grammars.neighbours[sources, slots].astype(np.uint16)
    order = np.argsort(ends, kind="stable")
    arriving = np.bincount(ends, minlength=size)
    most = int(arriving.max())
    what = f"places for moves ({size:,} grammars, and {most:,} ways into one of them)"
    limits.require(size * most, _MOVES, what, "let fewer parameters depend on the same one")
    needed = np.arange(most) < arriving[:, None]

    origins = np.repeat(each[:, None], 1 + most, axis=1)
    origins[:, 1:][needed] = sources[order]
    shares = np.zeros(origins.shape)
    shares[:, 1:][needed] = slot_shares[slots[order]]
    return Candidates(origins, shares, stays @ slot_shares, len(counts))
