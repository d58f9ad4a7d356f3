"""The few sliders of a presentation."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from langchange_gui.state.presented import can_slide, presented
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.forms import Number
from model.study.paths import Setting

_ACROSS = 3


class PresentedSliders(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.controls: list[Number] = []
        self._grid = QGridLayout(self)
        self._grid.setHorizontalSpacing(32)
        self._grid.setContentsMargins(16, 4, 16, 10)
        self._made_for: object = None
        workspace.document.opened.connect(self._rebuild)
        workspace.document.changed.connect(self._follow)
        workspace.varied_changed.connect(self._follow)
        self._rebuild()

    def _choice(self) -> object:
        """The usual few depend on the study's values, but must not change while one of them is moved."""
        study = self._workspace.study
        return study.view.presentation, study.learner.kind, study.space.grammars

    def _follow(self) -> None:
        study = self._workspace.study
        if self._choice() != self._made_for or not all(can_slide(study, each.path) for each in self.controls):
            self._rebuild()
        for control in self.controls:
            control.refresh()

    def _rebuild(self) -> None:
        for control in self.controls:
            self._grid.removeWidget(control)
            control.hide()
            control.deleteLater()
        self._made_for = self._choice()
        self.controls = [self._control(setting) for setting in presented(self._workspace.study)]
        across = 2 if len(self.controls) == 4 else _ACROSS
        for position, control in enumerate(self.controls):
            self._grid.addWidget(control, *divmod(position, across), Qt.AlignmentFlag.AlignBottom)
            control.refresh()
        for column in range(_ACROSS):
            self._grid.setColumnStretch(column, int(column < min(across, len(self.controls))))
        if self.controls:
            self.setFocusProxy(self.controls[0].slider)

    def _control(self, setting: Setting) -> Number:
        control = Number(self._workspace, setting, compact=False)
        control.caption.setText(setting.title)
        control.caption.setWordWrap(True)
        control.slider.setMinimumHeight(2 * control.slider.sizeHint().height())  # easy to hit from a lectern
        control.more.hide()
        control.setToolTip("")  # it would cover the plot
        if isinstance(value := setting.value, int | float) and value > 0:
            low, high = control.limits.usual_ends
            control.slider.limits = replace(control.limits, usual=(min(low, value), max(high, value)))
        return control
