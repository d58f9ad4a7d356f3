"""Rates, formulas, conditions and the grammar card, in the window."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

import model
from langchange_gui.panels.rates import RatesPanel
from langchange_gui.widgets.card import GrammarCard
from langchange_gui.widgets.speakers import ConditionDialog
from tests.studies import study_of

KEY = Qt.Key


def theory(**more):
    sentences = [
        {"text": "S V O", "when": "always", "weight": "4 * (1 - drop)"},
        {"text": "V O", "when": "+pro-drop", "weight": "4 * drop", "tags": ["null"]},
        {"text": "X V S", "when": "order=VSO", "weight": "fronting"},
        {"text": "X S V", "when": "order!=VSO", "example": "<b>then</b> she left"},
    ]
    parameters = [{"name": "order", "values": ["SOV", "SVO", "VSO"]}, "pro-drop"]
    space, rates = (
        {"parameters": parameters, "sentences": sentences},
        {"drop": 0.25, "fronting": 8, "spare": 1},
    )
    return study_of({"space": space, "rates": rates, "learner": {"examples": 8}, **more})


def rates(app):
    return next(panel for panel in app.window.findChildren(RatesPanel) if panel.isVisible())


def enter(app, box, text):
    box.selectAll()
    app.qtbot.keyClicks(box, text)
    app.qtbot.keyClick(box, KEY.Key_Return)
    app.settle()


def type_weight(app, bars, row, text):
    bars.model().setData(bars.model().index(row, 1), text)
    app.settle()


def test_a_rates_slider_spans_what_the_weights_allow_and_holds_still(app):
    app.open(theory())
    drop, fronting, spare = rates(app).rows
    list(app.drag(drop.slider, QPoint(90, 8), QPoint(900, 8)))
    assert app.study.rates["drop"] == 1
    seen = [
        app.study.rates["fronting"]
        for _ in app.drag(fronting.slider, *(QPoint(x, 8) for x in (60, 900, 0, 901)))
    ]
    assert seen == [8, 0, 8]
    app.document.undo()
    assert app.study == theory()
    assert (drop.slider.isEnabled(), spare.slider.isEnabled(), spare.sweep.isEnabled()) == (
        True,
        False,
        False,
    )
    enter(app, drop.box, "1.5")
    assert (drop.box.text(), drop.problem.isVisible(), app.study.rates["drop"]) == ("1.5", True, 0.25)
    enter(app, drop.box, "40%")
    assert (drop.box.text(), drop.problem.isVisible()) == ("0.4", False)


def test_rates_are_added_renamed_and_removed_without_changing_the_run(app):
    before = list(app.open(theory()).table.rows())
    panel = rates(app)
    enter(app, panel.rows[0].title, "fronting")
    assert "taken" in panel.rows[0].problem.text()
    enter(app, panel.rows[0].title, "null subjects")
    assert app.study.space.sentences[1].weight == "4 * null subjects"
    panel.rows[1].remove.click()
    panel.add.click()
    assert [row.name for row in panel.rows if row.isVisible()] == ["null subjects", "spare", "rate1"]
    assert list(app.settle().table.rows()) == before


def test_sweep_this_shows_a_run_for_each_value(app):
    app.open(theory())
    rates(app).rows[0].sweep.click()
    found = app.settle()
    assert [mark.label for mark in found.chart.legend][::5] == ["0", "0.5", "1"]
    half = model.run(model.with_setting(theory(), "rates.drop", 0.5)).shares
    assert found.chart.legend[5].y == pytest.approx(half @ app.study.space.matching(found.speakers))
    rates(app).rows[0].sweep.click()
    assert len(app.study.sweeps) == 1


def test_a_new_sweep_and_a_new_event_begin_with_a_rate(app):
    assert app.open(theory(), "sweep").table.columns[0] == "rates.drop"
    app.window.population.events.add.click()
    assert [event.path for event in app.study.events.values()] == ["rates.drop"]


def test_a_formula_shows_its_value_and_outlasts_drags_keys_and_an_unconfirmed_reset(app):
    app.open(theory())
    weights = app.window.distribution.weights
    bars = weights.list
    assert (bars.bars.formula(0), bars.bars.values.tolist()) == ("4 * (1 - drop)", [3, 1, 8, 1])
    app.set("rates.drop", 0.5)
    assert bars.bars.values.tolist() == [2, 2, 8, 1]
    before, cell = app.study, bars.visualRect(bars.model().index(0, 1))
    list(app.drag(bars.viewport(), cell.topLeft() + QPoint(9, 5), cell.topLeft() + QPoint(30, 5)))
    assert bars.indexWidget(bars.currentIndex()).text() == "4 * (1 - drop)"
    bars.take_in()
    app.qtbot.keyClick(bars, KEY.Key_Right)
    app.answers = [QMessageBox.StandardButton.Cancel]
    weights._even.click()
    assert "S V O" in app.messages[-1]
    assert app.study == before


def test_formulas_are_typed_for_sentences_tags_and_one_grammar(app):
    app.open(theory())
    weights, tags = app.window.distribution.weights, app.window.distribution.tags
    type_weight(app, weights.list, 3, "2 * dorp")
    assert app.study.rates["dorp"] == 0.5
    type_weight(app, weights.list, 3, "2 * drop")
    assert (app.study.space.sentences[3].weight, "dorp" in app.study.rates) == ("2 * drop", False)
    for refused in ("drop - 1", "2 *"):
        type_weight(app, weights.list, 3, refused)
        assert [each.text for each in weights.list.refusals()] == [refused]
    type_weight(app, weights.list, 3, "3")
    type_weight(app, tags.list, 0, "1 + drop")
    assert (app.study.input.tags, tags.list.bars.values[0]) == ({"null": "1 + drop"}, 1.25)
    weights.speakers.picked.emit(1)
    app.settle()
    type_weight(app, weights.list, 0, "fronting / 2")
    assert app.study.input.weights == {"order=SOV and -pro-drop": {"S V O": "fronting / 2"}}
    assert weights.list.bars.values[0] == 4


def card_text(app):
    app.settle()
    card = app.window.findChild(GrammarCard)
    assert card.isVisible()
    return card.page.toPlainText()


def test_the_card_opens_from_a_key_a_slider_a_curve_and_its_label(app):
    plot, bars, before = app.view.plot, app.control("population.start").list, app.study
    app.qtbot.keyClick(plot.legend.keys[4], KEY.Key_Question)
    assert card_text(app).startswith("L5 · SVO −V2 · like English")
    card = app.window.findChild(GrammarCard)
    for key, title in [(KEY.Key_Tab, "L5"), (KEY.Key_Return, "L1"), (KEY.Key_Backspace, "L5")]:
        app.qtbot.keyClick(card.page, key)
        assert card_text(app).startswith(title)
    app.qtbot.keyClick(card.page, KEY.Key_Escape)
    assert not card.isVisible()

    app.click(bars.viewport(), bars.visualRect(bars.model().index(2, 0)).center())
    assert card_text(app).startswith("L3")
    card.close()
    on_curve = plot.canvas.mapFromScene(plot.view.mapViewToScene(QPointF(25, 0.85)))
    app.qtbot.mouseClick(plot.canvas.viewport(), Qt.MouseButton.RightButton, pos=on_curve)
    assert card_text(app).startswith("L2")
    card.close()
    end = next(end for end in plot.ends.ends if end.mark.end_label == "L6")
    app.click(plot.ends, plot.ends.box(end).topLeft().toPoint() + QPoint(4, 6))
    assert card_text(app).startswith("L6")
    assert app.study == before
    app.open(theory())
    assert not card.isVisible()
    app.qtbot.keyClick(plot.legend.keys[0], KEY.Key_Question)
    assert "<b>then</b> she left" in card_text(app)
    card.close()


def test_a_picker_of_speakers_lists_values_and_takes_a_condition(app, monkeypatch):
    def answer(dialog):
        for text, is_taken in [
            ("order=OSV", False),
            ("SOV and SVO", False),
            ("order!=SOV and +pro-drop", True),
        ]:
            dialog.line.setText(text)
            assert dialog.ok.isEnabled() == is_taken != bool(dialog.problem.text())
        assert dialog.meeting.text().startswith("2 grammars")
        return True

    monkeypatch.setattr(ConditionDialog, "exec", answer)
    app.open(theory(), "portrait")
    picker = app.view.slice.groups[0].picker
    assert [picker.itemText(k) for k in range(6)] == [
        "SOV",
        "SVO",
        "VSO",
        "+pro-drop",
        "−pro-drop",
        "A condition…",
    ]
    picker.picked.emit(5)
    assert app.settle().chart.x.label == "Share with order!=SOV and +pro-drop"
    assert picker.currentText() == "order!=SOV and +pro-drop"


def test_a_mix_finds_grammars_by_a_condition(app):
    app.open("figure-11")
    mix = app.control("population.start")
    mix.search.setText("+V2 and +null subject and +government and agreement")
    assert list(mix.list.bars.labels) == ["Old French", "Old French +clitics"]
    mix.list.moved.emit(1, 0.25)
    assert app.study.population.start == {"11011": 0.75, "11111": 0.25}


def test_a_long_list_takes_a_label_or_a_condition_as_typed(app):
    space = {"parameters": list("abcdef"), "glosses": {"000001": "the odd one"}}
    space["sentences"] = [{"text": "x", "when": "always"}]
    app.open(study_of({"space": space}), "portrait")
    starts = app.control("population.start").preset.lineEdit()
    QApplication.clipboard().setText(app.study.space.label(1))
    starts.selectAll()
    starts.paste()
    app.qtbot.keyClick(starts, KEY.Key_Return)
    assert app.study.population.start == {"000001": 1}
    enter(app, starts, "+a +b +c +d +e +f")
    assert app.study.population.start == {"111111": 1}
    enter(app, app.view.slice.groups[0].picker.lineEdit(), "+c or -d")
    assert app.study.view.portrait.x == "+c or -d"
