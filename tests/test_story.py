"""The story's clauses, as printed, against numbers that are found in other ways."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

import model
from langchange_gui.catalogue import VIEWS, view_report
from langchange_gui.charts.marks import percent
from langchange_gui.reports.story import story
from langchange_gui.reports.story.links import sparing_scenarios
from model.input import Silence
from model.work import finish, realised
from tests import oracle
from tests.story_claims import Checker, run_of
from tests.studies import gibson_wexler, random_document, study_of, two_grammars
from tests.theories import random_theory

ROOT = Path(__file__).parent.parent
FILES = sorted([*ROOT.glob("resources/examples/*.toml"), *ROOT.glob("resources/starts/*.toml")])


def told(study, *changes):
    """The whole story, once each clause has been checked."""
    study = model.with_settings(study, changes)
    report = finish(story(study))
    Checker(study).check(report.clauses)
    for clause in report.clauses:
        assert clause.views
        for phrase in clause.phrases:
            if phrase.link:
                check_link(study, phrase)
    return report.summary


def check_link(study, phrase):
    """Its view applies, and a share in a generation is that of the cursor, in the run or its new scenario."""
    linked = model.with_settings(study, phrase.link.changes)
    assert VIEWS[phrase.link.view].needs(linked) is None
    if phrase.link.view in ("trajectory", "scenarios") and (
        found := re.fullmatch(r"(.*%) in generation (.*)", phrase.text)
    ):
        cursor = linked.view.learner.generation
        assert f"{cursor:,}" == found[2]
        for added in linked.scenarios.keys() - study.scenarios.keys():
            shares = run_of(model.scenario(linked, added)).shares[cursor]
            assert found[1] in map(percent, shares)


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_example(path):
    study = model.load(path)
    slow_children = (
        [("population.children", 10), ("population.generations", 2)]
        if study.learner.examples == 60_000
        else []
    )
    assert told(study, *slow_children)


def test_the_opening_example_reconciles_its_views():
    words = told(model.load("figure-3"))
    assert words.startswith("L2 (VOS +V2) replaces L1 (VOS −V2)")
    for phrase in (
        "+V2 (the finite verb comes second)",
        "would all learn it in the end, but 64 sentences are too few",
        "84.8% in generation 30",
        "in generation 8, “V S” matters most: it holds +V2 back, while “ADV V S” does most to help it",
        "L2 outgrows",
        "but keeps +V2",
        "only looks settled",
        "36.6% L2",
    ):
        assert phrase in words


def test_the_first_childrens_errors_are_those_of_exact_fractions():
    sentences = [{"text": text, "masks": [mask]} for text, mask in (("a", "0"), ("b", "*"), ("c", "1"))]
    document = {
        "space": {"parameters": ["p"], "sentences": sentences},
        "learner": {"examples": 2},
        "population": {"start": {"0": 1}},
    }
    assert oracle.step(document)[1] == 1 / 8
    assert "2 sentences are too few: 12.5% of the first children mislearn it, as +p" in told(
        study_of(document)
    )


def listed_space(grammars, masks, **more):
    sentences = [{"text": f"s{k}", "masks": [mask]} for k, mask in enumerate(masks)]
    parameters = [f"p{k}" for k in range(len(grammars[0]))]
    return study_of(
        {"space": {"parameters": parameters, "grammars": grammars, "sentences": sentences}} | more
    )


def perfect(p=1.0, a=0.5, b=0.5, generations=30):
    return two_grammars(a, b, p, generations, examples="limit")


def from_first(grammar):
    return {"population": {"start": {grammar: 1}}}


@pytest.mark.parametrize(
    ("study", "phrases"),
    [
        (gibson_wexler("L1", generations=0), ["with 0 generations"]),
        (listed_space(["1"], ["1"]), ["the only grammar"]),
        (gibson_wexler("L1", examples=0), ["first guess, since they hear no sentences"]),
        (gibson_wexler("L1", examples=1), ["too few to take them far from their first guess"]),
        (listed_space(["00", "11"], ["00", "11"], **from_first("00")), ["no two grammars are so close"]),
        (listed_space(["0", "1"], ["*"], **from_first("0")), ["every grammar parses all"]),
        (
            listed_space(["00", "01", "10", "11"], ["0*", "1*"], **from_first("00")),
            ["has the same sentences"],
        ),
        (gibson_wexler("L5", examples="limit", generations=3), ["L2 (VOS +V2)", "L2 is a trap"]),
        (gibson_wexler("L1", examples=2000), ["Almost nothing changes", "almost without fail"]),
        (gibson_wexler("L2", examples=64), ["Almost nothing changes", "only looks settled"]),
        (gibson_wexler("L1", kind="per-parameter", generations=3), ["no limit on sentences"]),
        (perfect(a=0.3), ["Nothing changes", "without fail", "a stable equilibrium"]),
        (perfect(a=0.7), ["Nothing changes", "a few speakers of +p would upset it"]),
        (perfect(0.3), ["adults’ own proportions", "a neutral equilibrium"]),
        (two_grammars(0.5, 0.5, 0.5, 5, kind="batch", examples=21), ["the least disturbance could upset it"]),
        (gibson_wexler("L1", greedy=False), ["The mixture ends nearly even"]),
    ],
)
def test_a_flat_frozen_or_uniform_run_gets_its_cause(study, phrases):
    words = told(study)
    assert [phrase for phrase in phrases if phrase not in words] == []


CONTACT = ("input.contact", {"share": 0.2, "mix": {"1": 1}})


def event(name, generation, path, value):
    return ("events", name), {"generation": generation, "path": path, "value": value}


@pytest.mark.parametrize(
    ("study", "changes", "phrase"),
    [
        (perfect(), [CONTACT], "+p owes its rise to contact with outsiders: without that, it would have 0%"),
        (perfect(), [("input.noise", 0.1)], "+p owes its rise to noise"),
        (perfect(), [event("war", 5, *CONTACT)], "+p owes its rise to the event “war”"),
        (
            perfect(a=0.7),
            [CONTACT, ("input.noise", 0.1)],
            "to contact with outsiders and noise: without them",
        ),
        (perfect(0.99, a=0.7), [CONTACT], "+p is helped by contact with outsiders"),
        (
            perfect(0.99, a=0.7),
            [("input.contact", {"share": 0.5, "mix": {"0": 1}})],
            "+p is held back by contact",
        ),
        (
            perfect(a=0.2),
            [event("war", 2, *CONTACT), event("peace", 6, "input.contact.share", 0)],
            "does not last",
        ),
        (
            perfect(0.6, a=0.7),
            [("population.learns_from", "teacher")],
            "held back by learning from one teacher",
        ),
        (perfect(0.5), [("population.size", 200)], "in nine out of ten"),
        (two_grammars(0.5, 0.5, 0.4, 5, kind="selectional", examples=50), [], "1,000 simulated children"),
    ],
)
def test_what_makes_a_difference_is_named(study, changes, phrase):
    assert phrase in told(study, *changes)


@pytest.mark.parametrize(
    ("change", "word"),
    [
        (("input.noise", 1e-6), "noise"),
        (("input.contact.share", 1e-6), "contact"),
        (event("late", 29, "learner.examples", 63), "late"),
    ],
)
def test_what_is_only_present_is_not_named(change, word):
    assert word not in told(model.load("figure-3"), change)


def test_communities_that_swap_their_grammars_are_a_cycle():
    places = {"a": {"start": "0", "hears": {"b": 1}}, "b": {"start": "1", "hears": {"a": 1}}}
    words = told(perfect(), ("communities", places))
    assert words.startswith("Overall, nothing changes")
    assert "end far apart" in words and "a cycle of 2 generations" in words


def test_a_share_that_goes_up_and_down_is_not_called_a_change():
    places = {name: {"start": start, "hears": {other: 1}} for name, start, other in ("a0b", "b1a", "c0a")}
    assert "swings up and down, between 33.3% and 66.7%" in told(perfect(), ("communities", places))


LEARNERS = [
    {"examples": 3},
    {"examples": 20},
    {"examples": "limit"},
    {"examples": 12, "greedy": False, "single_value": False},
    {"examples": 12, "preference": "subset", "eagerness": 0.3},
    {"kind": "reward-penalty"},
    {"kind": "reward-penalty", "examples": 40, "rate": 0.2},
    {"kind": "selectional"},
    {"kind": "selectional", "examples": 30, "reward": 0.2, "penalty": 0.2},
    {"kind": "per-parameter", "examples": 30, "rate": 0.2},
    {"kind": "per-parameter", "reward_only": True},
    {"kind": "per-parameter"},
    {"kind": "batch", "examples": 5},
    {"kind": "cue", "examples": 10},
]


def random_study(seed):
    chance, learner = random.Random(seed), LEARNERS[seed % len(LEARNERS)]
    if learner.get("kind") == "cue" or chance.random() < 0.4:
        document = random_document(
            1 if learner.get("kind") == "cue" else chance.randint(1, 3), chance.randint(1, 7), seed
        )
    else:
        document = random_theory(seed, most=8)
    study = study_of(document | {"learner": learner})
    speaking = [key for key, speaks in zip(study.space.keys, study.sources().speaking, strict=True) if speaks]

    def mix():
        return {
            key: chance.choice([1, 1, 9]) for key in chance.choices(speaking, k=chance.choice([1, 1, 2, 3]))
        }

    places = {
        name: {"start": mix(), "hears": {name: 3, other: chance.randint(0, 2)}}
        for name, other in ("ab", "ba")
    }
    extras = [
        ("input.contact", {"share": chance.choice([0.01, 0.3, 1]), "mix": mix()}),
        ("input.noise", chance.choice([0.01, 0.3, 1])),
        ("communities", places),
        ("population.learns_from", "teacher"),
        ("population.size", chance.choice([1, 5, 50])),
        event("shock", chance.randint(0, 5), "input.contact", {"share": 0.4, "mix": mix()}),
        event("haste", chance.randint(0, 5), "learner.examples", chance.choice([0, 2])),
        event("plague", chance.randint(0, 5), "population.size", 4),
    ]
    population = {
        "start": mix(),
        "generations": chance.choice([1, 2, 8, 25]),
        "children": 200,
        "replicates": chance.choice([1, 12]),
    }
    return model.with_settings(
        study, [("population", population), *chance.sample(extras, chance.choice([0, 0, 1, 1, 2, 3]))]
    )


@pytest.mark.parametrize("seed", range(3 * len(LEARNERS)))
def test_random_studies(seed):
    study = random_study(seed)
    try:
        assert told(study)
    except Silence:  # which must be the run's own
        with pytest.raises(Silence):
            model.run(study)


@pytest.mark.parametrize("name", ["figure-3", "figure-4"])
def test_a_linked_view_states_what_its_phrase_does(name):
    study = model.load(name)
    phrases = [phrase for clause in finish(story(study)).clauses for phrase in clause.phrases if phrase.link]
    for text, link, _ in phrases:
        if link.view != "trajectory":
            shown = finish(view_report(model.with_settings(study, link.changes), link.view)).summary
            facts = re.findall(r"[\d.]+%|“.*?”", text)
            assert not facts or any(fact in shown for fact in facts)


def test_a_link_never_replaces_another_scenario():
    study = model.with_settings(
        perfect(), [CONTACT, (("scenarios", "Without contact"), {"input.noise": 0.5})]
    )
    (cause,) = (clause for clause in finish(story(study)).clauses if clause.about == "cause")
    for _ in range(2):
        study = model.with_settings(study, sparing_scenarios(study, cause.phrases[1].link).changes)
    assert {name: own.input.noise for name, own in study.scenarios.items()} == {
        "Without contact": 0.5,
        "Without contact (2)": 0,
    }


def test_each_partial_story_is_part_of_the_whole():
    study = model.load("figure-3")
    partials = [realised(step.partial) for step in story(study) if step.partial is not None]
    whole = finish(story(study)).clauses
    assert [clause.about for clause in partials[0].clauses] == ["change"]
    assert all(clause in whole for each in partials for clause in each.clauses)


def test_the_opening_example_loads_nothing_heavy():
    code = (
        "import sys, scipy.sparse; had = set(sys.modules);"  # in scipy 1.15 it brings linalg itself
        "import model; from model.work import finish; from langchange_gui.reports.story import story;"
        "finish(story(model.load('figure-3')));"
        "print(sorted({'numba', 'scipy.linalg', 'scipy.special', 'lark'} & (sys.modules.keys() - had)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "[]"
