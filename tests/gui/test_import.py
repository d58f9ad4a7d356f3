import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.views.history.columns_dialog import ColumnsDialog
from langchange_gui.window.import_dialog import ImportDialog
from langchange_gui.window.rules_dialog import RulesDialog
from model.history.observations import observations
from model.study import links


@pytest.fixture
def previews(app, monkeypatch):
    """Each import's dialog is given to the next of these functions, then accepted."""
    visits = []

    def visit(dialog):
        dialog.show()
        app.settle()
        visits.pop(0)(dialog)
        app.settle()
        dialog.accept()
        return dialog.job.state == "done"

    monkeypatch.setattr(ImportDialog, "exec", visit)
    monkeypatch.setattr(RulesDialog, "exec", visit)
    monkeypatch.setattr(ColumnsDialog, "exec", visit)
    return visits


def answering(app, *labels):
    """A visit that expects nothing to be importable until these buttons have been pressed."""

    def visit(dialog):
        for label in labels:
            assert not accepting(dialog).isEnabled()
            next(each for each in dialog.answers if each.isVisible() and each.text() == label).click()
            app.settle()
        assert accepting(dialog).isEnabled()

    return visit


def accepting(dialog):
    return dialog.use if isinstance(dialog, ColumnsDialog) else dialog.replace


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("year,variant,n\n1250,new,1\n1250,old,3\n1350,new,3\n1350,old,1\n", []),
        ("period,count,total\n13,1,4\n14,3,4\n", ["They are centuries"]),
        ("year,count,total\n1250,1,4\n1350,3,4\n0,2,4\n", ["0 means no date"]),
        ("year,a,b\n1250,1.250,3.750\n1350,3.750,1.250\n", ["They are right", "They are rates"]),
        ("year count total\n1250 1 4\n1350 3 4\n", ["Separate at spaces"]),
    ],
)
def test_observations_wait_for_each_answer(text, labels, app, previews):
    previews.append(answering(app, *labels))
    app.window.tables.import_observations(text)
    data = observations(app.study.history)
    assert (data.years.tolist(), data.shares.tolist()) == ([1250, 1350], [0.25, 0.75])


def test_long_counts_can_be_chosen_by_hand(app, previews):
    def choose(dialog):
        dialog.kind.setCurrentText("A row for each variant's count")
        dialog.kind.activated.emit(dialog.kind.currentIndex())
        dialog.roles["token"].setCurrentText("order")
        dialog.roles["weight"].setCurrentText("clauses")
        dialog.lists["counted"].setText("VS")
        dialog.lists["counted"].textEdited.emit("VS")

    previews.append(choose)
    app.window.tables.import_observations("year,order,pages,clauses\n1250,SV,9,3\n1250,VS,8,1\n")
    data = observations(app.study.history)
    assert (data.shares.tolist(), data.totals.tolist()) == ([0.25], [4])


def test_revising_the_columns_asks_what_a_saved_study_left_open(app, previews):
    rows = [{"year": 1250, "variant": "a", "n": 1}, {"year": 1250, "variant": "b", "n": 3}]
    app.set("history", {"rows": rows, "columns": {"year": "year", "token": "variant", "counted": ["a"]}})
    app.window.workspaces.show_view("history")
    previews.append(answering(app, "n is the count"))
    app.view.importing.revise_columns()
    assert observations(app.study.history).shares.tolist() == [0.25]


def test_a_table_of_parameters_waits_for_the_answer(app, previews):
    previews.append(answering(app, "They are parameters"))
    app.window.tables.import_table("sentence,OV,V2\nS O V,+,-\nO V S,,+\n")
    assert (app.study.space.parameter_names, app.study.space.size) == (("OV", "V2"), 4)


def test_counts_are_previewed_by_grammar_and_become_weights(app, previews):
    def look(dialog):
        answering(app, "Thousands")(dialog)
        assert list(map(tuple, dialog.understood.table.rows())) == [("a", "1125", "2"), ("b", "", "1")]

    previews.append(look)
    app.window.tables.import_table("sentence;Old;New\na;1.125;2\nb;0;1\n")
    assert model.setting(app.study, "input.weights.Old.a") == 1125


def test_values_and_exclusions_can_be_typed_in_the_preview(app, previews):
    def declare(dialog):
        for field, text in ((dialog.parameters, "V2, order (SVO, SOV)"), (dialog.exclude, "SOV and V2")):
            field.setText(text)
            field.editingFinished.emit()

    previews.append(declare)
    app.window.tables.import_table("sentence,when,weight\na,SOV,1 - drop\nb,SVO or V2,\n")
    assert (app.study.space.labels, app.study.rates) == (("−V2 SVO", "−V2 SOV", "+V2 SVO"), {"drop": 0.5})


def test_dropped_rules_show_their_fault_and_are_exported_as_mended(app, previews, tmp_path):
    rules = "parameters OV\nCP -> S VP\nVP -> V O | flip if OV\n"
    (tmp_path / "mine.rules").write_text(rules.replace("if OV", "if VO"), newline="\r\n")

    def mend(dialog):
        assert "Line 3, column 21" in dialog.banner.message.text()
        assert not dialog.new.isEnabled()
        dialog.text.setPlainText(rules)

    previews.append(mend)
    app.window.open_file(tmp_path / "mine.rules")
    assert (app.study.title, set(app.study.space.texts)) == ("mine", {"S V O", "S O V"})
    app.file = tmp_path / "out.rules"
    app.window.tables.export("rules")
    assert app.file.read_text() == rules


def test_rules_replace_a_table_only_with_consent(app, previews, tmp_path):
    (tmp_path / "mine.rules").write_text("parameters OV\nCP -> V O | flip if OV\n")
    previews.append(lambda dialog: dialog.replace.click())
    app.answers = [QMessageBox.StandardButton.Discard]
    app.window.tables.import_table(tmp_path / "mine.rules")
    assert (app.study.space.size, app.answers) == (2, [])
    app.document.undo()
    assert app.study.space.size == 8


def test_historical_data_is_shown_from_any_workspace(app, previews):
    app.window.show_editor()
    previews.append(answering(app))
    app.window.tables.import_observations("year,count,total\n1250,1,4\n1350,3,4\n")
    assert (app.window.workspaces.name, len(app.study.history.rows)) == ("data", 2)


def test_the_preview_offers_every_encoding(app, previews, tmp_path):
    (tmp_path / "t.csv").write_bytes("sentence,masks\n彼が来た,1\n".encode("shift_jis"))

    def choose(dialog):
        dialog.encoding.activated.emit(dialog.encoding.findText("shift-jis"))

    previews.append(choose)
    app.window.tables.import_table(tmp_path / "t.csv")
    assert app.study.space.texts == ("彼が来た",)


def test_a_table_pasted_from_a_spreadsheet_runs(app, previews):
    previews.append(lambda dialog: dialog.replace.click())
    app.answers = [QMessageBox.StandardButton.Discard]  # of the start, since the table has no L1
    report = app.paste(
        app.page("sentences").sheet, "Sentence\t0\t1\r\nO V\tx\t\r\nV O\t\tx\r\nV\tx\tx\r\n", 0, 0
    )
    assert report.table.columns == ["generation", "[0]", "[1]"]
    assert app.study.learner.examples == 64
    app.document.undo()
    assert app.study.space.size == 8


def test_a_dropped_file_is_previewed_and_can_be_corrected(app, previews, tmp_path, qtbot):
    (tmp_path / "t.csv").write_text("grammar;sentence\n110;a\n1;b\n")

    def correct(dialog):
        assert "Row 3, column 1" in dialog.banner.message.text()
        assert not dialog.replace.isEnabled()
        dialog.parameters.setText("p, q, r, s")
        dialog.parameters.editingFinished.emit()

    previews.append(correct)
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(tmp_path / "t.csv")])
    app.window.dropEvent(
        QDropEvent(
            QPointF(),
            Qt.DropAction.CopyAction,
            dropped,
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
        )
    )
    qtbot.waitUntil(lambda: app.study.space.size == 2)
    assert (app.study.space.keys, app.study.learner.single_value) == (("0001", "0110"), False)


def test_a_moved_table_is_located(app, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_SENTENCES", 10)
    model.save(app.study, tmp_path / "s.toml")
    app.file = next(tmp_path.glob("*.csv")).rename(tmp_path / "moved.csv")
    app.answers = [QMessageBox.StandardButton.Open]
    app.window.files.open(tmp_path / "s.toml")
    assert (app.study.link.path.name, app.document.modified) == ("moved.csv", True)


def test_moved_and_changed_observations_are_located_and_announced(app, tmp_path, monkeypatch):
    monkeypatch.setattr("model.study.links.EMBEDDED_ROWS", 1)
    model.save(model.with_setting(model.load("english-do"), "history.free", []), tmp_path / "s.toml")
    app.file = next(tmp_path.glob("*.csv")).rename(tmp_path / "moved.csv")
    app.file.write_bytes(app.file.read_bytes().replace(b"903", b"904"))
    app.answers = [QMessageBox.StandardButton.Open]
    app.window.files.open(tmp_path / "s.toml")
    assert (len(app.study.history.rows), app.study.space.size, app.study.cautions()) == (21, 2, [])
    assert "observations has changed" in app.messages[-1]


def test_comparing_grammars(app):
    assert "50% for L1, and 66.7% for L2" in app.open("figure-3", "compare").summary
    app.show("triggers")
    report = app.set("view.compare.value", "**0")
    assert "V S" in [row[2] for row in report.table.rows()]
