"""Where the per-parameter learner comes to rest, as its rate goes to 0."""

import numpy as np

from model.arrays import Floats
from model.input import Sources
from model.learners.failures import ByFailures
from model.learners.parameter_flow import DEEPEST, flow, grammar_weights, rest_points
from model.space import Space
from model.work import in_slices

_NEAR_AN_END = 11.5  # in logits: a weight within 1e-5 of 0 or 1


class MeanFlowRest(ByFailures):
    """The rest point of the mean step, followed from weights of 1/2."""

    def __init__(self, space: Space, sources: Sources, penalises: bool) -> None:
        super().__init__(space, sources)
        self._penalises = penalises
        self._bits = space.values.astype(np.uint8)

    def _logits(self, failing: Floats) -> Floats:
        logits = np.zeros((len(failing), self.space.width))

        def follow(some: slice) -> None:
            rest_points(self._bits, np.ascontiguousarray(failing[some]), self._penalises, logits[some])

        in_slices(follow, len(failing), max(1, 500 // self._bits.size))
        if self._penalises:
            for own, chances in zip(logits, failing, strict=True):
                self._finish_slow_approach(own, chances)
        return logits

    def _finish_slow_approach(self, logits: Floats, failing: Floats) -> None:
        """Weights that near an end only as 1/t stall in rounding error, a little short of it.

        They do reach it if no grammar there ever fails, since then nothing can push them back.
        """
        near = np.abs(logits) > _NEAR_AN_END
        if near.any():
            there = (self._bits[:, near] == (logits[near] > 0)).all(axis=1)
            if there.any() and not failing[there].any():
                logits[near] = np.sign(logits[near]) * 2 * DEEPEST

    def weights(self, failing: Floats) -> Floats:
        return grammar_weights(self._bits, self._logits(failing))

    def response(self, failing: Floats, changes: Floats) -> Floats:
        """By the implicit function theorem. A parameter at an end, or that nothing moves, stays put."""
        logits = self._logits(failing[None])[0]
        weights = grammar_weights(self._bits, logits[None])[0]
        width, free = len(logits), np.abs(logits) < DEEPEST

        def pace(chances: Floats, drifts: bool) -> tuple[Floats, Floats]:
            found, jacobian = np.empty(width), np.empty((width, width))
            flow(self._bits, chances, self._penalises, drifts, logits, found, jacobian, True)
            return found, jacobian

        jacobian = pace(failing, len(self._bits) < 2**width)[1][np.ix_(free, free)]
        pushes = np.array([pace(np.ascontiguousarray(change), False)[0][free] for change in changes])
        scales = np.abs(jacobian).max(axis=1, initial=0)
        scales[scales == 0] = np.inf
        moved = -(pushes / scales) @ np.linalg.pinv(jacobian / scales[:, None], rcond=1e-10).T
        bits = self._bits[:, free].astype(float)
        deviations = bits * (weights @ (1 - bits)) - (1 - bits) * (weights @ bits)
        return np.asarray(weights * (moved @ deviations.T))
