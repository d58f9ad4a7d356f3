"""The choice of axes that the views of population space share."""

from functools import partial

from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.forms import control
from langchange_gui.widgets.speakers import SpeakersPicker

PATH = ("view", "portrait")


class SliceOptions:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.groups = [SpeakersPicker("Across"), SpeakersPicker("Up"), SpeakersPicker("Top", "everyone else")]
        for key, picker in zip("xyz", self.groups, strict=True):
            picker.chosen.connect(partial(workspace.document.set, "Change an axis", (*PATH, key)))
        self.widgets: list[QWidget] = [control(workspace, *PATH, "shape"), *self.groups]

    def refresh(self) -> None:
        space, view = self._workspace.study.space, self._workspace.study.view.portrait
        triangle = view.shape == "triangle"
        titles = ("Left", "Right", "Top") if triangle else ("Across", "Up", "")
        for picker, title, group in zip(self.groups, titles, (*view.groups(space), view.z), strict=True):
            picker.caption.setText(title)
            picker.show_choice(space, group)
        # One share describes two grammars, so only the choice of that share is left.
        is_line = space.size <= 2 and not triangle
        self.widgets[0].setVisible(not is_line)
        self.groups[1].setVisible(not is_line)
        self.groups[2].setVisible(triangle)
