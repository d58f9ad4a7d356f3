"""Scenarios: runs that the study keeps, each compared with the present one."""

from PySide6.QtGui import QResizeEvent

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.scenarios import ScenariosReport, report_of
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.run_view import RunView
from langchange_gui.views.scenario_list import ScenarioList
from langchange_gui.views.view import Request
from langchange_gui.widgets.basics import Banner, button, tip
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Run

_KEEP = "Keep as scenario"
_HINT = "Keep the present run with the study, to compare with whatever comes next."
_INVITATION = (
    "What if something were different? Keep this run, and then change anything: a slider, the learner, "
    "even a sentence. The kept run stays on the plot, and a sentence says how the two differ."
)
_LIST_SHARE = 0.42  # of the view's height, at most


class ScenariosView(RunView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.keep = button(_KEEP, workspace.scenarios.keep)
        self.speakers = SpeakersPicker("Compare by", default="the main change")
        self.speakers.chosen.connect(self._choose)
        self.list, self.inviting = ScenarioList(workspace), Banner()
        self.list.refused.connect(lambda error: self.banner.say(self.explained(error), "danger"))
        self.arrange([self.keep, self.speakers], self.list, above=self.inviting)

    def update_options(self) -> None:
        study = self.workspace.study
        refusal = self.workspace.scenarios.why_not_keep()
        self.keep.setEnabled(refusal is None)
        self.keep.setToolTip(tip(refusal or _HINT))
        self.inviting.say("" if study.scenarios or refusal else _INVITATION, "accent")
        self.speakers.show_choice(study.space, study.view.scenarios.observe.speakers)
        self.list.follow()
        if isinstance(self.job.result, ScenariosReport):  # a scenario's failure changes no report
            self.list.show_accounts(self.job.result.accounts)

    def jobs(self) -> list[Job]:
        """A scenario that fails says so in its own row."""
        return [*super().jobs(), *(job for job in self.workspace.scenarios.shown_jobs() if not job.error)]

    @property
    def up_to_date(self) -> bool:
        is_waiting = any(job.state == "running" for job in self.workspace.scenarios.shown_jobs())
        return super().up_to_date and not is_waiting

    def request_for(self, run: Run) -> Request:
        study = self.record.part(self.workspace.study)
        runs = self.workspace.scenarios.runs(study.scenarios)
        return (study, tuple(study.scenarios), run, runs), lambda: report_of(study, run, runs)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, ScenariosReport)
        self.list.show_accounts(report.accounts)

    def _choose(self, speakers: str | None) -> None:
        observed = None if speakers is None else {"speakers": speakers}
        self.workspace.document.set("Compare by another share", "view.scenarios.observe", observed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.allow(round(_LIST_SHARE * self.height()))
