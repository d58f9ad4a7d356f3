"""Both tests, for each context of a study's data."""

from dataclasses import dataclass

import numpy as np

from model import limits
from model.errors import at
from model.history.drift.hidden import HiddenTest, hidden_test
from model.history.drift.increments import IncrementTest, increment_test
from model.history.drift.series import LARGEST_TOTAL, Obstacle, Series
from model.history.observations import Observations
from model.work import Memo, Work, staged


@dataclass(frozen=True, eq=False)
class Tested:
    """A context with its tests, or else with what stands in their way."""

    context: str
    obstacle: Obstacle | None = None
    series: Series | None = None
    hidden: HiddenTest | None = None
    increment: IncrementTest | None = None


_recent = Memo[list[Tested]](4)


def tested_contexts(
    data: Observations, simulations: int, seed: int, with_scatter: bool | None = None
) -> Work[list[Tested]]:
    """Each context starts from the same seed, so that its p does not depend on which others there are."""
    work = _tested_contexts(data, simulations, seed, with_scatter)
    return _recent.recall((data, simulations, seed, with_scatter), work)


def _tested_contexts(
    data: Observations, simulations: int, seed: int, with_scatter: bool | None
) -> Work[list[Tested]]:
    names = data.contexts.names
    with at("history"):
        limits.require(len(names), limits.DRIFT_CONTEXTS, "contexts to test for drift", "filter the data")
        if data.totals is None:
            return [Tested(name, "no counts") for name in names]
        advice = "filter the data, or ask for fewer simulations"
        limits.require(len(data), limits.DRIFT_ROWS, "rows to test for drift", "filter the data")
        limits.require(len(data) * simulations, limits.DRIFT_DRAWS, "rows times simulations", advice)
        limits.require(int(data.totals.max(initial=0)), LARGEST_TOTAL, "tokens in one row")

    # A share times its total may miss the count by a rounding.
    counts = np.minimum((data.shares * data.totals).round(6), data.totals)
    counts = np.where(data.shares == 1, data.totals, counts)
    found, done = [], 0
    for code, name in enumerate(names):
        own = data.contexts.codes == code
        series = Series.of(data.years[own], counts[own], data.totals[own])
        before, done = done, done + len(series.years)
        if obstacle := series.obstacle():
            found.append(Tested(name, obstacle))
            continue
        work = hidden_test(series, simulations, seed, with_scatter)
        hidden = yield from staged(work, before / len(data), done / len(data))
        found.append(Tested(name, None, series, hidden, increment_test(series)))
    return found
