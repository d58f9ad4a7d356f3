"""Why a parameter moves: the sentences that take a memoryless child to one of its values, and away."""

from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Chart
from langchange_gui.charts.marks import bar, category_axis, percent
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.listening import listening
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import number_in_words, value_label
from model import Study
from model.analyses.learnability import parameter_flow
from model.work import Work

_BARS = 8  # in each direction
_ROWS = 6  # the least that there is room for, so that one bar does not fill the plot


def explained(study: Study) -> tuple[int, int]:
    """The parameter and value that the view asks about; by default, the last parameter's second value."""
    chosen = study.view.learner.parameter
    found = study.space.value_of(chosen) if chosen else None
    return found or (study.space.width - 1, 1)


def flow(study: Study) -> Work[Report]:
    """Each sentence's moves to the view's value and away from it, the largest net gain first."""
    given, space = (yield from listening(study)), study.space
    p, value = explained(study)
    toward, away, heard = yield from given.mean(
        lambda own: np.vstack([parameter_flow(given.study, own, p, value), own])
    )
    net = toward - away
    order = np.argsort(-net, kind="stable")
    order = order[(toward + away)[order] > 0]
    parameter = space.parameters[p]
    heading = f"moves to {parameter.name} = {value if parameter.is_switch else parameter.values[value]}"
    blocks = [space.texts[s] for s in order], np.column_stack([heard, toward, away, net])[order]
    table = Table(["sentence", "share of input", heading, "moves away", "net"], *blocks)
    columns = ["sentence", "share heard", f"moves to {value_label(space, p, value)}", "moves away", "net"]
    readable = Table(columns, *blocks, shares=["share heard"])

    speakers = space.with_value(p, value)
    name, learner = space.describe(speakers), given.study.learner
    summary = (
        f"Hearing {given.words}, a child moves to “{name}” {number_in_words(toward.sum())} times and away "
        f"{number_in_words(away.sum())} times"
    )
    if learner.examples == "limit":
        span = "for each sentence heard"
        summary += " for each sentence, once it has settled."
    else:
        span = "in a childhood"
        first = learner.first_guess(space)[space.matching(speakers)].sum()
        adults = min(max(first + net.sum(), 0), 1)
        summary += (
            f" on average, which takes {percent(first)} of first guesses to {percent(adults)} of adults."
        )

    drawn = [*order[net[order] > 1e-15][:_BARS], *order[net[order] < -1e-15][-_BARS:]][::-1]
    marks = [bar(row, 0, net[s], other_colour(int(net[s] > 0))) for row, s in enumerate(drawn)]
    if drawn:
        summary += f" A bar to the right is a sentence that brings children to “{name}”, on balance."
    y = category_axis("", [space.texts[s] for s in drawn])
    y = replace(y, low=min(y.low, y.high - _ROWS))
    reach = 1.05 * float(np.abs(net).max()) or 1
    x = Axis(f"Net moves to {name}, {span}", -reach if net.min() < -1e-15 else 0, reach)
    chart = Chart(x, y, marks, study.title, "nearest")
    return Report(table, chart, summary, study.cautions(), readable=readable)
