"""Effects against finite differences of the oracle, closed forms, and whole runs."""

import copy
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings

import model
from model import limits
from model.analyses.effects import Lever, ranking, sentence_effects, setting_effects, tipping_point
from model.analyses.effects.differences import outcome, slope
from model.learners import triggering_causes
from model.markov import Chains, gradients, long_run, round_trip, walk
from model.markov.limit_gradient import limit_gradient
from model.study.view import Observable
from model.work import finish
from tests import oracle
from tests.studies import documents, french, gibson_wexler, rare_triggers, study_of, two_grammars
from tests.theories import random_theory

STEP = Fraction(1, 2**17)
FIRST = Observable(speakers="0")
LEARNERS = [
    {"examples": 5},
    {"examples": "limit"},
    {"examples": 4, "greedy": False},
    {"examples": 3, "single_value": False, "preference": "subset", "eagerness": 0.25},
    {"examples": "limit", "single_value": False, "greedy": False},
    {"kind": "reward-penalty", "examples": 4, "rate": 0.25},
    {"kind": "reward-penalty", "examples": "limit"},
]


@pytest.fixture
def no_runs(monkeypatch):
    """The pass back must answer by itself."""
    monkeypatch.setattr(ranking, "by_runs", lambda *_: pytest.fail("fell back on runs"))


def put(document, keys, value):
    document = level = copy.deepcopy(document)
    for key in keys[:-1]:
        level = level[key] if isinstance(level, list) else level.setdefault(key, {})
    level[keys[-1]] = value
    return document


def in_force(document, generation):
    for event in document.get("events", {}).values():
        if event["generation"] <= generation:
            document = put(document, event["path"].split("."), event["value"])
    return document


def blend(parts, mixes):
    return {
        g: sum(part * mix.get(g, 0) for part, mix in zip(parts, mixes, strict=True))
        for g in set().union(*mixes)
    }


def speakers(document, shares):
    languages = oracle.languages_of(document)
    return oracle.scaled({g: share for g, share in shares.items() if oracle.speech(document, languages, g)})


def true_outcome(document, observed):
    """Communities, teachers and events, on top of the oracle's one generation."""
    grammars, population = oracle.grammars_of(document), document["population"]
    towns = document.get("communities", {"": {}})
    shares = [oracle.shares_of(document, town.get("start", population["start"])) for town in towns.values()]

    def learned(now, voices):
        return dict(zip(grammars, map(Fraction, oracle.step(now, voices)), strict=True))

    for generation in range(population["generations"]):
        now = in_force(document, generation)
        speaking, shares = [speakers(now, own) for own in shares], []
        for name, town in towns.items():
            hears = oracle.scaled(town.get("hears", {name: 1}))
            voices = blend([hears.get(other, 0) for other in towns], speaking)
            if population.get("learns_from") == "teacher":
                shares.append(blend(voices.values(), [learned(now, {g: 1}) for g in voices]))
            else:
                shares.append(learned(now, voices))
    if observed.speakers:
        return sum(own.get(observed.speakers, 0) for own in shares) / len(shares)
    last = put(
        put(in_force(document, population["generations"]), ["input", "noise"], 0), ["input", "contact"], {}
    )
    said = blend([1] * len(shares), [oracle.heard(last, own) for own in shares])
    return sum(said[s] for s in observed.sentences) / sum(said[s] for s in observed.among or said)


def true_effect(document, observed, keys, value, logarithmic=True):
    step = STEP * (Fraction(value) if logarithmic else 1)
    above, below = (true_outcome(put(document, keys, Fraction(value) + by), observed) for by in (step, -step))
    return float((above - below) / (2 * STEP))


def true_sentence_effects(document, observed):
    return [
        true_effect(document, observed, ["space", "sentences", s, "weight"], sentence.get("weight", 1))
        for s, sentence in enumerate(document["space"]["sentences"])
    ]


def by_path(study, observed):
    found = finish(setting_effects(study, observed))
    return {found.lever(k).setting.path: value for k, value in enumerate(found.values)}


def of_grammar(study, digits):
    """The same speakers for the product, which names a grammar by its key."""
    return Observable(speakers=study.space.key(study.space.grammar(digits)))


def society(seed):
    """A random theory with some of everything, whose first sentence keeps every population audible."""
    chance = random.Random(seed)
    document = random_theory(seed, most=5, sentences=4, **LEARNERS[seed % len(LEARNERS)])
    grammars, sentences = oracle.grammars_of(document), document["space"]["sentences"]
    sentences[0] = {"text": "s0", "masks": ["*" * len(grammars[0])], "tags": ["t"]}
    sentences[1]["tags"] = ["t"]
    document["population"]["generations"] = 2
    document["input"] |= {"tags": {"t": 1.5}, "weights": {grammars[0]: {"s0": 2}}}
    if chance.random() < 0.5:
        document["input"]["contact"] = {"share": 0.25, "mix": {grammars[-1]: 1}}
    if chance.random() < 0.5:
        document["input"]["overlap"] = {"grammars": chance.sample(grammars, 2), "share": 0.375}
    if chance.random() < 0.4:
        document["population"]["learns_from"] = "teacher"
    if chance.random() < 0.4:
        document["communities"] = {"a": {"start": {grammars[1]: 1}}, "b": {"hears": {"a": 1, "b": 3}}}
    if chance.random() < 0.5:
        document["events"] = {"e": {"generation": chance.choice([1, 2]), "path": "input.tags.t", "value": 3}}
    subjects = [
        {"speakers": grammars[0]},
        {"sentences": ["s1"]},
        {"sentences": ["s1"], "among": ["s0", "s1"]},
    ]
    return document, Observable.checked(chance.choice(subjects))


@pytest.mark.parametrize("seed", range(35))
def test_effects_are_the_oracles(seed, no_runs):
    document, observed = society(seed)
    study = study_of(document)
    subject = of_grammar(study, observed.speakers) if observed.speakers else observed
    found = finish(sentence_effects(study, subject))
    assert found.share == pytest.approx(float(true_outcome(document, observed)))
    assert found.values == pytest.approx(true_sentence_effects(document, observed), abs=1e-8)


@pytest.mark.parametrize("seed", range(100, 121))
def test_effects_of_settings_are_the_oracles(seed):
    document, observed = society(seed)
    document["input"]["noise"] = 0.125
    study = study_of(document)
    found = by_path(study, of_grammar(study, observed.speakers) if observed.speakers else observed)
    scales = {"input.tags.t": True, "events.e.value": True, "learner.rate": True, "input.noise": False}
    others = ("input.contact.share", "input.overlap.share", "learner.eagerness", "communities.b.hears.a")
    found = {"input.tags.t": 0, "input.noise": 0} | found  # what is left out must have no effect
    for path, logarithmic in (scales | dict.fromkeys(others, False)).items():
        if path in found and (value := model.setting(study, path)):
            expected = true_effect(document, observed, path.split("."), value, logarithmic)
            assert found[path] == pytest.approx(expected, abs=1e-7), path


@settings(max_examples=40, deadline=None, derandomize=True)
@given(documents())
def test_degenerate_theories(document):
    """Silent grammars, weights of 0, one grammar, no examples, and shares of 0 and 1."""
    observed = Observable(speakers=document["space"]["grammars"][0])
    study = study_of(document)
    found = finish(sentence_effects(study, observed))
    assert found.values == pytest.approx(true_sentence_effects(document, observed), abs=1e-8)
    finish(setting_effects(study, observed))


def by_whole_runs(study, observed, lever, step=1e-4):
    above, below = (outcome(model.run(lever.moved(offset)), observed) for offset in (step, -step))
    return (above - below) / (2 * step)


def assert_as_runs(study, observed, count=4, tolerance=1e-7):
    found = finish(sentence_effects(study, observed))
    leaders = found.ranking[:count]
    assert abs(found.values[leaders[0]]) > 100 * tolerance
    expected = [by_whole_runs(study, observed, found.lever(s)) for s in leaders]
    assert found.values[leaders] == pytest.approx(expected, abs=tolerance, rel=1e-5)


@pytest.mark.parametrize("learner", [{"kind": "cue", "threshold": 0.25}, {"kind": "batch"}])
def test_learners_who_count(learner, no_runs):
    assert_as_runs(two_grammars(0.5, 0.6, generations=3, examples=9, **learner), FIRST)


def test_the_per_parameter_learner(no_runs):
    study = gibson_wexler("L1", generations=3, input={"noise": 0.05}, kind="per-parameter")
    assert_as_runs(study, Observable(speakers="**1"), tolerance=1e-5)


@pytest.mark.parametrize("examples", [64, 10**12, "limit"])
def test_long_runs_with_tiny_shares(examples, no_runs):
    study = french({"11011": 9, "10100": 1}, generations=20, examples=examples)
    assert_as_runs(study, Observable(speakers="11111"))


def test_a_closed_form_with_a_rate(no_runs):
    """Under reward-penalty, the odds are multiplied by A / B in each generation."""
    changes = [("rates.r", 2), ("space.sentences.'V neg'.weight", "r * r"), ("population.generations", 3)]
    study = model.with_settings(rare_triggers(kind="reward-penalty"), changes)
    study = model.with_setting(study, "population.start", {"0": 1, "1": 1})
    odds = ((2 / 100) / (4 / 102)) ** 3
    spread = 3 * odds / (1 + odds) ** 2
    expected = [-spread * 98 / 102, spread * 98 / 100, spread * (98 / 102 - 98 / 100)]
    assert finish(sentence_effects(study, FIRST)).values == pytest.approx(expected)
    found = by_path(study, FIRST)
    assert found["rates.r"] == pytest.approx(expected[0])  # r * r has a logarithm with slope 2 / r
    assert found["population.start.0"] == pytest.approx(4 * spread / 3)

    point = finish(tipping_point(Lever.of_sentence(study, 0), FIRST))
    assert point.value == pytest.approx(2)


def test_an_event_takes_the_place_of_a_weight(no_runs):
    event = {"generation": 2, "path": "space.sentences.'V neg'.weight", "value": 5}
    changes = [("events.e", event), ("population.generations", 4)]
    assert_as_runs(model.with_settings(rare_triggers(examples=20), changes), FIRST)


def test_overlap_keeps_a_value_of_its_own():
    overlap = {"grammars": ["0", "1"], "share": 0.5, "a": 0.25}
    study = model.with_setting(two_grammars(0.5, 0.5, examples=1), "input.overlap", overlap)
    found = by_path(study, FIRST)  # p' = 1/2 + ((1 - a) - (1 - b)) / 4
    assert (found["input.overlap.a"], found["input.overlap.share"]) == pytest.approx((-0.25, 0.25))


def test_a_broken_tie_has_no_derivative(monkeypatch):
    study = two_grammars(0.5, 0.5, generations=2, kind="selectional")
    assert np.isnan(finish(sentence_effects(study, FIRST)).values[[0, 2]]).all()
    assert finish(sentence_effects(study, FIRST)).values[1] == 0  # it moves both alike
    found = by_path(study, FIRST)
    assert math.isnan(found["population.start.0"]) and found["input.noise"] == 0

    monkeypatch.setattr(limits, "TRIED_EFFECTS", 1)
    assert finish(sentence_effects(study, FIRST)).untried.tolist() == [True, False, True]


def test_no_tie_no_effect(no_runs):
    study = two_grammars(0.4, 0.5, generations=2, kind="selectional")
    assert not finish(sentence_effects(study, FIRST)).values.any()


def test_the_first_trace_of_noise_frees_a_trapped_child():
    found = by_path(gibson_wexler("L5", generations=1, examples="limit"), Observable(speakers="010"))
    assert math.isnan(found["input.noise"]) and math.isnan(found["input.contact.share"])


def test_a_jump_that_leaves_the_outcome_alone_still_changes_its_slope():
    document, observed = society(299)
    document["learner"] = {"examples": "limit", "preference": "subset", "eagerness": 0}
    document["population"]["generations"] = 1
    expected = true_effect(document, observed, ["learner", "eagerness"], 2 * STEP, logarithmic=False)
    assert by_path(study_of(document), observed)["learner.eagerness"] == pytest.approx(expected, rel=1e-3)


def test_a_cue_threshold_on_a_step():
    for examples, expected in ((10, math.nan), (11, 0)):
        found = by_path(two_grammars(0.5, 0.5, kind="cue", examples=examples), FIRST)
        assert found["learner.threshold"] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("curve", "expected"),
    [
        (math.exp, 1),
        (lambda x: x * x, 0),
        (lambda x: math.nan if x < 0 else math.sin(3 * x), 3),
        (lambda x: math.tanh(1e7 * x), 1e7),
        (abs, math.nan),
        (np.sign, math.nan),
        (lambda x: math.nan if x < 0 else math.sqrt(x), math.nan),
    ],
)
def test_slopes(curve, expected):
    assert slope(curve) == pytest.approx(expected, nan_ok=True)


def test_the_limit_keeps_its_digits_where_moves_are_rare():
    """A ring of states, in which each one's share is inverse to its chance of leaving."""
    leaving = np.array([1e-30, 0.5, 3e-30, 0.25])
    origins = np.column_stack([np.arange(4), np.roll(np.arange(4), 1)])
    rates = np.column_stack([1 - leaving, np.roll(leaving, 1)])
    by_logarithm = limit_gradient(origins, rates, np.full(4, 0.25), np.eye(4)[0]) * rates
    assert by_logarithm[:, 1] == pytest.approx([0, -3 / 16, 0, 3 / 16], abs=1e-14)


def random_chain(states):
    random = np.random.default_rng(states)
    offsets = np.column_stack([np.tile([0, 1, -2], (states, 1)), random.integers(3, 9, states)])
    origins = (np.arange(states)[:, None] + offsets) % states
    rates = random.random(origins.shape) * (random.random(origins.shape) < 0.8) / 30
    rates[:, 0] = 0
    rates[:, 0] = 1 - np.bincount(origins.ravel(), rates.ravel())
    return origins, rates, random.dirichlet(np.ones(states)), random.normal(size=states)


@pytest.mark.parametrize("steps", [1, 2, 37, 900])
def test_a_walk_in_legs_agrees_with_squaring(steps, monkeypatch):
    origins, rates, start, worth = random_chain(61)
    possible = np.ones(rates.shape, bool)
    monkeypatch.setattr(round_trip, "leg_length", lambda states: 17)
    walked = round_trip.RoundTrip(origins, possible).gradient(rates, start, steps, worth)
    squared = gradients.StepGradients(origins, possible)(rates, start, steps, worth)
    assert walked == pytest.approx(squared, abs=1e-11)


@pytest.mark.parametrize("kept", [0, 3, None])
def test_a_walks_checkpoints_shorten_its_gradient(kept, monkeypatch):
    origins, rates, start, worth = random_chain(61)
    possible, checkpoints = np.ones(rates.shape, bool), []
    monkeypatch.setattr(walk, "_REMEMBERED", 17 * 61)
    walk.walk(Chains.of(origins, rates), start, 900, 10**6, checkpoints)
    assert len(checkpoints) > 5
    walked = round_trip.RoundTrip(origins, possible).gradient(rates, start, 900, worth, checkpoints[:kept])
    squared = gradients.StepGradients(origins, possible)(rates, start, 900, worth)
    assert walked == pytest.approx(squared, abs=1e-11)


def test_a_limit_of_several_panels():
    origins, rates, start, worth = random_chain(200)
    change = rates * np.random.default_rng(0).normal(size=rates.shape) * 1e-6
    above, below = (long_run(Chains.of(origins, rates + by), start)[0] @ worth for by in (change, -change))
    found = (limit_gradient(origins, rates, start, worth) * change).sum()
    assert found == pytest.approx((above - below) / 2, rel=1e-6)


@pytest.fixture(scope="module")
def colag():
    population = {"start": {"English": 3, "German": 1}, "generations": 2}
    return study_of({"space": {"builtin": "colag"}, "population": population})


@pytest.mark.parametrize(
    "changes",
    [
        {"learner.examples": 300, "input.overlap.grammars": ["English", "German"]},
        {"learner.examples": "limit"},
        {"learner.greedy": False, "input.noise": 0.1},
        {"learner.kind": "reward-penalty"},
    ],
)
def test_colag(colag, changes, no_runs):
    assert_as_runs(model.with_settings(colag, changes.items()), Observable(speakers="+NS"), count=1)


def test_sentences_of_one_class_on_colag(colag, no_runs):
    space = colag.space
    english = space.languages.of(space.grammar("English"))
    classes = space.languages.classes[english]
    one, other = (space.texts[s] for s in english[classes == np.bincount(classes).argmax()][:2])
    study = model.with_setting(colag, ("input", "weights", "English", one), 3)
    assert_as_runs(study, Observable(sentences=(one,), among=(one, other, space.texts[english[0]])), count=3)


@pytest.mark.parametrize("marked", [True, False])
@pytest.mark.parametrize("single_value", [True, False])
def test_large_causes_are_the_small_ones(single_value, marked, monkeypatch):
    study = french(preference="subset", single_value=single_value)
    learner, space = study.learner, study.space
    amounts = np.random.default_rng(0).normal(size=learner.origins(space).shape)
    expected = learner.causes(space)(amounts)
    monkeypatch.setattr("model.learners.triggering.is_small", lambda *_: False)
    if not marked:
        monkeypatch.setattr(triggering_causes, "misses_of", lambda *_: None)
    assert learner.causes(space)(amounts) == pytest.approx(expected)


def test_paired_runs_find_the_exact_effect():
    """With one example the step is linear, so a finite population has the infinite one's mean."""
    study = two_grammars(0.5, 0.3, generations=2, examples=1)
    exact = finish(sentence_effects(study, FIRST))
    found = finish(sentence_effects(model.with_setting(study, "population.size", 500), FIRST))
    assert exact.errors is None and 0 < found.errors.max() < 0.01
    assert (np.abs(found.values - exact.values) < 4 * found.errors + 1e-3).all()


def test_paired_runs_narrow_where_the_share_is_steep():
    study = two_grammars(0.5, 0.5, generations=40, examples="limit")
    exact = finish(sentence_effects(study, FIRST)).values
    finite = model.with_settings(study, [("population.size", 10**6), ("population.replicates", 10)])
    assert exact[0] == pytest.approx(5)
    assert finish(sentence_effects(finite, FIRST)).values[0] == pytest.approx(5, rel=0.03)


def test_paired_runs_of_simulated_children():
    changes = [("population.children", 4000), ("population.start", {"0": 1, "1": 1})]
    study = two_grammars(0.5, 0.3, examples=1, kind="per-parameter", rate=0.5)
    found = finish(sentence_effects(model.with_settings(study, changes), FIRST))
    # One sentence moves the weight by half of the rate, times the difference in failures.
    expected = np.array([0.25, 0.21 - 0.25, -0.21]) / 2 * 0.25
    assert (np.abs(found.values - expected) < 4 * found.errors + 1e-3).all()
    assert found.errors.max() < 0.01


def test_too_many_paired_runs_are_refused(colag):
    with pytest.raises(model.StudyError, match="48,077 sentences are past the limit of 500"):
        finish(sentence_effects(model.with_setting(colag, "population.size", 10), Observable(speakers="+NS")))


def test_an_outcome_that_nobody_says():
    study = two_grammars(0.5, 0.5, p=1, generations=0)
    with pytest.raises(model.StudyError, match="nobody says"):
        finish(sentence_effects(study, Observable(sentences=("second",), among=("second",))))


def test_no_weight_tips_a_child_who_hears_nothing():
    study = two_grammars(0.5, 0.5, examples=0, start="0")
    point = finish(tipping_point(Lever.of_sentence(study, 0), FIRST))
    assert (point.value, point.low, point.high) == (None, 0.001, 1000)


def test_a_steep_effect_at_either_end_of_a_share():
    """In the limit, a rare grammar's odds are multiplied by A / B in each generation."""
    found = by_path(two_grammars(0.2, 0.6, p=0, generations=16, examples="limit"), FIRST)
    assert (found["population.start.0"], found["population.start.1"]) == pytest.approx(
        (2**16, -(2**16)), 1e-3
    )
