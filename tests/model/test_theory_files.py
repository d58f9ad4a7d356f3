"""Theories in a study file: many values, conditions, rates and rules."""

import tomllib

import numpy as np
import pytest

import model
from model import StudyError
from model.study.assignments import parse_assignment
from model.study.saving import dumps
from tests.studies import study_of
from tests.theories import random_theory

WORD_ORDER = """
format = 1
[space]
parameters = [{ name = "order", values = ["SOV", "SVO", "VSO"] }, "V2"]
exclude = "order=VSO and +V2"
sentences = [
  { text = "S O V", when = "SOV and -V2" },
  { text = "S V O", when = "SVO or +V2" },
  { text = "V S O", when = "VSO and -V2" },
  { text = "X V S O", when = "+V2 or VSO", weight = 0.5 },
  { text = "X S V O", when = "SVO and -V2" },
  { text = "S Aux O V", when = "SOV and +V2" },
]
[learner]
examples = 20
[population]
start = "SOV and +V2"
generations = 5
"""
RULES = '''
format = 1
[space]
rules = """
parameters head V2
VP -> S V (O) | flip if head
"""
'''


def test_the_word_order_theory_gives_its_reference_values():
    run = model.run(model.loads(WORD_ORDER))
    assert run.shares[1] == pytest.approx([0, 0.710168, 0.079834, 0.130420, 0.079578], abs=6e-7)
    assert run.shares[5] == pytest.approx([0, 0.592363, 0.119529, 0.189620, 0.098488], abs=6e-7)
    assert run.study.space.labels == ("SOV −V2", "SOV +V2", "SVO −V2", "SVO +V2", "VSO −V2")
    assert run.grammars[0] == "[order=SOV and -V2]"


@pytest.mark.parametrize("seed", range(40))
def test_a_theory_survives_saving(seed):
    study = study_of(random_theory(seed))
    study = model.with_settings(
        study, [("view.spread", study.space.key(0)), ("view.portrait.x", study.space.with_value(0, 1))]
    )
    assert model.loads(dumps(study)) == study


def test_a_saved_theory_is_in_the_words_that_were_typed():
    saved = tomllib.loads(dumps(model.loads(WORD_ORDER)))
    assert saved["space"] == tomllib.loads(WORD_ORDER)["space"]
    assert saved["population"]["start"] == {"order=SOV and +V2": 1}


def test_conditions_stand_wherever_masks_and_bits_do():
    french = model.load("figure-11")
    old = "+agreement and +government and -clitics and +null subject and +V2"
    pairs = {
        "population.start": (old, "11011"),
        "learner.start": ({old: 1}, {"11011": 1}),
        "input.weights": ({old: {"S V O": 3}}, {"11011": {"S V O": 3}}),
        'space.sentences."adv V S".masks': (["+V2 and -clitics", "10***"], ["**0*1", "10***"]),
        "space.grammars": ([old, "10100"], ["11011", "10100"]),
    }
    for path, values in pairs.items():
        words, bits = (model.run(model.with_setting(french, path, value)).shares for value in values)
        assert words.tolist() == bits.tolist()
    assert model.setting(french, ("population", "start", old)) == 1
    observing = model.with_setting(french, "history.observe", {"speakers": "+V2 and not clitics"})
    assert observing.space.matching(observing.history.observe.speakers).tolist() == (
        french.space.matching("**0*1").tolist()
    )


def test_each_alternative_of_a_condition_has_a_cost():
    def run(**who):
        sentences = [{"text": "x", **who}, {"text": "y", "when": "+b"}]
        learner = {"preference": "elegance", "eagerness": 1, "examples": 3}
        space = {"parameters": ["a", "b"], "sentences": sentences}
        return model.run(study_of({"space": space, "learner": learner})).shares[1].tolist()

    expected = run(masks=["1*", "01", "00"], costs=[2, 2, 1])
    assert run(when="(+a or +b) or -a and -b", costs=[2, 1]) == expected
    assert run(masks=["+a or +b", "00"], costs=[2, 1]) == expected
    assert run(masks=["**"], costs=[1]) != expected


def test_grammars_that_have_only_names_are_one_parameter():
    sentences = [{"text": "ne V", "when": "not Stage 3"}, {"text": "V pas", "when": "Stage 2 or Stage 3"}]
    space = {"grammars": ["Stage 1", "Stage 2", "Stage 3"], "sentences": sentences}
    study = study_of({"space": space, "population": {"start": "Stage 1"}})
    assert (study.space.width, study.space.languages.sizes.tolist()) == (1, [1, 2, 1])
    assert model.run(study).grammars == ("Stage 1", "Stage 2", "Stage 3")


def test_values_that_are_numbers_are_names_before_they_are_digits():
    space = {"grammars": ["2", "1", "1400"], "sentences": [{"text": "x", "when": "2"}]}
    study = study_of({"space": space, "population": {"start": "2", "generations": 0}})
    assert model.run(study).shares.tolist() == [[1, 0, 0]]
    assert study.space.parsers(0).tolist() == [True, False, False]
    assert model.loads(dumps(study)) == study


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('start = "SOV and +V2"', 'start = "+V2"', r'population.start: "\+V2" fits 2 grammars.*add order'),
        ('start = "SOV and +V2"', 'start = "VSO and +V2"', "is not one of this space's grammars"),
        ('"SVO or +V2"', '"SVO or +V3"', r'sentences."S V O".when: line 1, column 8: .*no parameter "V3"'),
        ('"SVO or +V2"', '""', r'sentences."S V O".when: .*ends too soon'),
        ('when = "SVO or +V2"', 'when = "V2", masks = ["*1"]', "when: cannot stand beside masks"),
        (', when = "SVO or +V2"', "", "masks: is required, or else when"),
        ('"order=VSO and +V2"', '"V2 or -V2"', "space.exclude: leaves no grammar"),
        ('"VSO"] }', '"VSO"], only_if = "+V2" }', "order.only_if: can depend only on parameters above it"),
        ('"SOV", "SVO", "VSO"', '"SOV"', "order.values: a parameter needs at least two"),
        ('"SOV", "SVO", "VSO"', '"SOV", "SVO", "SOV"', '"SOV" occurs more than once'),
        ("values =", "value =", 'did you mean "values"'),
        ("weight = 0.5", 'weight = "1 - drop"', r'"X V S O".weight: .*no rate "drop".*\[rates\]'),
        ("weight = 0.5", 'weight = "1 -"', "weight: line 1, column 4"),
        ("[learner]", '[rates]\n"2x" = 1\n[learner]', "cannot name a rate"),
    ],
)
def test_a_faulty_theory_is_refused_at_its_place(old, new, message):
    with pytest.raises(StudyError, match=message):
        model.loads(WORD_ORDER.replace(old, new))


def test_a_space_past_the_limits_is_refused_but_exclusions_make_room():
    def space(count, **more):
        parameters = [{"name": f"p{k}", "values": ["a", "b", "c"]} for k in range(count)]
        return study_of({"space": {"parameters": parameters, "sentences": [], **more}}).space

    with pytest.raises(StudyError, match="past the limit of 65,536"):
        space(11)
    with pytest.raises(StudyError, match="amount to 32 two-valued parameters"):
        space(16)
    assert space(15, exclude=[f"p{k}=c" for k in range(15)]).size == 2**15


def test_the_study_keeps_the_rules_and_what_was_added_to_them(tmp_path):
    changes = [('space.sentences."S V O".weight', 3), ("space.names", {"-head and +V2": "Mine"})]
    study = model.with_settings(model.loads(RULES), changes)
    saved = tomllib.loads(dumps(study))["space"]
    assert saved == tomllib.loads(RULES)["space"] | {
        "names": {"-head and +V2": "Mine"},
        "sentences": [{"text": "S V O", "weight": 3}],
    }
    assert model.loads(dumps(study)) == study
    assert "\nVP -> S V (O)" in dumps(study)

    (tmp_path / "mine.rules").write_text(saved["rules"].replace("\n", "\r\n"), "utf-8-sig", newline="")
    (tmp_path / "s.toml").write_text('format = 1\n[space]\nfile = "mine.rules"\n')
    linked = model.load(tmp_path / "s.toml")
    assert linked.space == model.loads(RULES).space
    with pytest.raises(StudyError, match=r"mine\.rules"):
        model.save(linked, tmp_path / "mine.rules")


def test_colag_is_saved_by_name_with_its_changes():
    study = model.loads('format = 1\n[space]\nbuiltin = "colag"\n[population]\nstart = "611"\n')
    assert tomllib.loads(dumps(study))["space"] == {"builtin": "colag"}
    text = study.space.texts[5]
    changes = [(("space", "sentences", text, "weight"), 2), (("space", "names", "French"), None)]
    edited = model.with_settings(study, changes)
    assert len(dumps(edited)) < 3000
    assert model.loads(dumps(edited)) == edited
    assert study.space.label(study.space.grammar("99")) == "English −OPT"

    fewer = model.with_setting(study, "space.exclude", "+TM")
    assert (fewer.space.size, sorted(fewer.space.named)) == (1536, ["English", "French", "German"])
    assert model.loads(dumps(fewer)) == fewer


def test_a_command_line_gives_conditions_and_formulas_without_quotes():
    study = model.loads(WORD_ORDER)
    typed = ["rates.drop=.25", 'space.sentences."X V S O".weight=2 * drop', "population.start=SVO and -V2"]
    changed = model.with_settings(study, [parse_assignment(text, study) for text in typed])
    expected = model.with_setting(study, "population.start", {"10": 1})
    assert np.array_equal(model.run(changed).shares, model.run(expected).shares)


@pytest.mark.parametrize("parameter", ["0", {"name": "n", "values": ["1", "0"]}])
def test_digits_under_masks_are_masks_whatever_things_are_called(parameter):
    study = study_of({"space": {"parameters": [parameter], "sentences": [{"text": "x", "masks": ["0"]}]}})
    space = study.space
    assert space.parsers(0).tolist() == [True, False]
    assert space.with_condition(space.sentences[0], "[0]") == space.sentences[0]
    assert model.loads(dumps(study)) == study
