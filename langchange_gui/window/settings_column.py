"""The panels of settings, which stand at the left of the views."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from langchange_gui.panels.distribution import DistributionPanel
from langchange_gui.panels.learner import LearnerPanel
from langchange_gui.panels.population import PopulationPanel
from langchange_gui.panels.rates import RatesPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import column, holding
from langchange_gui.widgets.forms import Control
from langchange_gui.widgets.typed import reveal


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
        workspace.setting_wanted.connect(self._show_setting)

    def _show_setting(self, keys: tuple[str, ...]) -> None:
        """Bring a setting into view, and leave the keyboard where it is."""
        if not self.isVisible():
            return
        focused = self.window().focusWidget()
        if keys[:2] == ("space", "sentences"):
            self.distribution.fold.heading.setChecked(True)
            self.distribution.weights.show_sentence(keys[2])
            found: QWidget | None = self.distribution.weights.list
        elif keys[0] == "rates":
            found = self.rates
        elif keys[:2] == ("input", "tags"):
            found = self.distribution.tags
        else:
            controls = self.findChildren(Control)
            found = next((each for each in controls if keys[: len(each.path)] == each.path), None)
        if found is not None:
            reveal(found)
            QTimer.singleShot(0, found, partial(self.ensureWidgetVisible, found))  # once folds have opened
        if focused is not None:
            focused.setFocus()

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
