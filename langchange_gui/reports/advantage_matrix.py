"""The matrix of advantages, as a grid of numbers."""

from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import Mark, Room, percent
from langchange_gui.charts.sketch import Sketch
from langchange_gui.reports.generation.cast import wordings
from model.arrays import Floats
from model.space import Space

_TITLES = (
    "Advantage: how much of a row's speech the column's grammar cannot parse",
    "A row's speech that the column cannot parse",
)
_HEADINGS = 2  # rows of the matrix


class Pair(NamedTuple):
    holder: int
    rival: int


class Matrix(NamedTuple):
    space: Space
    colours: dict[int, str]  # of the grammars, in their order
    values: Floats
    pair: Pair


def matrix_height(grammars: int, text: float) -> int:
    """In pixels, for text of this size, where the curves need the rest of the room."""
    return round(text * (grammars + _HEADINGS) * (1.8 if grammars <= 4 else 1.3)) + 8


def draw_matrix(shown: Matrix, room: Room) -> list[Mark]:
    """Rows speak and columns listen. Columns go by their numbers where their names would not fit."""
    sketch, space, grammars = Sketch(room), shown.space, list(shown.colours)
    em, count = sketch.em, len(grammars)
    pitch = min((sketch.height - 0.3 * em) / (count + _HEADINGS), 3 * em)
    dot, width = 1.2 * em, sketch.width - em
    spare = max(width - count * sketch.length("100% ") - dot, 3 * em)
    names = sketch.names([wordings(space, g)[1:] for g in grammars], min(spare - 1.8 * em, 0.5 * width))
    cell = min((width - dot - max(map(sketch.length, ["Speech of", *names])) - 1.8 * em) / count, 12 * em)
    headings = [wordings(space, g)[-1] for g in grammars]
    if max(map(sketch.length, headings)) > cell:
        headings = [str(k + 1) for k in range(count)]
        names = [f"{number}  {name}" for number, name in zip(headings, names, strict=True)]
    labels = dot + max(map(sketch.length, ["Speech of", *names])) + 0.5 * em
    left = (sketch.width - labels - count * cell) / 2
    first = left + labels
    sketch.text(sketch.width / 2, pitch / 2, sketch.fitting(_TITLES, width), "centre", colour="muted")
    sketch.text(left, 1.5 * pitch, "Speech of", colour="muted")

    for i, g in enumerate(grammars):
        y = (i + _HEADINGS + 0.5) * pitch
        sketch.text(first + (i + 0.5) * cell, 1.5 * pitch, headings[i], "centre", grammar=g)
        sketch.box(left, first, y, pitch, opacity=0, tip=space.title(g), grammar=g)
        sketch.dots(left + 0.4 * em, y, 0.7 * em, colour=shown.colours[g])
        sketch.text(left + dot, y, names[i])
        for j, h in enumerate(grammars):
            if g != h:
                edge = first + j * cell
                _draw_cell(sketch, shown, i, j, (edge + 1, edge + cell - 1, y, pitch - 2))
    return sketch.marks


def _draw_cell(sketch: Sketch, shown: Matrix, i: int, j: int, box: tuple[float, float, float, float]) -> None:
    """`box` is as `Sketch.box` takes it."""
    grammars, value = list(shown.colours), shown.values[i, j]
    pair = Pair(grammars[i], grammars[j])
    holder, rival = map(shown.space.label, pair)
    tip = f"{rival} fails on {percent(value)} of what {holder} says."
    if np.isnan(value):
        tip = f"{holder} is silent."
    sketch.box(*box, colour="muted", opacity=0.06 + 0.5 * np.nan_to_num(value), tip=tip, key=pair)
    if set(pair) == set(shown.pair):
        sketch.frame(*box)

    left, right, y, _ = box
    is_roomy = max(sketch.length("88.8% "), sketch.length(percent(value))) <= right - left
    sketch.text((left + right) / 2, y, percent(value) if is_roomy else _whole_percent(value), "centre")


def _whole_percent(share: float) -> str:
    """It never reads as none or all unless it is."""
    if 0 < share < 0.01:
        return "<1%"
    if 0.99 < share < 1 - 1e-15:
        return ">99%"
    return percent(round(share, 2))
