"""Edits to parameters and values, on random theories: what they leave must mean what it did."""

import random

import pytest

import model
from model import StudyError
from model.space.regeneration import generated
from model.study import edits
from model.study.losses import with_losses
from model.study.saving import dumps
from tests.studies import study_of
from tests.theories import WORD_ORDER, random_theory

seeds = pytest.mark.parametrize("seed", range(30))


def values_of(space, g, rename=str):
    return frozenset(rename(each.short(v)) for each, v in zip(space.parameters, space.values[g], strict=True))


def languages(space, rename=str):
    return {
        values_of(space, g, rename): {space.texts[s] for s in space.languages.of(g)}
        for g in range(space.size)
    }


def outcome(study, rename=str):
    shares = model.run(study).shares[-1]
    return {values_of(study.space, g, rename): share for g, share in enumerate(shares)}


def theory(seed):
    study = study_of(random_theory(seed, examples=5))
    study = edits.name_grammars(study, {0: "Named"})
    space = study.space
    order = random.Random(seed).sample(range(space.size), space.size)
    return edits.keep_grammars(study, order) if seed % 3 == 0 else study


@seeds
def test_renaming_parameters_and_values_changes_no_result(seed):
    study = edited = model.with_setting(theory(seed), "scenarios.kept", {})
    edited = edits.rename_parameters(
        edited, {p: f"{n} or so" for p, n in enumerate(study.space.parameter_names)}
    )
    for p, parameter in enumerate(study.space.parameters):
        edited = edits.set_values(edited, p, [f"{value} or so" for value in parameter.values])
    assert outcome(edited, lambda text: text.removesuffix(" or so")) == pytest.approx(
        outcome(study), abs=1e-12
    )
    assert model.loads(dumps(edited)) == edited
    assert edited.scenarios["kept"].runs_like(edited)


@seeds
def test_reordering_parameters_and_values_changes_no_result(seed):
    study = edited = model.with_setting(theory(seed), "scenarios.kept", {})
    for p, parameter in enumerate(study.space.parameters):
        fixed = int(bool(parameter.only_if))  # a dependent parameter's first value is its default
        edited = edits.set_values(edited, p, parameter.values[:fixed] + parameter.values[fixed:][::-1])
    independent = [p for p, each in enumerate(study.space.parameters) if not each.only_if]
    others = [p for p in range(study.space.width) if p not in independent]
    edited = edits.reorder_parameters(edited, independent[::-1] + others)
    assert outcome(edited) == pytest.approx(outcome(study), abs=1e-12)
    assert edited.scenarios["kept"].runs_like(edited)


@seeds
def test_adding_and_removing_a_parameter_or_a_value_restores_the_languages(seed):
    study = theory(seed)
    width = study.space.width
    wider = edits.set_values(edits.add_parameter(study), width, ["x", "y", "z"])
    assert wider.space.size == 3 * study.space.size
    for value in range(3):
        assert languages(edits.remove_parameter(wider, width, value).space) == languages(study.space)
    assert outcome(edits.remove_parameter(wider, width, 0)) == pytest.approx(outcome(study), abs=1e-12)
    fewer = edits.set_values(wider, width, ["x", "z"])
    assert languages(fewer.space) == {
        key: own for key, own in languages(wider.space).items() if "y" not in key
    }


@seeds
def test_removing_a_parameter_keeps_exactly_the_grammars_with_that_value(seed):
    study = theory(seed)
    before = languages(study.space)
    for p, parameter in enumerate(study.space.parameters if study.space.width > 1 else ()):
        for value in set(study.space.values[:, p].tolist()):
            word = parameter.short(value)
            expected = {key - {word}: own for key, own in before.items() if word in key}
            assert languages(edits.remove_parameter(study, p, value).space) == expected


def test_a_new_value_meets_a_negation_and_costs_follow_their_alternatives():
    sentences = [{"text": "x", "when": "order=SOV or order!=SVO", "costs": [1, 2]}]
    study = study_of({"space": WORD_ORDER | {"sentences": sentences}})
    more = edits.set_values(study, 0, ["SOV", "SVO", "VSO", "OVS"]).space
    assert more.parsers(0)[more.matching("OVS")].all()
    fewer = edits.set_values(study, 0, ["SVO", "VSO"]).space
    assert (fewer.sentences[0].when, fewer.sentences[0].costs) == ("order!=SVO", (2,))


def test_a_constraint_moves_or_drops_what_it_rules_out_and_says_so():
    space = {"parameters": ["pro-drop", "expletives"], "names": {"11": "Odd"}, "sentences": []}
    study = study_of({"space": space, "population": {"start": {"11": 1, "10": 2, "01": 1}}})
    dependent, lost = with_losses(study, lambda study: edits.set_only_if(study, 1, "-pro-drop"))
    assert (dict(dependent.population.start), lost) == ({"10": 3, "01": 1}, [])
    assert dependent.space.labels == ("−pro-drop −expletives", "−pro-drop +expletives", "Odd")
    _, lost = with_losses(study, lambda study: edits.set_exclude(study, "+pro-drop and +expletives"))
    assert lost == ["Starting share of Odd", "The name Odd"]
    with pytest.raises(StudyError, match="only on parameters above it"):
        edits.reorder_parameters(dependent, [1, 0])


def test_adding_a_grammar_by_name():
    two = model.load("figure-2")
    three = edits.add_grammar(two, "Stage 3")
    four = edits.add_grammar(three, "Stage 4")
    assert four.space.labels == (*two.space.labels, "Stage 3", "Stage 4")
    assert model.run(four).shares[0].tolist() == [*model.run(two).shares[0], 0, 0]
    assert edits.name_grammars(four, {3: "Last"}).space.parameters[0].values[3] == "Last"
    assert edits.keep_grammars(four, [0, 1, 2]).space.parameters[0].values == three.space.labels
    assert model.run(edits.keep_grammars(four, [0, 1])).shares == pytest.approx(model.run(two).shares)
    with pytest.raises(StudyError, match="already in the space"):
        edits.add_grammar(four, "Stage 4")
    with pytest.raises(StudyError, match="a value for each parameter"):
        edits.add_grammar(model.load("figure-3"), "Stage 4")


def test_other_rules_keep_names_weights_and_speakers():
    rules = "parameters head V2\nVP -> S V (O) | flip if head\n"
    sentences = [{"text": "S V O", "weight": 3}, {"text": "S V", "example": "Ann sings"}]
    space = {"rules": rules, "names": {"01": "Mine"}, "sentences": sentences}
    study = study_of({"space": space, "population": {"start": "Mine"}})
    other = generated(rules.replace("head V2", "drop V2 head").replace("(O)", "O"))
    edited, lost = with_losses(study, lambda study: edits.with_rules(study, other))
    assert (dict(edited.population.start), edited.space.named) == ({"010": 1}, {"Mine": 2})
    assert edited.space.sentences[edited.space.sentence("S V O")].weight == 3
    assert lost == ["Example of “S V”"]
    with pytest.raises(StudyError, match="comes from the rules"):
        edits.add_parameter(edited)
    assert edits.add_parameter(edits.as_table(edited)).space.size == 16


def test_a_rate_that_rules_no_longer_use_goes_unless_it_has_been_set():
    def weighing(study, rate):
        return edits.with_rules(study, generated(f"parameters V2\nVP -> V (O)\nweight {rate} | if O\n"))

    study = weighing(weighing(edits.blank(), "dr"), "drop")
    assert dict(study.rates) == {"drop": 0.5}
    assert list(weighing(model.with_setting(study, "rates.drop", 0.2), "other").rates) == ["drop", "other"]
