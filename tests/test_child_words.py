"""What the chain and the life say, and where the chain's labels stand."""

import itertools
import re

import pytest

import model
from langchange_gui.charts import Text
from langchange_gui.charts.marks import Room, percent
from langchange_gui.scripting import report
from model.learners import KINDS
from tests.studies import french, gibson_wexler, study_of, two_grammars
from tests.theories import WORD_ORDER


def test_the_chain_is_reconciled_with_the_population():
    study = model.load("figure-3")
    astray = 1 - model.run(study).shares[1, 0]
    summary = report(study, "graph").summary
    assert "Given time, every child reaches L1." in summary
    assert f"after 64 sentences, when {percent(astray)} hold another grammar" in summary


def test_every_grammar_that_can_miss_the_target_is_named():
    summary = report(gibson_wexler("L5"), "graph").summary
    assert (
        "never reaches L5 from L2 (a local maximum), nor from L4, and risks that fate from L1 and L3."
        in summary
    )


def test_with_no_limit_and_no_trap_nobody_is_said_to_stray():
    assert report(gibson_wexler("L1", examples="limit"), "graph").summary.endswith("every child reaches L1.")


@pytest.mark.parametrize("room", [Room(460, 170, 13), Room(900, 400, 13), Room(330, 190, 10.5)])
@pytest.mark.parametrize(
    "study",
    [french("Old French"), gibson_wexler("L5"), two_grammars(0.5, 0.6), study_of({"space": WORD_ORDER})],
)
def test_the_chains_labels_stay_apart_and_inside(study, room):
    boxes = []
    for mark in report(study, "graph").chart.fitted(room).marks:
        if isinstance(mark, Text):
            lines = mark.text.split("\n")
            width, height = 0.6 * room.text * max(map(len, lines)), 1.2 * room.text * len(lines)
            left, bottom = mark.x - mark.anchor[0] * width, mark.y - mark.anchor[1] * height
            assert 0 <= left <= room.width - width and 0 <= bottom <= room.height - height
            boxes.append((left, left + width, bottom, bottom + height))
    assert len(boxes) == min(study.space.size, 16)
    for one, other in itertools.combinations(boxes, 2):
        assert one[1] <= other[0] or other[1] <= one[0] or one[3] <= other[2] or other[3] <= one[2]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("examples", [0, 1, 30])
@pytest.mark.parametrize("end", [None, 0, 1])
def test_every_learner_has_a_life_whose_every_step_can_be_told(kind, examples, end):
    study = two_grammars(0.5, 0.6, kind=kind, examples=examples)
    ending = None if end is None else study.space.key(end)
    changes = [("view.learner.hears", "population"), ("view.learner.ends_in", ending)]
    life = report(model.with_settings(study, changes), "life")
    if life.chart is None:
        assert (kind, examples, end) == ("cue", 0, 1) and "No child" in life.summary
        return
    assert life.steps == len(life.table) == len(life.aside) == examples
    for step in range(1, examples + 1):
        assert life.told(step).startswith(f"Sentence {step} is “{life.aside.cell(step - 1, 1)}”")
        assert life.at(step).chart.marks[-1].x[0] == step
    assert not re.search(r"None\b(?! of)|nan", life.summary)
