"""The panels of settings, which stand at the left of the views."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from langchange_gui.panels.distribution import DistributionPanel
from langchange_gui.panels.learner import LearnerPanel
from langchange_gui.panels.population import PopulationPanel
from langchange_gui.panels.rates import RatesPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import column, holding


class SettingsColumn(QScrollArea):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(widgetResizable=True)
        self.learner = LearnerPanel(workspace)
        self.population = PopulationPanel(workspace)
        self.distribution = DistributionPanel(workspace)
        self.rates = RatesPanel(workspace)
        panels = column(
            self.learner, self.rates, self.population, self.distribution, None, margin=8, spacing=10
        )
        self._panels = holding(panels)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidget(self._panels)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(self._least_width())

    def _least_width(self) -> int:
        return self.fontMetrics().horizontalAdvance("0") * 41

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The settings scroll only up and down, so they must always have room across."""
        if (
            event.type() == QEvent.Type.LayoutRequest
            and watched is self.widget()
            and isinstance(watched, QWidget)
        ):
            needed = watched.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
            self.setMinimumWidth(max(needed, self._least_width()))
        return super().eventFilter(watched, event)
