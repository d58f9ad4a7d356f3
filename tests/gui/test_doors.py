"""Whatever is typed is in each save, export and copy, or else the user is asked."""

import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QMessageBox, QProgressDialog, QPushButton

import model
from langchange_gui.export import figures
from langchange_gui.export.everything import export_everything
from langchange_gui.export.style import FigureStyle, MissingGlyphs
from langchange_gui.reports import Report, Table
from langchange_gui.window.export_dialog import KINDS, ExportDialog
from langchange_gui.window.gallery import Gallery
from langchange_gui.window.import_dialog import ImportDialog
from langchange_gui.window.replication import Replication
from model.study import links
from tests.studies import study_of

Button = QMessageBox.StandardButton
TABLE = "sentence,masks\nO V,0\nV O,1\nV,*\n"


def half_type(app, line, text):
    """With the keyboard elsewhere, as when a menu is open or the widget is in a floating dock."""
    line.selectAll()
    app.qtbot.keyClicks(line, text)


def numbers_in(text, separator):
    rows = list(csv.reader(text.splitlines(), delimiter=separator))
    return np.array(rows[1:], dtype=float)[:, 1:].tolist()


def expected(examples):
    return model.run(model.with_setting(model.load("figure-3"), "learner.examples", examples)).shares.tolist()


def commands(window, title):
    """Those of a menu and its submenus. QAction.menu() would hand a submenu to Python's collector."""
    menu = next(menu for menu in window.findChildren(QMenu) if menu.title() == title)
    submenus = menu.findChildren(QMenu)
    headings = ["", *(submenu.title() for submenu in submenus)]
    return [
        action for each in (menu, *submenus) for action in each.actions() if action.text() not in headings
    ]


def test_every_command_of_the_file_menu_and_every_copy_takes_in_what_is_typed(app, monkeypatch, tmp_path):
    monkeypatch.setattr(QDialog, "exec", lambda dialog: dialog.reject() or isinstance(dialog, Gallery))
    app.file = tmp_path / "absent" / "file"
    copies = [action for action in commands(app.window, "&Edit") if action.text().startswith("Copy")]
    actions = commands(app.window, "&File") + copies
    assert len(actions) >= 18
    for number, action in enumerate(actions, 3):
        app.window.workspaces.show_view("trajectory")
        half_type(app, app.control("learner.examples").box, str(number))
        action.trigger()
        assert app.study.learner.examples == number, action.text()


def test_copied_and_exported_numbers_are_those_of_the_number_being_typed(app, tmp_path):
    box = app.control("learner.examples").box
    half_type(app, box, "8")
    app.window.exports.copy_numbers()
    assert numbers_in(QApplication.clipboard().text(), "\t") == expected(8)
    half_type(app, box, "20")
    app.file = tmp_path / "run.csv"
    app.window.exports.numbers()
    assert numbers_in(app.file.read_text(), ",") == expected(20)
    assert app.messages == []


def test_a_save_has_the_text_of_every_kind_of_field(app, tmp_path):
    app.set("events.war", {"generation": 3, "path": "input.noise", "value": 0.1})
    sheet, notes = app.page("sentences").sheet, app.window.notes
    bars = app.control("population.start").list
    name = next(line for line in app.window.findChildren(type(notes.title)) if line.text() == "war")
    app.file = tmp_path / "s.toml"

    def saved():
        assert app.window.files.save()
        return model.load(app.file)

    app.start_cell(sheet, 0, "Example", "sees John")
    assert saved().space.sentences[0].example == "sees John"
    app.window.workspaces.go_to("population")
    bars.setCurrentIndex(bars.model().index(0, 1))
    bars.edit(bars.currentIndex())
    half_type(app, bars.indexWidget(bars.currentIndex()), "25")
    assert model.setting(saved(), "population.start.L1") == pytest.approx(0.25)
    half_type(app, notes.source, "my notes")
    half_type(app, notes.title, "my title")
    assert (saved().title, saved().notes) == ("my title", "my notes")
    half_type(app, name, "plague")
    assert list(saved().events) == ["plague"]


def test_undo_takes_back_what_was_being_typed(app):
    app.type("learner.examples", "8")
    half_type(app, app.control("learner.examples").box, "20")
    app.document.undo()
    assert app.study.learner.examples == 8
    app.document.redo()
    assert app.study.learner.examples == 20


def test_an_exported_portrait_waits_for_its_equilibria(app, qtbot):
    app.open("bifurcation", "portrait")
    half_type(app, app.control("learner.examples").box, "5")
    report = app.window.door.report("Export")
    qtbot.wait(400)
    assert app.view.additions() is not None
    assert len(report.chart.marks) == len(app.settle().chart.marks) > len(app.view.job.result.chart.marks)


def test_a_slow_export_shows_progress_and_after_cancel_gives_what_is_done(app, tmp_path):
    def cancel():
        dialog = app.window.findChild(QProgressDialog)
        if dialog and dialog.isVisible() and app.workspace.run.current:
            watcher.stop()
            dialog.findChild(QPushButton).click()

    watcher = QTimer(interval=10)
    watcher.timeout.connect(cancel)
    watcher.start()
    app.file = tmp_path / "run.csv"
    half_type(app, app.control("population.generations").box, "1000000")
    app.window.exports.numbers()
    assert (app.file.exists(), app.workspace.run.state) == (False, "cancelled")
    app.window.exports.numbers()
    shares = numbers_in(app.file.read_text(), ",")
    assert 31 < len(shares) < 10**6
    assert shares[:31] == expected(64)


def test_a_refused_number_is_named_before_each_way_out(app, tmp_path):
    app.file, box = tmp_path / "out", app.control("learner.examples").box
    half_type(app, box, "6.4")
    files, exports = app.window.files, app.window.exports
    ways = [files.save, files.save_as, files.new, app.window.close, lambda: app.window.tables.export("masks")]
    ways += [exports.figure, exports.numbers, exports.everything, exports.copy_numbers, exports.copy_script]
    for way in ways:
        app.messages.clear()
        way()
        assert len(app.messages) == 1
        assert "“6.4”" in app.messages[0]
    assert (list(tmp_path.glob("out*")), box.selectedText(), app.window.isVisible()) == ([], "6.4", True)
    app.answers = [Button.Ignore]
    assert files.save()
    assert (model.load(tmp_path / "out.toml").learner.examples, box.text()) == (64, "6.4")


def test_closing_asks_once_about_refused_text_even_if_it_then_saves(app, tmp_path):
    app.type("learner.examples", "8")
    app.type("learner.examples", "x")
    app.answers, app.file = [Button.Ignore, Button.Save], tmp_path / "s.toml"
    assert app.window.files.may_discard()
    assert (len(app.messages), model.load(app.file).learner.examples) == (2, 8)


def test_another_spelling_is_not_refused_and_refused_text_goes_with_its_study(app):
    app.open("figure-2", "map")
    for text in ("10", "10,0 %", "12.34", "12.31"):
        half_type(app, app.view.boxes["a"], text)
        assert app.window.door.passed("Save")
    half_type(app, app.view.boxes["a"], "120")
    app.document.finish_typing()
    app.type("learner.examples", "2.5")
    app.window.workspaces.show_view("trajectory")
    assert sorted(refusal.text for refusal in app.window.door.refusals()) == ["120", "2.5"]
    app.type("learner.examples", "2")
    assert not app.window.door.passed("Save")
    assert app.window.workspaces.name == "map"
    app.type("learner.examples", "2.5")
    app.open("figure-2")
    assert app.window.door.refusals() == []
    assert app.control("learner.examples").problem.isHidden()


def test_text_refused_in_a_bar_is_kept_and_named(app):
    bars = app.control("population.start").list
    bars.setCurrentIndex(bars.model().index(1, 1))
    for text, passes in (("150", False), ("50", True), ("50.0", True)):
        bars.edit(bars.currentIndex())
        half_type(app, bars.indexWidget(bars.currentIndex()), text)
        assert app.window.door.passed("Save") == passes
    assert "L2: “150”" in app.messages[0]


def test_cancelling_the_save_prompt_returns_to_the_import(app, monkeypatch):
    visits = []

    def visit(dialog):
        visits.append(dialog)
        app.settle()
        dialog.accept()
        return True

    monkeypatch.setattr(ImportDialog, "exec", visit)
    app.type("learner.examples", "8")
    app.answers = [Button.Cancel, Button.Discard]
    app.window.tables.import_table(TABLE)
    assert visits == [visits[0]] * 2
    assert app.study.space.texts == ("O V", "V O", "V")


@pytest.mark.parametrize("kind", KINDS)
def test_the_export_dialog_writes_every_kind_of_file(app, kind, monkeypatch, tmp_path):
    def visit(dialog):
        dialog.show()
        app.settle()
        assert not dialog.preview.pixmap().isNull()
        dialog.kind.setCurrentIndex(list(KINDS).index(kind))
        dialog.labels["title"].setText("My <title>")
        dialog.sizes["height"].setValue(5.1)
        dialog.sizes["dpi"].setValue(127)
        half_type(app, dialog.sizes["width"], "10")
        dialog.save.click()
        assert dialog.isHidden()

    monkeypatch.setattr(ExportDialog, "exec", visit)
    half_type(app, app.control("learner.examples").box, "8")
    app.file = tmp_path / "figure"
    app.window.exports.figure()
    content = (tmp_path / f"figure{kind}").read_bytes()
    if kind == ".png":
        assert QImage.fromData(content).size().toTuple() == pytest.approx((500, 255), abs=1)
    elif kind == ".svg":
        assert b'width="283.46' in content  # 10 cm in points
        assert b"My &lt;title&gt;" in content
    elif kind == ".pdf":
        assert b"/MediaBox [ 0 0 283.46" in content
    else:
        assert numbers_in(content.decode(), ",") == expected(8)


def test_the_export_dialog_copies_and_stays_open_after_a_failure(app, tmp_path):
    dialog = ExportDialog(app.window, app.workspace.runner, app.window.door.report("Export"), "figure")
    dialog.show()
    dialog.sizes["dpi"].setValue(127)
    next(each for each in dialog.findChildren(QPushButton) if each.text() == "Copy figure").click()
    assert QApplication.clipboard().image().width() == 800
    app.file = tmp_path / "absent" / "figure"
    dialog.save.click()
    assert (dialog.isVisible(), dialog.written) == (True, None)
    assert "Nothing was exported" in app.messages[0]
    dialog.reject()


def test_no_export_replaces_the_open_studys_table(app, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_ROWS", 1)
    (tmp_path / "t.csv").write_text(TABLE)
    (tmp_path / "c.csv").write_text("year,count,total\n1400,1,10\n1450,5,10\n")
    (tmp_path / "s.toml").write_text('format = 1\n[space]\nfile = "t.csv"\n[history]\nfile = "c.csv"')
    before = {path: path.read_bytes() for path in tmp_path.glob("*.*")}
    app.window.files.open(tmp_path / "s.toml")
    app.set("history.rows", [[1400, 2, 10]])  # the saved study still reads c.csv
    quick = Report(Table.of_rows("abcdef", [range(6)]))
    monkeypatch.setattr("langchange_gui.reports.replication.replication", lambda: quick)
    app.window.menus.show_replication()
    app.settle()
    button = app.window.findChild(Replication).findChildren(QPushButton)[0]
    for name in ("t.csv", "c.csv"):
        app.file = tmp_path / name
        for way in (app.window.exports.numbers, lambda: app.window.tables.export("grid"), button.click):
            way()
            assert "this study reads" in app.messages.pop()
    assert {path: path.read_bytes() for path in before} == before


def test_save_as_carries_the_comments_of_the_open_file_and_not_of_the_one_replaced(app, tmp_path):
    (tmp_path / "a.toml").write_text('format = 1  # mine\n[space]\nbuiltin = "gibson-wexler"')
    (tmp_path / "b.toml").write_text("format = 1  # theirs")
    app.window.files.open(tmp_path / "a.toml")
    app.file = tmp_path / "b.toml"
    assert app.window.files.save_as()
    app.type("learner.examples", "8")
    assert app.window.files.save()
    assert [line for line in app.file.read_text().splitlines() if "#" in line] == ["format = 1  # mine"]


def test_a_cancelled_export_of_everything_removes_only_its_own_files(tmp_path):
    for theirs in (False, True):
        work = export_everything(model.load("figure-2"), tmp_path, "all", FigureStyle(dpi=50))
        while not (tmp_path / "all" / "trajectory.csv").exists():
            next(work)
        if theirs:
            (tmp_path / "all" / "mine.txt").touch()
        work.close()
        assert sorted(path.name for path in tmp_path.rglob("*")) == (["all", "mine.txt"] if theirs else [])


def test_a_figure_that_no_font_can_draw_does_not_stop_the_rest(app, tmp_path, monkeypatch):
    def draw(report, kind, style):
        if kind != "svg":
            raise MissingGlyphs("no installed font has it")
        return b"<svg/>"

    monkeypatch.setattr(figures, "figure_bytes", draw)
    app.open(study_of({"space": {"parameters": ["p"], "sentences": [{"text": "a", "masks": ["*"]}]}}))
    app.file = tmp_path
    app.window.exports.everything()
    assert sorted(path.suffix for path in tmp_path.glob("study/trajectory.*")) == [".csv", ".svg"]
    assert "trajectory.png: left out" in (tmp_path / "study" / "README.txt").read_text("utf-8")


def test_escape_leaves_a_cell_as_it_was(app):
    editor = app.start_cell(app.page("sentences").sheet, 0, 0, "slip")
    app.qtbot.keyClick(editor, Qt.Key.Key_Escape)
    assert app.window.door.passed("Save")
    assert not app.document.modified
