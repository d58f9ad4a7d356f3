"""Following an exact map until it is shown to rest or to cycle, in single steps and in leaps."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from model.analyses.ends.leaps import Leap
from model.analyses.equilibria import LONGEST_CYCLE, Equilibrium, equilibrium_near, is_artefact
from model.analyses.newton import ABSENT, Dynamics
from model.arrays import Floats
from model.population.cost import operations_per_generation
from model.work import Progress, Work

HORIZON = 10**12  # generations; past this, rounding errors add up to a visible share
TOLERANCE = 1e-4  # of one leap, as a fraction of each share
_SHORTEST_LEAP = 8
_ARRIVED = 1e-7
_STILL = 1e-14  # a step of this fraction of a share may be rounding
_MOST_STEPS = 4000
_FEWEST_STEPS = 400
_OPERATIONS = 4 * 10**9  # in all the steps


@dataclass
class Course:
    """The populations that a run passed through, flattened as for `Dynamics`, and where it ended."""

    generations: list[int]
    states: list[Floats]
    kind: Literal["rest", "cycle", "restless", "too slow"] = "restless"
    equilibrium: Equilibrium | None = None
    leaps: list[int] = field(default_factory=list)  # the generations that they left from

    def add(self, later: int, state: Floats) -> None:
        self.generations.append(self.generations[-1] + later)
        self.states.append(state)

    def end_at(self, found: Equilibrium) -> None:
        self.kind = "rest" if found.period == 1 else "cycle"
        self.equilibrium = found

    def lately(self) -> Floats:
        """The population before the last tenth of the time."""
        first, last = self.generations[0], self.generations[-1]
        return self.states[bisect_right(self.generations, last - (last - first) / 10) - 1]


def follow(
    dynamics: Dynamics,
    start: Floats,
    generation: int,
    tolerance: float = TOLERANCE,
    reaches: Sequence[tuple[Equilibrium, float]] = (),
) -> Work[Course]:
    """The course of one population from this generation on.

    `reaches` cuts it short: attractors that are known, each with the distance within which it catches all.
    """
    course = Course([generation], [start])
    steps = _OPERATIONS // max(operations_per_generation(dynamics.study), 1)
    budget = int(np.clip(steps, _FEWEST_STEPS, _MOST_STEPS))
    length = _SHORTEST_LEAP  # of the next leap
    pause = 1  # the steps to take before the next look; it grows while leaps fail
    single = 0  # steps since the last leap
    while len(course.states) < budget:
        for _ in range(pause):
            course.add(1, dynamics(course.states[-1]))
        single += pause
        x = course.states[-1]
        for attractor, reach in reaches:
            if attractor.distance(x.reshape(dynamics.shape)) < reach:
                course.end_at(attractor)
                return course
        image = dynamics(x)
        if _has_ended(course, dynamics, image, single):
            return course
        elapsed = course.generations[-1] - generation
        if elapsed >= HORIZON:
            course.kind = "too slow"
            return course
        # A leap of a quarter of the time so far leaves points enough to draw the way.
        length = min(length, elapsed // 4)
        if length < _SHORTEST_LEAP:
            length, pause = _SHORTEST_LEAP, 4
        elif following := _leap(course, Leap(dynamics, x, image), length, tolerance):
            length, pause, single = following, 1, 0
        else:
            length, pause = _SHORTEST_LEAP, min(2 * pause + 4, 2 * LONGEST_CYCLE)
        yield Progress(max(len(course.states) / budget, np.log(elapsed) / np.log(HORIZON)))
    # Traces that are only a learner's rounding error can keep a rest from closing. That is no movement.
    if np.ptp(course.states[-LONGEST_CYCLE:], axis=0).max() < _STILL:
        course.kind = "too slow"
    return course


def _leap(course: Course, leap: Leap, length: int, tolerance: float) -> int | None:
    """Take the longest safe leap up to this length. Gives the length to try next, or None if none is safe."""
    while length >= _SHORTEST_LEAP:
        landing = leap.by(length)
        # The error grows with the cube of the length.
        room = 0.8 * (tolerance / max(landing.error, 1e-300)) ** (1 / 3)
        if landing.error <= tolerance:
            course.leaps.append(course.generations[-1])
            course.add(length, landing.shares)
            return max(int(length * min(room, 4)), _SHORTEST_LEAP)
        length = int(length * max(room, 0.25))
    return None


def _has_ended(course: Course, dynamics: Dynamics, image: Floats, single: int) -> bool:
    """Record the end, if the latest population is at one. `single` steps have led to it without a leap."""
    x = course.states[-1]
    earlier = course.states[-2 : -2 - min(single, LONGEST_CYCLE) : -1]
    if np.abs(image - x).max() < _ARRIVED:
        period, again = 1, image
        if np.abs(course.lately() - x).max() > 10 * _ARRIVED:
            return False  # it is only slow, so Newton's method can wait
    else:
        returns = np.flatnonzero(np.abs(np.array(earlier) - x).max(axis=1) < _ARRIVED)
        if not len(returns) or returns[0] == 0:
            return False
        period = int(returns[0]) + 1
        again = dynamics(x, period)
    found = equilibrium_near(dynamics, x, period)
    if found is None or not _holds(found, x, again):
        return False
    if is_artefact(dynamics, found):
        course.kind = "too slow"
    else:
        course.end_at(found)
    return True


def _holds(found: Equilibrium, x: Floats, again: Floats) -> bool:
    """Whether a population stays at an equilibrium, given what it is one period later."""
    point = found.orbit[0].ravel()
    if np.abs(point - x).max() > 10 * _ARRIVED:
        return False
    growth = (again - x) / np.maximum(x, ABSENT)
    if (growth[point < ABSENT] > _STILL).any():
        return False  # a tiny share is on its way up
    # A run may pass as close as it likes to an unstable point, and still leave.
    return found.stability != "unstable" or bool(
        np.abs(growth[np.maximum(x, again) >= ABSENT]).max() < _STILL
    )
