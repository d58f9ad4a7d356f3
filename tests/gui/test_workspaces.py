"""The switch between workspaces, and what must work in each."""

import csv
from typing import get_args

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.scripting import report
from langchange_gui.window.main_window import MainWindow
from model.study.view import ViewName


def switch_to(app, position):
    switch = app.window.workspaces.switch
    app.click(switch, switch.tabRect(position).center())


@pytest.fixture
def launch(app):
    """Open another window, as the next launch would."""
    windows = []

    def launched():
        windows.append(window := MainWindow(model.load("figure-3")))
        window.showNormal()
        window.resize(1280, 720)
        app.qtbot.wait(20)
        return window

    yield launched
    for window in windows:
        window.close()
        window.deleteLater()


def test_the_editor_has_the_whole_width_and_gives_it_back(app):
    before = app.view.plot.width(), app.window.notes.width()
    switch_to(app, 0)
    assert app.window.workspaces.languages.width() == 1280
    assert app.window.editor.width() > 1280 / 2  # the rest is the trajectory's, by the size of the font
    switch_to(app, 2)
    assert (app.view.plot.width(), app.window.notes.width()) == before
    assert app.window.notes.isVisible()
    assert not app.document.modified


def test_the_switch_is_worked_by_keys(app):
    switch = app.window.workspaces.switch
    app.window.workspaces.row.setFocus()
    for _ in range(100):
        if not switch.hasFocus():
            app.qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert switch.hasFocus()
    app.qtbot.keyClick(switch, Qt.Key.Key_Left)
    app.qtbot.keyClick(switch, Qt.Key.Key_Left)
    assert app.window.editor.isVisible()
    assert switch.hasFocus()
    app.qtbot.keyClick(switch, Qt.Key.Key_Right)
    assert app.window.workspaces.current == "child"


def test_a_copy_in_languages_is_of_the_trajectory_on_show_with_the_cell_being_typed(app, tmp_path):
    app.open("figure-3", "equilibria")
    page = app.page("sentences")
    app.start_cell(page.sheet, 0, page.cells.headings.index("Weight"), "7")
    app.window.exports.copy_numbers()
    rows = list(csv.reader(QApplication.clipboard().text().splitlines(), delimiter="\t"))
    assert app.study.space.sentences[0].weight == 7
    assert list(map(float, rows[-1][1:])) == model.run(app.study).shares[-1].tolist()
    app.file = tmp_path / "s.toml"
    assert app.window.files.save()
    assert model.load(app.file).view.tab == "equilibria"


def test_leaving_a_workspace_enters_what_was_typed_there(app):
    page = app.page("sentences")
    app.start_cell(page.sheet, 0, page.cells.headings.index("Example"), "sees John")
    app.window.workspaces.show_view("portrait")
    assert app.study.space.sentences[0].example == "sees John"
    assert app.view.name == "portrait"


def test_closing_in_languages_does_not_close_the_notes_for_good(app, launch):
    first = launch()
    first.show_editor()
    assert not first.notes.isVisible()
    first.close()
    assert launch().notes.isVisible()


def test_every_view_is_named_in_its_workspaces_row(app):
    workspaces = app.window.workspaces
    for name, record in VIEWS.items():
        app.show(record.part_of or name)
        app.click(workspaces.row.tab(name))
        assert (workspaces.current, app.view.name) == (record.workspace, name)
        assert workspaces.row.rect().contains(workspaces.row.tab(name).geometry())
    assert set(VIEWS) == set(get_args(ViewName))


@pytest.mark.parametrize(
    ("saved", "name"),
    [
        ({"tab": "learner"}, "graph"),
        ({"tab": "learner", "learner": {"show": "curves"}}, "curves"),
        ({"tab": "history", "history": "goal"}, "goal"),
        ({"tab": "history"}, "data"),
        ({"tab": "compare", "compare": {"show": "triggers"}}, "triggers"),
        ({"tab": "map"}, "map"),
        ({"tab": "basins", "basins": {"cells": 8}}, "basins"),
    ],
)
def test_a_saved_view_opens_its_content(app, saved, name):
    app.open(model.with_setting(model.load("figure-2"), "view", saved))
    assert (app.view.name, app.view.isVisible()) == (name, True)


def test_a_view_that_does_not_apply_stays_in_the_row_and_says_what_it_needs(app):
    row = app.window.workspaces.row
    assert app.click(row.tab("fixation")) is None
    assert not row.tab("fixation").entry.applies
    assert app.view.notice.isVisible() and "finite population" in app.view.notice.message.text()
    app.window.exports.copy_numbers()
    assert "finite population" in app.messages[0]
    assert app.click(app.view.notice.action) is not None
    assert row.tab("fixation").entry.applies
    app.document.undo()
    assert app.settle() is None and app.view.notice.isVisible()


def test_two_views_follow_an_edit_and_are_saved_with_the_cursor(app, tmp_path):
    workspaces = app.window.workspaces
    workspaces.show_beside("curves")
    app.workspace.cursor.move_to(7)
    app.set("learner.examples", 20)
    for view in (workspaces.panes.main, workspaces.panes.beside):
        assert view.isVisible()
        assert list(view.report().table.rows()) == list(report(app.study, view.name).table.rows())
    app.file = tmp_path / "s.toml"
    assert app.window.files.save()
    app.open("figure-3")
    assert (workspaces.panes.names, app.workspace.cursor.generation) == (["trajectory"], 0)
    app.window.files.open(app.file)
    assert (workspaces.panes.names, app.workspace.cursor.generation) == (["trajectory", "curves"], 7)


def test_a_copy_is_of_the_view_last_clicked(app):
    workspaces = app.window.workspaces
    workspaces.show_beside("curves")
    app.settle()
    for view in (workspaces.panes.main, workspaces.panes.beside):
        at = view.numbers.mapTo(app.window, view.numbers.rect().center())
        QTest.mouseClick(app.window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
        app.window.exports.copy_numbers()
        assert QApplication.clipboard().text().split("\t")[0] == view.report().table.columns[0]


def test_opening_the_second_view_exchanges_the_two(app):
    workspaces = app.window.workspaces
    app.click(workspaces.pair)
    assert not app.window.notes.isVisible()
    app.click(workspaces.row.tab("portrait"))
    assert workspaces.panes.names == ["portrait", "trajectory"]
    assert workspaces.panes.main.isVisible() and workspaces.panes.beside.isVisible()
    app.click(workspaces.pair)
    assert workspaces.panes.names == ["portrait"]
    assert app.window.notes.isVisible()
    assert not app.document.modified


def test_a_setting_is_dimmed_only_if_neither_view_reads_it(app):
    keys = ("learner", "examples")
    app.open("figure-7", "sweep")
    assert app.workspace.overridden(keys)
    app.window.workspaces.show_beside("trajectory")
    assert app.workspace.overridden(keys) is None
    app.window.workspaces.show_beside(None)
    assert app.workspace.overridden(keys)


def test_text_refused_by_a_second_view_is_still_found_once_that_is_closed(app):
    app.open("figure-2", "trajectory")
    app.window.workspaces.show_beside("map")
    app.view.boxes["a"].setFocus()
    app.qtbot.keyClicks(app.view.boxes["a"], "x")
    app.window.workspaces.show_beside(None)
    assert not app.window.door.passed("Save")
    assert app.view.name == "map"


def test_the_settings_can_be_put_away_and_their_refused_text_still_counts(app):
    width = app.view.width()
    app.type("learner.examples", "2.5")
    app.click(app.window.workspaces.settings_button)
    assert app.view.width() > width + 200
    assert not app.window.door.passed("Save")
    app.settle()
    assert app.control("learner.examples").isVisible()
    assert app.view.width() == width
