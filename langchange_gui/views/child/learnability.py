"""Whether each language can be learned, from each first guess."""

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports.learnability import WHOLE_TABLE
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import PATH, SuccessChoice, TargetPicker
from langchange_gui.views.view import View
from langchange_gui.widgets.forms import control


class LearnabilityView(View):
    detail_rows = 3

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.target = TargetPicker(workspace)
        self.success = SuccessChoice(workspace, simulated=False)
        self.arrange([control(workspace, *PATH, "measure"), self.target, self.success])

    def update_options(self) -> None:
        self.target.setVisible(self.workspace.study.space.size > WHOLE_TABLE)
        self.target.refresh()
