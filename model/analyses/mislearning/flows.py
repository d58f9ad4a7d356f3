"""One generation of a run: its adults, what their children hear, and what those acquire."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints, normalised
from model.input import Sources
from model.study import Study

_CLEARLY = 0.9  # the share of the speech, noise apart, from which one grammar is the one to be learned
_TIE = 1e-12  # shares that differ by a smaller part than this differ only by rounding


class Sample(NamedTuple):
    """The simulated children who stand in for infinite populations."""

    children: int  # in each population
    populations: Ints  # (groups,): the one that each group belongs to
    squares: Floats  # (groups, grammars): the mean of the squares of its children's weights


class Groups(NamedTuple):
    """Children who hear the same speakers: those of one population or, with one teacher, of one grammar."""

    sizes: Floats  # (groups,): shares of all the children
    parents: Floats  # (groups, grammars): the grammars of their parents, or of their teacher
    speakers: Floats  # (groups, grammars): whom they hear, before contact and noise
    outcomes: Floats  # (groups, grammars): what they acquire
    sample: Sample | None = None


@dataclass(frozen=True, eq=False)
class Generation:
    """The step from one generation to the next. Shares are weights, for a learner that holds weights."""

    number: int
    settings: Study  # in force for these children
    sources: Sources
    adults: Floats  # (grammars,): the run's shares in this generation
    children: Floats  # and in the next
    groups: Groups

    @property
    def by_teacher(self) -> bool:
        return self.settings.population.learns_from == "teacher"

    @property
    def is_independent(self) -> bool:
        """Whether all children hear the same speakers, so that none takes after its own parent."""
        return not self.by_teacher and len(self.groups.sizes) == 1

    @cached_property
    def mixes(self) -> Floats:
        """How much each group hears of each grammar, outsiders included, and last of noise."""
        return self.sources.mix(self.groups.speakers)

    @cached_property
    def mix(self) -> Floats:
        """The mean of `mixes` over all children: (grammars + 1,)."""
        return self.groups.sizes @ self.mixes

    @cached_property
    def heard(self) -> Floats:
        """Each sentence's share of all that the children hear."""
        return np.asarray(self.sources.frequencies(self.mix[None])[0])

    @property
    def teachers(self) -> Floats:
        """The share of the children whose parent or teacher has each grammar: the flow's first margin.

        It differs from `adults` only with one teacher, where some adults have more pupils than others.
        """
        return self.groups.sizes @ self.groups.parents

    def flow(self, rows: Sequence[int], columns: Sequence[int]) -> Floats:
        """[g, h]: the share of all children whose parent or teacher has grammar g, and who acquire h."""
        sizes, parents, _, outcomes, _ = self.groups
        return np.asarray((sizes[:, None] * parents[:, rows]).T @ outcomes[:, columns])

    def flow_between(self, rows: Floats, columns: Floats) -> Floats:
        """The flow summed over sets of grammars, each given as a column of 0s and 1s: (grammars, sets)."""
        sizes, parents, _, outcomes, _ = self.groups
        return np.asarray((sizes[:, None] * (parents @ rows)).T @ (outcomes @ columns))

    @cached_property
    def mostly_heard(self) -> Floats:
        """(groups, grammars): 1 for the grammar that a group hears most, shared evenly in a tie."""
        heard = self.mixes[:, :-1]
        leads = heard >= (1 - _TIE) * heard.max(axis=1, keepdims=True)
        return normalised(leads.astype(float))

    @property
    def main(self) -> int | None:
        """The grammar that every child hears most. None in a tie, or if children differ in that."""
        leaders = np.flatnonzero(self.mostly_heard.any(axis=0))
        return int(leaders[0]) if len(leaders) == 1 and self.mix[leaders[0]] > 0 else None

    @property
    def is_mixed(self) -> bool:
        """Whether children hear too much of several grammars for any one of those to count as an error."""
        heard = self.mixes[:, :-1]
        sizes = self.groups.sizes
        return bool(sizes @ heard.max(axis=1) < _CLEARLY * (sizes @ heard.sum(axis=1)))

    @cached_property
    def astray(self) -> Floats:
        """For each grammar, the share of all children who acquire it although they mostly hear another."""
        return self.groups.sizes @ (self.groups.outcomes * (1 - self.mostly_heard))

    @property
    def strays(self) -> float:
        """The share of the children who do not end with the grammar that they mostly hear."""
        return min(float(self.astray.sum()), 1.0)

    @property
    def errors(self) -> Floats | None:
        """The standard errors of `children`, where those are estimated by simulation."""
        sample = self.groups.sample
        return None if sample is None else self._error_of_mean(self.groups.outcomes, sample.squares)

    @property
    def strays_error(self) -> float | None:
        """The standard error of `strays`, where it is simulated. In a tie, an upper bound on it."""
        sample = self.groups.sample
        if sample is None:
            return None
        faithful = (self.groups.outcomes * self.mostly_heard).sum(axis=1, keepdims=True)
        squares = (sample.squares * self.mostly_heard).sum(axis=1, keepdims=True)
        return float(self._error_of_mean(faithful, squares)[0])

    def _error_of_mean(self, means: Floats, squares: Floats) -> Floats:
        """For quantities of which each group's means and mean squares are known: (groups, quantities)."""
        sample = self.groups.sample
        assert sample is not None
        populations = int(sample.populations.max()) + 1
        within = populations * self.groups.sizes[:, None]
        moments = np.zeros((2, populations, means.shape[1]))
        np.add.at(moments[0], sample.populations, within * means)
        np.add.at(moments[1], sample.populations, within * squares)
        variances = np.maximum(moments[1] - moments[0] ** 2, 0) / (sample.children - 1)
        return np.asarray(np.sqrt(variances.sum(axis=0)) / populations)
