"""When Play reaches each generation. It lingers where the language changes."""

import math
from typing import NamedTuple

import numpy as np

from model.arrays import Floats

_SLOWEST = 0.6  # seconds for a generation
_STAGES = 200  # of each spacing, so that a long run is read in a moment
_AT_REST = 1e-6  # of the population: less change than this, in all, is none


class Pace(NamedTuple):
    """Some generations, from the first to the last, and the seconds after which Play reaches each."""

    generations: Floats
    seconds: Floats

    def after(self, position: float, elapsed: float) -> float:
        """Where Play is, so many seconds after it was at a position."""
        then = np.interp(position, self.generations, self.seconds)
        return float(np.interp(then + elapsed, self.seconds, self.generations))


def playing_time(last: int) -> float:
    """The most seconds that Play takes for a whole run: 3 for 5 generations, 8 for 30, and 18 for 100,000."""
    return min(_SLOWEST * last, 3.5 + 3 * math.log10(max(last, 1)))


def pace_of(last: int, shares: Floats | None = None) -> Pace:
    """Half of the time is spread evenly, and half goes to where the run's shares change.

    It is all even without the shares of every generation up to `last`.
    """
    stops = np.concatenate([np.linspace(0, last, _STAGES), np.geomspace(1, max(last, 1), _STAGES)])
    generations = np.unique(stops.round().astype(int))
    lengths = np.diff(generations)
    parts = lengths / max(last, 1)
    if shares is not None and len(shares) > generations[-1]:
        changes = np.abs(np.diff(shares[generations], axis=0)).sum(axis=1)
        if changes.sum() > _AT_REST:
            parts = (parts + changes / changes.sum()) / 2
    durations = np.minimum(parts * playing_time(last), _SLOWEST * lengths)
    return Pace(generations.astype(float), np.concatenate([[0], durations.cumsum()]))
