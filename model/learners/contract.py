"""What the rest of the model may ask of a learner. Analyses ask for these abilities, never for a kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field

from model import limits
from model.arrays import Floats, Ints
from model.input import Sources
from model.markov import Chains
from model.settings import Caution, Range, Section
from model.settings.declarations import fields_of
from model.space import Space

if TYPE_CHECKING:
    from model.learners.cohort import Cohort

_EXAMPLES: dict[str, Any] = {
    "title": "Sentences heard before maturity",
    "description": "N: the child keeps for life whatever it holds after this many sentences.",
}
_RANGE: dict[str, Any] = {
    "low": 0,
    "high": limits.EXAMPLES,
    "whole": True,
    "scale": "log",
    "usual": (1, 10_000),
}
Examples = Annotated[int, Range(**_RANGE), Field(**_EXAMPLES)]
_OR_LIMIT = Range(**_RANGE, word="limit", word_label="No limit")
ExamplesOrLimit = Annotated[int | Literal["limit"], _OR_LIMIT, Field(**_EXAMPLES)]


class Gradient(NamedTuple):
    """A derivative by the chance of each class of sentences, up to a constant.

    It holds for changes of the input at right angles to `doubt`. Others may break a tie, or open a way that
    was closed. Where there are several such directions, `doubt` is an `arbitrary` sum of them.
    """

    by_class: Floats
    doubt: Floats | None = None


class Tally(NamedTuple):
    """What a child who decides by counting has counted, at each of some ages."""

    title: str
    grammars: Ints  # those that have a count
    counts: Floats  # (ages, those grammars)
    needed: Floats | None = None  # (ages,): the count at which the grammar is chosen, if there is one


def arbitrary(count: int) -> Floats:
    """Fixed numbers from 1 to 2, so unrelated that no sum of real changes cancels by them."""
    return 1 + np.random.default_rng(0).random(count)


def unheard(heard: Floats) -> Floats | None:
    """The doubt of a learner who may be changed outright by the first trace of a new sentence."""
    return None if heard.all() else (heard == 0) * arbitrary(len(heard))


class Exact(ABC):
    """What is learned from inputs, given as mixes of the sources, without sampling."""

    @abstractmethod
    def __call__(self, mix: Floats) -> Floats:
        """(k, sources) -> (k, grammars)"""

    @abstractmethod
    def derivative(self, mix: Floats, directions: Floats) -> Floats:
        """At one mix, along directions that sum to 0: (k, sources) -> (k, grammars). Exact to rounding."""

    def expect_gradients(self) -> None:  # noqa: B027
        """From now on, keep anything from each call that would shorten `gradient` for the same mix."""

    @abstractmethod
    def gradient(self, mix: Floats, worth: Floats) -> Gradient:
        """Of the sum of what is learned from one mix (sources), each grammar counting by its `worth`."""


class Learner(Section):
    """A learner's fields are its settings: the study file, the paths and the panel all come from them."""

    kind: str
    if TYPE_CHECKING:  # each learner declares it, in the place where its form should show it
        examples: int | Literal["limit"] = 128

    holds_one_grammar: ClassVar[bool] = True  # rather than a weight for each
    variants: ClassVar[dict[str, dict[str, Any]]]  # the named settings that comparisons offer

    @property
    def variant(self) -> str:
        own = self.model_dump()
        return next(name for name, settings in self.variants.items() if settings.items() <= own.items())

    @classmethod
    def suits(cls, space: Space) -> bool:
        return True

    def is_exact(self, space: Space) -> bool:
        """Whether `exact` may be called. Otherwise children are simulated."""
        return False

    def exact(self, space: Space, sources: Sources) -> Exact:
        raise NotImplementedError

    def exact_cost(self, space: Space) -> limits.Cost:
        """Of what is learned from one input, where that is exact."""
        return limits.Cost(2**23, space.languages.by_class.nnz + 100 * space.size)

    @property
    def adults_have_one_grammar(self) -> bool:
        """In a finite population. One who learned in the limit speaks a grammar drawn by its weights."""
        return self.holds_one_grammar or self.examples == "limit"

    def in_the_limit(self) -> Self | None:
        """The same learner with no end to its childhood, if it has such a form."""
        limits = fields_of(type(self))["examples"].range
        return self.model_copy(update={"examples": "limit"}) if limits and limits.word else None

    def why_it_fails(self, space: Space, heard: Floats, target: int) -> str:
        """Why a child who hears only the target's speech ends elsewhere, however much it hears."""
        return "that is this learner's own failing"

    def first_guess(self, space: Space) -> Floats:
        return np.full(space.size, 1 / space.size)

    @abstractmethod
    def newborns(self, space: Space, chance: Floats) -> Floats:
        """The state of each new child, as a row of numbers, given a uniform random number for each."""

    @abstractmethod
    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        """What lets a cohort hear so many more sentences. `spoken` are the sentences that can occur."""

    @abstractmethod
    def weights(self, space: Space, states: Floats) -> Floats:
        """The shares that these children would have as adults: (children, grammars)."""

    def tally(self, space: Space, states: Floats, ages: Ints) -> Tally | None:
        """For a learner that only counts, so that the order of the sentences is of no account."""
        return None

    def approximation(
        self, space: Space, heard: Floats, target: int, times: Ints
    ) -> tuple[str, Floats] | None:
        """The name and values of a formula from the literature for the target's weight over time."""
        return None

    def hurried(self) -> Self | None:
        """The same learner with few examples. A line of equilibria that it lacks is only a slow transient."""
        return (
            None if self.examples == "limit" else self.model_copy(update={"examples": min(self.examples, 4)})
        )

    def cautions(self, space: Space) -> list[Caution]:
        return []


class Memoryless(Learner):
    """A learner whose child is a Markov chain over the grammars. A child's state is its grammar."""

    def is_exact(self, space: Space) -> bool:
        return True

    @abstractmethod
    def chain(self, space: Space, heard: Floats) -> Chains:
        """For one distribution over the sentences."""

    @abstractmethod
    def moves(self, space: Space, origins: Ints, ends: Ints) -> Floats:
        """For each pair of neighbours in the chain, the chance that each sentence causes that move:
        (pairs, sentences).
        """

    @abstractmethod
    def causes(self, space: Space) -> Callable[[Floats], Floats]:
        """From an amount for each of the chain's moves (grammars, slots) to its sum for each class of
        sentences, over the moves that a sentence of that class causes, each by its chance.
        """
