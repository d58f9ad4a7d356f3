"""Scenarios on the trajectory: their counterparts of its curves, dashed, and a sentence on the latest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Line, Mark
from langchange_gui.charts.names import abridged
from langchange_gui.charts.palette import DASHES
from langchange_gui.reports.curves import Curve
from langchange_gui.reports.scenario_words import compared
from langchange_gui.reports.series import Series, series_of
from langchange_gui.reports.words import counted
from model import Run
from model.analyses.scenarios import ScenarioRun, subject_of
from model.arrays import Floats
from model.space.counterparts import counterparts
from model.study.view import TrajectoryOptions

_STYLES = [(dash, width) for width in (1.5, 2.8) for dash in DASHES]
MOST_DRAWN = len(_STYLES)  # so that no two scenarios look alike


class ScenarioKey(NamedTuple):
    """What a click in the legend hides or shows."""

    name: str


class Rival(NamedTuple):
    """A scenario's run, as the present trajectory would show it."""

    name: str
    run: Run
    series: Series  # in its own terms
    aligned: Floats  # with a column for each of the present series, which is NaN where it has no such thing


def rival(scenario: ScenarioRun, run: Run, series: Series, view: TrajectoryOptions) -> Rival:
    """A scenario's counterparts of the series of the present run."""
    own, study = series_of(scenario.run, view), scenario.run.study
    if view.by == "grammar":
        columns = counterparts(run.study.space, study.space)
    else:
        positions = {heading: k for k, heading in enumerate(own.headings)}
        columns = np.array([positions.get(heading, -1) for heading in series.headings], dtype=int)
    if view.community in run.study.communities and study.communities:
        columns = np.where(view.community in study.communities, columns, -1)
    aligned = np.full((len(own.values), len(columns)), np.nan)
    aligned[:, columns >= 0] = own.values[:, columns[columns >= 0]]
    return Rival(scenario.name, scenario.run, own, aligned)


def rival_marks(times: Floats, rivals: Sequence[Rival], curves: Sequence[Curve], stacked: bool) -> list[Mark]:
    """Each one's counterparts of these curves, dashed. Over a stack they are the edges of its bands."""
    marks: list[Mark] = []
    for each, (dash, width) in zip(rivals, _STYLES, strict=False):
        x = times[: len(each.aligned)]
        marks.append(Line(x[:0], x[:0], width, dash, label=each.name, key=ScenarioKey(each.name)))
        floor = np.zeros(len(x))
        for curve in curves:
            if curve.position is None or np.isnan(values := each.aligned[:, curve.position]).all():
                continue
            if stacked:
                floor = floor + values
                marks.append(Line(x, floor, width - 0.5, dash))
            else:
                label = f"{curve.label} in “{abridged(each.name, 24)}”"
                marks.append(Line(x, values, width, dash, colour=curve.colour, label=label, listed=False))
    return marks


def hidden_key(name: str) -> Line:
    """Only an entry in the legend, which brings a scenario back."""
    return Line(np.zeros(0), np.zeros(0), 1.5, "dashed", label=name, key=ScenarioKey(name), hidden=True)


def comparison(
    rivals: Sequence[Rival], undrawn: int, run: Run, series: Series, curves: Sequence[Curve]
) -> str:
    """How the latest few differ from the present run, in the curve on show that differs most."""
    sentences = []
    for each in rivals[-1:]:  # the latest alone, since sentences take the plot's height
        if each.run.study.runs_like(run.study):
            sentences.append(f"This run is kept as “{each.name}”.")
            continue
        common = min(len(each.aligned), len(series.values))
        gaps = {
            curve.key: np.nanmax(np.abs(each.aligned[:common, k] - series.values[:common, k]), initial=0)
            for curve in curves
            if (k := curve.position) is not None and series.noun != "grammar"
        }
        subject = max(gaps, key=gaps.__getitem__, default=None)
        subject = subject or subject_of(run.study.part(), run, [each.run])  # as the window's run has it
        sentences.append(f"Compared with “{each.name}”: {compared(each.run, run, subject, of_present=True)}")
    if undrawn:
        sentences.append(f"{counted(undrawn, 'earlier scenario')} will be drawn if you hide others.")
    return " ".join(sentences)
