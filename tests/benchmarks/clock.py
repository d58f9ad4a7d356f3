"""Timing a window. Without a display it paints off screen."""

import os
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.window.application import prepare_application
from langchange_gui.window.main_window import MainWindow
from tests.benchmarks.tools import show


@contextmanager
def scratch():
    """A folder that also stands in for the user's settings."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        if "DISPLAY" not in os.environ:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        yield Path(folder)


class Clock:
    """Opens a window, runs its event loop, and notes the longest time that it could not answer."""

    def __init__(self):
        prepare_application()
        self.window = MainWindow(model.load("figure-3"))
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.stall, self._last = 0.0, time.perf_counter()
        # A timer, so that the event loops of dialogs count as answering too.
        self._pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)
        self._pulse.start()
        self.settled(lambda: None)

    def _beat(self):
        now = time.perf_counter()
        self.stall, self._last = max(self.stall, now - self._last), now

    def until(self, done, action=lambda: None):
        began = self._last = time.perf_counter()
        action()
        while True:
            finished = done()
            QApplication.processEvents()
            self._beat()
            if finished and done():
                return time.perf_counter() - began
            time.sleep(0.0003)

    def settled(self, action):
        return self.until(lambda: not self.window.workspace.runner.running, action)

    def report(self, name, action):
        self.stall = 0
        show(name, self.settled(action), more=f"longest stall {1000 * self.stall:.0f} ms")

    def report_plot(self, name, action):
        """Until the run's plot is painted. Cautions and summaries may take longer."""

        def is_plotted():
            jobs = self.window.workspace.run, self.window.workspaces.view.job
            return all(job.state == "done" for job in jobs)

        self.stall = 0
        plotted = self.until(is_plotted, action)
        rest = self.settled(lambda: None)
        more = f"longest stall {1000 * self.stall:.0f} ms; idle after {1000 * (plotted + rest):.0f} ms"
        show(name, plotted, more=more)

    def close(self):
        self.window.workspace.document.history.setClean()
        self.window.close()
