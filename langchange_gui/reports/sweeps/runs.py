"""The report of a sweep's runs."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from langchange_gui.reports.report import Block, Table
from langchange_gui.reports.sweeps import charts, values
from langchange_gui.reports.sweeps.charts import Runs
from langchange_gui.reports.sweeps.report import SweepReport
from langchange_gui.reports.words import counted, mix_in_words
from model import Study
from model.analyses.sweeps import Swept
from model.arrays import Floats
from model.settings import Caution
from model.study.sweeps import Sweep

_DRAWINGS = {"curves": charts.curves, "response": charts.response, "map": charts.heat_map}


def runs_report(study: Study, sweep: Sweep, found: Swept) -> SweepReport:
    """Of the runs that are done so far."""
    grid = found.grid
    runs = Runs(study, sweep, grid, {k: run for k, run in enumerate(found.runs) if run is not None})
    chart, clicked = None, list[int]()
    places: Floats = np.zeros((0, 2))
    if sweep.show == "table":
        caption = f"A row for {'each of ' * (len(runs.shares) > 1)}{counted(len(runs.shares), 'run')}."
        sentences = [caption, "Double-click one to open it."]
    else:
        chart, caption, places, at_places = _DRAWINGS[sweep.show](runs)
        sentences, clicked = [caption, "Click one to open its run."], list(at_places)
    if waiting := math.prod(grid.shape) - len(runs.shares) - found.silent:
        sentences.insert(1, f"{waiting:,} more {'is' if waiting == 1 else 'are'} not yet run.")

    cautions = study.cautions() + grid.cautions()
    if found.silent:
        causes = "nobody speaks, a weight is below zero, or the shares cannot add up to 1"
        cautions.append(Caution(f"{counted(found.silent, 'run')} left out: {causes}."))
    table, readable, rows = _tables(runs)
    return SweepReport(
        table,
        chart,
        " ".join(sentences),
        cautions,
        readable=readable,
        grid=grid,
        speakers=runs.speakers,
        places=places,
        runs=clicked,
        rows=rows,
    )


def _tables(runs: Runs) -> tuple[Table, Table, list[int]]:
    """The table for scripts, the same for a reader, and the point that each row belongs to."""
    study, grid, space = runs.study, runs.grid, runs.study.space
    rows = np.array(list(runs.shares), dtype=int)
    generations: Block = list(runs.when.values())
    shares = runs.ends
    if runs.sweep.show == "curves" and runs.shares:
        lengths = [len(run) for run in runs.shares.values()]
        rows = rows.repeat(lengths)
        generations = np.concatenate(list(map(np.arange, lengths)))
        shares = np.concatenate(list(runs.shares.values()))

    def table(names: Sequence[str], cells: Sequence[Sequence[Any]], grammars: Sequence[str]) -> Table:
        indices = np.unravel_index(rows, grid.shape)
        blocks: list[Block] = [_objects(own)[index] for own, index in zip(cells, indices, strict=True)]
        columns = [*names, "generation"]
        blocks.append(generations)
        if runs.sweep.show == "table":
            columns.append("outcome")
            blocks.append([mix_in_words(space, own, 4, grammars) for own in shares])
        return Table([*columns, *grammars], *blocks, shares, shares=grammars)

    headings = [values.heading(study, path) for path in grid.paths]
    spelled = [
        [values.spelled(study, path, value) for value in own]
        for path, own in zip(grid.paths, grid.values, strict=True)
    ]
    return (
        table(headings, spelled, space.headings),
        table(runs.titles, runs.words, space.labels),
        rows.tolist(),
    )


def _objects(cells: Sequence[Any]) -> NDArray[Any]:
    return np.array(cells, dtype=object)
