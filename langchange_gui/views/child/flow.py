"""Why a parameter moves."""

from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports.parameter_moves import explained
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import choose
from langchange_gui.views.child.view import ChildView
from langchange_gui.widgets.speakers import SpeakersPicker


class FlowView(ChildView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.parameter = SpeakersPicker("and moves to", grammars=False)
        self.parameter.chosen.connect(partial(choose, workspace, "parameter"))
        self.arrange([self.parameter])

    def update_options(self) -> None:
        super().update_options()
        study = self.workspace.study
        self.parameter.show_choice(study.space, study.space.with_value(*explained(study)))
