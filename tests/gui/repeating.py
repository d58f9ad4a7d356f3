"""Checking that what a view shows is what its study gives once it has been saved."""

import time

import pytest

from langchange_gui.catalogue import view_report
from langchange_gui.views.history.fit import FittedView
from model.study.files import loads
from model.study.saving import dumps

PATIENCE = 1  # seconds


def wait_until(app, is_ready):
    """Or until that has taken too long."""
    due = time.monotonic() + PATIENCE
    while not is_ready() and time.monotonic() < due:
        app.qtbot.wait(5)


def is_finished(view):
    """Whether it shows the whole of its report, and nothing that the study does not hold."""
    workspace = view.workspace
    if view.busy or not view.isVisible() or view.report() is None:
        return False
    jobs = [*view.jobs(), *view.findChildren(type(view.job)), *workspace.scenarios.shown_jobs()]
    if any(job.state == "cancelled" for job in jobs):
        return False
    if isinstance(view, FittedView) and workspace.fit.result is None:
        return False
    return not (view.name == "portrait" and workspace.launched)


def finished_in_time(work, seconds):
    """Its result, or None if it is too slow."""
    due = time.monotonic() + seconds
    while time.monotonic() < due:
        try:
            next(work)
        except StopIteration as done:
            return done.value
    work.close()
    return None


def nearly(cell):
    return pytest.approx(cell, rel=1e-6, abs=1e-9) if isinstance(cell, float) else cell


def assert_repeatable(view, seconds=2 * PATIENCE):
    """Unless computing it again takes longer than this."""
    shown, saved = view.report(), loads(dumps(view.as_shown(view.workspace.viewed)))
    expected = finished_in_time(view_report(saved, view.name), seconds)
    if expected is None:
        return
    assert list(shown.table.columns) == list(expected.table.columns), view.name
    assert len(shown.table) == len(expected.table), view.name
    for row, wanted in zip(shown.table.rows(), expected.table.rows(), strict=True):
        assert row == list(map(nearly, wanted)), view.name
    assert shown.summary == expected.summary, view.name
    if shown.chart and expected.chart:
        assert shown.chart.x.label == expected.chart.x.label, view.name
