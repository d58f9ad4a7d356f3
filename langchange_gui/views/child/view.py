"""What the views of a listening child have in common."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import PATH, Hearing, choose
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import Banner, Part, column
from langchange_gui.widgets.forms import Control, control
from model import Study


class ChildView(View):
    """A view of children who hear one grammar, or the generation at the time cursor."""

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.hearing = Hearing(workspace)
        self.timeless = Banner()  # says why the cursor changes nothing, once it has been moved
        self._is_behind = False  # the cursor has moved on while a report was being computed
        self.job.changed.connect(self._catch_up, Qt.ConnectionType.QueuedConnection)

    def option(self, name: str) -> Control:
        """The control for one of the options in `view.learner`."""
        return control(self.workspace, *PATH, name, compact=True)

    def arrange(self, options: list[QWidget], *below: Part, above: Part = None) -> None:
        heading = self.timeless if above is None else column(self.timeless, above)
        super().arrange([*self.hearing.widgets, *options], *below, above=heading)

    def update_options(self) -> None:
        self.hearing.refresh()
        self.timeless.say("")

    def asked(self) -> Study:
        """The part of the study that the report reads."""
        return self.record.part(self.workspace.study if self.hearing.is_pure else self.workspace.viewed)

    def request(self) -> Request:
        study = self.asked()
        return study, partial(self.record.report, study)

    def cursor_moved(self) -> None:
        self.hearing.refresh()
        if self.hearing.is_pure:
            hear = partial(choose, self.workspace, "hears", "population")
            message = "This child hears one grammar, so every generation is the same to it."
            self.timeless.say(message, "accent", ("Let it hear the population", hear))
        elif self.workspace.cursor.playing and self.job.state == "running":
            self._is_behind = True  # or else a slow report would be cancelled at every step, and never seen
        else:
            self._is_behind = False
            self.job.request(*self.request())

    def _catch_up(self) -> None:
        if self._is_behind and self.job.state != "running":
            self._is_behind = False
            self.refresh()
