"""A removal says first what else it takes with it."""

from PySide6.QtWidgets import QMessageBox

import model
from langchange_gui.panels.events import Events
from langchange_gui.panels.population import PopulationPanel
from langchange_gui.widgets.typed import holders
from model.study import edits

GO_ON = QMessageBox.StandardButton.Discard


def remove(app, page, row):
    page.sheet.select_rows([row], 0)
    page.remove()
    app.settle()


def test_removing_the_grammar_that_everyone_starts_with_asks_first(app):
    before, page = app.study, app.page("grammars")
    row = before.space.grammar("L1")
    remove(app, page, row)
    assert app.study is before
    assert "L1" in app.messages[0] and "equal" in app.messages[0].lower()
    app.answers = [GO_ON]
    remove(app, page, row)
    assert "L1" not in app.study.space.labels
    app.document.undo()
    assert app.study is before


def test_removing_a_grammar_that_nothing_names_asks_nothing(app):
    remove(app, app.page("grammars"), app.study.space.grammar("L8"))
    assert (app.study.space.size, app.messages) == (7, [])


def test_removing_a_sentence_names_its_event_and_its_observable(app):
    study = model.load("figure-11")
    first, second = study.space.texts[:2]
    event = {"generation": 3, "path": f'space.sentences."{first}".weight', "value": 2}
    observe = {"sentences": [first], "among": [first, second]}
    app.open(model.with_settings(study, [("events.fashion", event), ("history.observe", observe)]))
    before = app.study
    remove(app, app.page("sentences"), 1)
    assert "What the data observe" in app.messages[0] and "fashion" not in app.messages[0]
    remove(app, app.page("sentences"), 0)
    assert "fashion" in app.messages[1]
    assert app.study is before


def test_refused_text_stays_with_its_event_when_an_earlier_one_is_removed(app):
    event = {"generation": 3, "path": "input.noise", "value": 0.1}
    app.set("events", {"war": event, "peace": event | {"generation": 5}})
    events = app.window.findChild(Events)
    for box, text in ((events.rows[1].generation, "soon"), (events.rows[1].title, "war")):
        box.selectAll()
        app.qtbot.keyClicks(box, text + "\r")
    events.rows[0]._remove()
    app.settle()
    assert (list(app.study.events), app.messages) == (["peace"], [])
    refused = [refusal.text for holder in holders(events) for refusal in holder.refusals()]
    assert (events.rows[0].name, sorted(refused)) == ("peace", ["soon", "war"])


def test_a_layout_asks_before_replacing_communities_that_were_typed(app):
    layouts = app.window.findChild(PopulationPanel).communities
    layouts.picked.emit(2)
    layouts.picked.emit(1)
    assert (len(app.study.communities), app.messages) == (2, [])
    app.document.edit("Rename", lambda study: edits.rename_communities(study, {"place 1": "York"}))
    layouts.picked.emit(0)
    assert "York" in app.study.communities and "York" in app.messages[0]
