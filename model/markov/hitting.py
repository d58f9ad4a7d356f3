"""Whether and when one chain reaches a goal, and where it spends its time."""

from functools import partial

import numpy as np

from model import limits
from model.arrays import Bools, Floats
from model.markov.chains import Chains
from model.markov.limit import reduced, structure
from model.markov.stages import Stage, stages
from model.work import checkpoint


def hitting(chain: Chains, goal: Bools) -> tuple[Floats, Floats]:
    """From each state: the chance of ever reaching the goal, and the mean wait of those who do (NaN if
    none).
    """
    limits.require(chain.states, limits.DENSE_GRAMMARS, "grammars")
    rates = np.where(goal[chain.origins], 0, chain.rates()[0])
    chance, waiting = goal.astype(float), np.zeros(chain.states)
    for stage in reversed(stages(chain.origins, rates)):
        _work_back(stage, chance, waiting)
    with np.errstate(invalid="ignore"):
        return np.minimum(chance, 1), waiting / chance


def _work_back(stage: Stage, chance: Floats, waiting: Floats) -> None:
    """Fill in a stage's chances, and its waits times those chances, from those of the states it ends in."""
    from scipy.linalg import solve_triangular

    shape = structure(stage.origins, stage.rates > 0)
    tables, count = reduced(stage.origins, stage.rates[None], np.zeros(len(stage.states)), shape)
    if not count:
        return
    passing, ends = np.split(stage.states[shape.order], [count])
    exits = tables[0, :count, count:]
    # I - T = LU, and off their diagonals both are nowhere positive, so solving only ever adds.
    factors = -tables[0, :count, :count]
    factors[np.diag_indices(count)] *= -1
    solve = partial(solve_triangular, factors, check_finite=False)
    chance[passing] = solve(exits @ chance[ends], unit_diagonal=True)
    waiting[passing] = solve(solve(chance[passing], lower=True) + exits @ waiting[ends], unit_diagonal=True)


def visits(chain: Chains, start: Floats, steps: int) -> Floats:
    """The expected number of the first `steps` steps that are taken from each state."""
    total = np.zeros(chain.states)
    if chain.states > 512:
        limits.require(steps * chain.origins.size, limits.WALK // 50, "products", "use fewer examples")
        rates = chain.rates()[0]
        for _ in range(steps):
            checkpoint()
            total, start = total + start, np.einsum("hj,hj->h", rates, start[chain.origins])
        return total
    power, summed = chain.matrices()[0], np.eye(chain.states)
    for bit in range(steps.bit_length()):
        if steps >> bit & 1:
            total, start = total + start @ summed, start @ power
        summed, power = summed + summed @ power, power @ power
        power /= power.sum(axis=1, keepdims=True)
    return total
