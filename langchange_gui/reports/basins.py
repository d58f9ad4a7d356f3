"""A slice of starting populations, coloured by where each ends."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line, Mark, Points, Text
from langchange_gui.charts.marks import percent, shares_axis, swatch
from langchange_gui.charts.palette import blend, grammar_colours
from langchange_gui.reports import phase_line
from langchange_gui.reports.basin_marks import Basin, basins_of
from langchange_gui.reports.equilibrium_marks import on_slice
from langchange_gui.reports.portrait import SliceReport, frame
from langchange_gui.reports.report import Table
from langchange_gui.reports.words import counted, mix_in_words
from model import Study
from model.analyses import basins as analysis
from model.analyses.ends.destinations import NEUTRAL, UNKNOWN
from model.analyses.ends.outlook import OUTSIDE, Outlook, outlook
from model.analyses.equilibria import Equilibrium, Search, equilibria
from model.analyses.slices import Slice, changes_along
from model.arrays import Ints
from model.space import Space
from model.work import Progress, Work, staged

_LISTED = 10  # kinds of cell in the legend
_STRIP = 0.5  # half the height of a line's basins, on an axis from -1 to 1


def basins(study: Study) -> Work[SliceReport]:
    """First where each start is after the view's generations, and then where the unsettled ones end."""

    def so_far(found: analysis.Basins) -> SliceReport:
        return _report(study, found, None, [])

    found = yield from staged(analysis.basins(study), 0, 0.8, so_far)
    yield Progress(0.8, so_far(found))
    marks: list[Mark] = []
    if found.plane.is_line:
        changes = yield from staged(changes_along(study, found.plane, phase_line.SHARES), 0.8, 0.8)
        marks += phase_line.arrows(changes)
    if found.fates is None:
        return _report(study, found, None, marks)
    search = yield from staged(equilibria(study), 0.8, 0.8)
    ahead = yield from staged(outlook(study, search, found.plane, found.points, found.fates), 0.8, 1)
    if found.plane.is_line:
        marks += _tipping_points(found.plane, search) + on_slice(study.space, found.plane, search.found)
    else:
        marks += _followed(found.plane, ahead) + on_slice(study.space, found.plane, ahead.ends)
    return _report(study, found, ahead, marks)


def _tipping_points(plane: Slice, search: Search) -> list[Mark]:
    unstable = [each for each in search.fixed_points if each.stability == "unstable"]
    shares = [float(plane.project(each.shares)[plane.axis]) for each in unstable]
    inner = [share for share in shares if 1e-6 < share < 1 - 1e-6]
    return [Text(share, _STRIP, f"tips at {percent(share)}", (share, -0.2)) for share in inner[:1]]


def _followed(plane: Slice, ahead: Outlook) -> list[Mark]:
    """The ways that some of the slow starts take."""
    if not ahead.ways:
        return []
    gap = np.full((1, 2), np.nan)
    ways = [plane.project(way) for way in ahead.ways]
    x, y = np.vstack([part for way in ways for part in (way, gap)]).T
    starts = np.array([way[0] for way in ways]).T
    return [
        Line(x, y, 1.0, opacity=0.55, label="followed to the end"),
        Points(starts[0], starts[1], size=5, opacity=0.55),
    ]


def _report(study: Study, found: analysis.Basins, ahead: Outlook | None, marks: list[Mark]) -> SliceReport:
    inside = found.leaders != OUTSIDE
    if found.fates is None:
        codes, kinds = _by_leader(study.space, found.leaders[inside])
        generations = counted(study.view.basins.generations, "generation")
        summary = f"Each start is coloured by the grammar that leads after {generations}."
    else:
        codes, kinds = _by_end(study.space, found, ahead)
        summary = _summary(study, found.fates, ahead)
    if found.stride > 1:
        summary += " Refining…"
    elif found.plane.is_line and study.space.size == 2:
        summary += " Click to run from a start."
    else:
        summary += " Each group is shared evenly among its grammars. Click to run from a start."
    columns = [f"share with {label}" for label in found.plane.headings]
    points = found.points[inside]
    shares = found.plane.weights(points) if found.plane.is_triangle else points
    names = np.array([kind.name for kind in kinds], dtype=object)[codes]
    labelled = [f"share with {label}" for label in found.plane.labels]
    outcomes = {"ends": _after_the_generations(study.space, found)}
    if ahead is not None:
        ends = _names_of_ends(study.space, ahead.ends) | {UNKNOWN: "no end found"}
        outcomes["estimated_end"] = [ends[fate] for fate in ahead.fates[inside].tolist()]
    return SliceReport(
        Table([*columns, *outcomes], shares, *outcomes.values(), shares=columns),
        _chart(study, found, codes, kinds, marks),
        summary,
        study.cautions(),
        readable=Table([*labelled, "outcome"], shares, names, shares=labelled),
        plane=found.plane,
    )


def _by_leader(space: Space, leaders: Ints) -> tuple[Ints, list[Basin]]:
    """Each cell's position among the kinds of cell, and those."""
    grammars, codes, counts = np.unique(leaders, return_inverse=True, return_counts=True)
    colours = grammar_colours(space, grammars[np.argsort(-counts)].tolist())
    return codes, [Basin(space.label(g), colours[g], g) for g in grammars.tolist()]


def _by_end(space: Space, found: analysis.Basins, ahead: Outlook | None) -> tuple[Ints, list[Basin]]:
    """As `_by_leader`. A cell that has yet to arrive is paler. A neutral rest goes by its leading grammar."""
    assert found.fates is not None
    inside = found.fates != OUTSIDE
    now = found.fates[inside]
    at_last = now if ahead is None else ahead.fates[inside]
    leaders = np.where(now == NEUTRAL, found.leaders[inside], -1)
    cells = np.column_stack([at_last, now == UNKNOWN, leaders])
    distinct, codes = np.unique(cells, axis=0, return_inverse=True)
    basins = basins_of(space, found.attractors if ahead is None else ahead.ends)
    colours = grammar_colours(space, [g for g in distinct[:, 2].tolist() if g >= 0])
    kinds = []
    for fate, is_late, g in distinct.tolist():
        basin = basins[fate]
        if g >= 0:
            basin = Basin(f"a neutral rest, led by {space.label(g)}", blend(colours[g], "#808080", 0.4), g)
        elif fate >= 0 and is_late:
            basin = Basin(f"slowly to {basin.name}", blend(basin.colour, "#d8d8d8", 0.45), basin.grammar)
        elif fate >= 0:
            basin = basin._replace(name=f"ends at {basin.name}")
        elif ahead is None:
            basin = basin._replace(name="not yet followed to its end")
        kinds.append(basin)
    return codes.ravel(), kinds


def _summary(study: Study, fates: Ints, ahead: Outlook | None) -> str:
    summary = "Each start is coloured by where it ends."
    inside, unsettled = fates != OUTSIDE, fates == UNKNOWN
    if ahead is None or not inside.any():
        return summary
    reached = np.unique(ahead.fates[inside]).tolist()
    if reached == [UNKNOWN]:
        return f"No end was found for any of the {ahead.followed} starts that were followed."
    if len(reached) == 1 and reached[0] >= 0:
        verb = "ends" if ahead.followed == unsettled.sum() else "seems to end"
        end = mix_in_words(study.space, ahead.ends[reached[0]].shares)
        summary = f"Every start here {verb} alike, at {end}."
    if NEUTRAL in reached:
        summary += " Neutral rests lie side by side, so neighbouring starts may end on different mixes."
    if unsettled.any():
        some = "All" if unsettled[inside].all() else f"The pale {percent(unsettled[inside].mean())}"
        summary += (
            f" {some} take more than {counted(study.view.basins.generations, 'generation')}; "
            f"{ahead.followed:,} were followed to the end"
        )
        summary += (
            "." if ahead.followed == unsettled.sum() else ", and the rest take the nearest one's colour."
        )
    return summary


def _after_the_generations(space: Space, found: analysis.Basins) -> list[str]:
    """For the table: where each start is when the view's generations have passed."""
    inside = found.leaders != OUTSIDE
    leaders = found.leaders[inside].tolist()
    if found.fates is None:
        return [space.headings[g] for g in leaders]
    names = _names_of_ends(space, found.attractors)
    fates = found.fates[inside].tolist()
    return [
        names.get(fate) or f"unsettled, led by {space.headings[g]}"
        for fate, g in zip(fates, leaders, strict=True)
    ]


def _names_of_ends(space: Space, ends: Sequence[Equilibrium]) -> dict[int, str]:
    """For the table, by fate."""
    names = {k: mix_in_words(space, end.shares, 2, space.headings) for k, end in enumerate(ends)}
    return names | {NEUTRAL: "at rest on a neutral equilibrium"}


def _chart(study: Study, found: analysis.Basins, codes: Ints, kinds: list[Basin], more: list[Mark]) -> Chart:
    plane = found.plane
    values = np.full(found.leaders.shape, np.nan)
    values[found.leaders != OUTSIDE] = codes
    extent = (0.0, 1.0, 0.0, float(plane.corners[:, 1].max()))
    if plane.is_line:
        values = values[:, np.argsort(found.points[0, :, plane.axis], kind="stable")]
        extent = (0, 1, -_STRIP, _STRIP)
    scale = Axis(
        "Outcome", names=[kind.name for kind in kinds] or [""], grammars=[kind.grammar for kind in kinds]
    )
    marks: list[Mark] = [Image(values, extent, scale, [kind.colour for kind in kinds] or ["faint"])]
    for k in np.sort(np.argsort(-np.bincount(codes))[:_LISTED]).tolist():
        marks.append(replace(swatch(kinds[k].colour, kinds[k].name), grammar=kinds[k].grammar))
    if not plane.is_line:
        return frame(plane, marks + more, study.title, "Starting share with")
    x = shares_axis(f"Starting share with {plane.labels[plane.axis]}")
    return Chart(x, Axis("", -1, 1, names=("",)), marks + more, study.title, "nearest")
