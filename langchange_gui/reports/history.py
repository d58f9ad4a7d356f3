"""Observations over a study's prediction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark, Points, Timeline
from langchange_gui.charts.marks import Dash, broken, padded_axis, percent, shares_axis
from langchange_gui.charts.palette import other_colour, symbol_of
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted
from model import Study, observables, with_setting
from model.arrays import Floats
from model.errors import first_few
from model.history import prediction
from model.history.observations import Labels, Observations, observations
from model.settings import Caution
from model.work import Work

_LISTED = 12  # colours in a legend


@dataclass(frozen=True, eq=False, kw_only=True)
class DataReport(Report):
    rows: Observations
    unlinked: list[str]  # the contexts of which the study does not say what they count


def rows_in_words(data: Observations) -> str:
    words = f"{counted(len(data), 'observation')}."
    if data.left_out:
        words += f" Rows left out: {data.left_out_in_words}."
    return words


def data_cautions(study: Study, data: Observations) -> list[Caution]:
    predicts = prediction.observes(study, data.contexts.names)
    found = study.cautions() if predicts else list(map(Caution, study.changed_tables()))
    found += map(Caution, data.notes)
    if outside := data.left_out.get("outside the run"):
        every = observations(study.history)
        enough = prediction.generations_for(study, every)
        remedy = (
            ("Run long enough", ("population", "generations"), enough)
            if enough > study.population.generations
            else None
        )
        found.append(Caution(f"Left out for lying outside the run: {counted(outside, 'row')}.", remedy))
    return found


def points_of(data: Observations, values: Floats, intervals: bool) -> list[Mark]:
    marks: list[Mark] = []
    low, high = data.intervals()
    colours = data.colours if len(data.colours.names) <= 100 else Labels([""], np.zeros(len(data), int))
    for k, name in enumerate(colours.names):
        own = np.flatnonzero(colours.codes == k)
        years, rank = data.years[own], colours.rank(k)
        if intervals and data.totals is not None and len(data) <= 5000:
            bars = np.stack([np.column_stack([years, end[own]]) for end in (low, high)], axis=1)
            marks.append(Line(*broken(bars), 1.0, colour=other_colour(rank), opacity=0.6))
        tips = [_tip(data, row) for row in own.tolist()] if len(own) <= 5000 else ()
        size = 7 if len(data) < 500 else 3
        marks.append(
            Points(
                years,
                values[own],
                symbol_of(rank),
                size,
                tips=tips,
                colour=other_colour(rank),
                label=name or "observed",
                listed=k < _LISTED,
            )
        )
    return marks


def _tip(data: Observations, row: int) -> str:
    names = dict.fromkeys(labels.names[labels.codes[row]] for labels in (data.contexts, data.colours))
    counts = (
        ""
        if data.totals is None
        else f" ({data.shares[row] * data.totals[row]:,.0f} of {data.totals[row]:,.0f})"
    )
    return f"{' '.join([f'{data.years[row]:g}', *names]).strip()}: {percent(data.shares[row])}{counts}"


def context_colour(data: Observations, context: str) -> str:
    """That of its points, where they are coloured by context."""
    names = list(data.colours.names)
    return (
        other_colour(data.colours.rank(names.index(context)))
        if context and names == list(data.contexts.names)
        else "ink"
    )


def prediction_lines(
    data: Observations, years: Floats, values: Floats, name: str, dash: Dash = "solid"
) -> list[Mark]:
    if (values == values[0]).all():
        marked = dash == "solid" and len(years) <= 60
        return [Line(years, values[0], dash=dash, symbol="circle" if marked else None, label=name)]
    lines = zip(data.contexts.names, values, strict=True)
    own = [
        Line(
            years,
            line,
            dash=dash,
            colour=context_colour(data, context),
            label=f"{name}, {context}",
            listed=False,
        )
        for context, line in lines
    ]
    return [Line(years[:0], years[:0], dash=dash, label=name), *own]


def year_axis(study: Study, data: Observations) -> Axis:
    """With the time cursor, at the year that the study's calendar gives its generation."""
    axis = padded_axis("Year", float(data.years.min()), float(data.years.max()), "whole")
    return replace(
        axis, time=Timeline(prediction.first_year(study, data), study.history.years_per_generation)
    )


def observed_chart(study: Study, data: Observations, lines: Sequence[Mark]) -> Chart:
    own = {prediction.observable_of(study, context) for context in data.contexts.names}
    named = len(own) == 1 and not next(iter(own)).is_empty
    y = shares_axis(
        f"Share of {observables.described(study.space, own.pop())}" if named else "Observed share"
    )
    return Chart(
        year_axis(study, data), y, [*points_of(data, data.shares, True), *lines], study.title, "nearest"
    )


def observed_table(data: Observations, **more: Floats) -> Table:
    totals = np.full(len(data), np.nan) if data.totals is None else data.totals
    contexts = np.array(data.contexts.names, dtype=object)[data.contexts.codes]
    low, high = data.intervals()
    columns = ["year", "context", "count", "total", "share", "low", "high", *more]
    return Table(
        columns,
        data.years,
        contexts,
        (data.shares * totals).round(9),
        totals,
        data.shares,
        low,
        high,
        *more.values(),
        shares=["share", "low", "high", "predicted"],
    )


def data(study: Study) -> Work[DataReport]:
    """The observations, with the study's prediction for each context that is linked to the theory."""
    every = observations(study.history, by_colour=True)
    unlinked = [name for name in every.contexts.names if prediction.observable_of(study, name).is_empty]
    if 0 < len(unlinked) < len(every.contexts.names):
        return (yield from _partly_linked(study, every, unlinked))

    rows = prediction.rows_in_use(study, by_colour=True)
    summary, lines, more = rows_in_words(rows), list[Mark](), {}
    if unlinked:
        summary += " To draw the study's prediction, say which sentences or speakers they count."
    else:
        run = yield from prediction.covering_run(study, rows)
        lines = prediction_lines(rows, *prediction.curves(study, run, rows), "prediction")
        more["predicted"] = prediction.predicted(study, run, rows)
    summary += " Bars are 95% binomial intervals." * (rows.totals is not None)
    table, chart = observed_table(rows, **more), observed_chart(study, rows, lines)
    return DataReport(table, chart, summary, data_cautions(study, rows), rows=rows, unlinked=unlinked)


def _partly_linked(study: Study, rows: Observations, unlinked: list[str]) -> Work[DataReport]:
    """As they are while contexts are linked one at a time."""
    is_linked = np.array([name not in unlinked for name in rows.contexts.names])[rows.contexts.codes]
    dated = with_setting(study, "history.first_year", prediction.first_year(study, rows))
    linked = rows.only(is_linked)
    run = yield from prediction.covering_run(dated, linked)
    lines = prediction_lines(linked, *prediction.curves(dated, run, linked), "prediction")
    predicted = np.full(len(rows), np.nan)
    predicted[is_linked] = prediction.predicted(dated, run, linked)
    names = first_few([f"“{name}”" for name in unlinked[:4]], len(unlinked))
    summary = f"{rows_in_words(rows)} Not yet linked to the theory, and so with no prediction: {names}."
    table, chart = observed_table(rows, predicted=predicted), observed_chart(study, rows, lines)
    return DataReport(table, chart, summary, study.cautions(), announced=True, rows=rows, unlinked=unlinked)
