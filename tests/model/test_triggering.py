"""The triggering learner on many-valued and dependent parameters, in each of its forms."""

import numpy as np
import pytest

import model
from model.learners import chain_form, triggering, triggering_large
from model.learners.cohort import Nursery
from model.population import Step
from tests import oracle
from tests.studies import study_of
from tests.theories import WORD_ORDER, random_theory

LEARNERS = [
    {"greedy": greedy, "single_value": single} for greedy in (True, False) for single in (True, False)
]


def first_input(study):
    sources = study.sources()
    return sources.heard(sources.mix(sources.speakers(model.run(study).shares[:1])))[0]


def as_if_large(monkeypatch):
    for module in (chain_form, triggering):
        monkeypatch.setattr(module, "is_small", lambda origins, classes: False)


def test_three_word_orders_give_the_values_worked_out_independently():
    space = WORD_ORDER | {
        "parameters": WORD_ORDER["parameters"][:2],
        "sentences": WORD_ORDER["sentences"][:6],
    }
    population = {"start": "order=SOV and +V2", "generations": 5}
    shares = model.run(
        study_of({"space": space, "learner": {"examples": 20}, "population": population})
    ).shares
    assert shares[1] == pytest.approx([0, 0.710168, 0.079834, 0.130420, 0.079578], abs=5e-7)
    assert shares[5] == pytest.approx([0, 0.592363, 0.119529, 0.189620, 0.098488], abs=5e-7)


@pytest.mark.parametrize("preference", ["none", "subset"])
@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("seed", range(8))
def test_the_small_form_the_large_form_and_each_sentences_moves_agree(seed, learner, preference, monkeypatch):
    study = study_of(random_theory(seed, most=30, preference=preference, examples=5, **learner))
    space, heard = study.space, first_input(study)
    small = study.learner.chain(space, heard).matrices()[0]
    assert small.sum(axis=1) == pytest.approx(1, abs=1e-14)
    origins, ends = np.nonzero(1 - np.eye(space.size))
    assert study.learner.moves(space, origins, ends) @ heard == pytest.approx(small[origins, ends], abs=1e-15)

    expected = model.run(study).shares
    as_if_large(monkeypatch)
    large = study.learner.chain(space, heard).matrices()[0]
    assert large[origins, ends] == pytest.approx(small[origins, ends], rel=1e-12, abs=0)
    assert model.run(study).shares == pytest.approx(expected, abs=1e-14)


def test_a_reset_has_no_way_back():
    study = study_of({"space": WORD_ORDER, "learner": {"greedy": False}})
    space = study.space
    heard = np.eye(1, 7, space.sentence("V S O"))[0]
    matrix = study.learner.chain(space, heard).matrices()[0]
    plain, full = space.grammar("SOV -V2"), space.grammar("SOV +V2 +expletives")
    assert matrix[full, plain] == pytest.approx(1 / 3)
    assert matrix[plain, full] == 0
    assert matrix[plain, plain] == pytest.approx(1 / 3)  # it picked expletives, which does not apply
    assert matrix[full, full] == pytest.approx(1 / 6)  # VSO with +V2 is not in the space


def test_a_child_who_always_moves_has_no_chance_of_staying():
    names = [f"G{k}" for k in range(11)]
    space = {"grammars": names, "sentences": [{"text": "s", "when": "G0"}]}
    study = study_of({"space": space, "learner": {"greedy": False}})
    staying = study.learner.chain(study.space, np.ones(1)).matrices()[0].diagonal()
    assert staying == pytest.approx([1] + [0] * 10, rel=1e-14, abs=0)


def hub(seed):
    """Forty-eight grammars lead to one when `a` is turned off, and each has 13 other changes."""
    random = np.random.default_rng(seed)
    counts = {"b": 8, "c": 6}
    parameters = [{"name": name, "values": [f"{name}{v}" for v in range(n)]} for name, n in counts.items()]
    parameters = ["a", *(parameter | {"only_if": "+a"} for parameter in parameters)]
    signs = ["01**", "01234567****", "012345***"]
    sentences = [
        {"text": f"s{k}", "masks": ["".join(random.choice(list(own)) for own in signs) for _ in range(3)]}
        for k in range(20)
    ]
    return {"space": {"parameters": parameters, "sentences": sentences}, "population": {"generations": 1}}


@pytest.mark.parametrize("room", [0, 2**27])
def test_more_ways_into_a_grammar_than_a_word_has_bits(room, monkeypatch):
    document = hub(room) | {"learner": {"greedy": True, "single_value": True}}
    study = study_of(document)
    assert study.learner.origins(study.space).shape == (49, 49)
    heard = first_input(study)
    expected = study.learner.chain(study.space, heard).matrices()[0]
    as_if_large(monkeypatch)
    monkeypatch.setattr(triggering_large, "_MARKS", room)
    found = study.learner.chain(study.space, heard).matrices()[0]
    assert found == pytest.approx(expected, rel=1e-11, abs=0)
    options = triggering.candidates(study.space.grammars, True)
    assert (triggering_large.misses_of(study.space.languages, options) is None) == (room == 0)


@pytest.mark.parametrize("examples", [1, 3000, 10**9, "limit"])
def test_one_parameter_with_a_thousand_values(examples):
    """Each value has a sentence of its own. Only the first speaks, so others find it with chance 1/999."""
    names = [f"G{k}" for k in range(1000)]
    space = {"grammars": names, "sentences": [{"text": f"s{name}", "when": name} for name in names]}
    population = {"start": "G0", "generations": 1}
    study = study_of({"space": space, "learner": {"examples": examples}, "population": population})
    astray = 0 if examples == "limit" else (998 / 999) ** examples / 1000
    expected = [1 - 999 * astray] + [astray] * 999
    assert model.run(study).shares[1] == pytest.approx(expected, rel=1e-10, abs=1e-250)


def test_too_many_ways_into_one_grammar_are_refused():
    parameters = ["a", *({"name": f"p{k}", "only_if": "+a"} for k in range(14))]
    study = study_of({"space": {"parameters": parameters, "sentences": [{"text": "s", "when": "+a"}]}})
    with pytest.raises(model.StudyError, match=r"learner\.single_value.*16,384 ways into one"):
        model.run(study)


@pytest.mark.parametrize("examples", [7, "limit"])
@pytest.mark.parametrize("seed", range(4))
def test_derivatives_equal_differences(seed, examples):
    study = study_of(random_theory(seed, examples=examples, greedy=False) | {"input": {"noise": 0.1}})
    random, step = np.random.default_rng(seed), Step(study)
    shares, other = random.dirichlet(np.full(study.space.size, 5.0), (2, 1))
    direction = (other - shares)[None]
    difference = (step(shares + 1e-5 * direction) - step(shares - 1e-5 * direction)) / 2e-5
    assert step.derivative(shares, direction) == pytest.approx(difference, abs=1e-7)


@pytest.mark.parametrize("preference", ["none", "subset"])
@pytest.mark.parametrize("greedy", [True, False])
@pytest.mark.parametrize("seed", range(4))
def test_simulated_children_follow_the_chain(seed, greedy, preference):
    document = random_theory(seed, greedy=greedy, examples=4, preference=preference, eagerness=0.5)
    study, count = study_of(document), 200_000
    expected = model.run(study).shares[1]
    found = Nursery(study.learner, study.space, first_input(study)).adults((seed,), count, 4)[0] / count
    assert (np.abs(found - expected) <= 4.5 * np.sqrt(expected * (1 - expected) / count)).all()


@pytest.mark.parametrize("seed", range(10))
def test_the_large_form_equals_exact_fractions(seed, monkeypatch):
    as_if_large(monkeypatch)
    document = random_theory(seed, greedy=True, single_value=True, examples=[3, "limit"][seed % 2])
    assert model.run(study_of(document)).shares[1] == pytest.approx(
        oracle.step(document), rel=1e-11, abs=1e-200
    )
