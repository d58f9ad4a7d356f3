"""Numbers printed by Niyogi & Berwick (1997), and reference values computed apart from this code."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import model
from tests.studies import french, gibson_wexler, two_grammars

TABLE_1 = {
    1: {2: 0.85, 6: 0.1}, 2: {2: 0.98}, 3: {6: 0.48, 8: 0.38}, 4: {4: 0.86},
    5: {2: 0.97}, 6: {6: 0.92}, 7: {2: 0.54, 4: 0.35}, 8: {8: 0.97},
}  # fmt: skip
TABLE_2 = {k: {2: 0.40, 4: 0.19, 6: 0.18, 8: 0.13} for k in range(1, 9)} | {
    1: {2: 0.41, 4: 0.19, 6: 0.18, 8: 0.13},
    2: {2: 0.42, 4: 0.19, 6: 0.17, 8: 0.12},
    4: {2: 0.41, 4: 0.19, 6: 0.18, 8: 0.13},
}
TABLE_3 = {k: dict(enumerate([0.11, 0.16, 0.10, 0.14, 0.12, 0.14, 0.10, 0.13], 1)) for k in range(1, 9)}


def worst_miss(table, **learner):
    last = model.run_many(gibson_wexler(**learner), np.eye(8)).shares[:, 30]
    return max(
        abs(last[start - 1, g - 1] - printed) for start, row in table.items() for g, printed in row.items()
    )


def test_tables_1_and_2_are_those_of_64_examples_not_128():
    assert worst_miss(TABLE_1, examples=64) < 0.01
    assert worst_miss(TABLE_2, examples=64, single_value=False) < 0.01
    assert worst_miss(TABLE_1, examples=128) > 0.1
    assert worst_miss(TABLE_2, examples=128, single_value=False) == pytest.approx(0.42, abs=0.005)


@pytest.mark.parametrize("single_value", [True, False])
def test_table_3(single_value):
    assert worst_miss(TABLE_3, greedy=False, single_value=single_value) < 0.01


@pytest.mark.parametrize(
    ("learner", "start", "shares"),
    [
        ({"examples": 64}, "L1", [0, 848, 0, 49, 0, 96, 0, 6]),
        ({"examples": 64}, "L7", [0, 537, 0, 354, 1, 65, 0, 43]),
        ({"examples": 128}, "L7", [0, 534, 0, 430, 0, 20, 0, 16]),
        ({"examples": 64, "single_value": False}, "L2", [44, 425, 7, 190, 42, 168, 4, 120]),
        ({"greedy": False}, "L1", [106, 158, 102, 141, 115, 144, 98, 135]),
        ({"greedy": False, "single_value": False}, "L1", [106, 158, 102, 141, 115, 144, 98, 135]),
    ],
)
def test_reference_trajectories(learner, start, shares):
    assert model.run(gibson_wexler(start, **learner)).shares[30] * 1000 == pytest.approx(shares, abs=0.5)


def test_figure_7():
    runs = [model.run(gibson_wexler("L1", single_value=False, examples=2**k)) for k in range(3, 9)]
    assert [run.shares[30, 1] for run in runs] == pytest.approx(
        [0.260, 0.327, 0.390, 0.407, 0.411, 0.431], abs=5e-4
    )


@pytest.mark.parametrize(("p", "share"), [(0.05, 0.009), (0.75, 0.955), (0.95, 0.741)])
def test_figure_8(p, share):
    study = gibson_wexler("L1", examples=64, input={"overlap": {"grammars": ["L1", "L2"], "share": p}})
    assert model.run(study).shares[30, 1] == pytest.approx(share, abs=5e-4)


def amended(study):
    return model.with_setting(study, 'space.sentences."(S) V Y".masks', ["*1*11", "1**10"])


def test_french_by_misconvergence():
    study, leading = french("Old French", examples=64), [0b11111, 0b01111, 0b11110]
    assert model.run(study).shares[20, leading] == pytest.approx([0.512, 0.339, 0.061], abs=5e-4)
    assert model.run(amended(study)).shares[20, leading] == pytest.approx([0.456, 0.300, 0.157], abs=5e-4)


def test_french_by_contact():
    study = french({"11011": 9, "10100": 1}, examples="limit")
    printed, mended = (model.run(s).shares[1:, 0b11110] for s in (study, amended(study)))
    assert printed[0] == pytest.approx(0.122, abs=5e-4)
    assert (np.diff(printed) < 0).all()
    assert mended == pytest.approx(0.217, abs=5e-4)
    more = model.with_setting(amended(study), 'population.start."Old French"', 0.8)
    assert model.run(more).shares[1, 0b11110] == pytest.approx(0.385, abs=5e-4)


def test_built_in_tables_have_the_errata_applied():
    assert gibson_wexler().space.languages.sizes.tolist() == [12, 18] * 4
    assert len(gibson_wexler().space.sentences) == 72
    assert (french().space.languages.sizes == 0).sum() == 6


@given(*[st.floats(0, 1)] * 3)
def test_theorem_1(a, b, p):
    expected = ((1 - b) ** 2 - (1 - a) ** 2) / 2 * p**2 + (b * (1 - b) + 1 - a) * p + b**2 / 2
    assert model.run(two_grammars(a, b, p, examples=2)).shares[1, 0] == pytest.approx(expected, abs=1e-14)
