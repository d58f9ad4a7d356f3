"""The sentences that do most for an outcome, and most against it, while it still has room to move."""

from dataclasses import dataclass

import numpy as np

from model.analyses.effects.ranking import sentence_effects
from model.analyses.effects.tipping import HALF
from model.arrays import Floats
from model.study import Study, with_setting
from model.study.view import Observable
from model.work import Work

_SETTLED = 0.02  # a share this near to none or all has little room to move
_LEAST_EFFECT = 1e-4
_TIE = 1e-9


@dataclass(frozen=True)
class Pulls:
    """Each side has all the sentences that tie for its lead, and none if no effect is worth naming."""

    outcome: Observable
    generation: int
    raising: tuple[int, ...]
    lowering: tuple[int, ...]
    raises_most: bool  # whether the sentence that leads the ranking raises it


def mid_change(course: Floats) -> int | None:
    """If a share ends near none or all, the generation in which it passed one half, or else half way."""
    first, last = course[0], course[-1]
    if _SETTLED < last < 1 - _SETTLED or not abs(last - first) > _SETTLED:
        return None
    mark = HALF if (first - HALF) * (last - HALF) < 0 else (first + last) / 2
    middle = int((course > mark if last > first else course < mark).argmax())
    is_under_way = _SETTLED < course[middle] < 1 - _SETTLED  # a change may be over in one leap
    return middle if is_under_way and middle < len(course) - 1 else None


def pulls(study: Study, outcome: Observable, generation: int) -> Work[Pulls | None]:
    """On the outcome in a generation of an exact run. None if no sentence has an effect, or one jumps."""
    found = yield from sentence_effects(with_setting(study, "population.generations", generation), outcome)
    if np.isnan(found.values).any():
        return None
    raising, lowering = _leaders(found.values), _leaders(-found.values)
    if not raising and not lowering:
        return None
    return Pulls(outcome, generation, raising, lowering, bool(found.values[found.ranking[0]] > 0))


def _leaders(values: Floats) -> tuple[int, ...]:
    least = max(values.max(initial=0) * (1 - _TIE), _LEAST_EFFECT)
    return tuple(np.flatnonzero(values >= least).tolist())
