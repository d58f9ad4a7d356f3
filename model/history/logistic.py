"""Kroch's (1989) logistic curves: one for each context, or all with the same slope."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import scipy

from model.arrays import Floats, Ints
from model.history.likelihood import Estimate, Problem, Solution, remark
from model.history.observations import Observations

_REACH = 200.0  # in logits: the most that a curve may rise over the data's span, or stand from 50%


@dataclass(frozen=True, eq=False)
class Logistic:
    """The first unknown is the slope, and then comes each context's level in the middle of the data."""

    data: Observations
    problem: Problem
    best: Solution

    @classmethod
    def fitted(cls, data: Observations) -> "Logistic":
        def predict(point: Floats) -> Floats:
            return _curve(data, point, data.years, data.contexts.codes)

        problem = Problem(data, predict, nudge=1e-8)
        return cls(data, problem, problem.solved(np.full(1 + len(data.contexts.names), 0.5), tolerance=1e-14))

    @property
    def predicted(self) -> Floats:
        return self.problem.predict(self.best.point)

    def curve(self, context: int, years: Floats) -> Floats:
        return _curve(self.data, self.best.point, years, context)

    def estimates(self, rise: float | None, context: str) -> Iterator[Estimate]:
        """The slope in logits a year and, for a single context, the year at which its curve passes 50%."""
        middle, span = _span(self.data)
        slope, level = map(float, _logits(self.best.point[:2]))
        ends = [None if rise is None else self.problem.limit(self.best, 0, side, rise)[0] for side in (0, 1)]
        low, high = (None if end is None else float(_logits(end)) / span for end in ends)
        yield Estimate(
            "slope", slope / span, low, high, context, remark(self.best.point[0], low, high, rise is not None)
        )
        if len(self.best.point) > 2 or abs(level) >= 20 * abs(slope):
            return

        def year(point: float) -> float:
            return middle + (point - 0.5) * 40 * span

        problem = Problem(
            self.data,
            lambda p: np.asarray(scipy.special.expit(_logits(p[0]) * (self.data.years - year(p[1])) / span)),
            1e-8,
        )
        best = problem.at(np.array([self.best.point[0], 0.5 - level / slope / 40]))
        ends = [None if rise is None else problem.limit(best, 1, side, rise)[0] for side in (0, 1)]
        low, high = (None if end is None else year(end) for end in ends)
        yield Estimate("midpoint", year(float(best.point[1])), low, high, context)


def _logits(point: Floats | float) -> Floats:
    return np.asarray((2 * point - 1) * _REACH)


def _span(data: Observations) -> tuple[float, float]:
    return float(data.years.min() + data.years.max()) / 2, float(np.ptp(data.years)) or 1.0


def _curve(data: Observations, point: Floats, years: Floats, contexts: Ints | int) -> Floats:
    middle, span = _span(data)
    return np.asarray(
        scipy.special.expit(_logits(point[0]) * (years - middle) / span + _logits(point[1:])[contexts])
    )
