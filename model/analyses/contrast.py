"""What tells grammars apart."""

from typing import NamedTuple

import numpy as np

from model.arrays import Floats, Ints
from model.space import Space
from model.study import Study


class Contrast(NamedTuple):
    shared: Ints
    only: tuple[Ints, Ints]  # the sentences that each has and the other lacks
    speech: Floats  # (2, sentences)

    @property
    def advantages(self) -> tuple[float, float]:
        """Yang's advantage of each: the share of its speech that the other cannot parse."""
        return float(self.speech[0, self.only[0]].sum()), float(self.speech[1, self.only[1]].sum())


def contrast(study: Study, first: int, second: int) -> Contrast:
    one, other = study.space.languages.of(first), study.space.languages.of(second)
    speech = study.sources().speech[[first, second]].toarray()
    return Contrast(np.intersect1d(one, other), (np.setdiff1d(one, other), np.setdiff1d(other, one)), speech)


def triggers(space: Space) -> dict[tuple[int, int], Ints]:
    """By parameter and value, the unambiguous triggers: sentences that only grammars with that value have.

    A parameter that has one value throughout the space needs no trigger, and has none.
    """
    matrix = space.languages.by_sentence
    parsed = np.flatnonzero(np.diff(matrix.indptr))
    settings, firsts = space.settings.astype(np.uint32)[matrix.indices], matrix.indptr[parsed]
    always, ever = np.bitwise_and.reduceat(settings, firsts), np.bitwise_or.reduceat(settings, firsts)
    varying = np.bitwise_or.reduce(space.settings) & ~np.bitwise_and.reduce(space.settings)
    found = {}
    for parameter in range(space.width):
        bit = 1 << space.width - 1 - parameter
        for value, agreed in ((1, always), (0, ~ever)):
            found[parameter, value] = parsed[agreed & bit & varying > 0]
    return found
