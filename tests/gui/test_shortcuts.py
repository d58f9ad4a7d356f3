from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from langchange_gui.window import starts

ALT_GR = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier  # as Windows reports it


def test_no_shortcut_takes_a_letter_typed_with_alt_gr(app):
    app.window.show_editor()
    sequences = [keys for action in app.window.findChildren(QAction) for keys in action.shortcuts()]
    sequences += [shortcut.key() for shortcut in app.window.findChildren(QShortcut)]
    assert len(sequences) > 20
    assert [keys.toString() for keys in sequences if keys[0].keyboardModifiers() & ALT_GR == ALT_GR] == []


def test_no_two_menu_items_share_a_shortcut(app):
    actions = app.window.menuBar().findChildren(QAction)
    sequences = [keys for action in actions for keys in {keys.toString() for keys in action.shortcuts()}]
    assert len(set(sequences)) == len(sequences) > 20


def boxes(app):
    """One of each kind that takes typing, each made ready in turn."""
    number = app.control("learner.examples").box
    yield number
    app.qtbot.keyClicks(number, "1")
    yield number
    bars = app.control("population.start").list
    bars.edit(bars.model().index(0, 1))
    yield bars.indexWidget(bars.model().index(0, 1))
    app.window.notes.toggle.click()
    yield from (app.window.notes.title, app.window.notes.source)
    picker = app.window.distribution.weights.speakers
    picker.offer([str(k) for k in range(60)], 0)
    yield picker
    page = app.page("sentences")
    yield page.search
    yield app.start_cell(page.sheet, 0, "Example", "a")
    app.document.finish_typing()
    app.open(starts.start("rules"))
    yield app.page("rules").text


def test_every_menu_shortcut_works_in_every_kind_of_box(app):
    """But for Undo, Redo and Esc, which are the box's own while it holds typing."""
    own = (app.window.menus.undo, app.window.menus.redo, app.window.menus.cancelling)
    actions = [each for each in app.window.menuBar().findChildren(QAction) if each not in own]
    heard, missed = [], []
    for action in actions:
        if action.shortcuts():
            action.triggered.disconnect()
            action.triggered.connect(lambda *_: heard.append(True))
    for box in boxes(app):
        box.setFocus()
        QApplication.processEvents()
        assert box.hasFocus()
        for keys in (keys for action in actions for keys in action.shortcuts()):
            heard.clear()
            QTest.keyClick(app.window.windowHandle(), keys[0].key(), keys[0].keyboardModifiers())
            if not heard:
                missed.append((type(box).__name__, keys.toString()))
    assert missed == []
