import model
from tests.studies import gibson_wexler


def test_the_answer_and_both_pictures_follow_the_study(app):
    app.open("bifurcation", "ends")
    view = app.view
    assert view.headline.text() == "It will last."
    assert view.plot.isVisible()
    assert "ends at" in view.caption.text()
    app.set("population.size", 20)
    assert "drifts by chance" in view.summary.text()
    assert not view.others.isVisible()


def test_an_answer_is_dimmed_while_the_study_cannot_run(app):
    app.open("bifurcation", "ends")
    app.set("events.e", {"generation": 1, "path": "input.noise", "value": 7})
    assert not app.view.headline.isEnabled()


def test_a_simulated_learner_is_told_what_equilibria_and_basins_need(app):
    study = gibson_wexler("L1", generations=1, kind="selectional", examples=2)
    app.open(model.with_settings(study, [("view.basins", {"cells": 8, "generations": 1})]), "equilibria")
    assert app.view.notice.need.view == "ends"
    app.show("basins")
    assert app.view.notice.need.changes == [("view.basins.colour", "leader")]


def test_a_click_in_the_basins_of_two_grammars_runs_from_that_share(app):
    app.open("bifurcation", "basins")
    app.click_plot(0.3, 0.1)
    assert abs(model.run(app.study).shares[0, 0] - 0.3) < 0.01
