import os
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

import model
from model.analyses.sweeps import sweep
from model.study import files
from model.study.assignments import parse_assignment
from model.study.phases import in_force
from model.study.saving import dumps
from model.work import finish
from tests.studies import documents, french, gibson_wexler, study_of

SPACE = '[space]\nparameters = ["a", "b"]\nsentences = [{text = "S V", masks = ["1*"], tags = ["t"]}]\n'


@given(documents())
def test_a_saved_study_is_the_same_study(document):
    study = study_of(document)
    assert files.loads(dumps(study)) == study


@pytest.mark.parametrize("text", ["<V2> $x$ =A1 ʃə", 'a"""b\\\n', "one\r\ntwo", "\nfirst", "1984"])
def test_text_survives_saving(text, tmp_path):
    changes = [("title", text), ("notes", text), ("space.names.L1", text + "!")]
    study = model.with_settings(gibson_wexler(), changes)
    model.save(study, tmp_path / "s.toml")
    assert model.load(tmp_path / "s.toml") == study
    assert (study.notes, study.space.label(0)) == (text, text + "!")


@pytest.mark.parametrize("name", files.examples())
def test_examples_load_and_save(name):
    assert files.loads(dumps(model.load(name))) == model.load(name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SPACE, "format: is missing"),
        ("format = 2\nfuture = 1", "format: 2 is newer"),
        ("format = true", "format: must be 1"),
        ("format = 1\n[space\n", "not valid TOML.*line 2"),
        ("format = 1\n[spaec]", 'spaec: .*did you mean "space"'),
        ("format = 1", "space: is required"),
        ('format = 1\n[space]\nbuiltin = "gibson"', "space.builtin: .*gibson-wexler"),
        ("format = 1\n" + SPACE.replace("1*", "1x"), r'space.sentences."S V".masks: .*"1x" has "x"'),
        ("format = 1\n" + SPACE.replace("1*", "1**"), "masks: .*2, not 3"),
        ("format = 1\n" + SPACE.replace("text", "txt"), r'space.sentences\[1\].txt: .*"text"'),
        ("format = 1\n" + SPACE.replace('"b"', '"a"'), 'space.parameters: .*"a" occurs more than once'),
        (
            f"format = 1\n[space]\nsentences = []\nparameters = {[str(k) for k in range(17)]}",
            "past the limit",
        ),
        *[
            ("format = 1\n" + SPACE + more, message)
            for more, message in [
                ('names = {"11" = "01"}', "space.names: .*looks like"),
                ('names = {"11" = "x", "10" = "x"}', "space.names: .*more than once"),
                ('grammars = ["11", "11"]', "space.grammars: .*more than once"),
                ('grammars = ["11"]\n[population]\nstart = {10 = 1}', "population.start: 10 is not one of"),
                ("[learner]\nexmples = 3", 'learner.exmples: .*did you mean "examples"'),
                ("[learner]\nexamples = 2.5", "learner.examples: must be a whole number"),
                ("[learner]\nexamples = true", "learner.examples: must be a whole number"),
                ("[learner]\ngreedy = 1", "learner.greedy: must be true or false"),
                ('[learner]\nkind = "trigering"', 'learner.kind: .*"triggering"'),
                ("[population]\nstart = {11 = -1}", "population.start.11: must be a number from 0"),
                ("[population]\nstart = {11 = nan}", "population.start.11: .*not nan"),
                ("[population]\nstart = {11 = 0}", "population.start: needs at least one"),
                ("[population]\nstart = {Latin = 1}", 'population.start: there is no grammar "Latin"'),
                ('names = {"11" = "x"}\n[population]\nstart = {11 = 1, x = 1}', "given twice"),
                ("[population]\ngenerations = 1e9", "population.generations: .*1,000,000"),
                ("[input]\nnoise = 1.5", "input.noise: must be a number from 0 to 1"),
                ("[input]\ntags = {u = 1}", 'input.tags: .*"u"'),
                ('[input]\nweights = {11 = {"S v" = 1}}', 'input.weights.11: .*did you mean "S V"'),
                (
                    '[input]\noverlap = {grammars = ["11", "11"]}',
                    "input.overlap.grammars: must be two different",
                ),
                ("[input]\noverlap = {grammars = []}", "input.overlap.grammars"),
            ]
        ],
    ],
)
def test_bad_files_name_the_file_the_place_and_the_cause(text, message, tmp_path):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(model.StudyError, match=rf"bad\.toml: .*{message}"):
        model.load(tmp_path / "bad.toml")


def test_a_study_saved_in_format_1_opens_whole():
    """This file stands for what users have saved: it must never be edited."""
    path = Path(__file__).with_name("format-1.toml")

    def within(saved, now):
        return (
            all(within(value, now[key]) for key, value in saved.items())
            if isinstance(saved, dict)
            else saved == now
        )

    assert within(tomllib.loads(path.read_text("utf-8")), tomllib.loads(dumps(model.load(path))))


def test_learners_in_the_events_and_sweeps_of_a_saved_study_keep_their_maturity():
    """The file was saved, and these numbers computed, by the release whose learners all heard 128."""
    saved = model.load(Path(__file__).with_name("format-1-learners.toml"))
    expected = {
        "kinds": [0.9776106641740668, 0.517679324413237],
        "learners": [0.6695305842098938, 0.9200323255177375],
    }
    for study in (saved, files.loads(dumps(saved))):
        shares = [0.9, 0.7594627439021419, 0.5119849571959022, 0.5040791633604322, 0.5430232186603716]
        assert model.run(study).shares[:, 1] == pytest.approx(shares, rel=1e-12)
        for name, firsts in expected.items():
            runs = finish(sweep(study, study.sweeps[name].vary)).runs
            assert [run[1, 1] for run in runs] == pytest.approx(firsts, rel=1e-12)
    assert list(saved.sweeps) == ["kinds", "learners", "stale"]


@pytest.mark.parametrize(
    ("examples", "kind", "then"),
    [
        (16, "reward-penalty", 16),
        (16, "per-parameter", 16),
        ("limit", "reward-penalty", "limit"),
        ("limit", "selectional", 128),
        ("limit", "batch", 128),
    ],
)
def test_a_saved_event_that_changes_the_kind_keeps_whatever_maturity_is_swept(examples, kind, then):
    saved = model.load(Path(__file__).with_name("format-1-learners.toml"))
    events = {"e": {"generation": 1, "path": "learner.kind", "value": kind}}
    changes = [("learner", {"examples": examples}), ("events", events)]
    for study in (saved, files.loads(dumps(saved))):
        assert in_force(model.with_settings(study, changes), 1).learner.examples == then


def test_a_study_saved_now_is_not_taken_for_an_old_one():
    study = model.with_setting(
        gibson_wexler(), "events.e", {"generation": 1, "path": "learner.kind", "value": "selectional"}
    )
    assert files.loads(dumps(study)) == study


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "s.toml"
    model.save(french(), path)

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(model.StudyError, match="No space left"):
        model.save(gibson_wexler(), path)
    assert model.load(path) == french()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("assignment", "path", "value"),
    [
        ("learner.examples=limit", "learner.examples", "limit"),
        ("learner.examples=1e9", "learner.examples", 10**9),
        ("learner.greedy=False", "learner.greedy", False),
        ("title=1984", "title", "1984"),
        ("title=a=b", "title", "a=b"),
        ("input.noise=.25", "input.noise", 0.25),
        ("population.start=01011", "population.start", {"01011": 1}),
        ("population.start={10100=2}", "population.start", {"10100": 2}),
        ('input.contact.mix."Old French"=1', "input.contact.mix.11011", 1),
        ('input.weights."Old French"."S V O"=3', 'input.weights.11011."S V O"', 3),
        ('space.sentences."S V O".weight=3', 'space.sentences."S V O".weight', 3),
    ],
)
def test_assignments_are_read_as_the_settings_type(assignment, path, value):
    assert model.setting(model.with_setting(french(), *parse_assignment(assignment)), path) == value


def test_one_entry_of_a_mix_becomes_its_share():
    study = model.with_setting(gibson_wexler({"L1": 5, "L2": 3, "L3": 1}), "population.start.L1", 0.2)
    assert model.run(study).shares[0] == pytest.approx([0.2, 0.6, 0.2, 0, 0, 0, 0, 0])
    study = model.with_setting(gibson_wexler("L1"), "population.start.L1", 0.3)
    assert model.run(study).shares[0] == pytest.approx([0.3] + [0.1] * 7)


def test_a_pair_may_be_set_after_its_share():
    changes = [("input.overlap.a", 0.2), ("input.overlap.grammars", ["L1", "L2"])]
    assert model.with_settings(gibson_wexler(), changes).input.overlap.shares == (0.2, 0.5)


def test_one_overlap_for_both_replaces_one_for_each():
    study = gibson_wexler(input={"overlap": {"grammars": ["L1", "L2"], "a": 0.1, "b": 0.2}})
    assert model.with_setting(study, "input.overlap.share", np.float64(0.9)).input.overlap.shares == (
        0.9,
        0.9,
    )


def test_huge_amounts_are_still_relative():
    assert np.allclose(model.run(gibson_wexler({"L1": 1e300, "L2": 1e300})).shares[0, :2], 0.5)


def test_an_example_opens_by_its_title():
    assert model.load("a Tipping Point") == model.load("bifurcation")


def test_the_defaults_of_other_learners_are_what_a_change_of_kind_brings(tmp_path):
    path = tmp_path / "s.toml"
    path.write_text('format = 1  # mine\n[space]\nbuiltin = "gibson-wexler"\n', "utf-8")
    defaults = [
        {"kind": "selectional", "examples": 9, "reward": 0.2},
        {"kind": "triggering", "greedy": False},
    ]
    model.save(model.with_setting(model.load(path), "learner_defaults", defaults), path)
    learner = model.with_setting(model.load(path), "learner.kind", "selectional").learner
    assert (learner.examples, learner.reward) == (128, 0.2)
    assert "# mine" in path.read_text("utf-8")
    with pytest.raises(model.StudyError, match=r"learner_defaults: .* only once"):
        model.with_setting(model.load(path), "learner_defaults", defaults * 2)
