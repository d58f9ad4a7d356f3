"""Building a theory in its own terms, from New, without typing a bit."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.widgets.card import GrammarCard
from langchange_gui.window.starts import Starts


def begin(app, start):
    app.window.new_study(start)
    app.settle()
    return app.window.editor


def keys(app, text):
    """Into whatever has the keyboard."""
    for key in text:
        named = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key)
        app.qtbot.keyClick(QApplication.activePopupWidget() or QApplication.focusWidget(), named)
        QApplication.processEvents()
    return app.settle()


def red(page):
    return {(cell.position, page.cells.headings[cell.column]): cell.cause for cell in page.cells.marked()}


@pytest.mark.parametrize("start", ["two-grammars", "word-order", "rules", "gibson-wexler", "clark-roberts"])
def test_each_start_shows_a_change_at_once(app, monkeypatch, start):
    monkeypatch.setattr(Starts, "exec", lambda dialog: dialog.buttons[start].click() or dialog.result())
    app.window.choose_start()
    report = app.settle()
    shares = np.array(list(report.table.rows()))[:, 1:]
    assert app.window.editor.isVisible()
    assert np.abs(shares[-1] - shares[0]).max() > 0.5
    assert not app.view.banner.isVisible()
    assert not app.document.modified


def test_a_table_start_imports_and_a_cancelled_one_changes_nothing(app, monkeypatch):
    before = app.study
    app.window.new_study("file")
    assert (app.study, app.window.workspaces.current) == (before, "population")
    table = model.load("figure-11")
    monkeypatch.setattr(app.window.tables, "import_file", lambda: app.window.files.adopt(table))
    app.window.new_study("file")
    assert (app.study, app.window.workspaces.current) == (table, "languages")


def test_the_loss_of_verb_second_with_a_rate_of_pro_drop(app):
    begin(app, "two-grammars")
    grammars = app.page("grammars")
    keys(app, "V2\nSVO\n")
    assert (app.study.space.labels, red(grammars)) == (("V2", "SVO"), {})
    page = app.page("sentences")
    app.click_cell(page.sheet, 0, "Pattern")
    keys(app, "S V\nX V S\nX S V\nX V\n")
    app.type_cell(page.sheet, 1, "Weight", "30 * (1 - drop)")
    assert "“drop” = 0.5 is a new rate" in page.news.message.text()
    assert page.news.isVisible()
    app.type_cell(page.sheet, 2, "Weight", "20")
    app.type_cell(page.sheet, 3, "Weight", "30 * drop")

    (rate,) = app.window.workspaces.languages.rates.rows
    assert rate.slider.visibleRegion().boundingRect() == rate.slider.rect()

    # Each generation multiplies the odds of SVO by the ratio of the two grammars' advantages.
    for drop in (0.1, 0.6):
        rate.box.selectAll()
        app.qtbot.keyClicks(rate.box, f"{drop}\r")
        ratio = (20 / (90 + 30 * drop)) / (0.3 * (1 - drop))
        _, v2, svo = list(app.settle().table.rows())[10]
        assert svo / v2 == pytest.approx(ratio**10 / 99)
    swept = app.click(rate.sweep)
    assert (app.view.name, swept.table.columns[0]) == ("sweep", "rates.drop")


def test_the_three_way_word_order_by_clicks(app):
    begin(app, "empty")
    parameters = app.page("parameters")
    app.click_cell(parameters.sheet, 0, "Name")
    keys(app, "order\tSOV, SVO, VSO\nV2\n")
    app.type_cell(parameters.exclusions.sheet, 0, 0, "VSO and +V2")
    sheet = app.page("sentences").sheet
    app.click_cell(sheet, 0, "Pattern")
    keys(app, "S O V\nS V O\nV S O\nX V S O\nX S V O\nS Aux O V\n")
    otherwise = ("Or else, as an alternative", "or +V2")
    clicks = [
        ("SOV", ["−V2"]),
        ("SVO", otherwise),
        ("VSO", ["−V2"]),
        ("VSO", otherwise),
        ("SVO", ["−V2"]),
        ("SOV", ["+V2"]),
    ]
    for row, (order, v2) in enumerate(clicks):
        app.choose(sheet, row, "order", order)
        app.choose(sheet, row, "V2", *v2)
    app.type_cell(sheet, 3, "Weight", "0.5")
    app.set("learner.examples", 20)
    rows = list(app.set("population.start", {"SOV +V2": 1}).table.rows())
    assert rows[1][1:] == pytest.approx([0, 0.710168, 0.079834, 0.130420, 0.079578], abs=1e-6)
    assert rows[5][1:] == pytest.approx([0, 0.592363, 0.119529, 0.189620, 0.098488], abs=1e-6)
    assert app.cell(sheet, 1, "Grammars") == "SOV +V2, SVO −V2, SVO +V2"


@pytest.mark.parametrize("way", ["Name", "Bits", "button"])
def test_a_grammar_called_stage_4(app, way):
    begin(app, "two-grammars")
    page = app.page("grammars")
    if way == "button":
        app.click(page.buttons["Add"])
        keys(app, "Stage 4\n")
    else:
        app.type_cell(page.sheet, 2, way, "Stage 4")
    assert (app.study.space.labels, red(page)) == (("Old", "New", "Stage 4"), {})
    sheet = app.page("sentences").sheet
    app.choose(sheet, 2, "grammar", "not Old")
    assert [app.cell(sheet, row, "Grammars") for row in range(3)] == ["all", "Old", "New, Stage 4"]


def test_one_alternative_is_changed_or_removed_where_it_is_clicked(app):
    sheet = begin(app, "word-order").sentences.sheet
    assert sheet.rowHeight(1) > 1.5 * sheet.rowHeight(0)
    app.choose(sheet, 1, "order", "not VSO", line=1)
    assert app.cell(sheet, 1, "Condition") == "order=SVO or order!=VSO and +V2"
    assert app.cell(sheet, 1, "Masks") == "[1*] or [01] or [11]"
    app.choose(sheet, 1, "V2", "Remove this alternative", line=0)
    assert app.cell(sheet, 1, "Condition") == "order!=VSO and +V2"
    assert sheet.rowHeight(1) == sheet.rowHeight(0)


def test_values_are_chosen_by_space_and_typed_over_a_menu(app):
    sheet = begin(app, "word-order").sentences.sheet
    sheet.select_rows([1], 2)
    keys(app, " ")
    app.pick("Alternative 1", "−V2")
    assert app.cell(sheet, 1, "V2") == "− | +"
    app.click_cell(sheet, 2, "order")
    app.qtbot.keyClick(QApplication.activePopupWidget(), "s")
    app.qtbot.keyClicks(sheet.indexWidget(sheet.currentIndex()), "vo\r")
    app.settle()
    assert app.cell(sheet, 2, "Condition") == "order=SVO"


@pytest.mark.parametrize("column", ["Condition", "Masks"])
@pytest.mark.parametrize("text", ["+V2 and order!=SOV", "11", "[11] or [21]"])
def test_words_and_masks_go_in_either_column(app, column, text):
    sheet = begin(app, "word-order").sentences.sheet
    app.type_cell(sheet, 0, column, text)
    assert app.cell(sheet, 0, "Grammars") == "SVO +V2"


def test_a_copied_row_pastes_whole_and_cells_that_disagree_turn_red(app):
    page = begin(app, "word-order").sentences
    page.sheet.selectRow(3)
    page.sheet.copy()
    copied = QApplication.clipboard().text()
    app.paste(page.sheet, copied.replace("X V S O", "new"), 6, 0)
    old, new = app.study.space.sentences[3], app.study.space.sentences[6]
    assert (new, red(page)) == (old._replace(text="new"), {})
    app.paste(page.sheet, "other\tSOV\t\tVSO\n", 7, 0)
    assert app.cell(page.sheet, 7, "Grammars") == "VSO −V2"
    assert red(page) == {(7, "order"): "this disagrees with the condition in its row"}


def test_a_slip_under_a_parameter_keeps_a_new_sentence_from_every_grammar(app):
    page = begin(app, "word-order").sentences
    keys(app, "O V S\tOVS\n")
    assert (app.cell(page.sheet, 6, "Grammars"), list(red(page))) == ("none", [(6, "order")])
    app.type_cell(page.sheet, 6, "order", "VSO")
    assert (app.cell(page.sheet, 6, "Grammars"), red(page)) == ("VSO −V2", {})


def test_a_bad_formula_makes_no_rate_and_a_mistyped_rate_goes_with_its_formula(app):
    page = begin(app, "word-order").sentences
    app.paste(page.sheet, "drop - 1\n1 - dorp\n2 *\n", 0, "Weight")
    assert list(app.study.rates) == ["fronting", "dorp"]
    assert "below zero" in red(page)[0, "Weight"]
    assert "at character" in red(page)[2, "Weight"]
    app.type_cell(page.sheet, 1, "Weight", "1 - drop")
    assert list(app.study.rates) == ["fronting", "drop"]
    app.set("input.weights", {"SVO -V2": {"S V O": "drop"}})
    app.type_cell(page.sheet, 1, "Weight", "1")
    assert list(app.study.rates) == ["fronting", "drop"]


def test_a_weight_that_was_only_a_rate_becomes_a_number_when_that_is_removed(app):
    begin(app, "word-order")
    app.click(app.window.workspaces.languages.rates.rows[0].remove)
    assert app.study.space.sentences[3].weight == 0.5


def test_parameters_take_glosses_and_dependence_with_errors_in_place(app):
    begin(app, "word-order")
    page = app.page("parameters")
    app.paste(page.sheet, "pro-drop\t\tnull subjects\t+: allowed\nexpletives\tone\t\t\t-pro-drop\n", 2, 0)
    drop, expletives = app.study.space.parameters[2:]
    assert (drop.gloss, drop.glosses, expletives.only_if) == ("null subjects", ("", "allowed"), "-pro-drop")
    assert (app.study.space.size, list(red(page))) == (15, [(3, "Values")])
    app.type_cell(page.sheet, 0, "Only if", "+V2")
    assert "above it" in red(page)[0, "Only if"]
    app.type_cell(page.sheet, 0, "Values", "OV, SVO, VSO, VOS")
    assert app.cell(app.page("sentences").sheet, 0, "order") == "OV"


def test_exclusions_are_rows_and_ask_before_taking_the_start(app):
    begin(app, "word-order")
    page = app.page("parameters").exclusions
    app.paste(page.sheet, "+V3\nSOV and -V2\n", 1, 0)
    assert [app.cell(page.sheet, row, 0) for row in range(3)] == [
        "order=VSO and +V2",
        "order=SOV and -V2",
        "+V3",
    ]
    assert "V3" in str(app.window.door.refusals()[0])
    app.type_cell(page.sheet, 2, 0, "SVO")
    assert (app.study.space.size, len(app.messages)) == (4, 1)
    page.sheet.select_rows([0])
    page.sheet.clear()
    assert app.study.space.size == 5


def test_in_a_rule_space_only_what_the_rules_do_not_make_can_be_changed(app):
    begin(app, "rules")
    before, page = app.study, app.page("sentences")
    assert app.window.editor.lock.isVisible()
    page.sheet.select_rows([0], 0)
    keys(app, "x")
    assert "under Rules" in page.problem.text()
    grid = app.page("grid")
    app.click_cell(grid.sheet, 0, 0)
    assert "under Rules" in grid.problem.text()
    parameters = app.page("parameters")
    app.paste(parameters.sheet, "a\tb, c\n", 0, 0)
    assert "under Rules" in parameters.problem.text()
    assert app.study is before
    app.paste(app.page("sentences").sheet, "she sleeps\tshort\t2 * rare\n", 0, "Example")
    app.type_cell(app.page("grammars").sheet, 0, "Name", "English")
    sentence = app.study.space.sentences[0]
    assert (sentence.example, sentence.tags, sentence.weight) == ("she sleeps", ("short",), "2 * rare")
    assert (app.study.space.name(0), app.study.space.rules) == ("English", before.space.rules)


def test_a_grammar_that_is_found_is_the_one_that_is_named(app):
    app.open("figure-11")
    page = app.page("grammars")
    page.search.setText("+agreement +government +clitics -V2")
    app.type_cell(page.sheet, 1, "Name", "Middle French")
    assert list(page.cells.rows) == [0b11100, 0b11110]
    assert app.study.space.named["Middle French"] == 0b11110


def test_the_card_opens_from_a_cell_a_heading_and_a_row_number(app):
    def card():
        popup = QApplication.activePopupWidget()
        assert isinstance(popup, GrammarCard)
        heading = popup.page.toPlainText().splitlines()[0]
        popup.close()
        return heading

    sheet = begin(app, "word-order").sentences.sheet
    app.choose(sheet, 1, "Grammars", "SVO −V2")
    assert "SVO −V2" in card()
    header = app.page("grid").sheet.horizontalHeader()
    app.click(header.viewport(), QPoint(header.sectionViewportPosition(4) + 10, 10))
    assert "VSO −V2" in card()
    page = app.page("grammars")
    page.search.setText("+V2")
    app.click(page.sheet.verticalHeader().viewport(), QPoint(10, 10))
    assert "SOV +V2" in card()


def test_colag_stays_readable_as_it_scrolls_across(app):
    begin(app, "colag")
    page = app.page("sentences")
    sheet, last = page.sheet, len(app.study.space.texts) - 1
    sheet.select_rows([last], 0)
    assert sheet.viewport().rect().contains(sheet.visualRect(sheet.currentIndex()))
    assert sheet.rowHeight(last) > 1.5 * sheet.fontMetrics().height()  # its pattern is wrapped
    page.notations.click()
    sheet.select_rows([40_000], sheet.cells.headings.index("Weight"))
    assert sheet.horizontalScrollBar().value() > 0
    sheet.select_rows([40_000], 3)
    assert sheet.columnViewportPosition(3) >= sheet.columnWidth(0)
