"""Presentation mode: what it shows, and that everything comes back."""

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QWidget

import model
from langchange_gui.state.presented import presented
from langchange_gui.window import starts
from model.study import edits
from model.study.files import examples, loads
from model.study.phases import overridden
from model.study.saving import dumps


def press(app, key, *modifiers):
    app.window.activateWindow()
    QApplication.processEvents()
    app.qtbot.keyClick(QApplication.focusWidget() or app.window, key, *modifiers)
    app.qtbot.wait(20)
    app.settle()


def looks(app):
    for _ in range(15):  # a change of layout goes up one level in each round
        QApplication.processEvents()
    shown = [widget for widget in app.window.findChildren(QWidget) if widget.isVisible()]
    return app.window.windowState(), {each: (each.geometry(), each.font().toString()) for each in shown}


def paths(study):
    return [each.path for each in presented(study)]


@pytest.mark.parametrize("layout", ["alone", "beside", "editor"])
def test_everything_comes_back(app, layout):
    if layout == "beside":
        app.window.workspaces.show_beside("portrait")
    elif layout == "editor":
        app.page("grid")
    app.qtbot.waitUntil(lambda: not app.view.busy, timeout=120_000)  # a portrait's legend grows later
    app.settle()
    before, usual = looks(app), app.window.font().pointSizeF()
    press(app, Qt.Key.Key_F5)
    assert app.window.isFullScreen() and not app.window.settings.isVisible()
    assert app.window.workspaces.time_bar.isVisible() and not app.window.workspaces.story.isVisible()
    assert app.view.isVisible() and app.view.plot.font().pointSizeF() > 1.35 * usual
    press(app, Qt.Key.Key_Escape)
    assert not app.window.presentation.is_on
    state, widgets = looks(app)
    assert state == before[0]
    assert (widgets.keys() - before[1].keys(), before[1].keys() - widgets.keys()) == (set(), set())
    moved = [f"{each}: {before[1][each]} to {now}" for each, now in widgets.items() if now != before[1][each]]
    assert not moved, "\n".join(moved)


def test_its_sliders_edit_the_study_and_the_menus_keys_still_work(app):
    presentation = app.window.presentation
    presentation.enter()
    press(app, Qt.Key.Key_Right)
    assert app.study.learner.examples > 64
    press(app, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert app.study.learner.examples == 64
    press(app, Qt.Key.Key_PageDown)
    assert app.workspace.cursor.generation == 1
    press(app, Qt.Key.Key_Space)
    assert app.workspace.cursor.playing
    app.click(presentation.leave_button)
    assert not presentation.is_on and not app.workspace.cursor.playing


def test_another_view_or_study_can_be_shown_but_the_editor_ends_it(app):
    presentation = app.window.presentation
    presentation.enter()
    app.open(starts.start("word-order"), "portrait")
    assert presentation.title.text().endswith("Phase portrait") and not app.window.notes.isVisible()
    assert presentation.sliders.controls[0].path[0] == "rates"
    app.window.show_editor()
    assert not presentation.is_on and app.window.editor.isVisible()


def test_closing_meanwhile_remembers_the_usual_layout(app):
    app.window.presentation.enter()
    assert app.window.close()
    assert not app.window.isFullScreen() and QSettings().value("notes", type=bool)


def test_sliders_are_chosen_from_their_menus_and_saved(app):
    assert paths(app.study) == ["learner.examples", "input.noise", "input.contact.share"]
    for path in ("population.generations", "input.noise"):
        app.control(path).more.click()
        app.pick("Show in &presentation")
    assert app.document.modified
    chosen = ["learner.examples", "input.contact.share", "population.generations"]
    assert paths(loads(dumps(app.study))) == chosen


def test_chosen_sliders_follow_edits_and_wait_for_their_learner():
    study = model.with_setting(model.load("figure-3"), "learner", {"kind": "reward-penalty", "examples": 9})
    study = model.with_setting(study, "view.presentation.sliders", ["population.start.L2", "learner.rate"])
    study = edits.reorder_parameters(model.with_setting(study, "learner.kind", "batch"), [2, 1, 0])
    assert [each.title for each in presented(loads(dumps(study)))] == ["Starting share of L2"]
    assert len(presented(model.with_setting(study, "learner.kind", "reward-penalty"))) == 2


@pytest.mark.parametrize("name", examples())
def test_every_example_has_sliders_that_do_something(name):
    study = model.load(name)
    assert len(paths(study)) == len(set(paths(study))) >= 2
    assert not any(overridden(study, path) for path in paths(study))
