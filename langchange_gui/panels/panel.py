"""What the settings panels have in common."""

from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Part, column, label
from langchange_gui.widgets.forms import Control


class Panel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.document.changed.connect(self.refresh)

    def arrange(self, title: str, *parts: Part) -> None:
        self.setLayout(column(label(title, bold=True), *parts))
        self.refresh()

    def refresh(self) -> None:
        for control in self.findChildren(Control):
            control.refresh()
