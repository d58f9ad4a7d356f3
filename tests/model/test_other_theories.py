"""Neighbouring theories, against separate runs of tables that are typed out afresh."""

import copy
import math
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import model
from model.analyses.other_theories import by_outcome, neighbours_of
from model.history.comparison import compare
from model.history.other_theories import by_fit
from model.space.rules import gibson_wexler as gibson_wexler_rules
from model.study import edits
from model.study.view import Observable
from model.work import finish
from tests import oracle
from tests.studies import french, study_of
from tests.theories import WORD_ORDER, random_theory

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SECOND = Observable(speakers="*1")
SMALL = {
    "parameters": ["a", "b"],
    "sentences": [
        {"text": "one", "masks": ["1*"], "weight": 2},
        {"text": "two", "masks": ["*1", "00"], "costs": [2, 1], "tags": ["t"]},
        {"text": "three", "masks": ["*0"]},
    ],
}
TWO = {
    "parameters": ["p"],
    "sentences": [{"text": "first", "masks": ["0"]}, {"text": "second", "masks": ["1"]}],
}


def small(**sections):
    population = {"start": {"10": 3, "01": 1}, "generations": 4} | sections.pop("population", {})
    return {"space": copy.deepcopy(SMALL), "learner": {"examples": 6}, "population": population} | sections


def retyped(document):
    """Every neighbour of a table of masks over switches: (sentence, old, new) -> its document."""
    found = {}
    for s, sentence in enumerate(document["space"]["sentences"]):
        for k, old in enumerate(sentence["masks"]):
            for new in {old[:p] + sign + old[p + 1 :] for p in range(len(old)) for sign in "01*"} - {old}:
                other = copy.deepcopy(document)
                other["space"]["sentences"][s]["masks"][k] = new
                found[sentence["text"], old, new] = other
    return found


def by_edit(ranking):
    return {(each.amendment.before.text, *each.amendment[2:4]): each for each in ranking.theories}


def last_share(study, speakers):
    return model.run(study).shares[-1] @ study.space.matching(speakers)


def test_french():
    study = french("Old French", generations=20, examples=128)
    found = finish(by_outcome(study, Observable(speakers="-V2")))
    assert len(found.theories) == 110
    assert found.own.score == pytest.approx(0.004677, abs=5e-7)
    first = found.theories[0]
    assert (first.amendment.before.text, *first.amendment[2:4]) == ("wh V S O", "*1***", "*0***")
    assert first.verdict.score == pytest.approx(0.959594, abs=5e-7)
    assert first.alteration == (16, 16, True, False)
    assert not by_edit(found)["wh V S O", "*1***", "*****"].alteration.alters_start
    changes = [abs(each.verdict.score - found.own.score) for each in found.theories]
    assert changes == sorted(changes, reverse=True)


@pytest.mark.parametrize(
    "sections",
    [
        {},
        {"learner": {"examples": "limit", "single_value": False}},
        {"learner": {"examples": 9, "preference": "elegance", "eagerness": 0.8}},
        {"learner": {"examples": 9, "preference": "subset"}},
        {"learner": {"kind": "reward-penalty", "examples": 20, "rate": 0.1}},
        {"learner": {"kind": "reward-penalty"}},
        {"learner": {"kind": "selectional"}},
        {"learner": {"kind": "per-parameter"}, "population": {"generations": 1}},
        {"learner": {"kind": "per-parameter", "examples": 20}, "population": {"children": 50}},
        {"learner": {"kind": "batch", "examples": 5}, "population": {"children": 50}},
        {"population": {"size": 30, "replicates": 3}, "seed": 5},
        {"population": {"learns_from": "teacher"}},
        {"input": {"overlap": {"grammars": ["10", "01"], "share": 0.7}, "noise": 0.1}},
        {"rates": {"r": 0.3}, "input": {"tags": {"t": "2 * r"}, "weights": {"01": {"one": "1 - r"}}}},
        {"communities": {"town": {"start": {"11": 1}, "hears": {"town": 2, "farm": 1}}, "farm": {}}},
        {
            "events": {
                "fashion": {"generation": 1, "path": "space.sentences.two.weight", "value": 7},
                "school": {"generation": 2, "path": "learner.examples", "value": 20},
            }
        },
    ],
    ids=str,
)
def test_each_is_a_separate_run(sections):
    document = small(**sections)
    study, expected = study_of(document), retyped(document)
    found = by_edit(finish(by_outcome(study, SECOND)))
    assert found.keys() == expected.keys()
    for key, other in expected.items():
        typed = study_of(other)
        assert found[key].verdict.score == pytest.approx(last_share(typed, "*1"), abs=1e-12), key
        assert edits.amend(study, found[key].amendment) == typed


def test_the_cue_learner():
    document = {"space": TWO, "learner": {"kind": "cue", "examples": 9}, "population": {"generations": 3}}
    found = by_edit(finish(by_outcome(study_of(document), Observable(speakers="1"))))
    for key, other in retyped(document).items():
        assert found[key].verdict.score == pytest.approx(last_share(study_of(other), "1"), abs=1e-12)


@pytest.mark.parametrize("seed", range(12))
def test_random_theories_against_exact_fractions(seed):
    document = random_theory(seed, most=8, sentences=3, examples=3)
    study, before = study_of(document), oracle.languages_of(document)
    found = finish(by_outcome(study, Observable(speakers=study.space.key(len(before) - 1))))
    assert found.theories
    for change, verdict, alteration in found.theories:
        other = copy.deepcopy(document)
        sentence = other["space"]["sentences"][study.space.sentence(change.before.text)]
        if "when" in sentence:
            assert change.old in sentence["when"] and change.new in change.after.when
            sentence["when"] = change.after.when.replace("always", "*" * study.space.width)  # for the oracle
        else:
            sentence["masks"][sentence["masks"].index(change.old)] = change.new
        after = oracle.languages_of(other)
        altered = {g for g in before if set(before[g]) != set(after[g])}
        assert alteration.gained + alteration.lost == len(altered)
        assert alteration.alters_start == bool(altered & set(document["population"]["start"]))
        if any(after[g] for g in document["population"]["start"]):
            assert verdict.score == pytest.approx(float(oracle.step(other)[-1]), abs=1e-12)
            assert verdict.score == pytest.approx(model.run(study_of(other)).shares[-1, -1], abs=1e-12)
        else:
            assert "silent" in verdict.problem


def word_order(**sentence):
    space = {"parameters": [*WORD_ORDER["parameters"][:2], "drop"], "sentences": [{"text": "s", **sentence}]}
    return study_of({"space": space})


def conditions_near(when):
    return [each.after.when for each in neighbours_of(word_order(when=when).space)]


def test_a_condition_has_the_neighbours_of_its_mask():
    assert conditions_near("order=SVO and -drop") == [
        "order=SOV and -drop",
        "order=VSO and -drop",
        "-drop",
        "order=SVO and -V2 and -drop",
        "order=SVO and +V2 and -drop",
        "order=SVO and +drop",
        "order=SVO",
    ]
    masks = [each.new for each in neighbours_of(word_order(masks=["1*0"]).space)]
    assert masks == ["0*0", "2*0", "**0", "100", "110", "1*1", "1**"]
    assert conditions_near("1*0 or V2")[:7] == [f"{mask} or V2" for mask in masks]


def test_other_alternatives_stay_as_they_were_typed():
    assert "SVO  AND V2 or -drop or not(VSO)" in conditions_near("SVO  AND V2 OR drop or not(VSO)")
    assert "(V2 or drop) or order=SOV" in conditions_near("((V2 or drop) or VSO)")
    assert "(+V2 or -drop) or VSO" in conditions_near("(V2 or drop) or VSO")


def test_sets_of_values_brackets_and_constants():
    assert conditions_near("order!=SOV")[:4] == ["order=SOV", "order=SVO", "order=VSO", "always"]
    assert conditions_near("not (V2 and drop)")[-4:] == [
        "not (-V2 and +drop)",
        "-drop",
        "not (+V2 and -drop)",
        "-V2",
    ]
    assert len(conditions_near("always")) == 7
    assert conditions_near("never") == []


@pytest.mark.parametrize(
    "when, costs",
    [("(V2 or drop) and SVO or VSO", [3, 1]), ("(V2 or drop) and SVO", [3]), ("V2 or SOV", [1, 2])],
)
def test_conditions_keep_their_costs(when, costs, tmp_path):
    study = word_order(when=when, costs=costs)
    for change in neighbours_of(study.space):
        count = 2 if change.new == "+V2 or +drop" else 1
        assert change.after.costs == tuple(costs) * count
        model.save(amended := edits.amend(study, change), tmp_path / "a.toml")
        assert model.load(tmp_path / "a.toml").space == amended.space


def test_a_theory_in_which_nobody_speaks_comes_last():
    study = study_of({"space": TWO, "population": {"start": "0", "generations": 2}})
    *others, last = finish(by_outcome(study, Observable(speakers="1"))).theories
    assert (last.amendment.before.text, last.amendment.new) == ("first", "1")
    assert math.isnan(last.verdict.score) and "every speaker is silent" in last.verdict.problem
    assert len(others) == 3 and not any(each.verdict.problem for each in others)


def test_sentences_as_the_outcome():
    document = small()
    found = by_edit(finish(by_outcome(study_of(document), Observable(sentences=("one",)))))
    for key, other in retyped(document).items():
        shares = model.run(study_of(other)).shares[-1]
        weights = {"one": 2, "two": 1, "three": 1}
        languages = list(oracle.languages_of(other).values())
        said = [2 * ("one" in own) / (sum(map(weights.get, own)) or 1) for own in languages]
        expected = shares @ said / (shares @ list(map(bool, languages)))
        assert found[key].verdict.score == pytest.approx(expected, abs=1e-12)


def test_every_community_and_the_outsiders_are_marked():
    arrival = {"generation": 2, "path": "input.contact.share", "value": 0.1}
    document = small(
        communities={"town": {"start": {"00": 1}}, "farm": {"start": {"10": 1}}},
        input={"contact": {"mix": {"11": 1}}},
        events={"arrival": arrival},
    )
    found = by_edit(finish(by_outcome(study_of(document), SECOND)))
    assert found["two", "00", "01"].alteration == (0, 1, True, False)
    assert found["one", "1*", "10"].alteration == (0, 1, False, True)
    assert found["two", "*1", "11"].alteration == (0, 1, False, False)  # nobody has the population's start


def test_rules_are_amended_as_their_table_and_never_dropped_unasked():
    study = study_of({"space": {"rules": gibson_wexler_rules()}, "population": {"generations": 3}})
    found = finish(by_outcome(study, Observable(speakers="+V2"), ["S V"]))
    assert {each.amendment.old for each in found.theories} == set(
        study.space.masks_of(study.space.sentence("S V"))
    )
    for change, verdict, _ in found.theories:
        amended = edits.amend(edits.as_table(study), change)
        assert verdict.score == pytest.approx(last_share(amended, "+V2"), abs=1e-12)
    with pytest.raises(model.StudyError, match="first turn the rules into a table"):
        edits.amend(study, found.theories[0].amendment)


def test_an_amendment_keeps_later_edits():
    study = study_of(small())
    first, second, *_ = neighbours_of(study.space)
    heavier = model.with_setting(study, "space.sentences.one.weight", 9)
    amended = edits.amend(heavier, first)
    assert amended.space.sentences[0].weight == 9 and amended.space.masks_of(0) == ("0*",)
    with pytest.raises(model.StudyError, match="has changed since"):
        edits.amend(amended, second)
    with pytest.raises(model.StudyError, match="parameters have changed"):
        edits.amend(edits.reorder_parameters(study, [1, 0]), first)


@pytest.mark.parametrize("source", ["built-in", "linked"])
def test_a_table_from_elsewhere_stays_amended_through_events_and_saving(source, tmp_path):
    study = french("Old French", generations=4, examples=30)
    if source == "linked":
        model.export_space(study, tmp_path / "table.csv", "masks")
        study = model.with_setting(study, "space.file", str(tmp_path / "table.csv"))
    event = {"generation": 1, "path": 'space.sentences."X V s".weight', "value": 5}
    study = model.with_setting(study, "events.fashion", event)
    found = finish(by_outcome(study, Observable(speakers="-V2"), ["wh V S O"]))
    change, verdict, _ = found.theories[0]
    model.save(edits.amend(study, change), tmp_path / "amended.toml")
    reopened = model.load(tmp_path / "amended.toml")
    assert reopened.space.masks_of(2) == (change.new,)
    assert last_share(reopened, "-V2") == pytest.approx(verdict.score, abs=1e-12)
    assert abs(verdict.score - found.own.score) > 0.01


def test_too_much_is_refused_quickly():
    colag = study_of({"space": {"builtin": "colag"}})
    began = time.process_time()
    with pytest.raises(model.StudyError, match="past the limit of 20,000; try the neighbours of only some"):
        next(by_outcome(colag, Observable(speakers="+NS")))
    assert time.process_time() - began < 3
    slow = french(generations=10**4, kind="per-parameter", examples=10**5)
    with pytest.raises(model.StudyError, match="110 theories × 10,000 generations"):
        next(by_outcome(slow, Observable(speakers="+V2")))


def test_executors_give_the_same_and_progress_only_rises():
    study = study_of(small())
    expected = finish(by_outcome(study, SECOND)).theories
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert finish(by_outcome(study, SECOND, executor=pool)).theories == expected
    with ThreadPoolExecutor(2) as pool:
        assert finish(by_outcome(study, SECOND, executor=pool)).theories == expected
        for executor in (None, pool):
            fractions = [progress.fraction for progress in by_outcome(study, SECOND, executor=executor)]
            assert np.diff(fractions).min() > -1e-12 and fractions[-1] == pytest.approx(1)


PLANTED = ("three", "*0", "10")


def with_data(noise=0.1, **history):
    """The small table, with counts that one of its neighbours would give."""
    truth = study_of(retyped(small(input={"noise": 0.1}))[PLANTED])
    shares = model.run(truth).shares[:, 1::2].sum(axis=1)
    rows = [[1200 + 25 * t, round(10**6 * share), 10**6] for t, share in enumerate(shares)]
    return small(input={"noise": noise}, history={"rows": rows, "observe": {"speakers": "*1"}} | history)


def deviance(document):
    _, counts, totals = np.array(document["history"]["rows"]).T
    expected = totals * model.run(study_of(document)).shares[:, 1::2].sum(axis=1)
    rest = totals - counts
    return 2 * (counts @ np.log(counts / expected) + rest @ np.log(rest / (totals - expected)))


def test_fit_finds_the_planted_theory():
    document = with_data()
    found = finish(by_fit(study_of(document), refit=True))
    assert next(iter(by_edit(found))) == PLANTED and not found.is_refitted
    assert found.own.score == pytest.approx(deviance(document))
    for key, other in retyped(document).items():
        assert by_edit(found)[key].verdict.score == pytest.approx(deviance(other), abs=1e-6)


def test_free_settings_are_held_at_the_study_s_own_fit():
    document = with_data(0.5, free=["input.noise"])
    found = finish(by_fit(study_of(document)))
    (estimate,) = finish(compare(study_of(document))).model("study").estimates
    assert found.own.values == pytest.approx([estimate.value], abs=1e-6) and not found.is_refitted
    for key, other in retyped(document | {"input": {"noise": found.own.values[0]}}).items():
        assert by_edit(found)[key].verdict.score == pytest.approx(deviance(other), abs=1e-6)


def test_refitting_is_each_theory_s_own_fit():
    document = with_data(0.5, free=["input.noise"])
    found = finish(by_fit(study_of(document), refit=True, sentences=["three"]))
    assert found.is_refitted and next(iter(by_edit(found))) == PLANTED
    assert found.theories[0].verdict.values == pytest.approx([0.1], abs=1e-4)
    for key, theory in by_edit(found).items():
        own = finish(compare(study_of(retyped(document)[key]))).model("study")
        assert theory.verdict.score == pytest.approx(own.misfit, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("refit", [False, True])
def test_a_silent_theory_has_no_fit(refit):
    history = {"rows": [[0, 1, 90], [25, 9, 90]], "observe": {"speakers": "1"}, "free": ["input.noise"]}
    study = study_of({"space": TWO, "population": {"start": "0"}, "history": history})
    last = finish(by_fit(study, refit)).theories[-1]
    assert math.isnan(last.verdict.score) and "every speaker is silent" in last.verdict.problem


@pytest.mark.parametrize("refit", [False, True])
def test_a_fitted_start_is_a_starting_language(refit):
    history = {
        "rows": [[0, 40, 90], [25, 45, 90]],
        "observe": {"speakers": "1"},
        "free": ["population.start.1"],
    }
    study = study_of({"space": TWO, "population": {"start": "0"}, "history": history})
    assert by_edit(finish(by_fit(study, refit)))["first", "0", "*"].alteration.alters_start
