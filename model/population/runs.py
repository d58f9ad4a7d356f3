"""Trajectories: the step, repeated."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from model import limits
from model.arrays import Floats, normalised
from model.errors import StudyError, at
from model.input import Silence
from model.population.step import Step
from model.settings import shares_of
from model.study import Study
from model.work import Progress, Work, finish


@dataclass(frozen=True, eq=False)
class Run:
    study: Study
    shares: Floats  # (generations + 1, grammars), or with many starts (starts, generations + 1, grammars)

    @property
    def grammars(self) -> tuple[str, ...]:
        return self.study.space.labels


def run(study: Study) -> Run:
    """The trajectory from the study's own start."""
    _warn(study)
    return finish(evolve(study))


def run_many(study: Study, starts: ArrayLike) -> Run:
    """A trajectory from each row of `starts`, which holds relative amounts of the grammars."""
    _warn(study)
    return finish(evolve(study, starts))


def _warn(study: Study) -> None:
    for caution in study.cautions():
        warnings.warn(caution.message, stacklevel=3)


def evolve(study: Study, starts: ArrayLike | None = None) -> Work[Run]:
    """`run` or `run_many`, yielding the run so far after each generation."""
    size, generations = study.space.size, study.population.generations
    first = shares_of(study.population.start, study.space)[None] if starts is None else _checked(starts, size)
    with at("population", "generations"):
        limits.require((generations + 1) * first.size, limits.RESULT, "shares in one result")
    step = Step(study)
    history = np.empty((generations + 1, len(first), 1, size))
    history[0, :, 0] = first
    shares = history[:, 0, 0] if starts is None else history[:, :, 0].swapaxes(0, 1)
    generation = 0
    try:
        step.sources.speakers(first)
        for generation in range(generations if len(first) else 0):
            history[generation + 1] = step(history[generation])
            yield Progress((generation + 1) / generations, Run(study, shares[..., : generation + 2, :]))
    except Silence as silence:
        silent = int(np.argmin(history[generation, :, 0] @ step.sources.speaking))
        place = ("population", "start") if starts is None else ("starts", silent)
        raise Silence(f"in generation {generation}, {silence.cause}", place) from None
    return Run(study, shares)


def _checked(starts: ArrayLike, size: int) -> Floats:
    try:
        amounts = np.asarray(starts, dtype=float)
    except (TypeError, ValueError):
        raise StudyError("must be a table of numbers", ("starts",)) from None
    if amounts.ndim != 2 or amounts.shape[1] != size:
        raise StudyError(f"must have the shape (starts, {size}), not {amounts.shape}", ("starts",))
    largest = amounts.max(axis=1, keepdims=True)
    usable = (amounts >= 0).all(axis=1) & np.isfinite(largest[:, 0]) & (largest[:, 0] > 0)
    if not usable.all():
        cause = "amounts must be finite, not negative, and not all zero"
        raise StudyError(cause, ("starts", int(np.argmin(usable))))
    return normalised(amounts / largest)
