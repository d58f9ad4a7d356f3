"""The views as tabs. Each is built when it is first shown, to keep the launch quick."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.views.compare import CompareTab
from langchange_gui.views.portrait import PortraitTab
from langchange_gui.views.trajectory import TrajectoryTab
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import column, holding

TABS: dict[str, tuple[str, Callable[[Workspace], View]]] = {
    "trajectory": ("Trajectory", TrajectoryTab),
    "portrait": ("Phase portrait", PortraitTab),
    "compare": ("Compare", CompareTab),
}


class Tabs(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._views: dict[str, View] = {}
        self.setDocumentMode(True)
        for title, _ in TABS.values():
            self.addTab(holding(column()), title)
        self.currentChanged.connect(self._build)
        workspace.show_tab.connect(self.show_tab)
        workspace.document.opened.connect(self._show_saved)
        self._show_saved()

    @property
    def name(self) -> str:
        return list(TABS)[self.currentIndex()]

    @property
    def view(self) -> View:
        return self._views[self.name]

    def show_tab(self, name: str) -> None:
        self.setCurrentIndex(list(TABS).index(name))
        self._build()

    def _show_saved(self) -> None:
        self.show_tab(self._workspace.study.view.tab)

    def _build(self) -> None:
        if self.name not in self._views and (layout := self.currentWidget().layout()):
            self._views[self.name] = TABS[self.name][1](self._workspace)
            layout.addWidget(self.view)
            self.view.show()
