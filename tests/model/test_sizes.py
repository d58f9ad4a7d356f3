"""Limits compose: a job is refused by all its factors together, before anything large is allocated."""

import tracemalloc

import numpy as np
import pytest

import model
from model.analyses.sweeps import sweep
from model.population.cost import run_cost
from model.study.assignments import parse_assignment
from model.study.sweeps import Varied
from model.work import finish
from tests.studies import gibson_wexler, random_document, study_of


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def wide(width, **population):
    return study_of(random_document(width, 4, 0) | {"learner": {"examples": 2}, "population": population})


@pytest.mark.parametrize(
    ("study", "message"),
    [
        (wide(16, size=10, replicates=3000, generations=1), "3,000 histories × 65,536 grammars .* GB"),
        (
            model.with_setting(
                wide(3, size=10, replicates=100_000, generations=1),
                "communities",
                {str(k): {} for k in range(200)},
            ),
            "100,000 histories × 200 communities .* GB",
        ),
        (
            model.with_setting(
                wide(1, size=10_000, generations=1), "learner", {"kind": "selectional", "examples": 10**6}
            ),
            "learner.examples: 100 histories .* simulated sentences",
        ),
        (model.with_setting(wide(13, generations=6000), "learner.examples", "limit"), "operations"),
    ],
)
def test_factors_that_are_each_within_their_limit_are_refused_together(study, message):
    def refused():
        with pytest.raises(model.StudyError, match=message):
            model.run(study)

    assert peak_bytes(refused) < 50e6


@pytest.mark.parametrize("learner", [{}, {"kind": "reward-penalty"}, {"kind": "selectional"}])
def test_the_estimate_of_memory_is_not_too_low(learner):
    study = model.with_settings(
        gibson_wexler("L1", generations=2, **learner),
        [("population.size", 10), ("population.replicates", 10_000), ("communities", {"a": {}, "b": {}})],
    )
    fixed = study.learner.exact_cost(study.space).numbers
    model.run(model.with_setting(study, "population.replicates", 300))  # compiles
    assert peak_bytes(lambda: model.run(study)) < 8 * (run_cost(study, 1, 2, "detail").numbers - fixed)


def test_a_sweep_of_a_weight_does_not_keep_a_space_for_each_value():
    study = study_of(random_document(2, 3000, 0) | {"population": {"generations": 1}})

    def swept(steps):
        return lambda: finish(
            sweep(study, [Varied(path="space.sentences.s0.weight", low=0, high=5, steps=steps)])
        )

    swept(60)()
    assert peak_bytes(swept(400)) < 1.5 * peak_bytes(swept(100))


def test_a_sweep_too_large_to_keep_is_refused_at_once():
    study = model.with_setting(gibson_wexler(), "population.generations", 10**5)
    with pytest.raises(model.StudyError, match="10,000 runs × 100,000 generations"):
        next(sweep(study, [Varied(path="input.noise", values=tuple(np.linspace(0, 1, 10_000).tolist()))]))


@pytest.mark.parametrize("depth", [40, 1200])
def test_endless_nesting_is_refused(depth):
    dotted, lists = ".".join(["a"] * depth), "[" * depth + "]" * depth
    opening = 'format = 1\n[space]\nbuiltin = "gibson-wexler"\n[events.e]\ngeneration = 1\n'
    attempts = [
        lambda: model.loads(f'{opening}path = "input"\nvalue.{dotted} = 1'),
        lambda: model.loads(f'{opening}path = "input.{dotted}"\nvalue = 1'),
        lambda: model.loads(f'{opening}path = "input"\nvalue = {lists}'),
        lambda: model.with_setting(gibson_wexler(), *parse_assignment(f"{dotted}=1")),
        lambda: model.with_setting(gibson_wexler(), *parse_assignment(f"input={{{dotted}=1}}")),
        lambda: model.with_setting(gibson_wexler(), *parse_assignment(f"input={lists}")),
    ]
    for attempt in attempts:
        with pytest.raises(model.StudyError):
            attempt()
