"""The chance of holding each grammar as childhood goes on."""

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import SuccessChoice
from langchange_gui.views.child.view import ChildView


class CurvesView(ChildView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._of_a_target = [SuccessChoice(workspace, simulated=False), self.option("confidence")]
        self.arrange([*self._of_a_target])

    def update_options(self) -> None:
        super().update_options()
        for option in self._of_a_target:
            option.setVisible(self.hearing.is_pure)
