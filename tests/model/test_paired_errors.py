"""The errors of effects from paired runs, against the exact effects of an infinite population."""

import numpy as np
import pytest

import model
from model.analyses.effects import Lever, sentence_effects
from model.analyses.effects.differences import estimate, paired_slopes
from model.analyses.mislearning import causes, generation_of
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


def test_a_sentences_effect_on_simulated_children_has_no_bias_from_its_span():
    """These children nearly all end on one grammar or the other, so the curve bends sharply."""
    learner = {"kind": "selectional", "examples": 500, "reward": 0.05, "penalty": 0.05}

    def study(first, children):
        # Each grammar's speech is half its own, so this share moves only the two unambiguous sentences.
        return model.with_setting(two_grammars(0.5, 0.5, first, **learner), "population.children", children)

    found = finish(causes(finish(generation_of(study(0.5, 4000), 0)), 0))
    less, more = (model.run(study(first, 50_000)).shares[1, 0] for first in (0.49, 0.51))
    # The logarithm of one rises by 0.04 and that of the other falls as much, with opposite effects.
    assert found.amounts[0] == pytest.approx((more - less) / 0.08, abs=3 * found.errors[0])
    assert found.errors[0] < 0.05
