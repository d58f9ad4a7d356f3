"""One child's life, and a child who ends in a chosen grammar, against enumeration and closed forms."""

import itertools
from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest

import model
from model.analyses.learnability import fates
from model.analyses.life import any_child, bridge, child_who_ends_in
from model.analyses.life.living import parses
from model.analyses.pupils import pupils_of_generation, pupils_of_target
from model.analyses.success import goal_of
from model.learners.cohort import Nursery
from model.work import finish
from tests.studies import french, gibson_wexler, two_grammars


def hearing(study, target):
    return [pupils_of_target(study, study.space.grammar(target))]


def everybody(study):
    return finish(pupils_of_generation(study, 0))


def mixed(share=0.5, **learner):
    """Of the sentences heard, 0.4 `share` are the first grammar's alone, and 0.6 (1 - share) the second's."""
    study = two_grammars(0.6, 0.4, **learner)
    return model.with_setting(
        study, "population.start", dict(zip(study.space.keys, (share, 1 - share), strict=True))
    )


def ending(study, groups, end, child=0):
    return finish(child_who_ends_in(study, groups, end, child))


def test_conditioned_lives_are_as_frequent_as_enumeration_says():
    study = mixed(examples=3)
    space, (group,) = study.space, everybody(study)
    heard, expected = group.heard, Counter()
    for first, sentences in itertools.product(range(2), itertools.product(range(len(heard)), repeat=3)):
        held = first
        for s in sentences:
            held = held if parses(space, held, s) else 1 - held
        if held == 0:
            expected[first, sentences] += 0.5 * heard[list(sentences)].prod()
    total, count = sum(expected.values()), 1500
    assert ending(study, [group], 0).chance == pytest.approx(total)
    lives = [ending(study, [group], 0, child).life for child in range(count)]
    found = Counter((int(life.states[0, 0]), tuple(m.sentence for m in life.moments)) for life in lives)
    assert set(found) <= set(expected)
    means = {key: count * chance / total for key, chance in expected.items()}
    chi_square = sum((found[key] - mean) ** 2 / mean for key, mean in means.items())
    assert chi_square < len(means) + 4 * (2 * len(means)) ** 0.5


def test_a_very_rare_child_is_found_and_its_rarity_is_exact():
    study = two_grammars(0.6, 0.4, examples=400)
    found = ending(study, hearing(study, study.space.key(0)), 1)
    assert found.chance == pytest.approx(0.5 * 0.6**400, rel=1e-9)
    assert found.life.states[:, 0].tolist() == [1] * 401
    assert all(parses(study.space, 1, moment.sentence) for moment in found.life.moments)


@pytest.mark.parametrize("seldom", [0.01, 2])
@pytest.mark.parametrize(
    "learner", [{}, {"greedy": False}, {"single_value": False}, {"preference": "subset"}]
)
def test_every_step_of_a_conditioned_life_obeys_the_learner(learner, seldom, monkeypatch):
    monkeypatch.setattr(bridge, "_SELDOM", seldom)
    study = french("Old French", examples=25, **learner)
    space, groups = study.space, hearing(study, "Old French")
    life = ending(study, groups, end := space.grammar("Modern French")).life
    path = life.states[:, 0].astype(int).tolist()
    assert path[-1] == end and [moment.number for moment in life.moments] == list(range(1, 26))
    for held, after, (_, sentence, tried) in zip(path, path[1:], life.moments, strict=False):
        assert groups[0].heard[sentence] > 0
        if not parses(space, held, sentence):
            is_taken = parses(space, tried, sentence) or not study.learner.greedy
            assert after == (tried if is_taken else held)
        elif "preference" not in learner:
            assert (after, tried) == (held, None)


@pytest.mark.parametrize("examples", ["limit", 10**6])
def test_a_child_who_ends_in_a_local_maximum_long_after_it_is_last_seen(examples):
    study = gibson_wexler("L5", examples=examples)
    groups, trap = hearing(study, "L5"), study.space.grammar("L2")
    found = ending(study, groups, trap)
    assert found.chance == pytest.approx((1 + 1 + 3 / 5 + 1 / 3) / 8)  # from L2, L4, L3 and L1
    assert found.life.states[-1, 0] == trap
    assert ending(study, groups, study.space.grammar("L8")) == (None, 0.0, None)


def test_the_teacher_is_drawn_given_the_end():
    study = model.with_setting(mixed(0.99, examples=200), "population.learns_from", "teacher")
    found = [ending(study, everybody(study), 1, child) for child in range(5)]
    assert found[0].chance == pytest.approx(0.01)
    assert [each.life.group.teacher for each in found] == [1] * 5


def test_a_rare_cue_learner():
    study = mixed(0.1, kind="cue", threshold=0.5, examples=100)
    found, cue = ending(study, everybody(study), 0), Fraction(4, 100)
    exact = sum(comb(100, k) * cue**k * (1 - cue) ** (100 - k) for k in range(50, 101))
    assert found.chance == pytest.approx(float(exact), rel=1e-9)
    assert sum(not parses(study.space, 1, moment.sentence) for moment in found.life.moments) >= 50
    assert study.learner.weights(study.space, found.life.states)[-1].tolist() == [1, 0]


@pytest.mark.parametrize("end", [0, 1])
def test_batch_learners_end_as_the_population_says(end):
    study = mixed(0.2, kind="batch", examples=30)
    found = ending(study, everybody(study), end)
    assert found.chance == pytest.approx(model.run(study).shares[1, end])
    assert study.learner.weights(study.space, found.life.states)[-1, end] > 0


def test_a_reward_penalty_life_is_its_rule_applied_to_the_sentences_and_grammars_told():
    study = gibson_wexler("L5", kind="reward-penalty", rate=0.1, examples=80)
    life, weights = any_child(study, hearing(study, "L5"), 3), np.full(8, 1 / 8)
    for (_, sentence, tried), state in zip(life.moments, life.states[1:], strict=True):
        drawn = np.eye(8)[tried]
        weights = 0.9 * weights + 0.1 * (drawn if parses(study.space, tried, sentence) else (1 - drawn) / 7)
        assert state == pytest.approx(weights)


@pytest.mark.parametrize("kind", ["selectional", "per-parameter"])
def test_the_grammar_tried_gains_just_when_it_parses(kind):
    study = gibson_wexler("L5", kind=kind, examples=60)
    life = any_child(study, hearing(study, "L5"), 0)
    gains = np.diff(study.learner.weights(study.space, life.states), axis=0)
    for (_, sentence, tried), gain in zip(life.moments, gains, strict=True):
        assert (gain[tried] > 0) == parses(study.space, tried, sentence)


def test_a_long_life_is_sampled_and_ends_as_the_same_child_does_unwatched():
    study = gibson_wexler("L5", kind="selectional", examples=9000)
    groups = hearing(study, "L5")
    life, nursery = any_child(study, groups, 2), Nursery(study.learner, study.space, groups[0].heard)
    assert (len(life.moments), life.ages[-1]) == (2000, 9000)
    assert life.states[-1] == pytest.approx(
        nursery.raised(nursery.born((study.seed,), range(2, 3)), 9000).states[0]
    )


def test_a_child_with_weights_is_searched_for():
    study = mixed(kind="reward-penalty", rate=0.2, examples=40)
    for child in range(4):
        found = ending(study, everybody(study), 0, child)
        assert 0.05 < found.chance < 0.5 and found.searched
        assert found.life.states[-1, 0] > 0.5


def test_fates_in_gibson_and_wexlers_space():
    study = gibson_wexler("L5")
    space, target = study.space, study.space.grammar("L5")
    chain = study.learner.chain(space, hearing(study, "L5")[0].heard)
    found = fates(chain, goal_of(space, target, "equivalents"))
    named = [[space.label(g) for g in np.flatnonzero(each)] for each in found]
    assert named == [["L5"], ["L2", "L4"], ["L2"], ["L1", "L3"]]
