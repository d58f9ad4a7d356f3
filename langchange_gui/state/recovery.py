"""A copy of unsaved work, which outlives a crash."""

import json
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

import model
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from model import Study, disk

_DELAY = 1000  # milliseconds from an edit to its copy


def _home() -> Path:
    return (
        Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
        / "recovery"
    )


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
    def origin(self) -> tuple[str, Path | None]:
        """The study's name, and the file that it came from."""
        name, path = json.loads((self.folder / "origin.json").read_bytes())
        return name, path and Path(path)

    def write(self, study: Study, name: str, path: Path | None) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)
        disk.write(self.folder / "origin.json", json.dumps([name, path and str(path)]).encode(), sparing=())
        model.save(study, self.study_file)

    def discard(self) -> None:
        with suppress(OSError):
            for file in self.folder.iterdir():
                file.unlink()
            self.folder.rmdir()


def orphans() -> Iterator[Copy]:
    """The copies left by windows that are no longer running."""
    for file in sorted(_home().glob("*/study.toml")):
        if copy := Copy.claim(file.parent):
            yield copy


class Recovery(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._document = workspace.document
        self._copy: Copy | None = None
        self._writing = Lock()
        self._serial = 0  # counts the requests, so that a late write cannot bring back a discarded copy
        self.job = Job(workspace.runner, self, cancellable=False)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self.keep)
        self._document.changed.connect(self._schedule)
        self._document.saved.connect(self.keep)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def keep(self) -> None:
        document = self._document
        if self._copy is None and document.modified:
            with suppress(OSError):
                _home().mkdir(parents=True, exist_ok=True)
            self._copy = Copy.claim(_home() / uuid.uuid4().hex)
        self._serial += 1
        if (copy := self._copy) is None:
            return
        serial, unsaved = (
            self._serial,
            (document.study, document.name, document.path) if document.modified else None,
        )

        def write() -> None:
            with self._writing, suppress(OSError):
                if serial == self._serial:
                    copy.write(*unsaved) if unsaved else copy.discard()

        self.job.request(serial, write)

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
