"""The exact form of a two-grammar learner that decides by counting each grammar's unambiguous sentences."""

from collections.abc import Callable

import numpy as np

from model.arrays import Floats, normalised
from model.input import Sources
from model.learners.contract import Exact, Gradient
from model.space import Space

# Given the chances (k, 3) of a sentence that only the first has, only the second, and both or neither;
# a number of sentences; and how many of the first two kinds are already counted: who is chosen, (k, 2).
Decision = Callable[[Floats, int, int, int], Floats]


class CountingForm(Exact):
    def __init__(self, space: Space, sources: Sources, examples: int, decide: Decision) -> None:
        first, second = sources.classes.languages.by_grammar.toarray()
        self._kinds = np.column_stack([first & ~second, second & ~first, first == second])
        self._chances = sources.heard_by_class(np.eye(sources.count)) @ self._kinds
        self._examples, self._decide = examples, decide

    def __call__(self, mix: Floats) -> Floats:
        return normalised(self._decide(normalised(mix @ self._chances), self._examples, 0, 0))

    def derivative(self, mix: Floats, directions: Floats) -> Floats:
        return np.asarray(self._examples * directions @ self._chances @ self._forced(mix))

    def gradient(self, mix: Floats, worth: Floats) -> Gradient:
        return Gradient(self._examples * self._kinds.astype(float) @ self._forced(mix) @ worth)

    def _forced(self, mix: Floats) -> Floats:
        """A kind's chance matters as much as having one of the N sentences be of that kind, N times over."""
        chances, others = normalised(mix @ self._chances)[None], max(self._examples - 1, 0)
        return np.concatenate(
            [self._decide(chances, others, *counted) for counted in ((1, 0), (0, 1), (0, 0))]
        )


def at_least(count: Floats | int, trials: Floats | int, chance: Floats) -> Floats:
    """P(Binomial(trials, chance) >= count), with relative accuracy."""
    from scipy.special import betainc

    inside = betainc(np.maximum(count, 1), np.maximum(trials - count + 1, 1), np.minimum(chance, 1))
    return np.where(count <= 0, 1.0, np.where(count > trials, 0.0, inside))
