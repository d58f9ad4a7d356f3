"""Learning in the limit, for learners whose end depends only on how often each grammar fails."""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from model.arrays import Floats, normalised
from model.input import Sources
from model.learners.contract import Exact, Gradient, arbitrary, unheard
from model.space import Space
from model.work import checkpoint

# A share that is positive stays so. Were it to underflow, its grammar could never come back.
_FLOOR = 1e-280
_TIE = 1e-10  # chances of failing that differ by a smaller part than this differ only by rounding
_FAINT = 1e-6  # a tie's doubt is relative to its chance of failing, down to this
_SMALL = 2**22  # cells of a table that is worth holding whole


class ByFailures(Exact):
    """An exact form, given as a function of each grammar's chance of failing on a sentence."""

    def __init__(self, space: Space, sources: Sources) -> None:
        self.space, self._sources = space, sources
        self._is_small = space.size * max(len(sources.classes), sources.count) <= _SMALL

    @abstractmethod
    def weights(self, failing: Floats) -> Floats:
        """(k, grammars) -> (k, grammars)"""

    @abstractmethod
    def response(self, failing: Floats, changes: Floats) -> Floats:
        """The derivative of the weights at `failing` (grammars), along each change (k, grammars)."""

    @abstractmethod
    def by_failing(self, failing: Floats, worth: Floats) -> tuple[Floats, Floats | None]:
        """The derivative of weights . worth by each chance of failing, and its doubt, as in `Gradient`."""

    def __call__(self, mix: Floats) -> Floats:
        return self.weights(self._failing(mix))

    def derivative(self, mix: Floats, directions: Floats) -> Floats:
        return self.response(self._failing(mix[None])[0], directions @ self._by_source)

    def gradient(self, mix: Floats, worth: Floats) -> Gradient:
        failing = self._failing(mix[None])[0]
        by_failing, doubt = self.by_failing(failing, worth)
        doubts = [None if doubt is None else self._over_failures(doubt)]
        if not failing.all():
            doubts.append(unheard(self._sources.heard_by_class(mix[None])[0]))
        found = [each for each in doubts if each is not None]
        return Gradient(self._over_failures(by_failing), np.sum(found, axis=0) if found else None)

    def _over_failures(self, amounts: Floats) -> Floats:
        """For each class, the sum of an amount for each grammar that lacks it."""
        languages = self._sources.classes.languages
        if self._is_small:
            return np.asarray(~languages.by_sentence.toarray() @ amounts)
        from model.learners.triggering_causes import over_failures

        return over_failures(languages, amounts)

    def _failing(self, mix: Floats) -> Floats:
        return mix @ self._by_source if self._is_small else self._counted(mix)

    @cached_property
    def _by_source(self) -> Floats:
        """(sources, grammars)"""
        if not self._is_small:
            return self._counted(np.eye(self._sources.count))
        classes = self._sources.classes
        lacks = 1.0 - classes.languages.by_sentence.toarray()
        noise = classes.sizes @ lacks / max(len(classes.of), 1)
        return np.vstack([self._sources.speech_by_class @ lacks, noise])

    def _counted(self, mix: Floats) -> Floats:
        from model.learners.triggering_large import chances_of_failing

        matrix = self._sources.classes.languages.by_grammar
        failing = np.empty((len(mix), self.space.size))
        for k in range(len(mix)):
            checkpoint()
            heard = self._sources.heard_by_class(mix[k : k + 1])[0]
            failing[k] = chances_of_failing(matrix.indptr, matrix.indices, heard)
        return failing


class LeastFailing(ByFailures):
    """All weight goes to the grammars that fail least, in equal parts."""

    def weights(self, failing: Floats) -> Floats:
        least = failing.min(axis=1, keepdims=True)
        return normalised((failing <= least * (1 + _TIE)).astype(float))

    def response(self, failing: Floats, changes: Floats) -> Floats:
        tied = self.weights(failing[None])[0] > 0
        breaks_the_tie = np.ptp(changes[:, tied], axis=1) > 1e-12
        return np.where(breaks_the_tie[:, None], np.inf, np.zeros_like(changes))

    def by_failing(self, failing: Floats, worth: Floats) -> tuple[Floats, Floats | None]:
        tied = self.weights(failing[None])[0] > 0
        if tied.sum() == 1 or not failing.all():  # only a new sentence can part those that never fail
            return np.zeros(len(failing)), None
        doubt = tied * arbitrary(len(failing))
        doubt[tied] -= doubt[tied].mean()
        return np.zeros(len(failing)), doubt / max(failing.min(), _FAINT)


class InverseFailing(ByFailures):
    """Grammars that never fail share all the weight. If there are none, weights go as 1 / failing."""

    def weights(self, failing: Floats) -> Floats:
        least = failing.min(axis=1, keepdims=True)
        ratios = np.divide(least, failing, out=np.ones_like(failing), where=failing > 0)
        return np.asarray(np.maximum(normalised(ratios), _FLOOR * (least > 0)))

    def response(self, failing: Floats, changes: Floats) -> Floats:
        weights = self.weights(failing[None])[0]
        best = failing <= failing.min() * (1 + _TIE)
        # Each ratio least / failing moves by this much; working with ratios keeps tiny shares' digits.
        ratios = weights / weights.max()
        least_change = changes[:, best].mean(axis=1, keepdims=True)
        moved = (least_change - ratios * changes) / np.where(failing > 1e-200, failing, np.inf)
        moved *= weights.max()
        return np.asarray(moved - weights * moved.sum(axis=1, keepdims=True))

    def by_failing(self, failing: Floats, worth: Floats) -> tuple[Floats, Floats | None]:
        if not failing.all():  # only a new sentence can change that
            return np.zeros(len(failing)), None
        weights = self.weights(failing[None])[0]
        gains = worth - worth[weights.argmax()]  # so that the leader's small difference keeps its digits
        return weights * (weights @ gains - gains) / failing, None
