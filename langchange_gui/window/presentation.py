"""Presentation mode: the view on show, in large type, over a few sliders. For a lecture."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QFont, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QBoxLayout, QWidget
from shiboken6 import isValid

from langchange_gui.panels.presented import PresentedSliders
from langchange_gui.widgets.basics import button, holding, label, row

if TYPE_CHECKING:
    from langchange_gui.window.main_window import MainWindow

_LINES = 32  # of type, on the height of the screen
_LEAST = 1.4  # times the usual size


class Presentation(QObject):
    """It restyles the window in place, so the views keep their results and the menus their keys.

    It leaves out any widget whose property "lecture" is False.
    """

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._workspaces = window, window.workspaces
        self._way_back: ExitStack | None = None  # undoes each change to the window, in reverse
        self.sliders: PresentedSliders | None = None
        self._workspaces.changed.connect(self._follow_view)
        window.workspace.document.opened.connect(self._entitle)

    @property
    def is_on(self) -> bool:
        return self._way_back is not None

    def toggle(self) -> None:
        if self.is_on:
            self.leave()
        else:
            self.enter()

    def enter(self) -> None:
        """From the editor, it presents the view that was last open."""
        if self.is_on:
            return
        window, workspaces = self._window, self._workspaces
        window.workspace.document.finish_typing()
        back = ExitStack()
        back.callback(_give_focus, QApplication.focusWidget())
        if workspaces.is_editing:
            back.callback(workspaces.show_view, workspaces.marked)
            workspaces.show_view(workspaces.panes.main.name)
        self._way_back = back
        state = window.windowState()
        back.callback(_restore, window, state, window.geometry())
        window.setWindowState(state | Qt.WindowState.WindowFullScreen)
        self._clear_the_stage(back)
        self._furnish(back)
        self._take_keys(back)
        back.callback(window.setWindowState, state)  # early, since a resize would make Qt forget the state
        self._follow_view()
        if self.sliders:
            self.sliders.setFocus()

    def leave(self) -> None:
        back, self._way_back = self._way_back, None
        if back is not None:
            self._window.workspace.document.finish_typing()
            self._window.workspace.cursor.pause()
            self.sliders = None
            back.close()

    def _clear_the_stage(self, back: ExitStack) -> None:
        window = self._window
        for bar in (window.menuBar(), window.statusBar()):  # hidden, they would lose their keys and grip
            back.callback(bar.setMaximumHeight, bar.maximumHeight())
            bar.setMaximumHeight(0)
        self._hide(window.menus.tools)
        back.callback(self._workspaces.set_bare, False)
        self._workspaces.set_bare(True)

    def _furnish(self, back: ExitStack) -> None:
        stage = self._workspaces.stage
        back.callback(stage.setFont, QFont())
        stage.setFont(_large_font(stage))
        self.title = label(wrap=True, bold=True)
        self.leave_button = button("Leave (Esc)", self.leave, "Go back to the whole window.")
        heading = row(self.title, self.leave_button, margin=8)
        heading.setStretch(0, 1)
        self.sliders = PresentedSliders(self._window.workspace)
        layout = stage.layout()
        assert isinstance(layout, QBoxLayout)
        for position, part in ((0, holding(heading)), (-1, self.sliders)):
            layout.insertWidget(position, part)
            back.callback(_remove, part)

    def _take_keys(self, back: ExitStack) -> None:
        window, cursor = self._window, self._window.workspace.cursor
        back.callback(window.menus.cancelling.setEnabled, True)
        window.menus.cancelling.setEnabled(False)  # it has Esc otherwise
        commands: dict[str, Callable[[], object]] = {
            "Esc": self.leave,
            "PgDown": partial(cursor.step, 1),  # which is what a lecturer's clicker sends
            "PgUp": partial(cursor.step, -1),
            "Space": cursor.toggle,
        }
        for keys, command in commands.items():
            shortcut = QShortcut(QKeySequence(keys), self.title)
            shortcut.activated.connect(command)
        back.callback(window.removeEventFilter, self)
        window.installEventFilter(self)

    def _hide(self, widget: QWidget) -> None:
        if self._way_back is not None and not widget.isHidden():
            self._way_back.callback(_show, widget)
            widget.hide()

    def _follow_view(self) -> None:
        if not self.is_on:
            return
        if self._workspaces.is_editing:
            self.leave()
            return
        for widget in self._workspaces.stage.findChildren(QWidget):
            if widget.property("lecture") is False:
                self._hide(widget)
        self._entitle()

    def _entitle(self) -> None:
        if self.is_on:
            panes = self._workspaces.panes
            parts = [self._window.workspace.study.title, "" if panes.beside else panes.main.record.title]
            self.title.setText(" · ".join(filter(None, parts)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.leave()  # so that the layout which is remembered is the usual one
        return False


def _large_font(stage: QWidget) -> QFont:
    scale = max(_LEAST, stage.screen().size().height() / _LINES / stage.fontMetrics().height())
    font = QFont()
    font.setPointSizeF(stage.fontInfo().pointSizeF() * scale)
    return font


def _restore(window: QWidget, state: Qt.WindowState, geometry: QRect) -> None:
    # Qt would shrink the least sizes only a level at a time, and hold the window too large meanwhile.
    for widget in [*reversed(list(window.findChildren(QWidget))), window]:
        if widget.isVisible():
            QApplication.sendEvent(widget, QEvent(QEvent.Type.LayoutRequest))
    window.setWindowState(state)
    if state == Qt.WindowState.WindowNoState:  # on a small screen, the large type may have stretched it
        window.setGeometry(geometry)


def _show(widget: QWidget) -> None:
    if isValid(widget):
        widget.show()


def _give_focus(widget: QWidget | None) -> None:
    if widget is not None and isValid(widget) and widget.isVisible():
        widget.setFocus()


def _remove(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()
