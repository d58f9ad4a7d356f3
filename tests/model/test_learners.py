import itertools
import math
from fractions import Fraction

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import model
from model import simd, work
from model.analyses.children import lives
from model.analyses.learnability import target_speech
from model.analyses.pupils import pupils_of_target
from model.learners import cohort, triggering
from model.learners.cohort import Nursery
from model.population import Step
from model.study import edits
from tests import oracle
from tests.studies import documents, french, gibson_wexler, study_of, two_grammars

CHILDREN = 40_000


def simulated(study):
    """The first generation by simulation, whether or not there is an exact form, and its standard error."""
    step = Step(study)
    start = model.run(model.with_setting(study, "population.generations", 0)).shares
    heard = step.sources.heard(step.sources.mix(step.sources.speakers(start)))[0]
    sums, squares = Nursery(study.learner, study.space, heard).adults((7,), CHILDREN, study.learner.examples)
    mean = sums / CHILDREN
    return mean, np.sqrt(np.maximum(squares / CHILDREN - mean**2, 1 / CHILDREN) / CHILDREN)


def costly(**learner):
    study = french({"11011": 2, "10100": 1}, examples=30, preference="elegance", eagerness=0.8, **learner)
    return model.with_setting(study, 'space.sentences."S V O".costs', [3, 1])


EXACT = [
    *(
        gibson_wexler("L1", examples=12, greedy=g, single_value=s)
        for g in (True, False)
        for s in (True, False)
    ),
    model.with_settings(
        gibson_wexler("L1", examples=9),
        [("learner.start", {"L3": 1, "L8": 3}), ("space.grammars", ["L1", "L3", "L8", "L4"])],
    ),
    french("11011", examples=40, preference="subset", eagerness=0.5, input={"noise": 0.05}),
    costly(),
    costly(single_value=False),
    gibson_wexler("L5", kind="reward-penalty", rate=0.1, examples=50),
    two_grammars(0.5, 0.7, 0.3, kind="batch", examples=10),
    two_grammars(0.5, 0.7, 0.6, kind="cue", examples=10),
    two_grammars(0.5, 0.7, 0.3, kind="cue", cued="second", threshold=0.2, examples=15),
]


@pytest.mark.parametrize("study", EXACT)
def test_simulation_agrees_with_each_exact_form(study):
    mean, error = simulated(study)
    assert (np.abs(mean - model.run(study).shares[1]) < 4.5 * error).all()
    fewer = model.with_setting(study, "learner.examples", study.learner.examples // 3)
    assert (np.abs(mean - model.run(fewer).shares[1]) > 4.5 * error).any()  # so the test above can fail


def enumerated(study, first, outcomes):
    """The mean adult over every history of a few sentences.

    `outcomes` gives (chance, next state) for a parse table.
    """
    heard, parses = target_speech(study, 0), study.space.languages.by_sentence.toarray()
    states = [(1.0, np.array(first, dtype=float))]
    for _ in range(study.learner.examples):
        states = [
            (p * heard[s] * q, after)
            for p, state in states
            for s in np.flatnonzero(heard)
            for q, after in outcomes(state, parses[s])
        ]
    return states


def three_grammars(grammars, **learner):
    width = len(grammars[0])
    sentences = [
        {"text": "own", "masks": grammars[:1]},
        {"text": "shared", "masks": grammars[:2], "weight": 2},
    ]
    space = {"parameters": [f"p{k}" for k in range(width)], "grammars": grammars, "sentences": sentences}
    return study_of({"space": space, "learner": learner, "population": {"start": grammars[0]}})


def test_the_selectional_learner_follows_its_rule_including_the_cap():
    study = three_grammars(["00", "01", "11"], kind="selectional", reward=0.5, penalty=0.3, examples=4)

    def outcomes(weights, parses):
        for g, chance in enumerate(weights):
            step = 0.5 if parses[g] else -min(0.3, chance) * (chance < 1)
            yield chance, (weights + step * np.eye(3)[g]) / (1 + step)

    mean, error = simulated(study)
    assert (
        np.abs(mean - sum(p * state for p, state in enumerated(study, [1 / 3] * 3, outcomes))) < 4.5 * error
    ).all()


@pytest.mark.parametrize("reward_only", [False, True])
@pytest.mark.parametrize("grammars", [["00", "01", "11"], ["000000000", "000000011", "000001111"]])
def test_the_per_parameter_learner_draws_only_from_the_space(grammars, reward_only):
    study = three_grammars(grammars, kind="per-parameter", rate=0.3, reward_only=reward_only, examples=3)
    bits = np.array([list(map(int, each)) for each in grammars])

    def chances(weights):
        products = np.where(bits, weights, 1 - weights).prod(axis=1)
        return products / products.sum()

    def outcomes(weights, parses):
        for g, chance in enumerate(chances(weights)):
            toward = bits[g] if parses[g] else weights if reward_only else 1 - bits[g]
            yield chance, weights + 0.3 * (toward - weights)

    mean, error = simulated(study)
    expected = sum(p * chances(state) for p, state in enumerated(study, [0.5] * bits.shape[1], outcomes))
    assert (np.abs(mean - expected) < 4.5 * error).all()


@given(st.floats(0.2, 0.8), st.floats(0, 1), st.floats(0, 0.9), st.floats(0, 0.19))
def test_equation_1_is_the_exact_expected_step(p, f, v, w):
    won = (p + v) / (1 + v)
    expected = p * won + (1 - p) * (f * p / (1 - w) + (1 - f) * p / (1 + v))
    learner = two_grammars(0, 0, kind="selectional", reward=v, penalty=w).learner
    assert learner.expected_step(p, f) == pytest.approx(expected, rel=1e-12)


@given(st.floats(0, 0.99), st.floats(0, 0.99), st.floats(0, 1))
def test_reward_penalty_in_the_limit(a, b, p):
    after = model.run(two_grammars(a, b, p, kind="reward-penalty", examples="limit")).shares[1, 0]
    assert after == pytest.approx((1 - a) * p / ((1 - a) * p + (1 - b) * (1 - p)), abs=1e-12)


@pytest.mark.parametrize("examples", [0, 1, 6, 7, 10])
def test_batch_and_cue_learners_are_trinomial_sums(examples):
    first, second = Fraction(1, 2) * Fraction(1, 4), Fraction(1, 4) * Fraction(3, 4)
    batch = cue = 0
    for i, j in itertools.product(range(examples + 1), repeat=2):
        if i + j <= examples:
            chance = (
                math.comb(examples, i)
                * math.comb(examples - i, j)
                * first**i
                * second**j
                * (1 - first - second) ** (examples - i - j)
            )
            batch += chance * (1 if i > j else Fraction(i == j, 2))
            cue += chance * (10 * i >= 3 * examples)
    for kind, expected in (("batch", batch), ("cue", cue)):
        assert model.run(two_grammars(0.5, 0.75, 0.25, kind=kind, examples=examples)).shares[
            1, 0
        ] == pytest.approx(float(expected), rel=1e-12)


@given(documents(), st.sampled_from(["subset", "elegance"]), st.booleans(), st.randoms())
def test_preferences_equal_exact_fractions(document, preference, as_large, random):
    for sentence in document["space"]["sentences"]:
        sentence["costs"] = [random.randint(0, 2) for _ in sentence["masks"]]
    document["learner"] |= {"preference": preference, "eagerness": 0.25}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(triggering, "is_small", lambda *_: not as_large)
        assert model.run(study_of(document)).shares[1] == pytest.approx(oracle.step(document), abs=1e-13)


def test_a_tick_keeps_what_each_grammar_pays():
    study = costly()
    parsers = study.space.parsers(1)
    parsers[[0b01001, 0]] = False, True
    sentence = study.space.with_grammars(study.space.sentences[1], parsers)
    edited = edits.change_sentences(study, {1: sentence}).space
    paid = {
        g: min(c for m, c in zip(edited.masks_of(1), sentence.costs, strict=True) if edited.matching(m)[g])
        for g in (0, 0b11001, 0b10000)
    }
    assert paid == {0: 3, 0b11001: 3, 0b10000: 1}


@pytest.mark.parametrize("kind", ["selectional", "per-parameter", "batch"])
def test_the_seed_alone_decides_the_numbers(kind, monkeypatch):
    study = gibson_wexler("L1", kind=kind, generations=2, examples=400, input={"noise": 0.9})
    run = model.run(study)
    assert 0 < run.errors[2].max() < 0.02
    assert model.run_many(study, np.eye(8)[[3, 0]]).shares[1].tolist() == run.shares.tolist()
    assert model.run(model.with_setting(study, "seed", 1)).shares.tolist() != run.shares.tolist()
    for module in (work, cohort):
        monkeypatch.setattr(module, "CORES", 1)
    assert model.run(study).shares.tolist() == run.shares.tolist()


def test_children_converge_when_the_chain_says_however_often_they_are_looked_at():
    study = model.with_settings(
        two_grammars(0.9, 0.9), [("learner.start", "1"), ("view.learner.children", 20_000)]
    )
    arguments = study, study.learner, [pupils_of_target(study, 0)], np.array([True, False])
    once, often = (work.finish(lives(*arguments, np.array(times))) for times in ([300], range(0, 301, 3)))
    assert once.converged.tolist() == often.converged.tolist()
    assert once.converged.mean() == pytest.approx(10, abs=0.25)
    assert (once.quantile(0.5), once.quantile(0.99)) == (7, pytest.approx(44, abs=2))


def test_changing_the_kind_keeps_only_what_applies():
    study = model.with_setting(gibson_wexler(examples=50, greedy=False), "learner.kind", "reward-penalty")
    assert study.learner.model_dump() == {"kind": "reward-penalty", "rate": 0.01, "examples": "limit"}
    assert model.with_setting(gibson_wexler(examples=50), "learner.kind", "batch").learner.examples == 50
    assert (
        model.with_setting(gibson_wexler(examples="limit"), "learner.kind", "batch").learner.examples == 128
    )
    with pytest.raises(model.StudyError, match="two grammars"):
        model.run(gibson_wexler(kind="cue"))


def test_parameters_are_tossed_independently():
    @numba.njit
    def toss(chances, words):
        return [simd.tossed(simd.load(chances, 0), word) for word in words]

    chances = np.linspace(0.05, 0.95, simd.WIDTH)
    words = np.random.default_rng(0).integers(0, 2**64, 200_000, dtype=np.uint64)
    bits = np.array(toss(chances[None], words))[:, None] >> np.arange(simd.WIDTH) & 1
    assert bits.mean(axis=0) == pytest.approx(chances, abs=0.005)
    assert np.abs(np.corrcoef(bits.T) - np.eye(simd.WIDTH)).max() < 4.5 / len(words) ** 0.5
