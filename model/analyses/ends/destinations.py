"""Which ends other starts lead to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from model.analyses.ends.course import follow
from model.analyses.equilibria import Equilibrium, Search, equilibria
from model.analyses.newton import Dynamics
from model.arrays import Floats, Ints
from model.study import Study
from model.study.phases import settled_laws
from model.work import Progress, Work, staged

UNKNOWN, NEUTRAL = -2, -3  # no end was met; somewhere on a line of equilibria
STARTS = 40
_FEWEST_STARTS = 5
_TOLERANCE = 1e-3  # of a leap; only which end is reached matters here
_SAME = 1e-4
_EFFORT = 80_000  # steps of a small space, for all the starts
_LEAP = 20  # steps that one leap costs


class Destinations:
    """Follows starts to their ends, and numbers those: the stable ones of a search first."""

    def __init__(self, study: Study, search: Search) -> None:
        self.ends = list(search.attractors)
        self._dynamics = Dynamics(study)
        self._search = search
        self._reaches = [(each, _reach(each, search)) for each in search.attractors]
        self._spent = 0.0

    @property
    def is_spent(self) -> bool:
        """Whether as much has been followed as anybody would wait for."""
        return self._spent > _EFFORT

    def of(self, start: Floats) -> Work[tuple[int, Floats]]:
        """The end's number and the way there (points, grammars), where every community has this start."""
        x = np.tile(start, self._dynamics.shape[0])
        course = yield from follow(self._dynamics, x, 0, _TOLERANCE, self._reaches)
        self._spent += (len(course.states) + _LEAP * len(course.leaps)) * max(1, len(x) / 16)
        if course.equilibrium is None:  # the next start is likely to be as fruitless, and as slow
            self._spent += _EFFORT / 10
        way = np.reshape(course.states, (-1, *self._dynamics.shape)).mean(axis=1)
        return self._number(course.equilibrium), way

    def _number(self, end: Equilibrium | None) -> int:
        if end is None:
            return UNKNOWN
        if self._search.continuum and end.has_free_direction:
            return NEUTRAL
        if (number := position_among(end, self.ends)) is not None:
            return number
        self.ends.append(end)
        return len(self.ends) - 1


def position_among(end: Equilibrium, others: Sequence[Equilibrium]) -> int | None:
    """Which of the others is the same equilibrium or cycle, if any is."""
    return next((k for k, each in enumerate(others) if each.distance(end.orbit[0]) < _SAME), None)


def _reach(attractor: Equilibrium, search: Search) -> float:
    """How near a population must come to be caught: well short of any other equilibrium."""
    gaps = [float(each.distance(attractor.orbit[0])) for each in search.found if each is not attractor]
    return min([1e-3, *(gap / 10 for gap in gaps)])


@dataclass(frozen=True, eq=False)
class Tally:
    """Where a spread of starts end."""

    search: Search
    ends: tuple[Equilibrium, ...]
    fates: Ints  # of each start: a position among the ends, NEUTRAL or UNKNOWN

    def count(self, fate: int) -> int:
        return int((self.fates == fate).sum())


def tally(study: Study) -> Work[Tally]:
    """Follow up to STARTS random mixes, from even ones to lopsided ones; fewer where each is slow."""
    search = yield from staged(equilibria(study), 0, 0.5)
    destinations, size = Destinations(study, search), study.space.size
    starts = np.random.default_rng(0).dirichlet(np.full(size, min(1, 2 / size)), STARTS)
    fates: list[int] = []
    for start in starts[starts @ settled_laws(study).sources().speaking > 0]:
        done = 0.5 + 0.5 * len(fates) / STARTS
        fate, _ = yield from staged(destinations.of(start), done, done)
        fates.append(fate)
        if destinations.is_spent and len(fates) >= _FEWEST_STARTS:
            break
        yield Progress(done)
    return Tally(search, tuple(destinations.ends), np.array(fates, dtype=int))
