"""Drift or selection: each context's tests, and one context's data among drifting histories."""

from dataclasses import dataclass

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark
from langchange_gui.charts.marks import broken, padded_axis, shares_axis
from langchange_gui.reports import history
from langchange_gui.reports.drift_words import (
    p_in_words,
    short_verdict,
    size_in_words,
    stated_p,
    tests_in_words,
)
from langchange_gui.reports.report import Cell, Report, Table
from langchange_gui.reports.words import number_in_words
from model import Study
from model.arrays import Floats
from model.history.drift import Tested, tested_contexts
from model.history.drift.simulation import drifting
from model.history.observations import label_key, observations
from model.settings import Caution
from model.work import Work

_HISTORIES = 30  # that are drawn
_NEAR_END = 0.3


@dataclass(frozen=True, eq=False, kw_only=True)
class DriftReport(Report):
    contexts: list[str]
    drawn: int  # among those


def drift(study: Study) -> Work[Report]:
    """The hidden-share test and the increment test. They read the study's data, and none of its theory."""
    data, options = observations(study.history), study.view.drift
    found = yield from tested_contexts(data, options.simulations, study.seed, options.with_scatter)
    cautions = [Caution(message) for message in (*study.changed_tables(), *data.notes)]
    if not found:
        summary = f"There is nothing to test. {history.rows_in_words(data)}"
        return DriftReport(_table(found), None, summary, cautions, announced=True, contexts=[], drawn=0)

    drawn = _chosen(found, options.context)
    summary = tests_in_words(found, found[drawn])
    if data.left_out:
        summary += f" Rows left out: {data.left_out_in_words}."
    return DriftReport(
        _table(found),
        _chart(study, found[drawn]),
        summary,
        cautions,
        announced=True,
        aside=_readable(found) if any(each.hidden for each in found) else None,
        contexts=[each.context for each in found],
        drawn=drawn,
    )


def _chosen(found: list[Tested], context: str | None) -> int:
    keys = [label_key(each.context) for each in found]
    if context is not None and label_key(context) in keys:
        return keys.index(label_key(context))
    return next((k for k, each in enumerate(found) if each.hidden), 0)


def _table(found: list[Tested]) -> Table:
    rows: list[list[Cell]] = []
    for each in found:
        hidden: list[Cell] = [None] * 4
        increment: list[Cell] = [None] * 4
        if test := each.hidden:
            hidden = [test.statistic, test.p, test.selected.selection, test.drift.size]
        if each.increment:
            increment[:2] = each.increment.statistic, each.increment.p
        rows += [[each.context, "hidden", *hidden], [each.context, "increment", *increment]]
    return Table.of_rows(["context", "test", "statistic", "p", "selection", "size"], rows)


def _readable(found: list[Tested]) -> Table:
    columns = ["context", "drift alone", "p", "increment p", "slope a year", "N, years"]
    rows = []
    for each in found:
        numbers = [""] * 4
        if test := each.hidden:
            numbers = [
                p_in_words(test.p),
                p_in_words(each.increment.p) if each.increment else "",
                number_in_words(test.selected.selection),
                size_in_words(test.drift.size),
            ]
        rows.append([each.context, short_verdict(each), *numbers])
    first = 0 if any(each.context for each in found) else 1
    return Table.of_rows(columns[first:], [row[first:] for row in rows])


def _chart(study: Study, tested: Tested) -> Chart:
    every = observations(study.history, by_colour=True)
    rows = every.only(every.contexts.codes == every.contexts.names.index(tested.context))
    marks: list[Mark] = []
    reached = list(rows.intervals())
    if tested.series and tested.hidden:
        fit, rng = tested.hidden.drift, np.random.default_rng(study.seed)
        years, shares = drifting(tested.series, fit.size, fit.scatter, _HISTORIES, rng)
        reached.append(shares)
        paths = np.stack([np.broadcast_to(years, shares.shape), shares], axis=-1)
        label = f"{_HISTORIES} histories of drift alone ({stated_p(tested.hidden.p)})"
        marks.append(Line(*broken(paths), 1.0, colour="muted", opacity=0.45, label=label))
    marks += history.points_of(rows, rows.shares, True)
    x = padded_axis("Year", float(rows.years.min()), float(rows.years.max()), "whole")
    is_named = not tested.context or tested.context in rows.colours.names
    y = _share_axis("Observed share" if is_named else f"Observed share, {tested.context}", reached)
    return Chart(x, y, marks, study.title, "nearest")


def _share_axis(label: str, reached: list[Floats]) -> Axis:
    """From 0% to 100%, unless all that is drawn keeps near one end, where it would be a flat smear."""
    low = min(float(shares.min()) for shares in reached)
    high = max(float(shares.max()) for shares in reached)
    if 1e-12 < high < _NEAR_END:
        return Axis(label, -0.02 * high, 1.05 * high, "percent")
    if 0 < (room := 1 - low) < _NEAR_END:
        return Axis(label, 1 - 1.05 * room, 1 + 0.02 * room, "percent")
    return shares_axis(label)
