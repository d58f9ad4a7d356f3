"""Statistics count only the slopes that the data bear on."""

import numpy as np
import pytest
from scipy import stats

from langchange_gui.reports.fits import fitted
from model.history.comparison import compare
from model.history.observations import observations
from model.work import finish
from tests.studies import study_of


def series(context, counts, total=40):
    return [[1400 + 50 * k, count, total, context] for k, count in enumerate(counts)]


TWO_SLOPES = series("main", [4, 10, 19, 30, 36]) + series("sub", [9, 13, 19, 25, 29])
SCATTERED = series("main", [4, 20, 11, 36, 30]) + series("sub", [15, 6, 27, 17, 33])
ONE_DATE = [[1500, 3, 10, "rare1"], [1500, 5, 10, "rare2"], [1500, 6, 10, "rare3"]]


def study_with(rows):
    return study_of({"history": {"rows": rows}})


def glm(rows, common):
    """Rank, log-likelihood and Pearson's chi-square, by Newton's method on the full design."""
    years, counts, totals = np.array([row[:3] for row in rows], dtype=float).T
    contexts = np.array([row[3] for row in rows])
    levels = (contexts[:, None] == np.unique(contexts)).astype(float)
    times = (years[:, None] - 1500) / 100
    design = np.hstack([levels, times if common else levels * times])
    weights = np.zeros(design.shape[1])
    for _ in range(30):
        p = 1 / (1 + np.exp(-design @ weights))
        information = design.T * (totals * p * (1 - p)) @ design
        weights += np.linalg.pinv(information) @ design.T @ (counts - totals * p)
    chi_square = ((counts - totals * p) ** 2 / (totals * p * (1 - p))).sum()
    return np.linalg.matrix_rank(design), stats.binom.logpmf(counts, totals, p).sum(), chi_square


def test_contexts_with_one_date_add_no_degrees_of_freedom():
    report = finish(fitted(study_with(TWO_SLOPES + ONE_DATE), "fit"))
    assert "chi-square = 8.309 on 1 degree of freedom, p = 0.0039. The slopes differ." in report.summary
    assert [row[1] for row in report.table.rows() if row[2] == "slope"] == ["main", "sub"]
    assert "“rare1” or “rare2” or “rare3”: it has only one date" in report.cautions[0].message


def test_dispersion_aic_and_test_go_by_the_rank_of_the_design():
    rows = [*SCATTERED, *ONE_DATE, [1500, 9, 10, "rare1"]]
    separate, common = glm(rows, common=False), glm(rows, common=True)
    dispersion, freedom = min(
        (chi_square / (len(rows) - rank), len(rows) - rank) for rank, _, chi_square in (separate, common)
    )
    found = finish(compare(study_with(rows)))
    assert found.dispersion == pytest.approx(dispersion, rel=1e-6)
    for name, (rank, likelihood, _) in {"logistic": separate, "constant rate": common}.items():
        assert found.model(name).aic == pytest.approx(-2 * likelihood / dispersion + 2 * rank, rel=1e-6)
    ratio = 2 * (separate[1] - common[1]) / dispersion
    assert found.constant_rate.p == pytest.approx(stats.f.sf(ratio, 1, freedom), rel=1e-5)


@pytest.mark.parametrize("count", [0, 40])
def test_a_context_that_never_varies_changes_nothing_for_the_others(count):
    alone = finish(compare(study_with(SCATTERED)))
    beside = finish(compare(study_with(SCATTERED + series("fixed", [count] * 5))))
    assert beside.dispersion == pytest.approx(alone.dispersion, rel=1e-5)
    assert beside.constant_rate == pytest.approx(alone.constant_rate, rel=1e-4)
    assert list(beside.curves) == ["main", "sub"]


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ([0, 0, 0, 40, 40], "jumps from none to all"),
        ([0, 0, 7, 40, 40], "jumps from none to all"),
        ([40, 40, 0], "jumps from all to none"),
        ([0, 0, 0], "always 0%"),
        ([7], "only one date"),
    ],
)
def test_no_slope_is_printed_where_there_is_none(counts, reason):
    report = finish(fitted(study_with(series("", counts)), "fit"))
    assert [row[2] for row in report.table.rows()] == [""]
    assert reason in report.cautions[0].message


def test_jumps_in_every_context_have_no_common_slope():
    found = finish(compare(study_with(series("a", [0, 0, 40]) + series("b", [0, 40, 40]))))
    assert not found.model("constant rate").estimates


def test_one_slope_has_nothing_to_be_tested_against():
    assert finish(compare(study_with(TWO_SLOPES[:5] + ONE_DATE))).constant_rate is None


def test_a_test_that_does_not_reject_claims_no_equality():
    summary = finish(fitted(study_with(SCATTERED), "fit")).summary
    assert "does not show that they are equal" in summary


def test_bars_are_wilsons_95_percent_intervals():
    pairs = [(0, 20), (2, 20), (9, 20), (20, 20), (1, 1), (300, 1200)]
    data = observations(study_with([[1400 + k, *pair] for k, pair in enumerate(pairs)]).history)
    wanted = [stats.binomtest(*pair).proportion_ci(0.95, method="wilson") for pair in pairs]
    assert np.column_stack(data.intervals()) == pytest.approx(np.array(wanted), abs=1e-7)
