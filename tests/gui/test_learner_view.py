"""Choosing what counts as success, in the window."""

from tests.studies import french


def test_one_choice_serves_every_view_once_it_is_made(app):
    app.open(french("Old French"), "learner")
    for show, counted in (("learnability", "the target alone"), ("rivals", "its equivalents too")):
        app.show(show)
        picker = app.control("view.learner.success").picker
        assert picker.isVisible() and picker.currentText() == counted
    picker.picked.emit(2)
    app.show("learnability")
    assert app.control("view.learner.success").picker.currentText() == "its supersets too"
    successes = {target: percent for target, percent, *_ in app.view.report().aside.rows()}
    assert round(successes["Old French"], 9) == 100
