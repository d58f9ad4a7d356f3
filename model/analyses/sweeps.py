"""The same study under many settings."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

import numpy as np

from model import limits
from model.analyses.equilibria import Search, search
from model.analyses.newton import Dynamics
from model.arrays import Floats
from model.errors import StudyError
from model.input import Silence, pooled, sources
from model.population import evolve
from model.settings import shares_of
from model.study import Study
from model.study.paths import mix_entries, numeric_range, with_values
from model.study.references import keys_of
from model.study.sweeps import Varied
from model.work import Progress, Work, finish, staged

_TOGETHER = 50  # studies in one batch


@dataclass(frozen=True, eq=False)
class Grid:
    """Every combination of the values, the last setting changing fastest."""

    study: Study
    paths: tuple[str, ...]
    values: tuple[list[Any], ...]

    @classmethod
    def of(cls, study: Study, vary: Sequence[Varied]) -> "Grid":
        paths = tuple(each.path for each in vary)
        if not paths or len(set(paths)) < len(paths):
            raise StudyError("a sweep needs a setting to vary, and can vary each only once")
        grid = cls(study, paths, tuple(each.points(numeric_range(study, each.path)) for each in vary))
        limits.require(prod(grid.shape), limits.SWEEP, "runs in one sweep")
        return grid

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.values))

    def points(self) -> Iterator[tuple[Any, ...]]:
        return product(*self.values)

    def is_possible(self, point: Sequence[Any]) -> bool:
        """Two shares of one mix may add up to more than all of it."""
        entries = mix_entries(self.study, zip(self.paths, point, strict=True))
        full = self.study.space.size
        return all(
            sum(own.values()) < 1 + 1e-9 and (len(own) < full or sum(own.values()) > 1 - 1e-9)
            for own in entries.values()
        )

    def study_at(self, point: Sequence[Any]) -> Study:
        varied = with_values(self.study, self.paths, point)
        if varied.space.labels != self.study.space.labels:
            raise StudyError("a sweep cannot change which grammars there are")
        return varied

    def studies(self) -> Iterator[Study | None]:
        """For each point, or None where it is impossible.

        Where each setting has a section to itself, each value is checked once and the sections are put
        together.
        """
        keys = list(map(keys_of, self.paths))
        sections = [own[0] for own in keys]
        if len(set(sections)) < len(keys) or any(
            own[0] == "communities" or (own[0] == "space" and own[-1] != "weight") for own in keys
        ):
            yield from (self.study_at(point) if self.is_possible(point) else None for point in self.points())
            return
        parts = [
            [getattr(with_values(self.study, [path], [value]), section) for value in values]
            for path, section, values in zip(self.paths, sections, self.values, strict=True)
        ]
        for own in product(*parts):
            yield self.study.model_copy(update=dict(zip(sections, own, strict=True)))


@dataclass(frozen=True, eq=False)
class Swept:
    grid: Grid
    runs: Sequence[Floats | None]  # for each point (generations + 1, grammars); None if not run
    silent: int = 0  # points left out: nobody speaks, or the shares cannot add up to 1


def sweep(study: Study, vary: Sequence[Varied], executor: Executor | None = None) -> Work[Swept]:
    """Runs that differ only in their start or input are computed as one batch.

    An executor shares batches out.
    """
    grid = Grid.of(study, vary)
    studies, numbers = {}, 0
    for k, varied in enumerate(grid.studies()):
        if varied is not None:
            studies[k] = varied
            numbers += (studies[k].population.generations + 1) * study.space.size
            limits.require(numbers, limits.RESULT, "or more shares in one result")
        yield Progress(0.2 * k / prod(grid.shape))

    batches = _batches(studies)
    futures = (
        [executor.submit(_run_batch, [studies[k] for k in batch]) for batch in batches] if executor else []
    )
    runs: list[Floats | None] = [None] * prod(grid.shape)
    done, silent = 0, len(runs) - len(studies)
    try:
        for number, batch in enumerate(batches):
            span = [0.2 + 0.8 * count / len(studies) for count in (done, done + len(batch))]
            results = (
                futures[number].result()
                if futures
                else (yield from staged(_batch([studies[k] for k in batch]), span[0], span[1]))
            )
            for k, result in zip(batch, results, strict=True):
                runs[k] = result
                silent += result is None
            done += len(batch)
            yield Progress(span[1], Swept(grid, runs, silent))
    finally:
        for future in futures:
            future.cancel()
    return Swept(grid, runs, silent)


def _batches(studies: Mapping[int, Study]) -> list[list[int]]:
    alike: dict[object, list[int]] = {}
    for k, study in studies.items():
        population = study.population
        plain = not (study.communities or study.events) and (population.size, population.learns_from) == (
            "infinite",
            "community",
        )
        key = (study.learner.model_dump_json(), population.generations, study.space.languages)
        together = plain and study.space.size <= 64 and study.learner.is_exact(study.space)
        alike.setdefault(key if together else k, []).append(k)
    return [
        same[first : first + _TOGETHER] for same in alike.values() for first in range(0, len(same), _TOGETHER)
    ]


def _run_batch(studies: Sequence[Study]) -> list[Floats | None]:
    return finish(_batch(studies))


def _batch(studies: Sequence[Study]) -> Work[list[Floats | None]]:
    try:
        if len(studies) == 1:
            return [(yield from evolve(studies[0])).shares]
        inputs = pooled([sources(study.space, study.input) for study in studies])
        starts = [shares_of(study.population.start, study.space) for study in studies]
        return list((yield from evolve(studies[0], starts, inputs)).shares)
    except Silence:
        if len(studies) == 1:
            return [None]
    results = []
    for study in studies:  # to find which of them falls silent
        results += yield from _batch([study])
    return results


@dataclass(frozen=True, eq=False)
class Branches:
    grid: Grid
    searches: Sequence[Search]  # for each value so far


def bifurcation(study: Study, varied: Varied) -> Work[Branches]:
    """The equilibria at each value of one setting. Each value's are the first guesses for the next."""
    grid, searches, hints = Grid.of(study, [varied]), list[Search](), None
    for point in grid.points():
        dynamics = Dynamics(grid.study_at(point))
        span = len(searches) / grid.shape[0], (len(searches) + 1) / grid.shape[0]
        searches.append((yield from staged(search(dynamics, hints, brief=True), *span)))
        points = [each.orbit[0].ravel() for each in searches[-1].fixed_points]
        hints = dynamics.audible(np.array(points)) if points else None
        yield Progress(span[1], Branches(grid, tuple(searches)))
    return Branches(grid, searches)
