"""The one-parameter model of Niyogi & Berwick's section 3."""

import numpy as np

from model.analyses.contrast import contrast
from model.arrays import Floats
from model.errors import StudyError
from model.population import Step
from model.study import Study
from model.study.phases import settled_laws


def overlaps(study: Study) -> tuple[float, float]:
    """a and b: the share of each grammar's speech that both have."""
    if study.space.size != 2:
        raise StudyError("this needs a space of exactly two grammars")
    found = contrast(study, 0, 1)
    a, b = found.speech[:, found.shared].sum(axis=1).tolist()
    return a, b


def theorem_1(a: float, b: float) -> tuple[float, float, float]:
    """A, B and C of p' = A p^2 + B p + C, for the TLA after two examples."""
    return ((1 - b) ** 2 - (1 - a) ** 2) / 2, b * (1 - b) + (1 - a), b**2 / 2


def update_map(study: Study, shares: Floats) -> Floats:
    """The first grammar's share in the next generation of one community; NaN where nobody speaks."""
    step = Step(settled_laws(study).model_copy(update={"communities": {}}))
    populations, after = np.column_stack([shares, 1 - shares]), np.full(len(shares), np.nan)
    audible = populations @ step.sources.speaking > 0
    after[audible] = step.advance(populations[audible][:, None], 0, 1)[0][:, 0, 0]
    return after
