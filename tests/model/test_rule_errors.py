"""Faulty rules, and rules that make too much, are refused with the line, the column and the cause."""

import random
import time

import pytest

from model import limits
from model.space import rules
from model.space.syntax import TextError

HEAD = "parameters V2 NS\nforces DEC Q\nCP -> Front S VP\nFront ->\nVP -> V (O)\n"


def fault(text):
    with pytest.raises(TextError) as caught:
        rules.generate(text)
    return caught.value


@pytest.mark.parametrize(
    ("line", "cause"),  # ^ stands before the place that is blamed
    [
        ("reject | if ^V22", 'did you mean "V2"'),
        ("reject | if V2 and not ^front", 'did you mean "Front"'),
        ("reject | if ^V2 NS", "between V2 and NS"),
        ("reject | if Front.^Obj", 'no label or mark "Obj"'),
        ("reject | if ^V2=on", "either +V2 or -V2"),
        ("reject | if V2 and^", "the line ends too soon"),
        ("reject | if (V2 or NS^", "closing bracket"),
        ("reject | ^V2", "“if”"),
        ("^may reject", "keep every tree"),
        ("delete S/^Q", "Q is a force"),
        ("delete VP.^*.O", "* ends a pattern"),
        ("delete VP.^", "missing"),
        ("delete^", "a pattern"),
        ("move S/^OO to Front", 'did you mean "O"'),
        ("move S to ^Frnt", 'no landing site "Frnt"; did you mean "Front"'),
        ("move S to ^V", "add the empty rule: V ->"),
        ("move S to ^Front.*", "cannot be a landing site"),
        ("move S ^Front", "“to”"),
        ("^mvoe S to Front", 'did you mean "move"'),
        ("^PP P O", "needs ->"),
        ("mark S as ^NS", "both a mark and a parameter (line 1)"),
        ("mark S as ^O", "both a mark and a label (line 5)"),
        ("^V2 -> a", "both a label and a parameter (line 1)"),
        ("VP -> V ^Q", "both a label and a force (line 2)"),
        ("VP -> V ^CP", "recursive (CP -> VP -> CP)"),
        ("NP -> N (^NP)", "recursive (NP -> NP)"),
        ("VP -> V (O^", "closing bracket"),
        ("VP -> V | ^O", "separate alternatives with /"),
        ("VP -> V O ^flip if not V2", "put | before"),
        ("delete S ^if NS", "“|” before a condition"),
        ("VP -> V | if ^O", "cannot test a pattern"),
        ("^VP -> V | if V2 | if NS", "two conditions"),
        ("parameters ^V2", "more than once"),
        ("parameters ^+AH", "without a sign"),
        ("parameter ^order = SVO", "at least two values"),
        ("parameter a | only if ^a", "parameters above"),
        ("forces ^Q", "more than once"),
        ("exclude ^Q", 'no parameter "Q"'),
        ("^exclude V2 or not V2", "leaves no grammar"),
        ('gloss ^V22 "third"', 'did you mean "V2"'),
        ("gloss V2 verb second^", "in quotes"),
        ("tag high | if ^V2", "cannot test a parameter"),
        ("weight 2 * ^* 3", "cannot stand here"),
        ("weight ^1 - 2", "below zero"),
        ("weight ^1 / 0", "divides by zero"),
    ],
)
def test_a_fault_is_placed_and_explained(line, cause):
    error = fault(HEAD + line.replace("^", "") + "\n# the end")
    assert cause in error.fault
    assert (error.line, error.column) == (6, line.index("^") + 1)
    assert str(error).startswith(f"line 6, column {error.column}: ")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names their parameters"),
        ("S -> a", "names their parameters"),
        ("parameters p", "need a phrase rule"),
        ("parameter head = V P\nS -> V\nreject | if V", "could be the label or head=V"),
    ],
)
def test_a_fault_of_the_whole(text, cause):
    assert cause in fault(text).fault


def test_what_does_nothing_is_doubted():
    doubts = rules.read(HEAD + "Vp -> V O O\nreject | if V2").doubts
    assert [(doubt.line, doubt.column) for doubt in doubts] == [(6, 1), (1, 15)]


def optional(count, letter="a"):
    return " ".join(f"({letter}{k})" for k in range(count))


def switches(count):
    return "parameters " + " ".join(f"p{k}" for k in range(count)) + "\n"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (switches(17) + "S -> a", 1, "grammars are past the limit"),
        (switches(1) + "S -> " + optional(60), 2, "more than 200,000 trees"),
        (switches(1) + "S -> A A A\nA -> " + optional(12), 2, "more than 200,000 trees"),
        (switches(16) + "S -> " + optional(60), 2, "limit for 65,536 grammars"),
        (switches(16) + "S -> " + optional(10), 2, "pairs of a grammar and its sentence"),
        (switches(1) + "\n".join(f"A{k} -> A{k + 1} A{k + 1}" for k in range(30)), 25, "255 nodes"),
        (switches(1) + "\n".join(f"A{k} -> A{k + 1}" for k in range(2000)), 42, "more than 40 deep"),
        (switches(1) + "S -> " + "(" * 5000 + "a" + ")" * 5000, 2, "deep"),
    ],
    ids=range(8),
)
def test_too_much_is_refused_quickly(text, line, cause):
    began = time.process_time()
    error = fault(text)
    assert time.process_time() - began < 3
    assert cause in error.fault
    assert error.line == line


@pytest.mark.parametrize(
    ("limit", "line", "cause"),
    [("TREES", 4, "100 trees"), ("PHRASES", 4, "100 different parts"), ("SENTENCES", 2, "100 sentences")],
)
def test_steps_that_make_too_much_are_stopped(monkeypatch, limit, line, cause):
    monkeypatch.setattr(limits, limit, 100)
    words = "a b c d e f g h i j k l m n o p q r s t"
    marking = f"may mark {words.replace(' ', '/')} as"
    error = fault(f"parameters {limit}\nS -> {words}\n{marking} F\n{marking} G")
    assert cause in error.fault
    assert error.line == line


def test_damaged_rules_give_a_space_or_a_placed_fault():
    rng = random.Random(0)
    whole = rules.gibson_wexler() + 'forces A B\nweight 2 * k | if Front.*\ngloss V2 "x", -V2 "y"\n'
    outcomes = set()
    for _ in range(600):
        place = rng.randrange(len(whole))
        insert = rng.choice(["", "", *'()|/.*"#=-+>{}[],\\ \n\t\r\x0c\u2028x0', "if ", "not ", "->"])
        text = whole[:place] + insert + whole[place + rng.choice([0, 1, 1, 5]) :]
        try:
            outcomes.add(type(rules.generate(text)).__name__)
        except TextError as error:
            outcomes.add("fault")
            lines = text.split("\n")
            assert 1 <= error.column <= len(lines[error.line - 1]) + 1, text
    assert outcomes == {"Space", "fault"}
