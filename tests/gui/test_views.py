import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QFileDialog

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.charts import Axis, Chart
from langchange_gui.charts.hover import Reading
from langchange_gui.views.history.columns_dialog import ColumnsDialog
from langchange_gui.window.gallery import Gallery
from langchange_gui.window.manual import PAGES, Manual
from langchange_gui.window.replication import Replication
from model.study import edits
from model.study.files import examples
from tests.studies import rare_triggers, two_grammars


@pytest.mark.parametrize("name", examples())
def test_each_example_opens_on_its_view_with_a_result(app, name):
    report = app.open(name)
    assert app.window.workspaces.name == app.study.view.named()
    assert len(report.table) > 1
    assert not report.cautions
    assert "Things to try" in app.window.notes.page.toPlainText()


def test_few_sentences_on_a_large_space_are_pointed_out(app):
    app.open(
        model.with_settings(app.study, [("view.learner.show", "curves"), ("learner.examples", 1)]), "learner"
    )
    assert "barely leave their first guess" in app.view.banner.message.text()


def test_the_verdict_on_the_run_and_the_mark_in_the_portrait(app, qtbot):
    assert "has not settled" in app.open("figure-3", "equilibria").summary
    app.view.aside_sheet.select_rows([0])
    assert "has settled on 36.6% L2" in app.click(app.view.adopt).summary
    app.window.workspaces.show_view("portrait")
    qtbot.waitUntil(lambda: any(mark.label == "stable" for mark in app.settle().chart.marks))


def test_a_sweep_is_edited_saved_and_clicked(app, qtbot):
    app.window.workspaces.show_view("sweep")
    app.settle()
    app.view.rows[0].boxes["high"].entered.emit("512")
    app.view.shows.picked.emit(3)
    app.settle()
    sweep = app.study.sweeps[app.study.sweep_name]
    assert ([each.path for each in sweep.vary], sweep.vary[0].high) == (
        ["learner.examples", "input.noise"],
        512,
    )
    app.click_plot(*app.view.report().places[21 * 5 + 2])
    assert (app.window.workspaces.name, app.study.learner.examples, app.study.input.noise) == (
        "trajectory",
        512,
        0.1,
    )


def test_a_clicked_equilibrium_is_where_its_run_stays(app):
    report = app.open(model.with_settings(model.load("bifurcation"), [("population.start", "0")]), "sweep")
    app.click_plot(*next(place for place in report.places if place[1] > 0.99))
    assert app.window.workspaces.name == "trajectory"
    assert model.run(app.study).shares[:, 0].min() > 0.99


def test_a_cancelled_sweep_keeps_what_is_done(app, qtbot):
    vary = [{"path": "learner.examples", "low": 1, "high": 5000, "steps": 5000}]
    app.window.files.adopt(model.with_settings(app.study, [("sweeps.s.vary", vary), ("view.tab", "sweep")]))
    qtbot.waitUntil(lambda: app.view.job.current, timeout=20_000)
    app.workspace.runner.cancel()
    assert 0 < len(app.settle().table) < 5000 * 31


def test_the_sliders_for_a_and_b(app):
    app.open(two_grammars(0.2, 0.4, examples=2), "map")
    app.view.sliders["a"].setValue(600)
    assert "A = 0.1, B = 0.64, C = 0.08" in app.settle().summary


def test_communities_from_a_preset_and_by_hand(app):
    app.window.population.communities.picked.emit(1)
    app.settle()
    assert app.window.workspaces.name == "spread"
    app.paste(app.view.matrix, "York\tL5: 3, L1: 1\t1\t-2", 0, 0)
    assert app.study.communities["York"].start == {"010": 3, "110": 1}
    assert app.study.communities["place 2"].hears == {"York": 0.05, "place 2": 0.95}
    assert "must be a number" in app.view.problem.text()


def test_a_launch_starts_every_community_where_it_is_clicked(app):
    app.open("wave", "portrait")
    launched = next(mark for mark in app.click_plot(0.3, 0.7).chart.marks if mark.label == "Launched")
    assert launched.x[0] == pytest.approx(0.3, abs=0.01)


def test_an_event_is_added_and_marked(app):
    events = app.window.population.events
    events.add.click()
    events.rows[0].generation.entered.emit("4")
    assert [(flag.x, flag.text) for flag in app.settle().chart.flags] == [(4, "event 1")]


def test_from_a_file_of_counts_to_an_applied_fit(app, tmp_path, monkeypatch):
    truth = (
        model.run(model.with_setting(model.load("figure-11"), "input.contact.share", 0.2))
        .shares[:7, 1::2]
        .sum(axis=1)
    )
    app.file = tmp_path / "c.csv"
    app.file.write_text(
        "year;genre;SV;VS\n"
        + "".join(
            f"{1200 + 25 * t};{'pv'[t % 2]};{10**5 - v:.0f};{v:.0f}\n"
            for t, v in enumerate(np.round(truth * 10**5))
        )
    )

    def confirm(dialog):
        app.settle()
        assert "guess" in dialog.banner.message.text()
        for role, heading in (("count", "VS"), ("other", "SV")):
            dialog.roles[role].setCurrentText(heading)
        dialog.roles["other"].activated.emit(0)
        app.settle()
        return dialog.use.isEnabled()

    monkeypatch.setattr(ColumnsDialog, "exec", confirm)
    app.open("figure-11")
    app.window.tables.import_observations()
    app.settle()
    app.click(app.view.link)
    app.view.chooser.speakers.chosen.emit("****1")
    app.show("fit")
    app.view.free.adding.chosen.emit("input.contact.share")
    app.settle()
    app.click(app.view.lacking.action)
    before = app.study
    assert app.click(app.view.apply).table.cell(0, 3) == app.study.input.contact.share
    assert app.study.input.contact.share == pytest.approx(0.2, abs=1e-3)
    app.document.undo()
    assert app.study == before


def test_typed_observations_get_logistic_curves_and_a_bad_row_is_named(app):
    app.window.files.new()
    app.window.workspaces.show_view("history")
    assert app.paste(app.view.records, "1400\t1\t10\n1450\t15\t10\n1500\t9\t10", 0, 0) is None
    assert "row 2: the count, 15, is above" in app.view.banner.message.text()
    app.paste(app.view.records, "5", 1, 1)
    assert app.show("fit").table.cell(0, 3) == pytest.approx(np.log(9) / 50, rel=1e-5)


def test_a_copied_script_runs_and_text_stays_text(app, tmp_path):
    app.open(model.with_setting(model.load("figure-7"), "title", "'''\"\"\"); raise SystemExit(9) #{x}\\"))
    app.window.exports.copy_script()
    subprocess.run([sys.executable, "-c", QApplication.clipboard().text()], cwd=tmp_path, check=True)
    assert (tmp_path / "sweep.pdf").read_bytes().startswith(b"%PDF")
    assert len((tmp_path / "sweep.csv").read_text().splitlines()) == 1 + 6 * 31


def test_everything_is_exported_with_the_study_that_repeats_it(app, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    app.open(model.with_settings(model.load("figure-7"), [("title", "t"), ("view.basins.cells", 10)]))
    app.window.exports.everything()
    assert model.load(tmp_path / "t" / "study.toml") == app.study
    assert {"basins.png", "equilibria.csv", "sweep-1.svg", "graph.pdf"} <= {
        file.name for file in (tmp_path / "t").iterdir()
    }


def test_the_gallery_opens_a_copy(app, monkeypatch):
    monkeypatch.setattr(Gallery, "exec", lambda gallery: gallery.section.picked.emit(2) or True)
    app.window.menus.show_gallery()
    assert (app.study, app.document.path) == (model.load("figure-11"), None)


def test_help(app):
    app.show("basins")
    app.window.workspaces.help.click()
    manual = app.window.findChild(Manual)
    assert PAGES[manual.contents.currentRow()] == "ends"
    assert manual.page.textCursor().block().text() == "Basins"
    app.window.menus.show_replication()
    app.settle()
    assert app.window.findChild(Replication).table.rowCount() > 60


def test_long_labels_and_readings_stay_inside_the_plot(app):
    plot, words = app.view.plot, "a long run of words " * 30
    plot.show_chart(Chart(Axis("x"), Axis(words), []))
    ruler = plot.canvas.getAxis("left")
    assert 0 < ruler.label.boundingRect().width() < plot.canvas.height()
    plot.readout.show_reading(Reading(words, []), QPoint(50, 50))
    assert plot.canvas.rect().contains(plot.readout.geometry())


def test_every_view_opens_on_a_space_with_one_parameter_and_one_grammar(app):
    app.open(edits.keep_grammars(rare_triggers(), [1]))
    for tab in VIEWS:
        app.window.workspaces.show_view(tab)
        app.settle()
    assert app.faults == []
