"""What a view shows in place of a result, when it does not apply to the study."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from langchange_gui.catalogue import Need
from langchange_gui.reports import Link
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Problem, button, column, label, row
from model import StudyError


class NeedNotice(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.need: Need | None = None
        self.message = label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.action = button("", self._meet)
        self._problem = Problem()
        parts = (self.message, row(None, self.action, None), self._problem)
        self.setLayout(column(None, *parts, None, margin=40, spacing=14))

    def show_need(self, need: Need | None) -> None:
        if need == self.need:
            return
        self.need = need
        self._problem.report(None)
        self.message.setText(need.message if need else "")
        self.action.setText(need.button.replace("&", "&&") if need else "")
        self.action.setVisible(bool(need and need.button))

    def _meet(self) -> None:
        if (need := self.need) is None:
            return
        try:
            self._workspace.document.edit(need.button, need.met)
        except StudyError as error:
            self._problem.report(error.cause)
            return
        if need.view:
            self._workspace.open(Link(need.view))
