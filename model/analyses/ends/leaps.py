"""Many generations in one leap, where a population moves slowly and smoothly.

Near x, a generation takes the displacement d to r + J d, where r is the step from x and J the Jacobian.
So h generations are one power of a matrix, however fast some directions die away. What the line leaves out
is measured where the leap lands, and added as if it had grown with the square of the time. The size of
that correction is the leap's error. This is an exponential Rosenbrock method, for a map in place of a flow.
"""

from typing import NamedTuple

import numpy as np

from model.analyses.newton import ABSENT, Dynamics
from model.arrays import Floats

_SETTLINGS = 10  # at most, for one landing
_SETTLED = 1e-13


class Landing(NamedTuple):
    shares: Floats
    error: float  # as a fraction of each share, since a tiny one may yet take over


class Leap:
    """From one population, flattened as for `Dynamics`."""

    def __init__(self, dynamics: Dynamics, x: Floats, image: Floats) -> None:
        self._dynamics = dynamics
        self._x = x
        self._present = np.flatnonzero(np.maximum(x, image) >= ABSENT)
        self._step = (image - x)[self._present]
        directions = np.eye(len(x))[self._present]
        self._jacobian = dynamics.derivative(x, directions)[:, self._present].T

    def by(self, generations: int) -> Landing:
        """Where the population is so many generations later."""
        failed = Landing(self._x, np.inf)
        with np.errstate(all="ignore"):
            settling = self._settling(generations)
            straight = self._accumulated(self._step, generations)[0]
            guess = self._displaced(straight, settling)
            if guess is None:
                return failed
            foreseen = self._step + self._jacobian @ (guess - self._x)[self._present]
            left_out = (self._dynamics(guess) - self._x)[self._present] - foreseen
            landed = self._displaced(straight + self._accumulated(left_out, generations)[1], settling)
            if landed is None:
                return failed
            error = np.abs(landed - guess) / np.maximum(landed, ABSENT)
            return Landing(landed, float(error.max()))

    def _displaced(self, by: Floats, settling: Floats | None) -> Floats | None:
        """None if that is no population, or has lost a grammar that was there."""
        shares = self._x.copy()
        for remaining in reversed(range(_SETTLINGS)):
            shares[self._present] += by
            if not (np.isfinite(by).all() and (shares[self._present] > 0).all()):
                return None
            shares = self._dynamics.tidy(shares)
            if settling is None or not remaining or np.abs(by).max() < _SETTLED:
                break
            by = settling @ (self._dynamics(shares) - shares)[self._present]
        return shares

    def _settling(self, generations: int) -> Floats | None:
        """Turns a step into the whole of the fast movement that it begins, with none of the slow.

        A straight leap leaves the curved surface that a slow population keeps to, and the rush back
        would drown the slow movement. None if the leap is too short for that to matter.
        """
        doublings = min((generations // 100).bit_length() - 1, 10)
        if doublings < 3:
            return None
        total: Floats = np.eye(len(self._jacobian))
        power = self._jacobian
        for _ in range(doublings):
            total = total + power @ total
            power = power @ power
        return np.asarray(total - 2**doublings * power)

    def _accumulated(self, push: Floats, generations: int) -> tuple[Floats, Floats]:
        """The displacement after a push in each generation: constant, and growing to it as a square."""
        size, tick = len(push), 1 / generations
        system = np.zeros((size + 3, size + 3))
        system[:size, :size] = self._jacobian
        system[:size, size] = push
        # The last three entries carry the square of the time, the time, and 1.
        system[size:, size:] = np.array([[1, 2 * tick, tick**2], [0, 1, tick], [0, 0, 1]])
        power = np.linalg.matrix_power(system, generations)
        return power[:size, size], power[:size, -1]
