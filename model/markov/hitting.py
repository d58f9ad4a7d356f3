"""Whether and when one chain reaches a goal, and where it spends its time."""

from functools import partial

import numpy as np

from model import limits
from model.arrays import Bools, Floats
from model.markov.chains import Chains
from model.markov.limit import reduced, structure
from model.work import checkpoint


def hitting(chain: Chains, goal: Bools) -> tuple[Floats, Floats]:
    """From each state: the chance of ever reaching the goal, and the mean wait of those who do (NaN if
    none).
    """
    from scipy.linalg import solve_triangular

    limits.require(chain.states, limits.DENSE_GRAMMARS, "grammars")
    rates = np.where(goal[chain.origins], 0, chain.rates()[0])
    shape = structure(chain.origins, rates > 0)
    tables, count = reduced(chain.origins, rates[None], np.zeros(chain.states), shape)
    chance, waiting = goal[shape.order].astype(float), np.zeros(chain.states)
    if count:
        # I - T = LU, and off their diagonals both are nowhere positive, so solving only ever adds.
        factors = -tables[0, :count, :count]
        factors[np.diag_indices(count)] *= -1
        solve = partial(solve_triangular, factors, check_finite=False)
        chance[:count] = solve(tables[0, :count, count:] @ chance[count:], unit_diagonal=True)
        waiting[:count] = solve(solve(chance[:count], lower=True), unit_diagonal=True)
    position = np.argsort(shape.order)
    with np.errstate(invalid="ignore"):
        return np.minimum(chance, 1)[position], (waiting / chance)[position]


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
