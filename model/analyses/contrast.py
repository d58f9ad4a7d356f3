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
    speech = study.sources().speech_of([first, second]).toarray()
    return Contrast(np.intersect1d(one, other), (np.setdiff1d(one, other), np.setdiff1d(other, one)), speech)


def triggers(space: Space) -> dict[tuple[int, int], Ints]:
    """By parameter and value, the unambiguous triggers: sentences that only grammars with that value have.

    A grammar to which the parameter does not apply counts as having no value of it. A parameter that has
    one value throughout the space needs no trigger, and has none. A switch's value 1 comes first.
    """
    found: dict[tuple[int, int], Ints] = {}
    for p, parameter in enumerate(space.parameters):
        shown = _value_shown(space, p)[space.languages.classes]
        order = np.argsort(shown, kind="stable")
        bounds = np.searchsorted(shown[order], np.arange(parameter.count + 1))
        for value in (1, 0) if parameter.is_switch else range(parameter.count):
            found[p, value] = order[bounds[value] : bounds[value + 1]]
    return found


def _value_shown(space: Space, parameter: int) -> Ints:
    """For each class of sentences, the value that all its grammars have, or -1."""
    matrix, applies = space.languages.by_class, space.grammars.applies[:, parameter]
    values = np.where(applies, space.values[:, parameter], -1).astype(np.int32)
    shown = np.full(matrix.shape[0], -1, np.int32)
    if len(np.unique(values[applies])) > 1:
        parsed = np.flatnonzero(np.diff(matrix.indptr))
        held, firsts = values[matrix.indices], matrix.indptr[parsed]
        least, most = np.minimum.reduceat(held, firsts), np.maximum.reduceat(held, firsts)
        shown[parsed] = np.where(least == most, least, -1)
    return shown
