"""CoLAG and another large space, against sparse SciPy and quantecon."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from quantecon import MarkovChain
from scipy import sparse

import model
from tests.benchmarks.tools import colag, irregular, once, show, timed, write_colag

IMPORT = """
import sys, time, model
from tests.benchmarks.tools import peak_megabytes
began = time.perf_counter()
study = model.with_settings(model.load("figure-3"), [("population.start", None), ("space.file", sys.argv[1])])
read = time.perf_counter()
model.run(study)
peak = peak_megabytes() / 1000
pairs, running = study.space.languages.sizes.sum(), time.perf_counter() - read
print(read - began, f"{pairs:,} pairs; first run {running:.1f} s; peak {peak:.2f} GB")
"""


class Baseline:
    """The TLA in plain SciPy, by sentence classes, where every sentence has the same weight."""

    def __init__(self, space):
        grammars, languages = space.grammars, space.languages
        self.size = space.size
        parses = sparse.csr_array(languages.by_class.T, dtype=float)
        speech = parses * languages.class_sizes
        self.speech = sparse.csr_array((speech / np.maximum(speech.sum(axis=1), 1)[:, None]).T)
        self.source, slots = np.nonzero(grammars.neighbours != np.arange(space.size)[:, None])
        self.source = self.source.astype(np.int32)
        self.target = grammars.neighbours[self.source, slots]
        triggers = parses[self.target] - parses[self.target] * parses[self.source]
        others = np.array(grammars.counts)[grammars.slot_parameters[slots]] - 1
        self.edges = sparse.csr_array(triggers / (len(grammars.counts) * others[:, None]))

    def chain(self, shares):
        heard = self.speech @ shares
        chances = self.edges @ (heard / heard.sum())
        moves = sparse.csr_array((chances, (self.target, self.source)), (self.size, self.size))
        return sparse.csr_array(moves + sparse.diags_array(1 - moves.sum(axis=0)))

    def run(self, shares, examples, generations):
        for _ in range(generations):
            chain, shares = self.chain(shares), np.full(self.size, 1 / self.size)
            for _ in range(examples):
                shares = chain @ shares
        return shares


def time_import(table, name):
    seconds, more = subprocess.check_output([sys.executable, "-c", IMPORT, table], text=True).split(" ", 1)
    show(name, float(seconds), more=more)


def time_runs(name, study, examples):
    size = study.space.size
    plain, even = Baseline(study.space), np.full(size, 1 / size)
    study = model.with_setting(study, "learner.examples", examples)
    measure = timed if examples <= 1000 else once
    theirs, expected = measure(lambda: plain.run(even, examples, 30))
    ours, found = timed(lambda: model.run(study).shares[-1])
    assert np.allclose(found, expected, rtol=1e-9, atol=1e-300)
    show(f"{name}: 30 generations, N = {examples:,}", ours, theirs)

    starts = np.vstack([even, np.random.default_rng(0).dirichlet(np.ones(size), 7)])
    ours, found = timed(lambda: model.run_many(study, starts).shares[0, -1], 1)
    assert np.allclose(found, expected, rtol=1e-9, atol=1e-300)
    show(f"{name}: run_many, for each of {len(starts)} starts", ours / len(starts), theirs)


def main():
    study = colag()
    for examples in (1000, 100_000):
        time_runs("CoLAG", study, examples)
    time_runs("irregular", irregular(shuffled=False), 1000)
    time_runs("irregular, shuffled", irregular(shuffled=True), 1000)
    time_other_learners(study)
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "table.txt"
        time_import(write_colag(table), "import CoLAG as a table of pairs")
        time_import(write_colag(table, 10), "import ten times as many")


def time_other_learners(study):
    plain, even = Baseline(study.space), np.full(study.space.size, 1 / study.space.size)
    one = model.with_settings(study, [("population.generations", 1), ("learner.examples", "limit")])
    chain = plain.chain(even).T.toarray()
    theirs, laws = timed(lambda: MarkovChain(chain).stationary_distributions, 1)
    ours, found = timed(lambda: model.run(one).shares[1], 2)
    assert np.abs(found - found @ (laws > 0).T @ laws).max() < 1e-9  # a mixture of the closed classes' laws
    show("one generation in the limit, against quantecon", ours, theirs)
    for greedy, single_value in ((True, True), (True, False), (False, True), (False, False)):
        for examples in (1000, 10**9):
            other = model.with_setting(
                one, "learner", {"greedy": greedy, "single_value": single_value, "examples": examples}
            )
            show(
                f"one generation, {greedy=}, {single_value=}, N = {examples:,}",
                timed(lambda: model.run(other), 1)[0],
            )
