"""The equilibria at each value of a setting."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Chart
from langchange_gui.charts.marks import shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.equilibria import search_cautions
from langchange_gui.reports.equilibrium_marks import stability_marks
from langchange_gui.reports.report import Table
from langchange_gui.reports.sweeps import values
from langchange_gui.reports.sweeps.report import SweepReport
from langchange_gui.reports.words import counted, mix_in_words
from model import Study
from model.analyses.sweeps import Branches
from model.errors import first_few
from model.study.sweeps import Sweep


def bifurcation_report(study: Study, sweep: Sweep, found: Branches) -> SweepReport:
    """Of the values that have been searched so far. A cycle has a point for each of its generations."""
    grid, space = found.grid, study.space
    (path,), (tried,) = grid.paths, grid.values
    words = values.in_words(study, path, tried)
    every = [
        (k, each, shares)
        for k, search in enumerate(found.searches)
        for each in search.found
        for shares in each.orbit.mean(axis=1)
    ]
    runs = [k for k, *_ in every]
    spread = np.array([shares for *_, shares in every]).reshape(len(every), space.size)
    speakers = sweep.observe or space.key(int(np.ptp(spread, axis=0).argmax()) if every else 0)
    heights = spread @ space.matching(speakers)

    x, across = values.axis(study, sweep.vary[0], tried)
    y = shares_axis(f"Share with {space.describe(speakers)} at equilibrium")
    points = [
        (each.stability, across[k], height, f"{words[k]}: {each.stability}, {mix_in_words(space, shares)}")
        for (k, each, shares), height in zip(every, heights, strict=True)
    ]
    marks = [
        replace(mark, colour="ink" if mark.label == "stable" else other_colour(0))
        for mark in stability_marks(points, 7)
    ]

    def table(name: str, cells: Sequence[object], grammars: Sequence[str]) -> Table:
        rows = [(cells[k], each.stability, each.period, each.spectral_radius, *own) for k, each, own in every]
        return Table.of_rows([name, "stability", "period", "spectral_radius", *grammars], rows, grammars)

    spelled = [values.spelled(study, path, value) for value in tried]
    return SweepReport(
        table(values.heading(study, path), spelled, space.headings),
        Chart(x, y, marks, study.title, "nearest"),
        _caption(study, found, words),
        search_cautions(study, found.searches) + grid.cautions(),
        readable=table(x.label, words, space.labels),
        grid=grid,
        speakers=speakers,
        places=np.column_stack([across[runs], heights]),
        runs=runs,
        rows=runs,
        starts=None if study.communities else spread,
    )


def _caption(study: Study, found: Branches, words: Sequence[str]) -> str:
    bare = [word for word, search in zip(words, found.searches, strict=False) if not search.found]
    drawn, waiting = len(found.searches) - len(bare), len(words) - len(found.searches)
    sentences = [f"The equilibria found at {counted(drawn, 'value')}; the search may miss some."]
    if bare:
        sentences.append(f"None was found at {first_few(bare[:3], len(bare))}.")
    if waiting:
        sentences.append(f"{waiting:,} more {'is' if waiting == 1 else 'are'} not yet searched.")
    if drawn:
        sentences.append(f"Click one to {'take its setting' if study.communities else 'run from it'}.")
    return " ".join(sentences)
