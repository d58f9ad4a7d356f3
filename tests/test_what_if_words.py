"""What the views of What if say, against the numbers."""

import re

import pytest

import model
from langchange_gui.reports import effects, goal, other_theories, theory_words
from langchange_gui.reports.setting_values import rounded, said
from model.analyses.other_theories import neighbours_of
from model.study.paths import describe
from model.work import finish
from tests.model.test_survey import competing
from tests.studies import study_of
from tests.theories import random_theory


def test_which_sentence_matters_and_what_tips_french():
    study = model.load("figure-11")
    report = finish(effects.what_matters(study))
    assert report.summary.startswith("“wh V S O” matters most: saying it a little more raises the share of")
    weight = float(
        re.search(r"below half if the weight of “X s V” rises from 1 to (.*)\.$", report.summary)[1]
    )
    for value, has_tipped in ((weight, True), (weight - 0.01, False)):
        shares = model.run(model.with_setting(study, 'space.sentences."X s V".weight', value)).shares
        assert (shares[-1] @ study.space.matching("+V2") < 0.5) == has_tipped
    assert [rows.unit for rows in report.groups] == ["points for 1% more weight", "points for 1 point more"]


def test_weights_that_overlap_overrides_are_said_to_do_nothing():
    summary = finish(effects.sentences(model.load("bifurcation"))).summary
    assert summary.startswith("No small change in a sentence's weight") and "Overlap" in summary


@pytest.mark.parametrize(
    "path, value, way, words",
    [
        ("input.noise", 0.142653, "up", "14.3%"),
        ("input.noise", 0.142653, "down", "14.2%"),
        ("input.noise", 0.99987699, "up", "99.9877%"),
        ("input.noise", 0.30000000001, "up", "30%"),
        ("input.noise", 1.0, "up", "100%"),
        ("input.noise", 0.0, "down", "0%"),
        ("learner.examples", 12345, "down", "12,345"),
    ],
)
def test_a_rounded_value_stays_on_its_side(path, value, way, words):
    setting = describe(model.load("figure-3"), path)
    assert said(setting, rounded(setting, value, way)) == words


def test_theories_are_worded_in_the_parameters_names():
    space = model.load("figure-11").space
    words = {each.new: theory_words.proposal(space, each) for each in neighbours_of(space, ["X V s"])}
    assert words["**1*0"] == "“X V s” would need −V2, not +V2"
    assert words["**1**"] == "“X V s” would not need +V2"
    assert words["0*1*1"] == "“X V s” would need −agreement too"


@pytest.mark.parametrize("seed", range(8))
def test_every_theory_of_a_random_space_has_words(seed):
    study = study_of(random_theory(seed))
    for amendment in neighbours_of(study.space):
        assert not theory_words.proposal(study.space, amendment).endswith("the same")
        assert theory_words.requirement(study.space, amendment).startswith("In the present theory")


def test_the_order_and_the_sieve_of_theories():
    options = {"order": "raise", "keep_start": True}
    report = finish(
        other_theories.as_asked(model.with_setting(model.load("figure-11"), "view.what_if", options))
    )
    shares = [each.verdict.score for each in report.theories]
    assert shares == sorted(shares, reverse=True) and 0 < len(shares) < 110
    assert not any(each.alteration.alters_start for each in report.theories)
    assert "Tried 110" in report.summary and "would rise from 90.2%" in report.summary


def test_a_goal_is_answered_in_a_sentence():
    wanted = {"observe": {"speakers": "0"}, "side": "over", "share": 0.5, "generation": 10}
    study = competing(history={"goal": wanted | {"setting": "population.start.0"}})
    report = finish(goal.goal(study))
    edge = 1 / (1 + 1.35**10)
    assert edge < 0.0474 < edge + 1e-4
    odds = report.suggestion / (1 - report.suggestion) * 1.35**10
    assert 0.69 < odds / (1 + odds) < 0.75
    assert report.summary.endswith("is from 4.74% to 100%; it is now 1%.")
    report = finish(goal.goal(model.with_setting(study, "population.start.0", report.suggestion)))
    assert report.suggestion is None and report.summary.endswith("as it already is.")
