"""The switch between workspaces, and what must work in each."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.window.main_window import MainWindow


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
