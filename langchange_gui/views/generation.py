"""One generation: a hundred adults, what they say, and their children."""

from functools import partial

from PySide6.QtWidgets import QMenu

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports.generation import GenerationReport, generation_in
from langchange_gui.reports.generation.scene import Child
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.at_the_cursor import AtTheCursor
from langchange_gui.widgets.basics import tip
from langchange_gui.widgets.settings import MenuButton, add_command
from model import Run, Study


class GenerationView(AtTheCursor):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.follow = MenuButton("Follow a child who acquires", self._offer_children)
        self.follow.setToolTip(tip("Open the life of such a child. A click on a ribbon does the same."))
        self.arrange([self.community, self.history, self.follow])
        self.plot.clicked.connect(self._open_life)

    def work(self, run: Run, study: Study) -> GenerationReport:
        return generation_in(run, study)

    def _offer_children(self, menu: QMenu) -> None:
        self.workspace.cursor.pause()
        if report := self.on_show(GenerationReport):
            for child, words in report.children().items():
                add_command(menu, words, partial(self.workspace.open, report.life(child)))

    def _open_life(self, x: float, y: float) -> None:
        report, child = self.on_show(GenerationReport), self.plot.key_at(x, y)
        if report and isinstance(child, Child):
            self.workspace.open(report.life(child))
