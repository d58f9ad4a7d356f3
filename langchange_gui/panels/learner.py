"""The learner's settings. The form is built from its fields, so a new learner needs nothing here."""

from langchange_gui.panels.panel import Panel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Picker, Problem, column, holding, tip
from langchange_gui.widgets.forms import Control, change_label, controls_of, in_use
from model import StudyError, with_settings
from model.learners import KINDS
from model.study.changes import Change
from model.study.paths import describe

_MATURITY = ("learner", "examples")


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
        document, changes = self.workspace.document, list[Change]()
        if self._has_just_set_maturity():
            changes.append((_MATURITY, document.study.learner.examples))
        changes.append((("learner", "kind"), list(KINDS)[position]))
        try:
            document.edit("Change the learner", lambda study: with_settings(study, changes))
        except StudyError as error:
            self.refresh()
            self._problem.report(error.cause)

    def _has_just_set_maturity(self) -> bool:
        """Otherwise the new learner brings its own."""
        document = self.workspace.document
        return document.history.undoText() == change_label(describe(document.study, _MATURITY).label)

    def refresh(self) -> None:
        learner = self.workspace.study.learner
        if learner.kind != self._kind:
            self._kind = learner.kind
            self._rebuild()
        self.kinds.setCurrentIndex(list(KINDS).index(learner.kind))
        self._problem.report(None)
        super().refresh()
        self.kinds.setEnabled(self.workspace.overridden(("learner", "kind")) is None)
        self._fold.set_in_use(in_use(self._advanced))

    def _rebuild(self) -> None:
        if (item := self._place.takeAt(0)) and (old := item.widget()):
            old.setParent(None)
            old.deleteLater()
        kind = type(self.workspace.study.learner)
        usual, self._advanced = controls_of(self.workspace, "learner")
        self._fold = Fold("More about the learner", *self._advanced)
        self._place.addWidget(holding(column(*usual, self._fold)))
        self._fold.setVisible(bool(self._advanced))
        self.kinds.setToolTip(tip(kind.__doc__ or ""))
