"""Advantages and penalties, against exact fractions and Yang's closed forms."""

import numpy as np
from hypothesis import given, settings

import model
from model.analyses.advantages import advantages, penalties, telling_speech
from model.analyses.mislearning import generations_of
from model.work import finish
from tests import oracle
from tests.studies import documents, gibson_wexler, study_of, two_grammars


@settings(max_examples=40)
@given(documents())
def test_advantages_and_penalties_are_exact(document):
    study, languages = study_of(document), oracle.languages_of(document)
    everybody = range(study.space.size)

    def failing(chances):
        return [float(sum(chances[text] for text in chances.keys() - own)) for own in languages.values()]

    speeches = [oracle.speech(document, languages, g) for g in languages]
    expected = [failing(speech) if speech else [np.nan] * len(languages) for speech in speeches]
    np.testing.assert_allclose(advantages(study.sources(), everybody), expected, rtol=1e-12)
    np.testing.assert_allclose(telling_speech(study.sources(), 0, everybody[-1]).sum(), expected[0][-1])
    heard = oracle.heard(document, oracle.shares_of(document, document["population"]["start"]))
    found = penalties(finish(generations_of(study)), everybody)
    np.testing.assert_allclose(found[0], failing(heard), rtol=1e-12)


def test_two_grammars_follow_the_closed_form():
    study = two_grammars(0.8, 0.9, p=1e-12, generations=60, kind="reward-penalty")
    generations = finish(generations_of(study))
    (_, first), (second, _) = advantages(study.sources(), [0, 1])
    np.testing.assert_allclose([first, second], [0.2, 0.1])
    p, q = generations.shares()[:-1].T
    np.testing.assert_allclose(generations.shares()[1:, 0], first * p / (first * p + second * q))
    np.testing.assert_allclose(penalties(generations, [0, 1]), np.column_stack([second * q, first * p]))


def test_an_event_that_changes_a_rate_turns_the_advantage():
    sentences = [
        {"text": "both", "masks": ["*"]},
        {"text": "old", "masks": ["0"], "weight": "1 - drop"},
        {"text": "new", "masks": ["1"], "weight": 0.5},
    ]
    document = {
        "space": {"parameters": ["p"], "sentences": sentences},
        "rates": {"drop": 0},
        "learner": {"kind": "reward-penalty"},
        "events": {"loss": {"generation": 3, "path": "rates.drop", "value": 0.75}},
        "population": {"generations": 6},
    }
    generations = finish(generations_of(study_of(document)))
    held = [advantages(generations.step(t).sources, [0, 1])[0, 1] for t in range(7)]
    np.testing.assert_allclose(held, [1 / 2] * 3 + [1 / 5] * 4)
    np.testing.assert_allclose(penalties(generations, [1])[:, 0], held * generations.run.shares[:, 0])


def test_reward_penalty_weights_go_as_the_inverse_of_each_communitys_own_penalties():
    communities = {"a": {"hears": {"a": 3, "b": 1}}, "b": {"start": {"L5": 1}}}
    study = gibson_wexler("L1", generations=3, kind="reward-penalty", input={"noise": 0.1})
    generations = finish(generations_of(model.with_setting(study, "communities", communities)))
    for name in communities:
        inverse = 1 / penalties(generations, range(8), name)
        np.testing.assert_allclose(generations.shares(name)[1:], inverse / inverse.sum(axis=1, keepdims=True))


def test_a_last_generation_of_silent_speakers_has_no_penalties():
    space = {"parameters": ["p"], "sentences": [{"text": "s", "masks": ["1"]}]}
    learner = {"examples": 0, "start": {"0": 1}}
    study = study_of({"space": space, "learner": learner, "population": {"start": "1", "generations": 1}})
    generations = finish(generations_of(study))
    np.testing.assert_array_equal(penalties(generations, [0, 1]), [[1, 0], [np.nan, np.nan]])
    assert len(generations.shares()) == 2
