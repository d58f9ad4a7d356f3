"""Shares over the generations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Handle, Line, Mark, Timeline, Tracer
from langchange_gui.charts.marks import percent, shares_axis
from langchange_gui.charts.palette import symbol_of
from langchange_gui.reports.curves import Curve, curves_of
from langchange_gui.reports.events import event_marks, late_events
from langchange_gui.reports.report import Block, Report, Table
from langchange_gui.reports.scenario_curves import MOST_DRAWN, comparison, rival, rival_marks
from langchange_gui.reports.series import Series, labels_of, series_of
from langchange_gui.reports.time_axis import axis_of, calendar_of, moment
from langchange_gui.reports.words import mix_in_words
from model import Run, Study
from model.analyses.scenarios import ScenarioRun
from model.arrays import Floats
from model.study.view import TrajectoryOptions

MARKED = 120  # generations beyond which their points would run together
_NAMED = 3  # curves in the caption


class StartKey(NamedTuple):
    """What a drag of a curve's handle sets: the starting share of some speakers."""

    speakers: str
    community: str | None


def trajectory(
    run: Run,
    view: TrajectoryOptions,
    scenarios: Sequence[ScenarioRun] = (),
    spread: bool = True,
    calendar: Timeline | None = None,
) -> Report:
    """`spread` adds to the table any bands that the chart has. `calendar` is by default the run's study's."""
    study = run.study
    series = series_of(run, view)
    rivals = [rival(scenario, run, series, view) for scenario in scenarios[-MOST_DRAWN:]]
    stacked = view.style == "stacked" and view.by != "parameter"
    curves = curves_of(run, series, [each.aligned for each in rivals], view, stacked)
    last = max([study.population.generations, *(len(each.aligned) - 1 for each in rivals)])
    calendar = calendar or calendar_of(study)
    time = calendar or Timeline()
    times = time.place(np.arange(last + 1, dtype=float))
    x = times[: len(series.values)]

    columns, blocks = ["generation", *series.headings], list[Block]([series.values])
    summary = _caption(study, series, view, calendar)
    marks: list[Mark] = []
    if stacked:
        marks += _stack(x, curves, view)
    else:
        for curve in curves:
            if curve.position is None or (band := series.band(curve.position)) is None:
                continue
            hidden = curve.key in view.hidden
            marks.append(Band(x, *band, colour=curve.colour, opacity=0.15, hidden=hidden))
            if spread:
                columns += [f"{series.headings[curve.position]} (band, {end})" for end in ("low", "high")]
                blocks.append(band.T)
        if marks:
            summary += _about_bands(study, series, view)
        marks += _histories(x, series, curves, view)
        marks += _lines(x, curves, view)
        marks += _handles(study, float(x[0]), curves, view)
    on_show = [curve for curve in curves if curve.key not in view.hidden]
    marks += rival_marks(times, rivals, on_show, stacked)
    if rivals:
        summary += " " + comparison(rivals, len(scenarios) - len(rivals), run, series, on_show)
    for each in rivals:
        columns += [f"{heading} ({each.name})" for heading in each.series.headings]
        blocks.append(each.series.values)

    y = shares_axis(series.axis_label)
    if not stacked and (series.noun == "sentence" or (study.space.size > 64 and view.by == "grammar")):
        y = _axis_to_fit(series.axis_label, marks)
    chart = Chart(axis_of(calendar, last), y, [*marks, *event_marks(study, time, y)], study.title)
    table = Table(columns, np.arange(max(map(len, blocks))), *blocks, shares=columns[1:])
    return Report(table, chart, summary, [*study.cautions(), *late_events(study)])


def _axis_to_fit(label: str, marks: Sequence[Mark]) -> Axis:
    peaks = [
        float(np.nanmax(mark.y, initial=0)) for mark in marks if isinstance(mark, Line) and not mark.hidden
    ]
    top = max(peaks, default=0) or 1
    return Axis(label, -0.02 * top, 1.05 * top, "percent")


def _caption(study: Study, series: Series, view: TrajectoryOptions, calendar: Timeline | None) -> str:
    """How the run ends, in the terms of the curves."""
    opening = f"By {moment(calendar, len(series.values) - 1)}"
    if view.community in study.communities:
        opening += f", in {view.community}"
    first, final = np.nan_to_num(series.values[[0, -1]])
    if view.by == "grammar":
        return f"{opening}: {mix_in_words(study.space, final)}."
    labels = labels_of(study.space, view.by)
    if view.by == "parameter":
        moved = np.argsort(-np.abs(final - first).round(9), kind="stable")[:_NAMED]
        parts = [f"{percent(final[k])} {labels[k]} (from {percent(first[k])})" for k in moved]
        return f"{opening}: {', '.join(parts)}." if parts else ""
    commonest = [k for k in np.argsort(-final.round(12), kind="stable")[:_NAMED] if final[k] > 0]
    parts = [f"{percent(final[k])} “{labels[k]}”" for k in commonest]
    verb = "heard" if view.by == "heard" else "said"
    return f"{opening}, most {verb}: {', '.join(parts)}." if parts else f"{opening}, nothing is {verb}."


def _about_bands(study: Study, series: Series, view: TrajectoryOptions) -> str:
    if series.histories is None:
        children = study.population.children
        return f" Bands are two standard errors of each generation's {children:,} simulated children."
    count = series.histories.shape[1]
    words = f" That is the mean of {count:,} histories. Bands hold 90% of them"
    drawn = min(view.histories, count)
    return words + (f", and thin lines follow {drawn}." if drawn else ".")


def _lines(x: Floats, curves: Sequence[Curve], view: TrajectoryOptions) -> list[Mark]:
    marks: list[Mark] = []
    for curve in curves:
        symbol = symbol_of(curve.position or 0) if len(x) <= MARKED else None
        marks.append(Line(x, curve.values, symbol=symbol, **curve.traits(view)))
        marks.append(
            Tracer(x, curve.values, trail=False, size=9, colour=curve.colour, hidden=marks[-1].hidden)
        )
    return marks


def _stack(x: Floats, curves: Sequence[Curve], view: TrajectoryOptions) -> list[Mark]:
    marks: list[Mark] = []
    floor = np.zeros(len(x))
    for curve in curves:
        top = floor + np.nan_to_num(curve.values)
        marks.append(Band(x, floor, top, True, **curve.traits(view)))
        floor = floor if marks[-1].hidden else top
    return marks


def _histories(x: Floats, series: Series, curves: Sequence[Curve], view: TrajectoryOptions) -> list[Mark]:
    """The first few of a finite population's histories, thinly."""
    marks: list[Mark] = []
    if series.histories is None:
        return marks
    for curve in curves:
        if curve.position is not None and curve.key not in view.hidden:
            for history in series.histories[:, : view.histories, curve.position].T:
                marks.append(Line(x, history, 1.0, colour=curve.colour, opacity=0.55))
    return marks


def _handles(study: Study, x: float, curves: Sequence[Curve], view: TrajectoryOptions) -> list[Mark]:
    """On the curves of speakers, wherever one setting gives the start that they show."""
    community = view.community if view.community in study.communities else None
    if study.space.size < 2 or (community is None and any(own.start for own in study.communities.values())):
        return []
    marks: list[Mark] = []
    for curve in curves:
        if curve.key is not None and curve.key.speakers and curve.key not in view.hidden:
            key, text = StartKey(curve.key.speakers, community), f"{curve.label} starts at"
            marks.append(Handle(x, float(curve.values[0]), text, colour=curve.colour, key=key))
    return marks
