import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import model
from model.history.goals import observed
from model.space import masks
from model.space.relations import relations
from model.study import edits
from tests import oracle
from tests.studies import documents, french, study_of


def by_bits(study, rename=str):
    return {rename(study.space.bits(g)): share for g, share in enumerate(model.run(study).shares[1])}


@given(documents(), st.randoms())
def test_renaming_and_reordering_change_no_result(document, random):
    study = study_of(document)
    space = study.space
    order = random.sample(range(space.width), space.width)
    renamed = {
        s: old._replace(text=f"new {old.text}", tags=tuple(tag.replace("t", "v") for tag in old.tags))
        for s, old in enumerate(space.sentences)
    }
    edited = edits.change_sentences(study, renamed)
    edited = edits.keep_sentences(edited, random.sample(range(len(renamed)), len(renamed)))
    edited = edits.name_grammars(edits.rename_parameters(edited, {0: "first"}), {0: "Latin"})
    edited = edits.reorder_parameters(edited, order)
    assert by_bits(edited) == pytest.approx(by_bits(study, lambda bits: "".join(bits[p] for p in order)))


@given(documents())
def test_removing_a_new_parameter_undoes_adding_it(document):
    study = study_of(document)
    back = edits.remove_parameter(edits.add_parameter(study), study.space.width, 0)
    assert observed(back) == observed(study)  # which adding wrote in, to keep it
    assert model.with_setting(back, "history.goal.observe", {}) == study


def test_speakers_join_their_twins_when_a_parameter_goes():
    study = edits.remove_parameter(french({"11011": 1, "11010": 2, "10100": 4}), 4, 1)
    assert study.population.start == {"1101": 3, "1010": 4}
    assert study.space.names == {0b1101: "Old French"}
    assert [study.space.masks_of(s) for s in (1, 6)] == [("*1**",), ()]


def test_settings_for_removed_things_go_with_them():
    given = {"weights": {"11011": {"S V O": 2}}, "overlap": {"grammars": ["11011", "10100"]}}
    study = french({"11011": 1, "10100": 1}, input=given)
    assert edits.keep_sentences(study, [0]).input.weights == {}
    fewer = edits.keep_grammars(study, [0b11011, 0b11111])
    assert (fewer.input.overlap, fewer.population.start) == (None, {"11011": 1})


@given(st.integers(0, 8), st.lists(st.booleans(), min_size=32, max_size=32))
def test_ticks_and_masks_say_the_same(sentence, ticks):
    study = french()
    edited = edits.change_sentences(
        study, {sentence: study.space.with_grammars(study.space.sentences[sentence], np.array(ticks))}
    )
    assert edited.space.languages.by_sentence.toarray()[sentence].tolist() == ticks
    back = edited.space.with_grammars(edited.space.sentences[sentence], study.space.parsers(sentence))
    assert (masks.matching(back.masks, study.space.settings) == study.space.parsers(sentence)).all()


def test_a_tick_keeps_the_masks_that_were_typed():
    space = french().space
    ticks = space.parsers(1)
    ticks[0] = True
    assert tuple(
        masks.decode(masks.unpack(space.with_grammars(space.sentences[1], ticks).masks), (2,) * 5)
    ) == ("*1**1", "1***0", "*0000")


@given(documents())
def test_relations_are_those_of_sets(document):
    languages = list(oracle.languages_of(document).values())
    found = relations(study_of(document).space.languages)
    for g, own in enumerate(languages):
        assert found.sizes[g] == len(own)
        assert found.equivalents(g).tolist() == [
            h for h, other in enumerate(languages) if own == other and g != h
        ]
        assert found.supersets(g).tolist() == [h for h, other in enumerate(languages) if own and own < other]
