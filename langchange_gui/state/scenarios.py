"""The runs of the study's scenarios, each computed once, and the steps that change the scenarios."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from langchange_gui.reports.scenario_words import default_name
from langchange_gui.state.document import Document
from langchange_gui.state.jobs import Job, Runner
from model import Run, Study, StudyError, limits, with_setting
from model.analyses.scenarios import ScenarioRun, left_out, shown_names
from model.population import evolve
from model.settings import Caution
from model.study import edits
from model.study.scenarios import keeping

_FULL = f"A study can keep {limits.SCENARIOS} scenarios; delete one first."


class Scenarios(QObject):
    changed = Signal()  # a run has arrived, failed or been cancelled

    def __init__(self, document: Document, runner: Runner, present: Job, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._runner, self._present = document, runner, present
        self._jobs: dict[Study, Job] = {}
        self._spare: list[Job] = []
        self._as_opened = document.study
        self._scenarios = document.study.scenarios
        document.opened.connect(self._note_opening)
        document.changed.connect(self._follow)

    def shown(self) -> tuple[ScenarioRun, ...]:
        """The runs that plots draw, as far as they are ready."""
        return self.runs(shown_names(self._document.study))

    def runs(self, names: Iterable[str]) -> tuple[ScenarioRun, ...]:
        """Those of these scenarios' runs that are ready. The others are begun."""
        jobs = {name: self.job(name) for name in names}
        return tuple(ScenarioRun(name, job.result) for name, job in jobs.items() if job.state == "done")

    def missing(self) -> list[Caution]:
        """One for each scenario that plots would draw, but whose run failed or was cancelled."""
        jobs = {name: self.job(name) for name in shown_names(self._document.study)}
        return [
            left_out(name, job.error if isinstance(job.error, StudyError) else None)
            for name, job in jobs.items()
            if job.state in ("failed", "cancelled")
        ]

    def shown_jobs(self) -> list[Job]:
        """The jobs that `shown` waits for."""
        return [self.job(name) for name in shown_names(self._document.study)]

    def job(self, name: str) -> Job:
        """The job that computes a scenario's run. It is begun when it is first asked for."""
        scenario = self._document.study.scenarios[name]
        if scenario not in self._jobs:
            job = self._jobs[scenario] = self._spare.pop() if self._spare else self._new_job()
            known: Run | None = self._present.result if self._present.state == "done" else None
            if known is not None and known.study.runs_like(scenario):
                job.request(scenario, lambda: known)
            else:
                job.request(scenario, lambda: evolve(scenario))
        return self._jobs[scenario]

    def _new_job(self) -> Job:
        job = Job(self._runner, self)
        job.changed.connect(partial(self._announce, job))
        return job

    def _announce(self, job: Job) -> None:
        if job.state not in ("running", "idle"):
            self.changed.emit()

    def _note_opening(self) -> None:
        self._as_opened = self._document.study

    def _follow(self) -> None:
        """Let go of the runs of scenarios that have gone."""
        scenarios = self._document.study.scenarios
        if scenarios is self._scenarios:
            return
        self._scenarios, wanted = scenarios, set(scenarios.values())
        for gone in [each for each in self._jobs if each not in wanted]:
            self._spare.append(self._jobs.pop(gone))
            self._spare[-1].clear()

    def why_not_keep(self) -> str | None:
        """A sentence on why the present run cannot be kept, or None if it can."""
        study = self._document.study
        if name := keeping.kept_as(study):
            return f"The present run is already kept, as “{name}”."
        if not study.space.sentences:
            return "There are no sentences yet, and so no run."
        return _FULL if len(study.scenarios) >= limits.SCENARIOS else None

    def keep(self) -> None:
        """Keep the present run, under a name that says how it differs from the first scenario."""
        self._document.finish_typing()
        if self.why_not_keep() is None:
            self._document.edit("Keep a scenario", self._with_present_kept)

    def _with_present_kept(self, study: Study) -> Study:
        reference = next(iter(study.scenarios.values()), self._as_opened)
        return keeping.keep(study, default_name(study, reference))

    def restore(self, name: str) -> None:
        """Make a scenario the present run. The run that it replaces is kept, unless it already is."""

        def change(study: Study) -> Study:
            if not keeping.kept_as(study):
                if len(study.scenarios) >= limits.SCENARIOS:
                    raise StudyError(f"Restoring keeps the present run as a scenario. {_FULL}")
                study = self._with_present_kept(study)
            return keeping.restore(study, name)

        self._document.finish_typing()
        self._document.edit("Restore a scenario", change)

    def update(self, name: str) -> None:
        """Give a scenario the present run's settings, in place of its own."""
        self._document.finish_typing()
        self._document.edit("Update a scenario", lambda study: keeping.keep(study, name))

    def rename(self, name: str, new: str) -> None:
        """Raises StudyError if the new name is blank or taken."""
        self._document.edit(
            "Rename a scenario", lambda study: edits.rename_entries(study, "scenarios", {name: new})
        )

    def delete(self, name: str) -> None:
        """One undo step."""
        self._document.edit("Delete a scenario", lambda study: with_setting(study, ("scenarios", name), None))

    def show(self, name: str, shown: bool) -> None:
        """Have plots draw a scenario, or leave it out."""
        hidden = _with_member(self._document.study.view.scenarios.hidden, name, not shown)
        self._document.set("Show a scenario", "view.scenarios.hidden", hidden)

    def set_rival(self, name: str, is_rival: bool) -> None:
        """Have a scenario fitted to the data beside the study, or no longer."""
        rivals = _with_member(self._document.study.history.rival_scenarios, name, is_rival)
        self._document.set("Add a rival" if is_rival else "Remove a rival", "history.rival_scenarios", rivals)


def _with_member(names: Iterable[str], name: str, is_member: bool) -> list[str]:
    return [each for each in names if each != name] + [name] * is_member
