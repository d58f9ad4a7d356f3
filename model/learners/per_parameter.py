"""Yang's naive parameter learner, which holds a weight for each value of each parameter.

It draws a value for each parameter that applies, and draws again if that is no grammar of the space.
So a grammar's chance is the product of its values' weights, over the sum of those products.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from pydantic import ConfigDict, Field, StrictBool

from model import limits
from model.arrays import Floats, Ints
from model.errors import at
from model.input import Sources
from model.learners.contract import Exact, ExamplesOrLimit, Learner
from model.learners.failures import InverseFailing, LeastFailing
from model.learners.parameter_layout import Layout, decision_tree, layout_of, packed_switches
from model.learners.variational import Rate
from model.space import Space

if TYPE_CHECKING:
    from model.learners.cohort import Cohort

_FOLLOWED_VALUES = 200  # of all parameters together; each step toward the limit inverts a matrix so large


class PerParameter(Learner):
    """Each value of a parameter has a weight. Weights move toward a drawn value that parses, and away
    from one that fails.
    """

    model_config = ConfigDict(title="Per parameter (Yang)")
    holds_one_grammar: ClassVar[bool] = False
    variants: ClassVar[dict[str, dict[str, Any]]] = {
        "per-parameter": {"reward_only": False},
        "per-parameter, reward only": {"reward_only": True},
    }

    kind: Literal["per-parameter"] = "per-parameter"
    rate: Rate = 0.01
    reward_only: StrictBool = Field(False, title="Reward only", description="A failure changes nothing.")
    examples: ExamplesOrLimit = "limit"

    def is_exact(self, space: Space) -> bool:
        return self.examples == "limit"

    def exact(self, space: Space, sources: Sources) -> Exact:
        from model.learners.parameter_limit import MeanFlowRest

        layout = layout_of(space.grammars)
        if _is_a_list_of_grammars(layout):
            return LeastFailing(space, sources) if self.reward_only else InverseFailing(space, sources)
        with at("learner", "examples"):
            advice = "give the per-parameter learner a number of sentences"
            limits.require(int(layout.bounds[-1]), _FOLLOWED_VALUES, "values of parameters", advice)
        return MeanFlowRest(space, sources, layout, penalises=not self.reward_only)

    def exact_cost(self, space: Space) -> limits.Cost:
        counting, layout = super().exact_cost(space), layout_of(space.grammars)
        if _is_a_list_of_grammars(layout):
            return counting
        step = space.size * space.width**2 + (int(layout.bounds[-1]) - space.width) ** 3
        return counting._replace(operations=counting.operations + 2000 * step)

    def why_it_fails(self, space: Space, heard: Floats, target: int) -> str:
        if self.reward_only:
            return "rewards lead it to a local maximum, where no one parameter can do better"
        return (
            "a failure penalises every parameter's value, the right ones too, so the weights come to rest "
            "short of the target. That is this learner's own failing; Reward only does not have it"
        )

    def first_guess(self, space: Space) -> Floats:
        """Equal weights favour a grammar in which fewer parameters apply."""
        layout = layout_of(space.grammars)
        products = _equal_weights(layout)[layout.columns].prod(axis=1)
        return np.asarray(products / products.sum())

    def newborns(self, space: Space, chance: Floats) -> Floats:
        from model.simd import WIDTH

        layout = layout_of(space.grammars)
        state = np.full(WIDTH, 0.5) if _has_plain_switches(layout) else _equal_weights(layout)
        return np.tile(state, (len(chance), 1))

    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        from model.learners.parameter_kernels import set_switches, set_values

        layout, penalises = layout_of(space.grammars), not self.reward_only
        if _has_plain_switches(layout):
            packed, positions = packed_switches(space.values)
            return lambda cohort, steps: set_switches(
                cohort, steps, self.rate, penalises, layout.columns, packed, positions
            )
        tree = decision_tree(space.grammars)
        return lambda cohort, steps: set_values(cohort, steps, self.rate, penalises, layout, tree)

    def value_weights(self, space: Space, states: Floats) -> Floats:
        """The weights that these children hold, as rows of the space's Layout."""
        from model.learners.parameter_kernels import switch_weights

        return (
            switch_weights(states, space.width) if _has_plain_switches(layout_of(space.grammars)) else states
        )

    def weights(self, space: Space, states: Floats) -> Floats:
        from model.learners.parameter_kernels import grammar_chances

        return grammar_chances(layout_of(space.grammars).columns, self.value_weights(space, states))


def _equal_weights(layout: Layout) -> Floats:
    counts = np.diff(layout.bounds)
    weights = np.ones(layout.length)
    weights[: layout.bounds[-1]] = np.repeat(1 / counts, counts)
    return weights


def _has_plain_switches(layout: Layout) -> bool:
    """Whether every parameter has two values, and always applies."""
    return bool(layout.length == 2 * layout.columns.shape[1])


def _is_a_list_of_grammars(layout: Layout) -> bool:
    """With one parameter whose many values are the grammars, the limit has a closed form."""
    size, width = layout.columns.shape
    return width == 1 and size > 2 and not layout.has_gaps
