"""The learner's settings. The form is built from its fields, so a new learner needs nothing here."""

from langchange_gui.panels.panel import Panel
from langchange_gui.reports.summaries import learner_summary
from langchange_gui.reports.words import counted
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Picker, Problem, column, holding, tip
from langchange_gui.widgets.forms import Control, change_label, controls_of, in_use
from model import Study, StudyError, with_settings
from model.learners import KINDS
from model.settings.declarations import fields_of
from model.study import restoring
from model.study.changes import Change
from model.study.kinds import EXAMPLES, KIND, carried_over
from model.study.paths import describe


class LearnerPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Learner", learner_summary, restoring.LEARNER)
        self.kinds = Picker("Kind of learner")
        self.kinds.picked.connect(self._choose)
        self._problem = Problem()
        self._kind = ""
        self._left: dict[str, Study] = {}  # the study as it was when each kind was last left
        workspace.document.opened.connect(self._left.clear)
        self._place = column()
        self._advanced: list[Control] = []
        self._fold = Fold("")
        self.arrange(self.kinds, self._problem, self._place)

    def _choose(self, position: int) -> None:
        document = self.workspace.document
        before, kind = document.study, list(KINDS)[position]
        changes: list[Change] = [(KIND, kind), *self._as_it_was_left(kind)]
        if self._has_just_set_maturity():
            changes = [each for each in changes if each[0] != EXAMPLES]
            changes.insert(0, (EXAMPLES, before.learner.examples))
        self._left[before.learner.kind] = before
        try:
            document.edit("Change the learner", lambda study: with_settings(study, changes))
        except StudyError as error:
            self.refresh()
            self._problem.report(error.cause)

    def _as_it_was_left(self, kind: str) -> list[Change]:
        """Trying another learner and coming back loses none of the settings that the other lacks."""
        study, earlier = self.workspace.study, self._left.get(kind)
        if earlier is None:
            return []
        carried = carried_over(study, study.learner.model_dump(), kind)
        same_grammars = earlier.space.parameters == study.space.parameters and (
            earlier.space.labels == study.space.labels
        )
        return [
            (("learner", key), getattr(earlier.learner, key))
            for key, declaration in fields_of(type(earlier.learner)).items()
            if key not in {"kind", *carried} and (same_grammars or not declaration.refers)
        ]

    def _has_just_set_maturity(self) -> bool:
        """Otherwise the new learner brings its own."""
        document = self.workspace.document
        return document.history.undoText() == change_label(describe(document.study, EXAMPLES).label)

    def refresh(self) -> None:
        learner = self.workspace.study.learner
        if learner.kind != self._kind:
            self._kind = learner.kind
            self._rebuild()
        self._offer_kinds()
        self._problem.report(None)
        super().refresh()
        self.kinds.setEnabled(self.workspace.overridden(KIND) is None)
        self._fold.set_in_use(in_use(self._advanced))

    def _offer_kinds(self) -> None:
        study = self.workspace.study
        titles, unsuited = [], []
        for position, kind in enumerate(KINDS.values()):
            titles.append(kind.model_config["title"] or "")
            if not kind.suits(study.space):
                titles[-1] += f": cannot run on {counted(study.space.size, 'grammar')}"
                unsuited.append(position)
        self.kinds.dim(unsuited)
        self.kinds.offer(titles, list(KINDS).index(study.learner.kind))

    def _rebuild(self) -> None:
        if (item := self._place.takeAt(0)) and (old := item.widget()):
            old.setParent(None)
            old.deleteLater()
        kind = type(self.workspace.study.learner)
        usual, self._advanced = controls_of(self.workspace, "learner")
        self._fold = Fold("More about the learner", *self._advanced)
        self._place.addWidget(holding(column(*usual, self._fold)))
        self._fold.setVisible(bool(self._advanced))
        self.find_controls()
        self.kinds.setToolTip(tip(kind.__doc__ or ""))
