"""The names and colours of basins, and basins along a line."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Band, Mark
from langchange_gui.charts.palette import grammar_colours, other_colour
from langchange_gui.reports.words import mix_in_words
from model.analyses.ends.destinations import NEUTRAL, UNKNOWN
from model.analyses.ends.outlook import OUTSIDE, Outlook
from model.analyses.equilibria import Equilibrium
from model.space import Space


class Basin(NamedTuple):
    name: str
    colour: str
    grammar: int | None  # the one that leads at its end


def basins_of(space: Space, ends: Sequence[Equilibrium]) -> dict[int, Basin]:
    """By fate. A basin has the colour of its leading grammar, unless an earlier one has that."""
    leaders = [int(end.shares.argmax()) for end in ends]
    colours = grammar_colours(space, leaders)
    found = {
        NEUTRAL: Basin("at rest on a neutral equilibrium", "muted", None),
        UNKNOWN: Basin("no end found", "faint", None),
    }
    for fate, (end, g) in enumerate(zip(ends, leaders, strict=True)):
        name = "a cycle around " * (end.period > 1) + mix_in_words(space, end.shares, 2)
        found[fate] = Basin(name, other_colour(fate) if g in leaders[:fate] else colours[g], g)
    return found


def stretches(outlook: Outlook) -> list[tuple[float, float, int]]:
    """Of a line: from what share to what share each fate holds."""
    fates = outlook.fates[0]
    edges = [0, *(np.flatnonzero(np.diff(fates)) + 1).tolist(), len(fates)]
    return [
        (first / len(fates), last / len(fates), int(fates[first]))
        for first, last in pairwise(edges)
        if fates[first] != OUTSIDE
    ]


def strip(space: Space, outlook: Outlook, low: float, high: float) -> list[Mark]:
    """The basins of a line, as a band between two heights."""
    basins = basins_of(space, outlook.ends)
    marks: list[Mark] = []
    named = set[int]()
    for left, right, fate in stretches(outlook):
        name, colour, grammar = basins[fate]
        label = "" if fate in named else "ends at " * (fate >= 0) + name
        named.add(fate)
        edges = np.array([left, right]), np.full(2, low), np.full(2, high)
        marks.append(Band(*edges, colour=colour, label=label, grammar=grammar))
    return marks
