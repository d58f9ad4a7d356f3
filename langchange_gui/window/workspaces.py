"""The workspaces, which take turns to fill the window, and the switch between them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.views.tabs import Tabs
from langchange_gui.views.view import View
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, holding, tip


class Entry(NamedTuple):
    title: str
    question: str
    keys: str
    has_notes: bool  # whether the notes stand beside it


WORKSPACES = {
    "languages": Entry("Languages", "What can be said?", "Ctrl+G", has_notes=False),
    "population": Entry("Population", "What happens, and why?", "Ctrl+Shift+G", has_notes=True),
}


class Contents(Protocol):
    """The widget that fills a workspace."""

    @property
    def view(self) -> View:
        """The view on show, which exports and copies take."""

    def take_keyboard(self) -> None:
        """Give the focus to where work begins."""


class Switch(QTabBar):
    """The workspaces' names, as a row of buttons of which one is down."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Workspace")
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        font = self.font()
        font.setBold(True)
        self.setFont(font)
        for position, entry in enumerate(WORKSPACES.values()):
            self.addTab(entry.title)
            self.setTabToolTip(position, tip(f"{entry.question} ({entry.keys})"))

    def tabSizeHint(self, index: int) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + 30, metrics.height() + 12)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = self.tabRect(0).united(self.tabRect(self.count() - 1))
        chosen = self.tabRect(self.currentIndex())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("muted", 0.2))
            painter.drawRoundedRect(whole, 6, 6)
            painter.setBrush(theme.colour("accent"))
            painter.drawRoundedRect(chosen, 6, 6)
            if self.hasFocus():
                painter.setPen(theme.colour("paper"))
                painter.drawRoundedRect(chosen.adjusted(3, 3, -3, -3), 4, 4)
            for index in range(self.count()):
                painter.setPen(theme.colour("paper" if index == self.currentIndex() else "ink"))
                painter.drawText(self.tabRect(index), Qt.AlignmentFlag.AlignCenter, self.tabText(index))


class Workspaces(QTabWidget):
    """Each is built when it is first wanted, to keep the launch quick.

    It has `name`, `view` and `show_tab` as the tabs of views do, for whichever workspace is on show.
    """

    entered = Signal(str)

    def __init__(
        self, workspace: Workspace, tabs: Tabs, makers: Mapping[str, Callable[[], Contents]]
    ) -> None:
        super().__init__()
        self._document = workspace.document
        self._tabs = tabs
        self._makers = makers
        self._built: dict[str, Contents] = {}
        self.switch = Switch()  # apart from the pages, so that it can stand in the tool bar
        self.setDocumentMode(True)
        self.tabBar().hide()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for entry in WORKSPACES.values():
            self.addTab(holding(column()), entry.title)
        self.currentChanged.connect(self._arrive)
        self.switch.currentChanged.connect(self._follow_switch)
        workspace.show_tab.connect(self.show_tab)
        self.go_to("population")

    @property
    def current(self) -> str:
        return list(WORKSPACES)[self.currentIndex()]

    @property
    def view(self) -> View:
        return self.contents(self.current).view

    @property
    def name(self) -> str:
        """That of the view on show."""
        return self.view.name

    def contents(self, name: str) -> Contents:
        if name not in self._built:
            contents = self._built[name] = self._makers[name]()
            page = self.widget(list(WORKSPACES).index(name))
            layout = page and page.layout()
            assert layout and isinstance(contents, QWidget)
            layout.addWidget(contents)
            contents.show()
        return self._built[name]

    def go_to(self, name: str) -> None:
        """Show a workspace, and give it the keyboard unless the switch is being worked by keys."""
        if name == self.current:
            return
        self._document.finish_typing()
        by_keys = self.switch.hasFocus()
        contents = self.contents(name)
        self.setCurrentIndex(list(WORKSPACES).index(name))
        if not by_keys:
            contents.take_keyboard()

    def show_tab(self, name: str) -> None:
        self._tabs.show_tab(name)
        self.go_to("population")

    def _follow_switch(self, position: int) -> None:
        self.go_to(list(WORKSPACES)[position])

    def _arrive(self, position: int) -> None:
        self.switch.setCurrentIndex(position)
        self.entered.emit(self.current)
