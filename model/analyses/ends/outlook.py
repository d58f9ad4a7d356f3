"""Where the starts of a slice end at last, however slowly they get there.

Following every cell would take too long. So a few are followed, each other cell takes the end of the nearest
of those, and more are followed wherever two ends meet.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from model.analyses.ends.destinations import UNKNOWN, Destinations
from model.analyses.equilibria import Equilibrium, Search
from model.analyses.slices import Slice
from model.arrays import Bools, Floats, Ints
from model.study import Study
from model.study.phases import settled_laws
from model.work import Progress, Work, staged

OUTSIDE = -1  # a cell that holds no population
_SPREAD = 24  # cells followed first, as far apart as can be
_FEWEST = 5
_MOST = 400


@dataclass(frozen=True, eq=False)
class Outlook:
    ends: tuple[Equilibrium, ...]
    fates: Ints  # (rows, columns): a position among the ends, OUTSIDE, NEUTRAL or UNKNOWN
    followed: int  # how many of the cells that were unknown
    ways: Sequence[Floats] = ()  # (points, grammars) of the first that were followed to an end


def outlook(study: Study, search: Search, plane: Slice, points: Floats, fates: Ints) -> Work[Outlook]:
    """Fill in the UNKNOWN among the fates of a grid's points (rows, columns, 2)."""
    destinations = Destinations(study, search)
    unknown, fates = fates == UNKNOWN, fates.copy()
    gaps = np.where(unknown, np.inf, 0)  # from each cell to the nearest that was followed
    faces = _faces(plane, points)
    followed, ways = 0, []
    while followed < _MOST and not (destinations.is_spent and followed >= _FEWEST):
        wanted = gaps if followed < _SPREAD else np.where(_on_a_border(fates, faces), gaps, 0)
        if not wanted.any():
            break
        cell = np.unravel_index(wanted.argmax(), wanted.shape)
        point = points[cell]
        done = followed / (followed + _SPREAD)
        fate, way = yield from staged(destinations.of(plane.populations(point[None])[0]), done, done)
        distances = np.linalg.norm(points - point, axis=-1)
        nearer = unknown & (faces == faces[cell]) & (distances < gaps)
        fates[nearer], gaps[nearer] = fate, distances[nearer]
        if followed < _SPREAD and fate != UNKNOWN:
            ways.append(way)
        followed += 1
        yield Progress(done)
    return Outlook(tuple(destinations.ends), fates, followed, ways)


def outlook_of_line(study: Study, search: Search, plane: Slice, cells: int = 1000) -> Work[Outlook]:
    """For a slice that is only a line: one row of cells, by rising share on its axis."""
    points = plane.along((np.arange(cells) + 0.5) / cells)
    audible = plane.are_audible(points, settled_laws(study).sources().speaking)
    return outlook(study, search, plane, points[None], np.where(audible, UNKNOWN, OUTSIDE)[None])


def _faces(plane: Slice, points: Floats) -> Ints:
    """How many groups each cell has. On an edge one is absent, and then nearness says nothing of the end."""
    present = plane.weights(points.reshape(-1, 2)) >= 1e-12
    return np.asarray(present.sum(axis=1).reshape(points.shape[:-1]))


def _on_a_border(fates: Ints, faces: Ints) -> Bools:
    """The cells with a neighbour on their own face that ends elsewhere."""
    rows, columns = fates.shape
    around, faces_around = np.pad(fates, 1, constant_values=OUTSIDE), np.pad(faces, 1)
    found = np.zeros(fates.shape, bool)
    # The last two run along a triangle's long edge.
    for row, column in ((0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0)):
        beside = slice(row, row + rows), slice(column, column + columns)
        found |= (around[beside] != fates) & (around[beside] != OUTSIDE) & (faces_around[beside] == faces)
    return found
