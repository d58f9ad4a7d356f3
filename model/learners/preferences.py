"""Which of two grammars a triggering learner prefers when both parse a sentence (Niyogi & Berwick 5.3.2)."""

from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from model import limits
from model.arrays import Bools, Ints
from model.space import Languages, Space
from model.space.relations import relations
from model.space.sentences import alternatives
from model.speech import classes_of
from model.work import cached

Preference = Literal["none", "subset", "elegance"]


@cached(1)
def subsets(languages: Languages) -> Bools:
    """[g, h]: whether L(h) is a proper subset of L(g). A silent h parses nothing, and so never comes up."""
    limits.require(languages.grammars.size, limits.DENSE_GRAMMARS, "grammars")
    found = relations(languages)
    inside = np.zeros((len(found.within),) * 2, dtype=bool)
    for language, larger in enumerate(found.within):
        inside[larger, language] = True
    return np.asarray(inside[np.ix_(found.language, found.language)])


@cached(1)
def ranks(space: Space) -> csr_array:
    """(grammars, classes): 1 where a grammar derives a class most cheaply, 2 next, and 0 if it cannot."""
    classes = classes_of(space.languages)
    matrix = classes.languages.by_sentence.astype(np.int16)
    for c, first in enumerate(classes.firsts.tolist()):
        sentence = space.sentences[first]
        if sentence.costs:
            own = slice(matrix.indptr[c], matrix.indptr[c + 1])
            levels = sorted(set(sentence.costs))
            priced = zip(sentence.costs, alternatives(space.grammars, sentence), strict=True)
            for cost, chosen in sorted(priced, key=lambda pair: -pair[0]):
                matrix.data[own][chosen[matrix.indices[own]]] = levels.index(cost) + 1
    return csr_array(matrix.T)


def preferred(space: Space, preference: Preference, origins: Ints, ends: Ints) -> tuple[Ints, csr_array]:
    """Which of these moves some sentence could prompt, and for each of those the classes that would."""
    languages = classes_of(space.languages).languages
    if preference == "subset":
        chosen = np.flatnonzero(subsets(space.languages)[origins, ends])
    else:
        chosen = np.flatnonzero(origins != ends)
    limits.require(int(languages.sizes[ends[chosen]].sum()), limits.PAIRS, "comparisons of derivations")
    if preference == "subset":
        return chosen, languages.by_grammar[ends[chosen]]
    theirs = ranks(space)[ends[chosen]]
    return chosen, csr_array((ranks(space)[origins[chosen]] > theirs).multiply(theirs > 0))
