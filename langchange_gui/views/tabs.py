"""The views as tabs. Each is loaded and built when it is first shown, to keep the launch quick."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QTabWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, holding
from model import Study


class Tab(NamedTuple):
    title: str
    view: str  # a class, below this package
    applies: Callable[[Study], object] = lambda study: True


TABS = {
    "trajectory": Tab("Trajectory", "trajectory.TrajectoryTab"),
    "portrait": Tab("Portrait", "portrait.PortraitTab"),
    "learner": Tab("Learner", "learner.LearnerTab"),
    "equilibria": Tab("Equilibria", "equilibria.EquilibriaTab"),
    "basins": Tab("Basins", "basins.BasinsTab"),
    "sweep": Tab("Sweep", "sweep.SweepTab"),
    "history": Tab("History", "history.tab.HistoryTab"),
    "compare": Tab("Compare", "compare.CompareTab"),
    "map": Tab("Map", "update_map.UpdateMapTab", lambda study: study.space.size == 2),
    "spread": Tab("Places", "society.CommunitiesTab", lambda study: study.communities),
    "fixation": Tab("Fixation", "society.FixationTab", lambda study: study.population.size != "infinite"),
}


class _SnugBar(QTabBar):
    """So that every tab fits a small window.

    A style sheet could do this, but would stop a change of theme.
    """

    def tabSizeHint(self, index: int) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance(self.tabText(index)) + 15,
            super().tabSizeHint(index).height(),
        )

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index in filter(self.isTabVisible, range(self.count())):
                area = self.tabRect(index)
                if index == self.currentIndex():
                    painter.fillRect(
                        area, theme.colour("accent", 0.2) if self.hasFocus() else theme.colour("paper")
                    )
                    painter.fillRect(area.adjusted(0, area.height() - 3, 0, 0), theme.colour("accent"))
                painter.setPen(theme.colour("ink"))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.tabText(index))


class Tabs(QTabWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._views: dict[str, View] = {}
        self.setTabBar(_SnugBar())
        self.setDocumentMode(True)
        self.tabBar().setExpanding(False)
        for tab in TABS.values():
            self.addTab(holding(column()), tab.title)
        self.currentChanged.connect(self._build)
        workspace.show_tab.connect(self.show_tab)
        workspace.document.opened.connect(self._show_saved)
        workspace.document.changed.connect(self._offer)
        self._show_saved()

    @property
    def name(self) -> str:
        return list(TABS)[self.currentIndex()]

    @property
    def view(self) -> View:
        return self._views[self.name]

    def show_tab(self, name: str) -> None:
        self._offer()
        if TABS[name].applies(self._workspace.study):
            self.setCurrentIndex(list(TABS).index(name))
        self._build()

    def _show_saved(self) -> None:
        self.show_tab(self._workspace.study.view.tab)

    def _offer(self) -> None:
        if not TABS[self.name].applies(self._workspace.study):
            self.setCurrentIndex(0)
        for position, tab in enumerate(TABS.values()):
            if self.isTabVisible(position) != (applies := bool(tab.applies(self._workspace.study))):
                self.setTabVisible(position, applies)

    def _build(self) -> None:
        if self.name not in self._views and (layout := self.currentWidget().layout()):
            module, _, kind = TABS[self.name].view.rpartition(".")
            self._views[self.name] = getattr(import_module(f"{__package__}.{module}"), kind)(self._workspace)
            self.view.name = self.name
            layout.addWidget(self.view)
            self.view.show()
