"""Spaces with many-valued, dependent and excluded parameters, against the oracle's exact fractions."""

import random

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import model
from model.analyses import contrast
from model.analyses.children import lives
from model.analyses.learnability import learnability, parameter_flow
from model.analyses.newton import Dynamics
from model.analyses.pupils import pupils_of_target
from model.analyses.success import goal_of
from model.learners import per_parameter
from model.learners.cohort import Nursery
from model.work import finish
from tests import oracle
from tests.studies import study_of
from tests.theories import WORD_ORDER, random_condition, random_theory

CHILDREN = 20_000
TRIGGERING = [
    {"greedy": greedy, "single_value": single} for greedy in (True, False) for single in (True, False)
]


def chances_heard(document):
    return oracle.heard(document, oracle.shares_of(document, document["population"]["start"]))


def chances_of_failing(document):
    heard = chances_heard(document)
    languages = oracle.languages_of(document).values()
    return np.array([float(sum(heard[text] for text in heard.keys() - language)) for language in languages])


def assert_simulation_gives(document, expected):
    study = study_of(document)
    heard = np.array(list(chances_heard(document).values()), dtype=float)
    sums, squares = Nursery(study.learner, study.space, heard).adults((5,), CHILDREN, study.learner.examples)
    mean = sums / CHILDREN
    error = np.sqrt(np.maximum(squares / CHILDREN - mean**2, 1 / CHILDREN) / CHILDREN)
    assert (np.abs(mean - expected) < 4.5 * error).all()


@pytest.mark.parametrize("seed", range(40))
def test_grammars_their_order_and_conditions(seed):
    document = random_theory(seed, most=60)
    space, grammars = study_of(document).space, oracle.grammars_of(document)
    assert ["".join(map(str, row)) for row in space.values.tolist()] == grammars
    applies = [[oracle.applies(document, g, p) for p in range(space.width)] for g in grammars]
    assert space.grammars.applies.tolist() == applies
    languages = [{space.texts[s] for s in space.languages.of(g)} for g in range(space.size)]
    assert languages == list(oracle.languages_of(document).values())
    chance = random.Random(seed)
    for _ in range(10):
        condition = random_condition(chance, oracle.parameters_of(document), 3)
        expected = [oracle.meets(document, condition, g) for g in grammars]
        assert space.grammars.meeting(condition).tolist() == expected, condition


@pytest.mark.parametrize("examples", [5, "limit"])
@pytest.mark.parametrize("learner", [*TRIGGERING, {"kind": "reward-penalty", "rate": 0.25}])
@pytest.mark.parametrize("seed", range(12))
def test_a_generation(seed, learner, examples):
    document = random_theory(seed, most=9, examples=examples, **learner)
    expected = oracle.step(document)
    assert model.run(study_of(document)).shares[1] == pytest.approx(expected, rel=1e-11, abs=1e-200)


@pytest.mark.parametrize("learner", TRIGGERING)
@pytest.mark.parametrize("seed", range(100, 110))
def test_a_generation_with_a_preference_for_subsets(seed, learner):
    document = random_theory(seed, 30, examples=3, preference="subset", eagerness=0.25, **learner)
    assert model.run(study_of(document)).shares[1] == pytest.approx(oracle.step(document), abs=1e-13)


@pytest.mark.parametrize("success", ["target", "equivalents", "supersets"])
@pytest.mark.parametrize("seed", range(16))
def test_learnability(seed, success):
    document = random_theory(seed, sentences=4, **TRIGGERING[seed % 4 * (seed < 8)])
    grammars, found = oracle.grammars_of(document), finish(learnability(study_of(document), success))
    for k, target in enumerate(found.targets):
        chances, waits = oracle.learnability(document, grammars[target], success)
        assert found.chance[k] == pytest.approx(np.array(chances, dtype=float), rel=1e-11, abs=0)
        assert found.wait[k] == pytest.approx(np.array(waits, dtype=float), rel=1e-11, nan_ok=True)


@pytest.mark.parametrize("learner", [*TRIGGERING, {"kind": "reward-penalty", "rate": 0.25}])
@pytest.mark.parametrize("seed", range(6))
def test_simulated_children_follow_the_exact_chain(seed, learner):
    document = random_theory(seed, examples=5, **learner)
    assert_simulation_gives(document, oracle.step(document))


@pytest.mark.parametrize("reward_only", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_simulated_per_parameter_children_follow_their_rule(seed, reward_only):
    document = random_theory(seed, 8, kind="per-parameter", rate=0.5, reward_only=reward_only, examples=2)
    assert_simulation_gives(document, oracle.per_parameter_adults(document, chances_heard(document)))


def test_a_per_parameter_child_draws_fairly_where_few_combinations_exist():
    parameters = [{"name": name, "values": [f"{name}{k}" for k in range(5)]} for name in "abc"]
    grammars = ["000", "014", "414"]
    sentences = [{"text": "one", "masks": ["0**"]}, {"text": "two", "masks": ["*1*"]}]
    document = {
        "space": {"parameters": parameters, "grammars": grammars, "sentences": sentences},
        "learner": {"kind": "per-parameter", "rate": 0.5, "examples": 2},
        "population": {"start": {"014": 1}},
    }
    assert_simulation_gives(document, oracle.per_parameter_adults(document, chances_heard(document)))


@pytest.mark.parametrize("seed", range(6))
def test_the_batch_and_selectional_learners_end_in_the_grammars_that_fail_least(seed):
    document = random_theory(seed, kind="selectional")
    failing = chances_of_failing(document)
    best = failing == failing.min()
    study = study_of(document)
    assert model.run(study).shares[1] == pytest.approx(best / best.sum())
    batch = model.with_setting(study, "learner", {"kind": "batch", "examples": 5000})
    assert model.run(batch).shares[1, failing < failing.min() + 0.05].sum() == pytest.approx(1)


def test_a_parameter_that_does_not_apply_is_not_drawn():
    study = study_of({"space": WORD_ORDER, "learner": {"kind": "per-parameter", "examples": 0}})
    expected = np.array([2, 1, 1, 2, 1, 1, 2]) / 10  # a grammar with -V2 draws no value for expletives
    assert study.learner.first_guess(study.space) == pytest.approx(expected)
    assert model.run(study).shares[1] == pytest.approx(expected)


@pytest.mark.parametrize("reward_only", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_the_per_parameter_limit_is_the_end_of_the_mean_step(seed, reward_only):
    document = random_theory(seed, 20, 10, kind="per-parameter", reward_only=reward_only)
    grammars, failing = oracle.grammars_of(document), chances_of_failing(document)
    counts = [oracle.count_of(each) for each in oracle.parameters_of(document)]
    places = [(p, value) for p, count in enumerate(counts) for value in range(count)]
    has = np.array([[int(g[p]) == value for p, value in places] for g in grammars])
    applies = np.array([[oracle.applies(document, g, p) for p, _ in places] for g in grammars])
    others = np.array([counts[p] - 1 for p, _ in places])

    def drawn(weights):
        chances = np.where(has & applies, weights, 1).prod(axis=1)
        return chances / chances.sum()

    def mean_step(_, weights):
        after_failure = 0 if reward_only else ~has / others - weights
        steps = (1 - failing)[:, None] * (has - weights) + failing[:, None] * after_failure
        return drawn(weights) @ (applies * steps)

    end = solve_ivp(mean_step, (0, 1e5), 1 / (others + 1), "LSODA", rtol=1e-11, atol=1e-14).y[:, -1]
    assert model.run(study_of(document)).shares[1] == pytest.approx(drawn(end), abs=1e-4)


@pytest.mark.parametrize("seed", range(12))
def test_the_derivative_of_the_per_parameter_limit_agrees_with_differences(seed):
    document = random_theory(seed, 20, 10, kind="per-parameter") | {"input": {"noise": 0.125}}
    study = study_of(document)
    dynamics = Dynamics(study)
    shares = np.random.default_rng(seed).dirichlet(np.full(study.space.size, 3.0))
    directions = np.eye(study.space.size) - shares
    differences = (dynamics(shares + 1e-5 * directions) - dynamics(shares - 1e-5 * directions)) / 2e-5
    assert dynamics.derivative(shares, directions) == pytest.approx(differences, abs=1e-6)


def four_stages(start, **learner):
    values = ["first", "second", "third", "fourth"]
    sentences = [
        {"text": f"only {each}", "when": f"stage={each}", "weight": k + 1} for k, each in enumerate(values)
    ]
    sentences += [{"text": f"not {each}", "when": f"stage!={each}"} for each in values[:2]]
    space = {"parameters": [{"name": "stage", "values": values}], "sentences": sentences}
    population = {"start": dict(zip("0123", start, strict=True)), "generations": 1}
    return study_of({"space": space, "learner": learner, "population": population})


@pytest.mark.parametrize("closed_form", [True, False])
@pytest.mark.parametrize("start", [[1, 2, 3, 4], [0, 0, 1, 0], [1e-30, 1, 0, 1e-12], [1, 0, 0, 1]])
def test_with_one_parameter_the_limit_is_that_of_whole_grammars(start, closed_form, monkeypatch):
    monkeypatch.setattr(per_parameter, "_is_a_list_of_grammars", lambda _: closed_form)
    for kind, reward_only in (("reward-penalty", False), ("selectional", True)):
        found = model.run(four_stages(start, kind="per-parameter", reward_only=reward_only)).shares[1]
        assert found == pytest.approx(model.run(four_stages(start, kind=kind)).shares[1], rel=1e-10, abs=0)


def test_a_limit_with_too_many_values_is_refused():
    parameters = [{"name": "dialect", "values": [f"d{k}" for k in range(300)]}, "V2"]
    space = {"parameters": parameters, "sentences": [{"text": "X V S", "when": "+V2"}]}
    with pytest.raises(model.StudyError, match=r"learner\.examples: 302 values .* a number of sentences"):
        model.run(study_of({"space": space, "learner": {"kind": "per-parameter"}}))


@pytest.mark.parametrize("target", ["order=SOV and -V2", "order=SOV and +V2 and +expletives"])
def test_a_per_parameter_child_converges_without_setting_what_does_not_apply(target):
    learner = {"kind": "per-parameter", "reward_only": True, "rate": 0.02}
    study = study_of({"space": WORD_ORDER, "learner": learner})
    g = study.space.grammar(target)
    goal, times = np.arange(study.space.size) == g, np.array([100_000])
    found = finish(lives(study, study.learner, [pupils_of_target(study, g)], goal, times, stop=True))
    assert (found.converged > 0).all()
    assert 0.98**3 < found.paths.min() < 0.99
    errors = found.errors(study.space, g)
    assert np.isnan(errors).tolist() == [False, False, "-V2" in target]
    assert 0.019 < np.nansum(errors) < 0.06


@pytest.mark.parametrize("seed", range(20))
def test_triggers(seed):
    document = random_theory(seed, 30, 10)
    space, languages = study_of(document).space, oracle.languages_of(document)
    found = contrast.triggers(space)
    assert len(found) == sum(space.grammars.counts)
    for (p, value), sentences in found.items():
        held = {g: int(g[p]) if oracle.applies(document, g, p) else None for g in languages}
        varies = len(set(held.values()) - {None}) > 1
        shown = {text: {held[g] for g in languages if text in languages[g]} for text in space.texts}
        assert [space.texts[s] for s in sentences] == [
            text for text in shown if varies and shown[text] == {value}
        ]


@pytest.mark.parametrize("seed", range(12))
def test_the_moves_to_a_value_add_up_to_the_change_in_its_share(seed):
    document = random_theory(seed, examples=6, **TRIGGERING[seed % 4])
    study, grammars = study_of(document), oracle.grammars_of(document)
    heard = np.array(list(chances_heard(document).values()), dtype=float)
    changes = np.array(oracle.step(document)) - 1 / len(grammars)
    for p, parameter in enumerate(study.space.parameters):
        for value in range(parameter.count):
            toward, away = parameter_flow(study, heard, p, value).sum(axis=1)
            expected = changes[[int(g[p]) == value for g in grammars]].sum()
            assert toward - away == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize("success", ["target", "supersets"])
def test_simulated_children_wait_as_long_as_the_chain_says(success):
    document = {"space": WORD_ORDER, "view": {"learner": {"children": CHILDREN}}}
    study = study_of(document)
    chances, waits = oracle.learnability(document, "010", success)
    mean_wait = sum(chance * wait for chance, wait in zip(chances, waits, strict=True) if chance) / sum(
        chances
    )
    groups, goal = [pupils_of_target(study, 1)], goal_of(study.space, 1, success)
    found = finish(lives(study, study.learner, groups, goal, np.array([2000]), stop=True))
    assert (found.converged >= 0).mean() == pytest.approx(float(sum(chances) / 7), abs=0.015)
    assert found.mean_wait == pytest.approx(float(mean_wait), rel=0.05)


@pytest.mark.parametrize("reward_only", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_rounding_does_not_choose_between_twin_values(seed, reward_only):
    chance = random.Random(seed)
    parameters = [
        {"name": name, "values": chance.sample([f"{name}{k}" for k in range(4)], 4)} for name in "pq"
    ]
    conditions = ["p0 and q0", "p1 and q1", "(p0 or p1 or p2) and q!=q3", "p0 or p1 or q2", "p3 or q0 or q1"]
    weights = [1, 1, *(chance.random() for _ in range(3))]
    sentences = [
        {"text": when, "when": when, "weight": w} for when, w in zip(conditions, weights, strict=True)
    ]
    document = {
        "space": {"parameters": parameters, "sentences": sentences},
        "learner": {"kind": "per-parameter", "reward_only": reward_only},
        "population": {"start": {"p0 and q0": 1, "p1 and q1": 1}, "generations": 1},
    }
    study = study_of(document)
    one, other = model.run(study).shares[1, [study.space.grammar(each) for each in conditions[:2]]]
    assert 0.01 < one == pytest.approx(other, rel=1e-9)
