"""What a reader must be able to see, in a narrow pane and in either theme."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QCheckBox, QRadioButton

import model
from langchange_gui.catalogue import VIEWS, view_report
from langchange_gui.charts import Axis, Chart, Line
from langchange_gui.charts.ends import labelled_ends
from langchange_gui.charts.names import as_labelled, on_two_lines
from langchange_gui.state.pace import pace_of, playing_time
from langchange_gui.widgets.report_sheet import squeezed
from model.work import finish

COLAG = Path(__file__).parents[2] / "resources" / "starts" / "colag.toml"


@pytest.mark.parametrize("name", ["contrast", "life", "learnability", "children", "rivals", "equilibria"])
def test_a_table_fits_half_the_window(app, name):
    app.open("figure-11", name)
    view = app.view
    app.window.workspaces.show_beside("trajectory")
    app.settle()
    sheet = view.sheet if name == "contrast" else view.aside_sheet
    assert sheet.isVisible()
    assert sheet.horizontalHeader().length() <= sheet.viewport().width()


def test_the_widest_column_gives_way_first():
    assert squeezed([50, 300, 120], [50, 80, 80], 350) == [50, 180, 120]
    assert squeezed([50, 300, 120], [50, 80, 120], 260) == [50, 90, 120]
    assert squeezed([50, 300, 120], [50, 80, 80], 200) is None


@pytest.mark.parametrize("kind", [QCheckBox, QRadioButton])
def test_an_unticked_box_has_an_outline_in_the_dark(app, kind):
    box = kind(app.window)
    box.resize(box.sizeHint())
    box.show()
    app.window.set_theme("dark")
    app.settle()
    image = app.window.grab(box.geometry()).toImage()
    row = [image.pixelColor(x, image.height() // 2).lightness() for x in range(image.width())]
    app.window.set_theme("light")
    assert max(row) - row[7] > 70


def test_play_lingers_on_an_early_change():
    last = 100_000
    new = np.minimum(np.arange(last + 1) / 20, 1)
    pace = pace_of(last, np.column_stack([1 - new, new]))
    assert 15 < pace.after(0, playing_time(last) / 2) <= 25
    assert pace.after(0, playing_time(last) + 1e-6) == last
    still = pace_of(last, np.ones((last + 1, 1)))
    assert still.after(0, playing_time(last) / 2) == pytest.approx(last / 2)


def test_play_takes_its_pace_from_the_run(app):
    app.set("population.generations", 3000)
    cursor = app.workspace.cursor
    cursor.play()
    app.qtbot.waitUntil(lambda: cursor.generation >= 1)
    cursor.pause()
    assert cursor._pace.after(0, 2) < 30


def test_places_makes_its_own_communities(app):
    app.show("spread")
    report = app.click(app.view.notice.action)
    assert len(app.study.communities) == 8
    assert len(report.chart.y.names) == 8


def test_fixation_takes_a_population_that_only_an_event_makes_finite():
    event = {"path": "population.size", "value": 20, "generation": 3}
    study = model.with_setting(model.load("figure-3"), ("events", "bottleneck"), event)
    assert VIEWS["fixation"].needs(study) is None


def test_basins_of_a_large_space_begin_coarse():
    study = model.load(COLAG)
    basins = VIEWS["basins"].needs(study).met(study).view.basins
    assert basins.colour == "leader"
    assert basins.cells**2 * basins.generations < 5000


def test_a_grammar_has_one_colour_in_the_views_of_a_run():
    study, colours = model.load("figure-11"), {}
    for name in ("trajectory", "generation", "advantages", "ends", "equilibria"):
        marks = finish(view_report(study, name)).chart.marks
        own = {m.grammar: m.colour for m in marks if m.grammar is not None and m.colour.startswith("#")}
        colours = own if name == "trajectory" else colours
        assert len(own.keys() & colours.keys()) >= 5
        assert all(colours.get(g, colour) == colour for g, colour in own.items()), name


def test_ticks_are_written_as_the_captions_are():
    assert [text for _, text in Axis("", -1, 1).ticks(-1, 1, 3)] == ["−1", "0", "1"]
    assert [text for _, text in Axis("", 0, 4, "log").ticks(0, 4, 4)][-2:] == ["1000", "10,000"]
    assert Axis(names=("",)).ticks(-1, 1, 5) == []


def test_long_names_wrap_before_they_are_lost():
    assert on_two_lines("Starting share of Modern French", 20) == "Starting share of\nModern French"
    line = Line(np.array([0.0, 1]), np.array([0.5, 0.5]), end_label="Old French −agreement +clitics")
    (end,) = labelled_ends(Chart(Axis(), Axis(), [line]), 0.05, lambda text: len(text) <= 13)
    assert end.text == "Old French\n  −agreement\n  +clitics"


def test_learnability_numbers_its_columns_as_its_rows():
    chart = finish(view_report(model.load("figure-11"), "learnability")).chart
    x, y = as_labelled(chart)
    assert x.names == tuple(str(k) for k in range(1, 33))
    for numbered in y.names:
        number, _, name = numbered.partition(". ")
        assert chart.x.names[int(number) - 1] == name


def test_a_caution_folds_to_one_line_in_every_view(app):
    app.set("learner.examples", 2)
    app.window.workspaces.show_beside("generation")
    app.settle()
    first, second = app.window.workspaces.panes.main.banner, app.view.banner
    whole, tall = second.message.text(), second.height()
    app.click(second.fold)
    assert first.message.text().endswith("…")
    app.show("mislearning")
    app.qtbot.wait(50)  # for the layout
    for banner in (second, app.view.banner):
        assert banner.message.text().endswith("…")
        assert banner.height() < tall
    app.click(second.fold)
    assert second.message.text() == whole
    first.say(whole, "danger")
    assert first.message.text() == whole and first.fold.isHidden()


def test_a_sweep_shows_no_options_in_a_presentation(app):
    app.show("sweep")
    app.window.presentation.enter()
    assert not app.view.rows[0].isVisible()
    app.window.presentation.leave()
    assert app.view.rows[0].isVisible()
