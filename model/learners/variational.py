"""Variational learners: the child holds weights, draws a grammar by them, and tries it on the sentence.

An adult's shares are its weights. The limit is where the mean step comes to rest, as steps become tiny.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import ConfigDict, Field

from model import limits
from model.arrays import Floats, Ints, normalised
from model.errors import StudyError
from model.input import Sources
from model.learners.chain_form import ChainForm, chain_cost
from model.learners.contract import Exact, ExamplesOrLimit, Learner
from model.learners.failures import InverseFailing, LeastFailing
from model.learners.triggering import Triggering
from model.settings import Range
from model.settings.traits import Overridden
from model.space import Space

if TYPE_CHECKING:
    from model.learners.cohort import Cohort


def _in_the_limit(study: Any, keys: tuple[str, ...]) -> str | None:
    return (
        "With no limit on sentences, steps are taken as tiny." if study.learner.examples == "limit" else None
    )


Rate = Annotated[
    float,
    Range(1e-12, 1, scale="log", usual=(0.0001, 0.5)),
    Overridden(_in_the_limit),
    Field(title="Learning rate", description="γ: how far one sentence moves the weights."),
]
_Step = Annotated[float, Range(0, 0.999, scale="log", usual=(0.0001, 0.5)), Overridden(_in_the_limit)]


class Selectional(Learner):
    """A grammar that parses the sentence gains weight, and one that fails loses some."""

    model_config = ConfigDict(title="Selectional (Yang, Berwick & Niyogi)")
    holds_one_grammar: ClassVar[bool] = False
    variants: ClassVar[dict[str, dict[str, Any]]] = {"selectional": {}}

    kind: Literal["selectional"] = "selectional"
    reward: _Step = Field(0.01, title="Reward", description="v: added to a grammar that parses.")
    penalty: _Step = Field(0.01, title="Penalty", description="w: taken from a grammar that fails.")
    examples: ExamplesOrLimit = "limit"

    def is_exact(self, space: Space) -> bool:
        return self.examples == "limit"

    def exact(self, space: Space, sources: Sources) -> Exact:
        if self.reward == self.penalty == 0:
            raise StudyError(
                "with neither reward nor penalty, nothing is ever learned", ("learner", "reward")
            )
        return LeastFailing(space, sources)

    def newborns(self, space: Space, chance: Floats) -> Floats:
        leaves = 1 << (space.size - 1).bit_length()
        tree = np.zeros(2 * leaves)
        tree[leaves : leaves + space.size] = 1
        for level in range(leaves.bit_length() - 2, -1, -1):
            tree[2**level : 2 ** (level + 1)] = (
                tree[2 ** (level + 1) : 2 ** (level + 2)].reshape(-1, 2).sum(axis=1)
            )
        return np.tile(tree, (len(chance), 1))

    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        from model.learners.kernels import select

        return lambda cohort, steps: select(cohort, steps, self.reward, self.penalty)

    def weights(self, space: Space, states: Floats) -> Floats:
        return normalised(states[:, states.shape[1] // 2 :][:, : space.size])

    def expected_step(self, weight: float, frequency: float) -> float:
        """Equation 1 of Yang, Berwick & Niyogi (1998), for a target whose unambiguous sentences have
        this frequency.
        """
        pace = frequency * (self.reward / (1 + self.reward) + self.penalty / (1 - self.penalty))
        return weight + pace * weight * (1 - weight)

    def approximation(
        self, space: Space, heard: Floats, target: int, times: Ints
    ) -> tuple[str, Floats] | None:
        if space.size != 2 or times[-1] > 10**7:
            return None
        own, other = space.languages.of(target), space.languages.of(1 - target)
        if np.delete(heard, own).any():
            return None
        frequency, weight, values = float(heard[np.setdiff1d(own, other)].sum()), 0.5, []
        for steps in np.diff(times, prepend=0).tolist():
            for _ in range(steps):
                weight = min(self.expected_step(weight, frequency), 1)
            values.append(weight)
        return "equation 1", np.array(values)


class RewardPenalty(Learner):
    """All weights shrink; what they lose goes to the grammar drawn if it parses, and otherwise to the
    others.
    """

    model_config = ConfigDict(title="Reward-penalty (Yang)")
    holds_one_grammar: ClassVar[bool] = False
    variants: ClassVar[dict[str, dict[str, Any]]] = {"reward-penalty": {}}

    kind: Literal["reward-penalty"] = "reward-penalty"
    rate: Rate = 0.01
    examples: ExamplesOrLimit = "limit"

    def is_exact(self, space: Space) -> bool:
        return True

    def exact(self, space: Space, sources: Sources) -> Exact:
        """The mean weights follow I + rate (T - I), where T leaves a grammar that fails for any other."""
        if self.examples == "limit":
            return InverseFailing(space, sources)
        wandering = Triggering(greedy=False, single_value=False)
        try:
            origins, leaps = wandering.origins(space), wandering.rates(space)
        except StudyError as error:
            raise StudyError(error.cause.partition(";")[0], ("learner", "kind")) from None

        def rates(heard: Floats) -> Floats:
            slowed = self.rate * leaps(heard)
            slowed[:, :, 0] += (1 - self.rate) * heard.sum(axis=1, keepdims=True)
            return slowed

        leaping = wandering.causes(space)

        def causes(amounts: Floats) -> Floats:
            return self.rate * leaping(amounts)

        return ChainForm(sources, origins, rates, causes, self.first_guess(space), self.examples)

    def exact_cost(self, space: Space) -> limits.Cost:
        if self.examples == "limit":
            return super().exact_cost(space)
        return chain_cost(space, space.size, self.examples)

    def newborns(self, space: Space, chance: Floats) -> Floats:
        return np.tile(self.first_guess(space), (len(chance), 1))

    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        from model.learners.kernels import reward_and_penalise

        return lambda cohort, steps: reward_and_penalise(cohort, steps, self.rate)

    def weights(self, space: Space, states: Floats) -> Floats:
        return normalised(states)
