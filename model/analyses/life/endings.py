"""A child who ends in a chosen grammar, and how rare such a child is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from model.analyses.children import groups_of_children
from model.analyses.life import bridge, counts
from model.analyses.life.living import Life, length_of_life, lived, nursery_of
from model.analyses.pupils import Pupils
from model.arrays import Bools, Floats, normalised
from model.learners import Memoryless
from model.population.cost import operations_per_sentence
from model.study import Study
from model.work import Progress, Work

_FIRST_SEARCH = 500  # children
_LAST_SEARCH = 50_000
_SEARCH_OPERATIONS = 3 * 10**9
_WEIGHTS_AT_ONCE = 2**21


class Ending(NamedTuple):
    life: Life | None  # None if no child ends so; after a search that found none, the child who came nearest
    chance: float  # that a child ends so
    searched: int | None = None  # how many children were simulated, where the chance is not exact


def child_who_ends_in(study: Study, groups: Sequence[Pupils], end: int, child: int) -> Work[Ending]:
    """One of the groups' children who end in a grammar, drawn fairly. Each number, from 0, gives another.

    A child who holds weights ends in the grammar that has the most. Memoryless children, and those who count
    between two grammars, are drawn given their end, however rare it is. Others are searched for.
    """
    is_chain = isinstance(study.learner, Memoryless)
    if not (is_chain or counts.can_list_ways(study)):
        return (yield from _searched(study, groups, end, child))

    chance_in = bridge.chance_of_ending if is_chain else counts.chance_of_choosing
    chances = normalised(np.array([group.share for group in groups]))
    for k, group in enumerate(groups):
        chances[k] *= chance_in(study, group, end)
        yield Progress(k / len(groups))
    if not chances.any():
        return Ending(None, 0.0)
    random = np.random.default_rng([study.seed, child])
    group = groups[random.choice(len(groups), p=normalised(chances))]
    draw = bridge.bridged if is_chain else counts.scripted
    return Ending(draw(study, group, end, random), min(float(chances.sum()), 1))


def _searched(study: Study, groups: Sequence[Pupils], end: int, child: int) -> Work[Ending]:
    effort = max(length_of_life(study), 1) * operations_per_sentence(study.space)
    most = min(max(_SEARCH_OPERATIONS // effort, 2), _LAST_SEARCH)
    for count in sorted({min(_FIRST_SEARCH, most), most}):
        drawn = groups_of_children(study, groups, count)
        weights, has_ended = np.zeros(count), np.zeros(count, bool)
        for k in np.unique(drawn).tolist():
            own = drawn == k
            weights[own], has_ended[own] = yield from _ends(study, groups[k], end, int(own.sum()))
        if has_ended.sum() > child + 10:  # enough to say how rare they are
            break
    found = np.flatnonzero(has_ended) if has_ended.any() else np.argsort(-weights, kind="stable")
    chosen = found[child % len(found)]
    within_group = int((drawn[:chosen] == drawn[chosen]).sum())
    return Ending(lived(study, groups[drawn[chosen]], within_group), float(has_ended.mean()), count)


def _ends(study: Study, group: Pupils, end: int, count: int) -> Work[tuple[Floats, Bools]]:
    """For each of a group's first children: its weight on a grammar, and whether it ends in that."""
    nursery, space = nursery_of(study, group), study.space
    size, own, shares = max(_WEIGHTS_AT_ONCE // space.size, 8), [], []
    for first in range(0, count, size):
        cohort = nursery.born((study.seed,), range(first, min(first + size, count)))
        weights = study.learner.weights(space, nursery.raised(cohort, length_of_life(study)).states)
        leading = weights == weights.max(axis=1, keepdims=True)
        own.append(weights[:, end])
        shares.append(leading[:, end] / leading.sum(axis=1))
        yield Progress(first / count)
    tosses = np.random.default_rng([study.seed, end]).random(count)  # to break ties
    return np.concatenate(own), tosses < np.concatenate(shares)
