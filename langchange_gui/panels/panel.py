"""What the settings panels have in common."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Part, column, label
from langchange_gui.widgets.forms import Control


class Panel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.document.opened.connect(self._fold_up)
        workspace.document.changed.connect(self._follow)
        workspace.varied_changed.connect(self._follow)

    def arrange(self, title: str, *parts: Part) -> None:
        self.setLayout(column(label(title, bold=True), *parts))
        self.refresh()

    def _follow(self) -> None:
        """A panel in another workspace catches up when it is next seen, so that it slows no edit."""
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.refresh()

    def _fold_up(self) -> None:
        """Those that the new study uses open again."""
        for fold in self.findChildren(Fold):
            fold.heading.setChecked(False)
            fold.set_in_use(False)

    def refresh(self) -> None:
        for control in self.findChildren(Control):
            control.refresh()
