"""The cue learner, for two grammars."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import ConfigDict, Field, StrictStr

from model.arrays import Floats, Ints
from model.errors import StudyError
from model.input import Sources
from model.learners.contract import Exact, Examples, Learner, Tally
from model.learners.counting import CountingForm, at_least
from model.settings import SHARE
from model.settings.traits import Refers
from model.space import Space

if TYPE_CHECKING:
    from model.learners.cohort import Cohort


class Cue(Learner):
    """The child takes the cued grammar if its unambiguous sentences are frequent enough, and otherwise
    the other.
    """

    model_config = ConfigDict(title="Cue (two grammars)")
    variants: ClassVar[dict[str, dict[str, Any]]] = {"cue": {}}

    kind: Literal["cue"] = "cue"
    cued: Annotated[StrictStr, Refers("grammar or rank")] = Field(
        "first", title="Needs cues for", description="The other grammar is the default."
    )
    threshold: Annotated[float, SHARE] = Field(
        0.3,
        title="Cues needed",
        description="The least share of the N sentences that only the cued grammar parses.",
    )
    examples: Examples = 128

    @classmethod
    def suits(cls, space: Space) -> bool:
        return space.size == 2

    def is_exact(self, space: Space) -> bool:
        return True

    def _cued(self, space: Space) -> int:
        if not self.suits(space):
            raise StudyError(
                f"the cue learner chooses between two grammars, and this space has {space.size:,}",
                ("learner", "kind"),
            )
        return space.ranked(self.cued)

    @property
    def _share(self) -> Fraction:
        """As it was typed, so that 3 cues in 10 do reach 0.3."""
        return Fraction(self.threshold).limit_denominator(10**6)

    def exact(self, space: Space, sources: Sources) -> Exact:
        cued, needed = self._cued(space), math.ceil(self._share * self.examples)

        def decide(chances: Floats, examples: int, *counted: int) -> Floats:
            missing = needed - counted[cued]
            enough = at_least(missing, examples, chances[:, cued])
            too_few = at_least(examples - missing + 1, examples, chances[:, 1 - cued] + chances[:, 2])
            return np.column_stack([too_few, enough] if cued else [enough, too_few])

        return CountingForm(space, sources, self.examples, decide)

    def why_it_fails(self, space: Space, heard: Floats, target: int) -> str:
        cued = self._cued(space)
        cues = heard[np.setdiff1d(space.languages.of(cued), space.languages.of(1 - cued))].sum()
        return (
            f"cues for {space.label(cued)} are {100 * cues:.3g}% of its speech, and the learner "
            f"needs {100 * self.threshold:.3g}%"
        )

    def first_guess(self, space: Space) -> Floats:
        return np.asarray(np.eye(2)[1 - self._cued(space)])

    def newborns(self, space: Space, chance: Floats) -> Floats:
        return np.zeros((len(chance), 2))

    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        """Each cue scores the threshold's denominator for its grammar, and every sentence the numerator
        for the other.
        """
        from model.learners.kernels import tally

        cued, share = self._cued(space), self._share
        has = space.languages.by_grammar.toarray()[:, spoken]
        gains = np.full((len(spoken), 2), float(share.numerator))
        gains[:, cued] = (has[cued] & ~has[1 - cued]) * share.denominator
        bounds, gainers = (
            np.arange(0, gains.size + 1, 2, dtype=np.int32),
            np.arange(gains.size, dtype=np.int32) % 2,
        )
        return lambda cohort, steps: tally(cohort, steps, bounds, gainers, gains.ravel())

    def tally(self, space: Space, states: Floats, ages: Ints) -> Tally:
        cued = np.array([self._cued(space)])
        return Tally("Cues heard", cued, states[:, cued] / self._share.denominator, self.threshold * ages)

    def weights(self, space: Space, states: Floats) -> Floats:
        cued = self._cued(space)
        reached = (states[:, cued] >= states[:, 1 - cued]) & (
            states.any(axis=1) | (self.threshold == 0 or self.examples == 0)
        )
        return np.asarray(np.eye(2)[np.where(reached, cued, 1 - cued)])
