"""Whether a child who hears just one language learns it and, if not, whether more sentences would help."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from model import limits
from model.analyses.success import parsing_all
from model.arrays import Floats
from model.errors import StudyError
from model.learners import Learner
from model.settings import shares_of
from model.study import Study
from model.work import cached

_CHILDREN = 100  # simulated, where a learner has no exact form
_SIMULATED = 10**8  # sentences spent, at most, on finding the number that would do
_ENDLESS = 10**7  # sentences that stand in for the limit, for an exact learner that has none
_ENOUGH = 0.95  # of the way from the first guess to all that the learner can reach


class Shortfall(NamedTuple):
    """Each share is the weight on grammars that parse all that the child hears."""

    target: int
    first: float  # at the first guess
    learned: float  # at maturity
    best: float | None  # however many sentences it hears; None if that cannot be computed
    cause: str | None = None  # the learner's own failing; None if it only lacks sentences
    enough: int | None = None  # sentences that would do; None if there is no such number within reach


def main_languages(study: Study, most: int = 3) -> list[int]:
    """The speaking grammars that lead at the start, in the population or in any community."""
    space = study.space
    starts = [community.start or study.population.start for community in study.communities.values()]
    shares = np.max([shares_of(start, space) for start in starts or [study.population.start]], axis=0)
    shares *= study.sources().speaking
    leading = np.argsort(-shares, kind="stable")[:most].tolist()
    return [g for g in leading if shares[g] > 0 and (g == leading[0] or shares[g] >= 0.25)]


def shortfall(study: Study, target: int) -> Shortfall | None:
    """None if a child who hears only the target mostly learns it, or a language that includes it.

    Also None for a silent target, of which there is nothing to learn.
    """
    alone = study.input.model_copy(update={"noise": 0.0, "contact": type(study.input.contact)()})
    bare = Study.of(study.space, {"rates": study.rates}).model_copy(
        update={"learner": study.learner, "input": alone}
    )
    return _shortfall(bare, target) if bare.sources().speaking[target] else None


@cached(16)
def _shortfall(study: Study, target: int) -> Shortfall | None:
    learner, child = study.learner, _Child(study, target)
    first, learned = child.success(learner.first_guess(study.space)), child.learned(learner)
    # Weights well short of a language would pass for stable variation; a few children who err would not.
    passable = 0.5 if learner.holds_one_grammar else 0.9
    if learned >= (passable if learner.examples == "limit" else first + passable * (1 - first)):
        return None
    ageless = study.model_copy(update={"learner": learner.model_copy(update={"examples": 0})})
    best = learned if learner.examples == "limit" else _best(ageless, target)
    if best is not None and best < passable:
        return Shortfall(target, first, learned, best, learner.why_it_fails(study.space, child.heard, target))
    room = (1 if best is None else best) - first
    needed = 0.5 if best is None else passable
    if learned >= max(0.5, first + needed * room) or learned > first + room - 0.05:
        return None
    return Shortfall(target, first, learned, best, None, _enough(ageless, target, first + _ENOUGH * room))


@cached(8)
def _best(study: Study, target: int) -> float | None:
    learner = study.learner
    endless = learner.in_the_limit() or learner.model_copy(update={"examples": _ENDLESS})
    with suppress(StudyError):  # the space is too large to say
        if endless.is_exact(study.space):
            return _Child(study, target).learned(endless)
    return None


@cached(8)
def _enough(study: Study, target: int, wanted: float) -> int | None:
    with suppress(StudyError):
        for examples, learned in _Child(study, target).growing_up():
            if learned >= wanted:
                return examples
    return None


def _round_numbers(most: int) -> list[int]:
    numbers = [digit * 10**power for power in range(13) for digit in (1, 2, 5)]
    return [number for number in numbers if number <= most]


class _Child:
    """One who hears only the target."""

    def __init__(self, study: Study, target: int) -> None:
        self._study, self._sources = study, study.sources()
        self._mix = np.eye(1, self._sources.count, target)
        self.heard = self._sources.heard(self._mix)[0]
        self._adequate = parsing_all(study.space, np.flatnonzero(self.heard))

    def success(self, weights: Floats) -> float:
        return float(weights[..., self._adequate].sum(axis=-1).mean())

    def learned(self, learner: Learner) -> float:
        if learner.is_exact(self._study.space):
            return self.success(learner.exact(self._study.space, self._sources)(self._mix))
        return next(self._simulated(learner, [int(learner.examples)]))[1]

    def growing_up(self) -> Iterator[tuple[int, float]]:
        """What it has learned by each of some round numbers of sentences."""
        learner, space = self._study.learner, self._study.space
        if not learner.is_exact(space):
            yield from self._simulated(learner, _round_numbers(_SIMULATED // _CHILDREN))
            return
        for examples in _round_numbers(limits.EXAMPLES):
            yield examples, self.learned(learner.model_copy(update={"examples": examples}))

    def _simulated(self, learner: Learner, ages: list[int]) -> Iterator[tuple[int, float]]:
        from model.learners.cohort import Nursery

        space = self._study.space
        count = max(2, min(_CHILDREN, 2**22 // space.size, _SIMULATED // max(ages[-1], 1)))
        limits.afford(limits.Cost(sentences=count * ages[-1]), {"sentences a child": ages[-1]})
        nursery = Nursery(learner, space, self.heard)
        cohort = nursery.born((0,), range(count))
        for age in ages:
            cohort = nursery.raised(cohort, age)
            yield age, self.success(learner.weights(space, cohort.states))
