"""The value of one setting at which an outcome *tips*: the nearest at which the share crosses one half."""

import math
from dataclasses import dataclass

from model.analyses.effects.differences import Curve, by_runs, require_runs
from model.analyses.effects.levers import Lever
from model.study.view import Observable
from model.work import Progress, Work

HALF = 0.5
SCANNED = 24  # values on each side; a stretch narrower than the gaps between them can be missed
_HALVINGS = 30
_LEVEL = 1e-12  # a share this near one half is one half


@dataclass(frozen=True, eq=False)
class Tipping:
    lever: Lever
    low: float  # of the range, less any end at which the study cannot be run
    high: float
    value: float | None  # None if the share stays on its side of one half at them all


def tipping_point(lever: Lever, observable: Observable) -> Work[Tipping]:
    """Search outward from the present value, with every other setting as it is."""
    require_runs(lever.setting.study, 2 * (SCANNED + _HALVINGS), "to find a tipping point")
    curve = by_runs(lever, observable)
    if abs(curve(0) - HALF) <= _LEVEL:
        return Tipping(lever, lever.value, lever.value, lever.value)
    tried, crossings = [0.0], []
    for side, end in enumerate(lever.ends):
        inside = 0.0
        for k in range(1, SCANNED + 1):
            offset = end * (k / SCANNED) ** 2  # finest near the present value
            yield Progress((side + k / SCANNED) / 2)
            if math.isnan(curve(offset)):
                continue
            tried.append(offset)
            if _has_tipped(curve, offset):
                crossings.append(_crossing(curve, inside, offset))
                tried.append(end)
                break
            inside = offset
    value = lever.value_at(min(crossings, key=abs)) if crossings else None
    low, high = (float(f"{lever.value_at(offset):.12g}") for offset in (min(tried), max(tried)))
    return Tipping(lever, low, high, value)


def _has_tipped(curve: Curve, offset: float) -> bool:
    return curve(offset) > HALF + _LEVEL if curve(0) < HALF else curve(offset) < HALF - _LEVEL


def _crossing(curve: Curve, inside: float, outside: float) -> float:
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if _has_tipped(curve, middle) else (middle, outside)
    return outside
