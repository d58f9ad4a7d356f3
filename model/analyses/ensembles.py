"""What the histories of a finite population have in common."""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints
from model.population import Run


class Fixation(NamedTuple):
    """For each history, the first grammar to reach the share that counts as fixed."""

    grammars: Ints  # -1 if none did
    generations: Ints

    def chance(self, grammar: int) -> float:
        return float((self.grammars == grammar).mean())

    def times(self, grammar: int) -> Ints:
        return np.asarray(self.generations[self.grammars == grammar])


def histories(run: Run) -> Floats:
    """(generations + 1, replicates, grammars), as the mean over any communities."""
    assert run.detail is not None
    return run.detail[:, :, 0] if run.detail.shape[2] == 1 else np.asarray(run.detail.mean(axis=2))


def fixation(run: Run) -> Fixation:
    """A grammar that the population starts fixed on counts only if it is lost and fixed again.

    Children's errors can bring any grammar back, so fixation is a first passage, not an end.
    """
    shares = histories(run)
    fixed = shares >= run.study.population.fixed_at - 1e-12
    fixed &= ~np.logical_and.accumulate(fixed, axis=0)
    when = fixed.any(axis=2).argmax(axis=0)
    at_first = fixed[when, np.arange(len(when))]
    return Fixation(np.where(at_first.any(axis=1), at_first.argmax(axis=1), -1), when)
