"""Starting the application."""

import gc
import os
import signal
import sys
import threading
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from langchange_gui.window.main_window import MainWindow
from model import Study, StudyError
from model.study.files import OPENING, example

# Workers make many small numpy calls; at Python's usual interval each would cost the window 5 ms.
SWITCH_INTERVAL = 0.0002


def prepare_application() -> QApplication:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        raise StudyError("there is no display to open a window on; see --help for commands that need none")
    application = QApplication(["langchange"])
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
    collector.timeout.connect(_collect)
    collector.start()
    return application


def _collect() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    due = [generation for generation in range(3) if counts[generation] > thresholds[generation]]
    if due:
        gc.collect(max(due))


def open_window(study: Study | None, file: Path | None, changed: bool) -> int:
    """Open on a study that is already read, or else on a file, or else on the first example."""
    application = prepare_application()
    window = MainWindow(study or example(OPENING))
    sys.excepthook = lambda kind, error, trace: window.report_fault(error)
    threading.excepthook = lambda failure: window.workspace.runner.crashed.emit(failure.exc_value)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if study:
        window.files.adopt(study, file, unsaved=changed)
    window.show()
    if file and not study:
        QTimer.singleShot(0, lambda: window.open_file(file))
    else:
        QTimer.singleShot(300, window.files.offer_recovery)
    return application.exec()
