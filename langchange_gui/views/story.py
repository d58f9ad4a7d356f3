"""The strip under the population's plots that says what happened, and why."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from langchange_gui.reports import Link
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.story_text import StoryText
from langchange_gui.widgets.basics import row, tip
from model import Run, StudyError
from model.history.goals import observed
from model.study.history import History
from model.study.view import Observable

if TYPE_CHECKING:
    from langchange_gui.reports.story import StoryReport
    from model.work import Work

PAUSE = 250  # milliseconds without an edit before the story is worked out
_FOLDED = "story/folded"


class StoryStrip(QWidget):
    """The story of the workspace's run. It fades as soon as it is out of date, and waits for a pause."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._subject: tuple[Run, Observable, History, bool] | None = None  # of the job
        self.job = Job(workspace.runner, self)
        self.text = StoryText()
        self.fold = QToolButton(autoRaise=True)
        self.fold.setCheckable(True)
        self.fold.setAccessibleName("Fold the story to one line")
        self.fold.setFixedSize(18, 20)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        layout = row(self.fold, self.text, spacing=0)
        layout.setAlignment(self.fold, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)

        self.fold.setChecked(QSettings().value(_FOLDED, False, bool) is True)
        self._show_fold()
        self.fold.toggled.connect(self._turn)
        self._pause.timeout.connect(self._request)
        self.job.changed.connect(self._show)
        self.text.followed.connect(self._open)
        workspace.changed.connect(self._follow)
        workspace.run.changed.connect(self._follow)
        workspace.document.dragging_changed.connect(self._follow)
        workspace.document.opened.connect(self._forget)

    @property
    def busy(self) -> bool:
        """Whether more is to come."""
        return self._pause.isActive() or self.job.state == "running"

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._pause.stop()
        if self.job.state == "running":
            self._drop()

    def _wanted(self) -> tuple[Run, Observable, History, bool] | None:
        """What the story should be of; None while there is no finished run."""
        run = self._workspace.run
        if run.state != "done":
            return None
        study = self._workspace.study
        return run.result, observed(study), study.history, self.fold.isChecked()

    def _follow(self) -> None:
        """This is called at every step of a drag, and so must do next to nothing."""
        if not self.isVisible() or (self._subject is not None and self._subject == self._wanted()):
            return
        self._drop()
        if self._workspace.document.dragging or self._workspace.run.state == "running":
            self._pause.stop()
        else:
            self._pause.start()

    def _drop(self) -> None:
        if self._subject is not None:
            self._subject = None
            self.job.clear()
        self.text.fade()

    def _forget(self) -> None:
        self._drop()
        self.text.say("")

    def _request(self) -> None:
        self._subject = self._wanted()
        if self._subject is not None:
            self.job.request(self._subject, partial(_work, *self._subject))
        elif self._workspace.run.state == "cancelled":
            self.text.say("The run was stopped before its end, so there is no story to tell.")
        elif self._workspace.run.state == "failed":
            self.text.say("There is no run to explain yet.")

    def _show(self) -> None:
        if self.job.current:
            self.text.show_clauses(self.job.result.clauses)
        elif self.job.state == "cancelled":
            self.text.say("Stopped. The story comes back with the next change.")
        elif self.job.state == "failed":
            self.text.say("The story could not be worked out.")

    def _open(self, link: Link) -> None:
        from langchange_gui.reports.story.links import sparing_scenarios

        with suppress(StudyError):  # too many scenarios, as the edit itself will say
            link = sparing_scenarios(self._workspace.study, link)
        self._workspace.open(link)

    def _turn(self, folded: bool) -> None:
        QSettings().setValue(_FOLDED, folded)
        self._show_fold()
        if self._subject is not None:  # the text is still true, and there is no drag to wait for
            self._request()

    def _show_fold(self) -> None:
        folded = self.fold.isChecked()
        self.fold.setArrowType(Qt.ArrowType.RightArrow if folded else Qt.ArrowType.DownArrow)
        self.fold.setToolTip(tip("Show what happened, and why." if folded else "Fold the story to one line."))
        self.text.set_folded(folded)


def _work(run: Run, outcome: Observable, history: History, folded: bool) -> "StoryReport | Work[StoryReport]":
    from langchange_gui.reports import story  # its analyses are no part of the launch

    return story.headline_of(run, history) if folded else story.story_of(run, outcome, history)
