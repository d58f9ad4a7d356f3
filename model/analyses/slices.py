"""Two-dimensional views of the space of populations, and the way back from a point to a population."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from model import observables
from model.arrays import Bools, Floats, normalised
from model.errors import StudyError
from model.population import last_generation
from model.space import Space
from model.study import Study
from model.study.edits import start_everyone
from model.study.phases import settled_laws
from model.study.view import PortraitView
from model.work import Work

TRIANGLE = np.array([[0, 0], [1, 0], [0.5, math.sqrt(3) / 2]])
_SQUARE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1]])


@dataclass(frozen=True, eq=False)
class Slice:
    """Disjoint groups of grammars, each drawn at a corner. A population lies at their weighted mean.

    A point does not determine a population. Its population here divides each group's share evenly
    among the group's grammars and, where there are four groups, makes the two axes independent.
    """

    labels: tuple[str, ...]  # of the two axes, or of the triangle's three groups
    headings: tuple[str, ...]  # the same, for tables
    groups: Bools  # (corners, grammars)
    corners: Floats  # (corners, 2)

    @property
    def is_triangle(self) -> bool:
        return len(self.labels) == 3

    def project(self, shares: Floats) -> Floats:
        """(..., grammars) -> (..., 2); NaN for a population with nobody in any group."""
        with np.errstate(invalid="ignore"):
            return normalised(shares @ self.groups.T.astype(float)) @ self.corners

    def group_shares(self, shares: Floats) -> Floats:
        """The share of the population under each label."""
        return shares @ self.groups.T.astype(float) if self.is_triangle else self.project(shares)

    def weights(self, points: Floats) -> Floats:
        """The share of each group at points (k, 2). Some are negative outside the slice."""
        x, y = points.T
        if len(self.corners) == 4:
            return np.column_stack([(1 - x) * (1 - y), x * (1 - y), x * y, (1 - x) * y])
        others = (points - self.corners[0]) @ np.linalg.pinv(self.corners[1:] - self.corners[0])
        return np.column_stack([1 - others.sum(axis=1), others])

    @property
    def is_line(self) -> bool:
        """Whether one share says where a population lies, as with two grammars."""
        return len(self.corners) < 3

    @property
    def axis(self) -> int:
        """Of a line: the first axis along which it runs."""
        return int(len(self.corners) == 2 and np.ptp(self.corners[:, 0]) == 0)

    def along(self, shares: Floats) -> Floats:
        """Of a line: its points (k, 2) with these shares on its axis."""
        parts = (shares if self.corners[0, self.axis] == 0 else 1 - shares)[:, None]
        return np.asarray(self.corners[:1] * (1 - parts) + self.corners[-1:] * parts)

    def contains(self, points: Floats, margin: float = 1e-9) -> Bools:
        return np.asarray((self.weights(points) >= -margin).all(axis=1))

    def populations(self, points: Floats) -> Floats:
        """(k, 2) -> (k, grammars). A point outside the slice is moved onto its edge."""
        return self._mixes(points) @ normalised(self.groups.astype(float))

    def are_audible(self, points: Floats, speaking: Floats) -> Bools:
        """Whether the population at each point has any of the `speaking` grammars."""
        return np.asarray(self._mixes(points) @ (self.groups @ speaking) > 0)

    def _mixes(self, points: Floats) -> Floats:
        weights = self.weights(points.clip(0, 1))
        return normalised(np.where(weights < 1e-12, 0, weights))

    def lattice(self, count: int) -> Floats:
        """At most this many evenly spaced points inside the slice."""
        if len(self.corners) == 4:
            side = (np.arange(math.isqrt(count)) + 0.5) / max(math.isqrt(count), 1)
            return np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
        if len(self.corners) == 3:
            side_count = (math.isqrt(8 * count + 1) - 1) // 2
            steps = [(i, j, side_count - 1 - i - j) for i in range(side_count) for j in range(side_count - i)]
            return normalised(np.reshape(steps, (-1, 3)) + 1 / 3) @ self.corners
        along = (np.arange(count if len(self.corners) == 2 else 0)[:, None] + 0.5) / max(count, 1)
        return np.asarray((1 - along) * self.corners[0] + along * self.corners[-1])


def slice_of(space: Space, view: PortraitView) -> Slice:
    """Raises StudyError if a corner of a triangle has no grammar of its own."""
    x, y = view.groups(space)
    across, up = space.matching(x), space.matching(y)
    heading = partial(observables.heading, space)
    if view.shape == "plane":
        groups = np.array([~across & ~up, across & ~up, across & up, ~across & up])
        present = groups.any(axis=1)
        labels = space.describe(x), space.describe(y)
        return Slice(labels, (heading(x), heading(y)), groups[present], _SQUARE[present])

    # A grammar that belongs to several of the three groups counts for the first.
    third = np.ones_like(up) if view.z is None else space.matching(view.z)
    groups = np.array([across, up & ~across, third & ~up & ~across])

    def names(name: Callable[[str], str]) -> tuple[str, ...]:
        found = []
        for speakers, group in zip((x, y, view.z), groups, strict=True):
            if speakers is None:
                found.append("everyone else")
            elif group.any() and (group != space.matching(speakers)).any():
                found.append(f"the rest with {name(speakers)}")
            else:
                found.append(name(speakers))
        return tuple(found)

    for key, label, group in zip("xyz", names(space.describe), groups, strict=True):
        if not group.any():
            cause = f"the corner “{label}” has no grammar of its own; choose three different groups"
            raise StudyError(cause, ("view", "portrait", key))
    return Slice(names(space.describe), names(heading), groups, TRIANGLE)


def changes_along(study: Study, plane: Slice, shares: Floats) -> Work[Floats]:
    """For a slice that is a line: how much each of these shares on its axis gains in one generation.

    That is in an infinite population, alike in every community, under the final settings. NaN where
    nobody speaks.
    """
    laws, points = settled_laws(start_everyone(study, None)), plane.along(shares)
    audible = plane.are_audible(points, laws.sources().speaking)
    changes = np.full(len(shares), np.nan)
    if audible.any():
        after = yield from last_generation(laws, plane.populations(points[audible]), 1)
        changes[audible] = plane.project(after.mean(axis=(1, 2)))[:, plane.axis] - shares[audible]
    return changes
