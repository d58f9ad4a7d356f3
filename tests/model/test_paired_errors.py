"""The errors of effects from paired runs, against the exact effects of an infinite population."""

import numpy as np
import pytest

import model
from model.analyses.effects import Lever, sentence_effects
from model.analyses.effects.differences import estimate, paired_slopes
from model.study.view import Observable
from model.work import finish
from tests.studies import two_grammars

FIRST = Observable(speakers="0")


@pytest.mark.parametrize(
    ("study", "size"),
    [
        (two_grammars(0.5, 0.3, generations=10, examples="limit"), 10**6),  # the span is 10% off
        (two_grammars(0.5, 0.3, generations=3, examples=5), 10**6),
        (two_grammars(0.5, 0.3, generations=2, examples=1), 200),  # linear, so only chance counts
    ],
)
def test_two_errors_hold_the_exact_effect(study, size):
    exact = finish(sentence_effects(study, FIRST)).values[0]
    finite = model.with_settings(study, [("population.size", size), ("population.replicates", 20)])
    levers = [Lever.of_sentence(model.with_setting(finite, "seed", seed), 0) for seed in range(20)]
    values, errors = np.array([estimate(list(paired_slopes(lever, FIRST))) for lever in levers]).T
    assert (np.abs(values - exact) < 2 * errors).sum() >= 17
    assert values.mean() == pytest.approx(exact, rel=0.03)
    assert errors.mean() < 0.15 * abs(exact)
