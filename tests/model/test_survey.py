"""Groups of effects, tipping points, and results that arrive in parts."""

import math

import numpy as np
import pytest

import model
from model.analyses import other_theories
from model.analyses.effects import Lever, differences, sentence_effects, tipping, tipping_point
from model.analyses.effects.survey import survey
from model.history.comparison import compare
from model.history.goals import observed, until_explained
from model.history.other_theories import by_fit
from model.space.regeneration import generated
from model.study import edits
from model.study.paths import describe
from model.study.view import Observable
from model.work import finish, realised
from tests.model.test_other_theories import PLANTED, retyped, small, with_data
from tests.studies import french, rare_triggers, study_of

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NEW = Observable(speakers="0")


def competing(generations=10, p=0.01, **sections):
    """In the limit, each generation multiplies the odds of 0 by (30 / 100) / (20 / 90)."""
    sentences = [
        {"text": "old", "masks": ["1"], "weight": 20, "tags": ["t"]},
        {"text": "new", "masks": ["0"], "weight": "60 * r"},
        {"text": "both", "masks": ["*"], "weight": 70},
    ]
    document = {
        "space": {"parameters": ["p"], "sentences": sentences},
        "rates": {"r": 0.5},
        "learner": {"kind": "reward-penalty", "examples": "limit"},
        "population": {"start": {"0": p, "1": 1 - p}, "generations": generations},
    }
    return study_of(document | sections)


def tipping_weight_of_old(generations=10, p=0.01):
    advantage = 0.3 / ((1 - p) / p) ** (1 / generations)
    return 70 * advantage / (1 - advantage)


def partials(work):
    return [realised(each.partial) for each in work if each.partial is not None]


@pytest.fixture
def slow_runs(monkeypatch):
    """The studies that are run, when every run counts as slow."""
    runs, evolve = [], differences.evolve
    monkeypatch.setattr(tipping, "QUICK_RUN", 0)
    monkeypatch.setattr(differences.sweeps, "batch_size", lambda study: 1)
    monkeypatch.setattr(differences, "evolve", lambda study: runs.append(study) or evolve(study))
    return runs


def test_each_unit_has_a_group_of_its_own():
    found = finish(survey(competing(), NEW))
    paths = {group.kind: {group.lever(k).setting.path for k in range(len(group))} for group in found.groups}
    assert list(paths) == ["sentences", "weights", "rates", "shares"]
    assert "input.tags.t" in paths["weights"] and paths["rates"] == {"rates.r"}
    assert {"input.noise", "population.start.0"} <= paths["shares"]
    for group in found.groups:
        assert (np.diff(np.abs(group.points)) <= 1e-9).all()
    for path in ("space.sentences.old.weight", "input.tags.t"):
        scale = 20 if path.startswith("input") else 1
        assert found.tippings[path].value * scale == pytest.approx(tipping_weight_of_old(), rel=1e-8)


def test_the_ranking_comes_before_the_tipping_points():
    stages = [(len(each.groups), len(each.tippings)) for each in partials(survey(competing(), NEW))]
    assert stages[0] == (1, 0) and (4, 0) in stages and stages == sorted(stages)


def test_a_batch_of_values_agrees_with_single_runs():
    study = french("Old French", generations=5, examples=16)
    counted = Observable(sentences=("X s V",), among=("X s V", "X V s"))
    for lever in (Lever.of_sentence(study, 6), Lever(describe(study, "input.noise"))):
        found = finish(differences.in_batches(lever, counted, [0.1, 0.5, 0.9]))
        assert list(found.values()) == pytest.approx(list(map(differences.by_runs(lever, counted), found)))
        assert len(found) == 3


@pytest.mark.parametrize("effect", [-1.0, 1.0, 0.0, math.nan])
def test_a_slow_search_is_short_and_right_whatever_the_slope_says(slow_runs, effect):
    point = finish(tipping_point(Lever.of_sentence(competing(), 0), NEW, effect))
    assert point.value == pytest.approx(tipping_weight_of_old(), rel=1e-8)
    assert len(slow_runs) < 20


def test_a_slow_search_looks_closer_at_a_near_miss(slow_runs, monkeypatch):
    def hump(offset):
        return 0.1 + 0.45 * math.exp(-(((offset - 2.4) / 1.4) ** 2))

    monkeypatch.setattr(tipping, "by_runs", lambda lever, observable: hump)
    point = finish(tipping_point(Lever.of_sentence(competing(), 0), NEW, 1e-9))
    assert math.log(point.value / 20) == pytest.approx(2.4 - 1.4 * math.sqrt(math.log(0.45 / 0.4)))


def test_simulated_effects_come_a_round_at_a_time():
    study = model.with_setting(rare_triggers(examples=20), "population", {"size": 30, "generations": 2})
    early = partials(sentence_effects(study, NEW))
    assert [int(each.untried.sum()) for each in early[:5]] == [3, 2, 1, 0, 0]
    pairs = list(differences.paired_slopes(Lever.of_sentence(study, 0), NEW))
    slopes = [pair.slope for pair in pairs]
    assert early[3].values[0] == slopes[0] and math.isnan(early[3].errors[0])
    assert early[-1].values[0] == pytest.approx(np.mean(slopes))
    chance, bias = np.std(slopes, ddof=1) / math.sqrt(len(slopes)), (pairs[0].bias + pairs[1].bias) / 2
    assert early[-1].errors[0] == pytest.approx(math.hypot(chance, bias))


def test_a_finished_change_offers_its_middle():
    study = competing(generations=40)
    assert finish(survey(study, NEW)).mid_change == math.ceil(math.log(99) / math.log(1.35))
    asked = model.with_setting(study, "view.what_if.generation", 16)
    assert finish(survey(until_explained(asked), NEW)).mid_change is None
    assert (
        until_explained(model.with_setting(study, "view.what_if.generation", 99)).population.generations == 40
    )


def test_a_new_parameter_does_not_become_the_outcome():
    wider = edits.add_parameter(edits.add_parameter(french()))
    assert wider.space.describe(observed(wider).speakers) == "+V2"
    rules = "parameters OV\nS -> V O | flip if OV\n"
    study = edits.with_rules(
        study_of({"space": {"rules": rules}}), generated(rules.replace("s OV", "s OV Z"))
    )
    assert study.space.describe(observed(study).speakers) == "+OV"


def test_a_ranking_of_theories_grows():
    early = partials(other_theories.by_outcome(study_of(small()), Observable(speakers="*1")))
    counts = [len(each.theories) for each in early]
    assert counts == sorted(counts) and counts[0] < counts[-1] == early[0].listed == 16


def test_too_many_theories_give_way_to_those_of_the_leading_sentences(monkeypatch):
    study, outcome = french("Old French", generations=20, examples=64), Observable(speakers="+V2")
    assert finish(other_theories.worth_amending(study, outcome)) == ()
    monkeypatch.setattr(model.limits, "THEORIES", 50)
    monkeypatch.setattr(other_theories, "_FIRST_TRIED", 15)
    assert finish(other_theories.worth_amending(study, outcome)) == ("wh V S O", "X V s")


@pytest.mark.parametrize("dispersion", ["estimate", 7])
def test_a_change_in_fit_is_that_of_the_comparison_of_rivals(dispersion, tmp_path):
    document = with_data(noise=0.13, dispersion=dispersion)
    found = finish(by_fit(study_of(document)))
    best = found.theories[0].amendment
    assert (best.before.text, best.old, best.new) == PLANTED
    model.save(study_of(retyped(document)[PLANTED]), tmp_path / "rival.toml")
    both = finish(
        compare(model.with_setting(study_of(document), "history.rivals", [str(tmp_path / "rival.toml")]))
    )
    assert found.dispersion == pytest.approx(both.dispersion) and both.dispersion > 1
    assert found.change(found.theories[0]) == pytest.approx(
        both.model("rival.toml").aic - both.model("study").aic
    )


def test_every_neighbour_of_a_space_of_rules_can_be_adopted():
    study = study_of(
        {"space": {"rules": "parameters OV Z\nS -> V O | flip if OV\n"}, "learner": {"examples": 3}}
    )
    for theory in finish(other_theories.by_outcome(study, Observable(speakers="+OV"))).theories:
        adopted = other_theories.adopted(study, theory.amendment)
        assert not adopted.space.rules
        if not theory.verdict.problem:
            share = model.run(adopted).shares[-1] @ study.space.matching("+OV")
            assert share == pytest.approx(theory.verdict.score)
