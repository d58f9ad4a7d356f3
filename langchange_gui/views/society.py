"""Communities in contact, and fixation."""

from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report, society
from langchange_gui.reports.time_axis import calendar_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.run_view import RunView
from langchange_gui.views.trajectory_edits import PlotEditor, run_again_button
from langchange_gui.views.view import Request
from langchange_gui.widgets.basics import label, row, small_button
from langchange_gui.widgets.cell_problem import CellProblem
from langchange_gui.widgets.communities import CommunityModel
from langchange_gui.widgets.forms import control
from langchange_gui.widgets.sheet import Sheet
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Run


class PlacesView(RunView):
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
        self._editor = PlotEditor(self)

    def update_options(self) -> None:
        self.speakers.follow(self.workspace.study.space)
        self.cells.refresh()
        self.matrix.fit_columns()
        self.matrix.fit_rows(5)

    def request_for(self, run: Run) -> Request:
        study = self.workspace.study
        speakers = study.view.spread
        return (run, speakers, study.history), lambda: society.communities(run, speakers, calendar_of(study))

    def show_report(self, report: Report) -> None:
        if self.up_to_date and isinstance(report, society.PlacesReport):
            self.speakers.show_choice(self.workspace.study.space, report.speakers)


class FixationView(RunView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.arrange(
            [control(workspace, "population", "fixed_at", compact=True), run_again_button(workspace)]
        )

    def request_for(self, run: Run) -> Request:
        study = self.workspace.study
        return (run, study.history), lambda: society.fixation(run, calendar_of(study))
