"""The menus' shortcuts work while the keyboard is in a box of text."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

Keys = QKeySequence.StandardKey
_EDITING = (Keys.Copy, Keys.Cut, Keys.Paste, Keys.SelectAll)
_BOXES = (QLineEdit, QComboBox, QPlainTextEdit, QTextEdit)


class MenuKeys(QObject):
    """Qt's boxes claim Emacs's keys too, such as Ctrl+E. Here they get those only if no menu wants them."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)  # a filter on the application would slow every event

    def _watch(self, old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, _BOXES):
            new.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        if _is_for_the_box(watched, event):
            return False
        event.ignore()
        return True


def _is_for_the_box(box: QObject, event: QKeyEvent) -> bool:
    modifiers = Qt.KeyboardModifier
    is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
    if not is_letter or event.modifiers() & ~modifiers.ShiftModifier != modifiers.ControlModifier:
        return True
    if event.matches(Keys.Undo) or event.matches(Keys.Redo):
        line = box.lineEdit() if isinstance(box, QComboBox) else box
        return not isinstance(line, QLineEdit) or line.isModified()  # with nothing typed, it is the study's
    return any(map(event.matches, _EDITING))
