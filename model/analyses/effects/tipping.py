"""The value of one setting at which an outcome *tips*: the nearest at which the share crosses one half."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from model.analyses.effects.backward import is_exact
from model.analyses.effects.differences import QUICK_RUN, by_runs, in_batches, operations_of_run, require_runs
from model.analyses.effects.levers import Lever
from model.arrays import Floats
from model.study.view import Observable
from model.work import Progress, Work, staged

HALF = 0.5
SCANNED = 24  # values on each side, where runs are quick
_TOWARD, _AWAY = 4, 2  # values on the side that the slope points to, and on the other, where runs are slow
_CLOSER_LOOKS = 2
_MOST_RUNS = 60  # of a slow search
_WELL_ACROSS, _ALMOST = 0.4, 0.8  # parts of the way from a level to none or all, and to the furthest share
_LEVEL = 1e-12  # a share this near one half is one half
_EXACTLY, _ROUGHLY = 1e-10, 0.01  # parts of the offset, for exact runs and for those left to chance


@dataclass(frozen=True, eq=False)
class Tipping:
    lever: Lever
    values: Floats  # those tried, in ascending order, less any at which the study cannot be run
    shares: Floats  # the outcome at each
    value: float | None  # None if the share stays on its side of one half at them all
    is_complete: bool = True

    @property
    def low(self) -> float:
        return float(f"{self.values[0]:.12g}")

    @property
    def high(self) -> float:
        return float(f"{self.values[-1]:.12g}")


def tipping_point(lever: Lever, observable: Observable, effect: float = math.nan) -> Work[Tipping]:
    """Search the setting's range, with every other setting as it is, yielding the values tried so far.

    Where runs are slow, few values are tried, and the setting's `effect`, if known, says where to look.
    A stretch that lies between two of the values can be missed.
    """
    study = lever.setting.study
    require_runs(study, _MOST_RUNS, "to find a tipping point")
    search = _Search(lever, observable)
    is_quick = is_exact(study) and operations_of_run(study) < QUICK_RUN
    offsets = _spread(lever.ends, SCANNED) if is_quick else search.few_offsets(effect)
    search.shares |= yield from staged(in_batches(lever, observable, offsets), 0, 0.3)
    left = [offset for offset in offsets if offset not in search.shares]
    for done, offset in enumerate(left, 1):
        search.excess(offset)
        yield Progress(0.3 + 0.4 * done / len(left), search.so_far())
    if abs(search.present - HALF) <= _LEVEL:
        return search.so_far(lever.value, is_complete=True)
    for _ in range(_CLOSER_LOOKS):
        for offset in search.beside_a_near_miss():
            search.excess(offset)
            yield Progress(0.8, search.so_far())
    nearest = search.nearest_crossing(_EXACTLY if is_exact(study) else _ROUGHLY)
    return search.so_far(None if nearest is None else lever.value_at(nearest), is_complete=True)


def clearly_past(values: Floats, margins: Floats, edge: float, is_rising: bool, level: float = HALF) -> float:
    """The nearest of the ascending `values`, above an edge or below it, that takes a share well across.

    `margins` say how far across `level` the share is at each value. Where it turns back before it is
    well across, this is the nearest value at which it gets almost as far as it ever does.
    """
    outward = np.flatnonzero(values > edge) if is_rising else np.flatnonzero(values < edge)[::-1]
    margins = margins[outward]
    margins = margins[np.logical_and.accumulate(margins > 0)]
    if not len(margins):
        return edge
    enough = min(_WELL_ACROSS * min(level, 1 - level), _ALMOST * margins.max())
    return float(values[outward[np.argmax(margins >= enough)]])


def _spread(ends: tuple[float, ...], count: int) -> list[float]:
    """Offsets toward each end, finest near the present value."""
    return [end * (k / count) ** 2 for end in ends if end for k in range(1, count + 1)]


def _log_odds(share: float) -> float:
    return math.log(max(share, 1e-300)) - math.log(max(1 - share, 1e-16))


class _Search:
    def __init__(self, lever: Lever, observable: Observable) -> None:
        self._lever, self._curve = lever, by_runs(lever, observable)
        self.present = self._curve(0.0)
        self._sign = 1 if self.present < HALF else -1
        self.shares = {0.0: self.present}  # by offset

    def excess(self, offset: float) -> float:
        """How far past one half the share is, in log odds. It is negative until the outcome has tipped."""
        share = self.shares[offset] if offset in self.shares else self._curve(offset)
        if math.isnan(share):
            return -1.0
        self.shares[offset] = share
        return self._sign * _log_odds(share) - 4 * _LEVEL

    def so_far(self, value: float | None = None, is_complete: bool = False) -> Tipping:
        offsets = sorted(self.shares)
        values = np.array([self._lever.value_at(offset) for offset in offsets])
        shares = np.array([self.shares[offset] for offset in offsets])
        return Tipping(self._lever, values, shares, value, is_complete)

    def few_offsets(self, effect: float) -> list[float]:
        low, high = self._lever.ends
        if not effect or not math.isfinite(effect):
            return _spread((low, high), _TOWARD - 1)
        toward, away = (high, low) if self._sign * effect > 0 else (low, high)
        offsets = _spread((toward,), _TOWARD) + _spread((away,), _AWAY)
        # The log odds are often nearly straight.
        guess = -_log_odds(self.present) * self.present * (1 - self.present) / effect
        return [guess, *offsets] if low < guess < high else offsets

    def beside_a_near_miss(self) -> list[float]:
        """Offsets on both sides of one at which the share turns back, if it might have crossed between."""
        offsets = sorted(self.shares)
        gaps = [self._sign * (HALF - self.shares[offset]) for offset in offsets]
        k = int(np.argmin(gaps))
        if k in (0, len(offsets) - 1) or gaps[k] < 0 or 2 * gaps[k] > max(gaps[k - 1], gaps[k + 1]):
            return []
        return [(offsets[k] + offsets[k + side]) / 2 for side in (-1, 1)]

    def nearest_crossing(self, tolerance: float) -> float | None:
        """The smallest offset at which the outcome has tipped, to within a part of itself."""
        from scipy.optimize import brentq

        for side in (-1, 1):
            outward = sorted((offset for offset in self.shares if side * offset >= 0), key=abs)
            for inside, outside in pairwise(outward):
                if self.excess(outside) >= 0:
                    close = tolerance * abs(outside) / 10
                    brentq(self.excess, inside, outside, xtol=close, rtol=tolerance, disp=False)
                    break
        tipped = [offset for offset in list(self.shares) if self.excess(offset) >= 0]
        return min(tipped, key=abs, default=None)
