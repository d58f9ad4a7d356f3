"""Scenarios keep their runs through every edit, and through a file."""

import tomllib

import numpy as np
import pytest

import model
from model import StudyError, limits
from model.history.comparison import compare
from model.space import regeneration
from model.study import edits, inputs
from model.study.losses import with_losses
from model.study.saving import dumps
from model.study.scenarios.keeping import keep, kept_as, restore
from model.work import finish
from tests.studies import gibson_wexler, random_document, study_of

TYPED = """format = 1
[space]
parameters = ["p", "q"]
names = { 00 = "A", 01 = "B", 11 = "D" }
sentences = [
  { text = "a", masks = ["0*"], tags = ["t"] },
  { text = "b", masks = ["*1"], weight = "2 * r" },
  { text = "c", masks = ["1*"] },
  { text = "d", masks = ["**"] },
]
[rates]
r = 0.4
[learner]
examples = 5
greedy = false
[input]
weights = { A = { a = 3 } }
tags = { t = 2 }
contact = { share = 0.1, mix = "D" }
[population]
start = { A = 3, B = 1 }
generations = 4
[communities]
north = { hears = { north = 3, south = 1 } }
south = { start = "B" }
[events]
noisy = { generation = 2, path = "input.noise", value = 0.2 }
faster = { generation = 2, path = "rates.r", value = 0.9 }
"""


def typed(scenario):
    return model.loads(f"{TYPED}[scenarios.x]\n{scenario}")


def shares(study):
    return model.run(study).shares


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("", []),
        ("learner.examples = 9", [("learner.examples", 9)]),
        ('"learner.examples" = 9', [("learner.examples", 9)]),
        ('learner = { examples = 7, kind = "batch" }', [("learner.kind", "batch"), ("learner.examples", 7)]),
        ("population.start.B = 0.5", [("population.start", {"A": 0.5, "B": 0.5})]),
        ("population.start = { B = 1, D = 1 }", [("population.start", {"B": 1, "D": 1})]),
        ('population.start = "D"', [("population.start", "D")]),
        ("input.weights.B.d = 4", [("input.weights", {"A": {"a": 3}, "B": {"d": 4}})]),
        ("events.noisy.value = 0.5", [("events.noisy.value", 0.5)]),
        ("events = {}", [("events", None)]),
        ('without = ["events.noisy", "input.contact"]', [("events.noisy", None), ("input.contact", None)]),
        ('without = ["learner"]\nlearner.examples = 9', [("learner", {"examples": 9})]),
        ('space.sentences.c = { when = "+q", weight = 3 }',
         [("space.sentences.c.when", "+q"), ("space.sentences.c.weight", 3)]),
        ("seed = 3\nrates.r = 0.1", [("seed", 3), ("rates.r", 0.1)]),
    ],
)  # fmt: skip
def test_a_typed_scenario_is_the_study_with_its_changes(text, changes, tmp_path):
    study = typed(text)
    assert study.scenarios["x"] == model.with_settings(model.loads(TYPED), changes)
    assert study.part() == model.loads(TYPED)
    assert model.loads(dumps(study)) == study

    file = tmp_path / "s.toml"
    file.write_text(f"{TYPED}[scenarios.x]  # why not?\n{text}\n")
    model.save(study, file)
    assert f"[scenarios.x]  # why not?\n{text}" in file.read_text()
    moved = model.with_settings(study, [("learner.examples", 2), ("events.faster", None)])
    model.save(moved, file)
    assert model.load(file) == moved and "# why not?" in file.read_text()


def test_a_typed_scenario_adds_and_removes_sentences_and_builds_on_another():
    study = typed(
        'without = ["space.sentences.c"]\nspace.sentences.e = { masks = ["10"], position = 2 }\n'
        '[scenarios.y]\nbased_on = "x"\ninput.noise = 0.3'
    )
    assert study.scenarios["x"].space.texts == ("a", "e", "b", "d")
    assert study.scenarios["y"] == model.with_setting(study.scenarios["x"], "input.noise", 0.3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("learner.exampels = 9", 'scenarios.x.learner.exampels: there is no key "exampels"; did you mean'),
        ("learner.examples = -1", "scenarios.x.learner.examples: must be a whole number"),
        ("lerner.examples = 1", 'scenarios.x.lerner: there is no key "lerner"; did you mean "learner"'),
        ('population.start = "Z"', "scenarios.x.population.start: "),
        ("history.first_year = 1400", "scenarios.x.history: has no bearing on a run"),
        ("scenarios.y = {}", "scenarios.x.scenarios: has no bearing on a run"),
        ('without = ["events.noisey"]', 'scenarios.x.without: events.noisey: there is no event "noisey"'),
        ('without = "events"', "scenarios.x.without: must be a list of paths"),
        ('without = ["space"]', "scenarios.x.without: space: only the study's own sentences"),
        ('based_on = "x"', 'scenarios.x.based_on: there is no earlier scenario "x"'),
        ("space.sentences.z.weight = 2", 'scenarios.x.space.sentences.z: there is no sentence "z"'),
        ('space.sentences.a.masks = ["000"]', "scenarios.x.space.sentences.a.masks: "),
        ("space.sentences.a = 2", "scenarios.x.space.sentences.a: must be a table"),
        ('space.sentences.a.weight = "s"', "scenarios.x.space.sentences.a.weight: line 1, column 1: there"),
        ("space = 2", "scenarios.x.space: must be a table"),
        ("rates.s = 1", 'scenarios.x.rates.s: there is no rate "s"'),
        ('learner.examples = 1\n"learner.examples" = 2', "scenarios.x.learner.examples: is given twice"),
        ("[scenarios]\ny = 3", "scenarios.y: must be a table of settings"),
        ('[scenarios." "]', "scenarios: a name cannot be blank"),
    ],
)
def test_a_bad_scenario_is_refused_at_its_place(text, message):
    with pytest.raises(StudyError) as refusal:
        typed(text)
    assert str(refusal.value).startswith(message)


def test_their_number_is_limited():
    study = model.with_setting(gibson_wexler(), "scenarios", {f"s{k}": {} for k in range(limits.SCENARIOS)})
    with pytest.raises(StudyError, match=r"^scenarios: .*20"):
        keep(study, "one more")


def sentence_changed(position, **parts):
    return lambda s: edits.change_sentences(s, {position: s.space.sentences[position]._replace(**parts)})


def setting_changed(path, value):
    return lambda study: model.with_setting(study, path, value)


RENAMINGS = {
    "parameter": lambda s: edits.rename_parameters(s, {0: "head"}),
    "swap": lambda s: edits.rename_parameters(s, dict(enumerate(s.space.parameter_names[::-1]))),
    "parameters by path": setting_changed("space.parameters", ["u", "v"]),
    "parameter order": lambda s: edits.reorder_parameters(s, range(s.space.width)[::-1]),
    "values": lambda s: edits.set_values(s, 0, ["left", "right"]),
    "parameter gloss": lambda s: edits.gloss_parameter(s, 0, "heads", ["no", "yes"]),
    "grammar": lambda s: edits.name_grammars(s, {0: "Old", 1: ""}),
    "grammar by path": setting_changed("space.names.D", "Late"),
    "gloss": lambda s: edits.gloss_grammars(s, {1: "like French"}),
    "grammar order": lambda s: edits.keep_grammars(s, range(s.space.size)[::-1]),
    "sentence": sentence_changed(0, text="first", example="Lors"),
    "tag": sentence_changed(0, tags=("u",)),
    "sentence order": lambda s: edits.keep_sentences(s, range(len(s.space.sentences))[::-1]),
    "rate": lambda s: edits.rename_rates(s, {"r": "drop"}),
    "community": lambda s: edits.rename_communities(s, {"north": "south", "south": "north"}),
    "event": lambda s: edits.rename_entries(s, "events", {"noisy": "loud"}),
}
CHANGES = {
    "learner": setting_changed("learner.kind", "batch"),
    "examples": setting_changed("learner.examples", 11),
    "first guess": setting_changed("learner.start", {"11": 0.5}),
    "start": setting_changed("population.start", None),
    "length": setting_changed("population.generations", 2),
    "size": setting_changed("population.size", 30),
    "seed": setting_changed("seed", 7),
    "rate": setting_changed("rates.r", 0.7),
    "new rate": lambda s: edits.add_rate(s, "s"),
    "no rate": lambda s: edits.rename_rates(s, {"r": None}),
    "no weights": setting_changed("input.weights", None),
    "overlap": setting_changed("input.overlap", {"grammars": ["00", "11"], "a": 0.2}),
    "no community": lambda s: edits.rename_communities(s, {"north": None}),
    "laid out": lambda s: edits.lay_out(s, 3),
    "no event": lambda s: edits.rename_entries(s, "events", {"noisy": None}),
    "events reversed": lambda s: model.with_setting(
        s, "events", dict(reversed(s.settings()["events"].items()))
    ),
    "weight": sentence_changed(2, weight=5.0),
    "condition": sentence_changed(2, masks=b"", when="+p and +q"),
    "no sentence": lambda s: edits.keep_sentences(s, range(1, len(s.space.sentences))),
    "new sentence": lambda s: edits.add_sentence(s, 1),
    "no grammar": lambda s: edits.keep_grammars(s, range(1, s.space.size)),
    "excluded": lambda s: edits.set_exclude(s, "+p and -q"),
    "new parameter": edits.add_parameter,
    "no parameter": lambda s: edits.remove_parameter(s, 0, 0),
    "new value": lambda s: edits.set_values(s, 0, ["x", "y", "z"]),
}


@pytest.mark.parametrize("name", RENAMINGS)
def test_a_renaming_or_reordering_is_made_in_the_scenarios_too(name):
    study = typed("learner.examples = 9\nspace.sentences.c.weight = 3\n[scenarios.same]")
    edited, losses = with_losses(study, RENAMINGS[name])
    assert losses == []
    assert kept_as(edited) == "same"
    assert edited.scenarios["x"] == RENAMINGS[name](study.scenarios["x"]).part()


@pytest.mark.parametrize("name", CHANGES)
def test_no_other_edit_touches_a_scenario_and_either_can_be_restored(name, tmp_path):
    study = model.loads(TYPED)
    edited = keep(CHANGES[name](keep(study, "before")), "after")
    assert edited.scenarios["before"].runs_like(study)
    for each in (edited, restore(edited, "before")):
        (tmp_path / "s.toml").write_text(f"{TYPED}[scenarios.before]\n")
        model.save(each, tmp_path / "s.toml")
        for found in (model.loads(dumps(each)), model.load(tmp_path / "s.toml")):
            assert found == each
            assert all(found.scenarios[key].runs_like(own) for key, own in each.scenarios.items())
    assert (shares(restore(edited, "before")) == shares(study)).all()
    back = restore(restore(edited, "before"), "after")
    assert back.runs_like(edited) and back.scenarios == edited.scenarios


@pytest.mark.parametrize("seed", range(25))
def test_every_scenario_keeps_its_run_through_random_edits_and_saves(seed, tmp_path):
    random, every = np.random.default_rng(seed), [*RENAMINGS.values(), *CHANGES.values()]
    study, runs, file = model.loads(TYPED), {}, tmp_path / "s.toml"
    file.write_text(TYPED)
    for step in range(10):
        try:
            study = every[random.integers(len(every))](study)
            if step % 3 == 0 and study.population.size == "infinite" and study.learner.is_exact(study.space):
                runs[f"s{step}"] = np.sort(shares(study))
                study = keep(study, f"s{step}")
        except (StudyError, IndexError, KeyError):  # an earlier edit has taken away what it names
            continue
        if runs and random.random() < 0.2:
            study = restore(study, str(random.choice(list(runs))))
        model.save(study, file)
        assert model.load(file) == study
    for name, expected in runs.items():
        assert np.sort(shares(model.scenario(model.load(file), name))) == pytest.approx(expected, abs=1e-12)


def test_a_scenario_that_has_another_use_for_a_new_name_stays_as_it_is():
    study = typed('space.sentences.e.masks = ["10"]')
    assert sentence_changed(0, text="e")(study).scenarios == study.scenarios


def test_restoring_lists_what_the_scenario_has_no_place_for():
    study = typed(
        'without = ["events.noisy"]\n[sweeps.w]\nvary = [{ path = "events.noisy.value", values = [0.1] }]'
    )
    study = model.with_setting(study, "history.observe.speakers", "B")
    restored, losses = with_losses(study, lambda study: restore(study, "x"))
    assert losses == ["The sweep “w”"] and not restored.sweeps
    assert restored.history == study.history


def test_lists_of_scenarios_follow_renaming_and_deleting():
    study = model.with_settings(
        typed(""), [("history.rival_scenarios", ["x"]), ("view.scenarios.hidden", ["x"])]
    )
    renamed = edits.rename_entries(study, "scenarios", {"x": "y"})
    assert (*renamed.scenarios, *renamed.history.rival_scenarios, *renamed.view.scenarios.hidden) == (
        "y",
    ) * 3
    assert with_losses(study, setting_changed("scenarios.x", None)) == (model.loads(TYPED), [])


def test_paths_make_and_change_scenarios_in_order():
    changes = [("seed", 1), ("scenarios.x", {"input.noise": 0.1}), ("seed", 2), ("scenarios.x.rates.r", 0.2)]
    study = model.with_settings(model.loads(TYPED), changes)
    own = model.scenario(study, "x")
    assert (study.seed, own.seed, own.input.noise, own.rates["r"], own.scenarios) == (2, 1, 0.1, 0.2, {})
    with pytest.raises(StudyError, match='there is no scenario "y"'):
        model.scenario(study, "y")


def test_on_colag_a_scenario_takes_a_few_lines_whatever_the_theory_becomes(tmp_path):
    study = keep(study_of({"space": {"builtin": "colag"}}), "rules")
    study = keep(sentence_changed(5, weight=2.0)(study), "heavier")
    assert study.scenarios["heavier"].space is study.space
    table = edits.as_table(study)
    table = keep(sentence_changed(7, masks=table.space.sentences[8].masks)(table), "amended")
    back = restore(table, "rules")
    assert len(dumps(back)) < 12_000
    assert model.loads(dumps(back)) == back

    model.save(table, tmp_path / "s.toml")
    assert len(list(tmp_path.iterdir())) == 2 and (tmp_path / "s.toml").stat().st_size < 12_000
    assert model.load(tmp_path / "s.toml").unlinked() == table


def test_scenarios_of_a_large_theory_that_the_study_has_left_share_one_table(tmp_path, monkeypatch):
    monkeypatch.setattr("model.study.links.EMBEDDED_SENTENCES", 90)
    study = keep(study_of(random_document(3, 100, seed=1)), "one")
    study = keep(sentence_changed(3, weight=2.0)(study), "two")
    study = model.with_settings(study, [("space.builtin", "gibson-wexler"), ("population", None)])
    model.save(study, file := tmp_path / "s.toml")
    (table,) = tmp_path.glob("*.csv")
    assert tomllib.loads(file.read_text())["scenarios"]["two"]["based_on"] == "one"
    assert model.load(file).unlinked() == study
    assert table in inputs.files_read(model.load(file)) and table in inputs.tables_named(file)

    table.write_bytes(table.read_bytes() + b"\n")
    (warning,) = model.load(file).changed_tables()
    assert table.name in warning and not model.load(file).with_tables_accepted().changed_tables()


def test_rules_that_are_only_reworded_replace_a_scenarios_own():
    study = keep(study_of({"space": {"builtin": "colag"}}), "x")
    commented = edits.with_rules(study, regeneration.generated(study.space.rules + "\n# a comment\n"))
    assert kept_as(commented) == "x"


def test_a_scenario_is_fitted_as_a_rival_just_as_it_would_be_alone():
    rows = [{"year": 1400 + 25 * k, "count": count, "total": 100} for k, count in enumerate((10, 30, 60, 80))]
    history = {"rows": rows, "observe": {"speakers": "L2"}, "free": ["input.noise", "learner.examples"]}
    study = model.with_settings(
        gibson_wexler({"L1": 9, "L2": 1}, examples=20),
        [
            ("history", history),
            ("scenarios.logistic", {"input.contact": {"share": 0.2, "mix": "L2"}}),
            ("scenarios.unused", {}),
            ("history.free", ["input.noise"]),
            ("history.rival_scenarios", ["logistic"]),
        ],
    )
    assert list(study.part("history").scenarios) == ["logistic"]
    rival = finish(compare(study.part("history"))).model("logistic (scenario)")
    alone = finish(compare(model.scenario(study, "logistic"))).model("study")
    assert (rival.misfit, rival.unknowns) == (pytest.approx(alone.misfit), 1)
    assert rival.misfit != pytest.approx(finish(compare(study)).model("study").misfit)

    with pytest.raises(StudyError, match=r"history\.rival_scenarios: there is no scenario"):
        finish(compare(model.with_setting(study, "history.rival_scenarios", ["typo"])))
    lacking = model.with_setting(
        study, "scenarios.logistic", {"space": {"builtin": "clark-roberts"}, "without": ["population"]}
    )
    with pytest.raises(StudyError, match="lacks some of what the data are observations of"):
        finish(compare(lacking))
