"""The grammar card's content, against plain sets of sentences."""

import pytest

from langchange_gui.reports.card import card
from model.study.space_section import builtin
from tests.studies import study_of
from tests.theories import WORD_ORDER, random_theory


@pytest.mark.parametrize("seed", range(25))
def test_counts_and_relations_are_those_of_the_sets(seed):
    space = study_of(random_theory(seed)).space
    parsers = [space.parsers(s) for s in range(len(space.texts))]
    sets = [
        {text for text, has in zip(space.texts, parsers, strict=True) if has[g]} for g in range(space.size)
    ]
    for g, own in enumerate(sets):
        shown = card(space, g)
        assert shown.size == len(own)
        assert len({each.text for each in shown.examples} & own) == min(3, len(own))
        assert set(shown.equivalents) == {h for h, other in enumerate(sets) if other == own} - {g}
        assert set(shown.supersets) == {h for h, other in enumerate(sets) if own and other > own}
        for each in shown.neighbours:
            assert (each.gained, each.lost) == (len(sets[each.grammar] - own), len(own - sets[each.grammar]))


def test_a_dependent_parameter_is_shown_only_where_it_applies():
    space = study_of({"space": WORD_ORDER}).space
    shown = card(space, space.grammar("SOV -V2"))
    assert [each.label for each in shown.values] == ["SOV", "−V2"]
    assert [(each.change, each.title) for each in shown.neighbours] == [
        ("SVO", "SVO −V2"),
        ("VSO", "VSO −V2"),
        ("+V2", "SOV +V2 −expletives"),
    ]


def test_the_card_of_l5():
    space = builtin("gibson-wexler")
    shown = card(space, space.grammar("L5"))
    assert (shown.title, shown.bits, shown.size) == ("L5 · SVO −V2 · like English", "010", 12)
    assert shown.values[0] == ("−Spec", "the subject comes first, unless another phrase is fronted", "0")
    assert shown.examples[0] == ("ADV S V O", "today Ann reads books")  # which no neighbour has
    assert [(each.change, space.name(each.grammar), each.gained, each.lost) for each in shown.neighbours] == [
        ("+Spec", "L1", 12, 12),
        ("−Comp", "L7", 10, 10),
        ("+V2", "L6", 12, 6),
    ]


def test_sentences_with_examples_come_first():
    sentences = [{"text": text, "when": "Old"} for text in "abc"]
    sentences.append({"text": "shared", "when": "always", "example": "an example"})
    space = study_of({"space": {"grammars": ["Old", "New"], "sentences": sentences}}).space
    assert [each.text for each in card(space, 0).examples] == ["shared", "a", "b"]
    assert (card(space, 1).supersets, card(space, 1).bits) == ((0,), "")


def test_english_in_colag():
    space = builtin("colag")
    shown = card(space, space.grammar("English"))
    assert [space.settings[g] for g in shown.equivalents] == [99]
    assert sorted(space.settings[g] for g in shown.supersets) == [35, 163, 227, 547, 803, 867]
