"""How much is worth telling, and how much work a story may take."""

import numpy as np

from model.arrays import Floats
from model.population.cost import operations_per_generation
from model.study import Study

ROUNDING = 1e-12
VISIBLE = 0.01  # of the population
NOTABLE = 0.05
LARGE = 0.1
SURE = 4  # standard errors

_BUDGET = 3 * 10**10  # operations for one finding: a second or two
_CALLS = 3 * 10**5  # what the calls of one generation cost, however small the space


def distance(shares: Floats, others: Floats) -> Floats:
    """The share of people who would have to change grammar to turn one population into the other."""
    return np.asarray(np.abs(shares - others).sum(axis=-1) / 2)


def largest(values: Floats) -> int:
    """The position of the largest, and of the first among those that only rounding sets apart."""
    return int(np.argmax(values >= values.max() - ROUNDING))


def affords(study: Study, generations: float) -> bool:
    """Whether a finding may take as much work as so many generations of a study."""
    return generations * (operations_per_generation(study) + _CALLS) <= _BUDGET
