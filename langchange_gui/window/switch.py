"""The switch between workspaces."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar

from langchange_gui.catalogue import WORKSPACES
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import tip


def workspace_keys(position: int) -> str:
    return f"Ctrl+{position + 1}"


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
        for position, workspace in enumerate(WORKSPACES.values()):
            self.addTab(workspace.title)
            self.setTabToolTip(position, tip(f"{workspace.question} ({workspace_keys(position)})"))

    def tabSizeHint(self, index: int) -> QSize:
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self.tabText(index)) + 24, metrics.height() + 12)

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
