"""References go on meaning the same speakers when names, orders and sources change."""

import pytest

import model
from model import StudyError
from model.history.comparison import _rival
from model.space.regeneration import generated
from model.study import edits
from model.study.losses import with_losses
from model.study.paths import describe
from model.study.saving import dumps
from model.study.space_section import read_table
from model.tables.layout import Choices
from model.work import finish
from tests.studies import study_of

SENTENCES = [{"text": "x", "masks": ["1*"]}, {"text": "y", "masks": ["*0"]}, {"text": "z", "masks": ["*1"]}]
RULES = "parameters A B\nS -> a (b) | flip if A\n"


def theory(speakers="1*", start="10", **space):
    space = {"parameters": ["V2", "pro"], "sentences": SENTENCES} | space
    return study_of({"space": space, "population": {"start": start}, "view": {"spread": speakers}})


def followed(study):
    space = study.space
    chosen = space.matching(study.view.spread).nonzero()[0]
    return {frozenset(space.terms(g).split()) for g in chosen}


def starts(study):
    return [set(study.space.terms(study.space.grammar(key)).split()) for key in study.population.start]


def test_a_table_with_its_columns_in_another_order_is_matched_by_names(tmp_path):
    study, file = theory(), tmp_path / "t.csv"
    model.export_space(edits.reorder_parameters(study, [1, 0]), file, "masks")
    imported = edits.from_table(*finish(read_table(file, Choices())), study)
    for moved in (imported, model.with_setting(study, "space.file", file)):
        assert moved.space.parameter_names == ("pro", "V2")
        assert (starts(moved), followed(moved)) == ([{"+V2", "−pro"}], followed(study))


def test_a_rival_with_its_parameters_in_another_order_observes_the_same(tmp_path):
    study = model.with_setting(theory(), "history.observe", {"speakers": "1*"})
    rival = _rival(edits.reorder_parameters(theory(), [1, 0]), study, [""])
    assert rival.space.describe(rival.history.observe.speakers) == "+V2"


@pytest.mark.parametrize("name", ["+V2", "V2"])
def test_a_name_does_not_capture_a_condition(name):
    study = theory(speakers=name)
    named = edits.name_grammars(study, {0: name})
    assert followed(named) == followed(model.loads(dumps(named))) == followed(study)
    assert len(followed(study)) == 2


def test_a_name_does_not_capture_a_saved_grammar():
    space = {"parameters": ["A"], "names": {"0": "+V2"}, "sentences": [{"text": "x", "when": "+A"}]}
    study = edits.rename_parameters(study_of({"space": space, "population": {"start": "+A"}}), {0: "V2"})
    assert dict(model.loads(dumps(study)).population.start) == {"1": 1}


def test_setting_the_parameters_carries_the_references():
    order = {"name": "order", "values": ["SOV", "SVO"]}
    study = theory("+V2", "SOV and -V2", parameters=[order, "V2"])
    for parameters in ([order | {"values": ["SVO", "SOV"]}, "V2"], ["V2", "order"], ["o", "verb second"]):
        changed = model.with_setting(study, "space.parameters", parameters)
        assert sorted(model.run(changed).shares[-1]) == pytest.approx(sorted(model.run(study).shares[-1]))
        assert changed.space.value_of(changed.view.spread) == (1, 1)


def test_speakers_of_a_value_stay_so_when_more_grammars_have_it():
    dependent = theory("+V2", parameters=["V2", {"name": "pro", "only_if": "-V2"}])
    assert len(followed(dependent)) == 1
    assert len(followed(edits.set_only_if(model.loads(dumps(dependent)), 1, ""))) == 2
    single = theory("+V2", "+V2", parameters=["V2"], sentences=[])
    wider = edits.add_parameter(single)
    assert (wider.view.spread, dict(wider.population.start)) == ("1*", {"10": 1})


def test_a_removed_parameter_is_not_taken_for_a_new_one():
    study = study_of({"space": {"rules": RULES, "names": {"11": "Old"}}, "population": {"start": "Old"}})
    other = generated(RULES.replace("A B", "B C").replace("if A", "if B"))
    edited, lost = with_losses(study, lambda study: edits.with_rules(study, other))
    assert (starts(edited), lost) == ([{"+B", "−C"}], ["The name Old"])


def test_removing_a_parameter_lists_the_names_and_glosses_that_go():
    study = theory("*1", names={"10": "Old"}, glosses={"11": "rare"})
    _, lost = with_losses(study, lambda study: edits.remove_parameter(study, 0, 0))
    assert lost == ["The name Old", "The gloss of +V2 +pro"]


def test_reordering_the_parameters_of_rules_keeps_the_default_goal():
    study = study_of({"space": {"rules": RULES}})
    edited = edits.with_rules(study, generated(RULES.replace("A B", "B A")))
    assert edited.space.describe(describe(edited, "history.goal.observe").effective.speakers) == "+B"


def test_colag_numbers_follow_the_parameters():
    study = study_of({"space": {"builtin": "colag"}})
    moved = edits.reorder_parameters(edits.add_parameter(edits.as_table(study)), [13, 1, 0, *range(2, 13)])
    assert [moved.space.label(moved.space.grammar(id)) for id in ("611", "3856")] == ["English", "Japanese"]


def test_what_rules_give_goes_on_following_them():
    rules = RULES + "weight p-q | if b\ntag one | if b\n"
    space = {"rules": rules, "sentences": [{"text": "a b", "tags": ["mine"]}]}
    study = study_of({"space": space, "rates": {"p": 2, "q": 1, "other": 1}})
    study = edits.add_rate(edits.rename_rates(study, {"other": "more"}), "pro-drop")
    assert model.loads(dumps(study)) == study
    edited = edits.with_rules(study, generated(rules.replace("p-q", "7").replace("one", "two"))).space
    s = edited.sentence("a b")
    assert (edited.sentences[s].weight, edited.sentences[s].tags) == (7, ("two", "mine"))
    with pytest.raises(StudyError, match='the rules have the weight "p-q"'):
        edits.add_rate(study, "p-q")
    with pytest.raises(StudyError, match='the tag "one" comes from the rules'):
        edits.change_sentences(study, {s: study.space.sentences[s]._replace(tags=("mine",))})


def test_saving_keeps_the_conditions_that_were_typed_for_grammars(tmp_path):
    typed = """format = 1
[space]
parameters = [{ name = "order", values = ["SOV", "SVO"] }, "V2"]
names = { "SVO -V2" = "English" }
sentences = [{ text = "x", when = "V2" }]
[population.start]
"SOV and V2" = 1 # most
English = 2
"""
    file = tmp_path / "s.toml"
    file.write_text(typed)
    study = model.load(file)
    model.save(study, file)
    assert set(typed.splitlines()) <= set(file.read_text().splitlines())
    assert model.load(file) == study
