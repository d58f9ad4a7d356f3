"""The update map of a two-grammar study, with its cobweb and fixed points."""

from contextlib import suppress

import numpy as np

from langchange_gui.charts import Chart, Line, Mark, Points
from langchange_gui.charts.marks import percent, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.equilibria import in_words, stability_marks
from langchange_gui.reports.report import Report, Table
from model import Study, StudyError, with_settings
from model.analyses import two_grammars as analysis
from model.analyses.equilibria import equilibria
from model.population import evolve
from model.study.phases import settled_laws
from model.work import Progress, Work, staged


def update_map(study: Study) -> Work[Report]:
    generations = min(study.population.generations, 300)
    alone = with_settings(
        settled_laws(study), [("communities", None), ("population.generations", generations)]
    )
    (a, b), name = analysis.overlaps(alone), study.space.label(0)
    shares = np.linspace(0, 1, 201)
    after = analysis.update_map(alone, shares)
    run = evolve(with_settings(study, [("population.generations", generations)]))
    path = (yield from staged(run, 0, 0.3)).shares[:, 0]
    marks: list[Mark] = [
        Line(np.array([0.0, 1]), np.array([0.0, 1]), 1.0, colour="muted"),
        Line(path.repeat(2)[:-1], path.repeat(2)[1:], 1.2, colour=other_colour(0), label="the study's run"),
        Line(shares, after, 2.5, colour="accent", label="next generation"),
        Points(path[:1], path[:1], hollow=True, colour=other_colour(0)),
    ]
    coefficients = zip("ABC", analysis.theorem_1(a, b), strict=True)
    summary = (
        f"In common: a = {percent(a)} of {name}'s speech, b = {percent(b)} of "
        f"{study.space.label(1)}'s. Were children to trigger on just N = 2 sentences, theorem 1 "
        f"would give p′ = Ap² + Bp + C with "
        f"{', '.join(f'{k} = {v:.4g}' for k, v in coefficients)}."
    )
    if study.events or study.communities or study.population.size != "infinite":
        summary += (
            " The curve is for one infinite community under the settings at the end, so the run may "
            "lie off it."
        )

    def report(more: list[Mark]) -> Report:
        axes = shares_axis(f"Share with {name} now"), shares_axis(f"Share with {name} a generation later")
        return Report(
            Table(["share", "next_share"], shares, after),
            Chart(*axes, marks + more, study.title, "nearest"),
            summary,
            study.cautions(),
        )

    yield Progress(0.3, report([]))
    points = []
    with suppress(StudyError):  # a simulated learner has a map, but no exact fixed points
        search = yield from staged(equilibria(alone), 0.3, 1)
        points = [
            (each.stability, each.shares[0], each.shares[0], in_words(study.space, each))
            for each in search.fixed_points
        ]
    return report(stability_marks(points))
