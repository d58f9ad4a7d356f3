"""Rules that cannot be used yet are saved, recovered and undone with the study."""

import pytest

import model
from langchange_gui.editor.rules import draft
from model.space import rules
from tests.gui.test_rules_page import STUDY, Answer, Typist

MORE = "move V to Nowhere\nmay delete S\nmay delete O\n# Phrases."


@pytest.fixture
def typist(monkeypatch, app):
    monkeypatch.setattr(draft, "PAUSE", 20)
    return Typist(app, STUDY)


def shown(typist):
    return typist.page.text.toPlainText()


def test_they_are_saved_unasked_and_come_back(app, typist, tmp_path):
    before, run = app.study, app.workspace.run.result
    typist.replace("# Phrases.", MORE, pause=False)
    typed, app.file = shown(typist), tmp_path / "saved.toml"
    assert app.window.files.save()
    assert (app.messages, app.window.isWindowModified()) == ([], False)
    assert "unfinished rules" in app.window.statusBar().currentMessage()
    assert app.workspace.run.result is run

    app.open("figure-3")
    app.window.files.open(app.file)
    app.page("rules")
    assert (shown(typist), app.study.space, app.document.modified) == (typed, before.space, False)
    assert "Nowhere" in typist.notice
    assert len(typist.listed) == 72
    typist.replace("move V to Nowhere", "")
    assert "V" in app.study.space.texts
    assert app.window.files.save()
    assert "unfinished" not in app.file.read_text()


def test_they_are_asked_about_before_new_and_before_an_export(app, typist):
    typist.replace("# Phrases.", MORE)
    typed = shown(typist)
    assert app.window.isWindowModified()
    app.document.undo()
    assert shown(typist) == rules.gibson_wexler()
    app.document.redo()
    assert not app.window.files.new()
    assert app.messages[-1].startswith("Save the changes")
    assert app.window.door.report("Export") is None
    assert "nothing typed since the last valid rules" in app.messages[-1]
    assert shown(typist) == typed


@pytest.mark.parametrize("text", [MORE, ""])
def test_they_are_in_the_recovery_copy(app, typist, tmp_path, text):
    typist.page.text.setPlainText(text)
    typist.pause()
    app.window.files.recovery.keep()
    app.settle()
    (copy,) = (tmp_path / "recovery").glob("*/study.toml")
    assert model.load(copy).view.unfinished_rules == text
    assert not copy.with_name("refused.txt").exists()


def test_discarding_them_can_be_undone(app, typist):
    before = app.study
    typist.replace("# Phrases.", MORE)
    app.click(typist.page.discard)
    assert (app.study, shown(typist)) == (before, before.space.rules)
    app.document.undo()
    assert MORE in shown(typist)


def test_valid_text_that_was_not_just_typed_waits_for_apply(app, typist):
    app.set("view.unfinished_rules", rules.gibson_wexler() + "may delete S\n")
    typist.pause()
    app.document.finish_typing()
    assert "V" not in app.study.space.texts
    app.click(typist.page.notice.action)
    assert "V" in app.study.space.texts
    app.document.undo()
    app.settle()
    assert "V" not in app.study.space.texts
    assert app.document.history.canRedo()


def test_importing_rules_over_them_asks_first(app, typist, tmp_path, monkeypatch):
    from langchange_gui.window.rules_dialog import RulesDialog

    def replace(dialog):
        app.settle()
        dialog.replacing = True
        return 1

    monkeypatch.setattr(RulesDialog, "exec", replace)
    typist.replace("# Phrases.", MORE)
    (tmp_path / "other.rules").write_text(other := rules.gibson_wexler() + "may delete S\n")
    app.answers.append(Answer.Discard)
    app.window.tables.import_table(tmp_path / "other.rules")
    assert "The unfinished rules" in app.messages[-1]
    assert shown(typist) == other


def test_a_comment_does_not_run_the_study_again(app, typist):
    run = app.workspace.run.result
    typist.replace("# Phrases.", "# My phrases.")
    assert "My phrases" in app.study.space.rules
    assert app.workspace.run.result is run
    typist.replace("(AUX)", "(AUX) (NEG)")
    assert app.workspace.run.result.study.space == app.study.space
