"""Two grammars side by side, and the triggers of each parameter value."""

from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets.speakers import SpeakersPicker

_PATH = ("view", "compare")


class CompareTab(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.pickers = {
            "first": SpeakersPicker("", parameters=False),
            "second": SpeakersPicker("and", parameters=False),
            "value": SpeakersPicker("of", "every value", grammars=False),
        }
        for key, picker in self.pickers.items():
            picker.chosen.connect(partial(workspace.document.set, "Change the comparison", (*_PATH, key)))
        self.arrange([*self.pickers.values()])

    def update_options(self) -> None:
        study = self.workspace.study
        chosen = (*study.view.compare.pair(study.space), study.view.compare.value)
        for (key, picker), choice in zip(self.pickers.items(), chosen, strict=True):
            picker.show_choice(study.space, choice)
            picker.setVisible((key == "value") == (self.name == "triggers"))
