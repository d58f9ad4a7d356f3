"""Folding, the mark for changes, a slider's menu, and what the panels show."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import model
from langchange_gui.panels.learner import LearnerPanel
from langchange_gui.state.sweeps import showing_sweep_of
from langchange_gui.widgets.fitting import wrapped
from langchange_gui.widgets.forms import Control, Number
from langchange_gui.window import starts
from model.analyses.sweeps import sweep
from model.study.numeric import live_settings
from model.study.paths import describe, keys_of
from model.work import finish
from tests.studies import study_of


def swept(app):
    assert app.view.name == "sweep"
    return [keys_of(each.path) for each in app.study.shown_sweep.vary]


def test_a_folded_panel_is_a_sentence_and_is_remembered(app):
    panel = app.window.learner
    app.click(panel.fold.heading)
    assert panel.summary.isVisible() and not panel.kinds.isVisible()
    assert panel.summary.text() == "Triggering learner, hears 64 sentences."
    app.set("learner.examples", 9)
    assert panel.summary.text() == "Triggering learner, hears 9 sentences."
    app.open("figure-11")
    assert panel.is_folded and LearnerPanel(app.workspace).is_folded
    app.click(panel.fold.heading)
    assert app.control("learner.examples").box.text() == str(app.study.learner.examples)
    assert not panel.summary.isVisible() and not LearnerPanel(app.workspace).is_folded


def test_a_folded_panel_does_nothing_during_a_drag(app, monkeypatch):
    panel, asked = app.window.distribution, []
    app.click(panel.fold.heading)
    for part in (panel, panel.weights, panel.tags):
        monkeypatch.setattr(part, "refresh", lambda: asked.append("refresh"))
    monkeypatch.setattr(panel.weights._heard, "request", lambda *_: asked.append("job"))
    before = panel.summary.text()
    app.document.begin_drag()
    app.set("input.noise", 0.25)
    assert asked == [] and panel.summary.text() == before
    app.document.end_drag()
    assert panel.summary.text().endswith("25% noise.") and panel.mark.isVisible()


def test_a_slider_leaves_the_other_sections_controls_alone(app, monkeypatch):
    refreshed, refresh = set(), Control.refresh
    monkeypatch.setattr(Control, "refresh", lambda self: (refreshed.add(self.path), refresh(self))[1])
    app.set("learner.examples", 9)
    assert ("learner", "examples") in refreshed
    assert not refreshed & {("input", "noise"), ("population", "generations")}


def test_the_mark_follows_edits_undo_and_saving(app, tmp_path):
    window = app.window
    panels = [window.learner, window.population, window.distribution]

    def marks():
        return [panel.mark.isVisible() for panel in panels]

    assert marks() == [False, False, False]
    app.type("learner.examples", "9")
    app.set("input.noise", 0.1)
    assert marks() == [True, False, True]
    app.click(window.learner.put_back)
    assert (app.study.learner.examples, app.study.input.noise, marks()) == (64, 0.1, [False, False, True])
    app.document.undo()
    assert (app.study.learner.examples, marks()) == (9, [True, False, True])
    app.file = tmp_path / "saved.toml"
    assert window.files.save()
    assert marks() == [False, False, False]


def test_refused_text_in_a_folded_panel_is_found_and_shown(app):
    app.type("learner.examples", "many")
    app.click(app.window.learner.fold.heading)
    assert not app.window.door.passed("Save")
    assert app.control("learner.examples").box.isVisible()


def test_a_numbers_button_sweeps_it(app):
    app.click(app.control("learner.examples").more)
    app.pick("&Sweep this")
    assert swept(app) == [("learner", "examples")]
    app.document.undo()
    assert not app.study.sweeps


@pytest.mark.parametrize("key", [(Qt.Key.Key_Space,), (Qt.Key.Key_F10, Qt.KeyboardModifier.ShiftModifier)])
def test_the_keyboard_sweeps_a_number_and_a_share(app, key):
    app.qtbot.keyClick(app.control("population.generations").slider, *key)
    app.pick("&Sweep this")
    assert swept(app) == [("population", "generations")]
    bars = app.control("population.start").list
    bars.setCurrentIndex(bars.model().index(1, 1))
    app.qtbot.keyClick(bars, *key)
    app.pick("&Sweep this")
    assert swept(app) == [describe(app.study, "population.start.L2").keys]


@pytest.mark.parametrize("layer", [0, 1])
def test_a_click_at_the_end_of_its_row_sweeps_a_weight(app, layer):
    weights = app.window.distribution.weights
    weights.speakers.picked.emit(layer)
    app.settle()
    bars, text = weights.list, weights.list.bars.labels[1]
    app.click(bars.viewport(), bars.visualRect(bars.model().index(1, 3)).center())
    app.pick("&Sweep this")
    own = ("input", "weights", app.study.space.key(0), text)
    assert swept(app) == [own if layer else ("space", "sentences", text, "weight")]
    assert app.view.report() is not None


def test_every_slider_of_the_panels_has_the_button(app):
    numbers = app.window.settings.findChildren(Number)
    assert len(numbers) > 10 and not any(each.more.isHidden() for each in numbers)


@pytest.mark.parametrize("name", ["word-order", "two-grammars"])
def test_the_sweep_of_every_number_can_be_run(name):
    study = model.with_setting(starts.start(name), "population.generations", 2)
    for setting in [*live_settings(study), describe(study, "population.generations")]:
        showing = showing_sweep_of(study, setting.path)
        assert finish(sweep(showing, showing.shown_sweep.vary)) is not None, setting.path


def test_a_learner_that_cannot_run_is_dimmed_and_says_why(app):
    kinds = app.window.learner.kinds
    cue = kinds.model().index(kinds.count() - 1, 0)
    assert cue.data() == "Cue (two grammars): cannot run on 8 grammars"
    assert not cue.flags() & Qt.ItemFlag.ItemIsEnabled
    app.qtbot.keyClick(kinds, Qt.Key.Key_End)
    assert app.study.learner.kind == "batch"
    app.open("bifurcation")
    app.qtbot.keyClick(kinds, Qt.Key.Key_End)
    assert app.study.learner.kind == "cue"


def test_the_list_of_weights_follows_the_start_until_one_is_picked(app):
    weights = app.window.distribution.weights
    app.set("population.start", "L5")
    assert weights.speakers.currentText().startswith("L5")
    assert weights.list.bars.labels == tuple(
        app.study.space.texts[s] for s in app.study.space.languages.of(4)
    )
    weights.speakers.picked.emit(2)
    app.set("population.start", "L3")
    assert weights.speakers.currentText().startswith("L2")


def test_weights_under_another_layer_are_never_out_of_sight(app):
    weights, study = app.window.distribution.weights, model.load("figure-3")
    assert weights.other_layer.isHidden()
    study = model.with_setting(study, ("space", "sentences", "V S", "weight"), 3)
    app.open(study)
    assert weights.speakers.currentText() == "any grammar"
    app.open(model.with_setting(study, ("input", "weights", "L1", "V O S"), 2))
    assert weights.speakers.currentText().startswith("L1")
    assert weights.other_layer.text() == "Also 1 weight under “any grammar” ›"
    weights.other_layer.click()
    app.settle()
    assert 3 in weights.list.bars.values and weights.other_layer.text() == "Also weights under L1 ›"


def test_what_the_child_hears_follows_the_time_cursor(app):
    weights = app.window.distribution.weights
    first = weights.list.bars.outcome.sum()
    app.workspace.cursor.move_to(30)
    app.settle()
    heard = model.observables.sentences_during(app.workspace.run.result, slice(30, 31), heard=True)[0]
    assert first == pytest.approx(1)
    assert weights.list.bars.outcome == pytest.approx(heard[app.study.space.languages.of(0)])
    weights.generation.moved.emit(4)
    assert app.workspace.cursor.generation == 4


def test_no_limit_reads_and_is_typed_as_infinity(app):
    app.type("learner.examples", "No limit")
    assert (app.study.learner.examples, app.control("learner.examples").box.text()) == ("limit", "∞")
    assert app.window.door.refusals() == []


def test_an_event_that_sets_a_table_is_shown_whole(app):
    app.set("events.arrival", {"generation": 3, "path": "input.contact.mix", "value": {"L5": 3, "L2": 1}})
    row = app.window.population.events.rows[0]
    assert row.words.text() == "75% L5, 25% L2" and row.words.isVisible() and not row.value.isVisible()
    row.long_value.setText("L3")
    row.long_value.setModified(True)
    row.long_value.take_in()
    assert app.study.events["arrival"].value == app.study.space.key(2)
    assert QApplication.activePopupWidget() is None and app.window.door.refusals() == []


def test_a_share_of_the_overlap_that_is_left_blank_shows_what_it_stands_for(app):
    app.set("input.overlap", {"grammars": ["L1", "L2"], "share": 0.3, "a": 0.2})
    blank = app.control("input.overlap.b")
    assert (blank.box.placeholderText(), blank.slider.value()) == ("30%", 300)


def test_a_long_sentence_or_formula_gets_the_lines_that_it_needs(app):
    texts = [f"S{k} V" for k in range(200)]
    texts[120] = "DEC Adv[+WH] Aux S Never Verb O1 O2 P O3 ka"
    sentences = [{"text": text, "masks": ["*"]} for text in texts]
    sentences[121]["weight"] = formula = "47*(1-drop)*drop/(1+drop)"
    app.open(study_of({"space": {"parameters": ["p"], "sentences": sentences}, "rates": {"drop": 0.2}}))
    bars = app.window.distribution.weights.list
    bars.verticalScrollBar().setValue(119)
    metrics = bars.fontMetrics()
    lines = [bars.rowHeight(row) // metrics.height() for row in (119, 120, 121)]
    assert lines[0] == 1
    assert " ".join(wrapped(texts[120], metrics, bars.columnWidth(0) - 4, lines[1])) == texts[120]
    assert "".join(wrapped(formula, metrics, bars.viewport().width() - 16, lines[2] - 1)) == formula


def test_a_panel_keeps_up_when_the_learner_and_what_a_view_varies_change_together(app):
    app.click(app.control("learner.examples").more)
    app.pick("&Sweep this")
    assert not app.control("learner.examples").slider.isEnabled()
    app.open(starts.start("two-grammars"))
    assert app.control("learner.preference") is None and app.control("learner.examples").slider.isEnabled()
