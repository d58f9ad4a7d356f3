"""Maximum likelihood for any model of the shares, with profile intervals.

Deviance residuals turn the binomial likelihood into a sum of squares, so one solver serves counts
and bare percentages alike.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy  # which loads each of its parts on first use

from model.arrays import Floats
from model.history.observations import Observations
from model.work import checkpoint

_EDGE = 1e-12  # a prediction of exactly 0 or 1 is very unlikely to be wrong, but not impossible


def _possible(shares: Floats) -> Floats:
    return np.clip(np.nan_to_num(shares, nan=_EDGE), _EDGE, 1 - _EDGE)


def residuals(data: Observations, predicted: Floats) -> Floats:
    p, y = _possible(predicted), data.shares
    if data.totals is None:
        return y - p
    return np.asarray(
        np.sign(y - p)
        * np.sqrt(
            2 * data.totals * np.maximum(scipy.special.kl_div(y, p) + scipy.special.kl_div(1 - y, 1 - p), 0)
        )
    )


def log_likelihood(data: Observations, predicted: Floats) -> float:
    assert data.totals is not None
    p, n, k = _possible(predicted), data.totals, data.shares * data.totals
    return float(
        (
            scipy.special.gammaln(n + 1)
            - scipy.special.gammaln(k + 1)
            - scipy.special.gammaln(n - k + 1)
            + scipy.special.xlogy(k, p)
            + scipy.special.xlog1py(n - k, -p)
        ).sum()
    )


def pearson(data: Observations, predicted: Floats) -> Floats:
    """Each row's miss in binomial standard deviations; for percentages, the miss itself."""
    p = _possible(predicted)
    return (
        data.shares - p if data.totals is None else (data.shares - p) * np.sqrt(data.totals / (p * (1 - p)))
    )


class Solution(NamedTuple):
    point: Floats
    deviance: float


@dataclass(frozen=True, eq=False)
class Problem:
    """A model of the data, with its unknowns scaled to lie between 0 and 1."""

    data: Observations
    predict: Callable[[Floats], Floats]
    nudge: float = 1e-6  # for slopes; larger where sampling makes the prediction rough
    excess: Callable[[Floats], float] | None = None  # how far a point is from being possible

    def _misses(self, point: Floats) -> Floats:
        checkpoint()
        wall = 0.0 if self.excess is None else 1e5 * self.excess(point)
        return np.append(residuals(self.data, self.predict(point)), wall)

    def at(self, point: Floats) -> Solution:
        return Solution(point, float((self._misses(point) ** 2).sum()))

    def solved(self, start: Floats, held: Sequence[int] = (), tolerance: float = 1e-11) -> Solution:
        free = np.delete(np.arange(len(start)), list(held))
        if not len(free):
            return self.at(start)

        def point_of(shifted: Floats) -> Floats:
            point = start.copy()
            point[free] = shifted - 1  # the solver's steps are relative, so it works between 1 and 2
            return point

        found = scipy.optimize.least_squares(
            lambda shifted: self._misses(point_of(shifted)),
            1 + start[free].clip(1e-9, 1 - 1e-9), bounds=(1, 2), diff_step=self.nudge,
            ftol=tolerance, xtol=tolerance, gtol=1e-12, max_nfev=60,
        )  # fmt: skip
        return Solution(point_of(found.x), 2 * float(found.cost))

    def limit(self, best: Solution, unknown: int, side: int, rise: float) -> tuple[float | None, Solution]:
        """Where, toward `side` (0 or 1), the profile deviance has risen by so much; None if not within the
        bounds.

        Also the best solution seen on the way, which may beat `best`.
        """
        tried = {float(best.point[unknown]): best}

        def excess(value: float) -> float:
            if value not in tried:
                start = tried[min(tried, key=lambda known: abs(known - value))].point.copy()
                start[unknown] = value
                tried[value] = self.solved(start, [unknown], 1e-6)
            return math.sqrt(max(tried[value].deviance - best.deviance, 0)) - math.sqrt(rise)

        centre = inner = float(best.point[unknown])
        found, stride = None, 0.002
        while inner != side and found is None:
            outer = min(max(centre + (2 * side - 1) * stride, 0.0), 1.0)
            if (over := excess(outer)) > 0:
                found = float(scipy.optimize.brentq(excess, inner, outer, xtol=abs(outer - inner) * 1e-3))
            # The root of a deviance is nearly straight, so aim just past where it should cross.
            inner, stride = (
                outer,
                stride * min(5, max(1.3, 1.1 * math.sqrt(rise) / (over + math.sqrt(rise) + 1e-9))),
            )
        return found, min(tried.values(), key=lambda solution: solution.deviance)


class Estimate(NamedTuple):
    setting: str
    value: float
    low: float | None = None
    high: float | None = None
    context: str = ""
    remark: str = ""  # why not to take it at face value


def remark(point: float, low: float | None, high: float | None, intervals: bool) -> str:
    if intervals and low is None and high is None:
        return "is not determined by the data"
    excludes_bound = (low if point < 0.5 else high) is not None
    if min(point, 1 - point) < 1e-4 and not excludes_bound:
        return f"lies on its {'lower' if point < 0.5 else 'upper'} bound"
    if intervals and None in (low, high):
        return f"could be as {'low as its lower' if low is None else 'high as its upper'} bound"
    return ""
