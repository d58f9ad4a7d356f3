"""The sentences through which children come to one grammar, by the best measure that their learner allows."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from model.analyses.mislearning import effects, moves
from model.analyses.mislearning.flows import Generation
from model.analyses.pupils import pupils_of_target
from model.arrays import Floats, Ints, normalised
from model.errors import StudyError
from model.input import Sources
from model.learners import Memoryless
from model.space import Space
from model.study import Study
from model.work import Work

Measure = Literal["moves", "traffic", "effect", "evidence"]
_NEGLIGIBLE = 1e-12  # of the largest amount: what is left when equal gains and losses are subtracted
_CLEAR = 2  # standard errors


@dataclass(frozen=True, eq=False)
class Causes:
    """An amount for each sentence, which is positive if it draws children to the grammar. The measures are:

    moves: the expected moves into the grammar that the sentence causes in a childhood, less those out of it.
    traffic: the same for each sentence heard, where an endless childhood never stops coming and going.
    effect: the derivative of the grammar's share by the logarithm of the sentence's frequency.
    evidence: the sentence's frequency, times how much likelier this grammar is to parse it than another is.
    """

    grammar: int
    measure: Measure
    amounts: Floats  # (sentences,)
    heard: Floats  # each sentence's share of the input
    unparsed: Floats  # the same, but 0 for those that the grammar parses
    errors: Floats | None = None  # where children are simulated; NaN for a sentence that was not tried
    exits: Floats | None = None  # in a chain: the chance that the next sentence is this one, and ends a stay

    @property
    def failing(self) -> float:
        """The share of the input that the grammar cannot parse."""
        return min(float(self.unparsed.sum()), 1.0)

    @property
    def leaving(self) -> float | None:
        """In a chain, the chance that one sentence moves a child out of the grammar."""
        return None if self.exits is None else float(self.exits.sum())

    @property
    def stranded(self) -> Literal["parses all", "no trigger"] | None:
        """Why nothing that is heard can take a child from the grammar, if that is so."""
        if self.leaving:
            return None
        if not self.failing:
            return "parses all"
        return None if self.exits is None else "no trigger"

    def leading(self, count: int, toward: bool = True) -> Ints:
        """The sentences that most draw children to the grammar, or else from it, beyond any error."""
        amounts = self.amounts if toward else -self.amounts
        scale = np.abs(amounts).max(initial=0)
        clear = amounts > _NEGLIGIBLE * scale
        if self.errors is not None:
            clear &= amounts > _CLEAR * self.errors
        found = np.flatnonzero(clear)
        rounded = (amounts[found] / scale).astype(np.float32)  # so that equals keep the table's order
        return found[np.argsort(-rounded, kind="stable")[:count]]


def causes(generation: Generation, grammar: int, teacher: int | None = None) -> Work[Causes]:
    """For all of a generation's children or, where each has one teacher, for the pupils of one grammar."""
    settings, sources = generation.settings, generation.sources
    if teacher is not None and generation.by_teacher:
        pupils_of_target(settings, teacher)  # refuses a silent one
        mixes = sources.mix(np.eye(1, settings.space.size, teacher))
        return (yield from _causes(settings, sources, mixes, np.ones(1), grammar))
    mixes, alike = np.unique(generation.mixes, axis=0, return_inverse=True)
    sizes = normalised(np.bincount(alike.ravel(), generation.groups.sizes).astype(float))
    return (yield from _causes(settings, sources, mixes, sizes, grammar))


def causes_of_lesson(settings: Study, teacher: int, grammar: int) -> Work[Causes]:
    """For children who hear only the teacher's grammar, with no contact or noise."""
    sources = pupils_of_target(settings, teacher).sources
    return (yield from _causes(settings, sources, np.eye(1, sources.count, teacher), np.ones(1), grammar))


def _causes(settings: Study, sources: Sources, mixes: Floats, sizes: Floats, grammar: int) -> Work[Causes]:
    """For groups of children with these inputs and sizes."""
    learner, space = settings.learner, settings.space
    heard = sources.frequencies((sizes @ mixes)[None])[0]
    unparsed = heard.copy()
    unparsed[space.languages.of(grammar)] = 0
    found = Causes(grammar, "evidence", heard * _edge(space, grammar), heard, unparsed)

    if isinstance(learner, Memoryless):
        found = replace(
            found, exits=heard * moves.chances_of_leaving(learner, space, sources, heard, grammar)
        )
        with suppress(StudyError):  # too long a childhood to count on so large a chain
            amounts, is_traffic = yield from moves.net_moves(learner, space, sources, mixes, sizes, grammar)
            return replace(found, measure="traffic" if is_traffic else "moves", amounts=amounts)

    if learner.is_exact(space):
        with suppress(StudyError):  # too large a space for a derivative
            exact = yield from effects.exact(settings, sources, mixes, sizes, grammar)
            if exact is not None:
                return replace(found, measure="effect", amounts=exact)
    elif tried := (yield from effects.simulated(settings, sources, mixes, sizes, grammar, found.amounts)):
        return replace(found, measure="effect", amounts=tried[0], errors=tried[1])
    return found


def _edge(space: Space, grammar: int) -> Floats:
    """For each sentence: 1 if the grammar parses it, less the share of the other grammars that do."""
    languages = space.languages
    parses = np.zeros(len(languages.classes))
    parses[languages.of(grammar)] = 1
    if space.size == 1:
        return np.zeros(len(parses))
    parsers = languages.parser_counts()
    return np.asarray(parses - (parsers - parses) / (space.size - 1))
