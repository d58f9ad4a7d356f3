"""A copy of unsaved work, which outlives a crash."""

import json
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from model import Study, StudyError, disk
from model.study.inputs import tables_named
from model.study.saving import write_study

_DELAY = 1000  # milliseconds from an edit to its copy


def _home() -> Path:
    return (
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
        / "recovery"
    )


class Origin(NamedTuple):
    name: str
    path: Path | None  # the study's own file
    as_read: bytes | None  # what that held when it was last read or saved; None if that is not known


@dataclass
class Copy:
    """One window's folder. Its lock names the process, and so goes stale only when that process dies."""

    folder: Path
    lock: QLockFile

    @classmethod
    def claim(cls, folder: Path) -> "Copy | None":
        lock = QLockFile(str(folder.with_suffix(".lock")))
        lock.setStaleLockTime(0)
        return cls(folder, lock) if lock.tryLock(0) else None

    @property
    def study_file(self) -> Path:
        return self.folder / "study.toml"

    @property
    def origin(self) -> Origin:
        """Where the study came from. If that record is damaged, the study is still worth offering."""
        try:
            name, path = json.loads(disk.contents(self.folder / "origin.json") or b"")
            return Origin(str(name), Path(path) if path else None, disk.contents(self.folder / "as-read"))
        except (ValueError, TypeError, RecursionError):
            return Origin("Untitled", None, b"")

    @property
    def refused(self) -> str:
        """The text that the window held and the study did not, a line for each place."""
        return (disk.contents(self.folder / "refused.txt") or b"").decode(errors="replace")

    def write(self, study: Study, origin: Origin, refused: str) -> None:
        """Raises StudyError or OSError."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        before = self.origin
        if (before.path, before.as_read) != (origin.path, origin.as_read):
            self.study_file.unlink(missing_ok=True)  # a crash must not leave it with another's origin
        self._put("as-read", origin.as_read)
        self._put("origin.json", json.dumps([origin.name, origin.path and str(origin.path)]).encode())
        self._put("refused.txt", refused.encode(errors="replace") or None)
        write_study(study, self.study_file, typed=b"")
        linked = {table.name for table in tables_named(self.study_file)}
        for table in self.folder.glob("*.csv"):
            if table.name not in linked:
                table.unlink()

    def _put(self, name: str, content: bytes | None) -> None:
        if content is None:
            (self.folder / name).unlink(missing_ok=True)
        elif disk.contents(self.folder / name) != content:
            disk.write(self.folder / name, content, sparing=())

    def detached(self, study: Study) -> Study:
        """The study read from this copy, without links to tables that will be deleted with it."""
        if study.link and disk.same_file(study.link.path.parent, self.folder):
            study = study.model_copy(update={"link": None})
        scenarios = {name: self.detached(own) for name, own in study.scenarios.items()}
        study = study.model_copy(update={"scenarios": scenarios})
        rows = study.history.rows
        if rows is not None and rows.origin and disk.same_file(rows.origin[0].parent, self.folder):
            history = study.history.model_copy(update={"rows": rows.unlinked()})
            study = study.model_copy(update={"history": history})
        return study

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def orphans() -> Iterator[Copy]:
    """The copies left by windows that are no longer running."""
    for file in sorted(_home().glob("*/study.toml")):
        if copy := Copy.claim(file.parent):
            yield copy


class Recovery(QObject):
    """Keeps the copy up to date. `refused` describes the window's text that is not in the study."""

    failing = Signal(str)  # why copies cannot be written, said once; blank when they can be again

    def __init__(self, workspace: Workspace, refused: Callable[[], str]) -> None:
        super().__init__(workspace)
        self._document, self._refused = workspace.document, refused
        self._copy: Copy | None = None
        self._writing = Lock()
        self._serial = 0  # counts the requests, so that a late write cannot bring back a discarded copy
        self._has_failed = False
        self.job = Job(workspace.runner, self, cancellable=False)
        self.job.changed.connect(self._follow)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.keep)
        self._document.changed.connect(self._schedule)
        self._document.history.indexChanged.connect(self._schedule)  # a cell may only have turned red
        self._document.saved.connect(self.keep)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep(self) -> None:
        """Copy the study now if it has unsaved changes, or else discard the copy."""
        document = self._document
        if self._copy is None and document.modified:
            with suppress(OSError):
                _home().mkdir(parents=True, exist_ok=True)
            self._copy = Copy.claim(_home() / uuid.uuid4().hex)
            if self._copy is None:
                self._fail(f"{_home()}: cannot be written")
        self._serial += 1
        if (copy := self._copy) is None:
            return
        serial, study, modified = self._serial, document.study, document.modified
        origin, refused = Origin(document.name, document.path, document.as_read), self._refused()

        def write() -> bool:
            with self._writing:
                if serial != self._serial:
                    return False
                if not modified:
                    copy.discard()
                    return False
                try:
                    copy.write(study, origin, refused)
                except OSError as error:
                    raise StudyError(f"cannot be written: {error.strerror}", file=copy.folder) from error
                return True

        self.job.request(serial, write)

    def _follow(self) -> None:
        if self.job.state == "failed":
            error = self.job.error
            self._fail(f"{_home()}: {error.cause if isinstance(error, StudyError) else error}")
        elif self.job.state == "done" and self.job.result and self._has_failed:
            self._has_failed = False
            self.failing.emit("")

    def _fail(self, cause: str) -> None:
        if not self._has_failed:
            self._has_failed = True
            self.failing.emit(cause)

    def take_over(self, copy: Copy) -> None:
        """A recovered copy stays where it is until its study is saved or given up."""
        self.close()
        self._copy = copy

    def close(self) -> None:
        self._timer.stop()
        self._serial += 1
        with self._writing:
            if self._copy:
                self._copy.discard()
                self._copy.lock.unlock()
        self._copy = None
