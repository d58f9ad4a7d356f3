"""Typing in the sheets of Languages: where it goes, how it is taken back, and what the cells then show."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.editor.choice_menu import ChoiceMenu
from model.study import edits

RULES = "parameters p q\nTop -> S VP\nVP -> V (O) | flip if p\nmay delete S | if q"


def red(page):
    return [cell.text for cell in page.cells.marked()]


def type_keys(app, sheet, text):
    """Into the selection as it is, beginning with the key that opens the cell."""
    app.qtbot.keyClicks(sheet, text[0])
    editor = sheet.indexWidget(sheet.currentIndex())
    for sign in text[1:]:
        app.qtbot.keyClicks(editor, sign)
    app.qtbot.keyClick(editor, Qt.Key.Key_Return)
    app.settle()


def test_undo_takes_back_refused_typing_before_the_edit_before_it(app, page):
    app.type_cell(page.sheet, 0, "Weight", "3")
    app.type_cell(page.sheet, 1, "Masks", "2")
    app.document.undo()
    assert (red(page), app.study.space.sentences[0].weight, page.problem.text()) == ([], 3, "")
    app.document.undo()
    app.document.redo()
    app.document.redo()
    assert (red(page), app.study.space.sentences[0].weight) == (["2"], 3)


def test_refused_typing_alone_can_be_undone_and_changes_no_study(app, page):
    app.type_cell(page.sheet, 1, "Masks", "2")
    assert app.window.menus.undo.isEnabled()
    assert not app.document.modified


def test_undoing_an_entry_takes_back_its_red_cells(app, page):
    before = app.study
    app.paste(page.sheet, "2\n3 *\n4\n5 *\n", 0, "Weight")
    assert red(page) == ["3 *", "5 *"]
    app.document.undo()
    assert (app.study, red(page), page.cells.rowCount()) == (before, [], 4)
    app.document.redo()
    assert [(cell.position, cell.text) for cell in page.cells.marked()] == [(1, "3 *"), (3, "5 *")]


def test_red_cells_are_discarded_by_escape_or_all_at_once(app, page):
    app.paste(page.sheet, "1 *\n2 *\n3 *\n", 0, "Weight")
    page.sheet.setFocus()
    app.qtbot.keyClick(page.sheet, Qt.Key.Key_Escape)
    assert (red(page), app.cell(page.sheet, 0, "Weight")) == (["2 *", "3 *"], "1")
    app.click(page.problem.discard)
    assert (red(page), page.problem.isVisible()) == ([], False)
    app.document.undo()
    assert red(page) == ["2 *", "3 *"]


def test_typing_over_everything_fills_only_like_columns_and_adds_no_row(app, page):
    page.sheet.select_rows([1], page.cells.headings.index("Weight"))
    page.sheet.selectAll()
    type_keys(app, page.sheet, "7")
    assert [(each.text, each.weight) for each in app.study.space.sentences] == [("a", 7), ("b", 7), ("c", 7)]
    page.sheet.select_rows([0], 1)
    page.sheet.selectAll()
    type_keys(app, page.sheet, "-")
    assert [app.study.space.masks_of(s) for s in range(3)] == [("00",)] * 3
    assert red(page) == []


def test_space_lists_a_parameters_values(app, page):
    for row in (0, 3):
        page.sheet.select_rows([row], 1)
        app.qtbot.keyClick(page.sheet, Qt.Key.Key_Space)
        assert isinstance(QApplication.activePopupWidget(), ChoiceMenu)
        QApplication.activePopupWidget().close()


def test_space_lists_them_after_tab_has_opened_the_cell(app, page):
    app.qtbot.keyClick(app.start_cell(page.sheet, 3, "Pattern", "d"), Qt.Key.Key_Tab)
    app.settle()
    app.qtbot.keyClick(page.sheet.indexWidget(page.sheet.currentIndex()), Qt.Key.Key_Space)
    app.pick("+p")
    assert app.study.space.condition_of(3) == "+p"


@pytest.mark.parametrize("text", ["+, -", "+/-", "- +", "- or +"])
def test_signs_typed_as_a_switchs_values_are_explained(app, page, text):
    before, parameters = app.study, app.page("parameters")
    app.type_cell(parameters.sheet, 0, "Values", text)
    assert (app.study, red(parameters)) == (before, [])
    assert parameters.news.isVisible() and "“p” already has" in parameters.news.message.text()


def test_keys_reach_what_can_be_edited_in_a_rule_space(app):
    app.open(model.loads(f'format = 1\n[space]\nrules = """{RULES}"""'))
    page = app.page("sentences")
    for heading in ("Weight", "Example"):
        page.sheet.select_rows([0], page.cells.headings.index(heading))
        type_keys(app, page.sheet, "25")
    first = app.study.space.sentences[0]
    assert (first.weight, first.example, page.problem.text()) == (25, "25", "")
    page.sheet.select_rows([0], 0)
    app.qtbot.keyClicks(page.sheet, "x")
    assert "The rules make this" in page.problem.text()


def test_generated_lists_are_condensed_and_stay_so_in_a_table(app):
    app.open(model.loads(f'format = 1\n[space]\nrules = """{RULES}"""'))
    page = app.page("sentences")
    for _ in range(2):
        rows = [app.study.space.sentence(text) for text in ("S V", "S O V")]
        shown = [[page.cells.shown(row, column) for column in range(1, 5)] for row in rows]
        assert shown == [["", "", "always", "[**]"], ["+", "", "+p", "[1*]"]]
        app.document.edit("Test", edits.as_table)


def test_typed_masks_stay_as_typed(app, page):
    app.type_cell(page.sheet, 0, "Masks", "11 or 10")
    assert page.cells.lines(0, 4) == ["[11]", "or [10]"]


@pytest.fixture
def counts(app, tmp_path):
    (tmp_path / "counts.csv").write_text("sentence,Old,Middle,New\nS V,40,55,90\nV S,30,12,0\n")
    (tmp_path / "counts.toml").write_text('format = 1\n[space]\nfile = "counts.csv"')
    app.open(model.load(tmp_path / "counts.toml"))


def test_an_imported_grid_has_a_line_for_each_sentence(app, counts):
    page = app.page("sentences")
    assert [page.cells.shown(row, 1) for row in range(2)] == ["", "Old, Middle"]
    assert page.cells.shown(0, 2) == "always"
    assert page.own_weights.isVisible()
    app.type_cell(page.sheet, 1, "Costs", "1 or 2")
    assert (app.study.space.masks_of(1), app.study.space.sentences[1].costs) == (("0", "1"), (1, 2))


def test_the_grid_shows_and_edits_grammars_own_weights(app, counts):
    grid, before = app.page("grid"), app.study

    def shown():
        return [[grid.cells.shown(row, column) for column in range(3)] for row in range(2)]

    assert shown() == [["40", "55", "90"], ["30", "12", ""]]
    app.click_cell(grid.sheet, 1, 1)
    assert app.study is before
    type_keys(app, grid.sheet, "105")
    grid.sheet.select_rows([1], 2)
    type_keys(app, grid.sheet, "10")
    assert shown() == [["40", "55", "90"], ["30", "105", "10"]]
    assert app.study.sources().speech.toarray()[2] == pytest.approx([0.9, 0.1])
    app.document.undo()
    app.document.undo()
    assert shown() == [["40", "55", "90"], ["30", "12", ""]]


def test_colag_has_its_weights_in_sight_and_its_published_ids(app):
    app.open(model.loads('format = 1\n[space]\nbuiltin = "colag"\n[population]\ngenerations = 1'))
    page = app.page("sentences")
    # In digits, since fonts differ. At 1280 pixels the sheet has room for about 120.
    weight = page.cells.headings.index("Weight")
    assert page.sheet.columnViewportPosition(weight) < 115 * page.fontMetrics().horizontalAdvance("0")
    page.notations.click()
    assert not page.sheet.isColumnHidden(page.cells.headings.index("Masks"))

    grammars = app.page("grammars")
    grammars.search.setText("611")
    assert app.cell(grammars.sheet, 0, "Name") == "English"
    assert grammars.cells.headerData(0, Qt.Orientation.Vertical) == "id 611"
