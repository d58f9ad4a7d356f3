"""One context's counts, in order of date."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from model.arrays import Floats

FEWEST_DATES = 3
LARGEST_TOTAL = 10**8  # in one row; past that, rounding swamps the differences between likelihoods

Obstacle = Literal["no counts", "few dates", "always none", "always all"]


@dataclass(frozen=True, eq=False)
class Series:
    years: Floats
    counts: Floats
    totals: Floats

    @classmethod
    def of(cls, years: ArrayLike, counts: ArrayLike, totals: ArrayLike) -> "Series":
        """From rows in any order. Those of one date keep theirs."""
        columns = [np.asarray(column, dtype=float) for column in (years, counts, totals)]
        order = np.argsort(columns[0], kind="stable")
        return cls(*(column[order] for column in columns))

    @property
    def span(self) -> float:
        return float(self.years[-1] - self.years[0])

    def pooled(self) -> "Series":
        """With one row for each date."""
        dates, which = np.unique(self.years, return_inverse=True)
        return Series.of(dates, np.bincount(which, self.counts), np.bincount(which, self.totals))

    def obstacle(self) -> Obstacle | None:
        """Why it cannot be tested, if it cannot."""
        if len(np.unique(self.years)) < FEWEST_DATES:
            return "few dates"
        if not self.counts.any():
            return "always none"
        if (self.counts == self.totals).all():
            return "always all"
        return None
