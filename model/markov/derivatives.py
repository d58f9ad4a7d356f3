"""How a chain's outcome changes with its matrix, exact to rounding."""

import numpy as np

from model.arrays import Floats
from model.markov.chains import Chains, matrices_of
from model.markov.limit import long_run
from model.markov.power import by_squaring
from model.work import checkpoint

_STEP = 1e-30
_NEGLIGIBLE = 1e-200


def of_steps(chain: Chains, changes: Floats, start: Floats, steps: int) -> Floats:
    """Of u T^N, by the complex step, for each change of the rates: (k, states, slots) -> (k, states)."""
    rates, size = chain.rates(), max(1, 2**18 // chain.states**2)
    stepped = (rates + 1j * _STEP * changes[first : first + size] for first in range(0, len(changes), size))
    return (
        np.concatenate([by_squaring(matrices_of(chain.origins, some), start, steps).imag for some in stepped])
        / _STEP
    )


def of_limit(chain: Chains, changes: Floats, start: Floats) -> Floats:
    """Of the limit u L, for changes that keep the closed classes: u L dT D + u D dT L, with D the
    deviation matrix.
    """
    rates = chain.rates()[0]
    pruned = Chains.of(chain.origins, np.where(rates < _NEGLIGIBLE, 0, rates))
    identity = np.eye(chain.states)
    limit = np.array([long_run(pruned, state)[0] for state in identity])
    checkpoint()
    leaving = pruned.matrices()[0] * (1 - identity)
    deviation = np.linalg.pinv(np.diag(leaving.sum(axis=1)) - leaving + limit) - limit
    moved = matrices_of(chain.origins, changes)
    return np.asarray(long_run(chain, start)[0] @ moved @ deviation + start @ deviation @ moved @ limit)
