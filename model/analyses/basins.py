"""Where the populations of a slice end up."""

from dataclasses import dataclass

import numpy as np

from model.analyses.ends import NEAR
from model.analyses.ends.destinations import NEUTRAL, UNKNOWN
from model.analyses.ends.outlook import OUTSIDE
from model.analyses.equilibria import Equilibrium, Search, equilibria
from model.analyses.newton import Dynamics
from model.analyses.slices import Slice, slice_of
from model.arrays import Floats, Ints
from model.population import last_generation
from model.study import Study
from model.study.edits import start_everyone
from model.study.phases import settled_laws
from model.work import Progress, Work, staged

UNSETTLED = UNKNOWN
_BUDGET = 20_000_000  # shares in all the starts


@dataclass(frozen=True, eq=False)
class Basins:
    """Cells are (rows, columns), from the bottom left. One not yet computed copies a neighbour that is."""

    plane: Slice
    points: Floats  # (rows, columns, 2)
    leaders: Ints  # the grammar with the largest share at the end, or OUTSIDE
    fates: Ints | None  # the position among `attractors`, or OUTSIDE, UNSETTLED or NEUTRAL
    attractors: tuple[Equilibrium, ...]
    stride: int  # 1 once every cell has been computed


def basins(study: Study) -> Work[Basins]:
    """From coarse to fine. A stride's cells include the last one's, so nothing is computed twice."""
    view, laws = study.view.basins, settled_laws(start_everyone(study, None))
    plane = slice_of(study.space, study.view.portrait)
    cells = min(view.cells, int((_BUDGET / study.space.size) ** 0.5))
    side = (np.arange(cells) + 0.5) / cells
    if plane.is_line:  # a line of populations is drawn as a strip
        points = np.linspace(plane.corners[0], plane.corners[-1], 2 * cells + 1)[1::2][None]
    else:
        points = np.stack(np.meshgrid(side, side * plane.corners[:, 1].max()), axis=-1)
    rows, columns = np.indices(points.shape[:2])
    todo = plane.contains(points.reshape(-1, 2)).reshape(rows.shape)
    todo[todo] = plane.are_audible(points[todo], laws.sources().speaking)
    inside, total = todo.copy(), max(int(todo.sum()), 1)
    leaders, fates = np.full(rows.shape, OUTSIDE), np.full(rows.shape, OUTSIDE)
    search: Search | None = None
    searching = equilibria(study) if view.colour == "attractor" else None  # refuses now, if it is going to

    def picture(stride: int) -> Basins:
        nearest = rows - rows % stride, columns - columns % stride
        filled = [np.where(inside & todo, grid[nearest], grid) for grid in (leaders, fates)]
        attractors = () if search is None else search.attractors
        return Basins(plane, points, filled[0], None if search is None else filled[1], attractors, stride)

    shown = None
    for stride in (16, 8, 4, 2, 1):
        due = np.argwhere(todo & (rows % stride == 0) & (columns % stride == 0))
        for first in range(
            0, len(due), size := max(2, 2**17 // study.space.size // (1 + study.space.size // 64))
        ):
            some, done = tuple(due[first : first + size].T), 1 - todo.sum() / total
            work = last_generation(laws, plane.populations(points[some]), view.generations)
            ends = (yield from staged(work, done, done + len(some[0]) / total))[:, 0]
            leaders[some], todo[some] = ends.sum(axis=1).argmax(axis=1), False
            if search is None and searching:
                yield Progress(done, picture(stride))
                search = yield from staged(searching, done, done, lambda _: picture(16))
            if search is not None:
                fates[some] = _fates(ends, search, laws)
            yield Progress(
                1 - todo.sum() / total, shown := picture(stride if first + size >= len(due) else 2 * stride)
            )
    return shown or picture(1)


def _fates(ends: Floats, search: Search, laws: Study) -> Ints:
    fates, best = np.full(len(ends), UNSETTLED), np.full(len(ends), NEAR)
    if any(each.stability == "neutral" for each in search.found):
        fates[np.abs(Dynamics(laws)(ends) - ends).max(axis=(1, 2)) < 1e-13] = NEUTRAL
    for number, attractor in enumerate(search.attractors):
        distance = attractor.distance(ends)
        fates[distance < best], best = number, np.minimum(best, distance)
    return fates
