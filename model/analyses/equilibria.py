"""Equilibria and cycles (Niyogi & Berwick's statements 1 and 2), with their stability.

The search is not exhaustive. It starts from the corners, the interior, the study's own trajectory,
and the borders between the basins that it has found.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, islice
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from model.analyses.newton import ABSENT, Dynamics, polished, roughly_solved
from model.arrays import Floats
from model.population import first_generation
from model.settings import shares_of
from model.settings.traits import Role
from model.study import Study
from model.work import Memo, Progress, Work

NEUTRAL = 1e-10  # how near to 1 a spectral radius is neutral
LONGEST_CYCLE = 40
_SAME = 1e-5
_MOST_NEUTRAL = 12  # reported from a continuum


@dataclass(frozen=True, eq=False)
class Equilibrium:
    orbit: Floats  # (period, communities, grammars); a fixed point has a period of 1
    eigenvalues: NDArray[np.complex128]  # over one period, in the tangent space, largest first

    @property
    def period(self) -> int:
        return len(self.orbit)

    @property
    def shares(self) -> Floats:
        return np.asarray(self.orbit.mean(axis=(0, 1)))

    @cached_property
    def spectral_radius(self) -> float:
        """For each generation."""
        return float(np.abs(self.eigenvalues).max(initial=0) ** (1 / self.period))

    @property
    def stability(self) -> Literal["stable", "unstable", "neutral"]:
        if abs(self.spectral_radius - 1) <= NEUTRAL:
            return "neutral"
        return "stable" if self.spectral_radius < 1 else "unstable"

    @property
    def has_free_direction(self) -> bool:
        """Whether some small push is neither undone nor amplified, as along a line of equilibria."""
        return bool((np.abs(self.eigenvalues - 1) <= NEUTRAL).any())

    @property
    def half_life(self) -> float | None:
        """The generations in which the slowest disturbance halves or, if unstable, the fastest doubles."""
        if self.stability == "neutral":
            return None
        return math.log(2) / abs(math.log(self.spectral_radius)) if self.spectral_radius else 0.0

    def distance(self, states: Floats) -> Floats:
        """The largest difference in any share, from populations (..., communities, grammars)."""
        return np.asarray(np.min([np.abs(states - point).max(axis=(-2, -1)) for point in self.orbit], axis=0))


@dataclass(frozen=True)
class Search:
    found: tuple[Equilibrium, ...] = ()
    continuum: bool = False  # whether some lie on a line or surface of equilibria
    unresolved: bool = False  # whether some populations move too slowly for double precision to follow

    @property
    def fixed_points(self) -> list[Equilibrium]:
        return [each for each in self.found if each.period == 1]

    @property
    def attractors(self) -> tuple[Equilibrium, ...]:
        """The stable equilibria and cycles."""
        return tuple(each for each in self.found if each.stability == "stable")


_searches: Memo[Search] = Memo(4)


def equilibria(study: Study) -> Work[Search]:
    """The fixed points and cycles that a search finds under the study's final settings. It may miss some."""
    dynamics = Dynamics(study)
    return _searches.recall(dynamics.study.part(without=[Role.LENGTH]), search(dynamics))


def search(dynamics: Dynamics, hints: Floats | None = None, brief: bool = False) -> Work[Search]:
    """A brief search uses fewer starts, and looks for no unstable cycle."""
    starts = _starts(dynamics, 6 if brief else 24)
    hints = starts[:0] if hints is None else hints
    path = [starts]
    for _ in range(3):
        path.append(dynamics(path[-1], 6 * 4 ** (len(path) - 1)))
    result = Search()
    stages = [(np.concatenate([hints, path[-1]]), 1, 4), (np.concatenate([hints, starts, path[1][:1]]), 1, 0)]
    stages += [(some, period, 0) for period, some in _recurring(dynamics, path[-1])]
    if not brief and starts.shape[1] <= 32:
        stages += [(dynamics(starts[:16]), period, 0) for period in (2, 3)]
    for number, (some, period, relaxing) in enumerate(stages):
        for x in roughly_solved(dynamics, some, period, relaxing, rounds=25 if period == 1 else 12):
            result = _with_candidate(result, dynamics, x, period)
            yield Progress(number / (len(stages) + 1), result)
        yield Progress((number + 1) / (len(stages) + 1), result)
    for border in _borders(dynamics, [each for each in result.fixed_points if each.stability == "stable"]):
        for x in roughly_solved(dynamics, border, 1, 0, rounds=15):
            result = _with_candidate(result, dynamics, x, 1)
    order = {"stable": 0, "neutral": 1, "unstable": 2}
    ranked = sorted(
        result.found, key=lambda each: (each.period, order[each.stability], *(-each.shares.round(4)))
    )
    return replace(result, found=tuple(ranked))


def _starts(dynamics: Dynamics, count: int) -> Floats:
    """The study's own start first, then the corners, the centre and random mixes."""
    study, (communities, size) = dynamics.study, dynamics.shape
    random = np.random.default_rng(0)
    own = first_generation(study, shares_of(study.population.start, study.space)[None])
    effort = min(1.0, (40 / (size * communities)) ** 1.3)  # each start costs the cube of the size
    count = max(4, int(count * effort))
    corners = np.eye(size)[np.sort(random.permutation(size)[: max(4, int(48 * effort))])]
    alike = np.vstack([corners, np.full(size, 1 / size)])[:, None].repeat(communities, axis=1)
    mixes = [
        random.dirichlet(np.full(size, evenness), (count // 2, communities))
        for evenness in (1, min(0.3, 2 / size))
    ]
    return dynamics.audible(np.concatenate([own, alike, *mixes]).reshape(-1, communities * size))


def _recurring(dynamics: Dynamics, x: Floats) -> Iterator[tuple[int, Floats]]:
    """The points that go away and come back, by the period in which they do."""
    later, furthest = x, np.zeros(len(x))
    for period in range(1, LONGEST_CYCLE + 1):
        later = dynamics(later)
        distance = np.abs(later - x).max(axis=1)
        back = (distance < 0.01 * furthest) & (furthest > 1e-4)
        if back.any():
            yield period, x[back][:4]
        x, later, furthest = x[~back], later[~back], np.maximum(furthest, distance)[~back]


def _borders(dynamics: Dynamics, stable: Sequence[Equilibrium]) -> Iterator[Floats]:
    """For pairs of attractors, a trajectory along the border between their basins, which passes a saddle."""
    for one, other in islice(combinations(stable, 2), 10):
        low, high = one.orbit[0].ravel(), other.orbit[0].ravel()
        for _ in range(6):
            line = np.linspace(low, high, 17)
            ends = dynamics(line, 40).reshape(-1, *dynamics.shape)
            crossed = max(1, int(np.argmax(one.distance(ends) > other.distance(ends))))
            low, high = line[crossed - 1], line[crossed]
        yield np.array([dynamics(low, generations) for generations in (0, 1, 2, 4, 8)])


def _with_candidate(result: Search, dynamics: Dynamics, x: Floats, period: int) -> Search:
    def is_known(point: Floats) -> bool:
        return any(each.distance(point.reshape(dynamics.shape)) < _SAME for each in result.found)

    if is_known(x) or (period > 1 and np.abs(dynamics(x) - x).max() < 100 * _SAME):
        return result
    found = equilibrium_near(dynamics, x, period)
    if found is None or is_known(found.orbit[0]):
        return result
    if found.has_free_direction:
        if is_artefact(dynamics, found):
            return replace(result, unresolved=True)
        alike = sum(each.has_free_direction for each in result.found)
        mixed = (found.orbit[0] > 1e-6).sum() > dynamics.shape[0]
        result = replace(result, continuum=result.continuum or bool(alike and mixed))
        if alike >= _MOST_NEUTRAL and found.orbit[0].max() < 1 - 1e-9:
            return result
    return replace(result, found=(*result.found, found))


def equilibrium_near(dynamics: Dynamics, x: Floats, period: int) -> Equilibrium | None:
    """The fixed point, or cycle of just this period, that Newton's method finds beside a population."""
    tiny = x < 1e-6
    versions = [x]
    if tiny.any():
        # Tiny shares may be on their way to nothing, which the map itself may never let them reach.
        versions = [np.where(tiny, 0, x), x, np.where(tiny & (x > 0), 1e-280, x)]
    for version in versions:
        solution = polished(dynamics, dynamics.tidy(version), period)
        if solution is not None and np.abs(solution[0][0] - x).max() < 0.05:
            break
    else:
        return None
    orbit, jacobian = solution
    if any(np.abs(point - orbit[0]).max() < _SAME for point in orbit[1:]):
        return None
    if _rests_on_dying_traces(dynamics, orbit):
        return None
    eigenvalues = np.array([np.inf], complex)
    if np.isfinite(jacobian).all() and not any(map(dynamics.jumps_toward, orbit)):
        eigenvalues = np.linalg.eigvals(dynamics.tangent(jacobian, orbit[0])).astype(complex)
    return Equilibrium(orbit.reshape(period, *dynamics.shape), eigenvalues[np.argsort(-np.abs(eigenvalues))])


def _rests_on_dying_traces(dynamics: Dynamics, orbit: Floats) -> bool:
    """Whether an orbit closes only thanks to shares too small to count, which their children do not keep."""
    x = orbit[0]
    traces = (x > 0) & (x < ABSENT)
    for _ in range(int(traces.sum())):
        x = dynamics(x, len(orbit))
        if (x[traces] > 0).all():
            return False
        if np.abs(dynamics(x, len(orbit)) - orbit[0]).max() > _SAME:
            return True
    return False


def is_artefact(dynamics: Dynamics, found: Equilibrium) -> bool:
    """Whether a point stands still only because children's errors are too rare to count.

    A true line of equilibria is still one when children hear few sentences.
    """
    learner = dynamics.study.learner.hurried()
    if learner is None or not found.has_free_direction:
        return False
    hurried = Dynamics(dynamics.study.model_copy(update={"learner": learner}))
    x = found.orbit[0].ravel()
    return bool(np.abs(hurried(x, found.period) - x).max() >= 1e-12)


def lyapunov(study: Study, generations: int = 2000) -> Work[float]:
    """The largest Lyapunov exponent along the study's trajectory, after a fifth of it has passed.

    Above 0 is chaos.
    """
    dynamics = Dynamics(study)
    x = first_generation(study, shares_of(study.population.start, study.space)[None]).ravel()
    direction: Floats = np.random.default_rng(0).normal(size=(1, len(x)))
    growth = []

    @lru_cache(maxsize=1)
    def at_the_boundary(shares: bytes) -> Floats:
        """Only the Jacobian lets absent grammars in. A run that is at rest needs it once."""
        point = np.frombuffer(shares).copy()
        if dynamics.jumps_toward(point):
            return np.full((len(point), len(point)), np.inf)
        answers = dynamics.jacobian(point).reshape(len(point), *dynamics.shape)
        # What newcomers' children gain, the residents' lose.
        answers -= answers.sum(axis=2, keepdims=True) * dynamics(point).reshape(dynamics.shape)
        return answers.reshape(len(point), -1)

    for generation in range(generations):
        if x.min() >= ABSENT:
            direction = dynamics.derivative(x, direction)
        else:
            with np.errstate(invalid="ignore"):
                direction = direction @ at_the_boundary(x.tobytes())
        x, size = dynamics(x), float(np.linalg.norm(direction))
        if not 0 < size < math.inf:
            if generation >= generations // 5:
                return -math.inf if size == 0 else math.inf
            direction, size = np.random.default_rng(generation).normal(size=(1, len(x))), 1.0
        direction = direction / size
        growth.append(math.log(size))
        yield Progress(generation / generations)
    return float(np.mean(growth[generations // 5 :]))
