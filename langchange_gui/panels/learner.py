"""The learner's settings. The form is built from its fields, so a new learner needs nothing here."""

from langchange_gui.panels.panel import Panel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Picker, Problem, column, holding, tip
from langchange_gui.widgets.forms import Control, control
from model import StudyError
from model.learners import KINDS
from model.settings import is_advanced


class LearnerPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.kinds = Picker("Kind of learner", [kind.model_config["title"] or "" for kind in KINDS.values()])
        self.kinds.picked.connect(self._choose)
        self._problem = Problem()
        self._kind = ""
        self._place = column()
        self._advanced: list[Control] = []
        self._fold = Fold("")
        self.arrange("Learner", self.kinds, self._problem, self._place)

    def _choose(self, position: int) -> None:
        try:
            self.workspace.document.set("Change the learner", ("learner", "kind"), list(KINDS)[position])
        except StudyError as error:
            self.refresh()
            self._problem.report(error.cause)

    def refresh(self) -> None:
        learner = self.workspace.study.learner
        if learner.kind != self._kind:
            self._kind = learner.kind
            self._rebuild()
        self.kinds.setCurrentIndex(list(KINDS).index(learner.kind))
        self._problem.report(None)
        super().refresh()
        for each in self.findChildren(Control):
            each.setVisible(learner.applies(each.path[-1]))
        self._fold.set_in_use(any(each.value != each.field.default for each in self._advanced))

    def _rebuild(self) -> None:
        if (item := self._place.takeAt(0)) and (old := item.widget()):
            old.setParent(None)
            old.deleteLater()
        kind = type(self.workspace.study.learner)
        controls = [control(self.workspace, "learner", name) for name in kind.model_fields if name != "kind"]
        self._advanced = [each for each in controls if is_advanced(each.field)]
        self._fold = Fold("More about the learner", *self._advanced)
        self._place.addWidget(
            holding(column(*(each for each in controls if each not in self._advanced), self._fold))
        )
        self._fold.setVisible(bool(self._advanced))
        self.kinds.setToolTip(tip(kind.__doc__ or ""))
