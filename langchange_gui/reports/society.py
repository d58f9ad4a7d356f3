"""Communities side by side, and fixation in a finite population."""

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line, Mark
from langchange_gui.charts.marks import category_axis, padded_axis, percent, shares_axis
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.trajectory import event_marks
from model import Run, StudyError
from model.analyses import ensembles
from model.arrays import Floats
from model.space import Space


def most_changed(space: Space, shares: Floats) -> str:
    """The grammar that gains most between the first row and any later one."""
    return space.key(int((shares.max(axis=0) - shares[0]).argmax()))


def communities(run: Run, speakers: str | None) -> Report:
    """The wave picture: place by time."""
    assert run.detail is not None
    study, space = run.study, run.study.space
    names, shares = list(study.communities) or ["everyone"], run.detail.mean(axis=1)
    speakers = speakers or most_changed(space, run.shares)
    table = Table(
        ["generation", "community", *space.headings],
        np.arange(len(shares)).repeat(len(names)),
        names * len(shares),
        shares.reshape(-1, space.size),
    )
    own, last = (shares @ space.matching(speakers)).T, study.population.generations
    scale = Axis(f"Share with {space.describe(speakers)}", form="percent")
    y = category_axis("Community", names)
    marks = [Image(own, (-0.5, len(shares) - 0.5, y.low, y.high), scale), *event_marks(study, y, last)]
    return Report(
        table,
        Chart(Axis("Generation", -0.5, last + 0.5, "whole"), y, marks, study.title, "nearest"),
        "",
        study.cautions(),
        speakers,
    )


def fixation(run: Run) -> Report:
    study, found = run.study, ensembles.fixation(run)
    if study.population.size == "infinite" and len(found.grammars) == 1:
        raise StudyError("fixation is a question about a finite population", ("population", "size"))
    count, generations = len(found.grammars), np.arange(len(run.shares), dtype=float)
    space = study.space
    fixed = sorted(set(found.grammars.tolist()) - {-1}, key=found.chance, reverse=True)
    colours = grammar_colours(space, fixed[:10])
    rows, marks = [], list[Mark]()
    for g in fixed:
        chance, times = found.chance(g), found.times(g)
        rows.append((chance, (chance * (1 - chance) / count) ** 0.5, times.mean(), np.median(times)))
        if len(marks) < 10:
            by_then = np.bincount(times, minlength=len(generations)).cumsum() / count
            title, label = space.title(g), space.label(g)
            marks.append(
                Line(generations, by_then, colour=colours[g], label=title, end_label=label, grammar=g)
            )
    columns = ["grammar", "chance", "standard_error", "mean_generations", "median_generations"]
    numbers = np.reshape(rows, (len(fixed), 4))
    table = Table(columns, [space.heading(g) for g in fixed], numbers)
    summary = (
        f"In {percent(1 - found.chance(-1))} of {count:,} histories, a grammar rises to "
        f"{percent(study.population.fixed_at)} within {len(generations) - 1:,} generations. Times "
        f"are of those histories."
    )
    x = padded_axis("Generation", 0, study.population.generations, "whole")
    return Report(
        table,
        Chart(x, shares_axis("Chance of having been fixed"), marks, study.title),
        summary,
        study.cautions(),
        aside=Table(columns, [space.title(g) for g in fixed], numbers),
    )
