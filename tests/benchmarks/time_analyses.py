"""Basins, sweeps, equilibria, learnability and fits."""

import tempfile
import time
from pathlib import Path

import numpy as np

import model
from model.analyses.basins import basins
from model.analyses.equilibria import search
from model.analyses.learnability import learnability
from model.analyses.newton import Dynamics
from model.analyses.sweeps import sweep
from model.history.comparison import compare
from model.history.observations import observations
from model.study import edits
from model.study.sweeps import Varied
from model.work import finish
from tests.benchmarks.time_runs import baseline, chains_of
from tests.benchmarks.tools import colag, once, show, timed
from tests.model.test_history import planted
from tests.studies import french, gibson_wexler


def time_basins():
    study = model.with_setting(gibson_wexler(), "view.portrait", {"x": "1**", "y": "**1"})
    ours, found = timed(lambda: finish(basins(study)), 1)
    starts, chains = found.plane.populations(found.points.reshape(-1, 2)), chains_of(study)
    show("basins, 200 x 200 x 100 generations", ours, once(lambda: baseline(*chains, starts, 128, 100))[0])
    began = time.perf_counter()
    next(
        progress
        for progress in basins(model.with_setting(study, "learner.examples", 100))
        if progress.partial
    )
    show("basins, first picture", time.perf_counter() - began)


def time_sweeps():
    study = gibson_wexler("L1", input={"overlap": {"grammars": ["L1", "L2"]}})
    ranges = {"learner.examples": (10, 500), 'space.sentences."S V".weight': (0, 5)}
    for pair in (
        ("learner.examples", "input.noise"),
        ("input.overlap.a", "input.overlap.b"),
        ("population.start.L2", 'space.sentences."S V".weight'),
    ):
        vary = [
            Varied(path=path, low=ranges.get(path, (0, 1))[0], high=ranges.get(path, (0, 1))[1], steps=50)
            for path in pair
        ]
        ours, found = timed(lambda: finish(sweep(study, vary)), 1)
        theirs, expected = once(
            lambda: [model.run(found.grid.study_at(point)).shares for point in found.grid.points()]
        )
        assert np.abs(np.array(found.runs) - expected).max() < 1e-9
        show(f"sweep 50 x 50, {' x '.join(path.rpartition('.')[2] for path in pair)}", ours, theirs)


def main():
    time_basins()
    time_sweeps()
    for make in (gibson_wexler, french):
        for examples in (64, 128, "limit"):
            study = make(examples=examples)
            show(
                f"equilibria, {study.space.size} grammars, N = {examples}",
                timed(lambda: finish(search(Dynamics(study))), 1)[0],
            )
    for free in (["input.contact.share", "learner.examples"], ["input.contact.share", "input.noise"]):
        show(
            f"fit with intervals, {' and '.join(free)}",
            timed(lambda: finish(compare(planted(0, free=free))), 1)[0],
        )
    large = colag()
    english = [large.space.grammar("English")]
    show("learnability of CoLAG's English", timed(lambda: finish(learnability(large, targets=english)), 1)[0])
    with tempfile.TemporaryDirectory() as folder:
        tokens = Path(folder) / "tokens.csv"
        random = np.random.default_rng(0)
        rows = zip(
            random.integers(1400, 1700, 10**5),
            random.integers(0, 4, 10**5),
            random.integers(0, 2, 10**5),
            strict=True,
        )
        tokens.write_text(
            "id,year,context,variant\n" + "".join(f"{k},{y},c{c},{v}\n" for k, (y, c, v) in enumerate(rows))
        )
        changes = [("history.file", str(tokens)), ("history.columns", {"token": "variant", "counted": ["1"]})]
        show(
            "import 100,000 token rows",
            once(lambda: observations(model.with_settings(edits.blank(), changes).history))[0],
        )
