"""What a trajectory's curves can follow: grammars, parameters' values or sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from langchange_gui.reports.words import titles, value_label, value_title
from model import Run, observables
from model.analyses.ensembles import histories
from model.arrays import Floats
from model.space import Space
from model.study.view import Observable, TrajectoryOptions


@dataclass(frozen=True, eq=False)
class Series:
    noun: str
    axis_label: str
    headings: Sequence[str]
    values: Floats  # (generations + 1, headings)
    histories: Floats | None = None  # (generations + 1, replicates, headings), in a finite population
    errors: Floats | None = None  # like values, where children are simulated

    def band(self, position: int) -> Floats | None:
        """(2, generations + 1)"""
        if self.histories is not None:
            return np.asarray(np.quantile(self.histories[:, :, position], [0.05, 0.95], axis=1))
        if self.errors is not None:
            ends = self.values[:, position] + np.outer([-2, 2], self.errors[:, position])
            return np.asarray(ends).clip(0, 1)
        return None


def series_of(run: Run, view: TrajectoryOptions) -> Series:
    assert run.detail is not None
    space, names = run.study.space, list(run.study.communities)
    community = names.index(view.community) if view.community in names else None
    if view.by in ("sentence", "heard"):
        frequencies = observables.run_sentences(run, view.by == "heard", community)
        axis_label = "Share of what children hear" if view.by == "heard" else "Share of speech"
        return Series("sentence", axis_label, space.texts, frequencies)
    each = histories(run) if community is None else run.detail[:, :, community]
    headings: Sequence[str] = space.headings
    if view.by == "parameter":
        each = observables.parameter_shares(space, each)
        headings = [observables.value_heading(space, *value) for value in observables.shown_values(space)]
    values = run.shares if view.by == "grammar" and community is None else each.mean(axis=1)
    errors = run.errors if values is run.shares else None
    axis_label = f"Share of {'the population' if community is None else view.community}"
    return Series(view.by, axis_label, headings, values, each if each.shape[1] > 1 else None, errors)


def labels_of(space: Space, by: str) -> Sequence[str]:
    """A short name for each curve that there can be."""
    if by == "parameter":
        return [value_label(space, *value) for value in observables.shown_values(space)]
    return space.labels if by == "grammar" else space.texts


def titles_of(space: Space, by: str) -> Sequence[str]:
    """A full name for each curve that there can be."""
    if by == "parameter":
        return [value_title(space, *value) for value in observables.shown_values(space)]
    return titles(space) if by == "grammar" else space.texts


def observable_of(space: Space, by: str, position: int) -> Observable:
    """How a study refers to a curve."""
    if by == "parameter":
        return Observable(
            speakers=space.speakers(space.with_value(*observables.shown_values(space)[position]))
        )
    if by == "grammar":
        return Observable(speakers=space.key(position))
    return Observable(sentences=(space.texts[position],))


def position_of(space: Space, by: str, observable: Observable) -> int | None:
    """The inverse of `observable_of`, or None for a curve of another kind."""
    speakers = observable.speakers
    if by == "parameter":
        shown = observables.shown_values(space)
        value = space.value_of(speakers) if speakers else None
        return shown.index(value) if value in shown else None
    if by == "grammar":
        return space.grammar(speakers) if speakers and space.is_grammar(speakers) else None
    return space.sentence(observable.sentences[0]) if observable.sentences else None
