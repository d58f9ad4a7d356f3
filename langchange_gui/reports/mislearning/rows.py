"""The children whose outcomes are compared: a generation's own, and those who hear a single grammar."""

from typing import NamedTuple

import numpy as np

from langchange_gui.reports.generation.cast import Cast
from model.analyses.mislearning import Generation, Lesson, lesson
from model.arrays import Floats
from model.population import Step
from model.work import Progress, Work, cached


class Choice(NamedTuple):
    """Some children and a grammar, whose sentences a click explains."""

    hears: int | None  # the one grammar that they hear; None for the generation's children
    into: int


class Row(NamedTuple):
    hears: int | None
    shares: Floats  # (grammars,)
    errors: Floats | None
    astray: Floats  # the part of each share that is mislearned

    @property
    def usual_error(self) -> int:
        """The grammar that most of them mislearn into or, if none do, the one that most acquire."""
        return int((self.astray if self.astray.any() else self.shares).argmax())


def rows_of(cast: Cast, generation: Generation, teachers: list[int]) -> Work[list[Row]]:
    """The generation's row, and one for each of these grammars that is not silent."""
    rows = [Row(None, generation.children, generation.errors, generation.astray)]
    step = cast.generations.step(generation.number)
    for k, g in enumerate(teachers):
        if generation.sources.speaking[g]:
            shares, errors = _lesson(step, g)
            rows.append(Row(g, shares, errors, np.where(np.arange(len(shares)) == g, 0, shares)))
        yield Progress((k + 1) / len(teachers))
    return rows


@cached(32)
def _lesson(step: Step, teacher: int) -> Lesson:
    return lesson(step.study, teacher)
