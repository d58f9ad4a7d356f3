"""Communities in contact, and fixation."""

from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report, society
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import Request, RunView
from langchange_gui.widgets.basics import label, row, small_button
from langchange_gui.widgets.cell_problem import CellProblem
from langchange_gui.widgets.communities import CommunityModel
from langchange_gui.widgets.forms import control
from langchange_gui.widgets.sheet import Sheet
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Run


class CommunitiesTab(RunView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.speakers = SpeakersPicker("Share with")
        self.speakers.chosen.connect(partial(workspace.document.set, "Follow other speakers", "view.spread"))
        self.cells = CommunityModel(workspace.document)
        self.problem = CellProblem(self.cells)
        self.matrix = Sheet("Who hears whom", self.cells)
        hint = label(
            "Each row says how much that community hears of each, in relative amounts.", wrap=True, muted=True
        )
        heading = row(
            hint, small_button("Remove community", lambda: self.cells.remove(self.matrix.selected_rows()))
        )
        heading.setStretch(0, 1)
        self.arrange([self.speakers], heading, self.matrix, self.problem)

    def update_options(self) -> None:
        self.speakers.follow(self.workspace.study.space)
        self.cells.refresh()
        self.matrix.fit_columns()
        self.matrix.fit_rows(5)

    def request_for(self, run: Run) -> Request:
        speakers = self.workspace.study.view.spread
        return (run, speakers), lambda: society.communities(run, speakers)

    def show_report(self, report: Report) -> None:
        if self.up_to_date:
            self.speakers.show_choice(self.workspace.study.space, report.source)


class FixationTab(RunView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.arrange([control(workspace, "population", "fixed_at", compact=True)])

    def request_for(self, run: Run) -> Request:
        return run, lambda: society.fixation(run)
