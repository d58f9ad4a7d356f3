"""The update map of a two-grammar study, with its cobweb, its fixed points and their basins."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark, Points
from langchange_gui.charts.marks import Tracer, percent, shares_axis
from langchange_gui.reports.basin_marks import basins_of, stretches, strip
from langchange_gui.reports.ends_words import in_words
from langchange_gui.reports.equilibrium_marks import stability_marks
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import capitalised
from model import Study, StudyError, with_settings
from model.analyses import two_grammars as analysis
from model.analyses.ends.destinations import NEUTRAL, UNKNOWN
from model.analyses.ends.outlook import Outlook, outlook_of_line
from model.analyses.equilibria import equilibria
from model.analyses.slices import slice_of
from model.arrays import Floats
from model.population import evolve
from model.space import Space
from model.study.phases import settled_laws
from model.study.view import PortraitView
from model.work import Progress, Work, staged

_SHARES = np.linspace(0, 1, 201)
_DRAWN = 300  # generations of the cobweb
_STRIP = (-0.1, -0.04)  # the heights of the basins, under the plot
_STRETCHES = 3  # that a sentence can hold


class Cobweb(NamedTuple):
    chart: Chart
    after: Floats  # the next generation's share, for each of the shares drawn
    outcome: str  # which starts end where, if that is known


def _alone(study: Study) -> Study:
    return with_settings(settled_laws(study), [("communities", None)])


def cobweb(study: Study) -> Work[Cobweb]:
    """The curve and the run first, and then the fixed points and basins where the learner is exact."""
    space, alone = study.space, _alone(study)
    after = analysis.update_map(alone, _SHARES)
    path = (yield from staged(evolve(study, detailed=False), 0, 0.3)).shares[:, 0]
    x, y = path.repeat(2)[:-1], path.repeat(2)[1:]
    marks: list[Mark] = [
        Line(np.array([0.0, 1]), np.array([0.0, 1]), 1.0, "dashed", colour="muted", label="no change"),
        Line(_SHARES, after, 2.5, label="next generation"),
        Line(x[: 2 * _DRAWN + 1], y[: 2 * _DRAWN + 1], 1.2, colour="accent", label="the study's run"),
        Points(path[:1], path[:1], "square", 7, colour="accent"),
        Tracer(x, y, per_generation=2, trail=len(path) <= _DRAWN + 1, colour="accent"),
    ]

    def drawn(more: list[Mark], outcome: str = "") -> Cobweb:
        now = shares_axis(f"Share with {space.label(0)} now")
        later = Axis("A generation later", _STRIP[0] - 0.01, 1.04, "percent")
        return Cobweb(Chart(now, later, marks + more, study.title, "nearest"), after, outcome)

    yield Progress(0.3, drawn([]))
    with suppress(StudyError):  # a simulated learner has a map, but no exact fixed points
        search = yield from staged(equilibria(alone), 0.3, 0.7)
        line = slice_of(space, PortraitView())
        outlook = yield from staged(outlook_of_line(alone, search, line), 0.7, 1)
        points = [
            (each.stability, each.shares[0], each.shares[0], in_words(space, each))
            for each in search.fixed_points
        ]
        return drawn([*strip(space, outlook, *_STRIP), *stability_marks(points)], _outcome(space, outlook))
    return drawn([])


def _outcome(space: Space, outlook: Outlook) -> str:
    """Which starts end where."""
    basins, parts = basins_of(space, outlook.ends), stretches(outlook)
    if len(parts) > _STRETCHES or not parts:
        return "The strip under the plot shows where each start ends."
    phrases = []
    for low, high, fate in parts:
        starts = f"a start between {percent(low)} and {percent(high)} {space.label(0)}"
        if len(parts) == 1:
            starts = "every mixed start"
        elif low == 0 or high == 1:
            starts = f"a start with {'under' if low == 0 else 'over'} {percent(low or high)} {space.label(0)}"
        ends = {NEUTRAL: "comes to a neutral rest", UNKNOWN: "meets no end that could be found"}
        phrases.append(f"{starts} {ends.get(fate, f'ends at {basins[fate].name}')}")
    sentence = "; ".join(phrases)
    return f"{capitalised(sentence)}."


def update_map(study: Study) -> Work[Report]:
    """The cobweb, with the map as its table."""
    a, b = analysis.overlaps(_alone(study))
    first, second = study.space.label(0), study.space.label(1)
    reading = "Each step of the staircase is one generation."
    if study.events or study.communities or study.population.size != "infinite":
        reading += (
            " The curve is for one infinite community under the final settings, so the run may lie off it."
        )
    common = f"In common: a = {percent(a)} of {first}'s speech, b = {percent(b)} of {second}'s."
    if study.learner.kind == "triggering":
        coefficients = zip("ABC", analysis.theorem_1(a, b), strict=True)
        values = ", ".join(f"{name} = {value:.3g}" for name, value in coefficients)
        common += f" With just 2 sentences, Theorem 1 gives p′ = Ap² + Bp + C, where {values}."

    def report(found: Cobweb) -> Report:
        columns = ["share", "next_share"]
        summary = " ".join(filter(None, [found.outcome, reading, common]))
        return Report(
            Table(columns, _SHARES, found.after, shares=columns), found.chart, summary, study.cautions()
        )

    return report((yield from staged(cobweb(study), 0, 1, report)))
