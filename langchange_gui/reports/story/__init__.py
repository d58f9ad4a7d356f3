"""A run's story in words: a few clauses, each linked to the view that shows it."""

from dataclasses import dataclass, replace
from functools import partial

from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.story.clause import Clause
from langchange_gui.reports.story.order import clauses_of
from model import Run, Study
from model.analyses.story import Story, tell
from model.analyses.story.plot import plot_of
from model.history.goals import observed
from model.population import evolve
from model.study.history import History
from model.study.view import Observable
from model.work import Work, staged


@dataclass(frozen=True, eq=False, kw_only=True)
class StoryReport(Report):
    clauses: tuple[Clause, ...]


def story(study: Study) -> Work[StoryReport]:
    """What happens in the study's run, and why. The table has a row for each clause."""
    run = yield from staged(evolve(study.part()), 0, 0.2)
    return (yield from staged(story_of(run, observed(study), study.history), 0.2, 1, lambda so_far: so_far))


def story_of(run: Run, outcome: Observable, history: History) -> Work[StoryReport]:
    """A finished run's story, dated by a history's calendar. Each partial result is a shorter story."""
    worded = partial(_worded, history=history)
    return worded((yield from staged(tell(run, outcome), 0, 1, worded)))


def headline_of(run: Run, history: History) -> StoryReport:
    """The first clause alone, which takes no time."""
    return _worded(Story(run, plot_of(run)), history)


def _worded(found: Story, history: History) -> StoryReport:
    # A run is kept while only the calendar changes, so its own study has none.
    dated = replace(found.run, study=found.run.study.model_copy(update={"history": history}))
    clauses = clauses_of(replace(found, run=dated))
    rows = [(clause.about, clause.text, " ".join(clause.views)) for clause in clauses]
    return StoryReport(
        Table.of_rows(["about", "clause", "views"], rows),
        summary=" ".join(clause.text for clause in clauses),
        clauses=clauses,
    )
