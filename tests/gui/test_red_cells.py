"""Text that a table refuses stays with its own row and column until it is mended."""

from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.widgets.communities import CommunityModel
from model.study import edits

PATTERN, P, Q, CONDITION, MASKS, GRAMMARS, EXAMPLE, TAGS, WEIGHT = range(9)


def red(page):
    return [(cell.position, cell.column, cell.text) for cell in page.cells.marked()]


def press(page, row, button):
    page.sheet.select_rows([row])
    page.buttons[button].click()


def test_a_red_cell_stays_with_its_row(app, page):
    app.type_cell(page.sheet, 1, WEIGHT, "2 *")
    press(page, 2, "↑")
    assert red(page) == [(2, WEIGHT, "2 *")]
    press(page, 0, "Add")
    assert red(page) == [(3, WEIGHT, "2 *")]
    press(page, 0, "Remove")
    app.type_cell(page.sheet, 2, PATTERN, "renamed")
    assert red(page) == [(2, WEIGHT, "2 *")]
    for _ in range(4):
        app.document.undo()
    assert (app.study.space.texts, red(page)) == (("a", "b", "c"), [(1, WEIGHT, "2 *")])
    press(page, 1, "Remove")
    assert red(page) == []
    app.document.undo()
    assert red(page) == [(1, WEIGHT, "2 *")]


def test_a_red_mask_outlasts_changes_to_the_parameters_on_another_tab(app, page):
    app.type_cell(page.sheet, 0, MASKS, "1*0")
    parameters = app.page("parameters")
    press(parameters, 0, "Add")
    press(parameters, 0, "↓")
    assert red(app.page("sentences")) == [(0, MASKS + 1, "1*0")]
    app.choose(page.sheet, 0, "q", "+q")  # the masks are now given in another way
    assert red(page) == []


def test_a_red_tick_stays_with_its_grammar(app, page):
    grid = app.page("grid")
    app.paste(grid.sheet, "maybe", 0, 0b01)
    app.document.edit("Test", lambda study: edits.reorder_parameters(study, [1, 0]))
    assert red(grid) == [(0, 0b10, "maybe")]
    app.document.edit("Test", edits.add_parameter)
    app.document.edit("Test", lambda study: edits.keep_grammars(study, [0b100, 0b111]))
    assert red(grid) == [(0, 0, "maybe")]


def test_a_red_cell_stays_with_its_communities(app):
    app.open("figure-3")
    app.set("communities", {"a": {}, "b": {}, "c": {}})
    app.window.workspaces.show_view("spread")
    app.type_cell(app.view.matrix, 1, 4, "lots")
    app.view.cells.remove([0])
    app.type_cell(app.view.matrix, 1, 0, "d")
    assert [str(refusal) for refusal in app.window.door.refusals()] == [
        'Who hears whom, row 1, d: “lots” ("lots" is not a number)'
    ]


def test_refused_new_rows_all_stay_on_show(app, page):
    app.document.edit("Test", lambda study: edits.keep_grammars(study, [0]))
    grammars = app.page("grammars")
    app.paste(grammars.sheet, "2\n01\n3\tLatin\n", 1, "Bits")
    shown = [
        [grammars.cells.text(row, column) for column in (1, 2)] for row in range(grammars.cells.rowCount())
    ]
    assert shown == [["[00]", ""], ["[01]", ""], ["2", ""], ["3", "Latin"]]
    app.type_cell(grammars.sheet, 3, "Bits", "11")
    assert red(grammars) == [(3, 1, "2")]
    assert app.study.space.name(2) == "Latin"


def test_a_bad_mask_does_not_change_a_sentence_that_every_grammar_has(app, page):
    before = app.study
    app.type_cell(page.sheet, 1, MASKS, "1")
    assert app.study is before
    app.type_cell(page.sheet, 3, PATTERN, "d")
    app.type_cell(page.sheet, 3, MASKS, "**")
    app.type_cell(page.sheet, 3, MASKS, "2")
    assert app.study.space.masks_of(3) == ("**",)


def test_a_new_sentence_with_a_bad_mask_is_not_saved_unasked(app, page, tmp_path):
    app.file = tmp_path / "s.toml"
    app.type_cell(page.sheet, 3, PATTERN, "d")
    app.start_cell(page.sheet, 3, MASKS, "1")
    assert not app.window.files.save()
    assert "row 4, Masks: “1”" in app.messages[0]
    assert "no grammar has the sentence" in app.messages[0]
    app.type_cell(page.sheet, 3, MASKS, "10")
    app.document.undo()  # back to no mask, and so to the question
    assert not app.window.files.save()
    assert not app.file.exists()
    app.answers = [QMessageBox.StandardButton.Ignore]
    assert app.window.files.save()
    assert model.load(app.file).space.masks_of(3) == ()


def test_going_to_mend_a_cell_brings_it_into_view(app, page):
    app.type_cell(page.sheet, 2, WEIGHT, "2 *")
    page.search.setText("a")
    app.type("learner.examples", "8")
    assert list(page.cells.rows) == [0]
    app.page("grid")
    app.window.workspaces.go_to("population")
    assert not app.window.close()
    current = page.sheet.currentIndex()
    assert (page.isVisible(), current.data(), current.row()) == (True, "2 *", 2)


def test_a_cell_being_typed_goes_into_its_own_row_when_that_is_moved(app, page):
    app.start_cell(page.sheet, 0, EXAMPLE, "of a")
    page.buttons["↓"].click()
    assert [(s.text, s.example) for s in app.study.space.sentences[:2]] == [("b", ""), ("a", "of a")]


def test_pasted_cells_that_do_not_fit_are_counted(app, page):
    app.paste(page.sheet, "2\t\tlost\n3\t\tlost too\n", 0, WEIGHT)
    assert "no room for 2" in page.problem.text()
    assert app.study.space.sentences[1].weight == 3


def test_a_repeated_pattern_goes_in_once_the_other_row_gives_it_up(app, page):
    app.type_cell(page.sheet, 0, PATTERN, "c")
    app.type_cell(page.sheet, 1, PATTERN, "other")
    assert (app.study.space.texts, red(page)) == (("a", "other", "c"), [(0, PATTERN, "c")])
    app.type_cell(page.sheet, 2, PATTERN, "a")
    assert (app.study.space.texts, red(page)) == (("c", "other", "a"), [])
    app.document.undo()
    assert (app.study.space.texts, red(page)) == (("a", "other", "c"), [(0, PATTERN, "c")])


def test_so_does_a_grammars_name(app):
    page = app.page("grammars")
    name = page.cells.headings.index("Name")
    app.type_cell(page.sheet, 0, name, "L3")
    app.type_cell(page.sheet, 1, name, "Other")
    assert (app.study.space.labels[:3], red(page)) == (("L1", "Other", "L3"), [(0, name, "L3")])
    app.type_cell(page.sheet, 2, name, "Third")
    assert (app.study.space.labels[:3], red(page)) == (("L3", "Other", "Third"), [])


def test_a_repeated_pattern_goes_in_once_the_other_row_is_removed(app, page):
    app.type_cell(page.sheet, 2, PATTERN, "a")
    app.type_cell(page.sheet, 1, WEIGHT, "2 *")
    press(page, 0, "Remove")
    assert (app.study.space.texts, red(page)) == (("b", "a"), [(0, WEIGHT, "2 *")])
    assert app.study.space.masks_of(1) == ("*1",)
    app.document.undo()
    assert app.study.space.texts == ("a", "b", "c")
    assert red(page) == [(1, WEIGHT, "2 *"), (2, PATTERN, "a")]
    app.document.redo()
    assert (app.study.space.texts, red(page)) == (("b", "a"), [(0, WEIGHT, "2 *")])


def test_a_repeat_stays_red_when_some_other_row_is_removed(app, page):
    app.type_cell(page.sheet, 2, PATTERN, "a")
    press(page, 1, "Remove")
    assert (app.study.space.texts, red(page)) == (("a", "c"), [(1, PATTERN, "a")])


def test_a_repeated_name_of_a_parameter_goes_in_once_it_is_free(app, page):
    parameters = app.page("parameters")
    app.type_cell(parameters.sheet, 0, "Name", "q")
    assert red(parameters) == [(0, 0, "q")]
    app.type_cell(parameters.sheet, 1, "Name", "r")
    assert (app.study.space.parameter_names, red(parameters)) == (("q", "r"), [])
    app.type_cell(parameters.sheet, 1, "Name", "q")
    parameters.ask_value = lambda parameter: 0
    press(parameters, 0, "Remove")
    assert (app.study.space.parameter_names, red(parameters)) == (("q",), [])


def test_a_repeated_name_of_a_community_goes_in_once_it_is_free(app):
    app.set("communities", {"a": {"start": "L1"}, "b": {}})
    cells = CommunityModel(app.document)
    cells.refresh()
    cells.enter({(0, 0): "b"})
    assert len(cells.marked()) == 1
    cells.enter({(1, 0): "c"})
    assert (list(app.study.communities), cells.marked()) == (["b", "c"], [])
    cells.enter({(0, 0): "c"})
    cells.enter({(1, 0): "b"})
    assert (list(app.study.communities), cells.marked()) == (["c", "b"], [])
