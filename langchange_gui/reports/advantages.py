"""Yang's advantages: whose speech the others cannot parse, and each grammar's penalty over time."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from langchange_gui.charts import Axis, Chart, Line
from langchange_gui.charts.marks import laid_out, percent
from langchange_gui.reports.advantage_matrix import Matrix, Pair, draw_matrix
from langchange_gui.reports.generation.cast import Cast, cast_of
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


@dataclass(frozen=True, eq=False, kw_only=True)
class AdvantagesReport(Report):
    pair: Pair
    grammars: tuple[int, ...]  # on show
    matrix: Chart | None  # beside the curves; None if it is the report's own chart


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
    matrix = _matrix(cast, sources, grammars, pair, study.title)
    failing = _penalties(cast, grammars)
    now = dict(zip(grammars, failing[generation], strict=True))
    summary = f"{_advantage_in_words(space, sources, pair)} {_penalty_in_words(cast, generation, pair, now)}"

    is_alone = view.advantages == "matrix"
    listed = tuple(range(space.size)) if space.size <= _WHOLE_TABLE else grammars
    headings = [space.headings[g] for g in listed]
    if is_alone:
        chart = matrix
        columns = [f"over {heading}" for heading in headings]
        table = Table(["grammar", *columns], headings, _advantages(sources, listed), shares=columns)
    else:
        chart = _curves(cast, grammars, pair, time_axis(study, cast.generations.last), study.title)
        columns = [f"penalty of {heading}" for heading in headings]
        table = Table(
            ["generation", *columns], np.arange(len(failing)), _penalties(cast, listed), shares=columns
        )
    return AdvantagesReport(
        table,
        chart,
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


# Both charts are kept, so that Play need not draw again what has not changed.
@cached(1)
def _matrix(cast: Cast, sources: Sources, grammars: tuple[int, ...], pair: Pair, title: str) -> Chart:
    colours = cast.colours(grammars)
    shown = Matrix(cast.space, {g: colours[g] for g in grammars}, _advantages(sources, grammars), pair)
    return laid_out(partial(draw_matrix, shown), title)


@cached(1)
def _curves(cast: Cast, grammars: tuple[int, ...], pair: Pair, x: Axis, title: str) -> Chart:
    assert x.time is not None
    space, colours, failing = cast.space, cast.colours(grammars), _penalties(cast, grammars)
    times = x.time.place(np.arange(len(failing), dtype=float))
    marks = [
        Line(
            times,
            values,
            2.6 if g in pair else 1.3,
            symbol="circle" if len(times) == 1 else None,
            colour=colours[g],
            label=space.title(g),
            listed=False,
            end_label=space.label(g),
            grammar=g,
        )
        for g, values in zip(grammars, failing.T, strict=True)
    ]
    top = float(np.nanmax(failing)) or 1
    return Chart(x, Axis("Penalty: input not parsed", -0.03 * top, 1.05 * top, "percent"), marks, title)
