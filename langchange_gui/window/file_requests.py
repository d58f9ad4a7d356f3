"""Files that macOS asks a running application to open, after a double click or a drop on its icon."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

_PATIENCE = 100  # milliseconds between looks at whether the window is free


class Application(QApplication):
    """Holds each request until there is a window, and no dialog is open over it."""

    def __init__(self, arguments: list[str]) -> None:
        self._requests: list[Path] = []
        self.open_file: Callable[[Path], None] | None = None
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._requests.append(Path(event.file()))
            if len(self._requests) == 1:
                QTimer.singleShot(0, self, self._serve)
            return True
        return super().event(event)

    def _serve(self) -> None:
        if self.open_file is not None and self.activeModalWidget() is None:
            try:
                self.open_file(self._requests[0])
            finally:
                del self._requests[0]  # only now, so that a request made meanwhile waits its turn
        if self._requests:
            QTimer.singleShot(_PATIENCE, self, self._serve)
