"""Rules as they are being typed, and their way into the study."""

from functools import partial

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from langchange_gui.editor.rules.proposal import Proposal, propose
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from model import Study, StudyError

PAUSE = 700  # milliseconds without a key, after which rules are applied and faults are shown
_LARGE = 3000  # sentences, past which generating waits for a gap between keys
_GAP = 250  # milliseconds
_PATIENCE = 4000  # milliseconds that a command waits for the rules, before it asks what to do without them


class Draft(QObject):
    """Valid rules enter the study after a pause, unless they would take something away.

    Each version is applied to the study as it was before the typing began, so that the versions which
    were passed through on the way leave no trace.
    """

    changed = Signal()
    replaced = Signal()  # `text` is no longer what was typed

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace, self._document = workspace, workspace.document
        self.text = self._document.study.space.rules
        self.is_open = bool(self.text)  # False while the space is a table, and no rules are begun
        self.set_aside = ""  # typed text that the study's own rules pushed out
        self.job = Job(workspace.runner, self)
        self._origin = self._seen = self._document.study  # before the typing, and as last heard of
        self._label = "Edit the rules"
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._gap = QTimer(self, singleShot=True, interval=_GAP)
        self._pause.timeout.connect(self._advance)
        self._gap.timeout.connect(self.examine)
        self.job.changed.connect(self._advance)
        self._document.changed.connect(self._follow_study)
        self._document.opened.connect(self._forget)

    @property
    def is_pending(self) -> bool:
        """Whether there is text that the study does not have."""
        return self.text != self._seen.space.rules

    @property
    def is_typing(self) -> bool:
        return self._pause.isActive()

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
        self.set_aside = ""
        self._pause.start()
        last: Proposal | None = self.job.result
        if last and len(last.study.space.sentences) > _LARGE:
            self._gap.start()
            self.job.abandon()
            self.changed.emit()
        else:
            self.examine()

    def begin(self, text: str) -> None:
        """Put other text in place of what is there, as though it had been typed."""
        self.set_aside = self.text if self.is_pending else ""
        self._label = "Use these rules"
        self._replace(text)
        self.examine()

    def discard(self) -> None:
        """Go back to the study's rules, or to its table."""
        self.set_aside = self.text
        self._origin = self._seen
        self._replace(self._seen.space.rules)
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
        """Apply the text now, if it is valid and takes nothing away."""
        if self.is_pending:
            self._pause.stop()
            self.examine()
            self._wait()
            self._apply_if_harmless()

    def apply(self) -> None:
        """Apply valid text, after asking about whatever it takes away."""
        self.job.resume()
        self._document.finish_typing()
        if self.is_pending and (proposal := self.proposal):
            self._enter("Apply the rules", proposal)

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
        if self.is_pending and self.proposal and not self.is_typing:
            if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
                self._apply_if_harmless()
            else:  # a drag elsewhere must stay one undo step
                self._pause.start()
        self.changed.emit()

    def _apply_if_harmless(self) -> None:
        proposal = self.proposal
        if self.is_pending and proposal and not proposal.losses:
            self._enter(self._label, proposal)

    def _enter(self, label: str, proposal: Proposal) -> None:
        self._document.end_drag()
        known = self._document.study

        def edited(study: Study) -> Study:
            if study is known:
                return proposal.study
            return propose(study, proposal.rules.text).study  # it changed while the user was being asked

        self._document.edit(label, edited, continuing=not proposal.losses, replaced=proposal.losses)

    def _follow_study(self) -> None:
        study, proposal = self._document.study, self.proposal
        was_pending, old_rules = self.is_pending, self._seen.space.rules
        self._seen = study
        if proposal and study is proposal.study and was_pending and not proposal.losses:
            self.changed.emit()
            return
        self._origin = study
        if study.space.rules not in (old_rules, self.text):
            self.set_aside = self.text if was_pending else self.set_aside
            self._replace(study.space.rules)
        if self.is_pending:
            self.examine()
        else:
            self.changed.emit()

    def _forget(self) -> None:
        self._origin = self._seen = self._document.study
        self.set_aside = ""
        self._replace(self._seen.space.rules)

    def _replace(self, text: str) -> None:
        self._pause.stop()
        self._gap.stop()
        self.text, self.is_open = text, bool(text)
        self.job.clear()
        self.replaced.emit()
