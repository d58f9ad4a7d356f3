"""Controls come from the settings' own descriptions, and say when they can do nothing."""

from typing import Literal

import pytest
from PySide6.QtCore import QPoint

import model
from langchange_gui.panels.events import Events
from langchange_gui.reports.trajectory import trajectory
from model.learners import KINDS
from model.learners.batch import Batch
from model.study import edits
from tests.studies import french, rare_triggers, two_grammars


def choose_learner(app, kind):
    app.window.learner.kinds.picked.emit(list(KINDS).index(kind))
    return app.settle()


def says(app, path):
    """Why the control is dimmed, or None if it is live."""
    control = app.control(path)
    assert control.slider.isEnabled() == control.reason.isHidden()
    return None if control.slider.isEnabled() else control.reason.text()


def test_choosing_a_variational_learner_keeps_a_stable_language(app):
    app.open(rare_triggers())
    report = choose_learner(app, "reward-penalty")
    assert (report.table.cell(30, 2), report.cautions) == (1, [])
    assert "no limit" in says(app, "learner.rate")


def test_a_maturity_that_was_just_set_is_kept_and_its_shortfall_can_be_cured(app):
    app.open(rare_triggers())
    app.type("learner.examples", "100")
    choose_learner(app, "reward-penalty")
    assert (app.study.learner.examples, says(app, "learner.rate")) == (100, None)
    assert "for lack of sentences" in app.view.banner.message.text()
    assert "for lack of sentences" in app.view.report().cautions[0].message
    app.click(app.view.banner.action)
    assert app.study.learner.examples == 50_000
    assert app.view.banner.isHidden()


def test_a_swept_slider_is_dimmed_only_while_the_sweep_is_on_show(app):
    app.open("figure-7", "sweep")
    assert says(app, "learner.examples") == "Set by the sweep."
    app.window.workspaces.show_view("trajectory")
    assert says(app, "learner.examples") is None


def test_a_setting_that_an_event_replaces_is_dimmed(app):
    event = {"generation": 0, "path": "input.contact.share", "value": 0.1}
    app.set("events.arrive", event)
    assert "“arrive”" in says(app, "input.contact.share")
    app.set("events.arrive.generation", 1)
    assert says(app, "input.contact.share") is None


def test_a_weight_under_overlap_cannot_be_dragged(app):
    study = two_grammars(0.5, 0.7, 1)
    app.open(model.with_setting(study, "input.overlap.grammars", ["0", "1"]))
    weights = app.window.distribution.weights
    assert "Overlap" in weights.reason.text()
    cell = weights.list.visualRect(weights.list.model().index(0, 1))
    list(app.drag(weights.list.viewport(), cell.center(), cell.center() + QPoint(9, 0)))
    assert not app.document.modified


def test_a_new_learners_fields_need_nothing_but_their_types(app, monkeypatch):
    class Moody(Batch):
        kind: Literal["moody"] = "moody"
        mood: Literal["glad", "sad"] = "glad"
        motto: str = "hear, hear"

    monkeypatch.setitem(KINDS, "moody", Moody)
    app.set("learner.kind", "moody")
    app.control("learner.mood").picker.picked.emit(1)
    app.type("learner.motto", "12")
    assert (app.study.learner.mood, app.study.learner.motto) == ("sad", "12")
    app.set("learner.kind", "batch")


def test_the_cued_grammar_is_chosen_by_name(app):
    app.open(edits.name_grammars(rare_triggers(kind="cue"), {0: "SVO", 1: "V2"}))
    picker = app.control("learner.cued").picker
    picker.picked.emit(1)
    assert (picker.currentText(), app.study.learner.cued) == ("V2 · +V-to-T", "1")


def test_a_new_seed_gives_a_new_run(app):
    first = list(app.set("population.size", 10).table.rows())
    second = list(app.set("seed", 1).table.rows())
    assert first != second
    assert second == list(trajectory(model.run(app.study), app.study.view.trajectory).table.rows())


def test_a_scenario_lies_on_the_run_after_a_reorder_and_a_rename(app):
    app.open(french("Old French", examples=64))
    app.click(app.view.keep)
    app.document.edit("Test", lambda study: edits.reorder_parameters(study, [4, 0, 1, 2, 3]))
    app.document.edit("Test", lambda study: edits.name_grammars(study, {0b11101: "Ancien"}))
    curves = {mark.end_label or mark.label: mark for mark in app.settle().chart.shown}
    assert "Baseline" in curves
    for label in ("Ancien", app.study.space.label(0b10111)):
        assert curves[f"{label} in “Baseline”"].y == pytest.approx(curves[label].y)


def test_the_legend_of_a_stale_plot_does_nothing(app):
    app.open(french("Old French"))
    key = app.view.plot.legend.keys[0]
    app.document.edit("Test", edits.add_parameter)
    key.click()
    assert app.study.view.trajectory.hidden == ()


def test_basins_follow_the_length_of_a_run_with_events(app):
    study = model.with_settings(
        two_grammars(0.5, 0.7, generations=2, kind="reward-penalty"),
        [("events.e", {"generation": 5, "path": "input.weights.0.both", "value": 9})],
    )
    before = app.open(study, "basins").table.cell(100, 2)
    assert (before, app.set("population.generations", 9).table.cell(100, 2)) == ("100% [0]", "100% [1]")


def test_a_learner_comes_back_as_it_was_left(app):
    app.set("learner.start", "L3")
    app.set("learner.single_value", False)
    before = app.study
    for kind in ("selectional", "batch", "triggering"):
        choose_learner(app, kind)
    assert app.study.learner == before.learner.model_copy(update={"examples": 128})  # which batch passed on
    app.open("figure-3")
    for kind in ("selectional", "triggering"):
        choose_learner(app, kind)
    assert app.study.learner == model.load("figure-3").learner


def test_weights_that_are_only_partly_learned_are_not_passed_off_as_variation(app):
    app.open(model.with_setting(rare_triggers(), "learner.kind", "reward-penalty"))
    app.control("learner.examples").word.click()
    (caution,) = app.settle().cautions
    assert (app.study.learner.examples, caution.remedy[2]) == (10_000, 50_000)


def test_a_search_that_finds_nothing_gives_way_to_the_real_choice(app):
    app.set("events.e", {"generation": 1, "path": "input.noise", "value": 0.1})
    picker = app.window.findChild(Events).rows[0].setting
    picker.lineEdit().selectAll()
    app.qtbot.keyClicks(picker, "nonsense\r")
    app.settle()
    assert (picker.currentText(), app.study.events["e"].path) == ("Noise", "input.noise")


def test_a_setting_that_matters_to_the_open_sweep_is_not_dimmed(app):
    vary = [{"path": "learner.examples", "values": [10, 100]}]
    changes = [("learner.kind", "reward-penalty"), ("sweeps.s.vary", vary)]
    app.open(model.with_settings(rare_triggers(), changes), "sweep")
    assert says(app, "learner.rate") is None
    assert "outsiders" in app.control("input.contact.mix").reason.text()
    app.set("sweeps.s.vary", [{"path": "input.contact.share", "values": [0, 0.1]}])
    assert "no limit" in says(app, "learner.rate")
    assert app.control("input.contact.mix").reason.text() == ""
