"""One view, or two side by side. Each is built when it is first shown, to keep the launch quick."""

from functools import partial
from pkgutil import resolve_name

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QSplitter, QStackedWidget, QWidget

from langchange_gui import views
from langchange_gui.catalogue import VIEWS, WORKSPACES, views_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import column, holding, label, row, small_button
from langchange_gui.widgets.settings import MenuButton, add_command
from langchange_gui.widgets.typed import TurnsPages


class _Pane(QWidget):
    def __init__(self, *heading: QWidget | None) -> None:
        super().__init__()
        self.view: View | None = None
        self.pages = QStackedWidget()
        self.heading = holding(row(*heading, margin=2))
        self.heading.hide()
        self.setLayout(column(self.heading, self.pages, spacing=0))

    def show_view(self, view: View | None) -> None:
        """A view that is not on show leaves the layout, so that its size is no constraint."""
        if view is self.view:
            return
        if self.view is not None:
            self.pages.removeWidget(self.view)
            self.view.hide()
        self.view = view
        if view is not None:
            self.pages.addWidget(view)
            view.show()


class Panes(QSplitter, TurnsPages):
    """Exports and Help take the *active* view: that which was last opened, clicked or typed in."""

    changed = Signal()
    swap_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False)
        self._workspace = workspace
        self._views: dict[str, View] = {}
        self._title = label()
        self._title.setIndent(6)
        self.chooser = MenuButton("", self._offer_views)
        self.chooser.setAccessibleName("The second view")
        swap = small_button("⇄", self.swap_wanted.emit, "Exchange the two views.")
        close = small_button("✕", partial(self.show_beside, None), "Close this view.")
        self._first, self._second = _Pane(self._title), _Pane(self.chooser, None, swap, close)
        self._active = self._first
        self.addWidget(self._first)
        self.addWidget(self._second)
        self._second.hide()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def main(self) -> View:
        assert self._first.view is not None
        return self._first.view

    @property
    def beside(self) -> View | None:
        return self._second.view

    @property
    def active(self) -> View:
        return self._active.view or self.main

    @property
    def names(self) -> list[str]:
        """Those of the views on show."""
        return [pane.view.name for pane in (self._first, self._second) if pane.view is not None]

    def show_main(self, name: str) -> None:
        """If that view is the second, the two change places."""
        if name in self.names[1:]:
            self.show_pair(name, self.main.name)
        else:
            self.show_pair(name, self.beside.name if self.beside else None)

    def show_beside(self, name: str | None) -> None:
        self.show_pair(self.main.name, name)
        self._activate(self._first if self.beside is None else self._second)

    def show_pair(self, main: str, beside: str | None) -> None:
        wanted = [main] if beside in (None, main) else [main, beside]
        if wanted != self.names:
            was_single = self.beside is None
            first, second = self._view(main), self._view(beside) if beside and beside != main else None
            if (left := self.beside) is not None and left is not second:
                self._second.show_view(None)
                left.setParent(self._first.pages)  # where text that it refused still counts
            self._first.show_view(first)
            self._second.show_view(second)
            self._second.setVisible(second is not None)
            self._head()
            if was_single:
                self.setSizes([10_000, 10_000])
        self._activate(self._first)
        self.changed.emit()

    def turn_to(self, widget: QWidget) -> None:
        for name, view in self._views.items():
            if view.isAncestorOf(widget) and name not in self.names:
                self.show_main(name)

    def _view(self, name: str) -> View:
        if name not in self._views:
            record = VIEWS[name]
            module, _, kind = record.widget.rpartition(".")
            make = resolve_name(f"{views.__name__}.{module}:{kind}")
            self._views[name] = make(self._workspace, record)
        return self._views[name]

    def _head(self) -> None:
        self._title.setText(self.main.record.title)
        if self.beside is not None:
            self.chooser.setText(self.beside.record.title + "  ")  # room for the arrow
        height = self._second.heading.sizeHint().height()
        for pane in (self._first, self._second):
            pane.heading.setVisible(self.beside is not None)
            pane.heading.setFixedHeight(height)

    def _activate(self, active: _Pane) -> None:
        self._active = active
        for pane, title in ((self._first, self._title), (self._second, self.chooser)):
            font = self.font()
            font.setBold(pane is active)
            title.setFont(font)

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        for pane in (self._first, self._second):
            if now is not None and pane is not self._active and pane.isAncestorOf(now):
                self._activate(pane)

    def showEvent(self, event: QShowEvent) -> None:
        self.window().windowHandle().installEventFilter(self)  # since not all that is clicked takes the focus

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            self._follow_focus(None, self.window().childAt(event.position().toPoint()))
        return False

    def _offer_views(self, menu: QMenu) -> None:
        for name, workspace in WORKSPACES.items():
            own = menu.addMenu(workspace.title)
            for record in views_of(name):
                if record.name != self.main.name:
                    add_command(own, record.title, partial(self.show_beside, record.name))
