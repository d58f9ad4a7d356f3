"""Whose generations a view shows, and the few grammars that keep their places in it throughout the run."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from langchange_gui.reports.brief_labels import brief_labels
from langchange_gui.reports.curves import colours_in_run
from langchange_gui.reports.words import counted, leaders
from model import Run
from model.analyses.mislearning import Generation, Generations
from model.arrays import Floats
from model.population.cost import replicates_of
from model.space import Space
from model.study.view.generation import GenerationView
from model.work import cached

_ALL = 8  # grammars in a space that is shown whole
_LEADING = 6  # in a larger one


@dataclass(frozen=True, eq=False)
class Cast:
    generations: Generations
    community: str | None
    history: int | None  # from 0

    @property
    def space(self) -> Space:
        return self.generations.run.study.space

    @property
    def is_one_population(self) -> bool:
        """Rather than the mean of several communities or histories."""
        study = self.generations.run.study
        is_one_community = self.community is not None or len(study.communities) <= 1
        return is_one_community and (self.history is not None or replicates_of(study) == 1)

    def at(self, generation: int) -> Generation:
        """That generation, or the last if the run is shorter."""
        return self.generations.at(min(generation, self.generations.last), self.community, self.history)

    @cached_property
    def shares(self) -> Floats:
        return self.generations.shares(self.community, self.history)

    @cached_property
    def ranked(self) -> list[int]:
        """Those that begin or end in the lead, then those that rise highest."""
        peaks = self.shares.max(axis=0)
        highest = np.argsort(-peaks.round(12), kind="stable")[:_ALL].tolist()
        ends = [int(self.shares[0].argmax()), *leaders(self.shares[self.generations.last], 2)]
        ranked = [g for g in dict.fromkeys([*ends, *highest]) if peaks[g] > 0]
        return ranked[: _ALL if self.space.size <= _ALL else _LEADING]

    @cached_property
    def grammars(self) -> list[int]:
        """In the order of their rows: the space's own or, in a large space, that in which they peak."""
        if self.space.size <= _ALL:
            return sorted(self.ranked)
        return sorted(self.ranked, key=lambda g: int(self.shares[:, g].argmax()))

    @cached_property
    def sets(self) -> Floats:
        """(grammars, rows) of 0s and 1s, with a last row for all the others, if anybody has them."""
        sets = (np.arange(self.space.size)[:, None] == self.grammars).astype(float)
        others = 1 - sets.sum(axis=1)
        return np.column_stack([sets, others]) if (self.shares @ others).any() else sets

    @property
    def others(self) -> str:
        return counted(self.space.size - len(self.grammars), "other")

    def colours(self, extra: Iterable[int] = ()) -> dict[int, str]:
        """As on the trajectory."""
        return colours_in_run(self.generations.run, [*self.grammars, *extra])

    def place(self, generation: int) -> str:
        """As in "generation 3 of North, history 2"."""
        study = self.generations.run.study
        words, averaged = f"generation {generation:,}", []
        if self.community is not None:
            words += f" in {self.community}"
        elif len(study.communities) > 1:
            averaged.append(counted(len(study.communities), "community", "communities"))
        if self.history is not None:
            words += f" of history {self.history + 1:,}"
        elif replicates_of(study) > 1:
            averaged.append(counted(replicates_of(study), "history", "histories"))
        return f"{words} (the mean of {' and '.join(averaged)})" if averaged else words


def cast_of(run: Run, view: GenerationView) -> Cast:
    """A community or history that the run lacks stands for them all."""
    community = view.community if view.community in run.study.communities else None
    histories = replicates_of(run.study)
    history = view.history - 1 if view.history and view.history <= histories and histories > 1 else None
    return _cast(run, community, history)


@cached(1)
def _cast(run: Run, community: str | None, history: int | None) -> Cast:
    return Cast(_generations(run), community, history)


@cached(1)
def _generations(run: Run) -> Generations:
    return Generations(run)


def wordings(space: Space, grammar: int) -> tuple[str, ...]:
    """Ways to name a grammar, the fullest first."""
    title = space.title(grammar)
    shorter = " · ".join(title.split(" · ")[:2])
    return title, shorter, space.label(grammar), brief_labels(space, [grammar], 0)[0]
