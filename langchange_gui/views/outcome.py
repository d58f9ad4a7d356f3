"""Choosing the outcome that the views of What if explain, as a part of a sentence."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QSpinBox, QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import button, column, label, row, small_button, tip
from langchange_gui.widgets.observable import ObservableChooser
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Study, limits, observables
from model.history.goals import observed, until_explained
from model.study.view import Observable

_WIDEST = 260  # pixels, of the words for some sentences


class OutcomeChooser(QWidget):
    """Reads "speakers with +V2", or names the sentences that are counted."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.speakers = SpeakersPicker("speakers with")
        self.speakers.chosen.connect(lambda speakers: self._choose(Observable(speakers=speakers)))
        self.sentences = small_button("", self._open, "Count some sentences in speech, or some speakers.")
        self.popup = QFrame(self, Qt.WindowType.Popup)
        self.popup.setFrameShape(QFrame.Shape.StyledPanel)
        self.chooser = ObservableChooser(workspace)
        self.chooser.chosen.connect(self._choose)
        self.popup.setLayout(column(self.chooser, row(None, button("Done", self.popup.hide)), margin=8))
        self.setLayout(row(self.speakers, self.sentences))

    def refresh(self) -> None:
        study = self._workspace.study
        outcome = observed(study)
        self.speakers.setVisible(bool(outcome.speakers))
        if outcome.speakers:
            self.speakers.show_choice(study.space, outcome.speakers)
        words = "or sentences…" if outcome.speakers else observables.described(study.space, outcome)
        short = self.fontMetrics().elidedText(words, Qt.TextElideMode.ElideMiddle, _WIDEST)
        self.sentences.setText(short.replace("&", "&&"))

    def _open(self) -> None:
        self.chooser.show_choice(observed(self._workspace.study))
        self.chooser.by_sentences.click()
        self.popup.resize(420, 380)
        at, screen = self.mapToGlobal(self.rect().bottomLeft()), self.screen().availableGeometry()
        at.setX(max(screen.left(), min(at.x(), screen.right() - self.popup.width())))
        self.popup.move(at)
        self.popup.show()
        self.chooser.table.setFocus()

    def _choose(self, outcome: Observable) -> None:
        if not outcome.is_empty and outcome != observed(self._workspace.study):
            self._workspace.document.set("Change the outcome", "history.goal.observe", outcome)
        if self.popup.isVisible():
            self.chooser.show_choice(outcome)


class GenerationChooser(QWidget):
    """Reads "in generation 20". While it is at the end of the run, it follows that."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.box = QSpinBox()
        self.box.setKeyboardTracking(False)
        self.box.setAccessibleName("The generation explained")
        self.box.setToolTip(tip("The generation whose outcome is explained. The run keeps its length."))
        self.box.valueChanged.connect(self.choose)
        self.setLayout(row(label("in generation"), self.box))

    def refresh(self, supplied: int | None = None) -> None:
        """`supplied` is the generation that the view takes while none is asked for."""
        study = self._workspace.study
        generation = until_explained(study).population.generations
        if study.view.what_if.generation is None and supplied is not None:
            generation = min(supplied, generation)
        self.box.blockSignals(True)
        self.box.setMaximum(study.population.generations)
        if generation != self.box.value():
            self.box.setValue(generation)
        self.box.blockSignals(False)

    def choose(self, generation: int | None) -> None:
        """None leaves it to each view."""
        asked = None if generation is None else as_asked(self._workspace.study, generation)
        self._workspace.document.set("Explain another generation", "view.what_if.generation", asked)


def as_asked(study: Study, generation: int) -> int:
    """The value of `view.what_if.generation` for a generation. The last stays the last if the run grows."""
    return limits.GENERATIONS if generation >= study.population.generations else generation
