"""Many simulated children, of one learner or of several."""

from functools import partial

from PySide6.QtWidgets import QMenu

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import SuccessChoice, TargetPicker, choose
from langchange_gui.views.child.view import ChildView
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Flow, Fold, holding, label, row
from langchange_gui.widgets.settings import MenuButton, add_ticks
from model import StudyError
from model.analyses.children import rivals
from model.settings import SHARE


class RivalsView(ChildView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.target = TargetPicker(workspace)
        self.success = SuccessChoice(workspace, simulated=True)
        self.rivals = MenuButton("Other learners", self._offer_rivals)
        self.details = Flow(self.success, *map(self.option, ("children", "cutoff", "threshold")))
        self.simulation = Fold("How many children, and what counts as success", holding(self.details))
        self.arrange([self.target, self.rivals], self.simulation)

    def update_options(self) -> None:
        super().update_options()
        self.target.setVisible(not self.hearing.is_pure)
        self.target.refresh()

    def _offer_rivals(self, menu: QMenu) -> None:
        study = self.workspace.study
        names = [name for name in rivals(study) if name != study.learner.variant]
        add_ticks(menu, names, study.view.learner.rivals, partial(choose, self.workspace, "rivals"))


class ChildrenView(RivalsView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.frequencies = numbers.NumberBox("Frequencies of triggers", 12)
        self.frequencies.setPlaceholderText("8%, 1%")
        self.frequencies.entered.connect(self._enter_frequencies)
        self._triggers = holding(row(label("Triggers at"), self.frequencies))
        self.details.addWidget(self._triggers)

    def update_options(self) -> None:
        super().update_options()
        study = self.workspace.study
        applies, frequencies = self.hearing.is_pure and study.space.size == 2, study.view.learner.frequencies
        self._triggers.setVisible(applies)
        self.simulation.set_in_use(applies and bool(frequencies))
        self.frequencies.show_text(", ".join(numbers.spell(each, SHARE) for each in frequencies))

    def _enter_frequencies(self, text: str) -> None:
        parts = text.replace(", ", " ").replace("%,", "% ").replace(";", " ").split()
        try:
            choose(self.workspace, "frequencies", [numbers.parse(part, SHARE) for part in parts])
        except StudyError as error:
            self.banner.say(f"“Triggers at”: {error.cause}.", "danger")
