"""Which settings can be fitted, and within what bounds."""

import numpy as np
import pytest

import model
from model.history.comparison import compare
from model.work import finish
from tests.studies import two_grammars

TOTAL = 10**9


def observing(truth, study, free):
    shares = model.run(truth).shares[:, 0]
    rows = [{"year": 25 * t, "count": round(TOTAL * share), "total": TOTAL} for t, share in enumerate(shares)]
    return model.with_setting(study, "history", {"rows": rows, "observe": {"speakers": "0"}, "free": [free]})


def estimate(study):
    return finish(compare(study)).model("study").estimates[0]


@pytest.mark.parametrize(("now", "true"), [(10, 60), (10, 0.5), (1, 300), (1, 0.02)])
def test_a_weight_can_be_fitted_above_and_below_its_present_value(now, true):
    path = "space.sentences.first.weight"
    study = model.with_setting(two_grammars(0.9, 0.5, 0.3, generations=6, kind="reward-penalty"), path, now)
    found = estimate(observing(model.with_setting(study, path, true), study, path))
    assert (found.value, found.remark) == (pytest.approx(true, rel=1e-3), "")


def test_an_events_value_can_be_fitted():
    event = {"generation": 2, "path": "input.noise", "value": 0.01}
    study = model.with_setting(two_grammars(0.9, 0.5, 0.3, generations=6, examples=8), "events.e", event)
    truth = model.with_setting(study, "events.e.value", 0.2)
    assert estimate(observing(truth, study, "events.e.value")).value == pytest.approx(0.2, rel=1e-3)


@pytest.mark.parametrize("path", ["population.size", "events.e.value", "seed", "population.children"])
def test_the_luck_of_the_draw_is_not_fitted(path):
    study = two_grammars(0.9, 0.5, generations=3)
    finite = model.with_setting(study, "events.e", {"generation": 1, "path": "population.size", "value": 20})
    with pytest.raises(model.StudyError, match="cannot be fitted"):
        estimate(observing(study, finite, path))


def test_a_tiny_share_that_the_data_need_is_not_said_to_lie_on_its_bound():
    study = two_grammars(0.5, 0.95, 0.01, generations=12, kind="reward-penalty")
    path = "population.start.0"
    found = estimate(observing(model.with_setting(study, path, 2.4e-8), study, path))
    assert (found.value, found.remark) == (pytest.approx(2.4e-8, rel=0.01), "")
    assert np.isfinite(found.low) and found.low > 0
    assert (
        estimate(observing(model.with_setting(study, path, 0), study, path)).remark
        == "lies on its lower bound"
    )
