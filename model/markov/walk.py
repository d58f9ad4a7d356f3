"""u T^N for one large chain, a step at a time, skipping the steps in which nobody could move.

With m at least the largest chance of leaving a state, and Q = I + (T - I) / m,
T^N is the mixture of Q^k over k ~ Binomial(N, m): about N m steps instead of N.
"""

import math

import numpy as np

from model import limits
from model.arrays import Floats, Ints, compiled, normalised
from model.markov.chains import Chains
from model.markov.limit import long_run
from model.markov.strips import Walker
from model.work import checkpoint

_NEGLIGIBLE = 1e-16  # of each state's own share
_REMEMBERED = 2**21  # numbers
_BETWEEN_CHECKS = 50_000_000  # products


def pace_of(leaving: Floats) -> float:
    """m, from each state's chance of leaving. The margin keeps Q's diagonal clear of cancellation."""
    return min(1.0, 1.05 * float(leaving.max()))


def leg_length(states: int) -> int:
    """How many steps of a walk can be held in memory at once."""
    return max(16, _REMEMBERED // states)


def walk(
    chain: Chains, start: Floats, steps: int, affordable: int, checkpoints: list[Floats] | None = None
) -> Floats | None:
    """The distribution after `steps`, or None if that needs more than `affordable` steps of Q.

    To any list of `checkpoints` it adds where it is after each `leg_length` steps of Q.
    """
    rates = chain.rates()[0]
    leaving = chances_of_leaving(chain.origins, rates)
    if not leaving.any():
        return start
    pace = pace_of(leaving)
    if pace < 1:
        rates = rates / pace
        rates[:, 0] = 1 - leaving / pace

    # On a long walk the chain has usually settled well before the end. A distribution within a
    # factor of the limit in every state stays within it for ever, so this test cannot be fooled by slowness.
    limit = None
    if steps * pace > affordable / 8 and chain.states <= limits.DENSE_GRAMMARS:
        limit = long_run(chain, start)[0]
    elif steps * pace > affordable:
        return None

    first, weights = binomial(steps, pace)
    left = np.append(np.cumsum(weights[::-1])[::-1], 0)
    fewest = first + int(np.argmax(left <= _NEGLIGIBLE)) if limit is None else 0
    longest = max(1, _BETWEEN_CHECKS // rates.size)
    walker, taken = Walker(chain.origins, rates, start), 0
    leg = leg_length(chain.states)
    while taken <= affordable:
        count = min(max(8, taken // 16, fewest - taken), longest)
        if checkpoints is not None:
            count = min(count, leg - taken % leg)
        if (taken + count) // longest > taken // longest:  # not at every call: a window pauses the work there
            checkpoint()
        walker.advance(count, weights, taken - first)
        taken += count
        here, total = walker.here, walker.total
        if checkpoints is not None and not taken % leg:
            checkpoints.append(here.copy())
        remaining = left[min(max(taken - first, 0), len(weights))]
        if (remaining * here <= _NEGLIGIBLE * total).all():
            return normalised(total)
        if limit is not None and (np.abs(here - limit) <= 1e-12 * limit + 1e-300).all():
            return np.asarray(total + remaining * limit)
    return None


def binomial(trials: int, chance: float) -> tuple[int, Floats]:
    """The first count whose probability does not underflow, and the probabilities from there on."""
    if chance == 1:
        return trials, np.ones(1)
    mode = min(trials, int((trials + 1) * chance))
    reach = int(40 * math.sqrt(trials * chance * (1 - chance))) + 200
    odds = chance / (1 - chance)
    above = np.arange(mode, min(trials, mode + reach), dtype=float)
    below = np.arange(mode, max(0, mode - reach), -1, dtype=float)
    falling = np.cumprod(below / (trials - below + 1) / odds)
    weights = np.concatenate([falling[::-1], [1.0], np.cumprod((trials - above) / (above + 1) * odds)])
    return mode - len(below), weights / weights.sum()


def chances_of_leaving(origins: Ints, rates: Floats) -> Floats:
    """Each state's chance of moving to another, in one chain that is given as (states, slots)."""
    leaving = np.zeros(len(origins))  # here, since allocating in a kernel doubles its time to compile
    _add_moves(origins, rates, leaving)
    return leaving


@compiled
def _add_moves(origins: Ints, rates: Floats, leaving: Floats) -> None:
    for h in range(len(origins)):
        for j in range(1, origins.shape[1]):
            leaving[origins[h, j]] += rates[h, j]
