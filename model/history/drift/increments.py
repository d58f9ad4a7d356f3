"""The Frequency Increment Test (Feder, Kryazhimskiy & Plotkin 2014)."""

from typing import NamedTuple

import numpy as np
import scipy

from model.history.drift.series import FEWEST_DATES, Series


class IncrementTest(NamedTuple):
    statistic: float  # Student's t
    p: float


def increment_test(series: Series) -> IncrementTest | None:
    """A t test of the steps between dates, each divided by the size that drift would give it.

    Counts of none or all are moved in by one, so a date with a single token is left out.
    The answer is None if too few dates remain, or if the steps do not vary.
    """
    pooled = series.pooled()
    used = pooled.totals >= 2
    years, counts, totals = pooled.years[used], pooled.counts[used], pooled.totals[used]
    if len(years) < FEWEST_DATES:
        return None
    counts = np.where(counts == 0, 1, np.where(counts == totals, totals - 1, counts))
    shares = counts / totals
    before = shares[:-1]
    steps = np.diff(shares) / np.sqrt(2 * before * (1 - before) * np.diff(years))
    deviation = steps.std(ddof=1)
    if deviation <= 1e-12 * np.abs(steps).max():
        return None
    statistic = float(steps.mean() / deviation * np.sqrt(len(steps)))
    p = 2 * float(scipy.special.stdtr(len(steps) - 1, -abs(statistic)))
    return IncrementTest(statistic, p)
