"""The drift test's speed, and how often it rejects drift when that is true and when it is not."""

import numpy as np

from model.history.drift import hidden_test
from model.work import finish
from tests.benchmarks.tools import once, show, timed
from tests.drift_oracle import corpus, share_rejected

CASES = {
    "drift, N = 200": {"size": 200},
    "drift, N = 1000": {"size": 1000},
    "drift, N = 10,000": {"size": 10_000},
    "drift, N = 1000, 7 dates": {"size": 1000, "dates": 7},
    "drift, N = 1000, rho = 0.05": {"size": 1000, "scatter": 0.05},
    "drift, N = 1000, rho = 0.05, 2 texts a date": {"size": 1000, "scatter": 0.05, "texts": 2},
    "s = 0.01, N = 1000": {"size": 1000, "selection": 0.01},
}


def main():
    for dates in (20, 200):
        for scatter in (0.0, 0.05):
            series = corpus(np.random.default_rng(0), 50 * dates, scatter=scatter, dates=dates)
            seconds, _ = timed(lambda: finish(hidden_test(series, 500, with_scatter=scatter > 0)))
            show(f"500 simulations, {dates} dates, rho = {scatter}", seconds)
    for name, settings in CASES.items():
        seconds, share = once(lambda: share_rejected(500, 99, **settings))
        show(f"500 series: {name}", seconds, more=f"{share:.1%} rejected")
