"""Who mislearns into what, against exact fractions, closed forms and the run itself."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import model
from model.analyses.mislearning import causes, causes_of_lesson, generation_of, lesson
from model.errors import StudyError
from model.work import finish
from tests import oracle
from tests.studies import documents, french, gibson_wexler, random_document, study_of, two_grammars


def with_settings(study, values):
    return model.with_settings(study, values.items())


def whole_flow(generation):
    everybody = range(len(generation.adults))
    return generation.flow(everybody, everybody)


def close(found, expected, **tolerance):
    np.testing.assert_allclose(
        found, np.array(expected, float), **({"rtol": 1e-9, "atol": 1e-12} | tolerance)
    )


def start_of(document):
    shares = oracle.shares_of(document, document["population"]["start"])
    return {g: shares.get(g, Fraction(0)) for g in oracle.grammars_of(document)}


@settings(max_examples=40)
@given(documents())
def test_children_who_hear_everybody_do_not_take_after_their_parents(document):
    found = finish(generation_of(study_of(document), 0))
    adults, children = list(start_of(document).values()), oracle.step(document)
    assert found.is_independent
    close(whole_flow(found), np.outer(np.array(adults, float), children))
    close(found.heard, list(oracle.heard(document, start_of(document)).values()))


@settings(max_examples=30)
@given(documents())
def test_with_one_teacher_the_flow_is_by_teacher(document):
    document["population"]["learns_from"] = "teacher"
    languages, start = oracle.languages_of(document), start_of(document)
    voices = oracle.scaled({g: share for g, share in start.items() if oracle.speech(document, languages, g)})
    expected = [
        float(voices[g]) * np.array(oracle.step(document, {g: 1})) if g in voices else np.zeros(len(start))
        for g in start
    ]
    found = finish(generation_of(study_of(document), 0))
    close(whole_flow(found), expected)
    close(found.teachers, [voices.get(g, 0) for g in start])
    if not document["input"]["contact"]["share"] and document["input"]["noise"] < 1:
        close(found.strays, 1 - np.trace(expected))


@settings(max_examples=30)
@given(documents())
def test_a_lesson_has_no_contact_or_noise(document):
    first = oracle.grammars_of(document)[0]
    alone = document | {"input": document["input"] | {"noise": 0, "contact": {"share": 0, "mix": {first: 1}}}}
    close(lesson(study_of(document), 0).shares, oracle.step(alone, {first: 1}))


def time_in_each_grammar(document, matrix, h):
    """The sentences heard in each grammar, or the long-run shares if the child never stops leaving h."""
    first = oracle.shares_of(document, document["learner"].get("start"))
    state, states = [first.get(g, Fraction(0)) for g in oracle.grammars_of(document)], range(len(matrix))
    if document["learner"]["examples"] == "limit":
        settled, stop = oracle.limit(matrix, state), Fraction(1, 10**400)
        if settled[h] > Fraction(1, 10**200) and matrix[h][h] < 1:
            return settled, "traffic"
        return [share / stop for share in settled], "moves"
    time = [Fraction(0)] * len(state)
    for _ in range(document["learner"]["examples"]):
        time = [spent + share for spent, share in zip(time, state, strict=True)]
        state = [sum(state[g] * matrix[g][k] for g in states) for k in states]
    return time, "moves"


@settings(max_examples=60)
@given(documents(), st.integers(0, 7), st.booleans())
def test_each_sentences_moves_are_exact(document, position, prefers):
    if prefers:
        document["learner"] |= {"preference": "subset", "eagerness": 0.25}
    heard = oracle.heard(document, start_of(document))
    matrix = oracle.chain(document, heard)
    h = position % len(matrix)
    others = [g for g in range(len(matrix)) if g != h]
    time, measure = time_in_each_grammar(document, matrix, h)
    net, exits = [], []
    for text, chance in heard.items():
        alone = oracle.chain(document, dict.fromkeys(heard, 0) | {text: chance})
        exits.append(sum(alone[h][g] for g in others))
        net.append(sum(time[g] * alone[g][h] for g in others) - time[h] * exits[-1])

    study = study_of(document)
    generation = finish(generation_of(study, 0))
    found = finish(causes(generation, h))
    assert found.measure == measure
    close(found.amounts, net)
    close(found.exits, exits)
    if measure == "moves":
        close(found.amounts.sum(), generation.children[h] - study.learner.first_guess(study.space)[h])


@pytest.mark.parametrize("examples", [300, "limit"])
def test_moves_add_up_on_a_chain_that_is_solved_in_stages(examples):
    document = random_document(10, 150, 3) | {"learner": {"examples": examples}}
    study = study_of(document | {"population": {"start": "1011001110", "generations": 0}})
    generation = finish(generation_of(study, 0))
    for h in np.argsort(-generation.children)[[0, 1, 500]].tolist():
        found = finish(causes(generation, h))
        assert found.measure == "moves"
        close(found.amounts.sum(), generation.children[h] - 1 / 1024)


def test_the_local_maximum_of_gibson_and_wexler_strands_a_third_of_the_children():
    study = gibson_wexler("L5", examples="limit")
    generation, l2, l5 = finish(generation_of(study, 0)), 1, 4
    assert generation.main == l5
    close(generation.strays, (1 / 3 + 1 + 3 / 5 + 1) / 8)
    close(generation.astray[l2], generation.strays)
    assert finish(causes(generation, l2)).stranded == "no trigger"
    assert finish(causes(generation, l5)).stranded == "parses all"
    assert finish(causes(generation, 0)).stranded is None


def test_outsiders_count_toward_what_is_mostly_heard_and_a_tie_has_no_main_grammar():
    study = with_settings(two_grammars(0.5, 0.5, p=1), {"input.contact": {"share": 0.6, "mix": {"1": 1}}})
    found = finish(generation_of(study, 0))
    assert found.main == 1
    close(found.strays, found.children[0])
    tied = finish(generation_of(two_grammars(0.2, 0.7), 0))
    assert tied.main is None
    close(tied.strays, 0.5)


def test_a_tiny_share_of_strays_keeps_its_digits():
    found = finish(generation_of(two_grammars(0.5, 0.5, p=1, examples=100), 0))
    close(found.strays, 0.5**101, atol=0)


SOCIETIES = {
    "one": {},
    "finite": {"population.size": 30, "population.replicates": 3},
    "communities": {
        "communities": {
            "a": {"hears": {"a": 3, "b": 1}},
            "b": {"start": {"L5": 1}, "hears": {"a": 1, "b": 1}},
        }
    },
    "events": {"events": {"noisy": {"generation": 2, "path": "input.noise", "value": 0.2}}},
}
LEARNERS = [
    {"examples": 20},
    {"kind": "reward-penalty"},
    {"kind": "reward-penalty", "examples": 30, "rate": 0.1},
    {"kind": "batch", "examples": 6},
    {"kind": "per-parameter", "examples": 30, "rate": 0.1},
]


@pytest.mark.parametrize("learns_from", ["community", "teacher"])
@pytest.mark.parametrize("society", SOCIETIES)
@pytest.mark.parametrize("learner", LEARNERS, ids=str)
def test_the_margins_are_the_runs_own_shares(learner, society, learns_from):
    own = SOCIETIES[society] | {"population.learns_from": learns_from, "population.children": 60}
    study = with_settings(gibson_wexler({"L1": 3, "L7": 1}, generations=2, **learner), own)
    longer = model.run(with_settings(study, {"population.generations": 3}))
    for t in range(3):
        found = finish(generation_of(study, t))
        flow = whole_flow(found)
        close(found.adults, longer.shares[t])
        close(found.children, longer.shares[t + 1])
        close(flow.sum(axis=0), longer.shares[t + 1])
        close(flow.sum(axis=1), found.teachers)
        is_even = society in ("one", "events") and study.learner.is_exact(study.space)
        if learns_from == "community" or is_even:
            close(flow.sum(axis=1), longer.shares[t])
        assert (found.errors is None) == (longer.errors is None)
        if found.errors is not None:
            close(found.errors, longer.errors[t + 1], atol=1e-8)

    community = "b" if study.communities else None
    history = longer.detail.shape[1] - 1
    close(
        whole_flow(finish(generation_of(study, 1, community, history))).sum(axis=0), longer.detail[2, -1, -1]
    )


def test_silent_adults_teach_nobody():
    study = with_settings(french(generations=1), {"population.learns_from": "teacher"})
    found = finish(generation_of(study, 0))
    assert (found.teachers == 0).sum() == 6
    close(whole_flow(found).sum(axis=0), model.run(study).shares[1])


def test_what_the_run_lacks_is_refused():
    study = gibson_wexler("L1", generations=2)
    for arguments, words in [
        ((3,), "no generation 3"),
        ((0, "x"), "community"),
        ((0, None, 1), "no history"),
    ]:
        with pytest.raises(StudyError, match=words):
            finish(generation_of(study, *arguments))


@settings(max_examples=20)
@given(documents(), st.integers(0, 7))
def test_effects_are_the_derivatives_of_exact_fractions(document, position):
    document["learner"] = {"kind": "reward-penalty", "rate": 0.25, "examples": 3}
    heard, size = oracle.heard(document, start_of(document)), len(oracle.grammars_of(document))
    h, nudge = position % size, Fraction(1, 10**30)

    def share(chances):
        matrix, state = oracle.reward_penalty_chain(document, chances), [Fraction(1, size)] * size
        for _ in range(3):
            state = [sum(state[g] * matrix[g][k] for g in range(size)) for k in range(size)]
        return state[h]

    raised = [oracle.scaled(heard | {text: chance * (1 + nudge)}) for text, chance in heard.items()]
    expected = [float((share(chances) - share(heard)) / nudge) for chances in raised]
    assume(max(map(abs, expected)) > 1e-8)
    found = finish(causes(finish(generation_of(study_of(document), 0)), h))
    assert found.measure == "effect"
    close(found.amounts, expected)


def test_effects_on_yangs_two_grammars_follow_the_closed_form():
    found = finish(causes(finish(generation_of(two_grammars(0.8, 0.9, kind="reward-penalty"), 0)), 0))
    close(found.amounts, [2 / 9, 0, -2 / 9])  # p' (1 - p'), where p' = 0.2 / (0.2 + 0.1)
    assert found.leading(3).tolist() == [0]
    assert found.leading(3, toward=False).tolist() == [2]


@pytest.mark.parametrize("p", [0.5, 1 / 3])
def test_a_learner_without_a_derivative_is_explained_by_the_evidence(p):
    found = finish(causes(finish(generation_of(two_grammars(0.8, 0.9, p, kind="selectional"), 0)), 0))
    assert found.measure == "evidence"
    close(found.amounts, [0.2 * p, 0, -0.1 * (1 - p)])


def test_simulated_children_agree_with_an_exact_twin_within_their_errors():
    """With one switch, the per-parameter learner is the reward-penalty learner."""
    exact, simulated = (
        two_grammars(0.6, 0.8, kind=kind, examples=40, rate=0.1)
        for kind in ("reward-penalty", "per-parameter")
    )
    truth, estimate = (finish(generation_of(study, 0)) for study in (exact, simulated))
    assert abs(estimate.children[0] - truth.children[0]) < 4 * estimate.errors[0] < 0.04
    expected, found = finish(causes(truth, 0)), finish(causes(estimate, 0))
    assert found.measure == "effect"
    assert np.isnan(found.errors[1])
    assert (abs(found.amounts - expected.amounts)[::2] < 4 * found.errors[::2]).all()
    assert found.errors[0] < 0.1 * found.amounts[0]

    taught = lesson(simulated, 1)
    assert abs(taught.shares[0] - lesson(exact, 1).shares[0]) < 4 * taught.errors[0]
    assert finish(causes_of_lesson(simulated, 1, 1)).leading(3).tolist() == [2]


def test_the_error_of_the_strays_is_that_of_a_share():
    found = finish(generation_of(gibson_wexler("L1", generations=0, kind="batch", examples=3), 0))
    close(found.strays_error, found.errors[0])
