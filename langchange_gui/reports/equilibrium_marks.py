"""Equilibria as marks on other charts, and as labelled bars."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Line, Mark, Points, Text
from langchange_gui.charts.marks import Symbol, broken, category_axis, percent, swatch
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.curves import noticed
from langchange_gui.reports.ends_words import in_words
from model.analyses.ends import Ending
from model.analyses.equilibria import Equilibrium
from model.analyses.slices import Slice
from model.arrays import Floats
from model.space import Space

SYMBOLS: dict[str, tuple[Symbol, bool]] = {
    "stable": ("circle", False),
    "unstable": ("circle", True),
    "neutral": ("diamond", True),
}
_HEADED = 5  # bars that have room for a heading each
_MOST_BARS = 24
_GRAMMARS = 8
_CHARACTERS = 54  # that fit along a whole bar, in the narrowest pane


def stability_marks(found: Sequence[tuple[str, float, float, str]], size: float = 12) -> list[Mark]:
    """From each point's stability, x, y and tip: filled if stable, and otherwise hollow."""
    marks: list[Mark] = []
    for stability, (symbol, hollow) in SYMBOLS.items():
        if own := [point[1:] for point in found if point[0] == stability]:
            x, y, tips = zip(*own, strict=True)
            marks.append(Points(np.array(x), np.array(y), symbol, size, hollow, tips, label=stability))
    return marks


def on_slice(space: Space, plane: Slice, found: Iterable[Equilibrium]) -> list[Mark]:
    """Equilibria and cycles where they lie in a slice. Those of a line lie at a height of 0."""
    points, cycles = [], list[Mark]()
    for each in found:
        places = plane.project(each.orbit.mean(axis=1))
        if plane.is_line:
            places = np.column_stack([places[:, plane.axis], np.zeros(len(places))])
        points += [(each.stability, x, y, in_words(space, each)) for x, y in places if not np.isnan(x)]
        if each.period > 1:
            cycles.append(Line(*broken(np.vstack([places, places[:1]])[None]), 1.5, "dashed"))
    return [*cycles, *stability_marks(points)]


class Row(NamedTuple):
    name: str  # brief, for an axis
    heading: str
    shares: Floats


def leading(shares: Floats, most: int = _GRAMMARS) -> list[int]:
    """Of populations (k, grammars): the grammars that are ever large enough to see, the largest first."""
    peaks = shares.max(axis=0, initial=0)
    return [g for g in np.argsort(-peaks, kind="stable")[:most].tolist() if peaks[g] > 0.01]


def seen_in(end: Ending) -> list[int]:
    """The grammars that have their colours from the study's own run."""
    return noticed(end.path[end.generations <= end.length])


def bars(space: Space, rows: Sequence[Row], title: str, seen: Sequence[int] = ()) -> Chart:
    """A bar for each population, divided among its grammars. Those `seen` beside it keep their colours."""
    rows = rows[:_MOST_BARS]
    grammars = leading(np.array([row.shares for row in rows]).reshape(len(rows), space.size))
    colours = grammar_colours(space, [*seen, *grammars])
    colours = {g: colours[g] for g in grammars}
    marks: list[Mark] = [
        replace(swatch(colour, space.title(g)), grammar=g, end_label=space.label(g))
        for g, colour in colours.items()
    ]
    is_headed = len(rows) <= _HEADED
    for height, row in enumerate(rows[::-1]):
        if is_headed:
            marks.append(Text(0, height + 0.04, row.heading, (0, 0)))
            marks += _bar(space, row.shares, colours, height - 0.42, height + 0.04, is_labelled=True)
        else:
            marks += _bar(space, row.shares, colours, height - 0.38, height + 0.38, is_labelled=False)
    y = category_axis("", [row.name for row in rows[::-1]])
    if is_headed:
        y = Axis("", -0.5, max(len(rows), 1) - 0.5, names=("",))
    return Chart(Axis("Share of the population", -0.01, 1.01, "percent"), y, marks, title, "nearest")


def _bar(
    space: Space, shares: Floats, colours: dict[int, str], low: float, high: float, is_labelled: bool
) -> list[Mark]:
    def part(left: float, right: float, colour: str, grammar: int | None = None) -> Band:
        return Band(
            np.array([left, right]), np.full(2, low), np.full(2, high), colour=colour, grammar=grammar
        )

    grammars = [g for g in colours if shares[g] > 1e-4]
    edges = np.append(0, shares[grammars].cumsum())
    middles, height = (edges[1:] + edges[:-1]) / 2, (low + high) / 2
    marks: list[Mark] = [part(edges[k], edges[k + 1], colours[g], g) for k, g in enumerate(grammars)]
    marks.append(part(edges[-1], 1, "muted"))
    tips = [f"{space.title(g)}: {percent(shares[g])}" for g in grammars]
    marks.append(Points(middles, np.full(len(grammars), height), opacity=0, tips=tips))
    for g, middle in zip(grammars if is_labelled else (), middles, strict=False):
        share, name = percent(shares[g]), space.label(g)
        texts = f"{share} {name}", f"{shares[g]:.0%} {name}", share
        if fitting := [text for text in texts if len(text) + 1 <= shares[g] * _CHARACTERS]:
            marks.append(Text(middle, height, fitting[0], backed=True))
    return marks
