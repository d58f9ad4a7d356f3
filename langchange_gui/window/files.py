"""New, Open and Save, with the questions that keep work from being lost."""

import hashlib
from collections.abc import Mapping
from concurrent.futures import CancelledError
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QApplication, QWidget

import model
from langchange_gui.state.recovery import Recovery, orphans
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.tabs import Tabs
from langchange_gui.widgets.basics import complain, sentence
from langchange_gui.widgets.questions import STUDIES, Button, ask, choose_to_open, choose_to_save, file_stem
from langchange_gui.window.waiting import wait_for
from model import Study, StudyError
from model.study import edits
from model.study.files import example, reading
from model.study.links import MissingTable

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    stored = QSettings().value("recent", [], list)
    return [Path(name) for name in stored] if isinstance(stored, list) else []


def finish_typing() -> None:
    """Enter whatever is half typed in a field, as leaving it would."""
    if widget := QApplication.focusWidget():
        widget.clearFocus()
        if widget.isVisible():
            widget.setFocus()


def _fingerprint(path: Path | None) -> bytes | None:
    try:
        return None if path is None else hashlib.sha256(path.read_bytes()).digest()
    except OSError:
        return None


class Files(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, tabs: Tabs) -> None:
        super().__init__(window)
        self._window, self._workspace, self._tabs = window, workspace, tabs
        self._document = workspace.document
        self._on_disk: bytes | None = None  # the file as it was when last read or written here
        self.recovery = Recovery(workspace)

    def adopt(self, study: Study, path: Path | None = None, unsaved: bool = False) -> None:
        path = path and path.absolute()
        self._remember(path)
        self._document.open(study, path, unsaved)

    def new(self) -> bool:
        if started := self.may_discard():
            self.adopt(edits.blank())
        return started

    def open_example(self, name: str) -> bool:
        """It has no file, so saving it makes a copy."""
        if opened := self.may_discard():
            self.adopt(example(name))
        return opened

    def open(self, path: Path | None = None) -> None:
        path = path or choose_to_open(self._window, "Open a study", STUDIES)
        if path and self.may_discard():
            self.open_now(path)

    def open_now(self, path: Path) -> None:
        if found := self.read(path):
            self.adopt(found[0], path, unsaved=found[1])

    def read(self, path: Path, moved: Mapping[str, Path] | None = None) -> tuple[Study, bool] | None:
        """A study, and whether a table of it has moved or changed since it was saved."""
        try:
            study: Study = wait_for(
                self._window, self._workspace.runner, f"Opening {path.name}", lambda: reading(path, moved)
            )
        except MissingTable as error:
            answer = ask(
                self._window, sentence(error.cause), Button.Open | Button.Cancel, "Open finds it again."
            )
            table = answer == Button.Open and choose_to_open(
                self._window, "Find the study's table", "All files (*)"
            )
            return self.read(path, {**(moved or {}), str(error.place[0]): table}) if table else None
        except StudyError as error:
            complain(self._window, "The study could not be opened.", error)
            return None
        except CancelledError:
            return None
        if changes := study.changed_tables():
            complain(
                self._window,
                " ".join(changes),
                "Results may differ. Saving the study accepts the table as it now is.",
            )
        return study.with_tables_accepted(), bool(changes or moved)

    def save(self) -> bool:
        path = self._document.path
        if path is None:
            return self.save_as()
        if _fingerprint(path) not in (None, self._on_disk):
            question = f"{path.name} has changed on disk since it was opened here. Replace it?"
            answer = ask(
                self._window, question, Button.Yes | Button.No | Button.Cancel, "No saves under another name."
            )
            if answer != Button.Yes:
                return answer == Button.No and self.save_as()
        return self._write(path)

    def save_as(self) -> bool:
        suggestion = self._document.path or Path(file_stem(self._document.study.title))
        path = choose_to_save(self._window, "Save the study", STUDIES, suggestion.with_suffix(".toml"))
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        finish_typing()
        study = model.with_setting(self._document.study, "view.tab", self._tabs.name)
        try:
            wait_for(
                self._window,
                self._workspace.runner,
                f"Saving {path.name}",
                lambda: model.save(study, path),
                False,
            )
        except StudyError as error:
            complain(self._window, "The study was not saved. Any earlier file is as it was.", error)
            return False
        except CancelledError:
            return False
        self._remember(path)
        self._document.mark_saved(path)
        return True

    def may_discard(self) -> bool:
        finish_typing()
        if not self._document.modified:
            return True
        question = f"Save the changes to “{self._document.name}”?"
        answer = ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
        return self.save() if answer == Button.Save else answer == Button.Discard

    def offer_recovery(self) -> None:
        for copy in orphans():
            name, path = copy.origin
            question = f"Langchange stopped with unsaved changes to “{name}”. Open them?"
            answer = ask(
                self._window,
                question,
                Button.Open | Button.Discard | Button.Cancel,
                "Cancel keeps them for later.",
            )
            if answer == Button.Discard:
                copy.discard()
            elif answer == Button.Open and self.may_discard() and (found := self.read(copy.study_file)):
                self.adopt(found[0], path, unsaved=True)
                if path and path.exists() and path.stat().st_mtime > copy.study_file.stat().st_mtime:
                    self._on_disk = None  # it was saved again meanwhile, so saving over it must ask
                self.recovery.take_over(copy)
                return
            copy.lock.unlock()

    def _remember(self, path: Path | None) -> None:
        self._on_disk = _fingerprint(path)
        if path:
            recent = dict.fromkeys([path, *recent_files()])
            QSettings().setValue("recent", [str(each) for each in recent][:_MOST_RECENT])
