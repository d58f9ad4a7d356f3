"""The widths of the window's columns, which last from one launch to the next."""

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QSplitter, QWidget

_NOTES_WIDTH = 250
_THE_REST = 10_000  # pixels, which a splitter cuts down to whatever is left


def stored(key: str) -> QByteArray:
    """Part of the layout as it was last left. Qt declines to restore an empty one."""
    value = QSettings().value(key)
    return value if isinstance(value, QByteArray) else QByteArray()


def splitter(first: QWidget, second: QWidget, stretched: int) -> QSplitter:
    """Two columns, of which the one at position `stretched` takes any spare room."""
    made = QSplitter(childrenCollapsible=False)
    made.addWidget(first)
    made.addWidget(second)
    made.setStretchFactor(stretched, 1)
    return made


class ColumnWidths:
    """Of the splitter that begins with the settings, and of the one that ends with the notes."""

    def __init__(self, with_settings: QSplitter, with_notes: QSplitter) -> None:
        self._with_settings, self._with_notes = with_settings, with_notes
        settings, notes = with_settings.widget(0), with_notes.widget(1)
        assert settings is not None and notes is not None
        self._settings, self._notes = settings, notes

    def reset(self) -> None:
        self._with_settings.setSizes([self._settings.minimumWidth(), _THE_REST])
        self._with_notes.setSizes([_THE_REST, _NOTES_WIDTH])

    def restore(self) -> None:
        self.reset()
        self._with_settings.restoreState(stored("split"))
        self._with_notes.restoreState(stored("with_notes"))

    def store(self) -> None:
        """A hidden column is left out, or else its width would be stored as nothing."""
        if not self._settings.isHidden():
            QSettings().setValue("split", self._with_settings.saveState())
        if self._notes.isVisible():
            QSettings().setValue("with_notes", self._with_notes.saveState())
