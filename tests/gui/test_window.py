import csv
import threading
import time

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

import model
from langchange_gui.state import recovery
from langchange_gui.state.jobs import Job
from langchange_gui.window.files import recent_files
from model.work import Progress
from tests.studies import french, study_of

Button = QMessageBox.StandardButton


def curves(report):
    return {mark.end_label or mark.label: mark for mark in report.chart.shown}


def test_it_opens_on_figure_3(app):
    assert curves(app.view.report())["L2"].y[30] == pytest.approx(0.848, abs=5e-4)
    assert "128" in app.window.notes.page.toPlainText()


def test_a_drag_moves_the_plot_as_it_goes_and_is_one_undo_step(app):
    before, slider = app.study, app.control("learner.examples").slider
    for report in app.drag(slider, *(QPoint(x, 8) for x in (20, 60, slider.width() - 10))):
        assert curves(report)["L2"].y.tolist() == model.run(app.study).shares[:, 1].tolist()
    assert app.study.learner.examples > 500
    app.document.undo()
    assert app.study == before
    assert not app.document.modified


def test_a_share_dragged_to_the_top_and_back_keeps_the_others_proportions(app):
    app.set("population.start", {"L1": 4, "L2": 3, "L3": 1})
    bars = app.control("population.start").list
    list(app.drag(bars.viewport(), *(QPoint(bars.columnWidth(0) + x, 6) for x in (50, 900, 20))))
    start = model.run(app.study).shares[0]
    assert 0 < start[0] < 0.5
    assert start[1] == pytest.approx(3 * start[2])


def test_a_bad_number_is_explained_beside_its_field_and_kept(app):
    app.type("learner.examples", "-3")
    control = app.control("learner.examples")
    assert "whole number" in control.problem.text()
    assert (control.box.text(), app.study.learner.examples) == ("-3", 64)
    app.type("learner.examples", "1,000")
    assert (control.problem.isHidden(), app.study.learner.examples) == (True, 1000)


def test_silent_speakers_are_blamed_on_the_start_and_nothing_stale_is_exported(app):
    app.open(french("Old French"))
    assert app.set("population.start", "00000") is None
    assert "silent" in app.control("population.start").problem.text()
    assert "silent" in app.view.banner.message.text()
    assert app.view.plot.view.opacity() < 1


def test_a_weight_changes_what_the_child_hears(app):
    bars = app.window.distribution.weights.list
    bars.typed.emit(0, "13")
    app.settle()
    assert app.study.input.weights == {"110": {"V S": 13}}
    assert bars.bars.outcome[:2] == pytest.approx([13 / 24, 1 / 24])


def test_a_frozen_learner_is_announced_and_can_be_freed(app):
    app.open(study_of({"space": {"builtin": "gibson-wexler", "grammars": ["L1", "L4"]}}))
    assert "frozen" in app.view.banner.message.text()
    app.click(app.view.banner.action)
    assert not app.study.learner.single_value
    assert app.view.banner.isHidden()


def test_legend_hover_and_scenario(app):
    assert "L1" not in curves(app.click(app.view.plot.legend.keys[0]))
    plot = app.view.plot
    plot.canvas.scene().sigMouseMoved.emit(plot.view.mapViewToScene(QPointF(29.8, 0.5)))
    assert "84.8%" in plot.readout.text()
    app.click(app.view.keep)
    shown = curves(app.type("learner.examples", "20"))
    assert shown["L2 in “Baseline”"].y[30] == pytest.approx(0.848, abs=5e-4)
    assert "Baseline" in shown


@pytest.mark.parametrize("by", ["grammar", "sentence", "heard"])
def test_a_stack_fills_the_plot(app, by):
    app.open("figure-11")
    report = app.set("view.trajectory", {"by": by, "style": "stacked"})
    assert report.chart.marks[-1].high == pytest.approx(1)


def test_a_click_in_the_portrait_launches_and_can_become_the_start(app):
    app.open("figure-3", "portrait")
    app.click_plot(0.9, 0.9)
    assert app.workspace.launched == ()
    assert "Launched" in curves(app.click_plot(0.3, 0.4))
    app.click(app.view.adopt)
    assert model.run(app.study).shares[0] == pytest.approx([0.3, 0.4] + [0.05] * 6, abs=0.01)


def test_save_reopen_and_the_prompt_before_discarding(app, tmp_path):
    app.type("learner.examples", "20")
    app.window.new_study()  # cancelled at the prompt
    assert app.study.learner.examples == 20
    app.answers, app.file = [Button.Save], tmp_path / "mine"
    app.window.new_study()
    assert app.study.space.sentences == ()
    app.window.files.open(recent_files()[0])
    assert (app.study.learner.examples, app.document.path.name) == (20, "mine.toml")


def test_failures_to_save_and_open_say_so_and_lose_nothing(app, tmp_path):
    app.type("learner.examples", "20")
    app.file = tmp_path / "missing" / "s.toml"
    assert not app.window.files.save()
    (tmp_path / "bad.toml").write_text("format = 9")
    app.answers = [Button.Discard]
    app.window.files.open(tmp_path / "bad.toml")
    assert "not saved" in app.messages[0]
    assert "newer" in app.messages[-1]
    assert (app.study.learner.examples, app.document.modified) == (20, True)


def test_a_file_changed_on_disk_is_not_overwritten_unasked(app, tmp_path):
    app.file = tmp_path / "s.toml"
    app.window.files.save()
    model.save(french(), app.file)
    assert not app.window.files.save()
    assert model.load(app.file) == french()


def test_unsaved_work_is_offered_only_once_its_window_has_died(app):
    app.type("learner.examples", "20")
    keeper = app.window.files.recovery
    keeper.keep()
    app.settle()
    assert list(recovery.orphans()) == []
    keeper._copy.lock.unlock()  # as if killed
    keeper._copy = None
    app.open("figure-11")
    app.answers = [Button.Open]
    app.window.files.offer_recovery()
    assert (app.study.learner.examples, app.document.modified) == (20, True)


def test_exported_and_copied_numbers_are_exact(app, tmp_path):
    app.file = tmp_path / "run"
    app.window.exports.numbers()
    rows = list(csv.reader((tmp_path / "run.csv").read_text().splitlines()))
    assert np.array(rows[1:], dtype=float)[:, 1:].tolist() == model.run(app.study).shares.tolist()
    app.window.exports.copy_numbers()
    assert QApplication.clipboard().text().splitlines()[5].split("\t") == rows[5]
    app.window.exports.copy_figure()
    assert QApplication.clipboard().image().width() == int(16 / 2.54 * 300)


def test_slow_work_shows_progress_and_can_be_cancelled_and_resumed(app, qtbot):
    app.document.set("Test", "population.generations", 10**6)
    qtbot.waitUntil(lambda: app.window.status.isVisible() and app.workspace.run.current)
    app.click(app.window.status.cancel)
    assert 1 < len(app.workspace.run.result.shares) < 10**6
    assert "Cancelled" in app.view.banner.message.text()
    app.view.banner.action.click()
    assert app.workspace.run.state == "running"
    assert len(app.set("population.generations", 5).table) == 6


def test_a_superseded_job_stops_and_its_result_is_dropped(app, qtbot):
    job, started, stopped = Job(app.workspace.runner, app.window), threading.Event(), threading.Event()

    def endless():
        try:
            while True:
                started.set()
                time.sleep(0.001)
                yield Progress(0.5, "stale")
        finally:
            stopped.set()

    job.request(1, endless)
    assert started.wait(5)
    job.request(2, threading.current_thread)
    assert stopped.wait(5)
    app.settle()
    assert job.result is not threading.main_thread()
    assert isinstance(job.result, threading.Thread)


def test_notes_do_not_recompute(app, qtbot):
    run = app.workspace.run.result
    app.window.notes.toggle.click()
    qtbot.keyClicks(app.window.notes.source, "<V2> ")
    app.window.notes.toggle.click()
    app.settle()
    assert app.window.notes.page.toPlainText().startswith("<V2> Everyone")
    assert app.workspace.run.result is run


def test_an_unexpected_exception_shows_a_dialog_and_the_study_saves(app, tmp_path):
    Job(app.workspace.runner, app.window).request(1, lambda: 1 / 0)
    app.settle()
    assert isinstance(app.faults.pop(), ZeroDivisionError)
    assert "ZeroDivisionError" in app.window.findChild(QMessageBox).text()
    app.file = tmp_path / "s.toml"
    assert app.window.files.save()


def test_the_plot_can_be_clicked_by_keyboard(app, qtbot):
    app.open("figure-11", "portrait")
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Return):
        qtbot.keyClick(app.view.plot.canvas, key)
    assert len(app.workspace.launched) == 1


def test_switching_theme_reaches_every_widget(app):
    for theme, dark in (("dark", True), ("light", False)):
        app.window.set_theme(theme)
        app.settle()
        picture = app.window.grab().toImage()
        for widget in (
            app.view.plot.canvas,
            app.view.plot.legend,
            app.window.learner.kinds,
            app.window.workspaces.row,
        ):
            at = widget.mapTo(app.window, QPoint(widget.width() - 4, 5))
            assert (picture.pixelColor(at).lightness() < 128) == dark


def test_notes_reach_the_study_while_they_are_typed_as_one_step(app, qtbot):
    app.window.notes.toggle.click()
    for text in ("one ", "two "):
        qtbot.keyClicks(app.window.notes.source, text)
        qtbot.waitUntil(lambda text=text: text in app.study.notes[:10])
    assert (app.study.notes[:8], app.document.history.count()) == ("one two ", 1)
