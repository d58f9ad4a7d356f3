"""Observations over a study's prediction."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark, Points
from langchange_gui.charts.marks import Dash, broken, padded_axis, percent, shares_axis
from langchange_gui.charts.palette import other_colour, symbol_of
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted
from model import Study, observables
from model.arrays import Floats
from model.history import prediction
from model.history.observations import Labels, Observations, observations
from model.settings import Caution
from model.work import Work

_LISTED = 12  # colours in a legend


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


def year_axis(data: Observations) -> Axis:
    return padded_axis("Year", float(data.years.min()), float(data.years.max()), "whole")


def observed_chart(study: Study, data: Observations, lines: Sequence[Mark]) -> Chart:
    own = {prediction.observable_of(study, context) for context in data.contexts.names}
    named = len(own) == 1 and not next(iter(own)).is_empty
    y = shares_axis(
        f"Share of {observables.described(study.space, own.pop())}" if named else "Observed share"
    )
    return Chart(year_axis(data), y, [*points_of(data, data.shares, True), *lines], study.title, "nearest")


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
    )


def data(study: Study) -> Work[Report]:
    rows = prediction.rows_in_use(study, by_colour=True)
    summary, lines, more = rows_in_words(rows), list[Mark](), {}
    if prediction.observes(study, rows.contexts.names):
        run = yield from prediction.covering_run(study, rows)
        lines = prediction_lines(rows, *prediction.curves(study, run, rows), "prediction")
        more["predicted"] = prediction.predicted(study, run, rows)
    else:
        summary += " Say what is observed to draw the study's prediction."
    summary += " Bars are 95% binomial intervals." * (rows.totals is not None)
    return Report(
        observed_table(rows, **more),
        observed_chart(study, rows, lines),
        summary,
        data_cautions(study, rows),
        rows,
    )
