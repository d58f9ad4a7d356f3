"""The Languages workspace: the editor, beside a small trajectory that follows every edit."""

from PySide6.QtWidgets import QSplitter, QWidget

from langchange_gui.editor.editor import Editor
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.trajectory import TrajectoryTab
from langchange_gui.views.view import Remedy
from langchange_gui.widgets.basics import Flow, Part, column, holding


class Preview(TrajectoryTab):
    """The trajectory, with only its first option: what the curves stand for."""

    name = "trajectory"

    def arrange(self, options: list[QWidget], *below: Part, above: Part = None) -> None:
        unused = holding(Flow(*options[1:]))
        unused.setParent(self)
        unused.hide()
        super().arrange(options[:1])

    def invitation(self) -> tuple[str, Remedy | None] | None:
        if self.workspace.study.space.sentences:
            return None
        return "The trajectory appears here once there is a sentence.", None


class Languages(QSplitter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False)
        self.editor = Editor(workspace)
        self.view = Preview(workspace)
        self.view.setMaximumHeight(self.fontMetrics().height() * 36)
        beside = column(self.view, None, spacing=0)
        beside.setStretch(0, 100)
        self.addWidget(self.editor)
        self.addWidget(holding(beside))
        self.setStretchFactor(0, 1)
        self.reset_layout()

    def reset_layout(self) -> None:
        self.setSizes([10_000, self.fontMetrics().horizontalAdvance("0") * 42])

    def take_keyboard(self) -> None:
        self.editor.take_keyboard()
