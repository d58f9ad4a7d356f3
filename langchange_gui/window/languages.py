"""The Languages workspace: the editor, beside a small trajectory that follows every edit."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QSplitter, QWidget

from langchange_gui.catalogue import VIEWS
from langchange_gui.editor.editor import Editor
from langchange_gui.panels.rates import RatesPanel
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.trajectory import TrajectoryView
from langchange_gui.views.view import Remedy
from langchange_gui.widgets.basics import Flow, Part, column, holding


class Preview(TrajectoryView):
    """The trajectory, with only its first option: what the curves stand for."""

    def arrange(self, options: list[QWidget], *below: Part, above: Part = None) -> None:
        unused = holding(Flow(*options[1:]))
        unused.setParent(self)
        unused.hide()
        super().arrange(options[:1])
        self.plot.canvas.setMaximumHeight(self.fontMetrics().height() * 23)  # about as tall as it is wide

    def invitation(self) -> tuple[str, Remedy | None] | None:
        if self.workspace.study.space.sentences:
            return None
        return "The trajectory appears here once there is a sentence.", None


class _Shelf(QScrollArea):
    """As tall as its contents, until they would crowd what is above, and then it scrolls."""

    def __init__(self, contents: QWidget) -> None:
        super().__init__(widgetResizable=True)
        self._contents = holding(column(contents, None, margin=6))
        self.setWidget(self._contents)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def sizeHint(self) -> QSize:
        return self._contents.sizeHint().boundedTo(QSize(10_000, self.fontMetrics().height() * 16))

    def minimumSizeHint(self) -> QSize:
        bar = self.verticalScrollBar().sizeHint().width()
        return QSize(self._contents.minimumSizeHint().width() + bar, min(self.sizeHint().height(), 90))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class Languages(QSplitter):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(childrenCollapsible=False)
        self.editor = Editor(workspace)
        self.view = Preview(workspace, VIEWS["trajectory"])
        self.rates = RatesPanel(workspace)
        beside = column(self.view, _Shelf(self.rates), None, spacing=0)
        self.addWidget(self.editor)
        self.addWidget(holding(beside))
        self.setStretchFactor(0, 1)
        self.reset_layout()

    def reset_layout(self) -> None:
        self.setSizes([10_000, self.fontMetrics().horizontalAdvance("0") * 42])

    def take_keyboard(self) -> None:
        self.editor.take_keyboard()
