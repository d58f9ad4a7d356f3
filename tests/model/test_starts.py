"""Giving some speakers another starting share."""

import numpy as np
import pytest

import model
from model.settings import shares_of
from model.study.starts import starting_share, with_starting_share


def start(study):
    shares = shares_of(study.population.start, study.space)
    return {study.space.label(g): shares[g] for g in np.flatnonzero(shares)}


def gibson_wexler(mix):
    return model.with_setting(model.load("figure-3"), "population.start", mix)


def test_the_others_keep_their_proportions():
    study = with_starting_share(gibson_wexler({"L1": 3, "L5": 1}), "L2", 0.2)
    assert start(study) == pytest.approx({"L1": 0.6, "L2": 0.2, "L5": 0.2})


def test_one_grammar_is_set_as_its_slider_sets_it():
    study = model.load("figure-3")
    by_path = model.with_setting(study, "population.start.L1", 0.3)
    assert start(with_starting_share(study, "L1", 0.3)) == pytest.approx(start(by_path))


def test_both_sides_of_a_value_keep_their_proportions():
    study = with_starting_share(gibson_wexler({"L1": 3, "L5": 1, "L2": 1, "L6": 1}), "**1", 0.6)
    assert start(study) == pytest.approx({"L1": 0.3, "L5": 0.1, "L2": 0.3, "L6": 0.3})


def test_a_value_that_nobody_has_is_taken_up_with_no_other_change():
    study = with_starting_share(gibson_wexler({"L1": 3, "L5": 1}), "**1", 0.2)
    assert start(study) == pytest.approx({"L1": 0.6, "L5": 0.2, "L2": 0.15, "L6": 0.05})


def test_a_community_with_no_start_of_its_own_begins_from_the_populations():
    study = model.load("wave")
    changed = with_starting_share(study, "Subject-first", 0.25, "place 4")
    assert starting_share(changed, "Verb-second", "place 4") == pytest.approx(0.75)
    assert starting_share(changed, "Verb-second", "place 5") == 1
    assert changed.population == study.population


def test_any_share_of_any_value_is_reached():
    study, chance = model.load("figure-11"), np.random.default_rng(0)
    for _ in range(40):
        speakers = study.space.with_value(int(chance.integers(5)), 1)
        share = float(chance.choice([0, 1, chance.random()]))
        study = with_starting_share(study, speakers, share)
        assert starting_share(study, speakers) == pytest.approx(share)
