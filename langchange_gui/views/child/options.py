"""The options that several views of a child share."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QRadioButton, QWidget

from langchange_gui.reports.listening import history_of, target_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Picker, holding, label, row, tip
from langchange_gui.widgets.community_picker import CommunityPicker
from langchange_gui.widgets.forms import Choice
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Study, StudyError, with_settings
from model.study.paths import describe
from model.study.phases import in_force

PATH = ("view", "learner")


def choose(workspace: Workspace, option: str, value: object) -> None:
    """Set one of the options in `view.learner`."""
    workspace.document.set("Change the view", (*PATH, option), value)


class TargetPicker(SpeakersPicker):
    def __init__(self, workspace: Workspace, title: str = "Target") -> None:
        super().__init__(title, parameters=False)
        self._workspace = workspace
        self.picker.setAccessibleName("Target")
        self.chosen.connect(partial(choose, workspace, "target"))

    def refresh(self) -> None:
        study = self._workspace.study
        self.show_choice(study.space, study.space.key(target_of(study)))


class SuccessChoice(Choice):
    """Until something is chosen, it shows what its view counts."""

    def __init__(self, workspace: Workspace, simulated: bool) -> None:
        super().__init__(workspace, describe(workspace.study, (*PATH, "success")))
        self._simulated = simulated

    @property
    def value(self) -> str:
        return self.workspace.study.view.learner.counted(self._simulated)


class Hearing:
    """Whose speech the child hears: one grammar's, or that of the generation at the time cursor."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.only, self.population = QRadioButton("only"), QRadioButton()
        self.only.setToolTip(tip("One grammar's speech, with no contact or noise."))
        self.population.setToolTip(tip("What that generation's adults say. The time cursor chooses it."))
        self.only.clicked.connect(lambda: choose(workspace, "hears", "target"))
        self.population.clicked.connect(lambda: choose(workspace, "hears", "population"))
        self.target = SpeakersPicker("", parameters=False)
        self.target.picker.setAccessibleName("The grammar heard")
        self.target.chosen.connect(self._hear_only)
        self.teacher = SpeakersPicker("taught by", "anyone", parameters=False)
        self.teacher.chosen.connect(partial(choose, workspace, "teacher"))
        self.community, self.history = CommunityPicker(), Picker("History")
        self.community.chosen.connect(self._choose_community)
        self.history.picked.connect(self._choose_history)
        whom = holding(row(label("Child hears"), self.only, self.target, self.population))
        self.widgets: list[QWidget] = [whom, self.community, self.history, self.teacher]

    @property
    def is_pure(self) -> bool:
        return self._workspace.study.view.learner.hears == "target"

    def refresh(self) -> None:
        study, generation = self._workspace.study, self._workspace.cursor.saved
        view, names, history = study.view.learner, list(study.communities), history_of(study)
        (self.only if self.is_pure else self.population).setChecked(True)
        self.population.setText(f"generation {generation:,}")
        self.target.show_choice(study.space, study.space.key(target_of(study)))
        self.community.setVisible(not self.is_pure and bool(names))
        self.community.show_choice(names, view.community)
        self.history.setVisible(not self.is_pure and history is not None)
        self.history.offer(["All histories", f"History {(history or 0) + 1:,}"], 1)
        has_teachers = not self.is_pure and _has_teachers(study, generation)
        self.teacher.setVisible(has_teachers)
        if has_teachers:
            self.teacher.show_choice(study.space, view.teacher)

    def _hear_only(self, grammar: str) -> None:
        changes = [((*PATH, "hears"), "target"), ((*PATH, "target"), grammar)]
        self._workspace.document.edit("Change the view", lambda study: with_settings(study, changes))

    def _choose_community(self, name: str | None) -> None:
        choose(self._workspace, "community", name)

    def _choose_history(self, position: int) -> None:
        if not position:
            choose(self._workspace, "history", None)


def _has_teachers(study: Study, generation: int) -> bool:
    with suppress(StudyError):  # the banner says what is wrong with the events
        return in_force(study, generation).population.learns_from == "teacher"
    return False
