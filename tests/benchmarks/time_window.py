"""The window: launching, dragging, stalls and Cancel. Without a display it paints off screen."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import model
from tests.benchmarks.tools import linked, show, write_colag_sized

LAUNCH = """
import os, sys, pyqtgraph
from langchange_gui.cli import main
paint = pyqtgraph.PlotCurveItem.paint
pyqtgraph.PlotCurveItem.paint = lambda *arguments: (paint(*arguments), os._exit(0))
main([])
"""


class Clock:
    """Runs the event loop, and notes the longest time that the window could not answer."""

    def __init__(self, window):
        self.window, self.stall = window, 0.0

    def until(self, done, action=lambda: None):
        from PySide6.QtWidgets import QApplication

        began = last = time.perf_counter()
        action()
        while True:
            finished = done()
            QApplication.processEvents()
            now = time.perf_counter()
            self.stall, last = max(self.stall, now - last), now
            if finished and done():
                return now - began
            time.sleep(0.0003)

    def settled(self, action):
        return self.until(lambda: not self.window.workspace.runner.running, action)

    def report(self, name, action):
        self.stall = 0
        show(name, self.settled(action), more=f"longest stall {1000 * self.stall:.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(XDG_CONFIG_HOME=folder, XDG_DATA_HOME=folder)
        if "DISPLAY" not in os.environ:
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", LAUNCH], check=True, stderr=subprocess.DEVNULL)
        show("launch to first plot", time.perf_counter() - began)
        time_window(Path(folder))


def time_window(folder):
    from langchange_gui.views.tabs import TABS
    from langchange_gui.widgets.forms import Control
    from langchange_gui.window.application import prepare_application
    from langchange_gui.window.main_window import MainWindow

    prepare_application()
    window = MainWindow(model.load("figure-3"))
    window.showNormal()
    window.resize(1280, 720)
    clock, document = Clock(window), window.workspace.document
    clock.settled(lambda: None)
    for name in ("figure-3", "figure-11"):
        clock.settled(lambda: document.open(model.load(name)))
        for tab in TABS:
            clock.report(f"{name}: open {tab}", lambda: window.tabs.show_tab(tab))
            if tab in ("trajectory", "portrait"):
                slider = window.findChild(Control, "learner.examples").slider
                times = [clock.settled(lambda: slider.setValue(k)) for k in range(100, 1000, 15)]
                show(
                    f"{name}: slider to repainted {tab}",
                    statistics.median(times),
                    more=f"worst {1000 * max(times):.0f} ms",
                )
                clock.settled(lambda: slider.setValue(452))

    window.tabs.show_tab("trajectory")
    clock.report("a run of 100,000 generations", lambda: document.set("", "population.generations", 10**5))

    study = linked(write_colag_sized(folder / "table.txt"))
    clock.report("CoLAG's size: show the study", lambda: document.open(study))
    clock.report("CoLAG's size: change N", lambda: document.set("", "learner.examples", 1000))
    clock.report("CoLAG's size: change a share", lambda: document.set("", "population.start.611", 0.5))
    clock.report("CoLAG's size: by sentence", lambda: document.set("", "view.trajectory.by", "sentence"))
    clock.report("CoLAG's size: open the editor", window.show_editor)
    grid = window.editor.grid
    clock.report("CoLAG's size: open the grid", lambda: window.editor.tabs.setCurrentWidget(grid))
    clock.report("CoLAG's size: select all", grid.sheet.selectAll)
    clock.report("CoLAG's size: tick a cell", lambda: grid.cells.enter({(0, 0): "x"}))
    clock.report("CoLAG's size: find", lambda: grid.search.setText("o12"))
    clock.report("CoLAG's size: undo", document.undo)
    for tab in TABS:
        clock.report(f"CoLAG's size: open {tab}", lambda: window.tabs.show_tab(tab))

    window.tabs.show_tab("trajectory")
    document.set("", "learner.examples", "limit")
    due = time.perf_counter() + 1
    clock.until(lambda: time.perf_counter() > due)
    clock.report("CoLAG's size: Cancel, in the limit", window.workspace.runner.cancel)
    began = time.perf_counter()
    document.history.setClean()
    window.close()
    show("CoLAG's size: until its threads have stopped", time.perf_counter() - began)
