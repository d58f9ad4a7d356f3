"""A view of the study's own run, which is computed once for all such views."""

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import Request, View
from model import Run


class RunView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        workspace.run.changed.connect(self._follow_run)

    def _follow_run(self) -> None:
        if self.isVisible() and self.record.needs(self.workspace.study) is None:
            self._request_report()

    def jobs(self) -> list[Job]:
        return [self.workspace.run, self.job]

    def request(self) -> Request | None:
        source = self.workspace.run
        if not source.current or (source.state == "running" and self.job.state == "running"):
            return None
        return self.request_for(source.result)

    def request_for(self, run: Run) -> Request:
        """What to compute from the run, as far as that has come."""
        raise NotImplementedError
