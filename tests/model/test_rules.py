"""Spaces from rules: the published ones, random ones against a plain interpreter, and derivations."""

import hashlib
import math
import random
import re
import tomllib
from collections import Counter
from concurrent.futures import CancelledError
from importlib.resources import files
from pathlib import Path
from threading import Event

import numpy as np
import pytest

from model.space import Parameter, Sentence, Space, rules
from model.study.space_section import builtin
from model.work import stop_flag
from tests import rule_oracle

COLAG = tomllib.loads((files("resources") / "spaces" / "colag.toml").read_text("utf-8"))["rules"]


def languages(space):
    return {space.key(g): {space.texts[s] for s in space.languages.of(g)} for g in range(space.size)}


def said(text):
    """The sentences of the first grammar, and of the last."""
    found = list(languages(rules.generate(text)).values())
    return found[0], found[-1]


def test_gibson_and_wexlers_rules_give_the_built_in_table():
    assert languages(rules.generate(rules.gibson_wexler())) == languages(builtin("gibson-wexler"))


def test_colag_has_the_published_sentences():
    space = rules.generate(COLAG)
    assert space.size == 3072
    assert Counter(sentence.tags for sentence in space.sentences) == {
        ("DEC",): 6904,
        ("Q",): 41102,
        ("IMP",): 71,
    }
    sizes = space.languages.sizes
    assert (sizes.sum(), sizes.min(), sizes.max()) == (2_422_795, 288, 2148)
    assert len(space.languages.class_sizes) == 2126

    lines = [text.replace(" ", "\t", 1) + "\n" for text in space.texts]
    digest = hashlib.sha256()
    for g in range(space.size):
        own = sorted(map(lines.__getitem__, space.languages.of(g).tolist()))
        digest.update(f"{space.key(g)}\t".join(["", *own]).encode())
    assert digest.hexdigest() == "e31383ed4f9f1d75c6ff643a92c351897ea9f62945b455204357216cd768b011"


def test_the_built_in_colag_names_its_four_languages():
    space = builtin("colag")
    sizes = {name: (int(space.key(g), 2), space.languages.sizes[g]) for name, g in space.named.items()}
    assert sizes == {
        "English": (611, 360),
        "French": (584, 540),
        "German": (2253, 702),
        "Japanese": (3856, 1092),
    }


def test_colag_is_glossed_and_leaves_no_doubt():
    checked = rules.read(COLAG)
    assert all(each.gloss and len(set(filter(None, each.glosses))) == 2 for each in checked.parameters)
    assert checked.doubts == ()


@pytest.mark.parametrize("seed", range(150))
def test_random_rules_agree_with_a_plain_interpreter(seed):
    theory, grammars, expected = interpreted(seed)
    text = rule_oracle.written(theory)
    space = rules.generate(text)

    choices = [values or (False, True) for values in theory.parameters.values()]
    rows = [
        [own.index(value) for own, value in zip(choices, each.values(), strict=True)] for each in grammars
    ]
    assert space.values.tolist() == rows
    assert list(languages(space).values()) == [set(language) for language in expected], text

    for sentence in space.sentences:
        notes = set().union(*(language.get(sentence.text, ()) for language in expected))
        force = sentence.text.split()[: bool(theory.forces)]
        assert set(sentence.tags) == {*force, *(note for note in notes if isinstance(note, str))}
        assert sentence.weight == math.prod(note for note in notes if not isinstance(note, str))

    rng = random.Random(seed)
    for sentence in rng.sample(space.texts, min(3, len(space.texts))):
        g = rng.randrange(space.size)
        ways = rules.explain(text, sentence, space.values[g])
        assert bool(ways) == (sentence in expected[g])
        assert all(way[-1].tree.words.split() == sentence.split()[bool(theory.forces) :] for way in ways)


def interpreted(seed):
    """The first theory from this seed that has sentences, but not too many."""
    for attempt in range(100):
        theory = rule_oracle.random_theory(100 * seed + attempt)
        grammars = list(rule_oracle.grammars(theory))
        try:
            expected = [rule_oracle.language(theory, grammar) for grammar in grammars]
        except rule_oracle.TooLarge:
            continue
        if any(expected):
            return theory, grammars, expected
    raise AssertionError("no theory of a fit size")


def test_short_sentences_come_first_and_then_forces_in_their_order():
    space = rules.generate("parameters p\nforces Q DEC\nS -> (b / a) v")
    assert space.texts == ("Q v", "DEC v", "Q a v", "Q b v", "DEC a v", "DEC b v")


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("S→a b|flip if p", {"a b"}, {"b a"}),
        ("S->a {b / c}  # so\r\n\r\n  delete b / c | if +p\r\n", {"a b", "a c"}, {"a"}),
        ("S -> a | if p", set(), {"a"}),
        ("S -> (a)", {"a"}, {"a"}),  # silence is no sentence
        ("S -> a\ndelete S | if p", {"a"}, set()),
        ("S -> a X\nX -> b c | flip if p\nmark X as F", {"a b c[+F]"}, {"a c b[+F]"}),
        ("S -> a\nmark a as F\nmark F as G | if p\nmark a as F", {"a[+F]"}, {"a[+F][+G]"}),
        ("S -> T a b\nT ->\nmove b to T\nmove a to T | if p", {"b a"}, {"b a"}),
        ("S -> X a\nX -> b T\nT ->\nmove X to T", {"b a"}, {"b a"}),  # not into itself
        ('S -> (not) a\nreject | if "not" and p', {"a", "not a"}, {"a"}),
        ("S -> a b\nmay mark a as WH\nreject | if -WH and p", {"a b", "a[+WH] b"}, {"a[+WH] b"}),
        ("S -> to as if\ndelete as | if p", {"to as if"}, {"to if"}),
        ("moved -> marker N̄ 語\ndelete N̄ | if p", {"marker N̄ 語"}, {"marker 語"}),
    ],
)
def test_the_notation(text, first, last):
    assert said("parameters p\n" + text) == (first, last)


@pytest.mark.parametrize(
    "line", ['V2 "null subject" pro-drop', "V2, null subject, pro-drop", "V2 / null  subject / pro-drop"]
)
def test_names_may_hold_spaces_and_hyphens(line):
    space = rules.generate(f"parameters {line}\nS -> a | if +null subject and -pro-drop")
    assert space.parameter_names == ("V2", "null subject", "pro-drop")
    assert np.flatnonzero(space.parsers(0)).tolist() == [0b010, 0b110]


def test_weights_multiply_and_may_be_formulas():
    space = rules.generate(
        "parameters p\nS -> (a) (b) (c) v\nweight 1 - drop | if a\nweight 1/2 | if b\nweight k | if c # so"
    )
    weights = {sentence.text: sentence.weight for sentence in space.sentences}
    assert [weights[text] for text in ("v", "a v", "b v", "a c v", "a b v")] == [
        1,
        "1 - drop",
        0.5,
        "(1 - drop) * (k)",
        "0.5 * (1 - drop)",
    ]


def test_an_outline_declares_the_parameters_of_a_table():
    parameters = (
        Parameter("word order", ("S V", "V/S", "O"), 'the "basic" one', ("", "inverted", "")),
        Parameter("V", glosses=("off", "on")),
        Parameter("and", only_if="+V"),
    )
    table = Space(parameters, (Sentence("x"),), exclude="+V and word order=O")
    space = rules.generate(rules.outline(table))
    assert space.parameters == parameters
    assert space.keys == table.keys


def test_a_derivation_gives_each_step_with_its_line_and_tree():
    text = rules.gibson_wexler()
    space, lines = rules.generate(text), text.split("\n")
    (way,) = rules.explain(text, "O AUX S V", space.values[space.grammar("-Spec and -Comp and +V2")])
    assert [(stage.action, stage.tree.words) for stage in way] == [
        ("phrase rules", "S AUX V O"),
        ("move AUX to C", "AUX S V O"),
        ("move O to Front", "O AUX S V"),
        ("flip Ibar, VP", "O AUX S V"),
    ]
    assert [lines[line - 1].split()[0] for line in way[0].lines] == [
        "CP",
        "Front",
        "C",
        "IP",
        "Ibar",
        "I",
        "VP",
    ]
    assert lines[way[2].lines[0] - 1].startswith("move S/O/O1/O2")
    marked = [
        (node.label, node.gone, node.changed) for node in way[2].tree.nodes() if node.gone or node.changed
    ]
    assert marked == [("O", False, True), ("AUX", True, False), ("O", True, True)]

    (way,) = rules.explain(text, "S O V AUX", space.values[space.grammar("-Spec and -Comp and -V2")])
    assert [stage.action for stage in way] == ["phrase rules", "flip Ibar, VP"]


def test_each_derivation_of_an_ambiguous_sentence_is_given():
    text = "parameters p\nS -> T a (b)\nT ->\nmay move a to T\nmay delete b"
    ways = rules.explain(text, "a", np.array([0]))
    assert sorted([stage.action for stage in way[1:]] for way in ways) == [
        [],
        ["delete b"],
        ["move a to T"],
        ["move a to T", "delete b"],
    ]
    assert len(ways[0]) == 1


def test_generating_can_be_stopped():
    class Later(Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 500

    token = stop_flag.set(Later())
    try:
        with pytest.raises(CancelledError):
            rules.generate(COLAG + "# not yet remembered")
    finally:
        stop_flag.reset(token)


def test_the_manuals_rules_generate_what_it_says():
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text("utf-8")
    first, second = map(rules.generate, re.findall(r"```rules\n(.*?)```", page, re.DOTALL))
    assert languages(first) == languages(builtin("gibson-wexler"))
    fronted = second.sentences[second.sentence("O V")]
    assert (fronted.tags, fronted.weight) == (("fronted object",), "drop")
