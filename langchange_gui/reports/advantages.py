"""Yang's advantages: whose speech the others cannot parse, and each grammar's penalty over time."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark
from langchange_gui.charts.marks import Room, laid_out, percent
from langchange_gui.charts.sketch import Sketch
from langchange_gui.reports.generation.cast import Cast, cast_of, wordings
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.time_axis import time_axis
from model import Run, Study
from model.analyses.advantages import advantages, penalties, telling_speech
from model.analyses.mislearning import generations_of
from model.arrays import Floats
from model.input import Sources
from model.space import Space
from model.work import Work, cached

_ALL = 8  # grammars in a space that is shown whole, whether or not anybody has them
_WHOLE_TABLE = 256
_TIE = 1e-12
_TITLES = (
    "Advantage: how much of a row's speech the column's grammar cannot parse",
    "A row's speech that the column cannot parse",
)
_HEADINGS = 2  # rows of the matrix


class Pair(NamedTuple):
    holder: int
    rival: int


@dataclass(frozen=True, eq=False, kw_only=True)
class AdvantagesReport(Report):
    pair: Pair
    grammars: tuple[int, ...]  # on show
    matrix: Chart | None  # beside the curves; None if it is the report's own chart


class _Matrix(NamedTuple):
    space: Space
    colours: dict[int, str]  # of the grammars, in their order
    values: Floats
    pair: Pair


def report(study: Study) -> Work[Report]:
    """With the matrix at the study's time cursor."""
    return advantages_in((yield from generations_of(study)).run, study)


def advantages_in(run: Run, study: Study) -> AdvantagesReport:
    """For a run that is at hand. The study gives the view's options, the time cursor and any calendar."""
    view, space = study.view.generation, study.space
    cast = cast_of(run, view)
    generation = min(study.view.learner.generation, cast.generations.last)
    sources, pair = cast.generations.step(generation).sources, _pair(cast, study)
    grammars = tuple(range(space.size) if space.size <= _ALL else dict.fromkeys([*cast.grammars, *pair]))
    colours = cast.colours(grammars)
    shown = _Matrix(space, {g: colours[g] for g in grammars}, _advantages(sources, grammars), pair)
    matrix = laid_out(partial(_draw_matrix, shown), study.title)
    failing = _penalties(cast, grammars)
    now = dict(zip(grammars, failing[generation], strict=True))
    summary = f"{_advantage_in_words(space, sources, pair)} {_penalty_in_words(cast, generation, pair, now)}"

    is_alone = view.advantages == "matrix"
    listed = tuple(range(space.size)) if space.size <= _WHOLE_TABLE else grammars
    headings = [space.headings[g] for g in listed]
    if is_alone:
        columns = [f"over {heading}" for heading in headings]
        table = Table(["grammar", *columns], headings, _advantages(sources, listed), shares=columns)
    else:
        columns = [f"penalty of {heading}" for heading in headings]
        table = Table(
            ["generation", *columns], np.arange(len(failing)), _penalties(cast, listed), shares=columns
        )
    return AdvantagesReport(
        table,
        matrix if is_alone else _curves(shown, failing, time_axis(study, len(failing) - 1), study.title),
        summary.strip(),
        run.study.cautions(),
        pair=pair,
        grammars=grammars,
        matrix=None if is_alone else matrix,
    )


@cached(4)
def _advantages(sources: Sources, grammars: tuple[int, ...]) -> Floats:
    return advantages(sources, grammars)


@cached(2)
def _penalties(cast: Cast, grammars: tuple[int, ...]) -> Floats:
    return penalties(cast.generations, grammars, cast.community, cast.history)


def _pair(cast: Cast, study: Study) -> Pair:
    """The view's. By default, the grammar that leads at the end against the one that led at the start."""
    view, space = study.view.generation, study.space
    holder, rival = (space.grammar(key) if key else None for key in (view.holder, view.rival))
    usual = [*cast.ranked[:2], 0, space.size - 1]
    if holder is None:
        holder = next((g for g in [int(cast.shares[-1].argmax()), *usual] if g != rival), 0)
    if rival is None or rival == holder:
        rival = next((g for g in usual if g != holder), holder)
    return Pair(holder, rival)


@cached(4)
def _advantage_in_words(space: Space, sources: Sources, pair: Pair) -> str:
    if pair.holder == pair.rival:
        return "There is only one grammar."
    parts = {g: telling_speech(sources, g, other) for g, other in (pair, pair[::-1])}
    ahead, behind = sorted(pair, key=lambda g: -parts[g].sum())
    first, second = space.label(ahead), space.label(behind)
    more, less = parts[ahead].sum(), parts[behind].sum()
    examples = {g: f", such as “{space.texts[parts[g].argmax()]}”" for g in pair}
    if not more:
        return f"Neither {first} nor {second} has an advantage: neither says anything that the other lacks."
    if more - less <= _TIE * more:
        return f"{first} and {second} are level: each fails on {percent(more)} of the other's speech."
    lead = (
        f"{first} has the advantage: {second} cannot parse {percent(more)} of what it says{examples[ahead]}"
    )
    if not less:
        return f"{lead}, and says nothing that {first} lacks."
    return f"{lead}, against {percent(less)} the other way{examples[behind]}."


def _penalty_in_words(cast: Cast, generation: int, pair: Pair, failing: dict[int, float]) -> str:
    if pair.holder == pair.rival or np.isnan(failing[pair.holder]):
        return ""
    (first, more), (second, less) = ((cast.space.label(g), percent(failing[g])) for g in pair)
    return (
        f"Of all that is heard in {cast.place(generation)}, {first} fails on {more} and {second} on {less}."
    )


def _curves(shown: _Matrix, failing: Floats, x: Axis, title: str) -> Chart:
    assert x.time is not None
    space, times = shown.space, x.time.place(np.arange(len(failing), dtype=float))
    marks = [
        Line(
            times,
            values,
            2.6 if g in shown.pair else 1.3,
            symbol="circle" if len(times) == 1 else None,
            colour=colour,
            label=space.title(g),
            listed=False,
            end_label=space.label(g),
            grammar=g,
        )
        for (g, colour), values in zip(shown.colours.items(), failing.T, strict=True)
    ]
    top = float(np.nanmax(failing)) or 1
    return Chart(x, Axis("Penalty: input not parsed", -0.03 * top, 1.05 * top, "percent"), marks, title)


def matrix_height(grammars: int, text: float) -> int:
    """In pixels, for text of this size, where the curves need the rest of the room."""
    return round(text * (grammars + _HEADINGS) * (1.8 if grammars <= 4 else 1.3)) + 8


def _draw_matrix(shown: _Matrix, room: Room) -> list[Mark]:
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
                _draw_cell(
                    sketch, shown, Pair(g, h), shown.values[i, j], (first + j * cell, cell), (y, pitch)
                )
    return sketch.marks


def _draw_cell(
    sketch: Sketch,
    shown: _Matrix,
    pair: Pair,
    value: float,
    across: tuple[float, float],
    down: tuple[float, float],
) -> None:
    (left, width), (y, pitch) = across, down
    holder, rival = map(shown.space.label, pair)
    tip = (
        f"{holder} is silent."
        if np.isnan(value)
        else f"{rival} fails on {percent(value)} of what {holder} says."
    )
    depth = 0.06 + 0.5 * np.nan_to_num(value)
    sketch.box(left + 1, left + width - 1, y, pitch - 2, colour="muted", opacity=depth, tip=tip, key=pair)
    whole = percent(round(value, 2)) if 0.005 < value < 0.995 else "<1%" if value < 0.5 else ">99%"
    is_roomy = sketch.length("88.8% ") <= width and sketch.length(percent(value)) <= width
    is_round = np.isnan(value) or value in (0, 1)
    sketch.text(left + width / 2, y, percent(value) if is_roomy or is_round else whole, "centre")
    if set(pair) == set(shown.pair):
        sketch.frame(left + 1, left + width - 1, y, pitch - 2)
