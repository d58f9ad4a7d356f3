"""CoLAG in the window, in a process that has loaded nothing for it yet."""

import time

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.editor.sentence_model import Field
from tests.benchmarks.clock import Clock, scratch
from tests.benchmarks.tools import peak_megabytes, show

STUDY = """
format = 1
space.builtin = "colag"
rates.asking = 0.5
input.tags.Q = "asking"
learner.examples = 1000
population.start = "English"
"""


def show_memory():
    print(f"peak memory so far: {peak_megabytes():.0f} MB", flush=True)


def time_population(clock, file):
    window, document = clock.window, clock.window.workspace.document
    clock.report_plot("open, to the first plot", lambda: window.open_file(file))
    show_memory()
    weight = ("space", "sentences", document.study.space.texts[0], "weight")
    for name, path, value in (
        ("a sentence's weight", weight, 5),
        ("a tag's weight", "input.tags.IMP", 20),
        ("a rate", "rates.asking", 0.2),
        ("N", "learner.examples", 1200),
        ("a share at the start", "population.start.French", 0.5),
    ):
        clock.report_plot(f"change {name}", lambda: document.set("", path, value))
    document.set("", "learner.examples", 1000)
    clock.settled(lambda: None)
    for tab in VIEWS:
        if VIEWS[tab].needs(document.study) is None:
            clock.report(f"open {tab}", lambda: window.workspaces.show_view(tab))
    clock.settled(lambda: window.workspaces.show_view("trajectory"))
    clock.report_plot("show the run by sentence", lambda: document.set("", "view.trajectory.by", "sentence"))
    clock.settled(document.undo)
    show_memory()


def time_languages(clock):
    window, document = clock.window, clock.window.workspace.document
    clock.report("open Languages", window.show_editor)
    editor = window.editor
    cells = editor.sentences.cells
    clock.report_plot("type a weight", lambda: cells.enter({(1, cells.column(Field.WEIGHT)): "3"}))
    clock.report("find a sentence", lambda: editor.sentences.search.setText("Aux Never"))
    for page in ("grid", "grammars", "parameters", "rules"):
        clock.report(f"open its {page}", lambda: editor.show_page(page))
    show_memory()

    def add_parameter():
        rules = document.study.space.rules.replace(" AH QInv", " AH QInv Neg", 1)
        editor.rules.text.setPlainText(f"{rules}\nreject | if Neg and Never\n")
        editor.rules.draft.take_in()
        assert document.study.space.size == 6144

    clock.report_plot("add a parameter to the rules", add_parameter)
    clock.report_plot("undo that", document.undo)
    show_memory()


def time_cancel(clock):
    window = clock.window
    clock.settled(lambda: window.workspaces.show_view("trajectory"))
    slow = [("learner.examples", "limit"), ("learner.single_value", False)]
    window.workspace.document.edit("", lambda study: model.with_settings(study, slow))
    due = time.perf_counter() + 1
    clock.until(lambda: time.perf_counter() > due)
    clock.report("Cancel a learner that leaps, in the limit", window.workspace.runner.cancel)
    began = time.perf_counter()
    clock.close()
    show("until its threads have stopped", time.perf_counter() - began)


def main():
    with scratch() as folder:
        file = folder / "colag.toml"
        file.write_text(STUDY)
        clock = Clock()
        time_population(clock, file)
        time_languages(clock)
        time_cancel(clock)
