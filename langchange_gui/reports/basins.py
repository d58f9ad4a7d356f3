"""A slice of starting populations, coloured by where each ends."""

from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Image, Mark
from langchange_gui.charts.marks import percent, swatch
from langchange_gui.charts.palette import HUES, blend, colour_of
from langchange_gui.reports.equilibria import stability_marks
from langchange_gui.reports.portrait import frame
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import generations_in_words, mix_in_words
from model import Study
from model.analyses import basins as analysis
from model.work import Work, staged

_LED_BY = -10  # less a grammar's position: the code of an unsettled cell in which that grammar leads


def basins(study: Study) -> Work[Report]:
    def report(found: analysis.Basins) -> Report:
        return _report(study, found)

    return report((yield from staged(analysis.basins(study), 0, 1, report)))


def _report(study: Study, found: analysis.Basins) -> Report:
    space, plane, view = study.space, found.plane, study.view.basins
    cells = found.leaders if found.fates is None else found.fates
    inside, unsettled = cells != analysis.OUTSIDE, cells == analysis.UNSETTLED
    cells = np.where(unsettled, _LED_BY - found.leaders, cells)
    kinds, codes, counts = np.unique(cells[inside], return_inverse=True, return_counts=True)
    if found.fates is None:
        names, colours = [space.label(g) for g in kinds.tolist()], [colour_of(g) for g in kinds.tolist()]
        summary = f"Each start is coloured by the grammar that leads after {view.generations:,} generations."
    else:
        special = {analysis.NEUTRAL: ("at rest on a neutral equilibrium", "muted")}
        for g in np.unique(found.leaders[unsettled]).tolist():
            special[_LED_BY - g] = (
                f"unsettled, led by {space.label(g)}",
                blend(colour_of(g), "#d8d8d8", 0.7),
            )
        leaders = [int(each.shares.argmax()) for each in found.attractors]
        own = [
            colour_of(g) if len(set(leaders)) == len(leaders) else HUES[k % len(HUES)]
            for k, g in enumerate(leaders)
        ]
        named = special | {
            k: (mix_in_words(space, each.shares, 2), own[k]) for k, each in enumerate(found.attractors)
        }
        names, colours = [named[k][0] for k in kinds.tolist()], [named[k][1] for k in kinds.tolist()]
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
    scale = Axis("Ends", names=names or [""])
    top = 1.0 if strip else float(plane.corners[:, 1].max())
    marks: list[Mark] = [Image(values, (0, 1, 0, top), scale, colours or ["faint"])]
    marks += [swatch(colours[k], names[k]) for k in np.sort(np.argsort(-counts)[:10]).tolist()]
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
    columns = [f"share with {label}" for label in plane.labels]
    table = Table([*columns, "ends"], shares, np.array(names, dtype=object)[codes])
    return Report(table, chart, summary, study.cautions(), plane)
