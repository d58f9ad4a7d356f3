"""What is said of a scenario is true of its settings and of its numbers."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import model
from langchange_gui import scripting
from langchange_gui.charts.marks import percent
from langchange_gui.cli import main
from langchange_gui.reports.scenario_words import compared, default_name, differences
from langchange_gui.reports.scenarios import comparison
from model import Run
from model.study import edits
from model.study.scenarios.keeping import keep
from model.study.view import Observable
from model.work import finish
from tests.model.test_scenarios import CHANGES, TYPED
from tests.studies import gibson_wexler, two_grammars

PAIR = edits.name_grammars(two_grammars(0.5, 0.5), {0: "L1", 1: "L2"})
L2 = Observable(speakers="1")


def run_of(shares):
    second = np.array(shares, dtype=float)
    return Run(PAIR, np.column_stack([1 - second, second]))


def logistic(middle, top=1.0):
    return top / (1 + np.exp(middle - np.arange(61.0)))


@pytest.mark.parametrize(
    ("own", "present", "words"),
    [
        (logistic(29.5), logistic(11.5),
         "The change comes 18 generations later: L2 passes 50% in generation 30 rather than 12."),
        (1 - logistic(10.5), 1 - logistic(11.5),
         "The change comes 1 generation earlier: L2 falls below 50% in generation 11 rather than 12."),
        (logistic(20.5, 0.4), logistic(10.5, 0.4),
         "The change comes 10 generations later: L2 passes 20% in generation 21 rather than 11."),
        ([0, 0.3, 0.6], [0, 0.6, 0.9],
         "The change comes 1 generation later: L2 passes 50% in generation 2 rather than 1, "
         "and ends at 60% rather than 90%."),
        ([0, 0.2, 0.41], [0, 0.6, 0.85], "L2 ends at 41% rather than 85%."),
        ([0, 0.2], [0, 0.4, 0.85], "L2 is at 20% rather than 40% in generation 1."),
        ([0, 0.7, 0], [0, 0.2, 0], "L2 ends alike, but is at 70% rather than 20% in generation 1."),
        ([0, 0.499, 0.9], [0, 0.501, 0.9], "No visible difference."),
        ([0, 0.4, 0.9], [0, 0.4], "No visible difference up to generation 1."),
        ([0.2], [0.7], "L2 ends at 20% rather than 70%."),
    ],
)  # fmt: skip
def test_the_comparing_sentence(own, present, words):
    assert compared(run_of(own), run_of(present), L2) == words


_courses = st.lists(st.integers(0, 1000).map(lambda n: n / 1000), min_size=1, max_size=6)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(_courses, _courses, st.booleans())
def test_every_clause_is_true_of_the_numbers(own, present, steady):
    if steady:
        own, present = sorted([0, *own]), sorted([0, *present])
    words = compared(run_of(own), run_of(present), L2)
    pairs, checked = list(zip(own, present, strict=False)), 0
    if words.startswith("No visible difference"):
        assert max(abs(a - b) for a, b in pairs) <= 0.005 + 1e-12
        return
    if found := re.search(
        r"(\d+) generations? (\w+): L2 (passes|falls below) (\S+)% in generation (\d+) .*? than (\d+)",
        words,
    ):
        lag, side, verb, level, first, second = found.groups()
        sign = 1 if verb == "passes" else -1
        for shares, generation in ((own, int(first)), (present, int(second))):
            past = [sign * (100 * share - float(level)) > 1e-9 for share in shares]
            assert past == [False] * generation + [True] * (len(shares) - generation) and generation
        assert int(first) - int(second) == int(lag) * (1 if side == "later" else -1)
        checked += 1
    if found := re.search(r"at (\S+)% rather than (\S+)%(?: in generation (\d+))?", words):
        assert found[3] or len(own) == len(present)
        said = float(found[1]) / 100, float(found[2]) / 100
        assert said == pytest.approx(pairs[int(found[3] or -1)], abs=1e-9)
        checked += 1
    if "ends alike" in words:
        assert abs(own[-1] - present[-1]) <= 0.005 + 1e-12
    assert checked


def test_a_difference_in_another_grammar_is_not_passed_over():
    study = gibson_wexler("L5", generations=2)
    own, present = model.run(gibson_wexler("L7", generations=2)), model.run(study)
    own.shares[:, 0] = present.shares[:, 0]
    words = compared(own, present, Observable(speakers=study.space.key(0)))
    assert words.startswith("No visible difference in L1. L")


def test_grammars_are_matched_across_a_change_of_parameters():
    study = gibson_wexler("L1", generations=5, examples=10)
    wider = edits.reorder_parameters(edits.add_parameter(study), [3, 2, 1, 0])
    own, present = model.run(study), model.run(wider)
    subject = Observable(speakers=wider.space.key(wider.space.grammar("L2")))
    ends = own.shares[-1, 1], present.shares[-1, wider.space.grammar("L2")]
    assert f"ends at {percent(ends[0])} rather than {percent(ends[1])}" in compared(own, present, subject)
    french = model.run(model.load("figure-11"))
    assert compared(french, present, subject).startswith("The scenario has no share of L2.")


def test_chance_is_mentioned():
    study = gibson_wexler("L1", generations=3, examples=10)
    finite = model.with_settings(study, [("population.size", 5), ("population.replicates", 1)])
    assert compared(model.run(finite), model.run(study)).endswith("Chance plays a part.")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("examples", ["Sentences heard before maturity: 11"]),
        ("learner", ["Learner: Batch"]),
        ("start", ["What the population starts as: all grammars equally"]),
        ("rate", ["The rate r: 0.7"]),
        ("no weights", ["Weight of “a” in A: 1"]),
        ("no event", ["Without the event “noisy”"]),
        ("laid out", ["3 communities"]),
        ("weight", ["Weight of “c”: 5"]),
        ("condition", ["“c” when +p and +q"]),
        ("new sentence", ["With “sentence 5”"]),
        ("excluded", ["3 grammars"]),
    ],
)
def test_differences_are_in_the_panels_words(name, words):
    study = model.loads(TYPED)
    assert differences(CHANGES[name](study), study) == words


@pytest.mark.parametrize("name", CHANGES)
def test_every_change_is_named_both_ways_and_never_by_its_path(name):
    study = model.loads(TYPED)
    edited = CHANGES[name](study)
    for phrases in (differences(edited, study, True), differences(study, edited, True)):
        assert phrases and not re.search(r"[a-z]\.[a-z]|_|None|\{", " ".join(phrases)), phrases
    assert differences(edited, edited) == []


def test_default_names_say_what_differs_and_are_never_taken():
    study = gibson_wexler()
    assert default_name(study, study) == "Baseline"
    assert default_name(keep(study, "Baseline"), study) == "Baseline (2)"
    endless = model.with_setting(study, "learner.examples", "limit")
    assert default_name(endless, study) == "Sentences heard before maturity: no limit"


def test_the_reports_hold_each_scenarios_own_run():
    study = model.with_settings(
        model.load("figure-3"),
        [("scenarios.short", {"learner.examples": 20, "population.generations": 40}), ("scenarios.same", {})],
    )
    expected = model.run(model.scenario(study, "short")).shares[:, 1]
    report = scripting.report(model.with_setting(study, "view.scenarios.hidden", ["same"]), "scenarios")
    assert report.table.columns == ["generation", "now", "scenario: short"]
    assert [row[2] for row in report.table.rows()] == expected.tolist()
    now, short, same = finish(comparison(study)).table.rows()
    assert short[:3] == ["short", 40, expected[-1]] and same[2] == now[2]
    assert short[4] == "Sentences heard before maturity: 20 (now 64); Generations: 40 (now 30)"


@pytest.mark.parametrize(("example", "label"), [("figure-3", "L2"), ("figure-11", "+V2")])
def test_runs_are_compared_by_the_main_change(example, label):
    assert scripting.report(model.load(example), "scenarios").chart.y.label == f"Share with {label}"


def test_a_command_runs_a_scenario_and_compares_them_all(tmp_path, capsys):
    study = model.with_setting(model.load("figure-3"), "scenarios.short", {"learner.examples": 20})
    model.save(study, file := str(tmp_path / "s.toml"))

    def output(*arguments):
        assert main(["run", *arguments]) == 0
        return capsys.readouterr().out

    alone = output("figure-3", "--set", "learner.examples=20", "--set", "input.noise=0.1")
    assert output(file, "--set", "input.noise=0.1", "--scenario", "short") == alone
    made = output("figure-3", "--set", "scenarios.short={learner.examples=20}", "--table", "scenarios")
    assert output(file, "--table", "scenarios") == made and "rather than 84.8%" in made
    assert main(["run", file, "--scenario", "shorts"]) != 0
    assert 'did you mean "short"' in capsys.readouterr().err
