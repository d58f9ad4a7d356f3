"""The batch learner, which remembers all N sentences."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from pydantic import ConfigDict

from model.arrays import Floats, Ints, normalised
from model.input import Sources
from model.learners.contract import Exact, Examples, Learner, Tally
from model.learners.counting import CountingForm, at_least
from model.space import Space
from model.work import in_slices

if TYPE_CHECKING:
    from model.learners.cohort import Cohort


class Batch(Learner):
    """The child takes the grammar that parses most of the sentences that it heard, breaking ties at
    random.
    """

    model_config = ConfigDict(title="Batch (best of all sentences)")
    variants: ClassVar[dict[str, dict[str, Any]]] = {"batch": {}}

    kind: Literal["batch"] = "batch"
    examples: Examples = 128

    def is_exact(self, space: Space) -> bool:
        return space.size == 2

    def exact(self, space: Space, sources: Sources) -> Exact:
        return CountingForm(space, sources, self.examples, _majority)

    def newborns(self, space: Space, chance: Floats) -> Floats:
        return np.zeros((len(chance), space.size))

    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        from model.learners.kernels import tally

        parsers = space.languages.by_class[space.languages.classes[spoken]]
        gains = np.ones(parsers.nnz)
        return lambda cohort, steps: tally(cohort, steps, parsers.indptr, parsers.indices, gains)

    def tally(self, space: Space, states: Floats, ages: Ints) -> Tally:
        return Tally("Failures to parse", np.arange(space.size), ages[:, None] - states)

    def weights(self, space: Space, states: Floats) -> Floats:
        """A tie is shared out, which is the mean over the ways of breaking it."""
        return normalised((states == states.max(axis=1, keepdims=True)).astype(float))


def _majority(chances: Floats, examples: int, first: int, second: int) -> Floats:
    """A sum over m, the number of sentences that tell the two apart, of the chance that each wins among
    those.
    """
    from scipy.special import xlog1py, xlogy

    reach = int(6 * math.sqrt(examples)) + 500  # twelve standard deviations or more
    span = min(examples, 2 * reach) + 1
    chosen = np.empty((len(chances), 2))

    def decide(some: slice) -> None:
        telling = np.minimum(chances[some, :2].sum(axis=1, keepdims=True), 1)
        m = np.clip((examples * telling).round() - reach, 0, examples + 1 - span) + np.arange(span)
        # Binomial chances up to a factor, from the ratios of neighbours, which stay small for any N.
        ways = np.cumsum(np.log((examples - m + 1) / np.maximum(m, 1)), axis=1)
        logs = ways + xlogy(m - m[:, :1], telling) + xlog1py(m[:, -1:] - m, -telling)
        likely = normalised(np.exp(logs - logs.max(axis=1, keepdims=True)))
        for g, lead in enumerate((first - second, second - first)):
            own = chances[some, g : g + 1] / np.where(telling > 0, telling, 1)
            ahead, level = at_least((m - lead) // 2 + 1, m, own), at_least(np.ceil((m - lead) / 2), m, own)
            chosen[some, g] = (likely * (ahead + level) / 2).sum(axis=1)

    in_slices(decide, len(chances), max(1, 20_000 // span))
    return chosen
