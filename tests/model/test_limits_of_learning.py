"""The variational learners with no end to childhood, against closed forms and an independent integrator."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import solve_ivp

import model
from model.analyses.equilibria import equilibria, lyapunov
from model.analyses.newton import Dynamics
from model.learners import KINDS
from model.observables import parameter_shares, run_sentences
from model.work import finish
from tests import oracle
from tests.studies import (
    documents,
    french,
    gibson_wexler,
    random_document,
    rare_triggers,
    study_of,
    triggers_for_each,
    two_grammars,
)

VARIATIONAL = ["selectional", "reward-penalty", "per-parameter"]


@pytest.mark.parametrize("kind", VARIATIONAL)
def test_by_default_a_uniform_language_stays_so(kind):
    assert model.run(rare_triggers(kind=kind)).shares[:, 1].tolist() == [1] * 31


@given(st.floats(0, 0.99), st.floats(0, 0.99), st.sampled_from([0, 1e-100, 1e-12, 0.2, 0.5, 0.9, 1]))
def test_one_parameter_is_learned_as_two_grammars_are(a, b, p):
    first, second = (1 - a) * p, (1 - b) * (1 - p)
    shared = model.run(two_grammars(a, b, p, kind="per-parameter")).shares[1, 0]
    assert shared == pytest.approx(first / (first + second), rel=1e-10, abs=0)
    winner = 0.5 if first == second else float(first > second)
    for learner in ({"kind": "selectional"}, {"kind": "per-parameter", "reward_only": True}):
        if first == second or abs(first - second) > 1e-9:
            assert model.run(two_grammars(a, b, p, **learner)).shares[1, 0] == winner


def failing(study):
    heard = run_sentences(model.run(model.with_setting(study, "population.generations", 0)), heard=True)[0]
    return heard @ ~study.space.languages.by_sentence.toarray()


@given(documents())
def test_reward_penalty_ends_where_the_exact_chain_of_a_wandering_learner_does(document):
    document["learner"] = {"greedy": False, "single_value": False, "examples": "limit"}
    study = model.with_setting(study_of(document), "learner.kind", "reward-penalty")
    assert model.run(study).shares[1] == pytest.approx(oracle.step(document), abs=1e-13)


def test_many_small_selectional_steps_approach_the_limit():
    study = gibson_wexler({"L1": 3, "L5": 2}, kind="selectional", generations=1)
    limit = model.run(study).shares[1]
    assert limit.tolist() == np.eye(8)[failing(study).argmin()].tolist()
    slow = {"kind": "selectional", "reward": 0.001, "penalty": 0.001, "examples": 300_000}
    simulated = model.with_settings(study, [("learner", slow), ("population.children", 20)])
    assert model.run(simulated).shares[1] == pytest.approx(limit, abs=0.01)


def test_grammars_that_fail_equally_share_the_weight():
    weights = model.run(french("Old French", kind="selectional", generations=1)).shares[1]
    assert {g: w for g, w in enumerate(weights) if w} == dict.fromkeys(
        [0b01011, 0b01111, 0b11011, 0b11111], 0.25
    )


@pytest.mark.parametrize("reward_only", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_the_per_parameter_limit_is_the_end_of_the_mean_step(seed, reward_only):
    document = random_document(4, 14, seed, grammars=11 if seed % 2 else None)
    learner = {"kind": "per-parameter", "reward_only": reward_only}
    study = study_of(document | {"learner": learner, "population": {"generations": 1}})
    bits, fails = (
        np.array([list(map(int, study.space.bits(g))) for g in range(study.space.size)]),
        failing(study),
    )

    def drawn(weights):
        chances = np.where(bits, weights, 1 - weights).prod(axis=1)
        return chances / chances.sum()

    def mean_step(_, weights):
        after_failure = 0 if reward_only else 1 - bits - weights
        return drawn(weights) @ ((1 - fails)[:, None] * (bits - weights) + fails[:, None] * after_failure)

    end = solve_ivp(mean_step, (0, 2e4), np.full(4, 0.5), "LSODA", rtol=1e-11, atol=1e-14).y[:, -1]
    assert model.run(study).shares[1] == pytest.approx(drawn(end), abs=1e-4)


def test_penalties_reach_two_parameters_only_slowly_and_three_never():
    assert model.run(triggers_for_each(2)).shares[:, -1].tolist() == [1] * 31
    three = triggers_for_each(3)
    assert parameter_shares(three.space, model.run(three).shares[1]) == pytest.approx(0.75, abs=1e-11)
    assert model.run(triggers_for_each(3, reward_only=True)).shares[-1, -1] == 1


@pytest.mark.parametrize("kind", ["reward-penalty", "per-parameter"])
@pytest.mark.parametrize("grammars", [None, 6])
def test_derivatives_agree_with_differences(kind, grammars):
    dynamics = Dynamics(study_of(random_document(3, 12, 5, grammars) | {"learner": {"kind": kind}}))
    size = dynamics.shape[1]
    x = np.random.default_rng(1).dirichlet(np.full(size, 3.0))
    directions = np.eye(size) - x
    differences = (dynamics(x + 1e-5 * directions) - dynamics(x - 1e-5 * directions)) / 2e-5
    assert np.abs(differences).max() > 0.01
    assert dynamics.derivative(x, directions) == pytest.approx(differences, abs=1e-7)


@pytest.mark.parametrize("kind", VARIATIONAL)
def test_the_grammar_with_the_advantage_is_stable(kind):
    found = finish(equilibria(two_grammars(0.6, 0.8, kind=kind))).found
    radii = {round(each.shares[0], 9): each.spectral_radius for each in found}
    assert radii == ({1: 0, 0: 0} if kind == "selectional" else pytest.approx({1: 0.5, 0: 2}))


@pytest.mark.parametrize("kind", ["reward-penalty", "per-parameter"])
def test_in_a_finite_population_each_adult_speaks_one_grammar(kind):
    changes = [("population.size", 10), ("population.replicates", 20_000)]
    shares = model.run(model.with_settings(two_grammars(0.5, 0.5, 0.3, kind=kind), changes)).detail[
        1, :, 0, 0
    ]
    assert set((10 * shares).round(9)) <= set(range(11))
    assert (shares.mean(), shares.var()) == pytest.approx((0.3, 0.3 * 0.7 / 10), rel=0.03)


@pytest.mark.parametrize("kind", VARIATIONAL)
def test_a_large_space_is_counted_as_a_small_one_is(kind, monkeypatch):
    study = french({"11011": 3, "10100": 1}, kind=kind, generations=2, input={"noise": 0.01})
    expected = model.run(study).shares
    monkeypatch.setattr("model.learners.failures._SMALL", 0)
    assert model.run(study).shares == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("old", KINDS)
@pytest.mark.parametrize("new", KINDS)
def test_a_change_of_learner_brings_its_own_maturity_unless_one_is_given(old, new):
    study = rare_triggers(kind=old, examples=7)
    expected = (
        7 if old == new or not {old, new} & set(VARIATIONAL) else "limit" if new in VARIATIONAL else 128
    )
    assert model.with_setting(study, "learner.kind", new).learner.examples == expected
    changes = [("learner.kind", new), ("learner.examples", 9)]
    assert [model.with_settings(study, own).learner.examples for own in (changes, changes[::-1])] == [9, 9]


def test_rounding_does_not_choose_between_twin_parameters():
    study = study_of(random_document(4, 3, 181, grammars=9) | {"learner": {"kind": "per-parameter"}})
    weights = dict(zip(study.space.headings, model.run(study).shares[1], strict=True))
    assert 0.2 < weights["[1101]"] == pytest.approx(weights["[1110]"])


@pytest.mark.parametrize("kind", ["reward-penalty", "per-parameter"])
@pytest.mark.parametrize(("start", "sign"), [("0", 1), ({"0": 0.4, "1": 0.6}, -1)])
def test_the_lyapunov_exponent_at_a_pure_language_is_the_log_of_the_ratio_of_advantages(kind, start, sign):
    sentences = [
        {"text": "a", "masks": ["0"]},
        {"text": "b", "masks": ["1"], "weight": 2},
        {"text": "c", "masks": ["*"], "weight": 3},
    ]
    space = {"parameters": ["V2"], "sentences": sentences}
    study = study_of({"space": space, "learner": {"kind": kind}, "population": {"start": start}})
    assert finish(lyapunov(study)) == pytest.approx(sign * np.log((2 / 5) / (1 / 4)), abs=1e-6)


def verdicts(study):
    return {tuple(each.shares.round(6)): each.stability for each in finish(equilibria(study)).found}


def test_with_reward_only_a_tie_is_no_stable_mix():
    study = two_grammars(0.5, 0.5, kind="per-parameter", reward_only=True)
    assert verdicts(study) == {(1, 0): "stable", (0, 1): "stable", (0.5, 0.5): "unstable"}


def test_a_child_that_rests_on_a_saddle_is_tipped_off_it():
    sentences = [{"text": mask, "masks": [mask]} for mask in ("00", "11")]
    learner = {"kind": "per-parameter", "reward_only": True}
    dynamics = Dynamics(
        study_of({"space": {"parameters": ["p", "q"], "sentences": sentences}, "learner": learner})
    )
    even, toward_00, toward_silence = np.full(4, 0.25), [1.0, 0, 0, -1], [-1.0, 1, 1, -1]
    assert dynamics(even + 1e-4 * np.array(toward_00)).tolist() == [1, 0, 0, 0]
    jump, none = dynamics.derivative(even, np.array([toward_00, toward_silence]))
    assert np.isinf(jump).all() and none == pytest.approx(0)


@pytest.mark.parametrize("lead", [1e-2, 1e-5, 1e-7, 1e-10])
def test_the_least_lead_decides_between_two_far_grammars(lead):
    sentences = [{"text": mask, "masks": [mask]} for mask in ("00", "11")]
    document = {
        "space": {"parameters": ["p", "q"], "sentences": sentences},
        "learner": {"kind": "per-parameter", "reward_only": True},
        "population": {"start": {"00": 1, "11": 1 + lead}, "generations": 1},
    }
    assert model.run(study_of(document)).shares[1].tolist() == [0, 0, 0, 1]
