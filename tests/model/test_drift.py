"""Drift or selection, against the exact chain and against scipy."""

import math

import numpy as np
import pytest
import scipy

from model.history.drift import Series, hidden_test, increment_test
from model.history.drift.hidden import fits, log_likelihood, shows_scatter
from model.history.drift.series import LARGEST_TOTAL
from model.history.drift.simulation import drifting, sampled
from model.work import finish
from tests.drift_oracle import corpus, exact_log_likelihood, share_rejected

RISE = Series.of([0, 10, 20, 30, 40], [10, 18, 24, 35, 41], [50] * 5)


@pytest.mark.parametrize(
    ("size", "selection", "exact", "filtered"),
    [
        (100, 0, -18.333048, -18.308233),
        (100, 0.05, -16.520909, -16.537766),
        (1000, 0, -25.835109, -25.707311),
        (1000, 0.05, -14.989893, -14.940065),
    ],
)
def test_known_likelihoods(size, selection, exact, filtered):
    assert exact_log_likelihood(RISE, size, selection) == pytest.approx(exact, abs=1e-6)
    assert log_likelihood(RISE, size, selection) == pytest.approx(filtered, abs=1e-6)


def test_known_likelihood_with_scatter():
    assert log_likelihood(RISE, 1000, 0.05, 0.05) == pytest.approx(-16.353075, abs=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_the_filter_is_near_the_exact_chain_away_from_the_ends(seed):
    series = corpus(np.random.default_rng(seed), 400, 0.01, dates=6)
    for selection in (0, 0.01):
        exact = exact_log_likelihood(series, 400, selection)
        assert log_likelihood(series, 400, selection) == pytest.approx(exact, abs=0.15)


def test_with_no_drift_or_selection_the_rows_share_one_beta():
    exact = np.log(scipy.special.comb(50, RISE.counts)).sum() + scipy.special.betaln(129, 123)
    assert log_likelihood(RISE, math.inf, 0) == pytest.approx(exact, abs=1e-8)


def test_strong_selection_loses_no_digits():
    series = Series.of([0, 1, 2], [5, 10, 10], [10] * 3)
    assert log_likelihood(series, math.inf, 100) == pytest.approx(math.log(1 / 11), abs=1e-8)


@pytest.mark.parametrize("with_scatter", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_a_general_optimiser_finds_no_better_fit(seed, with_scatter):
    series = corpus(np.random.default_rng(seed), 300 * 3**seed, 0.005, 0.03 * (seed % 2), dates=10)
    for is_free, fit in enumerate(fits(series, with_scatter)):

        def loss(point, is_free=is_free):
            size, selection, scatter = math.exp(point[0]), point[1] / 100, math.exp(point[2])
            return -log_likelihood(series, size, selection * is_free, scatter * with_scatter)

        bounds = [(0, 30), (-20, 20), (-30, -0.1)]
        best = min(scipy.optimize.minimize(loss, [n, 0, -4], bounds=bounds).fun for n in (3, 6, 9))
        assert fit.log_likelihood >= -best - 1e-4
        assert fit.log_likelihood == pytest.approx(
            log_likelihood(series, fit.size, fit.selection, fit.scatter)
        )


def test_the_statistic_ignores_the_unit_of_time_and_which_variant_is_counted():
    test = finish(hidden_test(RISE, 100))
    other = finish(hidden_test(Series.of(RISE.years / 100 - 7, 50 - RISE.counts, RISE.totals), 100))
    assert other.statistic == pytest.approx(test.statistic, abs=1e-4)
    assert other.selected.selection == pytest.approx(-100 * test.selected.selection, rel=1e-3)
    assert other.drift.size == pytest.approx(test.drift.size / 100, rel=1e-2)
    assert test.selected.size == math.inf


@pytest.mark.parametrize("size", [0.15, 30, 1000])
def test_simulated_histories_lose_variation_at_the_rate_of_drift(size):
    series = Series.of([0, 0.1 * size, 0.7 * size], [300_000] * 3, [10**6] * 3)
    years, shares = drifting(series, size, 0, 10_000, np.random.default_rng(0))
    assert set(series.years) <= set(years)
    assert shares[:, -1].mean() == pytest.approx(0.3, abs=0.012)
    assert shares[:, -1].var() == pytest.approx(0.21 * -math.expm1(-0.7), rel=0.04)


def test_simulated_rows_have_the_scatter_asked_for():
    counts = sampled(RISE, RISE.years, np.full((10_000, 5), 0.3), 0.1, np.random.default_rng(0))
    assert counts.var() == pytest.approx(50 * 0.21 * (1 + 49 * 0.1), rel=0.03)


def test_about_a_twentieth_of_drifting_series_are_rejected():
    # 99% of such trials of an exact test would lie within these bounds.
    assert 0.025 <= share_rejected(400, 39, size=1000, dates=10) <= 0.08


def test_selection_is_found_through_scatter_only_if_that_is_allowed_for():
    settings = {"size": 10_000, "selection": 0.02, "scatter": 0.1, "texts": 2, "start": 0.15}
    assert share_rejected(20, 39, **settings) >= 0.6
    assert share_rejected(20, 39, with_scatter=False, **settings) <= 0.2


def test_scatter_is_estimated_where_the_data_allow():
    rng = np.random.default_rng(0)
    assert shows_scatter(corpus(rng, 1000, texts=2, dates=3))
    assert shows_scatter(corpus(rng, 1000, scatter=0.1))
    assert not shows_scatter(corpus(rng, 1000, texts=5, tokens=1))
    assert not shows_scatter(RISE)


def test_a_seed_gives_one_answer_with_progress_on_the_way():
    series = corpus(np.random.default_rng(0), 1000, dates=6)
    assert finish(hidden_test(series, 300, 1)) == finish(hidden_test(series, 300, 1))
    assert len({finish(hidden_test(series, 300, seed)).p for seed in range(4)}) > 1
    assert [step.fraction for step in hidden_test(series, 500)] == [0, 0.5, 1]


def test_known_increments():
    assert increment_test(RISE) == pytest.approx((7.015797, 0.005948), abs=1e-6)


def test_increments_pool_each_date_and_move_in_none_and_all():
    series = Series.of([9, 0, 4, 4, 6, 5], [10, 0, 1, 3, 7, 1], [10, 10, 5, 5, 10, 1])
    steps = [0.3 / math.sqrt(0.18 * 4), 0.3 / math.sqrt(0.48 * 2), 0.2 / math.sqrt(0.42 * 3)]
    assert increment_test(series) == pytest.approx(tuple(scipy.stats.ttest_1samp(steps, 0)))


def test_increments_that_never_vary_have_no_test():
    assert increment_test(Series.of([0, 1, 2, 3], [5] * 4, [10] * 4)) is None


@pytest.mark.parametrize("seed", [17, 23, 29])
def test_rounding_does_not_stop_the_search_at_the_largest_totals(seed):
    rng = np.random.default_rng(seed)
    dates = rng.integers(5, 25)
    years = np.sort(rng.uniform(0, 300, dates))
    logits = rng.normal() + rng.normal(0, 0.01) * (years - 150)
    logits += np.cumsum(rng.normal(0, 10 ** rng.uniform(-4, -0.3), dates))
    logits += rng.normal(0, 10 ** rng.uniform(-5, -0.5), dates)
    totals = np.round(LARGEST_TOTAL * rng.uniform(0.3, 1, dates)).astype(np.int64)
    series = Series.of(years, rng.binomial(totals, scipy.special.expit(logits)), totals)
    for is_free, fit in enumerate(fits(series, with_scatter=True)):

        def loss(point, is_free=is_free):
            return -log_likelihood(series, math.exp(point[0]), is_free * point[1] / 300, math.exp(point[2]))

        bounds = [(1, 60), (-100, 100), (-40, -0.1)]
        starts = [[size, 300 * fit.selection, scatter] for size, scatter in ((8, -8), (15, -4))]
        found = [scipy.optimize.minimize(loss, x, method="Nelder-Mead", bounds=bounds).fun for x in starts]
        assert fit.log_likelihood >= -min(found) - 0.05
