"""Conditions and formulas as text."""

import itertools
import pickle
import random

import numpy as np
import pytest

from model import StudyError
from model.space import Grammars, Parameter, Sentence, Space, conditions, formulas, switches
from model.space.syntax import TextError

PARAMETERS = (Parameter("order", ("SOV", "SVO", "VSO")), *switches(["V2", "pro-drop", "null subject"]))
ROWS = list(itertools.product(range(3), *[range(2)] * 3))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("+V2", lambda o, v, p, n: v),
        ("V2", lambda o, v, p, n: v),
        ("−V2", lambda o, v, p, n: not v),
        ("-pro-drop", lambda o, v, p, n: not p),
        ("+null subject and order != SOV", lambda o, v, p, n: n and o != 0),
        ("not V2 and VSO or pro-drop", lambda o, v, p, n: (not v and o == 2) or p),
        ("not (V2 or SVO)", lambda o, v, p, n: not (v or o == 1)),
        ("SVO -V2 +null  subject", lambda o, v, p, n: o == 1 and not v and n),
        ("+v2 AND ORDER=sov", lambda o, v, p, n: v and o == 0),
        ("[2*1*] or 0***", lambda o, v, p, n: (o == 2 and p) or o == 0),
        ('-"null subject"\nand always', lambda o, v, p, n: not n),
        ("never", lambda o, v, p, n: False),
    ],
)
def test_what_a_condition_means(text, meaning):
    assert Grammars(PARAMETERS).meeting(text).tolist() == [bool(meaning(*row)) for row in ROWS]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("+V2 and", 8, "ends too soon; expected a name"),
        ("(+V2 or SOV", 12, "closing bracket"),
        ("+V2 and +prodrop", 9, 'did you mean "pro-drop"'),
        ("+V2 or order=OVS", 8, "no value of order"),
        ("order", 1, "needs one of its values"),
        ("+SVO", 1, "takes no sign"),
        ("+V2, +pro-drop", 4, "cannot stand here; expected “and”"),
        ("3***", 1, "use only 0 to 2"),
        ("*2**", 1, "parameter 2, whose values are 0 to 1"),
        ("not " * 500 + "V2", 2001, "nested more than"),
    ],
)
def test_a_fault_names_its_column_and_cause(text, column, cause):
    with pytest.raises(TextError, match=cause) as caught:
        conditions.read(text, PARAMETERS)
    assert (caught.value.line, caught.value.column) == (1, column)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_value_that_two_parameters_have_must_say_whose_it_is():
    heads = tuple(Parameter(name, ("first", "last")) for name in ("Spec", "Comp"))
    with pytest.raises(StudyError, match="could mean Spec=first or Comp=first"):
        conditions.read("first", heads)
    assert Space(heads, ()).labels[1] == "Spec=first Comp=last"


@pytest.mark.parametrize("seed", range(60))
def test_any_set_of_grammars_reads_back_from_its_words_and_its_masks(seed):
    chance = random.Random(seed)
    awkward = [
        "and",
        "a or b",
        "-x",
        "+",
        "0",
        "1",
        "*",
        "never",
        "x=y",
        'q"\\',
        "(a)",
        "é",
        "#",
        "a  b",
        "V2",
    ]
    names, values = chance.sample(awkward, 3), chance.sample(awkward, chance.choice([2, 3, 12]))
    parameters = (Parameter(names[0], tuple(values)), *switches(names[1:]))
    space = Space(parameters, ())
    for share in (0, 0.5, 1):
        chosen = np.array([chance.random() < share for _ in range(space.size)])
        one = Space(parameters, (space.with_grammars(Sentence("s"), chosen),))
        for text in (one.condition_of(0), " or ".join(f"[{mask}]" for mask in one.masks_of(0))):
            again = Space(parameters, (space.with_condition(Sentence("s"), text),))
            assert again.parsers(0).tolist() == chosen.tolist(), text
    for references in (space.keys, space.labels, space.headings):
        assert list(map(space.grammar, references)) == list(range(space.size))


RATES = {"a": 0.7, "b": 0.3, "pro-drop": 0.2, "null subject": 0.5}


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("47 * (1 - pro-drop)", 37.6),
        ("1-a-b", 0),
        ("2*a-b", 1.1),
        ("a-pro-drop", 0.5),
        ("8 / 4 / 2", 1),
        ("-(b - a) × 1e1", 4),
        ("null subject/4", 0.125),
    ],
)
def test_what_a_formula_is_worth(formula, expected):
    assert formulas.value(formula, RATES) == expected


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("b - a", "is below zero when b = 0.3 and a = 0.7"),
        ("1 / (1 - a - b)", "divides by zero"),
        ("1e300 * 1e300", "too large"),
        ("2 * prodrop", 'column 5: there is no rate "prodrop"; did you mean "pro-drop"'),
        ("2 a", "column 3"),
        ("a ** 2", "column 4"),
        ("__import__('os').getcwd()", "column 11"),
        ("1 + " * 400 + "1", "past the limit"),
    ],
)
def test_a_formula_that_is_no_weight_says_why(formula, cause):
    with pytest.raises(StudyError, match=cause):
        formulas.value(formula, RATES)
