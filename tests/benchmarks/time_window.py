"""The window on small spaces: launching, dragging, typing rules and stalls."""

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
        began = time.perf_counter()
        subprocess.run([sys.executable, "-c", LAUNCH], check=True, stderr=subprocess.DEVNULL)
        show("launch to first plot", time.perf_counter() - began)
        clock = Clock()
        time_views(clock)
        time_rules(clock)
        clock.close()


def show_spread(name, times):
    show(name, statistics.median(times), more=f"worst {1000 * max(times):.0f} ms")


def time_views(clock):
    window, document = clock.window, clock.window.workspace.document
    for name in ("figure-3", "figure-11"):
        clock.settled(lambda: document.open(model.load(name)))
        for tab in VIEWS:
            clock.report(f"{name}: open {tab}", lambda: window.workspaces.show_view(tab))
            if tab in ("trajectory", "portrait"):
                slider = window.findChild(Control, "learner.examples").slider
                times = [clock.settled(lambda: slider.setValue(k)) for k in range(100, 1000, 15)]
                show_spread(f"{name}: slider to repainted {tab}", times)
                clock.settled(lambda: slider.setValue(452))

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
