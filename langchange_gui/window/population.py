"""The Population workspace: settings at the left, and the tabs of views."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QWidget

from langchange_gui.panels.distribution import DistributionPanel
from langchange_gui.panels.learner import LearnerPanel
from langchange_gui.panels.population import PopulationPanel
from langchange_gui.panels.rates import RatesPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.tabs import Tabs
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import column, holding


class PopulationWorkspace(QSplitter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False)
        self.learner = LearnerPanel(workspace)
        self.population = PopulationPanel(workspace)
        self.distribution = DistributionPanel(workspace)
        self.rates = RatesPanel(workspace)
        panels = column(
            self.learner, self.rates, self.population, self.distribution, None, margin=8, spacing=10
        )
        self._panels = holding(panels)
        self.settings = QScrollArea(widgetResizable=True)
        self.settings.setFrameShape(QFrame.Shape.NoFrame)
        self.settings.setWidget(self._panels)
        self.settings.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.settings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.settings.setMinimumWidth(self._least_width())
        self._panels.installEventFilter(self)
        self.tabs = Tabs(workspace)
        self.addWidget(self.settings)
        self.addWidget(self.tabs)
        self.setStretchFactor(1, 1)

    @property
    def view(self) -> View:
        return self.tabs.view

    def take_keyboard(self) -> None:
        self.tabs.setFocus()

    def reset_layout(self) -> None:
        self.setSizes([self.settings.minimumWidth(), 10_000])

    def _least_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("0") * 41

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The settings scroll only up and down, so they must always have room across."""
        if event.type() == QEvent.Type.LayoutRequest and isinstance(watched, QWidget):
            needed = watched.minimumSizeHint().width() + self.settings.verticalScrollBar().sizeHint().width()
            self.settings.setMinimumWidth(max(needed, self._least_width()))
        return False
