"""A neighbouring theory's run, beside that of the study's own."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Band, Chart, Line, Mark, Points
from langchange_gui.charts.marks import generation_axis, padded_axis, shares_axis, swatch
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.effect_charts import outcome_axis
from langchange_gui.reports.report import Report, Table
from model import Study, observables
from model.analyses.other_theories import Ranking, Theory, with_sentence
from model.history import goals, prediction
from model.history.other_theories import FitRanking, as_fitted
from model.population import evolve
from model.work import Work, staged

_OWN, _OTHER = "present theory", "this theory"
_CONTEXTS = 4  # that are drawn


def both_runs(study: Study, found: Ranking, theory: Theory) -> Work[Chart]:
    """The outcome in each generation or, in a ranking by fit, the predictions over the data."""
    if isinstance(found, FitRanking):
        return (yield from _against_data([found.study, as_fitted(study, theory)], found))
    observed, courses = goals.observed(study), []
    for k, each in enumerate([study, with_sentence(study, theory.amendment.after)]):
        run = yield from staged(evolve(each), k / 2, (k + 1) / 2)
        courses.append(observables.measured(run, observed))
    generations = np.arange(len(courses[0]), dtype=float)
    marks = [
        Line(generations, courses[0], dash="dashed", colour="muted", label=_OWN),
        Line(generations, courses[1], 2.5, label=_OTHER),
    ]
    x = replace(generation_axis(study.population.generations), time=None)
    return Chart(x, shares_axis("Outcome"), marks)


def runs_report(chart: Chart, title: str, outcome: str | None) -> Report:
    """The chart of `both_runs`, with the numbers of its curves, to stand alone."""
    curves = [mark for mark in chart.marks if isinstance(mark, Line)]
    each = len(curves) // 2  # in a fit, a theory has a curve for each context
    contexts = [mark.label for mark in chart.marks if isinstance(mark, Band)] or [""]
    rows = [
        (curve.label, contexts[k % each], float(x), float(y))
        for k, curve in enumerate(curves)
        for x, y in zip(curve.x, curve.y, strict=True)
    ]
    table = Table.of_rows(["theory", "context", chart.x.label.lower(), "share"], rows, ["share"])
    return Report(table, replace(chart, title=title, y=outcome_axis(outcome) if outcome else chart.y))


def _against_data(studies: Sequence[Study], found: FitRanking) -> Work[Chart]:
    data, names = found.data, found.data.contexts.names[:_CONTEXTS]
    colours = [other_colour(c) for c in range(len(names))] if len(names) > 1 else ["ink"]
    marks: list[Mark] = []
    for k, study in enumerate(studies):
        run = yield from staged(prediction.covering_run(study, data), k / 2, (k + 1) / 2)
        years, curves = prediction.curves(study, run, data)
        for c, colour in enumerate(colours):
            line = Line(years, curves[c], 2.5 if k else 1.5, "solid" if k else "dashed", colour=colour)
            marks.append(replace(line, label=(_OWN, _OTHER)[k], listed=not c))
    for c, colour in enumerate(colours):
        rows = data.contexts.codes == c
        marks.append(Points(data.years[rows], data.shares[rows], size=6, colour=colour))
        if len(names) > 1:
            marks.append(swatch(colour, names[c]))
    x = padded_axis("Year", float(data.years.min()), float(data.years.max()), "whole")
    return Chart(x, shares_axis("Share"), marks, hover="nearest")
