"""The views of One child, in the window."""

import pytest
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.charts.marks import percent
from langchange_gui.reports import Link
from langchange_gui.reports.chain import places_of_moves
from langchange_gui.widgets.card import GrammarCard
from model.study.view import CURSOR
from tests.studies import french, gibson_wexler, two_grammars


def test_one_choice_of_success_serves_every_view_once_it_is_made(app):
    app.open(french("Old French"))
    for name, counted in (("learnability", "the target alone"), ("rivals", "its equivalents too")):
        app.show(name)
        assert app.view.success.picker.currentText() == counted
    app.view.success.picker.picked.emit(2)
    successes = {target: share for target, share, *_ in app.show("learnability").aside.rows()}
    assert app.view.success.picker.currentText() == "its supersets too"
    assert successes["Old French"] == pytest.approx(1)


@pytest.mark.parametrize("name", ["graph", "matrix"])
def test_a_move_is_explained_when_it_is_clicked(app, name):
    report = app.open("figure-4", name)
    if name == "graph":
        assert report.chosen[1] == app.study.space.grammar("L5") and len(report.aside)
    places = places_of_moves(app.view.plot.chart).reshape(len(report.moves), -1, 2)[
        report.moves.index((2, 3))
    ]
    report = app.click_plot(*places[len(places) // 2])
    assert [row[0] for row in report.aside.rows()] == ["S V", "S V O", "S AUX V"]
    assert app.view.moves.currentText().startswith("L3 → L4")
    assert [row[0] for row in app.click(app.view.fates).aside.rows()] == ["L2", "L4", "L1", "L3"]
    app.click(app.view.why)
    assert (app.view.name, app.view.parameter.picker.currentText()[:3]) == ("flow", "+V2")


def test_stepping_through_a_life(app):
    rows = list(app.open(model.with_setting(app.study, "learner.start", "L8"), "life").table.rows())
    view, (first, change, *_) = app.view, [row[0] for row in rows if row[5] == "yes"]
    assert view.step == first
    app.click(view.skip)
    assert view.step == change == view.aside_sheet.currentIndex().row() + 1
    assert view.told.text().startswith(f"Sentence {change} is “{rows[change - 1][2]}”")
    app.click(view.onward)
    assert view.step == change + 1
    app.click_plot(40.2, 3)
    assert view.step == 40
    app.click_cell(view.aside_sheet, 9, 1)
    assert view.step == 10
    assert list(app.click(view.another).table.rows()) != rows


def test_a_link_opens_a_child_of_a_generation_who_ends_in_a_grammar(app):
    changes = [("view.learner.hears", "population"), ("view.learner.ends_in", "L4"), (CURSOR, 3)]
    app.workspace.open(Link("life", changes))
    report = app.settle()
    share = model.run(app.study).shares[4, 3]
    assert "the adults of generation 3" in report.summary
    assert f"{percent(share)} of such children end in L4" in report.summary
    assert report.telling.path[-1] == 3


def test_an_end_that_no_child_reaches_offers_any_child(app):
    app.open(model.with_setting(gibson_wexler("L5", examples="limit"), "view.learner.ends_in", "L8"), "life")
    assert "No child who hears only L5 ends in L8" in app.view.banner.message.text()
    assert len(app.click(app.view.banner.action).table) == 2000


def test_the_cursor_serves_a_child_who_hears_the_population_and_says_so_to_one_who_does_not(app):
    before = app.show("curves")
    app.workspace.cursor.move_to(7)
    assert app.settle().table is before.table and app.view.timeless.isVisible()
    assert "generation 7" in app.click(app.view.timeless.action).summary
    app.workspace.cursor.move_to(8)
    assert "generation 8" in app.settle().summary and not app.view.timeless.isVisible()


@pytest.mark.parametrize(("kind", "instead"), [("selectional", "advantages"), ("batch", "life")])
def test_a_learner_with_no_chain_is_offered_another_view(app, kind, instead):
    assert app.open(two_grammars(0.5, 0.6, kind=kind), "graph") is None
    assert app.view.notice.need.view == instead
    assert len(app.show("life").table) > 100


def test_the_comparing_views_open_cards(app):
    app.open("figure-4", "contrast")
    app.click(app.view.cards[1])
    card = QApplication.activePopupWidget()
    assert isinstance(card, GrammarCard)
    card.hide()
    text = app.view.report().table.cell(0, 0)
    app.view.sheet.entered_row.emit(0)
    menu, space = QApplication.activePopupWidget(), app.study.space
    having = [space.title(g) for g in range(8) if space.sentence(text) in space.languages.of(g)]
    assert [action.text() for action in menu.actions()] == having
    menu.close()
