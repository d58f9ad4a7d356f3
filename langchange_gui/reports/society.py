"""Communities side by side, and fixation in a finite population."""

from dataclasses import dataclass, replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line, Mark, Timeline
from langchange_gui.charts.marks import category_axis, percent, shares_axis
from langchange_gui.reports.curves import colours_in_run
from langchange_gui.reports.events import event_marks, late_events
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.time_axis import axis_of, calendar_of, moment
from model import Run, StudyError
from model.analyses import ensembles
from model.arrays import Floats

_HEADINGS = ["grammar", "chance", "its error", "mean time", "median time"]


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacesReport(Report):
    speakers: str  # whose share the picture shows


def newcomer(shares: Floats) -> int:
    """Of shares (generations, places, grammars), the grammar whose spread there is most reason to follow.

    It is one that somebody starts with and, if any is, one that some places start with more than others.
    Of those it gains most or, if none gains, it is the rarest at the start.
    """
    start, overall = shares[0].mean(axis=0), shares.mean(axis=1)
    uneven = np.ptp(shares[0], axis=0) > 1e-12
    candidates = np.flatnonzero(uneven if uneven.any() else start > 0)
    gains = (overall.max(axis=0) - start).round(9)
    return int(min(candidates, key=lambda g: (-gains[g], start[g])))


def communities(run: Run, speakers: str | None, calendar: Timeline | None = None) -> PlacesReport:
    """The wave picture: place by time. `calendar` is by default the run's study's."""
    assert run.detail is not None
    study, space = run.study, run.study.space
    names, shares = list(study.communities) or ["everyone"], run.detail.mean(axis=1)
    speakers = speakers or space.key(newcomer(shares))
    table = Table(
        ["generation", "community", *space.headings],
        np.arange(len(shares)).repeat(len(names)),
        names * len(shares),
        shares.reshape(-1, space.size),
        shares=space.headings,
    )
    own, last = (shares @ space.matching(speakers)).T, study.population.generations
    calendar = calendar or calendar_of(study)
    time = calendar or Timeline()
    x = replace(axis_of(calendar, last), low=time.place(-0.5), high=time.place(last + 0.5))
    y = category_axis("Community", names)
    scale = Axis(f"Share with {space.describe(speakers)}", form="percent")
    image = Image(own, (x.low, time.place(len(shares) - 0.5), y.low, y.high), scale)
    chart = Chart(x, y, [image, *event_marks(study, time, y)], study.title, "nearest")
    summary = (
        f"By {moment(calendar, len(shares) - 1)}, {space.describe(speakers)} {_range(names, own[:, -1])}."
    )
    return PlacesReport(table, chart, summary, [*study.cautions(), *late_events(study)], speakers=speakers)


def _range(names: list[str], shares: Floats) -> str:
    least, most = int(shares.argmin()), int(shares.argmax())
    if percent(shares[least]) == percent(shares[most]):
        return f"has {percent(shares[most])} everywhere"
    return f"has from {percent(shares[least])} in {names[least]} to {percent(shares[most])} in {names[most]}"


def fixation(run: Run, calendar: Timeline | None = None) -> Report:
    """How many histories each grammar has taken over, by each generation."""
    study, found = run.study, ensembles.fixation(run)
    if study.population.size == "infinite" and len(found.grammars) == 1:
        raise StudyError("fixation is a question about a finite population", ("population", "size"))
    count, generations = len(found.grammars), np.arange(len(run.shares), dtype=float)
    space = study.space
    fixed = sorted(set(found.grammars.tolist()) - {-1}, key=found.chance, reverse=True)
    colours = colours_in_run(run, fixed[:10])
    calendar = calendar or calendar_of(study)
    times_shown = (calendar or Timeline()).place(generations)
    rows, marks = [], list[Mark]()
    for g in fixed:
        chance, times = found.chance(g), found.times(g)
        rows.append((chance, (chance * (1 - chance) / count) ** 0.5, times.mean(), np.median(times)))
        if len(marks) < 10:
            by_then = np.bincount(times, minlength=len(generations)).cumsum() / count
            title, label = space.title(g), space.label(g)
            marks.append(
                Line(times_shown, by_then, colour=colours[g], label=title, end_label=label, grammar=g)
            )
    columns = ["grammar", "chance", "standard_error", "mean_generations", "median_generations"]
    numbers = np.reshape(rows, (len(fixed), 4))
    table = Table(columns, [space.heading(g) for g in fixed], numbers, shares=columns[1:3])
    summary = (
        f"In {percent(1 - found.chance(-1))} of {count:,} histories, a grammar rises to "
        f"{percent(study.population.fixed_at)} within {len(generations) - 1:,} generations. Times "
        f"are of those histories, in generations."
    )
    x = axis_of(calendar, study.population.generations)
    return Report(
        table,
        Chart(x, shares_axis("Chance of having been fixed"), marks, study.title),
        summary,
        [*study.cautions(), *late_events(study)],
        aside=Table(_HEADINGS, [space.title(g) for g in fixed], numbers, shares=_HEADINGS[1:3]),
    )
