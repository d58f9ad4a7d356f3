"""The sentence that each panel folds into, and putting a panel back."""

import numpy as np
import pytest

import model
from langchange_gui.reports import summaries
from model import with_setting, with_settings
from model.study import edits, restoring
from model.study.files import examples
from tests.studies import gibson_wexler, study_of

PARTS = [restoring.LEARNER, restoring.RATES, restoring.POPULATION, restoring.DISTRIBUTION]
EVENT = {"generation": 5, "path": "learner.examples", "value": 8}


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Triggering learner, hears 64 sentences."),
        ({"learner.examples": 1}, "Triggering learner, hears 1 sentence."),
        (
            {"learner.single_value": False},
            "Triggering learner, hears 64 sentences; “Changes one parameter at a time” is off.",
        ),
        (  # in the limit, the rate does nothing
            {"learner": {"kind": "reward-penalty", "rate": 0.2}},
            "Reward-penalty learner, hears sentences without limit.",
        ),
        (
            {"learner": {"kind": "reward-penalty", "rate": 0.2, "examples": 5000}},
            "Reward-penalty learner, hears 5,000 sentences; learning rate 0.2.",
        ),
        (
            {"events.e": EVENT},
            "Triggering learner, hears 64 sentences; an event changes this in generation 5.",
        ),
        ({"events.e": EVENT | {"generation": 0}}, "Triggering learner, hears 8 sentences."),
        ({"events.e": EVENT | {"generation": 31}}, "Triggering learner, hears 64 sentences."),
    ],
)
def test_the_learner(changes, said):
    assert summaries.learner_summary(with_settings(gibson_wexler(examples=64), changes.items())) == said


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Starts as 90% L1, 10% L2, followed for 30 generations."),
        (
            {"population.size": 50, "communities": {"a": {"start": "L3"}, "b": {}}, "events.e": EVENT},
            "Starts as 90% L1, 10% L2 except in a, followed for 30 generations; "
            "2 communities of 50 people; 1 event.",
        ),
        (
            {"communities": {"a": {"start": "L3"}, "b": {"start": "L4"}}},
            "Each community has its own start, followed for 30 generations; 2 communities.",
        ),
    ],
)
def test_the_population(changes, said):
    study = with_settings(gibson_wexler({"L1": 9, "L2": 1}), changes.items())
    assert summaries.population_summary(study) == said


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "Each grammar says all its sentences equally often."),
        (
            {'input.weights.L1."V S"': 3, 'space.sentences."V S".weight': 2, "input.noise": 0.05},
            "Weights on 1 sentence; 5% noise.",
        ),
        (
            {
                "input.overlap": {"grammars": ["L1", "L2"], "a": 0.25},
                "input.contact": {"share": 0.1, "mix": "L5"},
            },
            "L1 and L2 have 25% and 50% of their speech in common; 10% is heard from outsiders (100% L5).",
        ),
    ],
)
def test_the_distribution(changes, said):
    assert summaries.distribution_summary(with_settings(gibson_wexler(), changes.items())) == said


@pytest.mark.parametrize("name", examples())
def test_every_example_has_its_sentences_and_starts_unchanged(name):
    study = model.load(name)
    for part in ("learner", "rates", "population", "distribution"):
        said = getattr(summaries, f"{part}_summary")(study)
        assert said.count(". ") == 0 and said.endswith(".") and "_" not in said
    assert not any(part.differs(study, study) for part in PARTS)


@pytest.fixture
def earlier():
    sentences = [
        {"text": "a", "masks": ["1*"], "weight": "2 * drop"},
        {"text": "b", "masks": ["**"], "weight": 3},
        {"text": "c", "masks": ["*1"]},
    ]
    return study_of(
        {
            "space": {"parameters": ["p", "q"], "sentences": sentences},
            "rates": {"drop": 0.2},
            "learner": {"examples": 4, "start": {"10": 1}},
            "input": {"weights": {"10": {"a": "1 - drop"}}, "contact": {"share": 0.1, "mix": {"01": 1}}},
            "population": {"start": {"10": 3, "11": 1}, "generations": 4},
            "communities": {"north": {"hears": {"south": 1}}, "south": {"start": "01"}},
            "events": {"fall": {"generation": 2, "path": "rates.drop", "value": 0.7}},
        }
    )


def respelled(study):
    study = edits.reorder_parameters(study, [1, 0])
    study = edits.rename_rates(study, {"drop": "loss"})
    study = edits.change_sentences(study, {0: study.space.sentences[0]._replace(text="z")})
    return edits.keep_sentences(study, [2, 0, 1])


def test_renaming_and_reordering_change_no_panel(earlier):
    assert [part.differs(respelled(earlier), earlier) for part in PARTS] == [False] * 4


@pytest.mark.parametrize(
    ("own", "changes"),
    [
        (0, {"learner": {"kind": "reward-penalty"}}),
        (1, {"rates.loss": 0.9}),
        (2, {"population.start": "00", "communities.east": {}, "events.more": EVENT, "seed": 4}),
        (3, {"input.weights": {}, "input.noise": 0.3, "space.sentences.z.weight": 7}),
        (3, {"space.sentences.b.weight": 1}),
    ],
)
def test_a_panel_is_put_back_in_the_present_terms(earlier, own, changes):
    study = with_settings(respelled(earlier), changes.items())
    assert [part.differs(study, earlier) for part in PARTS] == [k == own for k in range(4)]
    restored = PARTS[own].restored(study, earlier)
    assert restored == respelled(earlier)
    np.testing.assert_allclose(model.run(restored).shares[:, [0, 2, 1, 3]], model.run(earlier).shares)


def test_communities_that_were_renamed_or_removed_come_back(earlier):
    for names in ({"north": "up"}, {"south": None}):
        study = edits.rename_communities(earlier, names)
        assert restoring.POPULATION.differs(study, earlier)
        assert restoring.POPULATION.restored(study, earlier) == earlier


def test_putting_one_back_leaves_the_others(earlier):
    study = with_settings(earlier, [("learner.examples", 9), ("input.noise", 0.2)])
    assert restoring.LEARNER.restored(study, earlier) == with_setting(earlier, "input.noise", 0.2)


def test_a_rate_that_has_gone_leaves_its_value_in_the_weights_put_back(earlier):
    study = with_setting(edits.rename_rates(earlier, {"drop": None}), "input.weights", {})
    restored = restoring.DISTRIBUTION.restored(study, earlier)
    assert not restoring.DISTRIBUTION.differs(restored, earlier)
    assert restored.input == edits.rename_rates(earlier, {"drop": None}).input
