"""A fit does not depend on where its settings stood, even if that is at the end of their range."""

import pytest

import model
from model.history.comparison import STUDY, compare
from model.work import finish


@pytest.mark.parametrize("truth", [0, 0.002, 0.3, 0.998, 1])
@pytest.mark.parametrize("start", [0, 1])
def test_the_noise_that_made_the_data_is_found(start, truth):
    changes = {"learner": {"kind": "triggering", "examples": 4}, "population.generations": 5}
    study = model.with_settings(model.load("bifurcation"), changes.items())
    shares = model.run(model.with_setting(study, "input.noise", truth)).shares[:, 0]
    rows = [
        {"period": str(1400 + 25 * k), "count": round(share * 10**6), "total": 10**6}
        for k, share in enumerate(shares)
    ]
    history = {"observe": {"speakers": "Verb-second"}, "free": ["input.noise"], "rows": rows}
    study = model.with_settings(study, [("history", history), ("input.noise", start)])
    fitted = finish(compare(study)).model(STUDY).study
    assert fitted.input.noise == pytest.approx(truth, abs=5e-4)
