import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

import model
from langchange_gui.editor.grammars import BITS, NAME, RELATIONS


def click_cell(app, table, row, column):
    index = table.model().index(row, column)
    table.scrollTo(index)
    return app.click(table.viewport(), table.visualRect(index).center())


def test_masks_and_grid_follow_each_other_and_move_the_curves(app):
    app.open("figure-11")
    grid = app.page("grid")
    for grammar in (0b10010, 0b10110, 0b11010, 0b11110):
        report = click_cell(app, grid.sheet, 8, grammar)
    assert report.table.cell(20, 1 + 0b11110) == pytest.approx(0.157, abs=5e-4)
    sentences = app.page("sentences")
    assert app.cell(sentences.sheet, 8, "Masks") == "[*1*11] or [10*10] or [11*1*]"
    app.type_cell(sentences.sheet, 8, "Masks", "0000*")
    assert [app.page("grid").cells.text(8, g) for g in range(3)] == ["x", "x", ""]


def test_a_new_sentence_with_a_mistyped_mask_is_in_no_language(app):
    app.open("figure-11")
    page = app.page("sentences")
    app.type_cell(page.sheet, 9, 0, "V O")
    app.type_cell(page.sheet, 9, "Masks", "10")
    assert not app.study.space.masks_of(9)
    app.type_cell(page.sheet, 9, "Masks", "10***")
    assert list(app.study.space.masks_of(9)) == ["10***"]


def test_a_mask_is_clicked_through_any_1_and_0(app):
    app.open("figure-11")
    sheet = app.page("sentences").sheet
    seen = []
    for entry in ("+agreement", "−agreement", "any"):
        app.choose(sheet, 0, "agreement", entry)
        seen += app.study.space.masks_of(0)
    assert seen == ["11**1", "01**1", "*1**1"]


def test_a_pasted_block_is_one_step_and_only_its_bad_cells_are_held_back(app):
    app.open("figure-11")
    before, page = app.study, app.page("sentences")
    app.paste(page.sheet, "'=A1\t1****\t\tx, y\t0,5\r\n\t\r\n<V2>\t12\r\nS V O\t0****\r\n", 9, 0)
    added = app.study.space.sentences[9:]
    assert (added[0].text, added[0].tags, added[0].weight) == ("=A1", ("x", "y"), 0.5)
    assert [added[1].text, len(added)] == ["<V2>", 3]
    assert (app.cell(page.sheet, 10, "Masks"), page.cells.text(11, 0)) == ("12", "S V O")
    assert "Row 11, Masks" in page.problem.text()
    page.sheet.select_rows([9])
    page.sheet.copy()
    assert QApplication.clipboard().text() == "'=A1\n"
    app.document.undo()
    assert app.study == before


def test_typing_fills_every_selected_cell_that_the_filter_shows(app):
    app.open("figure-11")
    page = app.page("sentences")
    page.search.setText("wh")
    page.sheet.select_rows([0, 1], page.cells.headings.index("Tags"))
    page.sheet.fill("question")
    assert [s.text for s in app.study.space.sentences if s.tags] == ["wh V S O", "wh V s O"]
    app.window.workspaces.go_to("population")
    assert app.window.distribution.tags.list.bars.labels == ("question",)


def test_a_space_from_nothing(app):
    app.window.new_study()
    parameters = app.page("parameters")
    app.type_cell(parameters.sheet, 0, 0, "head")
    app.type_cell(parameters.sheet, 1, 0, "V2")
    app.paste(app.page("sentences").sheet, "O V\t0*\nV O\t1*\nX V S\t*1\n", 0, 0)
    grammars = app.page("grammars")
    app.type_cell(grammars.sheet, 3, NAME, "Norse")
    assert grammars.cells.text(2, RELATIONS) == "subset of Norse"
    assert app.view.report().table.columns == ["generation", "[00]", "[01]", "[10]", "Norse"]
    grammars.sheet.select_rows([0])
    grammars.remove()
    assert app.study.space.listed == (1, 2, 3)
    app.type_cell(grammars.sheet, 3, BITS, "00")
    assert app.study.space.listed == (1, 2, 3, 0)


def test_moving_and_removing_parameters(app, monkeypatch):
    page, before = app.page("parameters"), model.run(app.study).shares
    page.sheet.select_rows([2])
    page.move_up()
    assert app.study.space.parameter_names == ("Spec", "V2", "Comp")
    assert model.run(app.study).shares == pytest.approx(before)
    monkeypatch.setattr(page, "ask_value", lambda name: 0)
    app.answers = [QMessageBox.StandardButton.Discard]  # of the goal, which is about V2
    page.remove()
    assert app.study.space.labels == ("L1", "L3", "L5", "L7")


def test_flags(app):
    app.open("figure-11")
    cells = app.page("grammars").cells
    assert cells.text(0, RELATIONS) == "silent"
    same, *wider = map(app.study.space.label, (0b01011, 0b01111, 0b11111))
    assert cells.text(0b11011, RELATIONS) == f"equivalent to {same}; subset of {', '.join(wider)}"
    assert "silent: 6" in app.window.editor.summary.text()


def test_new_rows_are_typed_with_tab_and_enter_alone(app, qtbot):
    app.window.new_study()
    app.settle()
    for key in "O V\t-\nV O\t\t\t1\tlee libros\n":
        qtbot.keyClick(
            QApplication.focusWidget(), {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key)
        )
        app.settle()
    space = app.study.space
    assert [(s.text, *space.masks_of(k), s.example) for k, s in enumerate(space.sentences)] == [
        ("O V", "0", ""),
        ("V O", "1", "lee libros"),
    ]
