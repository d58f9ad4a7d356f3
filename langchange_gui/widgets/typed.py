"""Text that is on the screen but not in the study: half typed, or refused."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple
from weakref import WeakValueDictionary

from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QLineEdit,
    QScrollArea,
    QStackedWidget,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from langchange_gui.widgets.basics import Fold


class Refusal(NamedTuple):
    place: str
    text: str
    cause: str  # blank where the widget does not know it
    go_to: Callable[[], object]
    is_saved: bool = False  # with the study, although no result uses it

    def __str__(self) -> str:
        text = self.text if len(self.text) <= 40 else self.text[:39] + "…"
        typed = f"“{text}”" if text else "left blank"
        return f"{self.place}: {typed}" + (f" ({self.cause})" if self.cause else "")


_holders: WeakValueDictionary[int, "HoldsText"] = WeakValueDictionary()  # in the order of their making
_serials = count()


class HoldsText:
    """A widget that keeps text from the study for a while. The window's door finds every one."""

    def __init__(self) -> None:
        """Qt's own constructor calls this, so a subclass need not."""
        super().__init__()
        _holders[next(_serials)] = self

    def take_in(self) -> None:
        """Enter whatever is half typed, as leaving the widget would."""

    def refusals(self) -> list[Refusal]:
        """The text that the study would not take."""
        return []

    def study_changed(self) -> None:
        """Called after every edit."""

    def study_opened(self) -> None:
        """Forget refused text, which belonged to another study."""


def holders(window: QWidget) -> list[HoldsText]:
    """Those in a window, including its dialogs and hidden tabs."""
    return [each for each in list(_holders.values()) if isinstance(each, QWidget) and _is_in(window, each)]


def _is_in(window: QWidget, widget: QWidget) -> bool:
    if not isValid(widget):
        return False
    return window.isAncestorOf(widget) or any(parent is window for parent, _ in _lineage(widget))


def take_in_all(window: QWidget) -> None:
    """Enter whatever is half typed anywhere in a window, wherever the keyboard's focus is."""
    for holder in holders(window):
        holder.take_in()
    for line in window.findChildren(QLineEdit):
        if line.isModified() and line.isVisible():
            line.editingFinished.emit()


def close_cell(table: QAbstractItemView) -> None:
    """Enter the cell that is being typed, if any."""
    if editor := table.indexWidget(table.currentIndex()):
        table.commitData(editor)
        table.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)


class TurnsPages:
    """A widget that shows only some of its contents at a time."""

    def turn_to(self, widget: QWidget) -> None:
        """Show the part that holds this widget."""
        raise NotImplementedError


def _lineage(widget: QWidget) -> Iterator[tuple[QWidget, QWidget]]:
    """Each ancestor, from the nearest, with its child that leads to the widget."""
    while (parent := widget.parentWidget()) is not None:
        yield parent, widget
        widget = parent


def is_in_use(widget: QWidget) -> bool:
    """Whether it is on show, or only on another page or folded away."""
    for parent, child in _lineage(widget):
        put_away = isinstance(parent, QStackedWidget | Fold) or isinstance(child, QScrollArea)
        if child.isHidden() and not put_away:
            return False
    return True


def reveal(widget: QWidget) -> None:
    """Bring a widget into view, and give it the keyboard."""
    for parent, _ in _lineage(widget):
        if isinstance(parent, Fold):
            parent.heading.setChecked(True)
        elif isinstance(parent, QTabWidget):
            for position in range(parent.count()):
                if (page := parent.widget(position)) and page.isAncestorOf(widget):
                    parent.setCurrentIndex(position)
        elif isinstance(parent, TurnsPages):
            parent.turn_to(widget)
        elif isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(widget)
    widget.activateWindow()
    widget.setFocus()
