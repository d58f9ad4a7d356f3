"""What the settings panels have in common."""

from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Part, column, label
from langchange_gui.widgets.forms import Control


class Panel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.document.opened.connect(self._fold_up)
        workspace.document.changed.connect(self.refresh)
        workspace.varied_changed.connect(self.refresh)

    def arrange(self, title: str, *parts: Part) -> None:
        self.setLayout(column(label(title, bold=True), *parts))
        self.refresh()

    def _fold_up(self) -> None:
        """Those that the new study uses open again."""
        for fold in self.findChildren(Fold):
            fold.heading.setChecked(False)
            fold.set_in_use(False)

    def refresh(self) -> None:
        for control in self.findChildren(Control):
            control.refresh()
