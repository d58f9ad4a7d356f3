import numpy as np
import pytest
from hypothesis import given

import model
from model.learners.candidates import candidates
from model.learners.triggering_large import rates
from model.markov import Chains
from tests import oracle
from tests.studies import documents, french, gibson_wexler, random_document, study_of, two_grammars

LEARNERS = [
    {"greedy": greedy, "single_value": single} for greedy in (True, False) for single in (True, False)
]


@given(documents())
def test_a_generation_equals_exact_fractions(document):
    assert model.run(study_of(document)).shares[1] == pytest.approx(
        oracle.step(document), rel=1e-11, abs=1e-300
    )


@given(documents())
def test_the_chain_of_large_spaces_equals_exact_fractions(document):
    study = study_of(document)
    heard = study.sources()
    chances = heard.heard(heard.mix(heard.speakers(model.run(study).shares[:1])))[0]
    options = candidates(study.space.grammars, study.learner.single_value)
    found = rates(study.space.languages, options, chances, study.learner.greedy)
    exact = oracle.chain(
        document, oracle.heard(document, oracle.shares_of(document, document["population"]["start"]))
    )
    found, exact = Chains.of(options.origins, found).matrices()[0], np.array(exact, dtype=float)
    moves = ~np.eye(len(exact), dtype=bool)
    assert found[moves] == pytest.approx(exact[moves], rel=1e-12, abs=0)
    assert found.diagonal() == pytest.approx(exact.diagonal(), abs=1e-15)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("examples", [1, 100, 128, 10**9, "limit"])
@pytest.mark.parametrize("make", [gibson_wexler, french])
def test_many_starts_equal_one_at_a_time(make, examples, learner):
    study = make(generations=3, examples=examples, input={"contact": {"share": 0.01}}, **learner)
    starts = np.random.default_rng(1).dirichlet(np.full(study.space.size, 0.3), 700)
    many = model.run_many(study, starts).shares
    assert many.shape == (700, 4, study.space.size)
    for k in (0, 333, 699):
        alone = model.with_setting(
            study, "population.start", dict(zip(study.space.labels, starts[k], strict=True))
        )
        assert many[k] == pytest.approx(model.run(alone).shares, rel=1e-10, abs=1e-300)


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("examples", [3, 2000, 10**9, "limit"])
def test_a_large_space_equals_plain_matrix_powers(examples, learner):
    document = random_document(10, 150, seed=2, grammars=700) | {"learner": learner | {"examples": examples}}
    study = study_of(document | {"population": {"generations": 1}, "input": {"noise": 0.1}})
    parses = np.array([study.space.parsers(s) for s in range(150)], dtype=float).T
    speaking = parses[parses.any(axis=1)]
    heard = 0.9 * (speaking / speaking.sum(axis=1, keepdims=True)).mean(axis=0) + 0.1 / 150
    chain = (1 - parses) * heard @ (parses.T if learner["greedy"] else np.ones((150, 700)))
    flips = np.bitwise_count(study.space.settings[:, None] ^ study.space.settings)
    chain *= (flips == 1) / 10 if learner["single_value"] else (flips > 0) / 699
    chain += np.diag(1 - chain.sum(axis=1))
    if examples in (10**9, "limit"):
        for _ in range(30):
            chain = chain @ chain
            chain /= chain.sum(axis=1, keepdims=True)
    else:
        chain = np.linalg.matrix_power(chain, examples)
    assert model.run(study).shares[1] == pytest.approx(chain.mean(axis=0), abs=1e-12)


@pytest.mark.parametrize("count", [1, 4000])
def test_a_nearly_absorbing_chain_after_a_billion_examples(count):
    up, down, steps = 2.0**-32, 2.0**-31, 10**9
    study = two_grammars(1 - 2 * up, 1 - 2 * down, examples=steps)
    settled = up / (up + down)
    expected = settled + (0.5 - settled) * np.exp(steps * np.log1p(-up - down))
    assert model.run_many(study, np.ones((count, 2))).shares[:, 1, 0] == pytest.approx(expected, rel=1e-12)


def test_a_tiny_share_keeps_its_digits_and_takes_over():
    shares = model.run(two_grammars(0.5, 0.95, p=1e-30, generations=60, examples="limit")).shares[:, 0]
    odds = 1e-30 * 10.0 ** np.arange(61)
    assert shares == pytest.approx(odds / (1 + odds), rel=1e-11, abs=0)


def test_a_dying_share_does_not_underflow_into_a_different_chain():
    study = french({"11111": 1, "11110": 1e-300}, examples="limit", generations=600)
    assert model.run(study).shares[1:, 0b11111] == pytest.approx(1)


def test_sixteen_parameters_that_are_learned_independently():
    sentences = [{"text": f"s{k}", "masks": ["*" * k + "1" + "*" * (15 - k)]} for k in range(16)]
    space = {"parameters": [f"p{k}" for k in range(16)], "sentences": sentences}
    study = study_of({"space": space, "population": {"start": "1" * 16, "generations": 1}})
    learned = model.run(study).shares[1]
    assert learned[study.space.matching("1" + "*" * 15)].sum() == pytest.approx(1 - (1 - 1 / 256) ** 128 / 2)


def test_shares_stay_shares_for_many_generations():
    assert model.run(gibson_wexler("L1", generations=3000)).shares.sum(axis=1) == pytest.approx(1, abs=1e-14)


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (french("00000"), "population.start: in generation 0, every speaker is silent"),
        (
            french(input={"contact": {"share": 0.1, "mix": "00000"}}),
            "input.contact.mix: every outsider is silent",
        ),
    ],
)
def test_silence_is_an_error(study, message):
    with pytest.raises(model.StudyError, match=message):
        model.run(study)


@pytest.mark.parametrize(
    "starts", [[1] * 8, [[1] * 7], [[0] * 8], [[-1] + [1] * 7], [[np.nan] * 8], [["a"] * 8]]
)
def test_bad_starts_are_refused(starts):
    with pytest.raises(model.StudyError, match="starts"):
        model.run_many(gibson_wexler(), starts)


def test_a_result_too_large_is_refused_before_it_is_allocated():
    with pytest.raises(model.StudyError, match=r"population\.generations.*past the limit"):
        model.run_many(gibson_wexler(generations=10**6), np.ones((10**4, 8)))


def test_a_frozen_learner_is_cautioned_with_its_remedy():
    study = study_of({"space": {"builtin": "gibson-wexler", "grammars": ["L1", "L4"]}})
    (caution,) = study.cautions()
    assert "frozen" in caution.message
    assert model.with_setting(study, *caution.remedy[1:]).cautions() == []
