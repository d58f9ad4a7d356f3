"""What is exported, or saved beside a study, reads back as the same space."""

import csv
import random
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import model
from model.space import sentences
from model.study import edits, links
from model.study.space_section import read_table
from model.tables.layout import Choices
from model.work import finish
from tests.studies import study_of
from tests.theories import WORD_ORDER, random_theory

AWKWARD = [
    *("+x", "-", "=A1", "#1", "'=q", 'say "no"', "a, b", "a; b", "a/b", "not x", "p or q", "[1]", "x [+y]"),
    *("sentence", "weight", "grammar", "when", "notes", "total", "'Total", "never", "any", "x", "yes"),
    *("1", "10", "2", "*", "é ʃ", "±V2", "back\\slash", "two\nlines", "a=b", "A", "a", "5%", "(n)"),
]
SHAPES = ["masks", "parameters", "pairs", "grid"]


def edited(study, chance):
    """After one edit, unless that is refused."""
    space = study.space
    p, g, s = (chance.randrange(count) for count in (space.width, space.size, len(space.sentences)))
    parameter, word = space.parameters[p], chance.choice(AWKWARD)
    term = parameter.term(chance.randrange(parameter.count))

    def change(**parts):
        return edits.change_sentences(study, {s: space.sentences[s]._replace(**parts)})

    options = [
        lambda: edits.rename_parameters(study, {p: word}),
        lambda: edits.rename_parameters(study, dict(enumerate(reversed(space.parameter_names)))),
        lambda: edits.set_values(study, p, [word, *(parameter.values[1:] or ["on"])]),
        lambda: edits.set_values(study, p, parameter.values[::-1]),
        lambda: edits.set_values(study, p, chance.sample(AWKWARD, parameter.count)),
        lambda: edits.set_exclude(study, chance.choice(["", f"{term} and {space.parameters[0].term(0)}"])),
        lambda: edits.set_only_if(study, p, chance.choice(["", space.parameters[0].term(1)])),
        lambda: edits.gloss_parameter(study, p, chance.choice(["", word]), ["", chance.choice(["", word])]),
        lambda: edits.gloss_grammars(study, {g: chance.choice(["", word])}),
        lambda: edits.name_grammars(study, {g: chance.choice(["", word, space.parameters[0].name])}),
        lambda: edits.keep_grammars(study, chance.sample(range(space.size), max(space.size - 1, 1))),
        lambda: edits.allow_every_grammar(study),
        lambda: change(text=word, example=word, tags=(word.replace('"', ""), "t")),
        lambda: with_formula(study, s),
    ]
    with suppress(model.StudyError):
        return chance.choice(options)()
    return study


def with_formula(study, s):
    study = edits.with_rates_of(study, "drop")
    return edits.change_sentences(study, {s: study.space.sentences[s]._replace(weight="+3 * (1 - drop)")})


def with_costs(study, chance):
    space = study.space
    priced = {
        s: each.with_costs([chance.choice([0, 1, 2.5]) for _ in sentences.alternatives(space.grammars, each)])
        for s, each in enumerate(space.sentences)
    }
    return edits.change_sentences(study, priced)


def meaning(space):
    """All but how each sentence says who has it."""
    paid = []
    for each in space.sentences:
        least = np.full(space.size, np.inf)
        for k, chosen in enumerate(sentences.alternatives(space.grammars, each)):
            least[chosen] = np.minimum(least[chosen], each.costs[k] if each.costs else 0)
        paid.append((each.text, each.example, each.tags, each.weight, least.tolist()))
    return space.parameters, space.exclude, space.keys, space.names, space.glosses, paid


@pytest.mark.parametrize("shape", SHAPES)
def test_an_export_reads_back(shape, tmp_path):
    for seed in range(30):
        chance, study = random.Random(seed), study_of(random_theory(seed))
        for _ in range(8):
            study = edited(study, chance)
        if shape in ("masks", "parameters") and seed % 2:
            study = with_costs(study, chance)
        model.export_space(study, tmp_path / "t.csv", shape)
        found, _ = finish(read_table(tmp_path / "t.csv", Choices()))
        assert meaning(found.space) == meaning(study.space), seed
        assert shape != "masks" or found.space == study.space, seed
        assert found.rates == (study.rates if study.space.formulas else {})
        with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
            assert not [cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("+-=@"))]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_large_table_is_saved_whole_after_any_edit(shape, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_SENTENCES", 0)
    still_linked = 0
    for seed in range(12):
        chance, typed = random.Random(seed), study_of(random_theory(seed))
        typed = edited(edited(typed, chance), chance)
        model.export_space(typed, tmp_path / "t.csv", shape)
        study = edits.from_table(*finish(read_table(tmp_path / "t.csv", Choices())))
        for _ in range(5):
            study = edited(study, chance)
            (tmp_path / "s.toml").unlink(missing_ok=True)
            model.save(study, tmp_path / "s.toml")
            back = model.load(tmp_path / "s.toml")
            assert (back.space, back.settings()) == (study.space, study.settings()), seed
            still_linked += back.link.path.name == "t.csv"
            study = chance.choice([study, back])
    assert 5 < still_linked < 55


@pytest.mark.parametrize(
    "table",
    [
        "sentence,Old,Middle,New\na,12,5,\nb,1,7,30\nSum,13,12,30\n",
        "sentence,order,V2\na,SOV,+\nb,not SOV,\na,SVO/VSO,-\n",
        "order,V2,sentence,count\nSOV,-,a,3\nSOV,+,a,4\nSOV,+,b,5\nSVO,+,b,6\n",
        "sentence,when\na,order=SOV\nb,+V2 or order=SVO\n",
        "# exclude,the poems\nlanguage,sentence,weight\nOld,a,2\nNew,a,1\nNew,b,3\n",
        "sentence,masks\na,1*\nb,01\n",
    ],
)
def test_a_typed_table_is_saved_whole_after_any_edit(table, tmp_path, monkeypatch):
    monkeypatch.setattr(links, "EMBEDDED_SENTENCES", 0)
    (tmp_path / "t.csv").write_text(table)
    first = edits.from_table(*finish(read_table(tmp_path / "t.csv", Choices())))
    unweighted = model.with_setting(first, "input.weights", {})
    for seed, study in enumerate([first, unweighted, *(edited(first, random.Random(k)) for k in range(20))]):
        model.save(study, tmp_path / f"{seed}.toml")
        back = model.load(tmp_path / f"{seed}.toml")
        assert (back.space, back.settings()) == (study.space, study.settings()), seed
        assert seed > 1 or back.link.path.name == "t.csv"


@pytest.mark.parametrize("shape", ["grid", "pairs"])
def test_counts_are_exported_as_counts(shape, tmp_path):
    (tmp_path / "t.csv").write_text("sentence,Old,New\na,1200,0\nb,1.125,1\nN,1201.125,1\n")
    study = edits.from_table(*finish(read_table(tmp_path / "t.csv", Choices(totals=False))))
    model.export_space(study, tmp_path / "u.csv", shape)
    back = edits.from_table(*finish(read_table(tmp_path / "u.csv", Choices())))
    assert (back.space, back.input.weights) == (study.space, study.input.weights)
    assert model.setting(back, "input.weights.Old.b") == 1.125


def test_the_table_that_a_linguist_sees(tmp_path):
    model.export_space(study_of({"space": WORD_ORDER}), tmp_path / "t.csv", "parameters")
    assert (tmp_path / "t.csv").read_text().splitlines()[:9] == [
        "# parameters,order,V2,expletives",
        "# values,order,SOV,SVO,VSO",
        "# only if,expletives,'+V2",
        "# exclude,order=VSO and +V2",
        "# shape,parameters",
        "sentence,order,V2,expletives,weight",
        "S O V,SOV,'-,,1",
        "S V O,,'+,,1",
        "S V O,SVO,,,1",
    ]


@pytest.mark.parametrize("shape", SHAPES)
def test_rules_export_their_expansion_and_themselves(shape, tmp_path):
    rules = (
        "parameters OV V2 NS\nexclude OV and NS\nCP -> S VP\nVP -> V (O) | flip if OV\nmay delete S | if NS\n"
    )
    study = study_of({"space": {"rules": rules}})
    model.export_space(study, tmp_path / "t.csv", shape)
    found, _ = finish(read_table(tmp_path / "t.csv", Choices()))
    assert meaning(found.space) == meaning(study.space)
    model.export_space(study, tmp_path / "t.rules", "rules")
    assert study_of({"space": {"file": str(tmp_path / "t.rules")}}).space == study.space
    with pytest.raises(model.StudyError, match="has no rules"):
        model.export_space(
            study.model_copy(update={"space": replace(study.space, rules="")}), tmp_path / "u", "rules"
        )
