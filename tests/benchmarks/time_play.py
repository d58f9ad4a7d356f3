"""Play: the frames that are painted in a second, and the processor time that each takes."""

import time
from itertools import pairwise

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

import model
from tests.benchmarks.clock import Clock, scratch
from tests.benchmarks.tools import show

SECONDS = 2.5
CASES = [
    ("figure-3", 30, "trajectory", None),
    ("figure-3", 100_000, "trajectory", None),
    ("figure-3", 30, "trajectory", "portrait"),
    ("figure-3", 1000, "trajectory", "generation"),
    ("figure-11", 30, "trajectory", "generation"),
    ("wave", 40, "spread", "trajectory"),
]


class Frames(QObject):
    """Notes the time of each repaint of a widget."""

    def __init__(self, widget):
        super().__init__()
        self.times = []
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.times.append(time.perf_counter())
        return False


def main():
    with scratch():
        clock = Clock()
        for case in CASES:
            time_play(clock, *case)
        clock.close()


def time_play(clock, example, generations, view, beside):
    workspace, workspaces = clock.window.workspace, clock.window.workspaces
    study = model.with_setting(model.load(example), "population.generations", generations)
    clock.settled(lambda: workspace.document.open(study))
    clock.settled(lambda: workspaces.show_view(view))
    frames = Frames(workspaces.view.plot.canvas.viewport())
    if beside:
        clock.settled(lambda: workspaces.show_beside(beside))
    wait(0.5)
    clock.settled(lambda: None)  # the story, which begins after a pause

    frames.times.clear()
    began = time.process_time()
    workspace.cursor.play()
    wait(SECONDS)
    spent, times = time.process_time() - began, list(frames.times)
    workspace.cursor.pause()
    gap = max(later - earlier for earlier, later in pairwise(times))
    name = f"{example}, {generations:,} generations: a frame of {view}" + (f" and {beside}" if beside else "")
    more = f"of processor time; {len(times) / SECONDS:.0f} frames a second, longest gap {1000 * gap:.0f} ms"
    show(name, spent / len(times), more=more)


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()
