"""Keeping, comparing and restoring scenarios in the window."""

import pytest
from PySide6.QtWidgets import QInputDialog, QMessageBox

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.export.everything import export_everything
from langchange_gui.export.scripts import script
from langchange_gui.export.style import FigureStyle
from langchange_gui.state import scenarios as state
from model import limits
from model.study import edits, inputs
from model.study.scenarios.keeping import keep
from model.work import finish
from tests.gui.test_recovery import kill, recover
from tests.studies import random_document, study_of

EXAMPLES = "learner.examples"


def curves(app):
    return {line.label.split(" · ")[-1]: line.y for line in app.settle().chart.marks}


def command(app, row, text):
    menu = app.view.list.rows[row].more.choices
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text().startswith(text)).trigger()
    return app.settle()


@pytest.fixture
def kept(app):
    """The opening run is a scenario, and the present one has a shorter childhood."""
    app.show("scenarios")
    assert app.view.inviting.isVisible() and not app.view.list.isVisible()
    app.click(app.view.keep)
    assert not app.view.keep.isEnabled() and not app.view.inviting.isVisible()
    app.set(EXAMPLES, 10)
    return app


def test_a_kept_run_stays_and_is_compared(kept):
    before, now = (model.run(study).shares[:, 1] for study in (model.load("figure-3"), kept.study))
    assert curves(kept)["Baseline"] == pytest.approx(before) and curves(kept)["Now"] == pytest.approx(now)
    (row,) = kept.view.list.rows
    assert row.differences.text() == "Sentences heard before maturity: 64 (now 10)"
    assert f"ends at {before[-1]:.1%} rather than {now[-1]:.1%}" in row.comparison.text()
    kept.click(kept.view.keep)
    assert list(kept.study.scenarios) == ["Baseline", "Sentences heard before maturity: 10"]


def test_a_drag_computes_no_scenario_again(app, monkeypatch):
    computed = []
    evolve = state.evolve
    monkeypatch.setattr(state, "evolve", lambda study: computed.append(study) or evolve(study))
    app.open(model.with_setting(app.study, "scenarios.noisy", {"input.noise": 0.1}), "scenarios")
    app.click(app.view.keep)
    app.document.begin_drag()
    for examples in range(10, 15):
        app.set(EXAMPLES, examples)
    app.document.end_drag()
    app.workspace.scenarios.rename("noisy", "loud")
    assert len(curves(app)) == 3 and len(computed) == 1


def test_restoring_is_one_step_and_keeps_what_it_replaces(kept):
    before = kept.study
    kept.click(kept.view.list.rows[0].restore)
    assert kept.study.runs_like(model.load("figure-3"))
    assert list(kept.study.scenarios.values())[-1].runs_like(before)
    assert [row.restore.isEnabled() for row in kept.view.list.rows] == [False, True]
    kept.document.undo()
    assert kept.study == before


def test_restoring_at_the_limit_loses_nothing(app):
    tables = {f"s{k}": {"seed": k + 1} for k in range(limits.SCENARIOS)}
    app.open(study := model.with_setting(app.study, "scenarios", tables), "scenarios")
    app.view.list.rows[0].restore.click()
    assert "delete one first" in app.view.banner.message.text()
    assert app.study.scenarios == study.scenarios and app.study.seed == 0


def test_hiding_renaming_updating_and_deleting(kept, monkeypatch):
    steps = kept.document.history.count()
    kept.view.list.rows[0].shown.click()
    assert list(curves(kept)) == ["Now"] and kept.document.history.count() == steps
    assert "rather than" in kept.view.list.rows[0].comparison.text()
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("<b>long</b>", True))
    command(kept, 0, "Rename")
    assert kept.study.view.scenarios.hidden == ("<b>long</b>",)
    command(kept, 0, "Update")
    assert kept.view.list.rows[0].comparison.text() == "This is the present run."
    command(kept, 0, "Delete")
    assert (kept.study.scenarios, kept.study.view.scenarios.hidden) == ({}, ())
    kept.document.undo()
    assert list(kept.study.scenarios) == ["<b>long</b>"]


def test_a_scenario_that_cannot_be_run_spoils_only_its_own_row(app):
    silent = {"space": {"sentences": {text: {"weight": 0} for text in app.study.space.texts}}}
    app.open(model.with_setting(app.study, "scenarios", {"silent": silent, "same": {}}), "scenarios")
    assert list(curves(app)) == ["Now", "same"]
    assert app.view.list.rows[0].comparison.text().startswith("It cannot be run: ")


def test_the_theory_before_an_edit_is_compared_with_the_one_after(app):
    app.open("figure-11", "scenarios")
    app.click(app.view.keep)
    before = model.run(app.study).shares
    app.document.edit("Edit", lambda study: edits.keep_sentences(study, range(1, len(study.space.sentences))))
    app.settle()
    assert app.view.list.rows[0].differences.text() == "With “adv V S”"
    assert (app.workspace.scenarios.shown()[0].run.shares == before).all()


def test_scenarios_go_with_an_export_and_a_script(kept, tmp_path, monkeypatch):
    monkeypatch.setattr("langchange_gui.export.everything.FIGURES", ())
    monkeypatch.setattr("langchange_gui.export.everything.VIEWS", {"scenarios": VIEWS["scenarios"]})
    folder = finish(export_everything(kept.study, tmp_path, "all", FigureStyle()))
    assert model.load(folder / "study.toml").scenarios == kept.study.scenarios
    assert "scenario: Baseline" in (folder / "scenarios.csv").read_text("utf-8-sig")
    monkeypatch.chdir(tmp_path)
    exec(script(kept.study, "scenarios", FigureStyle()).partition("if result.chart")[0], names := {})
    assert names["study"].scenarios == kept.study.scenarios


def test_a_scenarios_own_table_can_be_found_again(app, tmp_path, monkeypatch):
    monkeypatch.setattr("model.study.links.EMBEDDED_SENTENCES", 90)
    study = keep(study_of(random_document(3, 100, seed=1)), "large")
    study = model.with_settings(study, [("space.builtin", "gibson-wexler"), ("population", None)])
    model.save(study, tmp_path / "s.toml")
    app.file = next(tmp_path.glob("*.csv")).rename(tmp_path / "moved.csv")
    app.answers = [QMessageBox.StandardButton.Open]
    assert app.window.files.read(tmp_path / "s.toml").study.unlinked() == study


def test_recovered_scenarios_outlive_the_copy_that_held_their_table(app, tmp_path, monkeypatch):
    monkeypatch.setattr("model.study.links.EMBEDDED_SENTENCES", 90)
    app.open(study_of(random_document(3, 100, seed=1)))
    app.workspace.scenarios.keep()
    app.document.edit("Edit", edits.add_parameter)
    study = app.study
    folder = kill(app)
    recover(app)
    assert app.study.scenarios == study.scenarios and not inputs.files_read(app.study)
    model.save(app.study, tmp_path / "s.toml")
    assert folder.name not in (tmp_path / "s.toml").read_text()


def test_a_scenario_that_is_added_to_a_long_list_comes_into_view(app, qtbot):
    app.open(
        model.with_setting(app.study, "scenarios", {f"s{k}": {"seed": k + 1} for k in range(9)}), "scenarios"
    )
    assert app.view.list.rows[-1].title.visibleRegion().isEmpty()
    app.click(app.view.keep)
    qtbot.waitUntil(lambda: not app.view.list.rows[-1].title.visibleRegion().isEmpty())
