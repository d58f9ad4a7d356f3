"""A sweep's runs as a family of curves, a response curve or a heat map."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line, Mark, Points
from langchange_gui.charts.marks import generation_axis, percent, shares_axis
from langchange_gui.reports.sweeps import values
from langchange_gui.reports.words import counted, quoted_title
from model import Study
from model.analyses.sweeps import Grid
from model.arrays import Floats
from model.study.sweeps import Sweep

_CURVES = 40  # drawn at most
_LABELLED = 12  # curves, past which only some are named


@dataclass(frozen=True, eq=False)
class Runs:
    """Those of a sweep's runs that are done, by the number of their point in the grid."""

    study: Study
    sweep: Sweep
    grid: Grid
    shares: Mapping[int, Floats]  # (generations + 1, grammars)

    @cached_property
    def when(self) -> dict[int, int]:
        """The generation at which each is read."""
        wanted = math.inf if self.sweep.generation is None else self.sweep.generation
        return {k: int(min(wanted, len(run) - 1)) for k, run in self.shares.items()}

    @cached_property
    def ends(self) -> Floats:
        """(runs, grammars) at those generations."""
        rows = [run[self.when[k]] for k, run in self.shares.items()]
        return np.array(rows).reshape(len(rows), self.study.space.size)

    @cached_property
    def speakers(self) -> str:
        """Those that the sweep names, or else the grammar that gains most."""
        if self.sweep.observe:
            return self.sweep.observe
        gains = np.zeros(self.study.space.size)
        for run in self.shares.values():
            gains += run.max(axis=0) - run[0]
        return self.study.space.key(int(gains.argmax()))

    @property
    def label(self) -> str:
        return f"Share with {self.study.space.describe(self.speakers)}"

    @property
    def label_at_end(self) -> str:
        generations = set(self.when.values())
        return self.label + (
            f" at generation {max(generations):,}" if len(generations) == 1 else " at the end"
        )

    @cached_property
    def outcomes(self) -> Floats:
        """The speakers' share at every point of the grid; NaN where there is no run."""
        found = np.full(math.prod(self.grid.shape), np.nan)
        found[list(self.shares)] = self.ends @ self.study.space.matching(self.speakers)
        return found

    @cached_property
    def titles(self) -> list[str]:
        return list(map(values.title, self.grid.settings))

    @cached_property
    def words(self) -> list[list[str]]:
        """For each varied setting, its values."""
        grid = self.grid
        return [values.in_words(self.study, *varied) for varied in zip(grid.paths, grid.values, strict=True)]

    def name(self, k: int, skip: int = 0) -> str:
        """A point's values, but for the first few."""
        indices = np.unravel_index(k, self.grid.shape)
        return ", ".join([own[index] for own, index in zip(self.words, indices, strict=True)][skip:])


class Drawing(NamedTuple):
    chart: Chart
    caption: str
    places: Floats  # (k, 2)
    runs: Sequence[int]  # at each place


def in_quotes(titles: Sequence[str]) -> str:
    return " and ".join(map(quoted_title, titles))


def curves(runs: Runs) -> Drawing:
    """Each run's share over the generations."""
    study, grid = runs.study, runs.grid
    drawn = list(runs.shares)[:: math.ceil(math.prod(grid.shape) / _CURVES)]
    looks = values.looks(study, grid.paths, list(map(grid.point, drawn)))
    chosen, are_few = study.space.matching(runs.speakers), len(drawn) <= _LABELLED
    lines = []
    for n, k in enumerate(drawn):
        run = runs.shares[k]
        line = Line(
            np.arange(len(run), dtype=float),
            run @ chosen,
            symbol="circle" if len(run) <= 60 and len(drawn) <= 9 else None,
            label=runs.name(k),
            end_label=runs.name(k) if are_few else "",
            listed=are_few or n % 5 == 0 or n == len(drawn) - 1,
            **looks[n],
        )
        lines.append(line)
    x = generation_axis(max(map(len, runs.shares.values()), default=2) - 1)
    y = _axis_of_shares(study, runs.label, [line.y for line in lines])
    chart = Chart(x, y, lines, study.title, legend_title=", ".join(runs.titles))

    noun = "value" if len(grid.paths) == 1 else "combination"
    among = counted(len(runs.shares), noun)
    if len(drawn) < len(runs.shares):
        among = f"{len(drawn)} of {among}"
    caption = f"A curve for {'each of ' * (len(drawn) > 1)}{among} of {in_quotes(runs.titles)}."
    places = np.concatenate([np.zeros((0, 2)), *(np.column_stack([line.x, line.y]) for line in lines)])
    return Drawing(chart, caption, places, [k for k in drawn for _ in runs.shares[k]])


def response(runs: Runs) -> Drawing:
    """The share at one generation against the first setting, for each value of any others."""
    study, grid = runs.study, runs.grid
    x, across = values.axis(study, runs.sweep.vary[0], grid.values[0])
    by_rest = runs.outcomes.reshape(len(across), -1).T
    drawn = range(0, len(by_rest), math.ceil(len(by_rest) / _LABELLED))
    looks = values.looks(study, grid.paths[1:], [grid.point(k)[1:] for k in drawn])
    order = np.argsort(across, kind="stable")  # listed values may come in any order
    marks: list[Mark] = []
    for k, look in zip(drawn, looks, strict=True):
        own, words = by_rest[k], runs.name(k, skip=1)
        if x.names:
            marks.append(Points(across, own, label=words, tips=list(map(percent, own)), **look))
        else:
            line = Line(across[order], own[order], symbol="circle", label=words or runs.label, **look)
            marks.append(replace(line, end_label=words, listed=len(by_rest) > 1))
    y = _axis_of_shares(study, runs.label_at_end, [runs.outcomes])
    chart = Chart(x, y, marks, study.title, legend_title=", ".join(runs.titles[1:]))

    points = [n * len(by_rest) + k for k in drawn for n in range(len(across))]
    points = sorted(k for k in points if k in runs.shares)
    caption = f"A point for {'each of ' * (len(points) > 1)}{counted(len(points), 'run')}"
    caption += f" out of {len(runs.shares):,}" * (len(points) < len(runs.shares))
    caption += f", and a colour for each value of {in_quotes(runs.titles[1:])}." if len(by_rest) > 1 else "."
    places = np.column_stack([across.repeat(len(by_rest)), runs.outcomes])[points]
    return Drawing(chart, caption, places, points)


def heat_map(runs: Runs) -> Drawing:
    """The share at one generation, as a colour, over two settings."""
    study, grid = runs.study, runs.grid
    x, across = values.axis(study, runs.sweep.vary[0], grid.values[0], cells=True)
    y, up = values.axis(study, runs.sweep.vary[1], grid.values[1], cells=True)
    scale = _scale(runs.label_at_end, runs.outcomes)
    image = Image(runs.outcomes.reshape(grid.shape).T, (x.low, x.high, y.low, y.high), scale)
    places = np.column_stack([across.repeat(len(up)), np.tile(up, len(across))])
    caption = f"A cell for {'each of ' * (len(runs.shares) > 1)}{counted(len(runs.shares), 'run')}."
    return Drawing(Chart(x, y, [image], study.title, "nearest"), caption, places, range(len(places)))


def _scale(label: str, shares: Floats) -> Axis:
    """To the nearest 5% beyond the shares that occur."""
    known = shares[~np.isnan(shares)]
    low = float(np.floor(20 * known.min(initial=0.95)) / 20)
    high = float(np.ceil(20 * known.max(initial=0) - 1e-9) / 20)
    return Axis(label, low, max(high, low + 0.05), "percent")


def _axis_of_shares(study: Study, label: str, shown: Sequence[Floats]) -> Axis:
    """Among many grammars every share can be tiny, and would lie flat on a full axis."""
    top = max((float(np.nan_to_num(curve).max(initial=0)) for curve in shown), default=0)
    if study.space.size > 64 and 0 < top < 0.5:
        return Axis(label, -0.02 * top, 1.1 * top, "percent")
    return shares_axis(label)
