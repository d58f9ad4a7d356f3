"""The hidden-share test: does selection fit the counts better than it fits those of drifting histories?"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy

from model.arrays import Floats
from model.history.drift.series import Series
from model.history.drift.simulation import drifting, sampled
from model.work import Progress, Work, in_slices

_BATCH = 250  # simulations between reports of progress
_SLICE = 400  # rows of simulations that a thread takes at a time
_TIE = 1e-5  # statistics this close are equal, for all that the search can tell
_DATES_FOR_SCATTER = 8  # with one row at each
_GAIN_FOR_SCATTER = 2.706 / 2  # the 5% point of a likelihood ratio for a setting on its bound


class Fit(NamedTuple):
    selection: float  # s, in logits a year
    size: float  # N, in years; infinite if there is no drift
    scatter: float  # rho, the correlation between tokens of one row
    log_likelihood: float


@dataclass(frozen=True)
class HiddenTest:
    drift: Fit  # with no selection
    selected: Fit
    with_scatter: bool  # whether that was fitted
    simulations: int
    as_large: int  # how many of them had at least this statistic

    @property
    def statistic(self) -> float:
        return 2 * (self.selected.log_likelihood - self.drift.log_likelihood)

    @property
    def p(self) -> float:
        """The data count as one more simulation, so that it is never 0."""
        return (self.as_large + 1) / (self.simulations + 1)


def log_likelihood(series: Series, size: float, selection: float, scatter: float = 0.0) -> float:
    """The filter's log probability of a series' counts."""
    from model.history.drift.beta_filter import log_kernel

    kernel = log_kernel(
        series.years, series.counts, series.totals, float(selection), 1 / size, float(scatter)
    )
    return kernel + _log_coefficients(series)


def fits(series: Series, with_scatter: bool) -> tuple[Fit, Fit]:
    """The best fit with drift alone, and the best with selection too."""
    constant = _log_coefficients(series)
    drift, selected = (
        Fit(selection, 1 / rate if rate else math.inf, scatter, height + constant)
        for selection, rate, scatter, height in _fitted(series, series.counts[None], with_scatter)[0].tolist()
    )
    return drift, selected


def shows_scatter(series: Series) -> bool:
    """Whether scatter between texts can be estimated.

    Rows of one date measure it directly. Otherwise only a zigzag that drift cannot explain reveals it.
    """
    if series.totals.max() <= 1:
        return False
    dates = len(np.unique(series.years))
    if dates < len(series.years):
        return True
    if dates < _DATES_FOR_SCATTER:
        return False
    gain = fits(series, True)[0].log_likelihood - fits(series, False)[0].log_likelihood
    return gain > _GAIN_FOR_SCATTER


def hidden_test(
    series: Series, simulations: int = 500, seed: int = 0, with_scatter: bool | None = None
) -> Work[HiddenTest]:
    """Test a series that has no obstacle. By default, scatter is fitted if the series shows it."""
    yield Progress(0.0)
    if with_scatter is None:
        with_scatter = shows_scatter(series)
    drift, selected = fits(series, with_scatter)
    statistic = 2 * (selected.log_likelihood - drift.log_likelihood)

    rng = np.random.default_rng(seed)
    as_large = 0
    for done in range(0, simulations, _BATCH):
        count = min(_BATCH, simulations - done)
        years, shares = drifting(series, drift.size, drift.scatter, count, rng)
        counts = sampled(series, years, shares, drift.scatter, rng)
        heights = _fitted(series, counts, with_scatter)[:, :, 3]
        as_large += int((2 * (heights[:, 1] - heights[:, 0]) >= statistic - _TIE).sum())
        yield Progress((done + count) / simulations)
    return HiddenTest(drift, selected, with_scatter, simulations, as_large)


def _fitted(series: Series, counts: Floats, with_scatter: bool) -> Floats:
    from model.history.drift.search import best_fits

    found = np.zeros((len(counts), 2, 4))

    def fit(some: slice) -> None:
        best_fits(series.years, counts[some], series.totals, with_scatter, found[some])

    in_slices(fit, len(counts), max(1, _SLICE // len(series.years)))
    return found


def _log_coefficients(series: Series) -> float:
    counts, totals = series.counts, series.totals
    return -float((np.log1p(totals) + scipy.special.betaln(counts + 1, totals - counts + 1)).sum())
