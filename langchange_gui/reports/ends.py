"""Where it ends: the run continued to its end, and the other ends that there are."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Line, Mark, Text
from langchange_gui.charts.marks import generation_axis, padded_axis
from langchange_gui.charts.palette import grammar_colours, other_colour
from langchange_gui.reports import ends_words
from langchange_gui.reports.equilibrium_marks import Row, bars, leading, seen_in
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.series import labels_of, titles_of
from langchange_gui.reports.two_grammars import cobweb
from model import Study, StudyError
from model.analyses.ends import Ending, ending
from model.analyses.ends.destinations import NEUTRAL, UNKNOWN, Tally, position_among, tally
from model.analyses.equilibria import Equilibrium
from model.arrays import Floats
from model.observables import parameter_shares
from model.work import Progress, Work, staged

_CURVES = 6
_BARS = 3
_LOGARITHMIC = 12  # times the study's own length, past which that would be a sliver of a plain axis


class Rivals(NamedTuple):
    """The ends that other starts lead to."""

    chart: Chart | None
    caption: str
    bars: int = 0  # how many, unless it is a cobweb


@dataclass(frozen=True, eq=False, kw_only=True)
class EndsReport(Report):
    ending: Ending
    headline: str  # with `answer`, the start of the summary
    answer: str
    method: str  # the rest of it
    rivals: Rivals | None = None


def ends(study: Study) -> Work[EndsReport]:
    """The study's run, continued to its end."""
    end = yield from ending(study)
    headline, answer = ends_words.headline(end), ends_words.answer(study, end)
    method, headings = ends_words.method(study, end), study.space.headings
    return EndsReport(
        Table(["generation", *headings], end.generations, end.path, shares=headings),
        _continued(study, end),
        f"{headline} {answer} {method}",
        study.cautions(),
        announced=True,
        ending=end,
        headline=headline,
        answer=answer,
        method=method,
    )


def _way(end: Ending) -> tuple[Floats, Floats]:
    """The generations to draw, with their shares: far enough to see the run stay where it has arrived."""
    generations = end.generations.astype(float)
    if end.arrival is None:
        return generations, end.path
    last = max(2 * end.length, 10, end.arrival * (4 if end.arrival > _LOGARITHMIC * end.length else 1.5))
    if end.kind == "rest" and last > end.horizon:
        return np.append(generations, last), np.vstack([end.path, end.shares])
    kept = np.searchsorted(generations, last) + 1
    return generations[:kept], end.path[:kept]


def _continued(study: Study, end: Ending) -> Chart:
    generations, path = _way(end)
    own, arrival = float(end.length), float(end.arrival or 0)
    if generations[-1] > _LOGARITHMIC * max(end.length, 10):
        places, path = np.log10(generations[1:]), path[1:]
        own, arrival = np.log10([max(own, 1), max(arrival, 1)])
        x = padded_axis("Generation (logarithmic scale)", 0, places[-1], "log")
    else:
        places, x = generations, generation_axis(int(generations[-1]))
    marks: list[Mark] = [
        Band(np.array([0, own]), np.zeros(2), np.ones(2), colour="muted", opacity=0.16),
        Text(0, 1.01, " the study", (0, 0), colour="muted"),
        *_curves(study, places, path, seen_in(end)),
    ]
    if end.arrival and not end.is_there:
        marks.append(Line(np.array([arrival, arrival]), np.array([0.0, 1]), 1.0, "dotted", colour="muted"))
        if arrival > 0.4 * places[-1]:  # or it would run into the other label
            across = 0 if arrival < 0.7 * places[-1] else 0.5
            marks.append(Text(arrival, 1.01, "arrives", (across, 0), colour="muted"))
    what = "Share of the population" if end.histories is None else "Mean share over the histories"
    return Chart(x, Axis(what, -0.02, 1.15, "percent"), marks, study.title)


def _drawn(path: Floats) -> list[int]:
    """The leading grammars, unless they come to be so few of the people that they would say little."""
    grammars = leading(path, _CURVES)
    return grammars if path[-1, grammars].sum() >= 0.5 else []


def _curves(study: Study, places: Floats, path: Floats, seen: list[int]) -> list[Mark]:
    """Of the leading grammars or, where those are few of the people, of the parameters' values."""
    space, grammars = study.space, _drawn(path)
    if grammars:
        colours = grammar_colours(space, [*seen, *grammars])
        return [
            Line(
                places,
                path[:, g],
                colour=colours[g],
                label=space.title(g),
                end_label=space.label(g),
                grammar=g,
            )
            for g in sorted(grammars)
        ]
    values = parameter_shares(space, path)
    labels, titles = labels_of(space, "parameter"), titles_of(space, "parameter")
    return [
        Line(places, values[:, k], colour=other_colour(k), label=titles[k], end_label=labels[k])
        for k in range(values.shape[1])
    ]


def with_rivals(study: Study) -> Work[EndsReport]:
    """The answer first, and then also the other ends, where the run can be followed exactly."""
    report = yield from staged(ends(study), 0, 0.3)
    if report.ending.reason is not None:
        return report
    yield Progress(0.3, report)
    try:
        rivals = yield from staged(_rivals(study, report.ending), 0.3, 1)
    except StudyError as error:  # the answer stands without them
        rivals = Rivals(None, f"Other starts could not be followed: {error.cause}.", 1)
    return replace(report, rivals=rivals)


def _rivals(study: Study, end: Ending) -> Work[Rivals]:
    """As bars or, for two grammars, under a cobweb."""
    if study.space.size == 2 and not study.communities:
        found = yield from cobweb(study)
        # Beside the run there is room to name only the equilibria and their basins.
        marks = [replace(mark, listed=not isinstance(mark, Line)) for mark in found.chart.marks]
        return Rivals(replace(found.chart, marks=marks), found.outcome)
    counts = yield from tally(study)
    rows, has_more = _rows(counts, end.equilibrium)
    drawn = _drawn(_way(end)[1])
    chart = bars(study.space, rows, study.title, [*seen_in(end), *drawn])
    # The run's legend serves for both.
    marks = [replace(mark, listed=mark.grammar not in drawn) for mark in chart.marks]
    chart = replace(chart, x=replace(chart.x, label=""), marks=marks)
    return Rivals(chart, _caption(counts, has_more), max(len(rows), 1))


def _rows(counts: Tally, own: Equilibrium | None) -> tuple[list[Row], bool]:
    """This run's end, then those that most starts lead to; and whether there are more."""
    found = [own] if own else []
    for each in [*counts.ends, *counts.search.found]:
        if position_among(each, found) is None:
            found.append(each)
    # One bar stands for all that lie on lines of equilibria.
    on_lines = [each for each in found if counts.search.continuum and each.has_free_direction]
    found = [each for each in found if each not in on_lines[1:]]

    def starts(end: Equilibrium) -> int:
        fate = NEUTRAL if end in on_lines else position_among(end, counts.ends)
        return 0 if fate is None else counts.count(fate)

    rows = []
    for each in sorted(found, key=lambda each: (each is not own, -starts(each)))[:_BARS]:
        kind = each.stability.capitalize() + " cycle" * (each.period > 1)
        mark = " · this run's end" * (each is own)
        count = "one of many" if each in on_lines else f"{starts(each)} of {len(counts.fates)} starts"
        rows.append(Row(kind, f"{kind}{mark} · {count}", each.shares))
    return rows, len(found) > len(rows)


def _caption(counts: Tally, has_more: bool) -> str:
    total = len(counts.fates)
    caption = f"Possible ends, and how many of {total} random starts lead to each."
    if not counts.search.found and not counts.ends:
        caption = f"No end was found, from {total} random starts or by a search."
    elif unknown := counts.count(UNKNOWN):
        caption += f" For {unknown} no end was found."
    if neutral := counts.count(NEUTRAL):
        caption += f" For {neutral} it is one of many neutral ends."
    if has_more:
        caption += " Equilibria shows more."
    return caption
