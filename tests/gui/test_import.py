import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.window.import_dialog import ImportDialog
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
    return visits


def test_a_table_pasted_from_a_spreadsheet_runs(app, previews):
    previews.append(lambda dialog: dialog.replace.click())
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
    assert (app.study.space.labels, app.study.learner.single_value) == (("[0001]", "[0110]"), False)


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
    assert "L1 50%, L2 66.7%" in app.open("figure-3", "compare").summary
    report = app.set("view.compare", {"show": "triggers", "value": "**0"})
    assert "V S" in [row[2] for row in report.table.rows()]
