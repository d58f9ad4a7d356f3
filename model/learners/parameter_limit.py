"""Where the per-parameter learner comes to rest, as its rate goes to 0."""

from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Bools, Floats
from model.input import Sources
from model.learners.contract import arbitrary
from model.learners.failures import ByFailures
from model.learners.parameter_flow import DEEPEST, flow, point_at, scores_at, weights_at
from model.learners.parameter_kernels import grammar_chances
from model.learners.parameter_layout import Layout
from model.learners.parameter_rest import rest_points
from model.space import Space
from model.work import in_slices

_NEAR_AN_END = 11.5  # in logarithms: a weight under 1e-5 of its leader's
_FLAT = 1e-10  # of a Jacobian's largest entry: a slope that is none
_FELT = 1e-8  # a push that is more than rounding error


class _NearRest(NamedTuple):
    """The flow near its rest point, in the coordinates whose weights are above 0."""

    chances: Floats  # of the grammars
    scores: Floats  # (coordinates, grammars): the derivative of each chance's logarithm
    jacobian: Floats
    pushes: Floats  # (changes, coordinates): what each change of the chances of failing adds to the flow
    moved: Floats  # and how far it moves the rest point


class MeanFlowRest(ByFailures):
    """The rest point of the mean step, followed from equal weights."""

    def __init__(self, space: Space, sources: Sources, layout: Layout, penalises: bool) -> None:
        super().__init__(space, sources)
        self._layout = layout
        self._penalises = penalises

    def _logs(self, failing: Floats) -> Floats:
        """(k, grammars) -> (k, values): the logarithm of each weight over its leader's, at rest."""
        logs = np.zeros((len(failing), self._layout.bounds[-1]))

        def follow(some: slice) -> None:
            rest_points(self._layout, np.ascontiguousarray(failing[some]), self._penalises, logs[some])

        in_slices(follow, len(failing), max(1, 500 // self._layout.columns.size))
        if self._penalises:
            for row in np.flatnonzero((failing == 0).any(axis=1)):
                self._finish_slow_approach(logs[row], failing[row])
        return logs

    def _finish_slow_approach(self, logs: Floats, failing: Floats) -> None:
        """Weights that near 0 only as 1/t stall in rounding error, a little short of it.

        They do reach it if no grammar without them ever fails, since then nothing can push them back.
        """
        dying = np.zeros(self._layout.length, bool)
        dying[: len(logs)] = logs < -_NEAR_AN_END
        left = ~dying[self._layout.columns].any(axis=1)
        if left.any() and not failing[left].any():
            logs[dying[: len(logs)]] = -2 * DEEPEST

    def _chances(self, logs: Floats) -> Floats:
        return grammar_chances(self._layout.columns, weights_at(self._layout, logs))

    def weights(self, failing: Floats) -> Floats:
        return self._chances(self._logs(failing))

    def response(self, failing: Floats, changes: Floats) -> Floats:
        """By the implicit function theorem. A weight that is 0, or that nothing moves, stays put.

        Infinite along a change that tips the child off a tie or a saddle.
        """
        rest = self._near_rest(failing, changes)
        responses = rest.chances * (rest.moved @ rest.scores)
        return np.where(_tips_over(rest.jacobian, rest.pushes)[:, None], np.inf, responses)

    def by_failing(self, failing: Floats, worth: Floats) -> tuple[Floats, Floats | None]:
        """On a line of rest points, or at a saddle, the end depends on the way there: all is in doubt."""
        size = len(failing)
        limits.require(size, limits.DENSE_GRAMMARS, "grammars")
        rest = self._near_rest(failing, np.eye(size))
        is_loose = _loose_directions(rest.jacobian).size > 0
        return rest.moved @ (rest.scores @ (rest.chances * worth)), arbitrary(size) if is_loose else None

    def _near_rest(self, failing: Floats, changes: Floats) -> _NearRest:
        layout, logs = self._layout, self._logs(failing[None])
        point = point_at(layout, logs[0])
        count = len(point.free)
        alive = point.logs[point.free] > -DEEPEST

        jacobian = np.empty((count, count))
        flow(layout, failing, self._penalises, layout.has_gaps, point, np.empty(count), jacobian)
        pushes = np.empty((len(changes), count))
        for change, push in zip(np.ascontiguousarray(changes), pushes, strict=True):
            flow(layout, change, self._penalises, False, point, push, np.empty((0, 0)))

        jacobian, pushes = jacobian[np.ix_(alive, alive)], pushes[:, alive]

        scales = np.abs(jacobian).max(axis=1, initial=0)
        scales[scales == 0] = np.inf
        moved = -(pushes / scales) @ np.linalg.pinv(jacobian / scales[:, None], rcond=_FLAT).T
        scores = np.take_along_axis(scores_at(layout, point), layout.columns.T[point.owners], axis=1)
        return _NearRest(self._chances(logs)[0], scores[alive], jacobian, pushes, moved)


def _tips_over(jacobian: Floats, pushes: Floats) -> Bools:
    """Which pushes (k, coordinates) have a part in a direction from which the flow does not come back."""
    return np.asarray((np.abs(pushes @ _loose_directions(jacobian)) > _FELT).any(axis=1))


def _loose_directions(jacobian: Floats) -> Floats:
    """(coordinates, directions)"""
    scales = np.abs(jacobian).max(axis=1, initial=0)
    scales[scales == 0] = 1
    # Rows of any size count alike here, since a parameter that settles slowly does settle.
    directions, sizes, _ = np.linalg.svd(jacobian / scales[:, None])
    flat = directions[:, sizes < _FLAT] / scales[:, None]
    rates, directions = np.linalg.eig(jacobian.T)
    repelling = directions[:, rates.real > _FLAT * np.abs(jacobian).max(initial=0)]
    return np.hstack([flat / np.abs(flat).max(axis=0, initial=0), repelling])
