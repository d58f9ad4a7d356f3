import numpy as np
import pytest

import model
from model import observables
from model.analyses.ensembles import fixation
from model.observables import run_sentences
from model.study import edits, files
from model.study.phases import in_force
from model.study.saving import dumps
from model.study.view import Observable
from tests.studies import gibson_wexler, two_grammars

BASE = gibson_wexler("L1", examples=30, generations=8)


@pytest.mark.parametrize("learner", [{}, {"kind": "reward-penalty", "rate": 0.2}])
def test_a_large_finite_population_approaches_the_infinite_one(learner):
    study = model.with_settings(
        gibson_wexler("L1", examples=30, generations=4, **learner), [("population.replicates", 3)]
    )
    misses = [
        np.abs(
            model.run(model.with_setting(study, "population.size", size)).detail - model.run(study).detail
        ).max()
        for size in (20, 50_000)
    ]
    assert misses[1] < 0.02 < misses[0]


def test_neutral_drift_fixes_as_wright_and_fisher_say():
    changes = [("population.size", 10), ("population.replicates", 4000)]
    found = fixation(
        model.run(model.with_settings(two_grammars(0, 0, 0.3, generations=200, examples=1), changes))
    )
    assert found.chance(0) == pytest.approx(0.3, abs=0.025)
    from scipy.stats import binom

    inner = np.arange(1, 10)
    waits = np.linalg.solve(np.eye(9) - binom.pmf(inner, 10, inner[:, None] / 10), np.ones(9))
    assert found.generations.mean() == pytest.approx(waits[2], rel=0.05)


def test_one_community_is_the_plain_model():
    assert (
        model.run(model.with_setting(BASE, "communities.all", {})).shares.tolist()
        == model.run(BASE).shares.tolist()
    )


def test_hearing_a_neighbour_is_contact_with_it():
    communities = {"home": {"hears": {"home": 3, "away": 1}}, "away": {"start": "L5"}}
    run = model.run(model.with_setting(BASE, "communities", communities))
    contact = model.with_setting(BASE, "input.contact", {"share": 0.25, "mix": "L5"})
    assert run.detail[1, 0, 0] == pytest.approx(model.run(contact).shares[1])
    assert run.detail[:, 0, 1] == pytest.approx(
        model.run(model.with_setting(BASE, "population.start", "L5")).shares
    )
    assert run.shares == pytest.approx(run.detail[:, 0].mean(axis=1))
    assert run_sentences(run, heard=True, community=0)[0] == pytest.approx(
        run_sentences(model.run(contact), heard=True)[0]
    )


def test_a_change_travels_down_a_line():
    study = edits.lay_out(two_grammars(0.8, 0.4, 1, generations=40, examples="limit"), 5)
    arrivals = (model.run(study).detail[:, 0, :, 1] > 0.5).argmax(axis=0)
    assert (np.diff(arrivals) > 0).all()
    assert files.loads(dumps(study)) == study
    renamed = edits.rename_communities(study, {"place 2": "York"})
    assert model.run(renamed).detail.tolist() == model.run(study).detail.tolist()


@pytest.mark.parametrize(
    ("learner", "within"), [({}, 1e-14), ({"kind": "per-parameter", "rate": 0.2}, 0.008)]
)
def test_one_teacher_mixes_what_pure_teachers_teach(learner, within):
    study = gibson_wexler({"L1": 1, "L5": 3}, examples=30, generations=1, input={"noise": 0.1}, **learner)
    study = model.with_setting(study, "population.children", 50_000)
    pure = model.run_many(study, np.eye(8)[[0, 4]]).shares[:, 1]
    taught = model.run(model.with_setting(study, "population.learns_from", "teacher")).shares[1]
    assert taught == pytest.approx([0.25, 0.75] @ pure, abs=within)
    assert taught != pytest.approx(model.run(study).shares[1], abs=within)


def test_an_event_changes_the_run_from_its_generation():
    event = {"generation": 3, "path": "input.contact", "value": {"share": 0.5, "mix": {"L5": 1}}}
    study = model.with_setting(BASE, "events.arrival", event)
    shares, before = model.run(study).shares, model.run(BASE).shares
    assert shares[:4].tolist() == before[:4].tolist()
    later = model.with_setting(BASE, event["path"], event["value"])
    assert shares[3:] == pytest.approx(model.run_many(later, before[3:4]).shares[0, :6])
    assert model.run(edits.reorder_parameters(study, [2, 0, 1])).shares == pytest.approx(shares)
    assert files.loads(dumps(study)) == study


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (
            "events.e",
            {"generation": 1, "path": "population.start", "value": "L1"},
            "events.e.path: an event can",
        ),
        ("events.e", {"generation": 1, "path": "input.noise", "value": 2}, "events.e: input.noise: must be"),
        ("communities.a.hears", {"b": 1}, 'communities.a.hears: there is no community "b"'),
        ("communities.a.hears", {"a": 0}, "communities.a.hears: must hear somebody"),
    ],
)
def test_bad_communities_and_events(path, value, message):
    with pytest.raises(model.StudyError, match=message):
        model.run(model.with_setting(BASE, path, value))


def drifting(**changes):
    study = two_grammars(0, 0, 0.5, generations=10, examples=1)
    return model.with_settings(study, [("population.size", 20), *changes.items()])


def test_the_seed_decides_the_drift():
    first, again, other = (model.run(drifting(seed=seed)).detail for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_a_grammar_that_is_fixed_from_the_start_has_not_become_so():
    found = fixation(model.run(drifting(**{"population.start": "0"})))
    assert set(found.grammars.tolist()) == {-1}


def test_an_event_is_in_force_from_its_own_generation():
    study = model.with_setting(BASE, "events.e", {"generation": 3, "path": "input.noise", "value": 0.5})
    assert [in_force(study, t).input.noise for t in (2, 3, 4)] == [0, 0.5, 0.5]


def test_sentence_shares_do_not_depend_on_how_many_generations_are_taken_at_once(monkeypatch):
    communities = {"a": {"start": "L1", "hears": {"a": 3, "b": 1}}, "b": {"start": "L5"}}
    event = {"generation": 4, "path": "communities.a.hears.b", "value": 9}
    study = model.with_settings(
        gibson_wexler(examples=8), [("communities", communities), ("events.e", event)]
    )
    run = model.run(study)
    observable = Observable(sentences=study.space.texts[:1], among=study.space.texts[:9])
    heard, said = run_sentences(run, True, 0), observables.measured(run, observable)
    monkeypatch.setattr(observables, "_AT_ONCE", 500)
    assert run_sentences(run, True, 0) == pytest.approx(heard, abs=1e-15)
    assert observables.measured(run, observable) == pytest.approx(said, abs=1e-15)
