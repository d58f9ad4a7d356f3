import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import model
from model.analyses import basins, learnability
from model.analyses import two_grammars as section_3
from model.analyses.equilibria import equilibria, lyapunov
from model.analyses.newton import Dynamics
from model.analyses.sweeps import bifurcation, sweep
from model.study import edits
from model.study.sweeps import Varied
from model.work import finish
from tests import oracle
from tests.studies import documents, french, gibson_wexler, study_of, two_grammars


def test_learnability_of_the_three_parameter_space():
    found = finish(learnability.learnability(gibson_wexler()))
    assert found.chance[4] == pytest.approx([2 / 3, 0, 2 / 5, 0, 1, 1, 1, 1], abs=1e-14)
    assert (found.chance < 1 - 1e-12).sum(axis=1).tolist() == [0, 0, 4, 0, 4, 0, 4, 0]
    assert np.isnan(found.wait[4]).tolist() == [False, True, False, True, *[False] * 4]


@given(documents())
def test_learnability_equals_exact_fractions(document):
    study, grammars = study_of(document), oracle.grammars_of(document)
    pure = document | {"input": document["input"] | {"contact": {}, "noise": 0}}
    chain = oracle.chain(pure, oracle.heard(pure, {grammars[0]: 1}))
    size = len(chain)
    chance = [oracle.limit(chain, [int(g == start) for g in range(size)])[0] for start in range(size)]
    chance = [each.limit_denominator(10**60) for each in chance]
    passing = [g for g in range(1, size) if chance[g]]
    waiting = oracle.solve(
        [[(g == h) - chain[h][g] for h in passing] for g in passing], [chance[g] for g in passing]
    )
    found = finish(learnability.learnability(study, targets=[0]))
    assert found.chance[0] == pytest.approx(np.array(chance, dtype=float), abs=1e-14)
    assert found.wait[0, passing] == pytest.approx(
        [float(w / chance[g]) for w, g in zip(waiting, passing, strict=True)]
    )


def test_an_equivalent_grammar_may_count_as_success():
    strict, loose = (
        finish(learnability.learnability(french(), success, [0b11011])).chance[0, 0b01011]
        for success in ("target", "equivalents")
    )
    assert (strict, loose) == (0, 1)


def test_examples_needed_for_a_confidence():
    study = two_grammars(0.9, 0.9)
    chain, first = study.learner.chain(study.space, learnability.target_speech(study, 0)), np.full(2, 0.5)
    assert learnability.examples_needed(chain, first, np.array([True, False]), 0.99) == math.ceil(
        math.log(0.02, 0.9)
    )
    assert learnability.examples_needed(chain, first, np.array([False, True]), 0.99) is None


@pytest.mark.parametrize("learner", [{}, {"single_value": False}, {"greedy": False, "preference": "subset"}])
def test_the_flows_of_a_parameter_add_up_to_its_change(learner):
    study = french("11011", examples=37, **learner)
    up, down = learnability.parameter_flow(study, learnability.target_speech(study, 0b11011), 4).sum(axis=1)
    assert 0.5 + up - down == pytest.approx(model.run(study).shares[1, 1::2].sum())


@pytest.mark.parametrize(
    ("learner", "shares", "radius"),
    [
        ({"single_value": False}, [44028, 405894, 7298, 192586, 42042, 176537, 3780, 127835], 0.826688),
        ({"examples": 64}, [39, 366239, 12, 151360, 85, 341243, 3, 141020], 0.999664),
    ],
)
def test_reference_equilibria(learner, shares, radius):
    (found,) = finish(equilibria(gibson_wexler("L7", **learner))).found
    assert (found.stability, found.spectral_radius) == ("stable", pytest.approx(radius, abs=5e-7))
    assert found.shares * 1e6 == pytest.approx(shares, abs=0.5)


def test_a_slow_equilibrium_is_found_and_slow_transients_are_not_taken_for_one():
    (found,) = finish(equilibria(gibson_wexler("L7"))).found
    assert (found.stability, 0 < 1 - found.spectral_radius < 1e-7) == ("stable", True)
    slower = finish(equilibria(gibson_wexler("L7", examples=400)))
    assert (slower.found, slower.unresolved) == ((), True)


def test_a_true_line_of_equilibria_is_neutral():
    search = finish(equilibria(two_grammars(0.4, 0.4, examples="limit")))
    assert ({each.stability for each in search.found}, search.continuum) == ({"neutral"}, True)


def test_the_boundary_in_the_limit():
    found = finish(equilibria(two_grammars(0.5, 0.75, examples="limit"))).found
    figures = np.array([(each.shares[0], each.spectral_radius, each.half_life) for each in found])
    assert figures == pytest.approx(np.array([(1, 0.5, 1), (0, 2, 1)]))


@settings(max_examples=15)
@given(st.floats(0.02, 0.98), st.floats(0.02, 0.98))
def test_theorem_2_one_stable_fixed_point_and_no_chaos(a, b):
    study = two_grammars(a, b, 0.01, examples=2)
    (found,) = finish(equilibria(study)).found
    quadratic, linear, constant = section_3.theorem_1(*section_3.overlaps(study))
    p = found.shares[0]
    assert quadratic * p**2 + linear * p + constant == pytest.approx(p, abs=1e-12)
    assert found.spectral_radius == pytest.approx(abs(2 * quadratic * p + linear), abs=1e-12)
    assert finish(lyapunov(study, 100)) < 0


def test_the_lyapunov_exponent_at_a_fixed_point_is_its_eigenvalue():
    assert finish(lyapunov(gibson_wexler(single_value=False), 500)) == pytest.approx(
        math.log(0.826688), abs=1e-4
    )


def rotating():
    """Each grammar's speakers mostly say what only the next one and they can parse, and children pick
    that next one.
    """
    sentences = [
        {"text": f"s{k}", "masks": [own, after], "costs": [1, 0]}
        for k, (own, after) in enumerate([("00", "01"), ("01", "10"), ("10", "00")])
    ]
    weights = {"00": {"s2": 0}, "01": {"s0": 0}, "10": {"s1": 0}}
    learner = {"single_value": False, "preference": "elegance", "eagerness": 1, "examples": "limit"}
    space = {"parameters": ["a", "b"], "grammars": ["00", "01", "10"], "sentences": sentences}
    return study_of(
        {"space": space, "learner": learner, "input": {"weights": weights}, "population": {"start": "00"}}
    )


def test_cycles_are_found():
    cycles = [each for each in finish(equilibria(rotating())).found if each.period > 1]
    assert [each.period for each in cycles] == [3]
    assert sorted(cycles[0].orbit[:, 0].round(9).tolist()) == sorted(np.eye(3).tolist())


@pytest.mark.parametrize(
    "study",
    [
        gibson_wexler(examples=64, input={"noise": 0.1, "contact": {"share": 0.2, "mix": "L3"}}),
        gibson_wexler(examples="limit", greedy=False),
        gibson_wexler(examples=10**9),
        french(examples="limit"),
        french(kind="reward-penalty", rate=0.3),
        two_grammars(0.5, 0.7, kind="batch", examples=9),
        two_grammars(0.5, 0.7, kind="cue", cued="second", examples=9),
        edits.lay_out(gibson_wexler("L1", examples=20), 3),
        model.with_setting(french(examples=20), "population.learns_from", "teacher"),
    ],
)
def test_jacobians_against_finite_differences(study):
    dynamics = Dynamics(study)
    x = np.random.default_rng(0).dirichlet(np.full(dynamics.shape[1], 5), dynamics.shape[0]).ravel()
    nudges = 1e-6 * np.eye(len(x))
    assert dynamics.jacobian(x) == pytest.approx(
        (dynamics(x + nudges) - dynamics(x - nudges)) / 2e-6, abs=1e-6
    )


def test_a_simulated_learner_has_no_equilibria_and_says_why():
    with pytest.raises(model.StudyError, match="no exact form"):
        equilibria(gibson_wexler(kind="selectional", examples=128))


def test_basins_of_the_bistable_batch_learner_meet_at_its_unstable_point():
    study = two_grammars(0.5, 0.7, kind="batch", examples=20)
    found, points = finish(basins.basins(study)), finish(equilibria(study)).found
    assert [each.stability for each in points] == ["stable", "stable", "unstable"]
    ends = np.array([each.shares[0] for each in found.attractors])[found.fates[0]]
    assert ((ends > 0.5) == (found.points[0, :, 0] > points[2].shares[0])).all()


def test_slow_cells_are_unsettled():
    found = finish(basins.basins(model.with_setting(gibson_wexler(examples=64), "view.basins.cells", 24)))
    assert set(found.fates.ravel()) == {basins.OUTSIDE, basins.UNSETTLED}


def test_a_bifurcation_of_the_batch_learner():
    varied = Varied(path="learner.examples", values=(1, 40))
    searches = finish(bifurcation(two_grammars(0.5, 0.7, kind="batch"), varied)).searches
    assert [len(search.found) for search in searches] == [1, 3]


VARIED = [
    Varied(path="learner.examples", values=(5, "limit")),
    Varied(path="input.noise", low=0, high=0.2, steps=2),
    Varied(path='space.sentences."S V O".weight', values=(1, 3)),
    Varied(path="population.start", values=("11011", "00000", {"10100": 1, "11111": 1})),
]


@pytest.mark.parametrize("processes", [False, True])
def test_a_sweep_equals_its_runs(processes):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        found = finish(sweep(french(generations=3), VARIED, pool if processes else None))
    assert found.silent == 8
    for point, shares in zip(found.grid.points(), found.runs, strict=True):
        if point[3] != "00000":
            assert shares == pytest.approx(model.run(found.grid.study_at(point)).shares, abs=1e-13)


def test_a_saved_sweep_follows_the_grammars_that_it_names():
    vary = [
        {"path": 'population.start."Old French"', "low": 0, "high": 1},
        {"path": "input.contact.mix", "values": ["10100"]},
    ]
    study = edits.reorder_parameters(model.with_setting(french(), "sweeps.s.vary", vary), [4, 3, 2, 1, 0])
    assert [(each.path, each.values) for each in study.sweeps["s"].vary] == [
        ("population.start.11011", None),
        ("input.contact.mix", ("00101",)),
    ]


def test_two_shares_of_one_mix_are_swept_together():
    vary = [
        Varied(path="population.start.L2", values=(0.2, 0.8)),
        Varied(path="population.start.L3", values=(0.3,)),
    ]
    possible, impossible = finish(sweep(gibson_wexler("L1"), vary)).runs
    assert (possible[0, :3], impossible) == (pytest.approx([0.5, 0.2, 0.3]), None)


@pytest.mark.parametrize("examples", [0, 3, 4])
def test_equilibria_of_a_map_that_ignores_the_population(examples):
    space = {"parameters": ["a", "b"], "sentences": [{"text": "s", "masks": ["1*"]}]}
    study = study_of(
        {"space": space, "learner": {"greedy": False, "single_value": False, "examples": examples}}
    )
    (found,) = finish(equilibria(study)).found
    assert found.shares == pytest.approx(model.run(study).shares[1])
