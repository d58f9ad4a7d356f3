"""A view's options are saved with the study, but are not edits."""

from pathlib import Path

import pytest

from langchange_gui.state.document import Document
from model import with_setting
from model.study import edits
from tests.studies import study_of

TARGET = "view.learner.target"


@pytest.fixture
def document(qapp):
    sentences = [{"text": text, "masks": [mask]} for text, mask in (("a", "1*"), ("b", "**"), ("c", "*1"))]
    return Document(study_of({"space": {"parameters": ["p", "q"], "sentences": sentences}}))


def target(document):
    space = document.study.space
    return set(space.in_words(space.grammar(document.study.view.learner.target)).split(" and "))


def test_an_option_is_no_step_and_no_modification(document):
    document.mark_saved(Path("study.toml"), b"")
    document.set("Show", "view.trajectory.by", "parameter")
    assert document.study.view.trajectory.by == "parameter"
    assert document.history.count() == 0 and not document.modified


def test_dragging_an_option_is_no_step_either(document):
    heard = []
    document.dragging_changed.connect(heard.append)
    document.begin_drag()
    document.set("Cells", "view.basins.cells", 50)
    assert not document.modified
    document.end_drag()
    document.end_drag()
    assert document.history.count() == 0 and heard == [True, False]


def test_unfinished_rules_are_work(document):
    document.set("Type", "view.unfinished_rules", "S ->")
    assert document.modified
    document.undo()
    assert document.study.view.unfinished_rules is None and not document.modified


def test_options_stay_through_undo_and_redo(document):
    document.set("Noise", "input.noise", 0.1)
    document.set("Show", "view.trajectory.by", "parameter")
    document.set("Noise", "input.noise", 0.2)
    document.set("Style", "view.trajectory.style", "stacked")
    document.undo()
    document.undo()
    shown = document.study.view.trajectory
    assert (document.study.input.noise, shown.by, shown.style) == (0, "parameter", "stacked")
    assert not document.modified
    document.set("Show", "view.trajectory.by", "sentence")
    document.redo()
    document.redo()
    shown = document.study.view.trajectory
    assert (document.study.input.noise, shown.by, shown.style) == (0.2, "sentence", "stacked")


def test_an_option_set_between_two_keys_of_typing_stays(document):
    for text in ("a", "ab"):
        document.edit("Notes", lambda study, text=text: with_setting(study, "notes", text), continuing=True)
        document.set("Style", "view.trajectory.style", "stacked")
    document.undo()
    assert (document.study.notes, document.study.view.trajectory.style) == ("", "stacked")


def test_an_option_follows_its_grammar_back_through_a_reorder(document):
    document.edit("Reorder", lambda study: edits.reorder_parameters(study, [1, 0]))
    document.set("Target", TARGET, "+p and -q")
    assert document.study.view.learner.target == "01"
    document.undo()
    assert document.study.view.learner.target == "10"
    document.set("Target", TARGET, "-p and +q")
    document.redo()
    assert target(document) == {"-p", "+q"}


def test_an_option_keeps_its_grammar_when_two_names_are_swapped_back(document):
    document.edit("Rename", lambda study: edits.rename_parameters(study, {0: "q", 1: "p"}))
    document.set("Target", TARGET, "10")
    document.undo()
    assert document.study.view.learner.target == "10"


def test_an_option_follows_a_renamed_sentence(document):
    renamed = document.study.space.sentences[0]._replace(text="z")
    document.edit("Rename", lambda study: edits.change_sentences(study, {0: renamed}))
    document.set("Hide", "view.trajectory.hidden", [{"sentences": ["z"]}])
    document.undo()
    assert [each.sentences for each in document.study.view.trajectory.hidden] == [("a",)]


def test_an_option_about_what_undo_removes_gives_way_and_comes_back(document):
    document.edit("Add", lambda study: edits.add_sentence(study, 3))
    new = document.study.space.texts[3]
    document.set("Hide", "view.trajectory.hidden", [{"sentences": [new]}, {"sentences": ["b"]}])
    document.undo()
    assert [each.sentences for each in document.study.view.trajectory.hidden] == [("b",)]
    document.redo()
    assert len(document.study.view.trajectory.hidden) == 2


def test_undoing_a_removal_brings_back_the_option_that_went_with_it(document):
    document.set("Target", TARGET, "11")
    document.edit("Remove", lambda study: edits.keep_grammars(study, [0, 1, 2]))
    assert document.study.view.learner.target is None
    document.set("Style", "view.trajectory.style", "stacked")
    document.undo()
    assert (document.study.view.learner.target, document.study.view.trajectory.style) == ("11", "stacked")
