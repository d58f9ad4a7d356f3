"""The children whose outcomes are compared: a generation's own, and those who hear a single grammar."""

from typing import NamedTuple

import numpy as np

from langchange_gui.reports.generation.cast import Cast
from model.analyses.mislearning import Generation, lesson
from model.analyses.success import goal_of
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
    astray: Floats  # the part of each share that is mislearned; or in a mixture, gained on the adults
    adequate: float | None = None  # the share whose grammars have every sentence of the one that they hear
    is_mixed: bool = False  # whether they hear too many grammars for any to count as an error

    @property
    def usual_error(self) -> int:
        """The grammar that most of them mislearn into or, if none do, the one that most acquire."""
        return int((self.astray if self.astray.any() else self.shares).argmax())


def rows_of(cast: Cast, generation: Generation, teachers: list[int]) -> Work[list[Row]]:
    """The generation's row, and one for each of these grammars that is not silent."""
    gains = np.maximum(generation.children - generation.adults, 0).round(12)
    astray = gains if generation.is_mixed else generation.astray
    rows = [Row(None, generation.children, generation.errors, astray, is_mixed=generation.is_mixed)]
    step = cast.generations.step(generation.number)
    for k, g in enumerate(teachers):
        if generation.sources.speaking[g]:
            rows.append(_row_of(step, g))
        yield Progress((k + 1) / len(teachers))
    return rows


@cached(16)
def _row_of(step: Step, teacher: int) -> Row:
    shares, errors = lesson(step.study, teacher)
    astray = np.where(np.arange(len(shares)) == teacher, 0, shares)
    adequate = shares[goal_of(step.study.space, teacher, "supersets")].sum()
    return Row(teacher, shares, errors, astray, min(float(adequate), 1.0))
