"""Newton's method for fixed points and cycles of the step, on populations flattened to (k, shares).

Unknowns and residuals are relative to each share, because a share of 1e-12 that grows is no equilibrium.
"""

import numpy as np

from model import limits
from model.arrays import Floats, normalised
from model.errors import StudyError
from model.population import Step
from model.study import Study
from model.study.phases import settled_laws
from model.work import checkpoint

ABSENT = 1e-200  # below this a share is on the boundary
_PROBE = 1e-100
_PUSHES = (1e-8, 1e-11)  # large enough not to be lost in rounding
_JUMP = 1e-4


class Dynamics:
    """A study's exact map, with its Jacobian."""

    def __init__(self, study: Study) -> None:
        self.study = settled_laws(study)
        self.shape = (study.community_count, study.space.size)
        advice = "to search for equilibria keep fewer, or else follow trajectories"
        limits.require(
            self.shape[0] * self.shape[1],
            limits.EQUILIBRIUM_SHARES,
            "grammars" + ", counted in each community," * bool(study.communities),
            advice,
        )
        self.step = Step(self.study)
        if self.step.exact is None:
            cause = (
                f"the learner “{self.study.learner.variant}” has no exact form here, and sampling noise "
                "would drown equilibria and their stability"
            )
            raise StudyError(cause, ("learner", "kind"))

    def tidy(self, x: Floats) -> Floats:
        return normalised(x.reshape(-1, self.shape[1])).reshape(x.shape)

    def audible(self, x: Floats) -> Floats:
        return np.asarray(x[(x.reshape(len(x), *self.shape) @ self.step.sources.speaking > 0).all(axis=1)])

    def __call__(self, x: Floats, times: int = 1) -> Floats:
        shares = x.reshape(-1, *self.shape)
        for _ in range(times if len(shares) else 0):
            checkpoint()
            shares = self.step(shares)
        return shares.reshape(x.shape)

    def derivative(self, x: Floats, directions: Floats) -> Floats:
        return self.step.derivative(x.reshape(self.shape), directions.reshape(-1, *self.shape)).reshape(
            directions.shape
        )

    def jacobian(self, x: Floats) -> Floats:
        """[j, i]: how share i of the next generation answers share j of this.

        Infinite where the map jumps.
        """
        jacobian = self.derivative(x, np.eye(len(x)))
        if len(absent := np.flatnonzero(x < ABSENT)):
            # A newcomer can open closed classes, which no derivative foresees. Since tiny shares keep
            # their digits, letting a few in and counting their children is exact.
            now = self(x)
            # One at a time, so that a small space never waits for the compiler.
            probed = np.array([self(x + _PROBE * newcomer) for newcomer in np.eye(len(x))[absent]])
            if np.abs(probed - now).max() > 1e-9:
                return np.full_like(jacobian, np.inf)
            empty = np.flatnonzero(now < ABSENT)
            jacobian[np.ix_(absent, empty)] = probed[:, empty] / _PROBE
            jacobian[np.ix_(np.flatnonzero(x >= ABSENT), empty)] = 0
        return jacobian

    def jumps_toward(self, x: Floats) -> list[int]:
        """The shares of which a little more moves the next generation far, however little it is.

        A child in the limit may pass a tie on its way to rest. Neither the derivative at its rest shows
        that, nor a probe so small that rounding hides it.
        """
        if self.study.learner.examples != "limit":
            return []
        now, found = self(x), []
        for share, direction in enumerate(np.eye(len(x))):
            moves = (np.abs(self(self.tidy(x + push * direction)) - now).max() for push in _PUSHES)
            far = next(moves)
            if far > _JUMP and next(moves) > far / 2:
                found.append(share)
        return found

    def tangent(self, jacobian: Floats, x: Floats) -> Floats:
        """The Jacobian on disturbances that keep each community's total, leaving out its largest share."""
        largest = x.reshape(self.shape).argmax(axis=1) + np.arange(self.shape[0]) * self.shape[1]
        kept = np.delete(np.arange(len(x)), largest)
        return np.asarray((jacobian - jacobian[largest.repeat(self.shape[1])])[np.ix_(kept, kept)])


def correction(x: Floats, image: Floats, answers: Floats, cut: float) -> Floats:
    """Newton's step as a fraction of each share. answers[k, j, i] is x_j times the Jacobian.

    Directions in which the map is within `cut` of standing still are left alone.
    """
    scale = np.maximum(np.maximum(x, image), 1e-300)
    system = (answers - x[:, :, None] * np.eye(x.shape[1])).swapaxes(1, 2) / scale[:, :, None]
    try:
        left, sizes, right = np.linalg.svd(system)
    except (
        np.linalg.LinAlgError
    ):  # LAPACK can stall on singular values that coincide; a last-digit nudge parts them
        left, sizes, right = np.linalg.svd(system * np.random.default_rng(0).normal(1, 1e-14, system.shape))
    along = np.einsum("kij,ki->kj", left, (x - image) / scale) / np.where(sizes > cut, sizes, np.inf)
    return np.asarray(np.einsum("kji,kj->ki", right, along))


def corrected(dynamics: Dynamics, x: Floats, image: Floats, step: Floats) -> Floats:
    step = step / np.maximum(np.abs(step * x).max(axis=1, keepdims=True) / 0.25, 1)
    return dynamics.tidy(np.where(x > 0, x * np.maximum(1 + step, 0.02), image))


def roughly_solved(dynamics: Dynamics, x: Floats, period: int, relaxing: int, rounds: int) -> Floats:
    """Candidates near fixed points of the map's `period`-th power, by finite differences, which are quick
    in bulk.

    Letting the map itself run between steps returns a point to a slow manifold, but pushes it off a saddle.
    """
    size, nudge, found = x.shape[1], 2e-5, []
    nudges = 1 + nudge * np.stack([np.eye(size), -np.eye(size)])
    for _ in range(rounds):
        if not len(x := dynamics.audible(dynamics(x, relaxing))):
            break
        image, (up, down) = dynamics(x, period), dynamics(x[None, :, None] * nudges[:, None], period)
        step = correction(x, image, (up - down) / (2 * nudge), cut=3e-10)
        near = np.abs(image - x).max(axis=1) < 1e-7
        arrived = near & (np.abs(step * x).max(axis=1) < 1e-7)
        found.append(x[arrived])
        x = dynamics.audible(corrected(dynamics, x, image, step)[~arrived])
        x = x[np.sort(np.unique(x.round(5), axis=0, return_index=True)[1])]
    return np.concatenate([*found, x[np.abs(dynamics(x, period) - x).max(axis=1, initial=0) < 1e-7]])


def polished(dynamics: Dynamics, x: Floats, period: int) -> tuple[Floats, Floats] | None:
    """An orbit (period, shares) that closes to rounding error, with its Jacobian; or None."""
    for _ in range(12):
        orbit = [x]
        for _ in range(period):
            orbit.append(dynamics(orbit[-1]))
        image = orbit.pop()
        residual = np.abs(image - x) / np.maximum(np.maximum(x, image), ABSENT)
        jacobians = [dynamics.jacobian(point) for point in orbit]
        if not np.isfinite(jacobians).all():
            return (np.array(orbit), np.full_like(jacobians[0], np.inf)) if residual.max() < 1e-11 else None
        jacobian = jacobians[0] if period == 1 else np.linalg.multi_dot(jacobians)
        step = correction(x[None], image[None], (x[:, None] * jacobian)[None], cut=1e-11)
        gap = max(np.abs(np.linalg.eigvals(jacobian) - 1).min(), 1e-10)
        closes = residual.max() < 1e-11 * max(1, np.abs(jacobian[x > 1e-6]).max() / 100)
        if closes and np.abs(step * x).max() < max(1e-11, 5e-15 / gap):
            return np.array(orbit), jacobian
        x = corrected(dynamics, x[None], image[None], step)[0]
    return None
