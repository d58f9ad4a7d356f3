"""The strip that tells the story, beside a workspace."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.views.story import StoryStrip
from tests.studies import study_of


@pytest.fixture
def strip(app, qtbot):
    made = StoryStrip(app.workspace)
    qtbot.addWidget(made)
    made.resize(900, 10)
    made.show()
    told(app, made)
    return made


def told(app, strip):
    app.settle()
    app.qtbot.waitUntil(lambda: not strip.busy, timeout=60_000)
    return strip.text.toPlainText()


def place_of(strip, words):
    cursor = strip.text.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    return strip.text.cursorRect(cursor).center()


def test_a_link_opens_its_view_at_its_generation(app, strip):
    app.window.workspaces.show_view("portrait")
    app.click(strip.text.viewport(), place_of(strip, "generation 9"))
    assert (app.view.name, app.workspace.cursor.generation) == ("trajectory", 9)
    assert not app.document.modified


def test_links_work_by_keyboard(app, strip):
    strip.text.setFocus()
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Return):
        app.qtbot.keyClick(strip.text, key)
    assert app.workspace.cursor.generation == 30


def test_an_edit_fades_the_story_at_once_and_a_drag_starts_no_work(app, strip):
    height, place = strip.height(), place_of(strip, "generation 9")
    app.document.begin_drag()
    for examples in (63, 50, 32):
        app.set("learner.examples", examples)
        assert strip.text.is_stale and not strip.busy and not strip.text.anchorAt(place)
    app.document.end_drag()
    assert "32 sentences" in told(app, strip)
    assert not strip.text.is_stale and strip.height() == height


def test_a_views_option_leaves_it_alone(app, strip):
    app.set("view.trajectory.style", "stacked")
    assert not strip.text.is_stale and not strip.busy


def test_a_hidden_strip_computes_nothing(app, strip):
    strip.hide()
    app.set("learner.examples", 32)
    assert not strip.busy
    strip.show()
    assert strip.text.is_stale
    assert "32 sentences" in told(app, strip)


def test_it_folds_to_its_first_clause(app, strip):
    height = strip.text.height()
    strip.fold.click()
    assert told(app, strip).startswith("L2 (VOS +V2) replaces") and strip.text.height() < height / 4
    assert len(strip.job.result.clauses) == 1
    strip.fold.click()
    assert "too few" in told(app, strip)


def test_lesser_clauses_wait_behind_a_link_where_room_is_short(app, strip):
    strip.resize(420, strip.height())
    words = told(app, strip)
    assert "equilibrium" in words and "rises fastest" not in words
    strip.text.anchorClicked.emit("more")
    assert strip.job.result.summary in strip.text.toPlainText()
    strip.text.anchorClicked.emit("more")
    assert strip.text.toPlainText() == words


def test_a_counterfactual_becomes_a_scenario_that_undo_removes(app, strip):
    app.set("input.noise", 0.05)
    told(app, strip)
    app.click(strip.text.viewport(), place_of(strip, "84.8%"))
    assert app.study.scenarios["Without noise"].input.noise == 0 and not strip.text.is_stale
    app.document.history.undo()
    assert not app.study.scenarios and app.study.input.noise == 0.05


def test_names_stay_text_and_can_be_copied(app, strip):
    old, new = "<b>Old</b>", "New &amp; <img src=x>"
    sentences = [{"text": text, "masks": [mask]} for text, mask in (("<i>", "0"), ("b", "*"), ("c", "1"))]
    space = {"parameters": ["p"], "names": {"0": old, "1": new}, "sentences": sentences}
    app.open(study_of({"space": space, "learner": {"examples": 2}, "population": {"start": old}}))
    told(app, strip)
    strip.text.selectAll()
    strip.text.copy()
    assert all(name in QApplication.clipboard().text() for name in (old, new, "“<i>”"))


def test_a_failed_run_leaves_no_story(app, strip):
    silent = model.load("figure-11").space.keys[0]
    app.open("figure-11")
    told(app, strip)
    app.set("population.start", {silent: 1})
    assert told(app, strip).endswith("There is no run to explain yet.")
