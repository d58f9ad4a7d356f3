"""What matters most, Other theories and Work backward, as a user meets them."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.panels.sentence_weights import SentenceWeights
from langchange_gui.window.export_dialog import ExportDialog
from model.study.history import Goal
from model.study.saving import dumps
from tests.model.test_other_theories import PLANTED, with_data
from tests.model.test_survey import competing, tipping_weight_of_old
from tests.studies import study_of

RULES = {"space": {"rules": "parameters OV Z\nS -> V O | flip if OV\n"}, "learner": {"examples": 3}}


def press(app, widget, *keys):
    for key in keys:
        app.qtbot.keyClick(widget, key)
    return app.settle()


def last_share(study, speakers):
    return model.run(study).shares[-1] @ study.space.matching(speakers)


def test_a_tipping_value_is_tried_in_one_step(app):
    before = model.with_setting(competing(), "history.goal.observe", {"speakers": "0"})
    app.open(before, "effects")
    view = app.view
    assert view.heading.text() == "old" and view.detail.chart is not None
    app.click(view.trial)
    assert app.study.space.sentences[0].weight < 0.9 * tipping_weight_of_old()
    assert last_share(app.study, "0") > 0.7 and view.heading.text() == "old"
    app.document.undo()
    assert app.study.space == before.space


def test_a_click_on_the_curve_picks_a_value_and_a_formula_stays_one(app):
    app.open(competing(), "effects")
    view = app.view
    press(app, view.list, Qt.Key.Key_Down)
    assert view.heading.text() == "new"
    plot = view.detail
    app.click(plot.canvas.viewport(), plot.canvas.mapFromScene(plot.view.mapViewToScene(QPointF(2, 0.5))))
    assert float(view.trial.text().split()[1]) == pytest.approx(100, rel=0.1)
    app.click(view.trial)
    factor, rate = app.study.space.sentences[1].weight.split(" * ")
    assert rate == "r" and float(factor) * app.study.rates["r"] == pytest.approx(100, rel=0.1)


def test_any_row_is_reached_by_keys_and_can_be_swept(app):
    app.open("figure-11", "effects")
    view = app.view
    press(app, view.list, *[Qt.Key.Key_Down] * 5, Qt.Key.Key_Return)
    assert view.heading.text() == "adv V S" and "not yet known" not in view.account.text()
    assert len(view.detail_job.result.values) > 40
    app.click(view.sweep)
    assert app.view.name == "sweep"
    assert app.study.sweeps[app.study.sweep_name].vary[0].path == 'space.sentences."adv V S".weight'


def test_the_outcome_is_shared_and_the_generation_is_no_edit(app):
    assert "in generation 8 " in app.open("figure-3", "effects").summary
    assert app.view.generation.box.value() == 8
    assert "in generation 30 (now" in app.click(app.view.other_time).summary
    assert app.view.generation.box.value() == 30
    assert "in generation 8 " in app.click(app.view.other_time).summary
    app.set("view.what_if.generation", 8)
    assert not app.document.modified and app.study.population.generations == 30
    outcome = app.view.outcome
    app.click(outcome.sentences)
    outcome.chooser.cells.setData(outcome.chooser.cells.index(0, 0), Qt.CheckState.Checked)
    outcome.popup.hide()
    assert "“V S” among all sentences in generation 8" in app.settle().summary
    assert "“V S” among all sentences" in app.show("goal").summary


def test_what_would_let_french_lose_verb_second(app):
    report = app.open("figure-11", "theories")
    view, before, tried = app.view, app.study, app.view.job.result
    assert "from 90.2% to 31.8% if “X V s” needed −V2" in report.summary
    assert view.list.place == (0, 2) and report.groups[0].row(0).warning == "Alters Old French."
    app.set("view.what_if.keep_start", True)
    assert view.job.result is tried and view.list.row.name == "“X V s” would need −V2, not +V2"
    own, other = view.detail.chart.marks
    assert own.y[-1] == pytest.approx(last_share(before, "+V2"))
    app.click(view.apply)
    assert last_share(app.study, "+V2") == pytest.approx(other.y[-1]) and other.y[-1] < 0.5
    assert app.view.name == "trajectory" and app.study.scenarios["Former theory"].space == before.space
    app.document.undo()
    assert (app.study.space, dict(app.study.scenarios)) == (before.space, {})


def test_rules_become_a_table_only_if_the_user_agrees(app):
    app.open(study_of(RULES), "theories")
    view, before = app.view, app.study
    app.click(view.apply)
    assert app.study == before and app.messages[-1].startswith("Turn the rules into a table?")
    app.answers.append(QMessageBox.StandardButton.Ok)
    app.click(view.apply)
    assert not app.study.space.rules
    saved = model.loads(dumps(app.study))
    assert saved.scenarios["Former theory"].space.rules and saved.space == app.study.space
    app.document.undo()
    assert app.study.space == before.space


def test_theories_by_fit(app):
    app.open("figure-11", "theories")
    app.set("view.what_if.order", "fit")
    assert "needs counts from a corpus" in app.view.banner.message.text()
    app.open(study_of(with_data(0.5, free=["input.noise"])), "theories")
    app.set("view.amend", [PLANTED[0]])
    report = app.set("view.what_if.order", "refit")
    assert "Tried 4 " in report.summary and "refitted to each" in report.summary
    app.click(app.view.apply)
    assert app.study.input.noise == pytest.approx(0.1, abs=1e-3)


def test_the_value_that_reaches_a_goal_is_tried(app):
    wanted = {"share": 0.5, "generation": 20}
    app.open(model.with_setting(model.load("figure-11"), "history.goal", wanted), "goal")
    assert "is from 14.3% to 100%" in app.view.summary.text()
    assert app.click(app.view.trial).summary.endswith("already is. The outsiders speak Modern French.")
    assert 0.25 < last_share(app.study, "+V2") < 0.31


def test_try_goes_clearly_past_and_shows_the_weight(app):
    app.open("figure-11", "effects")
    press(app, app.view.list, Qt.Key.Key_Down, Qt.Key.Key_Down)
    assert app.view.heading.text() == "X s V"
    app.click(app.view.trial)
    assert 0.2 < last_share(app.study, "+V2") <= 0.3
    weights = app.window.findChild(SentenceWeights).list
    assert weights.bars.labels[weights.currentIndex().row()] == "X s V"


def test_try_keeps_to_the_generation_that_it_was_about(app):
    app.open("figure-3", "effects")
    assert "in generation 8 " in app.click(app.view.trial).summary
    assert app.view.report().survey.share < 0.35


def test_a_proposed_goal_is_no_edit_until_a_part_of_it_is_changed(app):
    app.open("figure-11", "goal")
    view = app.view
    assert [part.value for part in view.parts] == ["under", 0.5, 20]
    assert view.parts[2].box.text() == "20" and app.study.history.goal == Goal()
    view.parts[1].change(0.05)
    app.settle()
    assert app.study.history.goal == Goal(generation=20)
    view.parts[2].change(12)  # which makes it the default goal
    assert app.settle().summary.startswith("None of 101 values")
    assert model.loads(dumps(app.study)).view.what_if.default_goal
    assert app.view.summary.text().endswith("No likely setting was found to do it alone.")
    view.parts[1].change(0.5)
    view.setting.chosen.emit("input.noise")
    app.set("history.bounds", {"input.noise": [0, 0.01]})
    assert view.offers[0].text() == "Heard from outsiders"
    assert app.click(view.offers[0]).is_reachable and not view.offers[0].isVisible()


@pytest.mark.parametrize(
    "name, column", [("effects", 'space.sentences."wh V S O".weight'), ("theories", "theory")]
)
def test_export_offers_the_selected_rows_curve(app, monkeypatch, name, column):
    app.open("figure-11", name)
    chosen = []

    def choose_curve(dialog):
        dialog.what.picked.emit(1)
        chosen.append((dialog._report, dialog.figure_style().y_label))
        dialog.reject()

    monkeypatch.setattr(ExportDialog, "exec", choose_curve)
    app.window.exports.figure()
    [(report, y_label)] = chosen
    assert report.table.columns[0] == column and y_label.startswith("Share of speakers with +V2")
    shares = [row[-1] for row in report.table.rows()]
    assert min(abs(share - last_share(app.study, "+V2")) for share in shares) < 1e-12
