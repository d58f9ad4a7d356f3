"""The window on small spaces: launching, dragging, typing rules and stalls."""

import os
import statistics
import subprocess
import sys
import time

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.widgets.forms import Control
from model.space.rules import gibson_wexler
from tests.benchmarks.clock import Clock, scratch
from tests.benchmarks.tools import show

LAUNCH = """
import os, sys
from langchange_gui.cli import main
from langchange_gui.widgets.layers import Picture
paint = Picture.paint
Picture.paint = lambda self, *arguments: (paint(self, *arguments), self.marks and os._exit(0))
main([])
"""


def main():
    with scratch():
        launch()  # which leaves the bytecode that an installed copy has
        show_spread("launch to first plot", [launch() for _ in range(7)])
        clock = Clock()
        time_slider(clock)
        time_views(clock)
        time_rules(clock)
        clock.close()


def launch():
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", LAUNCH], check=True, stderr=subprocess.DEVNULL, env=environment)
    return time.perf_counter() - began


def show_spread(name, times):
    show(name, statistics.median(times), more=f"worst {1000 * max(times):.0f} ms")


def time_slider(clock):
    """From a move of a held slider until the new plot has been painted."""
    window, story = clock.window, clock.window.workspaces.story
    slider = window.findChild(Control, "learner.examples").slider

    def move(position):
        view = window.workspaces.view
        return clock.until(lambda: view.up_to_date, lambda: slider.setValue(position))

    def move_during_the_story(position):
        slider.dropped.emit()  # the story waits for that
        clock.until(lambda: story.job.state == "running")
        slider.grabbed.emit()
        return move(position)

    for name in ("figure-3", "figure-11"):
        clock.settled(lambda: window.workspace.document.open(model.load(name)))
        for view, how, case in (
            ("trajectory", move, ""),
            ("trajectory", move_during_the_story, ", while the story is computed"),
            ("portrait", move, ""),
        ):
            clock.settled(lambda: window.workspaces.show_view(view))
            slider.grabbed.emit()
            show_spread(f"{name}: slider to repainted {view}{case}", [how(k) for k in range(250, 1000, 15)])
            clock.settled(slider.dropped.emit)


def time_views(clock):
    window, document = clock.window, clock.window.workspace.document
    for name in ("figure-3", "figure-11"):
        clock.settled(lambda: document.open(model.load(name)))
        for view in VIEWS:
            clock.report(f"{name}: open {view}", lambda: window.workspaces.show_view(view))

    window.workspaces.show_view("trajectory")
    clock.report("a run of 100,000 generations", lambda: document.set("", "population.generations", 10**5))


def time_rules(clock):
    window = clock.window
    window.workspace.document.history.setClean()
    clock.settled(lambda: window.new_study("rules"))
    page = window.editor.rules
    rules, times = gibson_wexler(), []
    for k in range(30):
        times.append(clock.settled(lambda: page.text.setPlainText(rules.replace("AUX", f"AUX{k}"))))
        assert any(f"AUX{k}" in text for text in page.sentences.space.texts)
    show_spread("Gibson & Wexler's rules: an edit to repainted sentences", times)
    page.draft.discard()
