"""Draw the gallery's thumbnails and the manual's screenshots again: .venv/bin/python packaging/pictures.py"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from matplotlib.figure import Figure

import model
from langchange_gui.charts import Chart, Text
from langchange_gui.export.figures import paint_marks
from langchange_gui.export.style import FigureStyle
from langchange_gui.scripting import report
from model.study.files import examples

ROOT = Path(__file__).resolve().parent.parent


def chart_of(study: model.Study) -> Chart:
    """A table of outcomes is pictured by the curves that lead to it."""
    for name, sweep in study.sweeps.items():
        study = model.with_setting(
            study, ("sweeps", name, "show"), "curves" if sweep.show == "table" else sweep.show
        )
    chart = report(study).chart
    assert chart is not None
    return replace(chart, marks=[mark for mark in chart.marks if not isinstance(mark, Text)])


def thumbnails() -> None:
    for name in examples():
        chart, figure = chart_of(model.load(name)), Figure((2.2, 1.375), dpi=160)
        axes = figure.add_axes(
            (0.03, 0.05, 0.94, 0.9), xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high)
        )
        axes.set_axis_off()
        axes.set_autoscale_on(False)
        paint_marks(axes, chart, FigureStyle())
        for scale in figure.axes[1:]:
            scale.remove()
        axes.set_position((0.03, 0.05, 0.94, 0.9))
        figure.savefig(ROOT / "resources" / "thumbnails" / f"{name}.png", metadata={"Software": None})


def screenshots() -> None:
    from langchange_gui.window.application import prepare_application
    from langchange_gui.window.main_window import MainWindow

    application, window = prepare_application(), MainWindow(model.load("figure-3"))
    window.showNormal()
    window.resize(1280, 720)

    def shoot(name: str) -> None:
        for _ in range(2):
            due = time.monotonic() + 0.4
            while time.monotonic() < due or window.workspace.runner.running or window.workspaces.story.busy:
                application.processEvents()
        window.grab().save(str(ROOT / "docs" / "images" / f"{name}.png"))

    shoot("trajectory")
    window.files.adopt(model.load("figure-4"))
    window.workspaces.show_view("graph")
    shoot("learner")
    window.files.adopt(model.load("english-do"))
    window.workspace.fit.start()
    shoot("history")
    window.workspace.document.history.setClean()
    window.new_study("word-order")
    window.editor.sentences.sheet.select_rows([3])
    shoot("editor")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as settings:
        os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=settings, XDG_DATA_HOME=settings)
        thumbnails()
        screenshots()
