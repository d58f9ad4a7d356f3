"""A slice of starting populations, coloured by where each ends."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Image, Mark
from langchange_gui.charts.marks import percent, swatch
from langchange_gui.charts.palette import blend, grammar_colours, other_colour
from langchange_gui.reports.equilibria import stability_marks
from langchange_gui.reports.portrait import frame
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import generations_in_words, mix_in_words
from model import Study
from model.analyses import basins as analysis
from model.space import Space
from model.work import Work, staged

_LED_BY = -10  # less a grammar's position: the code of an unsettled cell in which that grammar leads


def basins(study: Study) -> Work[Report]:
    def report(found: analysis.Basins) -> Report:
        return _report(study, found)

    return report((yield from staged(analysis.basins(study), 0, 1, report)))


def _name(space: Space, found: analysis.Basins, kind: int, names: Sequence[str]) -> str:
    """Where one kind of cell ends, with these names for grammars."""
    if found.fates is None:
        return names[kind]
    if kind == analysis.NEUTRAL:
        return "at rest on a neutral equilibrium"
    if kind <= _LED_BY:
        return f"unsettled, led by {names[_LED_BY - kind]}"
    return mix_in_words(space, found.attractors[kind].shares, 2, names)


def _leader(found: analysis.Basins, kind: int) -> int | None:
    if found.fates is None:
        return kind
    if kind == analysis.NEUTRAL:
        return None
    return _LED_BY - kind if kind <= _LED_BY else int(found.attractors[kind].shares.argmax())


def _colours(space: Space, kinds: Sequence[int], leaders: Sequence[int | None]) -> list[str]:
    """The leading grammar's: pale if unsettled, and another altogether for its second attractor."""
    own = grammar_colours(space, [g for g in reversed(leaders) if g is not None])
    colours: list[str] = []
    for kind, g in zip(kinds, leaders, strict=True):
        if g is None:
            colours.append("muted")
        elif kind <= _LED_BY:
            colours.append(blend(own[g], "#d8d8d8", 0.7))
        else:
            colours.append(other_colour(kind) if own[g] in colours else own[g])
    return colours


def _report(study: Study, found: analysis.Basins) -> Report:
    space, plane, view = study.space, found.plane, study.view.basins
    cells = found.leaders if found.fates is None else found.fates
    inside, unsettled = cells != analysis.OUTSIDE, cells == analysis.UNSETTLED
    cells = np.where(unsettled, _LED_BY - found.leaders, cells)
    distinct, codes, counts = np.unique(cells[inside], return_inverse=True, return_counts=True)
    kinds = distinct.tolist()
    names = [_name(space, found, kind, space.labels) for kind in kinds]
    leaders = [_leader(found, kind) for kind in kinds]
    colours = _colours(space, kinds, leaders)
    if found.fates is None:
        summary = f"Each start is coloured by the grammar that leads after {view.generations:,} generations."
    else:
        summary = (
            f"Each start is coloured by the attractor that it is within 1% of after "
            f"{view.generations:,} generations."
        )
        if unsettled.any():
            summary += f" The pale {percent(unsettled.sum() / inside.sum())} have not settled."
            if slowest := max((each.half_life or 0 for each in found.attractors), default=0):
                summary += (
                    f" Near the slowest attractor, a distance takes {generations_in_words(slowest)} to halve."
                )
    values = np.full(cells.shape, np.nan)
    values[inside] = codes
    strip = len(plane.corners) < 3
    if strip:  # the populations lie on a line, and one axis says which
        along = int(np.ptp(plane.corners[:, 0]) == 0)
        values = values[:, :: 1 if plane.corners[0, along] < plane.corners[-1, along] else -1]
    scale = Axis("Ends", names=names or [""], grammars=leaders)
    top = 1.0 if strip else float(plane.corners[:, 1].max())
    marks: list[Mark] = [Image(values, (0, 1, 0, top), scale, colours or ["faint"])]
    for k in np.sort(np.argsort(-counts)[:10]).tolist():
        marks.append(replace(swatch(colours[k], names[k]), grammar=leaders[k]))
    if strip:
        chart = frame(plane, [], study.title)
        chart = replace(chart, x=(chart.x, chart.y)[along], y=Axis(names=("",), low=0.01), marks=marks)
    else:
        places = [plane.project(each.shares) for each in found.attractors]
        tips = [mix_in_words(space, each.shares) for each in found.attractors]
        marks += stability_marks(
            [("stable", x, y, tip) for (x, y), tip in zip(places, tips, strict=True) if not np.isnan(x)]
        )
        chart = frame(plane, marks, study.title)
    summary += (
        " Each group is shared evenly among its grammars. Click to run from a start."
        if found.stride == 1
        else " Refining…"
    )
    shares = plane.weights(found.points[inside]) if plane.is_triangle else found.points[inside]
    columns = [f"share with {label}" for label in plane.headings]
    headings = [_name(space, found, kind, space.headings) for kind in kinds]
    table = Table([*columns, "ends"], shares, np.array(headings, dtype=object)[codes])
    return Report(table, chart, summary, study.cautions(), plane)
