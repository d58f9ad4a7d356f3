"""The runs of a study's scenarios, and how each differs from the present run."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from model import observables
from model.arrays import Floats
from model.errors import StudyError
from model.population import Run, evolve
from model.settings import Caution
from model.space import Space
from model.space.counterparts import counterparts, speakers_in
from model.study import Study
from model.study.view import Observable, last_value
from model.work import Work, staged

VISIBLE = 0.005  # of a plot's height
SMALL = 0.1  # shares that all stay below this are plotted on an axis that ends there
FEW_GRAMMARS = 10  # past which no single one speaks for the population
_NOTICED = 0.05  # a change in a share


class ScenarioRun(NamedTuple):
    name: str
    run: Run


def shown_names(study: Study) -> list[str]:
    """The scenarios that plots draw."""
    return [name for name in study.scenarios if name not in study.view.scenarios.hidden]


def runs_of(study: Study, names: Sequence[str]) -> Work[tuple[tuple[ScenarioRun, ...], list[Caution]]]:
    """The runs of these scenarios, and a caution for each that cannot be run."""
    found, cautions = [], []
    for k, name in enumerate(names):
        try:
            run = yield from staged(evolve(study.scenarios[name]), k / len(names), (k + 1) / len(names))
        except StudyError as error:
            cautions.append(left_out(name, error))
        else:
            found.append(ScenarioRun(name, run))
    return tuple(found), cautions


def left_out(name: str, error: StudyError | None) -> Caution:
    """That a scenario has no run: because of this error, or else because it was cancelled."""
    cause = "its run was cancelled" if error is None else f"it cannot be run: {error.cause}"
    return Caution(f"The scenario “{name}” is left out, since {cause}.")


def subject_of(study: Study, present: Run, others: Sequence[Run] = ()) -> Observable:
    """What the runs are compared by: the view's choice, what a goal or the data observe, or the main change.

    Other runs count only if the present one is flat.
    """
    history = study.history
    for chosen in (study.view.scenarios.observe, history.goal.observe, history.observe):
        if not chosen.is_empty:
            return chosen
    space = present.study.space
    for run in (present, *others):
        speakers, change = _main_change(run)
        own = speakers_in(run.study.space, speakers, space)
        if change >= VISIBLE and own is not None:
            return Observable(speakers=own)
    return Observable(speakers=space.key(int(present.shares[0].argmax())))


def _main_change(run: Run) -> tuple[str, float]:
    """Some speakers, and how far their share moves. Among few grammars, it is the one that gains most.

    Among many it is the last parameter, as for a goal, or else the value that gains most.
    """
    space = run.study.space
    if space.size <= FEW_GRAMMARS:
        gains = run.shares.max(axis=0) - run.shares[0]
        return space.key(int(gains.argmax())), float(gains.max())
    change, usual = run.shares[-1] - run.shares[0], space.speakers(last_value(run.study))
    if (moved := abs(float(change @ space.matching(usual)))) >= _NOTICED:
        return usual, moved
    by_value = [np.bincount(column, change) for column in space.values.T]
    parameter = int(np.argmax([gains.max() for gains in by_value]))
    gains = by_value[parameter]
    return space.speakers(space.with_value(parameter, int(gains.argmax()))), float(gains.max())


def course(run: Run, subject: Observable, space: Space) -> Floats | None:
    """A share in each generation of a run, given in the terms of `space`. None if its theory lacks that."""
    own = run.study.space
    if subject.speakers:
        speakers = speakers_in(space, subject.speakers, own)
        return None if speakers is None else observables.measured(run, Observable(speakers=speakers))
    if not all(text in own.sentence_at for text in (*subject.sentences, *subject.among)):
        return None
    return observables.measured(run, subject)


class Gap(NamedTuple):
    """One share in one generation."""

    generation: int
    own: float  # in the scenario
    present: float


class Passing(NamedTuple):
    """The first generation in which each run is past a level that both start short of."""

    level: float
    rises: bool
    own: int
    present: int


@dataclass(frozen=True)
class Contrast:
    """How one share differs between a scenario and the present run, in the generations that both have."""

    end: Gap  # in the last of those
    widest: Gap
    passing: Passing | None  # None unless both make the same change, at different times
    visible: float  # the least gap that a plot would show

    @property
    def ends_differ(self) -> bool:
        return abs(self.end.own - self.end.present) >= self.visible

    @property
    def is_visible(self) -> bool:
        return abs(self.widest.own - self.widest.present) >= self.visible


def contrast(own: Floats, present: Floats) -> Contrast | None:
    """None if no generation has a share in both, as when none of the sentences is said."""
    count = min(len(own), len(present))
    gaps = np.abs(own[:count] - present[:count])
    known = np.flatnonzero(~np.isnan(gaps))
    if not len(known):
        return None

    def gap(generation: int) -> Gap:
        return Gap(generation, float(own[generation]), float(present[generation]))

    top = float(max(own[known].max(), present[known].max()))
    visible = VISIBLE * (1 if top > SMALL else SMALL)
    end = gap(int(known[-1]))
    levels = [0.5]
    if abs(end.own - end.present) < visible and abs(end.present - present[0]) > 10 * visible:
        levels.append(float(f"{(present[0] + end.present) / 2:.2g}"))  # halfway through the change
    passings = (_passing(own, present, level) for level in levels)
    passing = next((each for each in passings if each and each.own != each.present), None)
    return Contrast(end, gap(int(np.nanargmax(gaps))), passing, visible)


def _passing(own: Floats, present: Floats, level: float) -> Passing | None:
    """Only a change that lasts has a time: each run must stay past the level once it is there."""
    rises = bool(present[0] < level)
    generations = []
    for shares in (own, present):
        is_short = shares < level if rises else shares > level
        is_past = shares > level if rises else shares < level
        first = int(is_past.argmax())
        if not is_short[0] or not is_past[first:].all():
            return None
        generations.append(first)
    return Passing(level, rises, *generations)


def most_different(run: Run, present: Run) -> Observable | None:
    """The present grammar whose share differs most in another run, of those that both theories have."""
    space, count = present.study.space, min(len(run.shares), len(present.shares))
    places = counterparts(space, run.study.space)
    shared = np.flatnonzero(places >= 0)
    if not len(shared):
        return None
    differences = run.shares[:count, places[shared]] - present.shares[:count, shared]
    # Of two that differ alike, as when one gives way to the other, it is the one that gains.
    gains = present.shares[-1, shared] - present.shares[0, shared]
    widest = np.abs(differences).max(axis=0).round(12)
    return Observable(speakers=space.key(int(shared[np.lexsort((gains, widest))[-1]])))
