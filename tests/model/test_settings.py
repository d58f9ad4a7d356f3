"""Every field of every section, found from the declarations, so that a new one is tested unasked."""

import re
import tomllib

import numpy as np
import pytest

import model
from model.analyses.sweeps import sweep
from model.errors import spell
from model.learners import KINDS
from model.settings.declarations import fields_of
from model.settings.traits import Flag, Refers, Role
from model.study import Study, edits
from model.study.paths import describe, part_of
from model.study.phases import replacing_event
from model.study.saving import dumps
from model.study.sweeps import Varied
from model.work import finish

SPACE = """
format = 1
[space]
parameters = ["ph", "pv"]
grammars = ["01", "10", "11"]
names = { 01 = "G_a", 10 = "G_b", 11 = "G_c" }
sentences = [
  { text = "S_x", masks = ["1*", "01"], costs = [1, 2], tags = ["T_t"] },
  { text = "S_y", masks = ["*1"], weight = "4 * R_r" },
  { text = "S_z", masks = ["10"], weight = 3 },
  { text = "S_w", masks = ["01"], tags = ["T_t"] },
  { text = "S_v", masks = ["**"] },
]
[rates]
R_r = 0.5
"""
PLAIN = """
[learner]
examples = 6
preference = "elegance"
start = { G_a = 1, G_b = 2 }
[input]
weights = { G_a = { S_x = 2 } }
tags = { T_t = 0.5 }
overlap = { grammars = ["G_a", "G_b"] }
contact = { share = 0.1, mix = { G_a = 1, G_b = 3 } }
[population]
start = { G_a = 3, G_b = 1 }
generations = 3
replicates = 2
children = 20
"""
REST = """
[communities]
C_n = { hears = { C_n = 3, C_s = 1 }, start = "G_b" }
C_s = {}
[events]
E_e = { generation = 1, path = "input.contact.mix", value = { G_a = 2, G_b = 1 } }
[sweeps.W_w]
vary = [{ path = "events.E_e.value", values = ["G_a", "G_b"] }]
[scenarios.N_n]
learner.examples = 4
input.contact.mix = { G_a = 1, G_b = 5 }
space.sentences.S_z.weight = 2
[history]
rows = [{ year = 1400, count = 1, total = 5 }]
observe = { sentences = ["S_x"], among = ["S_x", "S_y", "S_z"] }
contexts = { main = { speakers = "G_a" } }
free = ["input.noise"]
bounds = { 'input.tags.T_t' = [0, 2] }
goal = { observe = { speakers = "1*" } }
[view]
portrait = { x = "G_a", y = "G_b" }
compare = { first = "G_a", second = "G_b" }
learner = { target = "G_a", parameter = "1*" }
"""
# Where the space is read from, and what its parts are called. Tests of tables and of edits cover these.
NOT_SETTINGS = (
    r"link|learner\.kind|space\.(builtin|file|rules|parameters|exclude|names|glosses|grammars)"
    r"|space\.sentences\.\w+\.(text|tags)"
)
SPECIAL = {
    "learner_defaults": [{"kind": "triggering", "start": {"G_a": 1, "G_b": 4}}],
    "events.E_e.path": "learner.start",
    "input.overlap.grammars": ["G_b", "G_a"],
    "space.sentences.S_x.masks": ["1*", "*1"],
    "space.sentences.S_x.when": "+ph or +pv",
    "space.sentences.S_x.costs": [2, 1],
    "history.rows": [{"year": 1500, "count": 2, "total": 5}],
    "history.observe": {"speakers": "*1"},
    "history.goal.observe": {"sentences": ["S_y"]},
    "history.contexts.main": {"sentences": ["S_y"], "among": ["S_y", "S_z"]},
    "history.filters": {"year": ["1400"]},
    'history.bounds."input.tags.T_t"': [0, 3],
    "scenarios.N_n": {"population.start": "G_b", "without": ["events.E_e"]},
    "sweeps.W_w.vary": [{"path": "input.weights", "values": [{"G_a": {"S_x": 3}}]}],
    "view.scenarios.observe": {"speakers": "G_b"},
    "view.trajectory.shown": [{"speakers": "G_b"}],
    "view.trajectory.hidden": [{"sentences": ["S_y"]}],
}
REFERENTS = {
    "speakers": "*1",
    "community": "C_s",
    "formula": "1 - R_r",
    "sweep": "W_w",
    "scenario": "N_n",
    "sentence": "S_y",
    "path": "input.weights.G_b.S_z",
}


def base(kind, rest):
    study = model.loads(SPACE + PLAIN + rest)
    if kind == "cue":
        study = edits.keep_grammars(study.without_scenarios(), [0, 1])  # a scenario would keep the third
    return model.with_settings(study, [("learner.examples", 6), ("learner.kind", kind)])


def leaves(declaration, value, keys):
    if spell(keys) in SPECIAL or declaration.form not in ("section", "table"):
        yield keys
    elif declaration.form == "section":
        for name, inner in declaration.fields(value).items():
            yield from leaves(inner, part_of(value, name), (*keys, name))
    else:
        if declaration.has(Flag.MIX):
            yield keys
        for key in list(value or ())[:1]:
            yield from leaves(declaration.item, value[key], (*keys, key))


def cases():
    for kind in KINDS:
        study = base(kind, REST)
        for name, declaration in fields_of(Study).items():
            for keys in leaves(declaration, getattr(study, name), (name,)):
                if not re.match(NOT_SETTINGS, spell(keys)) and (kind == "triggering" or name == "learner"):
                    yield pytest.param(kind, keys, id=f"{kind}:{spell(keys)}")


def another(declaration, now):
    if declaration.has(Flag.MIX):
        return {"G_a": 1, "G_b": 4}
    if refers := declaration.trait(Refers):
        return REFERENTS.get(refers.to) or ("G_a" if now == "10" else "G_b")
    if limits := declaration.range:
        return next(
            n
            for n in (0.25, 0.75, 2, 9, limits.low)
            if limits.low <= n <= limits.high and n != now and (n >= 1 or not limits.whole)
        )
    if declaration.form == "list":
        return [another(declaration.item, None)]
    if declaration.form == "choice":
        return next(option for option in declaration.options if option != now)
    return {"switch": not now, "text": "other"}[declaration.form]


def other_value(study, keys):
    setting = describe(study, keys)
    return SPECIAL.get(setting.path) or another(setting.declaration, setting.value)


def holding(study, keys, value):
    """The study with this value as its own, in a sweep, in an event, and in a sweep over that event."""
    yield model.with_setting(study, keys, value)
    if Role.ASIDE not in describe(study, keys).roles:
        yield model.with_setting(study, "sweeps.more.vary", [{"path": spell(keys), "values": [value]}])
    if study.may_change(spell(keys)):
        event = {"generation": 1, "path": spell(keys), "value": value}
        vary = [{"path": "events.more.value", "values": [value]}]
        yield model.with_settings(study, [("events.more", event), ("sweeps.more.vary", vary)])


every_field = pytest.mark.parametrize(("kind", "keys"), list(cases()))


def test_the_walk_reaches_every_section():
    walked = {case.values[1][0] for case in cases()}
    assert walked == set(Study.model_fields) - {"link"}


@every_field
def test_changing_it_changes_its_key_and_nothing_outside_the_key_changes_a_run(kind, keys):
    study = base(kind, REST)
    changed = model.with_setting(study, keys, other_value(study, keys))
    assert changed.part(spell(keys)) != study.part(spell(keys))
    assert hash(changed) == hash(model.loads(dumps(changed)))
    if keys[0] in ("title", "notes", "history", "sweeps", "scenarios", "view"):
        assert changed.part() == study.part()
    else:
        assert changed.part() != study.part()
    assert model.run(changed).shares.tolist() == model.run(changed.part()).shares.tolist()


@every_field
def test_a_sweep_over_it_equals_separate_runs(kind, keys):
    # Only the plainer study is computed in batches.
    for rest in (
        [REST]
        if keys[0] in ("communities", "events", "history", "sweeps", "scenarios", "view")
        else ["", REST]
    ):
        study = base(kind, rest)
        own = describe(study, keys).value
        values = (other_value(study, keys), *([] if own is None or keys == ("history", "rows") else [own]))
        if keys[0] in ("history", "sweeps", "scenarios") or replacing_event(study, keys):
            values = values[:1]
        second = "input.tags.T_t" if keys == ("input", "noise") else "input.noise"
        vary = [Varied(path=spell(keys), values=values), Varied(path=second, values=(0.1, 0.3))]
        found = finish(sweep(study, vary)).runs
        for run, (value, more) in zip(found, [(v, n) for v in values for n in (0.1, 0.3)], strict=True):
            expected = model.run(model.with_settings(study, [(keys, value), (second, more)])).shares
            assert run == pytest.approx(expected, abs=1e-13)


@every_field
def test_it_survives_saving(kind, keys, tmp_path):
    study = base(kind, REST)
    for each in holding(study, keys, other_value(study, keys)):
        model.save(each, tmp_path / "s.toml")
        assert model.load(tmp_path / "s.toml") == each


def renamed_and_reordered(study):
    space = study.space
    study = edits.name_grammars(study, {g: f"{name}2" for g, name in enumerate(space.labels)})
    study = edits.change_sentences(
        study,
        {
            s: old._replace(text=f"{old.text}2", tags=tuple(f"{tag}2" for tag in old.tags))
            for s, old in enumerate(space.sentences)
        },
    )
    for section in ("communities", "events", "sweeps", "scenarios"):
        study = edits.rename_entries(
            study, section, {n: f"{n}2" for n in getattr(study, section) if "_" in n}
        )
    study = edits.keep_sentences(study, range(len(space.sentences))[::-1])
    study = edits.keep_grammars(study, range(space.size)[::-1])
    return edits.reorder_parameters(study, [1, 0])


@every_field
def test_it_follows_a_rename_and_a_reorder(kind, keys):
    study = base(kind, REST)
    for each in holding(study, keys, other_value(study, keys)):
        edited = renamed_and_reordered(each)
        # By hand, on the file's text: each name gains a 2, and each mask is reversed.
        text = re.sub(r"\b[GSTCEWN]_[a-z]\b", r"\g<0>2", dumps(each))
        expected = tomllib.loads(re.sub(r'"([01*])([01*])"', r'"\2\1"', text))
        found = tomllib.loads(dumps(edited))
        del expected["space"], found["space"]
        assert found == expected
        if not any(map(re.compile("size|batch|selectional|per-parameter").search, (kind, spell(keys)))):
            assert model.run(edited).shares[:, ::-1] == pytest.approx(model.run(each).shares, abs=1e-12)


def test_a_study_cannot_be_changed_in_place():
    study = base("triggering", REST)
    for table in (
        study.population.start,
        study.input.weights["01"],
        study.events["E_e"].value,
        study.space.names,
    ):
        with pytest.raises(TypeError):
            table["10"] = 1
    assert np.isfinite(hash(study))
