"""A generated space of CoLAG's size, against sparse SciPy and quantecon."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from quantecon import MarkovChain
from scipy import sparse

import model
from tests.benchmarks.tools import linked, once, show, timed, write_colag_sized

IMPORT = """
import resource, sys, time, model
began = time.perf_counter()
study = model.with_settings(model.load("figure-3"), [("population.start", None), ("space.file", sys.argv[1])])
read = time.perf_counter()
model.run(study)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
pairs, running = study.space.languages.sizes.sum(), time.perf_counter() - read
print(read - began, f"{pairs:,} pairs; first run {running:.1f} s; peak {peak:.2f} GB")
"""


class Baseline:
    def __init__(self, space):
        parses = space.languages.by_grammar.astype(float)
        self.size, self.speech = space.size, sparse.csr_array((parses / parses.sum(axis=1)[:, None]).T)
        self.source = np.repeat(np.arange(space.size), space.width)
        self.target = space.grammars.neighbours.ravel()
        self.source, self.target = (
            self.source[self.source != self.target],
            self.target[self.source != self.target],
        )
        self.edges = (parses[self.target] - parses[self.target] * parses[self.source]) / space.width

    def chain(self, shares):
        moves = sparse.csr_array(
            (self.edges @ (self.speech @ shares), (self.target, self.source)), (self.size,) * 2
        )
        return sparse.csr_array(moves + sparse.diags_array(1 - moves.sum(axis=0)))

    def run(self, shares, examples, generations):
        for _ in range(generations):
            chain, shares = self.chain(shares / shares.sum()), np.full(self.size, 1 / self.size)
            for _ in range(examples):
                shares = chain @ shares
        return shares


def time_import(table, name):
    seconds, more = subprocess.check_output([sys.executable, "-c", IMPORT, table], text=True).split(" ", 1)
    show(name, float(seconds), more=more)


def main():
    with tempfile.TemporaryDirectory() as folder:
        table = write_colag_sized(Path(folder) / "table.txt")
        time_import(table, f"import {table.read_bytes().count(10):,} rows")
        study = linked(table)
        time_import(write_colag_sized(table, 500_000), "import ten times as many")
    plain, even = Baseline(study.space), np.full(study.space.size, 1 / study.space.size)
    for examples in (1000, 100_000):
        longer = model.with_setting(study, "learner.examples", examples)
        theirs, expected = once(lambda: plain.run(even, examples, 30))
        ours, found = timed(lambda: model.run(longer).shares[-1], 2)
        assert np.abs(found - expected).max() < 1e-9
        show(f"run, 30 generations, N = {examples:,}", ours, theirs)
        show(
            "run_many, for each of 4 starts", once(lambda: model.run_many(longer, [even] * 4))[0] / 4, theirs
        )

    one = model.with_settings(study, [("population.generations", 1), ("learner.examples", "limit")])
    chain = plain.chain(even).T.toarray()
    theirs, expected = timed(lambda: MarkovChain(chain).stationary_distributions[0], 1)
    ours, found = timed(lambda: model.run(one).shares[1], 2)
    assert np.abs(found - expected).max() < 1e-9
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
