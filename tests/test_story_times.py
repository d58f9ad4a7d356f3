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
    assert words.endswith("by about generation 10,000, but keeps +V2.")


def linked(study, about):
    """A clause's first link's words, and the report that it opens."""
    (clause,) = (clause for clause in finish(story(study)).clauses if clause.about == about)
    text, link, _ = next(phrase for phrase in clause.phrases if phrase.link)
    return text, finish(view_report(model.with_settings(study, link.changes), link.view))


def test_the_story_and_the_view_have_one_sentence_that_matters_most():
    text, shown = linked(model.load("figure-3"), "effect")
    assert text == "“V S” matters most" and text in shown.summary


def test_a_counterfactual_opens_on_its_own_number():
    shock = {"generation": 5, "path": "input.noise", "value": 0.5}
    study = model.with_setting(model.load("figure-11"), ("events", "event 1"), shock)
    text, shown = linked(study, "cause")
    (account,) = (each for name, each in shown.accounts.items() if name == "Without event 1")
    assert text.split()[0] in " ".join(account)


def test_a_mixed_generation_is_told_of_gains_and_not_of_errors():
    study = model.with_setting(model.load("figure-3"), "view.learner.generation", 7)
    assert "L2 gains most (from 36.2% to 47.9%)" in finish(view_report(study, "generation")).summary
    assert "no grammar counts as an error" in finish(view_report(study, "mislearning")).summary


def test_colags_captions_say_what_they_count():
    study = model.load(ROOT / "resources/starts/colag.toml")
    assert "89.9% hold neither English nor an equivalent" in finish(view_report(study, "graph")).summary
    assert "at most 5.2% with any one of them" in finish(view_report(study, "generation")).summary
    lenient = model.with_setting(study, "view.learner.success", "supersets")
    assert "40.6% then hold" in finish(view_report(lenient, "curves")).summary


def test_a_change_that_begins_above_one_half_is_explained_half_way():
    # The odds of +p begin at 3 to 2 and double in each generation, so its share is 75% and then 85.7%.
    assert "Mid-change, in generation 2, “first” matters most: it holds +p back" in told(perfect(0.4, a=0.75))


def test_colag_is_told_which_sentences_matter():
    study = model.load(ROOT / "resources/starts/colag.toml")
    assert "“Q S[+WH] Verb Aux” matters most: it helps +QInv" in finish(story(study)).summary


def test_a_cycle_too_long_to_be_recognised_is_still_not_at_rest():
    ring = {f"c{k}": {"start": "0" if k else "1", "hears": {f"c{(k + 1) % 41}": 1}} for k in range(41)}
    assert "still not at rest" in told(perfect(generations=3), ("communities", ring))
