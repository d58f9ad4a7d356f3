"""Where a run ends, against closed forms, reference values and plain long runs."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import model
from model.analyses.ends import NEAR, ending
from model.study.changes import changed
from model.work import finish
from tests.model.test_analyses import rotating
from tests.studies import documents, gibson_wexler, random_document, study_of, two_grammars


def end_of(study):
    return finish(ending(study))


def lasting(study, generations):
    return changed(study, [("population.generations", generations)])


def competing(a, b, p, generations=5):
    """The odds of the first grammar are multiplied by (1 - a) / (1 - b) in each generation."""
    return two_grammars(a, b, p, generations, kind="reward-penalty")


def test_the_mix_of_figure_3_is_a_slow_transient():
    study = gibson_wexler("L1", examples=64)
    end = end_of(study)
    assert (end.kind, end.is_there, end.equilibrium.stability) == ("rest", False, "stable")
    assert end.last[1] == pytest.approx(0.848, abs=5e-4)
    assert end.shares * 1e6 == pytest.approx([39, 366239, 12, 151360, 85, 341243, 3, 141020], abs=0.5)
    assert end.equilibrium.spectral_radius == pytest.approx(0.999664, abs=5e-7)

    plain = model.run(lasting(study, 11_000)).shares
    covered = end.generations <= 11_000
    assert end.stepped < 1000
    assert end.path[covered] == pytest.approx(plain[end.generations[covered]], abs=1e-4)
    away = np.flatnonzero(np.abs(plain - end.shares).max(axis=1) > NEAR)
    assert end.arrival == pytest.approx(away[-1] + 1, rel=0.002)


def test_a_run_that_has_arrived():
    end = end_of(gibson_wexler("L2", single_value=False, generations=60))
    assert end.is_there
    assert end.shares * 1e6 == pytest.approx(
        [44028, 405894, 7298, 192586, 42042, 176537, 3780, 127835], abs=0.5
    )


@pytest.mark.parametrize(("b", "p"), [(0.8, 0.01), (0.8, 1e-40), (0.5001, 0.3), (0.5 + 1e-8, 1e-9)])
def test_a_logistic_change_arrives_when_its_closed_form_does(b, p):
    end = end_of(competing(0.5, b, p))
    wait = math.log(99 * (1 - p) / p) / math.log(0.5 / (1 - b))
    assert (end.kind, end.shares.tolist()) == ("rest", [1, 0])
    assert end.arrival == pytest.approx(math.ceil(wait), rel=0.002)


def test_an_unstable_rest_names_the_newcomer_who_would_upset_it():
    end = end_of(competing(0.5, 0.8, 0))
    assert (end.kind, end.arrival, end.invader, end.equilibrium.stability) == ("rest", 0, 0, "unstable")
    assert end.equilibrium.spectral_radius == pytest.approx(2.5)


def test_on_a_line_of_equilibria_the_run_stays_where_it_began():
    end = end_of(competing(0.5, 0.5, 0.3))
    assert (end.kind, end.equilibrium.stability, end.invader) == ("rest", "neutral", None)
    assert end.shares == pytest.approx([0.3, 0.7], abs=1e-12)


@pytest.mark.parametrize(("p", "winner"), [(0.5 + 1e-9, 0), (0.5 - 1e-9, 1)])
def test_a_run_that_starts_beside_a_tipping_point_leaves_it(p, winner):
    end = end_of(two_grammars(0.5, 0.5, p, kind="batch", examples=21))
    assert (end.equilibrium.stability, end.shares.argmax()) == ("stable", winner)


def test_a_drift_of_millions_of_generations_is_followed_and_a_slower_one_is_not_called_rest():
    end = end_of(gibson_wexler("L1", examples=128))
    assert (end.equilibrium.stability, end.arrival > 10**7) == ("stable", True)
    for examples in (256, 1000):
        end = end_of(gibson_wexler("L1", examples=examples))
        assert (end.kind, end.equilibrium, end.is_there) == ("too slow", None, False)


def test_a_cycle():
    end = end_of(rotating())
    assert (end.kind, end.equilibrium.period) == ("cycle", 3)
    assert end.shares == pytest.approx([1 / 3] * 3)


def test_the_final_settings_decide_and_later_events_do_not():
    study = competing(0.5, 0.8, 0.5, generations=5)
    for generation, winner in ((5, 1), (6, 0)):
        event = {"generation": generation, "path": "input.weights.0.both", "value": 50}
        assert end_of(changed(study, [("events.turn", event)])).shares.argmax() == winner


@settings(max_examples=30)
@given(documents(), st.integers(0, 3))
def test_the_continued_run_is_the_run_made_longer(document, generations):
    study = lasting(study_of(document), generations)
    try:
        plain = model.run(lasting(study, 300)).shares
    except model.StudyError:
        return
    end = end_of(study)
    covered = end.generations <= 300
    assert end.path[covered] == pytest.approx(plain[end.generations[covered]], abs=1e-3)
    if end.arrival is not None and end.arrival < 250:
        assert end.equilibrium.distance(plain[end.arrival + 1 :, None]).max() <= NEAR * 1.01


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ([("population.size", 200), ("population.replicates", 5)], "finite"),
        (
            [("learner.kind", "selectional"), ("learner.examples", 20), ("population.children", 50)],
            "simulated",
        ),
    ],
)
def test_a_run_left_to_chance_is_only_made_longer(settings, reason):
    study = changed(competing(0.5, 0.6, 0.5), settings)
    end = end_of(study)
    assert (end.reason, end.equilibrium, end.arrival, end.is_there) == (reason, None, None, False)
    assert np.array_equal(end.path, model.run(lasting(study, end.horizon)).shares)


def test_a_longer_run_tells_whether_it_still_moves():
    finite = [("population.size", 100_000), ("population.replicates", 3)]
    assert end_of(changed(competing(0.5, 0.503, 0.3), finite)).kind == "moving"
    assert end_of(changed(competing(0.5, 0.8, 0.3), finite)).kind == "steady"


def test_a_space_too_large_for_equilibria_gets_a_longer_run():
    study = study_of(
        random_document(9, 30, seed=1) | {"learner": {"examples": 5}, "population": {"generations": 2}}
    )
    end = end_of(study)
    assert (end.reason, end.horizon >= 10) == ("large", True)
    assert end.path[:11] == pytest.approx(model.run(lasting(study, 10)).shares)
