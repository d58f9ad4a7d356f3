"""The views of What if open on a useful question, and answer it with changes that could happen."""

import numpy as np
import pytest

import model
from langchange_gui.catalogue.commands import COMMANDS
from langchange_gui.reports import effects, goal, other_theories
from langchange_gui.reports.effect_sizes import sizes_of
from langchange_gui.reports.rankings import SIDE_COLOURS
from model.analyses.effects import Lever
from model.analyses.effects.pulls import mid_change
from model.analyses.effects.tipping import clearly_past
from model.analyses.story.prospects import leverage
from model.history.goal_proposals import able_settings, is_stated, with_proposed_goal
from model.history.goals import observed
from model.work import finish
from tests.studies import study_of


def old_and_new(new="abc", rate=0.5, shared=70, **more):
    """The odds of New are multiplied in each generation by the ratio of the two grammars' advantages."""
    sentences = [
        {"text": "S V", "when": "always", "weight": shared},
        {"text": "S O V", "when": "Old", "weight": 50},
        {"text": "S V O", "when": "New", "weight": new},
    ]
    return study_of(
        {
            "space": {"grammars": ["Old", "New"], "sentences": sentences},
            "rates": {"abc": rate},
            "learner": {"kind": "reward-penalty", "examples": "limit"},
            "population": {"start": {"Old": 0.99, "New": 0.01}, "generations": 30},
            **more,
        }
    )


def test_the_view_opens_where_the_story_looks_but_the_command_asks_about_the_end():
    study = model.load("figure-3")
    report = finish(effects.what_matters(study))
    told = finish(leverage(model.run(study), observed(study))).pulls
    assert report.is_moved and report.survey.study.population.generations == told.generation == 8
    assert study.space.texts[told.lowering[0]] == "V S" and "“V S” matters most" in report.summary
    assert report.summary.startswith("The change is over by generation 30 (99.9%)")
    assert "in generation 30 (now" in finish(effects.sentences(study)).summary


def test_a_change_in_one_leap_has_no_middle():
    assert mid_change(np.array([0.5, 0.0, 0.0, 0.0])) is None
    assert mid_change(np.array([0.0, 0.3, 0.6, 1.0])) == 2


def test_vanishing_effects_are_said_not_to_matter():
    report = finish(effects.what_matters(old_and_new()))
    assert report.summary.startswith("No small change in a sentence's weight noticeably moves")
    assert "if the weight of “S V O” rises" in report.summary
    sentences, rates = report.groups[:2]
    assert {rows.row(k).figure for rows in (sentences, rates) for k in range(rows.length)} == {"≈ 0"}


def test_a_rate_keeps_its_effect_through_a_vanishing_share():
    """New sinks to 10⁻²⁸, and comes back when the weights change places."""
    swap = {
        text: {"generation": 15, "path": f'space.sentences."{text}".weight', "value": weight}
        for text, weight in (("S O V", 0.5), ("S V O", 50))
    }
    study = old_and_new(events=swap)
    table = {row[0]: row[3] for row in finish(effects.settings(study)).table.rows()}
    share = model.run(study).shares[-1, 1]
    assert share == pytest.approx(0.01)
    by_log_advantage = 15 * share * (1 - share)
    assert table["rates.abc"] == pytest.approx(by_log_advantage * 70 / (0.5 * 70.5), rel=1e-4)


@pytest.mark.parametrize("rate", [0.5, 55, 66, 90, 200])
def test_no_effect_is_a_change_that_could_not_happen(rate):
    study = model.with_setting(old_and_new(rate=rate), "view.what_if.generation", 30)
    found = finish(effects.what_matters(study)).survey
    for group in found.groups:
        sizes = sizes_of(group)
        after = 100 * found.share + sizes.points
        assert np.nanmin(after) >= 0 and np.nanmax(after) <= 100 and np.nanmax(abs(sizes.points)) <= 5
        step = float(sizes.step.split()[0].rstrip("%"))
        assert sizes.points[0] in (0, pytest.approx(group.points[0] * step))


def test_a_colour_means_the_same_in_both_rankings():
    study = model.load("figure-11")
    bars = finish(effects.sentences(study)).groups[0]
    theories = finish(other_theories.as_asked(study)).groups[0]
    for rows, origin in ((bars, 0), (theories, 0.902)):
        for row in map(rows.row, range(5)):
            assert rows.colour(row) == SIDE_COLOURS[row.value > origin]
        assert rows.sides == ("lowers it", "raises it")
    assert theories.row(2).remark == "With the change, 8 grammars would gain it, and 8 would lose it."


@pytest.mark.parametrize(
    "margins, expected",
    [([-0.1, 0.01, 0.1, 0.25, 0.4], 3), ([-0.1, 0.01, 0.09, 0.1, 0.1], 2), ([-0.1, 0.01, -0.1, 0.4, 0.4], 1)],
)
def test_clearly_past_stays_in_the_nearest_stretch(margins, expected):
    values = np.arange(5.0)
    assert clearly_past(values, np.array(margins), 0.9, True) == expected
    assert clearly_past(values, np.array(margins[::-1]), 3.1, False) == 4 - expected


@pytest.mark.parametrize(
    "weight, shared, written, rate",
    [
        ("abc", 70, "abc", 66),
        ("abc", "140 * abc", "132 * abc", 0.5),
        ("2 * abc", 70, "132 * abc", 0.5),
        ("1 - abc", 70, "132 * (1 - abc)", 0.5),
        ("3 * (1 - abc)", 70, "132 * (1 - abc)", 0.5),
        ("2 * abc + 1", 70, "33 * (2 * abc + 1)", 0.5),
    ],
)
def test_a_formula_is_moved_as_a_person_would_write_it(weight, shared, written, rate):
    study = Lever.of_sentence(old_and_new(weight, shared=shared), 2).at(66)
    assert (study.space.sentences[2].weight, study.rates["abc"]) == (written, rate)


@pytest.mark.parametrize("name", ["figure-3", "figure-11", "bifurcation", "english-do"])
def test_the_proposed_goal_reverses_the_outcome_and_can_be_reached(name):
    study = model.load(name)
    assert not is_stated(study)
    report = finish(goal.as_asked(study))
    assert report.wanted == finish(with_proposed_goal(study)).history.goal
    assert report.wanted.generation == study.population.generations and report.suggestion > 0
    speakers = study.space.matching(observed(study).speakers)
    tried = model.with_setting(study, report.setting.path, report.suggestion)
    assert model.run(study).shares[-1] @ speakers > 0.5 and model.run(tried).shares[-1] @ speakers < 0.35


def test_the_command_keeps_the_default_goal():
    report = finish(COMMANDS["fit"].tables["goal"].report(model.load("figure-11")))
    assert "under 5% in generation 12" in report.summary
    assert report.table.columns[0] == "input.contact.share"


def test_many_tags_do_not_crowd_out_a_setting_that_works():
    tags = [f"t{k}" for k in range(60)]
    sentences = [
        {"text": "both", "when": "always", "tags": tags},
        {"text": "old", "when": "Old"},
        {"text": "new", "when": "New"},
    ]
    study = study_of(
        {
            "space": {"grammars": ["Old", "New"], "sentences": sentences},
            "learner": {"kind": "reward-penalty", "examples": "limit"},
            "population": {"start": {"Old": 1}, "generations": 3},
            "history": {"goal": {"side": "over", "share": 0.4, "generation": 3}},
        }
    )
    assert "input.noise" in finish(able_settings(study, 3))
