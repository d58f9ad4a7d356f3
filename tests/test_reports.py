"""Every report is built and exported, and says what the study's own run does."""

import numpy as np
import pytest
from matplotlib.image import imread

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.catalogue.commands import COMMANDS, command_report
from langchange_gui.charts import Band
from langchange_gui.cli import main
from langchange_gui.export.files import save_report
from langchange_gui.reports import Report, Table
from langchange_gui.reports.shortfall import shortfall_cautions
from langchange_gui.reports.trajectory import trajectory
from langchange_gui.scripting import FigureStyle, report, save
from model.work import finish
from tests.commands import table
from tests.studies import gibson_wexler, rare_triggers, triggers_for_each, two_grammars

EVERYTHING = model.with_settings(
    two_grammars(0.6, 0.8, 0.3, generations=6, examples=6),
    {
        "population.size": 12,
        "population.replicates": 10,
        "population.fixed_at": 0.7,
        "communities": {"a": {"hears": {"a": 3, "b": 1}}, "b": {"start": "1"}},
        "events.e": {"generation": 2, "path": "input.noise", "value": 0.01},
        "sweeps.s.vary": [
            {"path": "learner.examples", "values": [2, 4]},
            {"path": "input.contact.share", "values": [0, 0.1]},
        ],
        "history.rows": [{"year": 25 * t, "count": 3 + 2 * t, "total": 20} for t in range(6)],
        "history.observe.speakers": "0",
        "history.free": ["input.weights.0.first"],
        "history.goal.generation": 3,
        "view.basins.cells": 8,
        "view.learner.cutoff": 50,
    }.items(),
)
CATALOGUE = [(command, name) for command, own in COMMANDS.items() for name in own.tables]
CATALOGUE += [("view", name) for name in VIEWS]


@pytest.mark.parametrize(("command", "name"), CATALOGUE)
def test_every_report_is_built_and_exported(command, name, tmp_path):
    if command == "view":
        found = report(EVERYTHING, name)
    else:
        found = finish(command_report(EVERYTHING, command, name))
    save(found, tmp_path / "r.csv")
    lines = (tmp_path / "r.csv").read_text("utf-8-sig").splitlines()
    assert len(lines) == 1 + len(found.table) > (name != "cycles")
    assert {len(row) for row in found.table.rows()} <= {len(found.table.columns)}
    if found.chart:
        for suffix in ("png", "svg", "pdf"):
            save(found, tmp_path / f"r.{suffix}", FigureStyle(dpi=50))
        assert imread(tmp_path / "r.png")[..., :3].std() > 0.02
        assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
        assert "</svg>" in (tmp_path / "r.svg").read_text("utf-8")


def test_the_band_of_a_finite_population_holds_90_percent_of_its_histories():
    changes = [("population.size", 10_000), ("population.replicates", 4000)]
    study = model.with_settings(two_grammars(0, 0, 0.5, examples=1), changes)
    band = next(mark for mark in report(study).chart.marks if isinstance(mark, Band))
    assert (band.high[1] - band.low[1]) / 2 == pytest.approx(1.645 * 0.005, rel=0.05)


SOCIETIES = [
    {"population.learns_from": "teacher"},
    {"communities": {"a": {"start": "L5"}, "b": {"hears": {"a": 1, "b": 3}}}},
    {"communities": {"a": {"start": "L5"}, "b": {}}, "population.learns_from": "teacher", "input.noise": 0.1},
    {"events.e": {"generation": 2, "path": "learner.greedy", "value": False}},
]


def society(changes):
    view = {"hears": "population", "generation": 2, "target": "L2", "children": 20_000, "cutoff": 20}
    study = gibson_wexler({"L1": 1, "L6": 1}, examples=20, generations=3)
    return model.with_settings(study, [*changes.items(), ("view.learner", view)])


@pytest.mark.parametrize("changes", SOCIETIES)
def test_the_learner_view_ends_where_the_next_generation_is(changes):
    study = society(changes)
    expected = model.run(study).shares[3]

    def rows(show):
        return list(report(model.with_setting(study, "view.learner.show", show), "learner").table.rows())

    assert next(row[1:] for row in rows("curves") if row[0] == 20) == pytest.approx(expected, abs=1e-12)
    assert 0.5 + sum(row[-1] for row in rows("flow")) == pytest.approx(expected[1::2].sum(), abs=1e-12)
    assert rows("children")[-1][1] == pytest.approx(expected[1], abs=0.012)


def test_a_single_chain_says_whose_it_is():
    study = society(SOCIETIES[2])
    assert "a speaker of L2 in generation 2, like" in report(study, "learner").summary
    changes = [("view.learner.community", "a"), ("view.learner.teacher", "L5")]
    assert (
        "a speaker of L5 in generation 2 in a."
        in report(model.with_settings(study, changes), "learner").summary
    )


def test_the_map_draws_the_run_that_the_study_has():
    study = two_grammars(0.5, 0.5, 1, generations=3, kind="reward-penalty")
    study = model.with_setting(study, "events.e", {"generation": 3, "path": "input.noise", "value": 0.5})
    run = next(mark for mark in report(study, "map").chart.marks if mark.label == "the study's run")
    assert set(run.x.tolist()) == {1}


def test_a_sweep_of_a_setting_that_does_nothing_says_so():
    study = model.with_setting(
        rare_triggers(kind="reward-penalty"),
        "sweeps.s.vary",
        [{"path": "learner.rate", "values": [0.1, 0.2]}],
    )
    assert "“Learning rate” has no effect" in report(study, "sweep").cautions[0].message
    both = [*study.sweeps["s"].vary, {"path": "learner.examples", "values": [5, "limit"]}]
    assert not report(model.with_setting(study, "sweeps.s.vary", both), "sweep").cautions


@pytest.mark.parametrize(
    "study",
    [
        rare_triggers(kind="reward-penalty", examples=128),
        rare_triggers(kind="per-parameter", examples=128),
        rare_triggers(kind="selectional", reward=0.001, penalty=0.001, examples=128),
        rare_triggers(examples=5),
        rare_triggers(kind="batch", examples=5),
        gibson_wexler("L1", examples=2),
    ],
)
def test_a_child_who_hears_too_little_is_offered_a_number_that_does(study):
    study = model.with_settings(study, [("population.generations", 1), ("population.children", 100)])
    (caution,) = report(study).cautions
    assert "for lack of sentences" in caution.message
    cured = model.with_setting(study, *caution.remedy[1:])
    assert model.run(cured).shares[1] @ model.run(cured).shares[0] > 0.9
    assert not report(cured).cautions


def test_a_learner_that_cannot_learn_one_language_is_explained_by_every_command(tmp_path, capsys):
    model.save(triggers_for_each(3), tmp_path / "s.toml")
    for command in (["run"], ["equilibria"], ["sweep", "--vary", "input.noise=0,0.1"]):
        assert main([command[0], str(tmp_path / "s.toml"), *command[1:]]) == 0
        assert (
            "just 42.2% of its weight even with no limit on sentences: a failure penalises"
            in capsys.readouterr().err
        )
    assert (
        "cues for −V-to-T are 2% of its speech"
        in report(model.with_setting(rare_triggers(kind="cue"), "population.start", "0")).cautions[0].message
    )


def test_swept_costs_are_separate_runs(tmp_path, capsys):
    (tmp_path / "s.toml").write_text(
        'format = 1\n[space]\nparameters = ["p"]\n'
        'sentences = [{ text = "a", masks = ["0", "1"], costs = [1, 2] }]\n'
        '[learner]\npreference = "elegance"\n[population]\ngenerations = 1\n'
    )
    rows = table(capsys, "sweep", tmp_path / "s.toml", "--vary", "space.sentences.a.costs=[1,2],[2,1]")
    stays = 0.5 * 0.9**128
    assert np.array([rows[1]["[1]"], rows[3]["[0]"]], dtype=float) == pytest.approx(stays, rel=1e-9)


def test_a_long_table_is_written_whole_and_marked_for_an_accent_in_its_last_row(tmp_path):
    labels = ["a"] * 49_999 + ["é"]
    save_report(Report(Table(["label", "n"], labels, np.arange(50_000))), tmp_path / "t.csv")
    rows = "".join(f"{label},{n}\n" for n, label in enumerate(labels))
    assert (tmp_path / "t.csv").read_bytes() == f"label,n\n{rows}".encode("utf-8-sig")


def test_a_trajectory_draws_the_grammars_that_its_summary_names():
    study = model.load("figure-11")
    shares = np.zeros((3, 32))
    shares[:2, :8], shares[2, 8:] = 1 / 8, np.linspace(1, 2, 24) / 36
    found = trajectory(model.Run(study, shares, shares[:, None, None]), study.view.trajectory)
    assert {29, 30, 31} <= {mark.grammar for mark in found.chart.marks}


def test_a_silent_target_gets_no_warning_of_too_few_sentences():
    study = model.with_setting(model.load("figure-11"), "view.learner.target", "00000")
    assert study.space.languages.sizes[0] == 0
    assert shortfall_cautions(study) == []
