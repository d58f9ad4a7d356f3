"""The same study under many settings."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from typing import Any

import numpy as np

from model import limits
from model.analyses.equilibria import Search, search
from model.analyses.newton import Dynamics
from model.arrays import Floats
from model.errors import StudyError
from model.input import Silence, pooled
from model.population import evolve
from model.population.cost import run_cost
from model.settings import Caution, shares_of
from model.settings.traits import Role
from model.study import Study
from model.study.changes import mix_entries
from model.study.overrides import with_values
from model.study.paths import Setting, describe, find, keys_of
from model.study.phases import overridden, refuse_replaced, replacing_event
from model.study.rates import deficit, sets_rates
from model.study.society import Population
from model.study.sweeps import Varied
from model.work import Progress, Work, finish, staged

_TOGETHER = 50  # studies in one batch
POOLED = {Role.START, Role.INPUT}  # in which the rows of a batch can differ


@dataclass(frozen=True, eq=False)
class Grid:
    """Every combination of the values, the last setting changing fastest."""

    study: Study
    paths: tuple[str, ...]
    values: tuple[list[Any], ...]

    @classmethod
    def of(cls, study: Study, vary: Sequence[Varied]) -> "Grid":
        settings = [describe(study, each.path) for each in vary]
        paths = tuple(each.path for each in vary)
        if not paths or len({each.keys for each in settings}) < len(paths):
            raise StudyError("a sweep needs a setting to vary, and can vary each only once")
        grid = cls(
            study, paths, tuple(each.points(own.range) for each, own in zip(vary, settings, strict=True))
        )
        limits.require(prod(grid.shape), limits.SWEEP, "runs in one sweep")
        for path in paths:
            if all(replacing_event(corner, path) for corner in grid.corners):
                refuse_replaced(grid.corners[0], path)
        return grid

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.values))

    @cached_property
    def settings(self) -> list[Setting]:
        return [describe(self.study, path) for path in self.paths]

    def points(self) -> Iterator[tuple[Any, ...]]:
        return product(*self.values)

    def point(self, number: int) -> tuple[Any, ...]:
        """One of the `points`, by its place among them."""
        indices = np.unravel_index(number, self.shape)
        return tuple(values[k] for values, k in zip(self.values, indices, strict=True))

    @cached_property
    def _has_several_rates(self) -> bool:
        """Whether a rate that it varies meets another that it varies, or that an event changes."""
        varied = [each.keys for each in self.settings if sets_rates(self.study, each.keys)]
        by_events = [("events", name, "value") for name in self.study.events]
        changing = {*varied, *(keys for keys in by_events if sets_rates(self.study, keys))}
        return bool(varied) and len(changing) > 1

    def is_possible(self, point: Sequence[Any]) -> bool:
        """Two shares of one mix may add up to more than all of it, and so may two rates, as in 1 - a - b."""
        changes = list(zip(self.paths, point, strict=True))
        if self._has_several_rates and deficit(self.study, changes) is not None:
            return False
        if not any(each.is_share for each in self.settings):
            return True
        entries = mix_entries(self.study, changes)
        full = self.study.space.size
        return all(
            sum(own.values()) < 1 + 1e-9 and (len(own) < full or sum(own.values()) > 1 - 1e-9)
            for own in entries.values()
        )

    def study_at(self, point: Sequence[Any]) -> Study:
        varied = with_values(self.study, self.paths, point)
        if varied.space is not self.study.space and varied.space.labels != self.study.space.labels:
            raise StudyError("a sweep cannot change which grammars there are")
        return varied

    @cached_property
    def corners(self) -> list[Study]:
        """The studies at the ends of the values, or else at the first point that is possible."""
        ends = product(*(values[:: max(len(values) - 1, 1)] for values in self.values[:4]))
        rest = [values[0] for values in self.values[4:]]
        points = [point for end in ends if self.is_possible(point := (*end, *rest))]
        points = points or [next(filter(self.is_possible, self.points()), next(self.points()))]
        return list(map(self.study_at, points))

    def study_number(self, number: int) -> Study:
        """The study at one point, counted in the order of `points`."""
        if self._sections is None:
            return self.study_at(self.point(number))
        indices = np.unravel_index(number, self.shape)
        parts = zip(self._sections.items(), indices, strict=True)
        return self.study.model_copy(update={name: own[k] for (name, own), k in parts})

    @cached_property
    def _sections(self) -> dict[str, list[Any]] | None:
        """Where each setting has a section to itself, each value is checked just once."""
        names = [keys_of(path)[0] for path in self.paths]
        is_independent = not any(Role.FRAME in each.roles for each in self.settings)
        if len(names) == 1 or len(set(names)) < len(names) or not is_independent:
            return None
        if len(self.study.space.sentences) * max(self.shape) > 10**6:  # too many spaces to keep
            return None
        return {
            name: [getattr(with_values(self.study, [path], [value]), name) for value in values]
            for path, name, values in zip(self.paths, names, self.values, strict=True)
        }

    def cautions(self) -> list[Caution]:
        """For each varied setting that has no effect whatever the others are, what sets it instead."""
        found = []
        for k, path in enumerate(self.paths):
            others = [
                (other, values)
                for j, (other, values) in enumerate(zip(self.paths, self.values, strict=True))
                if j != k
            ]
            studies = (
                with_values(self.study, [other], [value]) for other, values in others for value in values
            )
            reason = overridden(self.corners[0], path)
            if reason and all(overridden(study, path) or not find(study, path) for study in studies):
                found.append(Caution(f"“{self.settings[k].title}” has no effect here. {reason}"))
        return found


@dataclass(frozen=True, eq=False)
class Swept:
    grid: Grid
    runs: Sequence[Floats | None]  # for each point (generations + 1, grammars); None if not run
    silent: int = 0  # points left out: nobody speaks, shares cannot add up to 1, or a weight is negative


def sweep(study: Study, vary: Sequence[Varied], executor: Executor | None = None) -> Work[Swept]:
    """A run for every combination of the values. An executor, if given, shares them out.

    Runs that differ only in their start or input are computed as one batch.
    """
    grid = Grid.of(study, vary)
    _afford(grid)
    batches = yield from staged(_batches(grid), 0, 0.05)
    futures = [executor.submit(_run_batch, grid, batch) for batch in batches] if executor else []
    runs: list[Floats | None] = [None] * prod(grid.shape)
    possible = sum(map(len, batches))
    done, silent = 0, len(runs) - possible
    try:
        for number, batch in enumerate(batches):
            first, last = (0.05 + 0.95 * count / possible for count in (done, done + len(batch)))
            if futures:
                results = futures[number].result()
            else:
                results = yield from staged(run_together(list(map(grid.study_number, batch))), first, last)
            for k, result in zip(batch, results, strict=True):
                runs[k] = result
                silent += result is None
            done += len(batch)
            yield Progress(last, Swept(grid, runs, silent))
    finally:
        for future in futures:
            future.cancel()
    return Swept(grid, runs, silent)


def _afford(grid: Grid) -> None:
    """By the mean of the runs at the corners. Each run is checked by itself too, when its turn comes."""
    count, size = prod(grid.shape), grid.study.space.size
    lengths: list[float] = [corner.population.generations for corner in grid.corners]
    for varied, values in zip(grid.settings, grid.values, strict=True):
        if varied.roles == {Role.LENGTH}:
            lengths = [value for value in values if isinstance(value, int | float)] or lengths
    costs = [run_cost(corner, 1, corner.population.generations, "means") for corner in grid.corners]
    generations = sum(lengths) / len(lengths)
    kept = 3 * count * (generations + 1) * (size + 2)  # the runs, and their table as it is put together
    whole = limits.Cost(
        numbers=kept + max(cost.numbers for cost in costs),
        operations=count * sum(cost.operations for cost in costs) / len(costs),
    )
    limits.afford(whole, {"runs": count, "generations": round(generations), "grammars": size})


def _batches(grid: Grid) -> Work[list[list[int]]]:
    """The numbers of the points that are possible, in groups that agree on all that a batch must share."""
    shared = [k for k, each in enumerate(grid.settings) if not each.roles <= POOLED]
    alike: dict[tuple[int, ...], list[int]] = {}
    indices = product(*map(range, grid.shape))
    for number, (point, index) in enumerate(zip(grid.points(), indices, strict=True)):
        if grid.is_possible(point):
            alike.setdefault(tuple(index[k] for k in shared), []).append(number)
        yield Progress(number / prod(grid.shape))
    batches = []
    for same in alike.values():
        size = batch_size(grid.study_number(same[0])) if len(same) > 1 else 1
        batches += [same[first : first + size] for first in range(0, len(same), size)]
    return batches


def batch_size(study: Study) -> int:
    """How many runs like this can share a step. Only the plainest can, and each may need its own table."""
    space = study.space
    laws = study.part(without=[Role.START, Role.LENGTH])
    is_plain = laws.population == Population() and not (study.communities or study.events)
    if not is_plain or space.size > 64 or not study.learner.is_exact(space):
        return 1
    return max(1, min(_TOGETHER, 2**21 // (space.size * max(len(space.sentences), 1))))


def _run_batch(grid: Grid, numbers: Sequence[int]) -> list[Floats | None]:
    return finish(run_together(list(map(grid.study_number, numbers))))


def run_together(studies: Sequence[Study]) -> Work[list[Floats | None]]:
    """The shares of up to `batch_size` runs that differ only in `POOLED` roles. None where nobody speaks."""
    try:
        if len(studies) == 1:
            return [(yield from evolve(studies[0], detailed=False)).shares]
        inputs = pooled([study.sources() for study in studies])
        starts = [shares_of(study.population.start, study.space) for study in studies]
        return list((yield from evolve(studies[0], starts, inputs)).shares)
    except Silence:
        if len(studies) == 1:
            return [None]
    results = []
    for study in studies:  # to find which of them falls silent
        results += yield from run_together([study])
    return results


@dataclass(frozen=True, eq=False)
class Branches:
    grid: Grid
    searches: Sequence[Search]  # for each value so far


def bifurcation(study: Study, varied: Varied) -> Work[Branches]:
    """The equilibria at each value of one setting. Each value's are the first guesses for the next."""
    refuse_replaced(study, varied.path, study.population.generations)  # equilibria are of the last settings
    grid, searches, hints = Grid.of(study, [varied]), list[Search](), None
    for point in grid.points():
        dynamics = Dynamics(grid.study_at(point))
        span = len(searches) / grid.shape[0], (len(searches) + 1) / grid.shape[0]
        searches.append((yield from staged(search(dynamics, hints, brief=True), *span)))
        points = [each.orbit[0].ravel() for each in searches[-1].fixed_points]
        hints = dynamics.audible(np.array(points)) if points else None
        yield Progress(span[1], Branches(grid, tuple(searches)))
    return Branches(grid, searches)
