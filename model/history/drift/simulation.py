"""Histories in which only drift moves a share, and the counts that a corpus would take from them."""

import math
from itertools import pairwise

import numpy as np

from model.arrays import Floats
from model.history.drift.series import Series

_STEPS = 200  # in the whole span, with at least one between dates
_MOST_DRAWN = 1e15  # any more would leave a share as it is


def drifting(
    series: Series, size: float, scatter: float, count: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Years, which include the series' dates, and the shares (count, years) of so many histories.

    Each starts from a share that the rows of the first date make likely.
    """
    dates = np.unique(series.years)
    pieces = [dates[:1]]
    for early, late in pairwise(dates):
        steps = math.ceil(_STEPS * (late - early) / series.span)
        pieces.append(np.linspace(early, late, steps + 1)[1:])
    years = np.concatenate(pieces)

    first = series.years == dates[0]
    counts, totals = series.counts[first], series.totals[first]
    weights = 1 / (1 + (totals - 1) * scatter)
    shares = np.empty((len(years), count))
    shares[0] = rng.beta(1 + weights @ counts, 1 + weights @ (totals - counts), count)
    for k, step in enumerate(np.diff(years).tolist()):
        shares[k + 1] = _resampled(shares[k], -math.expm1(-step / size), rng)
    return years, shares.T


def _resampled(shares: Floats, lost: float, rng: np.random.Generator) -> Floats:
    """The shares among 1/`lost` draws. That is rounded up or down at random, so as to keep the variance."""
    if lost * _MOST_DRAWN < 1:
        return shares
    fewer = math.floor(1 / lost)
    chance_of_more = (1 - lost * fewer) * (fewer + 1)
    drawn = fewer + (rng.random(len(shares)) < chance_of_more)
    return rng.binomial(drawn, shares) / drawn


def sampled(
    series: Series, years: Floats, shares: Floats, scatter: float, rng: np.random.Generator
) -> Floats:
    """Counts (histories, rows) at the series' own dates and totals."""
    own = shares[:, np.searchsorted(years, series.years)]
    if scatter > 0:
        weight = (1 - scatter) / scatter
        varied = rng.beta(np.maximum(weight * own, 1e-9), np.maximum(weight * (1 - own), 1e-9))
        own = np.where((own > 0) & (own < 1), varied, own)
    whole = np.ceil(series.totals).astype(np.int64)  # weighted tokens need not add up to a whole number
    return np.ascontiguousarray(rng.binomial(whole, own) * (series.totals / whole)).clip(0, series.totals)
