"""Starting the application."""

import ctypes
import gc
import os
import platform
import signal
import sys
import threading
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from langchange_gui.widgets.basics import complain
from langchange_gui.window.file_requests import Application
from langchange_gui.window.main_window import MainWindow
from model import Study, StudyError
from model.study.files import OPENING, example

# Workers make many small numpy calls; at Python's usual interval each would cost the window 5 ms.
# Windows waits in whole milliseconds, and would turn anything shorter into a busy loop.
SWITCH_INTERVAL = 0.001 if sys.platform == "win32" else 0.0002
_M_ARENA_MAX = -8  # from glibc's malloc.h
_LIBRARY = 100  # modules


def has_display() -> bool:
    """Whether a window can open. Where none can, Qt would abort the process."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in variables)


def prepare_application() -> Application:
    """Make the process's one QApplication, and set up its threads and memory for a window."""
    if not has_display():
        raise StudyError("there is no display to open a window on; see --help for commands that need none")
    _share_one_heap()
    # macOS repeats a process's arguments as requests to open them. Qt drops those that it has been given.
    application = Application(sys.orig_argv if sys.platform == "darwin" else ["langchange"])
    application.setOrganizationName("Langchange")
    application.setApplicationName("Langchange")
    application.setDesktopFileName("langchange")
    icon = QPixmap()
    icon.loadFromData((files("resources") / "icons" / "langchange.png").read_bytes())
    application.setWindowIcon(QIcon(icon))
    sys.setswitchinterval(SWITCH_INTERVAL)
    # Collecting a Qt object in a worker's thread hangs, so garbage is collected here alone.
    gc.disable()
    gc.freeze()
    collector = QTimer(application, interval=1000)
    collector.timeout.connect(Collector())
    collector.start()
    return application


def _share_one_heap() -> None:
    """glibc would give each worker thread an arena of its own, and each would keep what it had freed."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


class Collector:
    """Collects garbage when Python would have, but never looks through a library that has just loaded."""

    def __init__(self) -> None:
        self._modules = len(sys.modules)

    def __call__(self) -> None:
        if len(sys.modules) > self._modules + _LIBRARY:  # numba alone would take a tenth of a second
            self._modules = len(sys.modules)
            gc.freeze()
        counts, thresholds = gc.get_count(), gc.get_threshold()
        due = [generation for generation in range(3) if counts[generation] > thresholds[generation]]
        if due:
            gc.collect(max(due))


def open_window(study: Study | None, file: Path | None, as_read: bytes | None, changed: bool) -> int:
    """Open on a study that is already read, or else on a file, or else on the first example."""
    application = prepare_application()
    window = MainWindow(study or example(OPENING))
    sys.excepthook = lambda kind, error, trace: window.report_fault(error)
    threading.excepthook = lambda failure: window.workspace.runner.crashed.emit(failure.exc_value)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if study:
        window.files.adopt(study, file, as_read, unsaved=changed)
    window.show()
    application.open_file = window.open_file
    if file and not study:
        QTimer.singleShot(0, lambda: window.open_file(file))
    else:
        QTimer.singleShot(300, window.files.offer_recovery)
    return application.exec()


def show_refusal(error: StudyError) -> None:
    """Say in a box of its own why the window did not open, and wait until it is dismissed."""
    if QApplication.instance() is None:
        prepare_application()
    complain(None, "The study could not be opened.", error)
