"""Clicking and playing in One generation, Who mislearns and Advantages."""

import numpy as np
import pytest

import model
from langchange_gui.charts import Band
from langchange_gui.export.figures import figure_bytes
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports.advantage_matrix import Pair
from langchange_gui.reports.generation.scene import Child
from langchange_gui.reports.mislearning.rows import Choice
from tests.studies import gibson_wexler, study_of


def place_of(plot, key):
    """Near the right end of the last band that is drawn with this key."""
    band = [mark for mark in plot.chart.marks if isinstance(mark, Band) and mark.key == key and mark.opacity][
        -1
    ]
    x = 0.1 * band.x[0] + 0.9 * band.x[-1]
    return x, float(np.interp(x, band.x, (band.low + band.high) / 2))


def test_a_click_on_a_hair_of_a_ribbon_opens_the_life_of_such_a_child(app):
    app.show("generation")
    app.workspace.cursor.move_to(2)
    assert app.settle().found.children[6] < 0.001
    app.click_plot(*place_of(app.view.plot, Child(6)))
    options = app.study.view.learner
    assert (app.view.name, options.hears, options.ends_in) == ("life", "population", app.study.space.key(6))
    assert app.workspace.cursor.generation == 2


def test_the_menu_offers_each_teachers_pupils(app):
    app.open(
        model.with_setting(gibson_wexler("L5", examples="limit"), "population.learns_from", "teacher"),
        "generation",
    )
    menu = app.view.follow.choices
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "L2, from a speaker of L5 (36.7%)").trigger()
    space, options = app.study.space, app.study.view.learner
    assert (app.view.name, options.teacher, options.ends_in) == ("life", space.key(4), space.key(1))


def test_a_click_on_a_bar_explains_it_and_leads_to_its_child(app):
    app.show("mislearning")
    report = app.click_plot(*place_of(app.view.plot, Choice(4, 1)))
    assert report.summary.startswith("Of children who hear only L5, 36.5% end with L2.")
    app.click(app.view.follow)
    space, options = app.study.space, app.study.view.learner
    assert (options.hears, options.target, options.ends_in) == ("target", space.key(4), space.key(1))


def test_a_click_on_a_cell_chooses_the_pair(app):
    app.show("advantages")
    app.view.matrix.clicked.emit(*place_of(app.view.matrix, Pair(4, 5)))
    assert app.settle().summary.startswith("L6 has the advantage: L5 cannot parse 66.7%")
    assert app.view.holder.picker.currentText().startswith("L5")


@pytest.mark.parametrize("name", ["generation", "mislearning", "advantages"])
def test_play_ends_on_the_last_generation_and_the_figure_says_so(app, name):
    app.open(gibson_wexler("L1", generations=3, kind="per-parameter", examples=50), name)
    cursor = app.workspace.cursor
    cursor.play()
    for generation in (1, 2, 3):  # faster than the children can be raised
        cursor.move_to(generation)
    report = app.settle()
    cursor.pause()
    assert "generation 3" in report.summary
    assert b"L1" in figure_bytes(report, "svg", FigureStyle())


def test_the_picture_is_laid_out_again_when_its_pane_narrows(app):
    app.show("generation")
    plot, before = app.view.plot, app.view.plot.chart.x.high
    app.window.workspaces.show_beside("trajectory")
    app.qtbot.waitUntil(lambda: plot.chart.x.high == plot.view.width() < before)


def test_a_last_generation_of_silent_speakers_is_no_error(app):
    space = {"parameters": ["p"], "sentences": [{"text": "s", "masks": ["1"]}]}
    learner, population = {"examples": 0, "start": {"0": 1}}, {"start": "1", "generations": 1}
    app.open(study_of({"space": space, "learner": learner, "population": population}), "generation")
    app.workspace.cursor.move_to(1)
    assert app.settle() is None
    assert "nothing to learn from" in app.view.invitation()[0]
    app.workspace.cursor.move_to(0)
    assert "generation 0" in app.settle().summary
