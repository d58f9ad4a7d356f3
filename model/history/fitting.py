"""Fitting a study's free settings to observations."""

import math
from itertools import product

import numpy as np

from model import limits
from model.arrays import Floats
from model.errors import StudyError
from model.history.likelihood import Estimate, Problem, Solution, remark
from model.history.observations import Observations
from model.history.prediction import covering_run, first_year, generations_for, predicted
from model.history.unknowns import Unknown, check_free, overshoot
from model.input import Silence
from model.space.formulas import Unusable
from model.study import Study, setting, with_setting
from model.study.overrides import with_values
from model.work import Progress, Work, finish

_STARTS = 4  # the best of a wide scatter, each followed downhill
_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
MOST_FREE = len(_PRIMES)


class StudyFit:
    def __init__(self, study: Study, data: Observations) -> None:
        if not study.space.sentences:
            raise StudyError("has no sentences, so it predicts nothing", ("space",))
        self.study = with_setting(study, "history.first_year", first_year(study, data))
        self.data = data
        limits.require(len(study.history.free), MOST_FREE, "free settings")
        check_free(study)
        self.unknowns = [Unknown.of(self.study, path, data) for path in study.history.free]
        self._known: dict[tuple[float, ...], Floats] = {}
        self._trend = self._trend_of(data.shares)
        self.follows_trend = (
            False  # whether any setting tried moved the prediction the way that the data move
        )
        rough = not study.learner.is_exact(study.space) or study.population.size != "infinite"
        self.problem = Problem(data, self._predict, 0.01 if rough else 1e-6, self._overshoot)
        now = [setting(self.study, unknown.path) for unknown in self.unknowns]
        points = [
            u.point(value) if isinstance(value, int | float) else 0.5
            for u, value in zip(self.unknowns, now, strict=True)
        ]
        self.best = Solution(np.array(points), math.inf)

    def values(self, point: Floats) -> list[float]:
        values = [unknown.value(part) for unknown, part in zip(self.unknowns, point.tolist(), strict=True)]
        return [
            round(value) if unknown.whole else value
            for unknown, value in zip(self.unknowns, values, strict=True)
        ]

    def _overshoot(self, point: Floats) -> float:
        return overshoot(self.study, self.study.history.free, self.values(point))

    def fitted_study(self) -> Study:
        """With the best values, and enough generations to cover the data."""
        fitted = with_values(self.study, self.study.history.free, self.values(self.best.point))
        enough = max(fitted.population.generations, generations_for(fitted, self.data))
        return with_setting(fitted, "population.generations", enough)

    @property
    def predicted(self) -> Floats:
        return self._predict(self.best.point)

    def _predict(self, point: Floats) -> Floats:
        """Between whole numbers of examples, say, the prediction is interpolated, so that it has a slope."""
        options = []
        for unknown, part in zip(self.unknowns, point.tolist(), strict=True):
            value = unknown.value(part)
            if not unknown.whole or abs(value - round(value)) < 1e-9 * max(value, 1):
                options.append([(round(value) if unknown.whole else value, 1.0)])
            else:
                options.append(
                    [
                        (math.floor(value), math.ceil(value) - value),
                        (math.ceil(value), value - math.floor(value)),
                    ]
                )
        corners = [
            (tuple(value for value, _ in own), math.prod(weight for _, weight in own))
            for own in product(*options)
        ]
        return np.asarray(sum(weight * self._run(values) for values, weight in corners))

    def _run(self, values: tuple[float, ...]) -> Floats:
        if values not in self._known:
            varied = with_values(self.study, self.study.history.free, values)
            try:
                shares = predicted(varied, finish(covering_run(varied, self.data)), self.data)
            except (Silence, Unusable):
                if not self.unknowns:
                    raise
                shares = np.full(len(self.data), np.nan)
            self.follows_trend |= (
                self._trend_of(shares) * np.sign(self._trend) > 1e-3 * abs(self._trend) or self._trend == 0
            )
            self._known[values] = shares
        return self._known[values]

    def _trend_of(self, shares: Floats) -> float:
        """Their covariance with time, within contexts."""
        data, codes = self.data, self.data.contexts.codes
        weights = np.ones(len(data)) if data.totals is None else data.totals
        middle = np.bincount(codes, weights * data.years) / np.bincount(codes, weights)
        return float(np.nan_to_num(shares) @ (weights * (data.years - middle[codes])))

    def search(self) -> Work[None]:
        count = len(self.unknowns)
        scatter = np.outer(np.arange(1, 24 * count + 1), np.sqrt(_PRIMES[:count])) % 1  # Weyl's even scatter
        tried = []
        for k, point in enumerate([self.best.point, *scatter]):
            tried.append(self.problem.at(point))
            yield Progress(0.4 * k / (len(scatter) + 1))
        ranked = sorted(tried, key=lambda solution: solution.deviance)
        self.best = ranked[0]
        for k, start in enumerate([tried[0], *ranked[:_STARTS]] if count else []):
            self._consider(self.problem.solved(start.point, tolerance=1e-8))
            yield Progress(0.4 + 0.6 * (k + 1) / (_STARTS + 1))
        self._make_whole()

    def _consider(self, solution: Solution) -> None:
        if solution.deviance < self.best.deviance:
            self.best = solution

    def _make_whole(self) -> None:
        self.best = self.problem.solved(self.best.point)
        whole = [k for k, unknown in enumerate(self.unknowns) if unknown.whole]
        options = []
        for rounding in product((math.floor, math.ceil), repeat=len(whole)):
            point = self.best.point.copy()
            for k, rounded in zip(whole, rounding, strict=True):
                point[k] = self.unknowns[k].point(rounded(self.unknowns[k].value(point[k])))
            options.append(self.problem.solved(point, whole))
        self.best = min(options, key=lambda solution: solution.deviance)

    def estimates(self, rise: float | None) -> Work[list[Estimate]]:
        """With profile intervals, unless `rise` is None. An end that the bounds cut off is the bound."""
        ends: dict[tuple[int, int], float | None] = {}
        for _ in range(3):  # a profile may come upon a better fit, from which it must start again
            before = self.best
            for k, side in product(range(len(self.unknowns) if rise else 0), (0, 1)):
                ends[k, side], seen = self.problem.limit(before, k, side, rise or 0)
                if seen.deviance < before.deviance - 0.25 * (rise or 0):
                    self._consider(seen)
                yield Progress((2 * k + side + 1) / (2 * len(self.unknowns)))
            if self.best is before:
                break
            self._make_whole()
        found = []
        for k, (unknown, value) in enumerate(zip(self.unknowns, self.values(self.best.point), strict=True)):
            low, high = ends.get((k, 0)), ends.get((k, 1))
            words = self._remark(k, low, high, rise is not None)
            interval = (
                []
                if rise is None
                else [unknown.value(0 if low is None else low), unknown.value(1 if high is None else high)]
            )
            if interval and unknown.whole:
                interval = [min(math.ceil(interval[0]), value), max(math.floor(interval[1]), value)]
            found.append(Estimate(unknown.path, value, *interval, remark=words))  # type: ignore[arg-type,misc]
        return found

    def _remark(self, k: int, low: float | None, high: float | None, intervals: bool) -> str:
        point = self.best.point.copy()
        is_near = min(point[k], 1 - point[k]) < 1e-4
        point[k] = round(point[k])
        # A share of 1e-8 is near 0 on any scale, and yet may fit far better than 0 does.
        if is_near and self.problem.at(point).deviance <= self.best.deviance * (1 + 1e-4) + 1e-9:
            return remark(point[k], low, high, intervals)
        return remark(0.5, low, high, intervals)
