"""Exact learners hear classes of sentences, and learn just what they would from the sentences."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given

import model
from model import speech
from model.analyses.sweeps import sweep
from model.input import _speech
from model.learners import preferences
from model.learners.cohort import Nursery
from model.population import Step
from model.study.sweeps import Varied
from model.work import finish
from tests import oracle
from tests.studies import documents, study_of


@contextmanager
def merging():
    """However small the table."""

    def forget():
        for remembered in (speech.classes_of, _speech, preferences.ranks):
            remembered.cache_clear()

    forget()
    with patch.object(speech, "SMALL_TABLE", -1):
        yield
    forget()


def uneven(width=3, **learner):
    """Classes of several sizes, within which weights, tags and grammars' own weights all differ."""
    random = np.random.default_rng(width)
    masks = [["".join(random.choice(list("01*"), width)) for _ in range(2)] for _ in range(7)]
    masks += [["0" * width, "0" * width], ["1" * width, "1" * width], ["*" * width, "0" * width]]
    sentences = [
        {
            "text": f"s{s}",
            "masks": masks[s % 10 if s < 10 else random.integers(10)],
            "costs": [1, 2] if s % 3 else [2, 1],
            "weight": "drop" if s % 7 == 0 else int(random.integers(1, 5)),
            "tags": ["t"] if s % 4 == 0 else [],
        }
        for s in range(50)
    ]
    first, last = "0" * width, "1" * width
    return {
        "space": {"parameters": [f"p{k}" for k in range(width)], "sentences": sentences},
        "rates": {"drop": 0.3},
        "input": {
            "tags": {"t": 3},
            "weights": {first: {"s7": 5, "s9": 0}, last: {"s8": "2 * drop"}},
            "overlap": {"grammars": [first, last], "share": 0.3},
            "contact": {"share": 0.1, "mix": last},
            "noise": 0.2,
        },
        "learner": learner,
        "population": {"generations": 3},
    }


@given(documents())
def test_a_generation_by_class_equals_exact_fractions(document):
    with merging():
        found = model.run(study_of(document)).shares[1]
    assert found == pytest.approx(oracle.step(document), rel=1e-11, abs=1e-300)


@pytest.mark.parametrize(
    ("width", "learner"),
    [
        (3, {"examples": 9}),
        (3, {"examples": 9, "preference": "subset"}),
        (3, {"examples": 9, "preference": "elegance"}),
        (3, {"greedy": False, "single_value": False, "examples": "limit"}),
        (3, {"kind": "reward-penalty"}),
        (3, {"kind": "reward-penalty", "examples": 50}),
        (3, {"kind": "per-parameter"}),
        (1, {"kind": "batch", "examples": 5}),
        (1, {"kind": "cue", "examples": 5}),
    ],
)
def test_every_exact_learner_learns_the_same_by_class(width, learner):
    study = study_of(uneven(width, **learner))

    def results():
        shares = model.run(study).shares
        direction = (np.eye(1, study.space.size) - shares[1])[None]
        return np.vstack([shares, Step(study).derivative(shares[1:2], direction)[0]])

    expected = results()
    with merging():
        assert len(study.sources().classes) <= 20
        assert results() == pytest.approx(expected, rel=1e-9, abs=1e-13)


def test_speech_moves_and_simulated_children_are_by_sentence_and_unchanged():
    study = study_of(uneven(preference="elegance"))
    space, learner = study.space, study.learner

    def results():
        sources = study.sources()
        heard = sources.heard(sources.mix(np.full((1, 8), 1 / 8)))[0]
        moves = learner.moves(space, *np.nonzero(1 - np.eye(8)))
        return (
            heard.tolist(),
            moves.tolist(),
            Nursery(learner, space, heard).adults((0,), 500, 20)[0].tolist(),
        )

    expected = results()
    with merging():
        assert results() == expected


def test_each_way_to_speech_by_sentence_gives_the_same():
    study = study_of(uneven(5))
    mixes = np.random.default_rng(0).dirichlet(np.ones(33), 3)
    few = mixes * np.isin(np.arange(33), [0, 4, 31, 32])
    sources = study.sources()
    expected = sources.heard(mixes), sources.heard(few)
    with merging():
        sources = study.sources()
        assert sources.frequencies(mixes) == pytest.approx(expected[0], rel=1e-13, abs=0)
        assert sources.heard(few).tolist() == expected[1].tolist()
        assert "by_sentence" not in vars(sources.tables[0])
        assert sources.heard(mixes).tolist() == expected[0].tolist()


def test_a_sweep_pools_inputs_by_class():
    study = study_of(uneven(examples=9))
    vary = [Varied(path=path, low=0, high=0.9, steps=3) for path in ("rates.drop", "input.noise")]
    with merging():
        found = finish(sweep(study, vary))
    expected = [model.run(found.grid.study_at(point)).shares for point in found.grid.points()]
    assert np.array(found.runs) == pytest.approx(np.array(expected), rel=1e-11)


def test_a_run_on_colag_never_spells_out_its_sentences():
    population = {"start": "English", "generations": 2}
    study = study_of(
        {"space": {"builtin": "colag"}, "input": {"tags": {"Q": 0.25}}, "population": population}
    )
    model.run(study)
    sources = study.sources()
    assert sources.speech_by_class.shape == (3072, 2126)
    assert sources.speech_by_class.nnz == 145_486
    assert "by_sentence" not in vars(sources.tables[0])
