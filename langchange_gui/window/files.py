"""New, Open and Save, with the questions that keep work from being lost."""

from collections.abc import Mapping
from concurrent.futures import CancelledError
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from langchange_gui.state.recovery import Copy, Recovery, orphans
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import complain, sentence
from langchange_gui.widgets.questions import (
    STUDIES,
    Button,
    ask,
    choose_to_open,
    choose_to_save,
    file_stem,
    first_lines,
)
from langchange_gui.window import starts
from langchange_gui.window.door import Door
from langchange_gui.window.waiting import wait_for
from model import Study, StudyError, disk
from model.errors import spell
from model.study.files import example, reading
from model.study.links import MissingTable
from model.study.paths import keys_of
from model.study.saving import write_study
from model.work import Work

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    stored = QSettings().value("recent", [], list)
    return [Path(name) for name in stored] if isinstance(stored, list) else []


def _remember(path: Path) -> None:
    recent = dict.fromkeys([path, *recent_files()])
    QSettings().setValue("recent", [str(each) for each in recent][:_MOST_RECENT])


class Read(NamedTuple):
    study: Study
    content: bytes | None  # of its file
    unsaved: bool  # whether a table of it has moved or changed since it was saved


def _reading(path: Path, moved: Mapping[str, Path] | None) -> Work[tuple[Study, bytes | None]]:
    content = disk.contents(path)  # first, so that a change made meanwhile still counts as one
    tables: dict[tuple[str, ...], object] = {
        (*keys_of(section), "file"): str(table) for section, table in (moved or {}).items()
    }
    study = yield from reading(path, tables)
    return study, content


class Files(QObject):
    def __init__(self, window: QWidget, workspace: Workspace, door: Door) -> None:
        super().__init__(window)
        self._window, self._workspace, self._door = window, workspace, door
        self._document = workspace.document
        self.recovery = Recovery(workspace, lambda: "\n".join(map(str, door.unsaved())))

    def adopt(
        self, study: Study, path: Path | None = None, as_read: bytes | None = b"", unsaved: bool = False
    ) -> None:
        """Show a study in place of the open one, with no question. `as_read` is what its file held."""
        if path:
            path = path.absolute()
            _remember(path)
        self._document.open(study, path, as_read, unsaved)

    def new(self, name: str = starts.EMPTY) -> bool:
        """Open one of the starts. False if the user cancelled."""
        if not self.may_discard():
            return False
        try:
            study = wait_for(self._window, self._workspace.runner, "Opening", lambda: starts.start(name))
        except CancelledError:
            return False
        self.adopt(study)
        return True

    def open_example(self, name: str) -> bool:
        """It has no file, so saving it makes a copy."""
        if opened := self.may_discard():
            self.adopt(example(name))
        return opened

    def open(self, path: Path) -> None:
        if self.may_discard() and (found := self.read(path)):
            self.adopt(found.study, path, found.content, found.unsaved)

    def read(self, path: Path, moved: Mapping[str, Path] | None = None) -> Read | None:
        """A study from its file. None if the user cancelled, or has been told why it cannot be read."""
        try:
            study, content = wait_for(
                self._window, self._workspace.runner, f"Opening {path.name}", lambda: _reading(path, moved)
            )
        except MissingTable as error:
            answer = ask(
                self._window, sentence(error.cause), Button.Open | Button.Cancel, "Open finds it again."
            )
            table = answer == Button.Open and choose_to_open(
                self._window, "Find the study's table", "All files (*)"
            )
            return self.read(path, {**(moved or {}), spell(error.place[:-1]): table}) if table else None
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
        return Read(study.with_tables_accepted(), content, bool(changes or moved))

    def save(self) -> bool:
        study = self._door.study("Save", to_keep=True)
        return study is not None and self._save(study)

    def save_as(self) -> bool:
        study = self._door.study("Save", to_keep=True)
        return study is not None and self._save_as(study)

    def _save(self, study: Study) -> bool:
        path, as_read = self._document.path, self._document.as_read
        if path is None:
            return self._save_as(study)
        if path.exists() and (as_read is None or disk.contents(path) != as_read):
            has = "may have" if as_read is None else "has"
            question = f"{path.name} {has} changed on disk since it was opened here. Replace it?"
            answers = Button.Yes | Button.No | Button.Cancel
            answer = ask(self._window, question, answers, "No saves under another name.", default=Button.No)
            if answer != Button.Yes:
                return answer == Button.No and self._save_as(study)
        return self._write(study, path)

    def _save_as(self, study: Study) -> bool:
        suggestion = self._document.path or Path(file_stem(study.title))
        path = choose_to_save(self._window, "Save the study", STUDIES, suggestion.with_suffix(".toml"))
        return path is not None and self._write(study, path)

    def _write(self, study: Study, path: Path) -> bool:
        own, typed = self._document.path, self._document.as_read
        if typed is None and own:
            typed = disk.contents(own)
        try:
            content = wait_for(
                self._window,
                self._workspace.runner,
                f"Saving {path.name}",
                lambda: write_study(study, path, typed or b"", own),
                False,
            )
        except StudyError as error:
            complain(self._window, "The study was not saved. Any earlier file is as it was.", error)
            return False
        except CancelledError:
            return False
        _remember(path)
        self._document.mark_saved(path, content)
        return True

    def may_discard(self, verb: str = "Go on") -> bool:
        """Whether the open study may be given up, once the user has been asked about anything unsaved."""
        study = self._door.study(verb, to_keep=True)
        return study is not None and self.offer_to_save(study)

    def offer_to_save(self, study: Study) -> bool:
        """The rest of `may_discard`, for the study that came through the door."""
        if not self._document.modified:
            return True
        question = f"Save the changes to “{self._document.name}”?"
        answer = ask(self._window, question, Button.Save | Button.Discard | Button.Cancel)
        return self._save(study) if answer == Button.Save else answer == Button.Discard

    def offer_recovery(self) -> None:
        for copy in orphans():
            question = f"Langchange stopped with unsaved changes to “{copy.origin.name}”. Open them?"
            answer = ask(
                self._window,
                question,
                Button.Open | Button.Discard | Button.Cancel,
                "Cancel keeps them for later.",
            )
            if answer == Button.Discard:
                copy.discard()
            elif answer == Button.Open and self._recover(copy):
                return
            copy.lock.unlock()

    def _recover(self, copy: Copy) -> bool:
        if not self.may_discard() or (found := self.read(copy.study_file)) is None:
            return False
        origin = copy.origin
        self.adopt(copy.detached(found.study), origin.path, origin.as_read, unsaved=True)
        self.recovery.take_over(copy)
        if refused := copy.refused.splitlines():
            text = "Some of what you had typed was refused, and is not in the recovered study."
            complain(self._window, text, first_lines(refused))
        return True
