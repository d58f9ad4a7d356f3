"""The time cursor, and dragging on a plot."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt

from langchange_gui.charts import Chart
from langchange_gui.charts.marks import category_axis
from langchange_gui.state import cursor as cursor_module
from langchange_gui.widgets import layers
from langchange_gui.widgets.plot import Plot
from langchange_gui.widgets.time_bar import TimeBar

KEY, LEFT = Qt.Key, Qt.MouseButton.LeftButton
EVENT = {"generation": 10, "path": "learner.examples", "value": 20}


def pixel(plot, x, y):
    return plot.canvas.mapFromScene(plot.view.mapViewToScene(QPointF(x, y)))


def middle(plot, grip):
    return plot.canvas.mapFromScene(plot.view.mapToScene(grip.box.center()))


def drag(app, *points):
    return list(app.drag(app.view.plot.canvas.viewport(), *points))


def first_shares(app):
    app.settle()
    return app.workspace.run.result.shares[0]


@pytest.fixture
def bar(app):
    made = TimeBar(app.workspace)
    app.qtbot.addWidget(made)
    made.resize(600, 30)
    made.show()
    app.settle()
    return made


@pytest.mark.parametrize(("last", "seconds"), [(5, 3), (30, 7.9), (100_000, 18.5)])
def test_play_glides_for_a_sensible_time_and_starts_again(qtbot, qapp, monkeypatch, last, seconds):
    now, positions = [0.0], []
    monkeypatch.setattr(cursor_module, "monotonic", lambda: now[0])
    cursor = cursor_module.Cursor(None)
    cursor.set_last(last)
    cursor.glided.connect(lambda: positions.append(cursor.position))
    cursor.play()
    while cursor.playing:
        now[0] += 0.1
        cursor._advance()
    assert now[0] == pytest.approx(seconds, abs=0.15)
    assert positions == sorted(set(positions))
    assert (len(positions), cursor.generation) == (round(now[0] / 0.1), last)
    cursor.play()
    assert cursor.generation == 0
    now[0] += 1
    cursor._advance()
    cursor.pause()
    assert cursor.position == cursor.generation > 0


def test_the_time_bar_steps_and_names_the_leaders(app, bar):
    cursor = app.workspace.cursor
    app.click(bar.forward)
    app.qtbot.keyClick(bar.slider, KEY.Key_Right)
    assert cursor.generation == 2
    app.click(bar.slider)
    assert cursor.generation == 15
    app.qtbot.keyClick(bar.slider, KEY.Key_End)
    assert (bar.caption.heading, bar.caption.words) == ("Generation 30:", "84.8% L2, 9.6% L6, 4.9% L4")
    assert not app.document.modified
    app.set("history.first_year", 1000)
    app.set("population.generations", 4)
    assert bar.caption.heading == "1100 (generation 4):"
    app.qtbot.keyClick(bar.slider, KEY.Key_Space)
    assert (cursor.playing, bar.play.accessibleName()) == (True, "Pause")
    app.click(bar.play)
    assert not cursor.playing


def test_dragging_the_cursor_computes_nothing_and_paints_no_curve(app, monkeypatch):
    app.set("history.first_year", 1000)
    app.qtbot.wait(50)  # for the margin to make room for the years
    plot, painted = app.view.plot, []
    before, picture = app.view.job.result, plot.canvas.grab().toImage()
    monkeypatch.setattr(layers, "paint", lambda *arguments: painted.append(arguments))
    drag(app, pixel(plot, 1000, 0.5), pixel(plot, 1100, 0.5), pixel(plot, 1300, 0.5))
    assert app.workspace.cursor.generation == 12
    assert plot.canvas.grab().toImage() != picture
    assert (app.view.job.result, painted) == (before, [])
    app.click_plot(1500, 0.5)
    assert app.workspace.cursor.generation == 20


def test_a_start_is_dragged_live_in_one_step_and_leaves_a_ghost(app):
    plot, before = app.view.plot, app.study
    old = app.workspace.run.result.shares[:, 1]
    points = [pixel(plot, 0, share) for share in (0, 0.2, 1.3, 0.4)]
    for _, share in zip(app.drag(plot.canvas.viewport(), *points), (0.2, 1, 0.4), strict=True):
        assert first_shares(app)[:2] == pytest.approx([1 - share, share])
        assert any(mark.opacity < 1 and (mark.y == old).all() for mark in plot.picture.marks)
    assert all(mark.opacity == 1 for mark in plot.picture.marks)
    assert app.document.history.count() == 1
    app.document.undo()
    assert app.study == before


def test_any_of_the_grammars_at_nothing_can_be_taken(app):
    plot = app.view.plot
    plot.canvas.scene().sigMouseMoved.emit(plot.view.mapViewToScene(QPointF(0, 0)))
    assert "L2 starts at 0%" in plot.readout.text()
    at = middle(plot, next(grip for grip in plot.grips.handle_grips() if "L7" in grip.mark.text))
    drag(app, at, QPoint(at.x(), pixel(plot, 0, 0.3).y()))
    assert first_shares(app)[[0, 6]] == pytest.approx([0.7, 0.3])


def test_escape_takes_back_a_drag(app):
    plot, before = app.view.plot, app.study
    for _ in app.drag(plot.canvas.viewport(), pixel(plot, 0, 1), pixel(plot, 0, 0.5)):
        assert app.study != before
        app.qtbot.keyClick(plot.canvas, KEY.Key_Escape)
    assert (app.study, app.document.history.count(), app.document.dragging) == (before, 0, False)


def test_an_event_is_dragged_by_its_flag_within_the_run(app):
    app.set("events.war", EVENT)
    app.settle()
    plot = app.view.plot
    (flag,) = plot.grips.flag_grips()
    assert flag.box.bottom() <= 0 <= middle(plot, flag).y() - flag.box.height() / 2
    at = middle(plot, flag)
    moves = app.drag(plot.canvas.viewport(), at, *(QPoint(pixel(plot, x, 0).x(), at.y()) for x in (-3, 17)))
    assert [app.study.events["war"].generation for _ in moves] == [0, 17]
    app.document.undo()
    assert app.study.events["war"].generation == 10


def test_starts_and_events_are_moved_by_keyboard(app):
    app.set("events.war", EVENT)
    canvas = app.view.plot.canvas
    canvas.setFocus()
    for key in (KEY.Key_Tab, KEY.Key_Tab, KEY.Key_PageUp, KEY.Key_Up, KEY.Key_Up, KEY.Key_Down):
        app.qtbot.keyClick(canvas, key)
    assert first_shares(app)[:2] == pytest.approx([0.89, 0.11])
    for key in (*[KEY.Key_Tab] * 7, KEY.Key_Left):
        app.qtbot.keyClick(canvas, key)
    assert (app.study.events["war"].generation, app.document.history.count()) == (9, 3)
    app.qtbot.keyClick(canvas, KEY.Key_Tab)
    assert app.window.focusWidget() is not canvas


def test_a_slider_leaves_a_ghost_until_it_is_dropped(app):
    slider, plot = app.control("learner.examples").slider, app.view.plot
    for _ in app.drag(slider, slider.rect().center(), QPoint(20, slider.height() // 2)):
        assert len(plot.picture.marks) == 16
        assert len(app.view.report().chart.shown) == 8
    assert len(plot.picture.marks) == 8


def test_a_plot_cannot_be_moved_off_its_axes(app):
    plot = app.view.plot
    whole = plot.chart.x
    for key in (KEY.Key_Plus, KEY.Key_Plus):
        app.qtbot.keyClick(plot.canvas, key)
    plot.view.translateBy(x=-50, y=5)
    plot.view.sigRangeChangedManually.emit([True, True])
    shown = app.view.report().chart
    assert (shown.x.low, shown.y.high) == pytest.approx((whole.low, 1.02))
    assert shown.x.high < 20
    for _ in range(5):
        app.qtbot.keyClick(plot.canvas, KEY.Key_Minus)
    assert app.view.report().chart.x == whole


def test_run_again_gives_other_histories_and_can_be_undone(app):
    assert app.view.again.isHidden()
    first = app.open("small-population", "trajectory").table.cell(5, 1)
    assert app.click(app.view.again).table.cell(5, 1) != first
    app.document.undo()
    assert app.settle().table.cell(5, 1) == first


@pytest.mark.parametrize("name", ["figure-3", "figure-12"])
def test_the_legend_leaves_the_plot_its_height(app, name):
    app.open(name, "trajectory")
    app.settle()
    plot = app.view.plot
    assert plot.legend.height() < 2 * plot.fontMetrics().height()
    named = {end.mark for end in plot.ends.ends} | {key.mark for key in plot.legend.keys if key.isVisible()}
    assert named == set(plot.chart.legend)


def test_a_scenario_is_hidden_and_shown_in_the_legend(app):
    app.click(app.view.keep)
    assert not app.view.keep.isEnabled()
    app.type("learner.examples", "20")
    for is_drawn in (False, True):
        key = next(key for key in app.view.plot.legend.keys if key.mark.label == "Baseline")
        assert ("Baseline" in app.click(key).summary) == is_drawn


def test_a_tall_heat_map_names_every_row(qtbot):
    names = [f"grammar {k}" for k in range(32)]
    plot = Plot()
    qtbot.addWidget(plot)
    plot.resize(640, 360)
    plot.show()
    plot.show_chart(Chart(category_axis("To", names), category_axis("From", names[::-1]), []))
    ruler = plot.canvas.getAxis("left")
    qtbot.waitUntil(lambda: len(ruler.tickValues(-0.5, 31.5, ruler.size().height())[0][1]) == 32)
    assert ruler.tickStrings([31]) == ["1. grammar 0"]


def test_a_bottleneck_has_histories_too(app):
    app.set("events.plague", {"generation": 5, "path": "population.size", "value": 10})
    assert app.view.again.isVisible()
    assert app.control("view.trajectory.histories").isVisible()
    assert "100 histories" in app.show("fixation").summary


def test_a_handle_stays_in_the_hand_when_its_curve_is_no_longer_drawn(app):
    app.open("figure-12", "trajectory")
    plot, modern = app.view.plot, app.study.space.grammar("Modern French")
    points = [pixel(plot, 0, share) for share in (0.1, -0.2, 0.5)]
    drawn = [modern in [mark.grammar for mark in report.chart.legend] for report in drag(app, *points)]
    assert drawn == [False, True]
    assert first_shares(app)[modern] == pytest.approx(0.5)
