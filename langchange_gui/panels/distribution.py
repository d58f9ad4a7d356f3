"""What speakers say, and what else children hear."""

from PySide6.QtWidgets import QCheckBox, QFormLayout

from langchange_gui.panels.panel import Panel
from langchange_gui.panels.sentence_weights import SentenceWeights
from langchange_gui.panels.weights import TagWeights
from langchange_gui.reports.summaries import distribution_summary
from langchange_gui.reports.words import titles
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Picker, Problem, column, holding
from langchange_gui.widgets.forms import Number, control
from model import StudyError, setting
from model.study import restoring

_OVERLAP = ("input", "overlap")


class DistributionPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Sentence distribution", distribution_summary, restoring.DISTRIBUTION)
        self.weights, self.tags = SentenceWeights(workspace), TagWeights(workspace)
        self._outsiders = control(workspace, "input", "contact", "mix")
        contact, noise = control(workspace, "input", "contact", "share"), control(workspace, "input", "noise")
        self._contact = Fold("Contact and noise", contact, self._outsiders, noise)

        self.overlapping = QCheckBox("Set two grammars' speech in common")
        self.overlapping.clicked.connect(self._set_pair)
        self.pair = [Picker(f"{which} grammar of the pair", characters=6) for which in ("First", "Second")]
        for picker in self.pair:
            picker.picked.connect(self._set_pair)
        self.separately = QCheckBox("Set it for each grammar separately")
        self.separately.clicked.connect(self._separate)
        self._problem = Problem()
        self._shares = {key: control(workspace, *_OVERLAP, key) for key in ("share", "a", "b")}
        pair = QFormLayout()
        for name, picker in zip(("First", "Second"), self.pair, strict=True):
            pair.addRow(name, picker)
        pair.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._details = holding(column(pair, self._problem, *self._shares.values(), self.separately))
        self._overlap = Fold("Overlap", self.overlapping, self._details)
        self.arrange(self.weights, self.tags, self._contact, self._overlap)

    def _set_pair(self) -> None:
        study = self.workspace.study
        pair = [study.space.key(picker.currentIndex()) for picker in self.pair]
        try:
            if self.overlapping.isChecked():
                self.workspace.document.set("Change the overlap", (*_OVERLAP, "grammars"), pair)
            else:
                self.workspace.document.set("Remove the overlap", _OVERLAP, None)
        except StudyError as error:
            self.refresh()
            self._problem.report(error.cause)

    def _separate(self, separately: bool) -> None:
        overlap = setting(self.workspace.study, _OVERLAP)
        values = {"a": overlap.shares[0], "b": overlap.shares[1]} if separately else {"a": None, "b": None}
        self.workspace.document.set("Change the overlap", _OVERLAP, overlap.model_copy(update=values))

    def refresh(self) -> None:
        super().refresh()
        study = self.workspace.study
        space, given, overlap = study.space, study.input, study.input.overlap
        self.weights.refresh()
        self.tags.refresh()
        self._contact.set_in_use(given.contact.share > 0 or given.noise > 0)
        self._overlap.set_in_use(overlap is not None)
        self._overlap.setVisible(space.size > 1)
        self.overlapping.setChecked(overlap is not None)
        self._details.setVisible(overlap is not None)
        self._problem.report(None)
        pair = [space.grammar(key) for key in overlap.grammars] if overlap else [0, 1]
        options = titles(space) if overlap else [space.label(g) for g in range(min(space.size, 2))]
        for picker, grammar in zip(self.pair, pair, strict=True):
            picker.offer(options, grammar)
        if overlap:
            self.separately.setChecked((overlap.a, overlap.b) != (None, None))
            for key in "ab":
                own = self._shares[key]
                own.setVisible(self.separately.isChecked())
                if isinstance(own, Number):
                    own.assume(overlap.share)
