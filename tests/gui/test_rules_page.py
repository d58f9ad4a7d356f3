"""Typing rules: what reaches the study and when, what waits, and the derivations."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QTextCursor
from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.editor.rules import draft, drawing
from langchange_gui.widgets.typed import holders
from model.space import rules

STUDY = f'''
format = 1
[space]
rules = """
{rules.gibson_wexler()}"""
names = {{ "001" = "German", "010" = "English" }}
[population]
start = {{ German = 3, English = 1 }}
generations = 3
'''
Answer = QMessageBox.StandardButton


class Typist:
    def __init__(self, app, study):
        self.app = app
        app.open(model.loads(study) if "\n" in study else study)
        self.page = app.page("rules")
        self.pause()

    def select(self, text):
        self.page.text.moveCursor(QTextCursor.MoveOperation.Start)
        assert self.page.text.find(text)

    def replace(self, old, new, pause=True):
        self.select(old)
        self.page.text.insertPlainText(new)
        if pause:
            self.pause()

    def pause(self):
        self.app.qtbot.waitUntil(lambda: not self.page.draft.is_typing)
        self.app.settle()

    def choose(self, sentence):
        rows = self.page.sentences.cells.rows
        self.page.sentences.sheet.selectRow(rows.index(self.page.sentences.space.sentence(sentence)))
        self.app.settle()

    @property
    def notice(self):
        return self.page.notice.message.text() if self.page.notice.isVisible() else ""

    @property
    def listed(self):
        cells = self.page.sentences.cells
        return {cells.text(row, 0): cells.text(row, 1) for row in range(cells.rowCount())}

    @property
    def steps(self):
        steps = self.page.derivation.steps
        return [steps.topLevelItem(k).text(0) for k in range(steps.topLevelItemCount())]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(draft, "PAUSE", 20)


@pytest.fixture
def typist(quick, app):
    return Typist(app, STUDY)


@pytest.fixture
def hasty(monkeypatch, app):
    """One who never pauses."""
    monkeypatch.setattr(draft, "PAUSE", 600_000)
    return Typist(app, STUDY)


def start(study):
    return {study.space.label(study.space.grammar(key)): n for key, n in study.population.start.items()}


def test_valid_rules_reach_the_study_as_one_undo_step_for_each_line(app, typist):
    before = app.study
    typist.replace("(O / O1 O2)", "(O / O1 O2) (P)")
    typist.replace("(P)", "(PP)")
    typist.replace("(AUX)", "(AUX) (NEG)")
    assert "S NEG V PP" in app.study.space.texts
    assert start(app.study) == {"German": 3, "English": 1}
    assert app.document.history.count() == 2

    app.document.undo()
    assert "NEG" not in typist.page.text.toPlainText()
    app.document.undo()
    app.settle()
    assert app.study == before
    assert typist.page.text.toPlainText() == before.space.rules
    assert len(typist.listed) == 72


def test_sentences_show_before_the_pause_and_a_save_takes_them_in(app, hasty, tmp_path):
    hasty.replace("(AUX)", "(AUX) (NEG)", pause=False)
    app.settle()
    assert "S NEG V" in hasty.listed
    assert "S NEG V" not in app.study.space.texts

    hasty.replace("(NEG)", "(NOT)", pause=False)
    app.file = tmp_path / "saved.toml"
    app.window.files.save_as()
    assert "S NOT V" in model.load(app.file).space.texts


def test_a_fault_is_marked_in_place_and_stops_at_the_door(app, typist):
    before = app.study
    typist.replace("move V to C", "move V to Frnt")
    assert 'did you mean "Front"' in typist.notice
    assert typist.page.text.extraSelections()[-1].cursor.selectedText() == "Frnt"
    assert app.study.part() == before.part()
    assert len(typist.listed) == 72
    (refusal,) = [each for holder in holders(app.window) for each in holder.refusals()]
    assert refusal.place == "Rules, line 16"

    typist.replace("Frnt", "C")
    assert (typist.notice, typist.page.text.extraSelections(), typist.page.refusals()) == ("", [], [])
    assert app.document.history.count() == 0


def test_a_faults_cause_does_not_cover_the_line_being_typed(app, typist):
    text = typist.page.text
    text.setFocus()
    text.moveCursor(QTextCursor.MoveOperation.End)
    text.insertPlainText("\n" * 60 + "delete X")
    text.ensureCursorVisible()
    typist.pause()
    app.settle()
    assert typist.notice
    assert text.viewport().rect().contains(text.cursorRect())


def test_rules_that_take_something_away_wait_for_apply(app, typist):
    before = app.study
    typist.replace("# Phrases.", "exclude V2\n#")
    assert app.study.part() == before.part()
    assert "German" in typist.notice
    assert "German" in typist.page.refusals()[0].cause
    assert len(typist.listed) < 72

    app.click(typist.page.notice.action)  # and cancel
    assert app.study.part() == before.part()
    app.answers.append(Answer.Discard)
    app.click(typist.page.notice.action)
    assert (app.study.space.size, start(app.study)) == (4, {"English": 1})
    assert typist.notice == ""


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ('space.sentences."ADV S V".example', "Then she left"),
        ('space.sentences."ADV S V".weight', 3),
        ("input.weights", {"English": {"ADV S V": 2}}),
    ],
)
def test_what_was_given_to_a_sentence_is_not_lost_on_the_way(app, typist, path, value):
    app.set(path, value)
    before = app.study
    typist.replace("(ADV) IP", "(ADV) I")
    assert app.study.part() == before.part()
    assert "ADV S V" in typist.notice
    typist.replace("(ADV) I", "(ADV) (NEG) IP")
    assert "NEG S V" in app.study.space.texts
    typist.replace("(NEG) ", "")
    assert app.study == before


def test_a_parameter_is_added_letter_by_letter(app, typist):
    for name in ("N", "NS"):
        typist.replace("Comp V2 N" if name == "NS" else "Comp V2", f"Comp V2 {name}")
    assert "no rule tests NS" in typist.notice
    typist.replace("# Verb second", "may delete S | if NS\n#")
    space = app.study.space
    assert (space.size, space.key(space.grammar("German"))) == (16, "0010")
    assert start(app.study) == {"German": 3, "English": 1}
    assert typist.listed["V"].startswith("8: ")


def test_a_rate_that_is_typed_slowly_leaves_no_halves_behind(app, typist):
    typist.replace("# Phrases.", "weight fr | if ADV\n#")
    typist.replace("weight fr", "weight fronting")
    assert list(app.study.rates) == ["fronting"]


def test_cancelled_rules_are_not_passed_over_in_silence(app, hasty):
    hasty.replace("(AUX)", "(AUX) (STOPPED)", pause=False)
    app.workspace.runner.cancel()
    assert not app.window.door.passed("Save")
    assert "(STOPPED)" in app.messages[-1]
    hasty.page.draft.apply()
    assert "S STOPPED V" in app.study.space.texts


def test_edited_rules_of_a_linked_file_are_saved(quick, app, tmp_path):
    (tmp_path / "mine.rules").write_text(rules.gibson_wexler())
    (tmp_path / "mine.toml").write_text('format = 1\n[space]\nfile = "mine.rules"')
    typist = Typist(app, str(tmp_path / "mine.toml"))
    typist.replace("(AUX)", "(AUX) (NEG)")
    app.file = tmp_path / "saved.toml"
    app.window.files.save_as()
    assert model.load(app.file).space == app.study.space
    assert "S NEG V" in app.study.space.texts


def test_another_edit_meanwhile_is_kept(app, typist):
    typist.replace("(AUX)", "(AUX) (NEG)")
    typist.replace("(NEG)", "(NEG")
    app.set("population.generations", 7)
    typist.replace("(NEG", "(NOT)")
    assert app.study.population.generations == 7
    assert "S NOT V" in app.study.space.texts


def test_opening_another_study_forgets_the_text(app, typist):
    typist.replace("(AUX)", "(AUX")
    app.document.open(model.load("figure-3"))
    app.page("rules")
    assert typist.page.refusals() == []
    assert typist.page.own_start.isVisible()


def test_a_table_becomes_rules_only_when_asked_and_goes_back(quick, app):
    typist = Typist(app, "figure-3")
    before = app.study
    app.click(typist.page.example_start)
    assert app.study.part() == before.part()
    assert "table of 72 sentences" in typist.notice

    app.answers.append(Answer.Discard)
    app.qtbot.keyClick(typist.page.text, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert app.study.space.rules == rules.gibson_wexler()
    old, new = model.run(before), model.run(app.study)
    order = [new.grammars.index(name) for name in old.grammars]
    assert new.shares[:, order] == pytest.approx(old.shares, abs=1e-12)

    app.click(app.page("rules").to_table)
    assert (app.study.space.rules, len(app.study.space.sentences)) == ("", 72)
    assert app.page("rules").own_start.isVisible()


def test_sentences_are_found_by_words_and_by_grammar(app, typist):
    sentences = typist.page.sentences
    sentences.search.setText("O2 AUX")
    assert set(typist.listed) == {text for text in app.study.space.texts if "O2 AUX" in text}
    sentences.language.setCurrentIndex(1 + app.study.space.grammar("German"))
    sentences.language.picked.emit(0)
    assert typist.listed == {"O2 AUX S O1 V": "1: German"}
    typist.replace("(O / O1 O2)", "(O / O2 O1)")
    assert list(typist.listed) == ["O2 AUX S O1 V"]


def test_a_chosen_sentence_shows_its_steps_and_follows_the_rules(app, typist):
    pane, text = typist.page.derivation, typist.page.text
    typist.choose("S AUX O V")
    assert pane.grammar.currentText() == "German"
    assert typist.steps == ["phrase rules", "move AUX to C", "move S to Front", "flip Ibar, VP"]
    assert drawing.bracketed(pane.drawing.tree) == "[CP [Front S] [C AUX] [IP [Ibar [VP O V] [I]]]]"
    assert {15, 17} < set(text.fired) and 16 not in text.fired

    pane.steps.setCurrentItem(pane.steps.topLevelItem(1))
    assert (pane.drawing.tree.words, text.fired) == ("AUX S V O", [15])

    assert not pane.way.isVisible()
    typist.replace("move AUX to C", "may delete ADV\nmove AUX to C")
    pane.way.setCurrentIndex(1)
    pane.way.picked.emit(1)
    assert pane.way.currentText() == "derivation 2 of 2"
    assert typist.steps[1:3] == ["delete ADV", "move AUX to C"]
    app.click(pane.close_button)
    assert not pane.isVisible() and not text.fired


def test_no_two_nodes_of_a_drawing_overlap(app):
    text = "parameters p\nTop -> A-very-long-label b\nA-very-long-label -> C\nC -> d e\nmark e as LONG-MARK"
    space = rules.generate(text)
    tree = rules.explain(text, space.texts[0], space.values[0])[0][-1].tree
    metrics = QFontMetricsF(app.window.font())
    top, width = drawing.placed(tree, metrics)
    for level in range(4):
        edges = [
            node.x + side * metrics.horizontalAdvance(node.tree.title) / 2
            for node in top.nodes()
            if node.level == level
            for side in (-1, 1)
        ]
        assert [0, *edges, width] == sorted([0, *edges, width])
