"""Many starts on the built-in spaces, against numpy's batched matrix power."""

import numpy as np

import model
from tests import oracle
from tests.benchmarks.tools import show, timed
from tests.studies import french, gibson_wexler


def chains_of(study):
    """Each grammar's own chain T_i, and whether it speaks."""
    space = study.space
    sentences = [{"text": text, "masks": space.masks_of(s)} for s, text in enumerate(space.texts)]
    grammars = [space.bits(g) for g in range(space.size)]
    document = {"space": {"parameters": space.parameter_names, "grammars": grammars, "sentences": sentences}}
    document["learner"] = study.learner.model_dump()
    speaking = space.languages.sizes > 0
    chains = [
        oracle.chain(document, oracle.heard(document, {bits: 1})) for bits in np.array(grammars)[speaking]
    ]
    return np.array(chains, dtype=float), speaking


def baseline(chains, speaking, starts, examples, generations):
    shares = [starts]
    for _ in range(generations):
        voices = shares[-1][:, speaking]
        mixed = np.tensordot(voices / voices.sum(axis=1, keepdims=True), chains, 1)
        shares.append(np.linalg.matrix_power(mixed, examples).mean(axis=1))
    return np.stack(shares, axis=1)


def main():
    for make, count in ((gibson_wexler, 10_000), (french, 1000)):
        for single_value in (True, False):
            chains = chains_of(make(single_value=single_value))
            for examples in (100, 128, 5000):
                study = make(examples=examples, single_value=single_value)
                starts = np.random.default_rng(0).dirichlet(np.ones(study.space.size), count)
                ours, found = timed(lambda: model.run_many(study, starts).shares)
                theirs, expected = timed(lambda: baseline(*chains, starts, examples, 30))
                assert np.abs(found - expected).max() < 1e-9
                kind = "TLA" if single_value else "greedy only"
                show(
                    f"{count:,} starts x 30, {study.space.size} grammars, {kind}, N = {examples}",
                    ours,
                    theirs,
                )
        show(f"one run of 30, {study.space.size} grammars", timed(lambda: model.run(make()))[0])
