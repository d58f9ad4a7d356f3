"""What the window shows, a saved study or a copied script gives again."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

import model
from langchange_gui import scripting
from langchange_gui.catalogue import VIEWS
from langchange_gui.reports.story.links import counterfactual
from model import limits
from model.study import edits
from model.study.scenarios import keeping
from model.study.view import CURSOR
from tests.gui.repeating import assert_repeatable, is_finished

LISTENING = [("view.tab", "matrix"), ("view.learner.hears", "population")]


def rows(report):
    return list(report.table.rows())


def copied_result(app):
    """What the script gives, short of writing its files."""
    QApplication.clipboard().clear()
    app.window.exports.copy_script()
    names = {}
    exec(QApplication.clipboard().text().partition("print(")[0], names)
    return names["result"]


def test_a_script_for_a_large_table_has_the_cursor_and_options_on_show(app, monkeypatch, tmp_path):
    monkeypatch.setattr("langchange_gui.export.scripts.has_large_table", lambda study: True)
    app.open(model.with_settings(model.load("figure-3"), LISTENING))
    app.file = tmp_path / "mine.toml"
    assert app.window.files.save()
    at_first = rows(app.settle())
    app.workspace.cursor.move_to(7)
    assert rows(copied_result(app)) == rows(app.settle()) != at_first
    app.set("view.learner.hears", "target")
    assert rows(copied_result(app)) == rows(app.settle())
    assert "model.load(" in QApplication.clipboard().text()


def test_a_script_repeats_the_sweep_that_is_only_on_offer(app):
    shown = app.open(model.with_setting(model.load("figure-3"), "sweeps", None), "sweep")
    assert rows(copied_result(app)) == rows(shown)
    assert not app.document.modified


def test_a_generation_past_the_end_is_kept_until_the_cursor_is_moved(app):
    study = model.with_settings(model.load("figure-3"), [*LISTENING, ("population.generations", 3)])
    beyond, at_the_end = (model.with_setting(study, CURSOR, generation) for generation in (20, 3))
    assert rows(app.open(beyond)) == rows(scripting.report(beyond)) != rows(scripting.report(at_the_end))
    assert model.setting(app.workspace.viewed, CURSOR) == 20
    app.workspace.cursor.move_to(3)
    assert rows(app.settle()) == rows(scripting.report(at_the_end))

    app.open(beyond)
    app.set("population.generations", 30)
    assert app.workspace.cursor.generation == 20


@pytest.mark.parametrize("view", ["trajectory", "scenarios"])
def test_a_scenario_that_cannot_be_run_is_left_out_and_named(app, view):
    study = model.load("figure-3")
    silent = model.with_settings(study, [(("space", "sentences", t, "weight"), 0) for t in study.space.texts])
    study = keeping.keep(study, "usual")
    study = study.with_scenarios({**study.scenarios, "silent": silent.part()})
    app.open(study, view)
    shown, scripted = app.settle(), scripting.report(study, view)
    assert rows(shown) == rows(scripted)
    for report in [scripted] + [shown] * (view == "trajectory"):  # the list has a row for it
        assert any("“silent” is left out" in caution.message for caution in report.cautions)


def test_the_sliders_of_a_presentation_are_work(app):
    app.set("view.presentation.sliders", ["input.noise"])
    assert app.document.modified
    app.document.undo()
    assert not app.study.view.presentation.sliders and not app.document.modified


def test_a_link_that_finds_no_room_for_its_scenario_says_so(app):
    study = model.with_setting(model.load("figure-3"), "population.generations", 2)
    app.open(study.with_scenarios({str(k): study.part() for k in range(limits.SCENARIOS)}))
    app.window.workspaces.story.text.followed.emit(counterfactual("noisy", [("input.noise", 0.1)], "L2", 1))
    assert f"limit of {limits.SCENARIOS}" in app.messages[-1]
    assert not app.document.modified


def test_a_drag_does_not_go_on_in_another_study(app):
    grips = app.view.plot.grips
    at = grips.handle_grips()[0].box.center()
    assert grips.take(at)
    opened = model.load("table-2")
    app.open(opened, "trajectory")
    grips.drag(at + QPointF(0, 60))
    grips.release()
    assert app.study == opened


def study_with_everything():
    rows = [{"period": str(1400 + 25 * k), "count": 80 - 9 * k, "total": 100} for k in range(5)]
    changes = {
        "learner": {"kind": "triggering", "examples": 4},
        "population.generations": 5,
        "communities": {"x": {}, "y": {"start": {"Subject-first": 1}}},
        "sweeps": {"s": {"vary": [{"path": "input.noise", "values": [0, 0.1]}]}},
        "history": {"observe": {"speakers": "Verb-second"}, "free": ["input.noise"], "rows": rows},
        "view.basins.cells": 8,
        "view.learner": {"children": 5, "cutoff": 50},
        "view.portrait.starts": 4,
    }
    return keeping.keep(model.with_settings(model.load("bifurcation"), changes.items()), "kept")


def with_all_else_changed(study):
    """In what a run does not depend on, which is what a view may overlook."""
    changes = {
        "history.first_year": 1350,
        "history.years_per_generation": 40,
        "history.goal.observe": {"speakers": "Verb-second"},
        "history.rival_scenarios": ["kept"],
        "view.learner.hears": "population",
        "view.learner.community": "y",
        "view.generation.community": "y",
        "view.what_if.generation": 2,
        "view.spread": "Verb-second",
    }
    return edits.rename_entries(model.with_settings(study, changes.items()), "scenarios", {"kept": "renamed"})


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_follows_what_lies_outside_the_run(app, name):
    app.open(study_with_everything(), name)
    if name == "fixation":
        app.set("population.size", 10)
    app.set("input.noise", 0.02)
    app.document.edit("Test", with_all_else_changed)
    app.workspace.cursor.move_to(2)
    if name in ("fit", "residuals", "comparison"):
        app.workspace.fit.start()
    app.qtbot.waitUntil(lambda: is_finished(app.view), timeout=60_000)
    assert_repeatable(app.view, seconds=60)


def test_a_fit_that_was_applied_at_a_bound_is_found_again(app):
    app.open(study_with_everything(), "fit")
    app.workspace.fit.start()
    app.settle()
    app.workspace.fit.apply()
    app.settle()
    assert app.study.input.noise == pytest.approx(1)
    assert_repeatable(app.view, seconds=60)
