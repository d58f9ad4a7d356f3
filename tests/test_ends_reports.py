"""What Where it ends, its parts and the portrait say and draw."""

import numpy as np
import pytest
from hypothesis import given, settings

import model
from langchange_gui.charts import Arrows, Line, Text
from langchange_gui.export.figures import figure_bytes
from langchange_gui.export.style import FigureStyle
from langchange_gui.reports.ends import with_rivals
from langchange_gui.reports.ends_words import headline, roughly
from langchange_gui.reports.portrait import portrait
from langchange_gui.scripting import report
from model.analyses.ends import ending
from model.analyses.ends.destinations import tally
from model.analyses.equilibria import equilibria
from model.work import finish
from tests.model.test_analyses import rotating
from tests.studies import documents, gibson_wexler, study_of, two_grammars


def competing(a, b, p, generations=5):
    return two_grammars(a, b, p, generations, kind="reward-penalty")


def bistable():
    """A study with two stable ends, and the share between them at which it tips."""
    study = two_grammars(0.5, 0.7, kind="batch", examples=20)
    return study, finish(equilibria(study)).found[2].shares[0]


def texts(chart):
    return [mark.text for mark in chart.marks if isinstance(mark, Text)]


def test_figure_3_will_not_last():
    found = finish(with_rivals(model.load("figure-3")))
    assert found.headline == "This state will not last."
    assert "But +V2 (" in found.answer and "does last" in found.answer
    for words in ("84.8% L2", "36.6% L2", "about generation 10,000", "stable"):
        assert words in found.answer
    assert found.chart.x.form == "log"
    curve = next(mark for mark in found.chart.marks if mark.grammar == 1)
    assert (curve.y[29], curve.y[-1]) == pytest.approx((0.848, 0.366), abs=5e-4)
    assert "Stable · this run's end · 40 of 40 starts" in texts(found.rivals.chart)


@pytest.mark.parametrize(
    ("study", "headline", "words"),
    [
        (competing(0.5, 0.8, 0.5, 20), "It will last.", "settled on 100% [0]"),
        (competing(0.5, 0.8, 0.5, 4), "It is nearly there.", "by generation 6"),
        (competing(0.5, 0.8, 0.01, 4), "The change is not over.", "by generation 11"),
        (competing(0.5, 0.8, 0), "It lasts if left alone.", "a few speakers of [0] would upset it"),
        (competing(0.5, 0.5, 0.3), "It lasts if left alone.", "neutral"),
        (rotating(), "It never comes to rest.", "a cycle of 3 generations"),
        (gibson_wexler("L1", examples=256), "Where it ends cannot be told.", "too slow"),
        (
            model.with_setting(competing(0.5, 0.8, 0.9, 20), "population.size", 50),
            "It holds, as far as it was followed.",
            "proves nothing",
        ),
    ],
)
def test_each_kind_of_answer(study, headline, words):
    found = report(study, "ends")
    assert found.headline == headline
    assert words.replace("[0]", study.space.label(0)) in found.summary


def test_histories_that_part_ways_are_not_said_to_hold_at_their_mean():
    study = model.with_settings(
        competing(0.5, 0.5, 0.7), [("population.size", 10), ("population.replicates", 50)]
    )
    found = report(study, "ends")
    last = model.run(model.with_setting(study, "population.generations", 300)).detail[-1, :, 0, 0]
    assert found.headline == "Chance decides."
    assert f"is spoken by everyone in {(last == 1).sum()} of 50" in found.answer


def test_generations_are_rounded():
    assert [roughly(g) for g in (7, 10_286, 999_999, 50_195_734)] == [
        "7",
        "10,000",
        "1 million",
        "50 million",
    ]


@settings(max_examples=12)
@given(documents())
def test_any_small_study_gets_an_answer_or_a_plain_refusal(document):
    try:
        found = finish(with_rivals(study_of(document)))
    except model.StudyError as error:
        assert "speak" in error.cause or "silent" in error.cause
    else:
        assert found.answer.endswith(".")
        assert found.rivals.caption


def test_random_starts_are_counted_by_their_side_of_the_tipping_point():
    study, tipping = bistable()
    counts = finish(tally(study))
    starts = np.random.default_rng(0).dirichlet(np.ones(2), 40)[:, 0]
    assert [counts.ends[fate].shares[0] > 0.5 for fate in counts.fates] == (starts > tipping).tolist()


def test_the_basins_under_the_cobweb_meet_at_the_tipping_point():
    study, tipping = bistable()
    low, high = (mark for mark in report(study, "map").chart.marks if mark.label.startswith("ends at"))
    assert (low.grammar, high.grammar) == (1, 0)
    assert (*low.x, *high.x) == pytest.approx((0, tipping, tipping, 1), abs=1e-3)


def test_unsettled_cells_get_the_ends_that_they_reach():
    study, tipping = bistable()
    found = report(model.with_setting(study, "view.basins.generations", 1), "basins")
    assert found.table.columns[-2:] == ["ends", "estimated_end"]
    assert any(now.startswith("unsettled") for *_, now, _ in found.table.rows())
    for share, _, now, end in found.table.rows():
        assert end.endswith(study.space.headings[int(share < tipping)])
        assert now == end or now.startswith("unsettled")
    for share, _, outcome in found.readable.rows():
        assert outcome.endswith(study.space.label(int(share < tipping)))


def test_the_basins_of_figure_3_name_their_one_end():
    found = report(model.with_setting(model.load("figure-3"), "view.basins.cells", 16), "basins")
    assert "Every start here seems to end alike, at 36.6% L2" in found.summary


def test_the_portrait_of_two_grammars_is_a_phase_line():
    found = report(competing(0.5, 0.8, 0.1), "portrait")
    curve = next(mark for mark in found.chart.marks if isinstance(mark, Line) and mark.label == "Any start")
    assert curve.y / 100 == pytest.approx(0.5 * curve.x / (0.5 * curve.x + 0.2 * (1 - curve.x)) - curve.x)
    assert (next(mark for mark in found.chart.marks if isinstance(mark, Arrows)).dx > 0).all()
    assert found.population_at(0.3, 12) == pytest.approx([0.3, 0.7])


def test_dots_follow_the_cursor_along_the_runs():
    study = gibson_wexler("L1", examples=64)
    launched, own = finish(portrait(study, [{"110": 1, "111": 3}])).chart.tracers
    assert np.ravel(own.at(7)) == pytest.approx(model.run(study).shares[7, :2])
    assert np.ravel(launched.at(0)) == pytest.approx([0.25, 0.75])
    study = competing(0.5, 0.8, 0.1)
    (dot,) = report(study, "map").chart.tracers
    assert np.ravel(dot.at(3)) == pytest.approx([model.run(study).shares[3, 0]] * 2)


def test_the_portrait_shows_the_way_on_to_the_end():
    way = next(
        mark
        for mark in report(model.load("figure-3"), "portrait").chart.marks
        if mark.label == "If it went on"
    )
    assert (way.y[0], way.y[-1]) == pytest.approx((0.848, 0.366), abs=5e-4)


@pytest.mark.parametrize("view", ["portrait", "ends", "equilibria", "basins", "map"])
def test_each_figure_can_be_exported(view):
    assert figure_bytes(report(bistable()[0], view), "svg", FigureStyle()).startswith(b"<?xml")


def test_a_small_population_that_swings_widely_is_not_said_to_hold():
    changes = [("population.size", 5), ("population.replicates", 1), ("input.noise", 0.1)]
    end = finish(ending(model.with_settings(competing(0.5, 0.5, 0.5), changes)))
    assert np.ptp(end.path[end.watched :, 0]) > 0.5
    assert headline(end) == "It wanders by chance."
