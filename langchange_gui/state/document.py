"""The open study. Every edit comes through here, and so can be undone.

A change to the views' options alone is saved with the study, but is not an edit: it makes no undo step.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

import model
from model import Study
from model.errors import Place
from model.study.losses import with_losses
from model.study.view_options import is_same_work, with_options_carried


class Effect(NamedTuple):
    """What a step does outside the study. Each is called once the study has been changed."""

    undo: Callable[[], object]
    redo: Callable[[], object]


class Document(QObject):
    changed = Signal()
    opened = Signal()  # another study has taken this one's place; `changed` follows
    saved = Signal()
    typing_wanted = Signal()  # whatever is half typed should be entered now
    dragging_changed = Signal(bool)  # as a drag begins, before it has changed anything, and as it ends

    def __init__(self, study: Study, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.study = study
        self.path: Path | None = None
        # The file as it was last read or saved here: empty if there is no file, and None if it is not known.
        self.as_read: bytes | None = b""
        self.history = QUndoStack(self)
        self._on_disk: Study | None = study  # as it was last opened or saved, unless it never was
        self.baseline = study  # as it was last opened or saved, or else as it was recovered or imported
        self._drag: Study | None = None  # the study as it was when a drag began
        self._drag_label = ""
        # Asked, with an edit's label and the settings that it would take away, whether it may go ahead.
        self.consent: Callable[[str, list[str]], bool] = lambda label, losses: True

    @property
    def modified(self) -> bool:
        """Whether there is work that closing would lose. The views' options do not count."""
        if self._drag is not None and not is_same_work(self._drag, self.study):
            return True
        if self.history.isClean():
            return False
        return self._on_disk is None or not is_same_work(self._on_disk, self.study)

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.study.title or "Untitled"

    def open(
        self, study: Study, path: Path | None = None, as_read: bytes | None = b"", unsaved: bool = False
    ) -> None:
        was_dragging = self._drag is not None
        self._drag, self.study = None, study
        self.path, self.as_read = path, as_read
        self._on_disk, self.baseline = None if unsaved else study, study
        self.history.clear()
        if unsaved:
            self.history.resetClean()
        if was_dragging:
            self.dragging_changed.emit(False)
        self.opened.emit()
        self.changed.emit()

    def mark_saved(self, path: Path, content: bytes) -> None:
        self.end_drag()
        self.path, self.as_read = path, content
        self._on_disk = self.baseline = self.study
        self.history.setClean()
        self.saved.emit()

    def finish_typing(self) -> None:
        """Have the window enter whatever is half typed, before something that would lose or misplace it."""
        self.end_drag()
        self.typing_wanted.emit()

    def edit(
        self,
        label: str,
        change: Callable[[Study], Study],
        continuing: bool = False,
        replaced: Sequence[str] = (),
    ) -> bool:
        """Apply a change, or raise its StudyError and leave the study as it was.

        False if it would take other settings with it, and the user would rather keep them.
        `replaced` names any that it sweeps away on purpose, which are asked about too.
        Continuing edits with the same label, such as typing, are one undo step.
        """
        if self._drag is not None:
            # From the drag's first state, so that a mix dragged to 100% and back keeps its proportions.
            self._drag_label = label
            self.show(change(self._drag))
            return True
        before = self.study
        edited, losses = with_losses(before, change)
        if (losses := [*replaced, *losses]) and not self.consent(label, losses):
            return False
        if self.study is not before:  # the question took the focus from a field, which entered its text
            edited = change(self.study)
        if not is_same_work(edited, self.study):
            self.history.push(_Step(self, label, self.study, edited, continuing))
        elif edited.view != self.study.view:
            self.show(self.study.model_copy(update={"view": edited.view}))
        return True

    def extend(self, study: Study) -> None:
        """Make a further change that the last edit has allowed, as a part of its undo step."""
        self._last_step().extend(study)

    def _last_step(self) -> "_Step":
        step = self.history.command(self.history.index() - 1)
        assert isinstance(step, _Step)
        return step

    def record(self, label: str, since: Study, effect: Effect) -> None:
        """Let Undo and Redo cover a change outside the study, such as a cell that has turned red.

        If the study is no longer `since`, the change belongs to the edit that was just made.
        """
        self.end_drag()
        if self.study is since:
            self.history.push(_Step(self, label, since, since))
        self._last_step().effects.append(effect)

    def set(self, label: str, path: str | Place, value: object) -> None:
        self.edit(label, lambda study: model.with_setting(study, path, value))

    def begin_drag(self) -> None:
        """Edits from now to `end_drag` are one undo step."""
        self.end_drag()
        self._drag = self.study
        self.dragging_changed.emit(True)

    def end_drag(self) -> None:
        before, self._drag = self._drag, None
        if before is None:
            return
        if not is_same_work(before, self.study):
            self.history.push(_Step(self, self._drag_label, before, self.study))
        self.dragging_changed.emit(False)

    def undo(self) -> None:
        self.finish_typing()
        self.history.undo()

    def redo(self) -> None:
        self.finish_typing()
        self.history.redo()

    def show(self, study: Study) -> None:
        if study is not self.study:
            self.study = study
            self.changed.emit()


class _Step(QUndoCommand):
    """Options that were changed while the study stood on one side of it are carried to the other."""

    def __init__(
        self, document: Document, label: str, before: Study, after: Study, continuing: bool = False
    ) -> None:
        super().__init__(label)
        self._document, self._before, self._after, self._continuing = document, before, after, continuing
        self._is_new = True
        self.effects: list[Effect] = []

    def id(self) -> int:
        return 1 if self._continuing else -1

    def extend(self, after: Study) -> None:
        self._after = after
        self._document.show(after)

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Step) or other.text() != self.text():
            return False
        self._before = with_options_carried(self._before, since=self._after, now=other._before)
        self._after = self._document.study
        self.setObsolete(is_same_work(self._after, self._before))  # a slip that was typed and mended
        return True

    def undo(self) -> None:
        now = self._document.study
        self._before = with_options_carried(self._before, since=self._after, now=now)
        self._after = now
        self._document.show(self._before)
        for effect in reversed(self.effects):
            effect.undo()

    def redo(self) -> None:
        if not self._is_new:
            now = self._document.study
            self._after = with_options_carried(self._after, since=self._before, now=now)
            self._before = now
        self._is_new = False
        self._document.show(self._after)
        for effect in self.effects:
            effect.redo()
