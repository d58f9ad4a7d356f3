"""Rules as they are being typed, and their way into the study."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from langchange_gui.editor.rules.proposal import Proposal, propose, text_of, with_unfinished
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from model import Study, StudyError

PAUSE = 700  # milliseconds without a key, after which rules are applied and faults are shown
_LARGE = 3000  # sentences, past which generating waits for a gap between keys
_GAP = 250  # milliseconds
_PATIENCE = 4000  # milliseconds that a command waits for the rules, before it goes on without them


class Draft(QObject):
    """Valid rules enter the study after a pause, unless they would take something away.

    Any other text enters it as unfinished rules, and so is saved, recovered and undone like any edit.
    Each version is applied to the study as it was before the typing began, so that the versions which
    were passed through on the way leave no trace.
    """

    changed = Signal()
    replaced = Signal()  # `text` is no longer what was typed

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self.text = text_of(self._document.study)
        self.is_open = _has_text(self._document.study)  # False for a table, until rules are begun
        self._is_fresh = False  # typed and not yet judged; text that Undo or a file brings waits for Apply
        self._is_writing = False  # whether the study's present change is this draft's own
        self.job = Job(workspace.runner, self)
        self._origin = self._seen = self._document.study  # before the typing, and as last heard of
        self._label = "Edit the rules"
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._gap = QTimer(self, singleShot=True, interval=_GAP)
        self._pause.timeout.connect(self._advance)
        self._gap.timeout.connect(self.examine)
        self.job.changed.connect(self._advance)
        self._document.changed.connect(self._follow_study)
        self._document.opened.connect(self._start_again)

    @property
    def is_pending(self) -> bool:
        """Whether there is text that the study does not use."""
        return self.text != self._seen.space.rules

    @property
    def is_typing(self) -> bool:
        return self._pause.isActive()

    @property
    def is_waiting(self) -> bool:
        """Whether the text is valid, and yet will enter the study only when it is applied."""
        return self.is_pending and self.proposal is not None and not self._is_fresh

    @property
    def proposal(self) -> Proposal | None:
        """What the text as it now is would make of the study, once that is known."""
        is_current = self.job.current and not self._gap.isActive()
        found: Proposal | None = self.job.result if is_current else None
        return found if found and found.rules.text == self.text else None

    @property
    def fault(self) -> StudyError | None:
        error = None if self._gap.isActive() else self.job.error
        return error if isinstance(error, StudyError) else None

    def type(self, text: str, line: int) -> None:
        """Take the text as it is after a key. Typing on one line is one undo step."""
        self.text, self._label = text, f"Edit line {line} of the rules"
        self._is_fresh = True
        self._pause.start()
        last: Proposal | None = self.job.result
        if last and len(last.study.space.sentences) > _LARGE:
            self._gap.start()
            self.job.abandon()
            self.changed.emit()
        else:
            self.examine()

    def begin(self, text: str) -> None:
        """Start from some text, as though it had been typed."""
        self._label = "Begin rules"
        self._replace(text, is_open=True)
        self._is_fresh = True
        self.examine()

    def discard(self) -> None:
        """Go back to the study's rules, or to its table. Undo brings the text back."""
        self._keep()
        self._document.edit("Discard the unfinished rules", lambda study: with_unfinished(study, None))
        self._start_again()
        self.examine()

    def examine(self) -> None:
        """Start to work out what the text generates, unless that is known or was cancelled."""
        self._gap.stop()
        self.wake()
        self._advance()

    def wake(self) -> None:
        """Start the job. A study's own rules are left unexamined until somebody looks at them."""
        if self.is_open and not self._gap.isActive():
            self.job.request((self.text, self._origin), partial(propose, self._origin, self.text))

    def take_in(self) -> None:
        """Apply what was just typed if it is valid and takes nothing away, or else keep it as unfinished."""
        if self._is_fresh or self.is_pending:
            self._pause.stop()
            self.examine()
            self._wait()
            self._hand_over()

    def apply(self) -> None:
        """Apply valid text, after asking about whatever it takes away."""
        self.job.resume()
        self._document.finish_typing()
        if self.is_pending and (proposal := self.proposal):
            self._document.edit("Apply the rules", self._change_to(proposal), replaced=proposal.losses)

    def _wait(self) -> None:
        """For the job, but not for long. The window is painted meanwhile, and takes no input."""
        loop, patience = QEventLoop(), QTimer(singleShot=True, interval=_PATIENCE)
        patience.timeout.connect(loop.quit)
        patience.start()
        self.job.changed.connect(loop.quit)
        while self.job.state == "running" and patience.isActive():
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        self.job.changed.disconnect(loop.quit)

    def _advance(self) -> None:
        if self._is_fresh and not self.is_typing:
            if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
                self._hand_over()
            else:  # a drag elsewhere must stay one undo step
                self._pause.start()
        self.changed.emit()

    def _hand_over(self) -> None:
        if not self._is_fresh:
            return
        proposal = self.proposal
        self._is_fresh = proposal is None and self.fault is None
        if self.is_pending and proposal and not proposal.losses:
            self._write(self._change_to(proposal))
        else:
            self._keep()

    def _keep(self) -> None:
        if self.text != text_of(self._document.study):
            self._write(lambda study: with_unfinished(study, self.text))

    def _write(self, change: Callable[[Study], Study]) -> None:
        self._document.end_drag()
        self._is_writing = True
        try:
            self._document.edit(self._label, change, continuing=True)
        finally:
            self._is_writing = False

    def _change_to(self, proposal: Proposal) -> Callable[[Study], Study]:
        known = self._document.study

        def edited(study: Study) -> Study:
            if study is known:
                return proposal.study
            return propose(study, proposal.rules.text).study  # it changed while the user was being asked

        return edited

    def _follow_study(self) -> None:
        study = self._document.study
        is_kept = self.text == text_of(self._seen)  # otherwise it is still being typed, and stays
        self._seen = study
        if self._is_writing:
            self.changed.emit()
            return
        self._origin = study
        if is_kept and text_of(study) != self.text:
            self._start_again()
        if self.is_pending:
            self.examine()
        else:
            self.changed.emit()

    def _start_again(self) -> None:
        """From the text that the study has."""
        self._origin = self._seen = self._document.study
        self._replace(text_of(self._seen), _has_text(self._seen))

    def _replace(self, text: str, is_open: bool) -> None:
        self._pause.stop()
        self._gap.stop()
        self.text, self.is_open, self._is_fresh = text, is_open, False
        self.job.clear()
        self.replaced.emit()


def _has_text(study: Study) -> bool:
    return bool(study.space.rules) or study.view.unfinished_rules is not None
