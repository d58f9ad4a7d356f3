"""The sentence sheet's columns say exactly what a condition does."""

import random

import pytest

from langchange_gui.editor import alternatives as alt
from langchange_gui.editor.alternatives import Choice
from langchange_gui.editor.sentence_cells import holders, with_values
from model import StudyError
from model.space import Grammars, Parameter, Sentence, conditions, sentences
from model.space.conditions import And, Is, Not, Or

ORDER, V2 = Parameter("order", ("SOV", "SVO", "VSO", "VOS")), Parameter("V2")
ODD = Parameter("odd", ("any", "not yet", "a, b", 'x|"y"', "1", "this or that"))
GRAMMARS = Grammars((ORDER, V2, ODD, Parameter("head", ("first", "last"))))


def random_condition(draw, depth):
    if depth == 0 or draw.random() < 0.2:
        p = draw.randrange(len(GRAMMARS.parameters))
        return Is(p, draw.randrange(GRAMMARS.counts[p]))
    if draw.random() < 0.25:
        return Not(random_condition(draw, depth - 1))
    return draw.choice([And, Or])(
        tuple(random_condition(draw, depth - 1) for _ in range(draw.choice([2, 3])))
    )


def allows(alternative, values):
    return all((values[p] in choice.values) != choice.negated for p, choice in alternative.items())


def test_each_notation_gives_back_the_grammars_of_a_random_condition():
    draw = random.Random(0)
    for _ in range(300):
        condition = random_condition(draw, 3)
        expected = conditions.holds(condition, GRAMMARS.values).tolist()
        shown = holders(GRAMMARS, Sentence("s", when=conditions.spelled(condition, GRAMMARS.parameters)))
        rows = GRAMMARS.values.tolist()
        assert [any(allows(each, values) for each in shown.alternatives) for values in rows] == expected
        for text in (shown.masks, shown.words, " ".join(shown.word_lines), " ".join(shown.mask_lines)):
            retyped = sentences.with_condition(GRAMMARS, Sentence("s"), text)
            assert sentences.parsers(GRAMMARS, retyped).tolist() == expected
        for p, parameter in enumerate(GRAMMARS.parameters):
            if any(choices := shown.choices(p)):
                assert alt.read_choices(alt.spelled_choices(choices, parameter), parameter) == choices


@pytest.mark.parametrize(
    ("parameter", "text", "choice"),
    [
        (V2, "+", Choice((1,))),
        (V2, "-V2", Choice((0,))),
        (V2, "v2", Choice((1,))),
        (V2, "0", Choice((0,))),
        (V2, "not +", Choice((0,))),
        (V2, "*", None),
        (ORDER, "sv", Choice((1,))),
        (ORDER, "order=VOS", Choice((3,))),
        (ORDER, "VSO or SOV", Choice((0, 2))),
        (ORDER, "not SOV, SVO", Choice((0, 1), negated=True)),
    ],
)
def test_ways_of_typing_a_value(parameter, text, choice):
    assert alt.read_choices(text, parameter) == [choice]


@pytest.mark.parametrize(
    ("parameter", "text", "cause"),
    [
        (ORDER, "s", "could be SOV or SVO"),
        (ORDER, "OVS", "OVS"),
        (V2, "SVO", "is . or −"),
        (V2, "+,", "is . or −"),
    ],
)
def test_a_value_that_is_unclear_is_refused(parameter, text, cause):
    with pytest.raises(StudyError, match=cause):
        alt.read_choices(text, parameter)


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("SVO or +V2", {1: ""}, "order=SVO"),
        ("SVO or +V2", {3: "last"}, "order=SVO and head=last or +V2 and head=last"),
        ("SVO", {1: "any | +"}, "order=SVO or +V2"),
        ("SVO", {0: ""}, "always"),
        ("never", {1: "-"}, "-V2"),
        ("+V2", {0: "SOV, VSO"}, "(order=SOV or order=VSO) and +V2"),
    ],
)
def test_typing_under_a_parameter(before, typed, after):
    assert with_values(GRAMMARS, Sentence("s", when=before), typed, {}).when == after


def test_a_condition_that_multiplies_out_to_too_much_is_shown_by_its_masks():
    grammars = Grammars(tuple(Parameter(name) for name in "abc"))
    shown = holders(grammars, Sentence("s", when=" and ".join(["(a or b or c)"] * 20)))
    assert sorted(shown.masks.split(" or ")) == ["[**1]", "[*1*]", "[1**]"]
