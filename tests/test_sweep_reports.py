"""A sweep says what it shows, in the panels' words."""

import re

import numpy as np
import pytest

import model
from langchange_gui.charts.palette import ramp_colour
from langchange_gui.reports.sweeps import swept
from langchange_gui.reports.sweeps.bifurcation import bifurcation_report
from langchange_gui.state.sweeps import showing_sweep_of
from model.analyses import sweeps
from model.study.numeric import live_settings
from model.study.sweeps import SHOWS, Varied
from model.work import finish
from tests.model.test_scenarios import TYPED
from tests.studies import gibson_wexler, study_of

EXAMPLES = {"path": "learner.examples", "values": [64, "limit", 8]}
NOISE = {"path": "input.noise", "values": [0, 0.25]}


def report(show, *vary):
    study = model.with_setting(gibson_wexler("L1", generations=3), "sweeps.s", {"vary": vary, "show": show})
    return finish(swept(study))


@pytest.mark.parametrize("show", SHOWS)
def test_no_internal_word_reaches_a_reader_and_a_files_headings_stay(show):
    found = report(show, EXAMPLES, NOISE)
    texts = [found.summary, *found.readable.texts()]
    if chart := found.chart:
        texts += [chart.legend_title, *(mark.label for mark in chart.marks)]
        texts += [text for axis in (chart.x, chart.y) for text in (axis.label, *axis.names)]
    assert not re.search(r"learner\.|input\.|(?<!no )limit", " ".join(texts))
    assert "Sentences heard before maturity" in texts and "no limit" in texts
    assert found.table.columns[0] == "learner.examples" and "limit" in found.table.texts()


def test_numbers_take_the_ramp_in_their_own_order():
    colours = [line.colour for line in report("curves", EXAMPLES).chart.marks]
    assert colours == [ramp_colour(rank, 3) for rank in (1, 2, 0)]


def test_close_values_get_the_digits_that_tell_them_apart():
    close = report("curves", {"path": "input.noise", "values": [0.1, 0.1001]})
    assert [line.label for line in close.chart.marks] == ["10%", "10.01%"]


def test_captions_count_what_is_drawn():
    many = {"path": "input.noise", "low": 0, "high": 1, "steps": 50}
    curves = report("curves", many)
    assert f"each of {len(curves.chart.marks)} of 50 values" in curves.summary
    response = report("response", EXAMPLES, many)
    drawn = sum(len(mark.x) for mark in response.chart.marks)
    assert f"each of {drawn} runs out of 150" in response.summary and len(response.places) == drawn


def test_a_value_with_no_equilibrium_found_is_named_and_not_counted():
    study = model.with_setting(
        gibson_wexler("L1"), "sweeps.s.vary", [{"path": "learner.examples", "values": [4, 8]}]
    )
    found = finish(sweeps.bifurcation(study, study.shown_sweep.vary[0]))
    first, second = found.searches
    bare = type(second)(**{**{key: getattr(second, key) for key in second.__dataclass_fields__}, "found": []})
    summary = bifurcation_report(study, study.shown_sweep, sweeps.Branches(found.grid, [first, bare])).summary
    assert "found at 1 value;" in summary and "None was found at 8." in summary


@pytest.mark.parametrize("paths", [("events.a.value", "events.b.value"), ("rates.a", "events.b.value")])
def test_a_point_at_which_events_make_a_weight_negative_is_left_out(paths):
    sentences = [
        {"text": "x", "masks": ["0"], "weight": "1 - a - b"},
        {"text": "y", "masks": ["1"], "weight": "a"},
        {"text": "z", "masks": ["*"]},
    ]
    events = {
        name: {"generation": t, "path": f"rates.{name}", "value": 0.2} for t, name in ((2, "a"), (1, "b"))
    }
    document = {"space": {"parameters": ["p"], "sentences": sentences}, "rates": {"a": 0.1, "b": 0.1}}
    study = study_of(document | {"events": events, "population": {"generations": 4}})
    found = finish(sweeps.sweep(study, [Varied(path=path, values=(0.3, 0.6)) for path in paths]))
    assert [run is None for run in found.runs] == [False, False, False, True] and found.silent == 1
    alone = model.run(model.with_settings(study, zip(paths, (0.6, 0.3), strict=True))).shares
    assert found.runs[2] == pytest.approx(alone)


@pytest.mark.parametrize("changes", [[], [("learner.examples", "limit")], [("population.size", 10)]])
def test_every_number_can_be_swept_at_once(changes):
    study = model.with_settings(model.loads(TYPED), [("population.replicates", 2), *changes])
    for path in [*(each.path for each in live_settings(study)), "population.generations"]:
        swept_study = showing_sweep_of(study, path)
        found = finish(swept(swept_study))
        assert 2 <= len(found.grid.values[0]) <= 11, path
        assert len(found.places) and np.isfinite(found.places).all(), path
        assert showing_sweep_of(swept_study, path) is swept_study


def test_a_log_scale_doubles_through_the_present_value():
    study = showing_sweep_of(gibson_wexler(examples=20), "learner.examples")
    assert study.sweep_name == "Sentences heard before maturity"
    assert study.shown_sweep.vary[0].values == (2, 5, 10, 20, 40, 80, 160)
    (varied,) = showing_sweep_of(gibson_wexler(examples=64), "learner.examples").shown_sweep.vary
    assert (varied.low, varied.high, varied.steps, varied.scale) == (8, 512, 7, "log")


def test_among_many_grammars_a_new_sweep_follows_the_outcome():
    study = showing_sweep_of(model.load("figure-11"), "input.noise")
    assert study.space.describe(study.shown_sweep.observe) == "+V2"
