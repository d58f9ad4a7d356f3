"""The story's years, its sentences beside What matters most, and a run without an end."""

import model
from langchange_gui.catalogue import view_report
from langchange_gui.reports.story import story
from model.work import finish
from tests.test_story import ROOT, perfect, told


def test_the_story_has_the_trajectorys_years():
    calendar = [("history.first_year", 1000), ("history.years_per_generation", 20)]
    words = told(model.load("figure-3"), *calendar)
    assert "passes one half in 1180 (generation 9) and has 84.8% in 1600 (generation 30)" in words
    assert "in generation" not in words
    assert words.endswith("by about generation 10,000.")


def test_the_view_opens_on_the_sentences_that_the_story_names():
    shown = finish(view_report(model.load("figure-3"), "effects")).summary
    assert shown.startswith("“ADV V S” matters most")
    assert "in generation 8, “ADV V S” helps it most, and “V S” holds it back most" in shown


def test_a_change_that_begins_above_one_half_is_explained_half_way():
    # The odds of +p begin at 3 to 2 and double in each generation, so its share is 75% and then 85.7%.
    assert "Mid-change, in generation 2, “second” helps +p most" in told(perfect(0.4, a=0.75))


def test_colag_is_told_which_sentences_matter():
    study = model.load(ROOT / "resources/starts/colag.toml")
    assert "“Q S[+WH] Verb Aux” helps +QInv most" in finish(story(study)).summary


def test_a_cycle_too_long_to_be_recognised_is_still_not_at_rest():
    ring = {f"c{k}": {"start": "0" if k else "1", "hears": {f"c{(k + 1) % 41}": 1}} for k in range(41)}
    assert "still not at rest" in told(perfect(generations=3), ("communities", ring))
