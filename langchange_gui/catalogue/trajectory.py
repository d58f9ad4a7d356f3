"""The views of the study's own run."""

from collections.abc import Callable
from dataclasses import replace

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.time_axis import CALENDAR
from langchange_gui.reports.trajectory import trajectory
from model import Run, Study
from model.analyses.scenarios import runs_of, shown_names
from model.population import evolve
from model.study.edits import lay_out
from model.study.paths import keys_of
from model.work import Work, staged


def _of_run(report: Callable[[Run], Report], study: Study) -> Work[Report]:
    return report((yield from staged(evolve(study), 0, 1)))


def _trajectory(study: Study) -> Work[Report]:
    names = shown_names(study)
    middle = 1 / (1 + len(names))
    run = yield from staged(evolve(study), 0, middle)
    scenarios, missing = yield from staged(runs_of(study, names), middle, 1)
    report = trajectory(run, study.view.trajectory, scenarios)
    return replace(report, cautions=[*report.cautions, *missing])


def _needs_communities(study: Study) -> Need | None:
    if study.communities:
        return None
    message = "This needs several communities, which hear a little of one another."
    return Need(message, "Make a line of eight", edit=_with_a_line)


def _with_a_line(study: Study) -> Study:
    return lay_out(study, 8)


def _needs_a_size(study: Study) -> Need | None:
    sizes = [event.value for event in study.events.values() if keys_of(event.path) == ("population", "size")]
    if any(size != "infinite" for size in (study.population.size, *sizes)):
        return None
    message = "This needs a finite population, in which chance can make one grammar everyone's."
    return Need(message, "Make it 100 speakers", [("population.size", 100)])


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="trajectory",
        title="Trajectory",
        workspace="population",
        about="How does the language change over the generations?",
        manual="trajectory.md",
        report=_trajectory,
        widget="trajectory.TrajectoryView",
        options=("view.trajectory", "scenarios", "view.scenarios.hidden", *CALENDAR),
    ),
    ViewRecord(
        name="spread",
        title="Places",
        workspace="population",
        about="How does a change spread from one community to the next?",
        manual="trajectory.md#places",
        report=lambda study: _of_run(lambda run: reports.society.communities(run, study.view.spread), study),
        widget="society.PlacesView",
        options=("view.spread", *CALENDAR),
        needs=_needs_communities,
    ),
    ViewRecord(
        name="fixation",
        title="Fixation",
        workspace="population",
        about="Which grammar becomes everyone's, how often, and how soon?",
        manual="trajectory.md#fixation",
        report=lambda study: _of_run(reports.society.fixation, study),
        widget="society.FixationView",
        options=CALENDAR,
        needs=_needs_a_size,
    ),
]
