"""Settings as unknowns between 0 and 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from model.errors import StudyError, at, spell
from model.history.observations import Observations
from model.history.prediction import first_year
from model.study import Study
from model.study.numeric import required_range, usual_bounds
from model.study.paths import mix_entries

_BEND = 6.0


@dataclass(frozen=True)
class Unknown:
    """The scale is finest where a setting is touchiest: a share near either end, and a weight near 0."""

    path: str
    low: float
    high: float
    scale: str
    whole: bool

    @classmethod
    def of(cls, study: Study, path: str, data: Observations | None = None) -> "Unknown":
        limits = required_range(study, path)
        low, high = usual_bounds(study, path)
        if path == "history.first_year" and data is not None:
            span, now = max(float(np.ptp(data.years)), 50), first_year(study, data)
            low, high = min(now, data.years.min() - span), max(now, data.years.max())
        low, high = study.history.bounds.get(path, (low, high))
        with at("history", "bounds", path):
            low, high = limits.check(low), limits.check(high)
            if low >= high:
                raise StudyError("the lower bound must be below the upper")
        scale = (
            "log"
            if limits.scale == "log" and low > 0
            else "ends"
            if limits.scale == "percent"
            else "zero"
            if low == 0
            else "even"
        )
        return cls(path, low, high, scale, limits.whole)

    def value(self, point: float) -> float:
        if self.scale == "log":
            return min(max(self.low * math.pow(self.high / self.low, point), self.low), self.high)
        if self.scale == "ends":
            point = (1 + math.tanh(_BEND * (point - 0.5)) / math.tanh(_BEND / 2)) / 2
        elif self.scale == "zero":
            point = math.sinh(_BEND * point) / math.sinh(_BEND)
        return min(max(self.low + (self.high - self.low) * float(point), self.low), self.high)

    def point(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.scale == "log":
            return math.log(value / self.low) / math.log(self.high / self.low)
        part = (value - self.low) / (self.high - self.low)
        if self.scale == "ends":
            return min(max(0.5 + math.atanh((2 * part - 1) * math.tanh(_BEND / 2)) / _BEND, 0), 1)
        return math.asinh(part * math.sinh(_BEND)) / _BEND if self.scale == "zero" else part


def overshoot(study: Study, paths: Sequence[str], values: Sequence[float]) -> float:
    """By how much free shares of one mix add up to more than all of it."""
    return sum(
        max(sum(own.values()) - 1, 0) for own in mix_entries(study, zip(paths, values, strict=True)).values()
    )


def check_free(study: Study) -> None:
    for keys, own in mix_entries(study, ((path, 0) for path in study.history.free)).items():
        if len(own) == study.space.size:
            cause = f"the shares of {spell(keys)} add up to 1, so leave one of them out"
            raise StudyError(cause, ("history", "free"))
