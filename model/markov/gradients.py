"""How a weighted sum of a chain's final shares changes with the chance of every move, from one pass back.

A *gradient* is (states, slots), like the rates. Whatever a move gains, staying put loses, so slot 0 is 0.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from model import limits
from model.arrays import Bools, Floats, Ints, normalised
from model.markov.chains import matrices_of
from model.work import checkpoint

if TYPE_CHECKING:
    from model.markov.round_trip import RoundTrip

_NEVER_WALKED = 64  # states, so that a small space never waits for the compiler
_SPARSE_TO_DENSE = 10  # the cost of a product in a walk, beside one in BLAS


class StepGradients:
    """For chains that have these moves, of which only the `possible` ones ever have a chance."""

    def __init__(self, origins: Ints, possible: Bools) -> None:
        self._origins, self._possible = origins, possible

    @cached_property
    def _trip(self) -> "RoundTrip":
        from model.markov.round_trip import RoundTrip

        return RoundTrip(self._origins, self._possible)

    def __call__(
        self, rates: Floats, start: Floats, steps: int, worth: Floats, checkpoints: Sequence[Floats] = ()
    ) -> Floats:
        """The gradient of u T^N . worth, given any `checkpoints` that `after_steps` left for this chain."""
        states = len(rates)
        if not steps:
            return np.zeros(rates.shape)
        if states > _NEVER_WALKED:
            walking = max(steps * (1 - rates[:, 0].min()), min(steps, 20)) * rates.size
            is_cheaper = _SPARSE_TO_DENSE * walking < steps.bit_length() * states**3
            if is_cheaper or states > limits.DENSE_GRAMMARS:
                limits.require(int(walking), limits.WALK, "products in a generation", "give fewer examples")
                return self._trip.gradient(rates, start, steps, worth, checkpoints)
        factors = {"grammars": states, "sentences a child": steps}
        limits.afford(limits.Cost((steps.bit_length() + 4) * states**2), factors)
        by_entry = _back_through_squaring(matrices_of(self._origins, rates[None])[0], start, steps, worth)
        moves = by_entry[self._origins, np.arange(states)[:, None]]
        return np.asarray(moves - by_entry.diagonal()[self._origins])


def _back_through_squaring(matrix: Floats, start: Floats, steps: int, worth: Floats) -> Floats:
    """The derivative by each entry of the matrix, up to a constant in each row."""
    powers, reached = [matrix], [start]
    for bit in range(steps.bit_length() - 1):
        checkpoint()
        reached.append(reached[-1] @ powers[-1] if steps >> bit & 1 else reached[-1])
        powers.append(normalised(powers[-1] @ powers[-1]))

    gradient = np.zeros(matrix.shape)
    for bit in reversed(range(len(powers))):
        checkpoint()
        power = powers[bit]
        if bit < len(powers) - 1:
            gradient = gradient @ power.T + power.T @ gradient
        if steps >> bit & 1:
            gradient += np.outer(reached[bit], worth)
            worth = power @ worth
        # The constant would double with each squaring, and swamp the rest.
        gradient -= (gradient * power).sum(axis=1, keepdims=True)
    return gradient
