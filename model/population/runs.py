"""Trajectories: the step, repeated."""

import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Floats, normalised
from model.errors import StudyError
from model.input import Silence, Sources
from model.population.cost import afford, populations_of, replicates_of
from model.population.step import Step
from model.settings import shares_of
from model.study import Study
from model.study.phases import phases
from model.work import Progress, Work, finish


@dataclass(frozen=True, eq=False)
class Run:
    """With many starts, `shares` has an axis for them in front, and there is no `detail` or `errors`."""

    study: Study
    shares: Floats  # (generations + 1, grammars): the mean over any replicates and communities
    detail: Floats | None = None  # (generations + 1, replicates, communities, grammars)
    errors: Floats | None = None  # like shares: the standard error that simulating each generation adds

    @property
    def grammars(self) -> tuple[str, ...]:
        return self.study.space.headings


def run(study: Study) -> Run:
    """The trajectory from the study's own start."""
    _warn(study)
    return finish(evolve(study))


def run_many(study: Study, starts: ArrayLike) -> Run:
    """A trajectory from each row of `starts`: relative amounts that take the place of `population.start`."""
    _warn(study)
    return finish(evolve(study, starts))


def _warn(study: Study) -> None:
    for caution in study.cautions():
        warnings.warn(caution.message, stacklevel=3)


def first_generation(study: Study, starts: Floats) -> Floats:
    """(starts, grammars) -> (starts, communities, grammars). A community with a start of its own keeps it."""
    shares = np.repeat(starts[:, None], study.community_count, axis=1)
    for c, community in enumerate(study.communities.values()):
        if community.start is not None:
            shares[:, c] = shares_of(community.start, study.space)
    return shares


def evolve(
    study: Study,
    starts: ArrayLike | None = None,
    pooled: Sources | None = None,
    detailed: bool = True,
    steps: Mapping[int, Step] | None = None,
) -> Work[Run]:
    """`run` or `run_many`, yielding the run so far after each generation.

    Only a run from the study's own start can be `detailed`, with each history and community kept apart.
    `steps` has any that are already made, by the first generations of their phases.
    """
    size, length, spread = study.space.size, study.population.generations + 1, populations_of(study)
    first = shares_of(study.population.start, study.space)[None] if starts is None else _checked(starts, size)
    detailed &= starts is None
    afford(study, len(first), length - 1, "detail" if detailed else "means")
    means = np.empty((length, len(first), size))
    shares = means[:, 0] if starts is None else means.swapaxes(0, 1)
    detail = errors = None
    if detailed:
        detail = (
            means[:, :, None]
            if spread == 1
            else np.empty((length, replicates_of(study), spread // replicates_of(study), size))
        )
    for t, (state, error) in enumerate(
        _generations(study, first, length - 1, starts is None, pooled, steps or {})
    ):
        means[t] = state[:, 0] if spread == 1 else state.reshape(len(first), spread, size).mean(axis=1)
        if detail is not None and spread > 1:
            detail[t] = state
        if error is not None and detailed:
            errors = np.zeros((length, size)) if errors is None else errors
            errors[t] = np.sqrt((error**2).sum(axis=(0, 1))) / spread
        if t:
            so_far = (None if whole is None else whole[: t + 1] for whole in (detail, errors))
            yield Progress(t / (length - 1), Run(study, shares[..., : t + 1, :], *so_far))
    return Run(study, shares, detail, errors)


def last_generation(study: Study, starts: Floats, generations: int) -> Work[Floats]:
    """Only where the starts end: (starts, replicates, communities, grammars)."""
    afford(study, len(starts), generations, "nothing")
    for t, (state, _) in enumerate(_generations(study, starts, generations, False, None, {})):  # noqa: B007
        yield Progress(t / max(generations, 1))
    return state.reshape(len(starts), -1, *state.shape[1:])


def _generations(
    study: Study,
    first: Floats,
    count: int,
    own_start: bool,
    pooled: Sources | None,
    steps: Mapping[int, Step],
) -> Iterator[tuple[Floats, Floats | None]]:
    settings, replicates = phases(study), replicates_of(study)
    state = first_generation(study, first).repeat(replicates, axis=0)
    step = steps.get(0) or Step(settings[0], pooled)
    generation = 0
    try:
        step.voices(state)
        yield state, None
        for generation in range(count):
            if generation and generation in settings:
                step = steps.get(generation) or Step(settings[generation])
            state, error = step.advance(state, generation, replicates) if len(first) else (state, None)
            yield state, error
    except Silence as silence:
        voices = np.einsum("bcg,bg->bc", state, np.broadcast_to(step.sources.speaking, state[:, 0].shape))
        row, c = divmod(int(voices.argmin()), state.shape[1])
        name = list(study.communities)[c] if study.communities else None
        place: tuple[str | int, ...] = ("population", "start") if own_start else ("starts", row // replicates)
        if name and study.communities[name].start:
            place = ("communities", name, "start")
        raise Silence(f"in generation {generation}, {silence.cause}", place) from None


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
