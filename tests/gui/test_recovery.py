"""The copy of unsaved work."""

import json
import os

import pytest
from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.window import files
from model.study import edits, links

Button = QMessageBox.StandardButton
TYPED = 'format = 1  # mine\n[space]\nbuiltin = "gibson-wexler"\n'


@pytest.fixture
def file(app, tmp_path):
    (tmp_path / "s.toml").write_text(TYPED)
    app.window.files.open(tmp_path / "s.toml")
    return tmp_path / "s.toml"


def keep(app):
    app.window.files.recovery.keep()
    app.settle()


def kill(app):
    keep(app)
    keeper = app.window.files.recovery
    copy, keeper._copy = keeper._copy, None
    copy.lock.unlock()
    app.open("figure-11")
    return copy.folder


def recover(app):
    app.answers = [Button.Open]
    app.window.files.offer_recovery()


def test_a_recovered_study_is_saved_unasked_with_its_comments(app, file):
    app.type("learner.examples", "8")
    folder = kill(app)
    recover(app)
    assert app.window.files.save()
    app.settle()
    assert (len(app.messages), model.load(file).learner.examples, folder.exists()) == (1, 8, False)
    assert "# mine" in file.read_text()


def test_a_recovered_study_asks_before_replacing_what_another_wrote(app, file):
    file.write_text(TYPED + "# theirs")
    app.type("learner.examples", "8")
    kill(app)
    recover(app)
    assert not app.window.files.save()
    assert "has changed on disk" in app.messages[-1]
    assert file.read_text() == TYPED + "# theirs"


def test_a_change_made_while_the_file_is_being_opened_counts(app, file, monkeypatch):
    def reading(*given, real=files.reading):
        study = yield from real(*given)
        file.write_text(TYPED + "# theirs")
        return study

    monkeypatch.setattr(files, "reading", reading)
    app.window.files.open(file)
    assert not app.window.files.save()


def test_a_copy_left_by_the_last_release_is_offered(app, file, tmp_path):
    folder = tmp_path / "recovery" / "abc"
    folder.mkdir(parents=True)
    (folder / "origin.json").write_text(json.dumps(["s.toml", str(file)]))
    (folder / "study.toml").write_text(TYPED + "[learner]\nexamples = 8")
    recover(app)
    assert (app.study.learner.examples, app.document.path) == (8, file)
    app.answers = [Button.Yes]
    assert app.window.files.save()
    assert "may have changed" in app.messages[-1]
    assert "# mine" in file.read_text()


@pytest.mark.parametrize("damage", [None, b"", b"\0\xff", b"3", b'["a", 3]'])
def test_a_copy_whose_origin_is_damaged_still_opens(app, damage):
    app.type("learner.examples", "8")
    origin = kill(app) / "origin.json"
    origin.unlink() if damage is None else origin.write_bytes(damage)
    recover(app)
    assert (app.study.learner.examples, app.document.path) == (8, None)


def test_a_damaged_study_is_reported_and_the_next_is_offered(app, tmp_path):
    app.type("learner.examples", "8")
    kill(app)
    (tmp_path / "recovery" / "0").mkdir()
    (tmp_path / "recovery" / "0" / "study.toml").write_bytes(b"\0\0")
    app.answers = [Button.Open, Button.Ok, Button.Open]
    app.window.files.offer_recovery()
    assert "could not be opened" in app.messages[1]
    assert app.study.learner.examples == 8


def test_large_tables_do_not_pile_up_and_are_not_linked_from_a_saved_study(app, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_SENTENCES", 10)
    monkeypatch.setattr(links, "EMBEDDED_ROWS", 1)
    for kept in (15, 14, 13):
        app.document.edit("Test", lambda study, kept=kept: edits.keep_sentences(study, range(kept)))
        app.set("history.rows", [[1400, 1, kept], [1450, 5, kept]])
        keep(app)
    before = app.study
    folder = kill(app)
    assert len(list(folder.glob("*.csv"))) == 2
    recover(app)
    app.file = tmp_path / "s.toml"
    assert app.window.files.save()
    app.settle()
    assert not folder.exists()
    assert (model.load(app.file).space, model.load(app.file).history) == (before.space, before.history)


def test_refused_text_is_named_on_recovery(app):
    sheet = app.page("sentences").sheet
    app.paste(sheet, "new\t1x1\n", len(app.study.space.sentences), 0)
    kill(app)
    recover(app)
    assert "“1x1”" in app.messages[-1]


def test_a_full_disk_is_said_once_and_unsaid_when_copies_resume(app, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    banner = app.window.banner
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        app.type("learner.examples", "8")
        keep(app)
        assert banner.isVisible()
        assert "No space left" in banner.message.text()
        banner.action.click()
        keep(app)
        assert banner.isHidden()
    keep(app)
    assert banner.message.text() == ""


def test_a_folder_that_cannot_be_made_is_said(app, tmp_path):
    (tmp_path / "recovery").touch()
    app.type("learner.examples", "8")
    keep(app)
    assert app.window.banner.isVisible()
