"""The views of Evidence, in the window."""

import numpy as np
import pytest
from PySide6.QtCore import Qt

import model


def english(**history):
    changes = [(("history", key), value) for key, value in history.items()]
    return model.with_settings(model.load("english-do"), changes)


def tick(app, text, column):
    cells = app.view.chooser.cells
    cells.setData(cells.index(app.study.space.sentence(text), column), Qt.CheckState.Checked.value)
    return app.settle()


def test_contexts_are_linked_one_at_a_time_with_no_error_between(app):
    whole = app.open(english(), "data")
    app.open(english(contexts={}, free=[]), "link")
    app.view.context.picked.emit(app.view.context.findText("negative questions"))
    tick(app, "does S not V?", 0)
    report = tick(app, "V S not?", 1)
    assert app.study.history.contexts == {
        "negative questions": english().history.contexts["negative questions"]
    }
    assert len(report.unlinked) == 2 and not app.view.banner.isVisible()
    expected = [row[-1] if row[1] == "negative questions" else None for row in whole.table.rows()]
    assert [row[-1] for row in report.table.rows()] == pytest.approx(expected)
    app.show("fit")
    assert app.view.banner.action.text() == "Link them to the theory"


def test_one_fit_serves_three_views_until_the_study_changes(app):
    app.open(english(free=["input.overlap.a"]), "fit")
    assert app.workspace.fit.result is None
    app.click(app.view.lacking.action)
    found = app.workspace.fit.result
    assert app.show("residuals").table.columns[-1] == "residual"
    app.window.workspaces.show_beside("comparison")
    assert app.settle().table.columns[0] == "rank"
    app.set("history.colour", app.study.history.rows.headings[0])
    assert app.workspace.fit.result is found is not None
    app.set("input.overlap.b", 0.7)
    assert app.workspace.fit.result is None and app.view.lacking.isVisible()


def test_a_scenario_is_offered_as_a_rival(app):
    study = model.with_setting(english(free=[]), ("scenarios", "Noisy"), {"input.noise": 0.1})
    app.open(study, "comparison")
    app.view.rivals.choices.aboutToShow.emit()
    next(each for each in app.view.rivals.choices.actions() if each.text() == "Noisy").trigger()
    app.settle()
    assert "Noisy" in np.array(list(app.click(app.view.lacking.action).table.rows()))[:, 1]


def test_intervals_need_no_sideways_scrolling_beside_another_view(app):
    app.open(english(free=['space.sentences."does S not V?".weight']), "data")
    app.window.workspaces.show_beside("fit")
    app.settle()
    app.click(app.view.lacking.action)
    sheet = app.view.aside_sheet
    assert sheet.horizontalHeader().length() <= sheet.viewport().width()


@pytest.mark.parametrize("name", ["link", "fit", "residuals", "comparison"])
def test_with_no_data_each_view_leads_to_where_they_are_brought(app, name):
    assert app.show(name) is None
    app.click(app.view.notice.action)
    assert app.view.name == "data" and app.view.records.isVisible()
