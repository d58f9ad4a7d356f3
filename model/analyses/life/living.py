"""Following one simulated child of any learner."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from model.analyses.children import groups_of_children
from model.analyses.pupils import Pupils
from model.arrays import Floats, Ints
from model.learners import Memoryless
from model.population.cost import operations_per_sentence
from model.space import Space
from model.study import Study

if TYPE_CHECKING:
    from model.learners.cohort import Cohort, Nursery

MOST_MOMENTS = 2000
_MOST_WEIGHTS = 2_000_000  # moments times grammars
_MOST_OPERATIONS = 10**9  # in one life


class Moment(NamedTuple):
    """A sentence, and what the child did with it."""

    number: int  # of the sentence in the child's life, from 1
    sentence: int
    tried: int | None  # for a memoryless child, the grammar that it holds if its change leads to no other


@dataclass(frozen=True, eq=False)
class Life:
    group: Pupils  # whose speech the child hears
    moments: Sequence[Moment]  # every sentence, or evenly spaced ones of a long life
    states: Floats  # the learner's own: at birth, and after each moment

    @property
    def ages(self) -> Ints:
        """The sentences heard at each of the states."""
        return np.array([0, *(moment.number for moment in self.moments)])


def parses(space: Space, grammar: int, sentence: int) -> bool:
    """Whether a grammar has a sentence."""
    languages = space.languages
    return bool(languages.by_class[languages.classes[sentence], grammar])


def length_of_life(study: Study) -> int:
    """How many sentences a child is followed for: to maturity, unless that is too far off."""
    examples = study.learner.examples
    if isinstance(study.learner, Memoryless):
        return MOST_MOMENTS if examples == "limit" else min(examples, MOST_MOMENTS)
    wanted = study.view.learner.cutoff if examples == "limit" else examples
    return min(wanted, _MOST_OPERATIONS // operations_per_sentence(study.space))


def _told(study: Study) -> list[int]:
    """The numbers of the sentences that get a moment."""
    length, most = length_of_life(study), MOST_MOMENTS
    if not isinstance(study.learner, Memoryless):
        most = max(min(most, _MOST_WEIGHTS // study.space.size), 2)
    return [int(number) for number in np.linspace(1, length, min(length, most)).round()]


def nursery_of(study: Study, group: Pupils) -> "Nursery":
    """For children of the study's learner who hear this group's speech."""
    from model.learners.cohort import Nursery

    return Nursery(study.learner, study.space, group.heard)


def moment_of(nursery: "Nursery", cohort: "Cohort", child: int, number: int) -> Moment:
    """The sentence that a child of the cohort has just heard."""
    sentence, tried = cohort.latest[child].tolist()
    return Moment(number, int(nursery.spoken[max(sentence, 0)]), None if tried < 0 else tried)


def lived(study: Study, group: Pupils, child: int, script: Ints | None = None) -> Life:
    """The life of a group's child, numbered from 0. A `script` says which sentences it is to hear."""
    nursery = nursery_of(study, group)
    cohort = nursery.born((study.seed,), range(child, child + 1))
    moments, states = [], [cohort.states[0].copy()]
    for number in _told(study):
        if script is not None:
            cohort = nursery.hearing(cohort, script[number - 1])
        cohort = nursery.raised(cohort, number)
        moments.append(moment_of(nursery, cohort, 0, number))
        states.append(cohort.states[0].copy())
    return Life(group, moments, np.array(states))


def any_child(study: Study, groups: Sequence[Pupils], child: int) -> Life:
    """The life of the child with this number, from 0. Its group is drawn by the groups' shares."""
    return lived(study, groups[groups_of_children(study, groups, child + 1)[-1]], child)
