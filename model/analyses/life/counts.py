"""What a child who chooses between two grammars by counting has heard, given the one that it chose.

Sentences are of three kinds: the first grammar's alone, the second's alone, and the rest. The chance of
each way of sharing a childhood among them is multinomial, so the ways that end in the grammar can be listed.
"""

from typing import NamedTuple

import numpy as np

from model.analyses.life.living import MOST_MOMENTS, Life, lived, nursery_of
from model.analyses.pupils import Pupils
from model.arrays import Floats, Ints, normalised
from model.study import Study


class _Ways(NamedTuple):
    kinds: Ints  # of each sentence
    counts: Ints  # (ways, kinds)
    chances: Floats  # of each way, and of then choosing the grammar


def can_list_ways(study: Study) -> bool:
    """Whether the learner counts, between two grammars, in a childhood that is short enough."""
    learner, space = study.learner, study.space
    if space.size != 2 or learner.examples == "limit" or learner.examples > MOST_MOMENTS:
        return False
    return learner.tally(space, learner.newborns(space, np.zeros(1)), np.zeros(1, int)) is not None


def _ways(study: Study, group: Pupils, end: int) -> _Ways:
    from scipy.special import gammaln, xlogy

    heard, nursery, length = group.heard, nursery_of(study, group), int(study.learner.examples)
    first, second = study.space.languages.by_grammar.toarray()
    # A sentence that neither has counts for neither, and one that both have for both: so they are alike.
    kinds = np.where(first == second, 2, second.astype(int))
    shares = normalised(np.bincount(kinds, heard, 3).astype(float))
    gains = np.zeros((3, 2))
    for kind in np.flatnonzero(shares):
        example = int(np.argmax(heard * (kinds == kind)))
        gains[kind] = nursery.raised(nursery.hearing(nursery.born((0,), range(1)), example), 1).states[0]

    ones, telling = np.triu_indices(length + 1)
    counts = np.column_stack([ones, telling - ones, length - telling])
    logs = gammaln(length + 1) + (xlogy(counts, shares) - gammaln(counts + 1)).sum(axis=1)
    return _Ways(kinds, counts, np.exp(logs) * study.learner.weights(study.space, counts @ gains)[:, end])


def chance_of_choosing(study: Study, group: Pupils, end: int) -> float:
    """That a child of this group chooses a grammar."""
    return min(float(_ways(study, group, end).chances.sum()), 1)


def scripted(study: Study, group: Pupils, end: int, random: np.random.Generator) -> Life:
    """The life of one who does, which must be possible."""
    ways, heard = _ways(study, group, end), group.heard
    counts = ways.counts[random.choice(len(ways.counts), p=normalised(ways.chances))]
    script: list[int] = []
    for kind in np.flatnonzero(counts):
        script += random.choice(len(heard), counts[kind], p=normalised(heard * (ways.kinds == kind))).tolist()
    return lived(study, group, 0, random.permutation(np.array(script, dtype=int)))
