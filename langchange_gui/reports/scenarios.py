"""One share under the present settings and under each scenario, with a sentence on each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Timeline
from langchange_gui.charts.marks import shares_axis
from langchange_gui.charts.palette import DASHES, other_colour
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.scenario_words import compared, differences
from langchange_gui.reports.time_axis import time_axis
from langchange_gui.reports.words import counted, mix_in_words
from model import Run, Study, observables
from model.analyses.scenarios import SMALL, ScenarioRun, course, runs_of, subject_of
from model.arrays import Floats
from model.population import evolve
from model.space import Space
from model.study.view import Observable
from model.work import Work, staged

NOW = "Now"


class Account(NamedTuple):
    """What is said of one scenario."""

    differences: str  # of its settings from the present ones
    comparison: str  # of its run with the present one; blank until there is a run


@dataclass(frozen=True, eq=False, kw_only=True)
class ScenariosReport(Report):
    subject: Observable
    accounts: Mapping[str, Account]


def colour_of_scenario(study: Study, name: str) -> str:
    """Its own, whichever others are hidden."""
    return other_colour(list(study.scenarios).index(name))


def title_of_scenario(study: Study, name: str) -> str:
    """With a number, which stands for it where a plot has no room for its name."""
    return f"{list(study.scenarios).index(name) + 1} · {name}"


def scenarios(study: Study) -> Work[Report]:
    """The view's report, from runs made now."""
    return (yield from _from_new_runs(study))[0]


def _from_new_runs(study: Study) -> Work[tuple[ScenariosReport, list[ScenarioRun]]]:
    """The report, and its runs. The present one comes first, and has no name."""
    first = 1 / (len(study.scenarios) + 1)
    present = yield from staged(evolve(study.part()), 0, first)
    runs, missing = yield from staged(runs_of(study, list(study.scenarios)), first, 1)
    report = report_of(study, present, runs)
    return replace(report, cautions=[*report.cautions, *missing]), [ScenarioRun("", present), *runs]


def report_of(study: Study, present: Run, runs: Sequence[ScenarioRun]) -> ScenariosReport:
    """The view's report, from the runs that are ready."""
    space = present.study.space
    subject = subject_of(study, present, [run for _, run in runs])
    found = {name: course(run, subject, space) for name, run in runs}
    hidden = study.view.scenarios.hidden
    courses = {name: own for name, own in found.items() if own is not None and name not in hidden}
    now = observables.measured(present, subject)

    last = max([present.study.population.generations, *(len(own) - 1 for own in courses.values())])
    x = time_axis(study, last)
    time = x.time or Timeline()
    lines = [Line(time.place(_generations(now)), now, 3.0, label=NOW, end_label=NOW)]
    lines += [_line(study, name, time.place(_generations(own)), own) for name, own in courses.items()]
    chart = Chart(x, _axis(space, subject, [now, *courses.values()]), lines, study.title)

    columns = ["now", *(f"scenario: {name}" for name in courses)]
    table = Table(["generation", *columns], np.arange(last + 1), now, *courses.values(), shares=columns)
    summary = f"{chart.y.label}, now"
    summary += f" and in {counted(len(courses), 'scenario')}." if courses else "."
    accounts = _accounts(study, present, runs, subject)
    return ScenariosReport(table, chart, summary, study.cautions(), subject=subject, accounts=accounts)


def _generations(values: Floats) -> Floats:
    return np.arange(len(values), dtype=float)


def _line(study: Study, name: str, x: Floats, shares: Floats) -> Line:
    position = list(study.scenarios).index(name)
    return Line(
        x,
        shares,
        dash=DASHES[position % len(DASHES)],
        colour=colour_of_scenario(study, name),
        label=title_of_scenario(study, name),
        end_label=str(position + 1),
    )


def _axis(space: Space, subject: Observable, courses: Sequence[Floats]) -> Axis:
    if subject.speakers:
        label = f"Share with {space.describe(subject.speakers)}"
    else:
        label = f"Share of {observables.described(space, subject)}"
    top = max(float(np.nan_to_num(own).max()) for own in courses)
    return shares_axis(label) if top > SMALL else Axis(label, -0.02 * SMALL, 1.02 * SMALL, "percent")


def _accounts(
    study: Study, present: Run, runs: Sequence[ScenarioRun], subject: Observable
) -> dict[str, Account]:
    by_name = dict(runs)
    accounts = {}
    for name, scenario in study.scenarios.items():
        settings = "; ".join(differences(scenario, study, with_present=True))
        if not settings:
            accounts[name] = Account("", "This is the present run.")
        else:
            accounts[name] = Account(
                settings, compared(by_name[name], present, subject) if name in by_name else ""
            )
    return accounts


def comparison(study: Study) -> Work[Report]:
    """A row for the study and for each scenario: where it ends, and how its settings and run differ."""
    report, runs = yield from _from_new_runs(study)
    space = study.space
    rows = []
    for name, run in runs:
        own = course(run, report.subject, space)
        outcome = mix_in_words(run.study.space, run.shares[-1], 4, run.study.space.headings)
        words = report.accounts.get(name, Account("", ""))
        rows.append((name or None, len(run.shares) - 1, None if own is None else own[-1], outcome, *words))
    columns = ["scenario", "generation", "share", "outcome", "differences", "comparison"]
    table = Table.of_rows(columns, rows, shares=["share"])
    return Report(table, report.chart, report.summary, report.cautions, announced=True)
