"""Settings as unknowns between 0 and 1."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from model.errors import StudyError, at, spell
from model.history.observations import Observations
from model.history.prediction import first_year
from model.settings.traits import Flag
from model.study import Study
from model.study.changes import mix_entries
from model.study.numeric import bounds_around, required_range
from model.study.paths import describe
from model.study.phases import refuse_replaced
from model.study.rates import deficit

_BEND = 6.0
_REACH = 1000  # how many times its present value a weight may become


@dataclass(frozen=True)
class Unknown:
    """The scale is finest where a setting is touchiest: a share near either end, and a weight near 0."""

    path: str
    low: float
    high: float
    scale: str
    whole: bool
    bend: float = _BEND  # of the scale that is finest near 0

    @classmethod
    def of(
        cls, study: Study, path: str, data: Observations | None = None, reach: float = _REACH
    ) -> "Unknown":
        """Within the study's bounds for it or, by default, well beyond its present value on both sides."""
        setting = describe(study, path)
        limits = required_range(setting)
        refuse_replaced(study, path)
        is_amount = limits.scale == "linear" and not limits.whole and limits.low == 0
        low, high = bounds_around(setting, reach if is_amount else min(reach, 10))
        if path == "history.first_year" and data is not None:
            span, now = max(float(np.ptp(data.years)), 50), first_year(study, data)
            low, high = min(now, data.years.min() - span), max(now, data.years.max())
        low, high = study.history.bounds.get(path, (low, high))
        with at("history", "bounds", path):
            low, high = limits.check(low), limits.check(high)
            if low >= high:
                raise StudyError("the lower bound must be below the upper")
        if limits.scale == "log" and low > 0:
            return cls(path, low, high, "log", limits.whole)
        if limits.scale == "percent" or (limits.low, limits.high) == (0, 1):
            return cls(path, low, high, "ends", limits.whole)
        if low == 0:  # however far the bound, the usual values keep their share of the scale
            bend = _BEND + max(0.0, math.log(high / limits.usual_ends[1]))
            return cls(path, low, high, "zero", limits.whole, bend)
        return cls(path, low, high, "even", limits.whole)

    def value(self, point: float) -> float:
        if self.scale == "log":
            return min(max(self.low * math.pow(self.high / self.low, point), self.low), self.high)
        if self.scale == "ends":
            point = (1 + math.tanh(_BEND * (point - 0.5)) / math.tanh(_BEND / 2)) / 2
        elif self.scale == "zero":
            point = math.sinh(self.bend * point) / math.sinh(self.bend)
        return min(max(self.low + (self.high - self.low) * float(point), self.low), self.high)

    def usable(self, value: float) -> float:
        """The nearest value that the setting can take."""
        return round(value) if self.whole else value

    def point(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.scale == "log":
            return math.log(value / self.low) / math.log(self.high / self.low)
        part = (value - self.low) / (self.high - self.low)
        if self.scale == "ends":
            return min(max(0.5 + math.atanh((2 * part - 1) * math.tanh(_BEND / 2)) / _BEND, 0.0), 1.0)
        return math.asinh(part * math.sinh(self.bend)) / self.bend if self.scale == "zero" else part


def overshoot(study: Study, paths: Sequence[str], values: Sequence[float]) -> float:
    """By how much free shares of one mix add up to more than all of it, or rates take weights below zero."""
    changes = list(zip(paths, values, strict=True))
    shares = sum(max(sum(own.values()) - 1, 0) for own in mix_entries(study, changes).values())
    return shares + (deficit(study, changes) or 0)


def check_free(study: Study) -> None:
    """Raise StudyError for free settings that no fit can estimate."""
    for setting in (describe(study, path) for path in study.history.free):
        if setting.declaration.has(Flag.SAMPLING):
            cause = (
                f"“{setting.title}” ({setting.path}) cannot be fitted: the prediction is the mean of many "
                "histories, so the fit would follow only the luck of the seed. Give it a value instead"
            )
            raise StudyError(cause, ("history", "free"))
    for keys, own in mix_entries(study, ((path, 0) for path in study.history.free)).items():
        if len(own) == study.space.size:
            cause = f"the shares of {spell(keys)} add up to 1, so leave one of them out"
            raise StudyError(cause, ("history", "free"))
