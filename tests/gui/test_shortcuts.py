from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QShortcut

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
