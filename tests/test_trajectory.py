"""The trajectory's chart and caption, Places, and the plain data behind the time cursor."""

from itertools import combinations

import numpy as np
import pytest

import model
from langchange_gui.charts import Line, Timeline, Tracer
from langchange_gui.charts.flags import flag_places
from langchange_gui.charts.marks import generation_axis, percent
from langchange_gui.charts.palette import grammar_colours, rgb
from langchange_gui.charts.zoom import confined
from langchange_gui.export.figures import figure_bytes
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports.curves import colours_in_run
from langchange_gui.reports.society import newcomer
from langchange_gui.scripting import report
from model.study import edits
from model.study.scenarios.keeping import keep

CONTACT = {"generation": 10, "path": "learner.examples", "value": 20}


def example(name="figure-3", **settings):
    changes = [(path.replace("__", "."), value) for path, value in settings.items()]
    return model.with_settings(model.load(name), changes)


def lines(found):
    return {mark.end_label or mark.label: mark for mark in found.chart.shown if isinstance(mark, Line)}


@pytest.mark.parametrize(
    ("share", "words"), [(7.7e-11, "<0.001%"), (1e-5, "0.001%"), (0.00042, "0.042%"), (0, "0%")]
)
def test_a_tiny_share_has_no_exponent(share, words):
    assert percent(share) == words


def test_a_calendar_puts_curves_and_events_in_years_and_leaves_the_table():
    study = example(history__first_year=1000, history__years_per_generation=20, events={"war": CONTACT})
    found = report(study, "trajectory")
    assert (found.chart.x.label, found.chart.x.time) == ("Year", Timeline(1000, 20))
    assert lines(found)["L2"].x.tolist() == list(range(1000, 1601, 20))
    assert [flag.x for flag in found.chart.flags] == [1200]
    assert found.summary.startswith("By 1600 (generation 30):")
    assert [row[0] for row in found.table.rows()] == list(range(31))


def test_the_first_year_of_the_data_is_the_calendars_by_default():
    study = example("english-do", history__first_year=None)
    years = report(study, "data").chart.x
    assert years.low < report(study, "trajectory").chart.x.time.origin < years.low + 10


def test_the_caption_is_of_the_curves_on_show():
    study = example()
    final = model.run(study).shares[-1]
    by_value = report(example(view__trajectory__by="parameter"), "trajectory").summary
    assert f"{percent(final[1::2].sum())} +V2 (from 0%)" in by_value
    assert "L2" not in by_value
    assert "most said" in report(example(view__trajectory__by="sentence"), "trajectory").summary
    far = example("wave", view__trajectory__community="place 10", population__generations=3)
    assert report(far, "trajectory").summary == "By generation 3, in place 10: 100% Verb-second."


@pytest.mark.parametrize(("generation", "is_late"), [(29, False), (30, True), (45, True)])
def test_an_event_that_changes_nothing_in_the_run_is_noted(generation, is_late):
    study = example(events={"war": CONTACT | {"generation": generation}})
    assert np.array_equal(model.run(study).shares, model.run(example()).shares) == is_late
    cautions = [each for each in report(study, "trajectory").cautions if "“war”" in each.message]
    assert len(cautions) == is_late
    for caution in cautions:
        assert report(model.with_setting(study, *caution.remedy[1:]), "trajectory").cautions == []


def test_single_histories_are_those_of_the_ensemble():
    study = example("small-population", population__replicates=20, view__trajectory__histories=3)
    thin = [mark.y for mark in report(study, "trajectory").chart.shown if getattr(mark, "width", 0) == 1]
    assert np.array_equal(thin, model.run(study).detail[:, :3, 0].T.reshape(6, -1))


def test_only_starts_that_one_setting_gives_have_handles():
    assert [handle.y for handle in report(example(), "trajectory").chart.handles] == [1] + [0] * 7
    assert not report(example(view__trajectory__by="sentence"), "trajectory").chart.handles
    assert not report(example("wave"), "trajectory").chart.handles
    assert (
        len(report(example("wave", view__trajectory__community="place 2"), "trajectory").chart.handles) == 2
    )


def test_scenarios_are_dashed_and_compared_unless_hidden():
    study = model.with_setting(keep(example(), "Before"), "learner.examples", 128)
    found = report(study, "trajectory")
    before = lines(found)["L2 in “Before”"]
    assert before.dash == "dashed"
    assert before.y == pytest.approx(model.run(example()).shares[:, 1])
    assert "Compared with “Before”: " in found.summary
    now, then = (percent(model.run(each).shares[-1, 1]) for each in (study, example()))
    assert f"ends at {now} rather than {then}" in found.summary
    hiding = report(model.with_setting(study, "view.scenarios.hidden", ["Before"]), "trajectory")
    assert "Before" not in hiding.summary


def test_no_two_scenarios_look_alike():
    study = example(population__generations=2)
    for k in range(8):
        study = keep(model.with_setting(study, "learner.examples", 10 + k), f"s{k}")
    found = report(study, "trajectory")
    looks = [(mark.dash, mark.width) for mark in found.chart.legend if mark.grammar is None]
    assert len(looks) == len(set(looks)) == 6
    assert "2 earlier scenarios" in found.summary


def test_places_open_on_a_grammar_that_somebody_starts_with():
    study = edits.lay_out(example(), 3, False)
    assert report(study, "spread").speakers == study.space.key(1)  # the first place's own
    still = np.tile([0, 0.7, 0.3], (5, 2, 1))
    assert newcomer(still) == 2
    to_a_third = np.array([[[1, 0, 0], [0, 1, 0]], [[0, 0.1, 0.9], [0, 0.1, 0.9]]])
    assert newcomer(to_a_third) in (0, 1)


def test_the_grammars_of_a_run_keep_their_colours_whichever_are_shown():
    run, chance = model.run(model.load("figure-12")), np.random.default_rng(0)
    drawn = {mark.grammar: mark.colour for mark in report(run.study, "trajectory").chart.legend}
    leaders = np.argsort(-run.shares.max(axis=0))[:2].tolist()
    for _ in range(20):
        colours = colours_in_run(run, [*chance.permutation(32)[:5].tolist(), *leaders])
        assert [colours[g] for g in leaders] == [drawn[g] for g in leaders]
        assert len(set(colours.values())) == len(colours)


def test_a_tracer_glides_between_points_and_stops_at_its_end():
    tracer = Tracer(np.array([0.0, 0, 2, 2, 6]), np.array([0.0, 2, 2, 6, 6]), per_generation=2)
    assert np.ravel(tracer.at(0.75)).tolist() == [1, 2]
    assert np.ravel(tracer.at(99)).tolist() == [6, 6]
    assert tracer.until(0.75, 100)[0].ravel().tolist() == [0, 0, 1]


def test_flags_never_overlap():
    chance = np.random.default_rng(0)
    for _ in range(100):
        wanted, widths = np.sort(chance.uniform(0, 100, 6)), chance.uniform(5, 33, 6)
        placed = [
            (*at, width) for at, width in zip(flag_places(wanted, widths, 100), widths, strict=True) if at
        ]
        assert len(placed) >= 3
        assert all(0 <= left <= 100 - width for left, _, width in placed)
        for (left, row, width), (other, other_row, _) in combinations(placed, 2):
            assert row != other_row or left + width <= other


def test_a_zoom_stays_within_the_axis():
    assert confined((-8, 2), (0, 30)) == (0, 10)
    assert confined((25, 35), (0, 30)) == (20, 30)
    assert confined((-8, 50), (0, 30)) == (0, 30)
    assert [place for place, _ in generation_axis(100_000).ticks(-2000, 1000, 3)] == [0, 1000]


def test_a_figure_names_events_and_every_row_of_a_heat_map():
    svg = figure_bytes(report(example(events={"war": CONTACT}), "trajectory"), "svg", FigureStyle()).decode()
    assert ">war<" in svg
    assert ">L2 · VOS +V2<" in svg
    assert "starts at" not in svg
    grey = FigureStyle(greyscale=True)
    assert b">war<" in figure_bytes(report(example(events={"war": CONTACT}), "trajectory"), "svg", grey)
    matrix = report(model.load("figure-11"), "matrix")
    svg = figure_bytes(matrix, "svg", FigureStyle()).decode()
    assert svg.count('id="ytick_') >= len(matrix.chart.y.names) == 32


def oklab(colour):
    """Ottosson's coordinates, in which distances are as they look."""
    channels = np.array(rgb(colour)) / 255
    linear = np.where(channels > 0.04045, ((channels + 0.055) / 1.055) ** 2.4, channels / 12.92)
    cones = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]]
    axes = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
    return axes @ np.cbrt(cones @ linear)


def test_a_dozen_grammars_all_look_different():
    space, chance = model.load("figure-11").space, np.random.default_rng(0)
    for _ in range(10):
        colours = grammar_colours(space, chance.permutation(32)[:12].tolist()).values()
        assert min(np.linalg.norm(one - other) for one, other in combinations(map(oklab, colours), 2)) > 0.11
