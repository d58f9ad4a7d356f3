"""Who mislearns into what, and through which sentences."""

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.mislearning import MislearningReport, mislearning_in
from langchange_gui.reports.mislearning.rows import Choice
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.at_the_cursor import AtTheCursor
from langchange_gui.widgets.basics import button, tip
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Run, Study
from model.work import Work


class MislearningView(AtTheCursor):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.hears = SpeakersPicker("Hears", "this generation", parameters=False)
        self.hears.chosen.connect(lambda key: self.choose("Choose what is heard", hears=key, into=None))
        self.into = SpeakersPicker("acquires", "the main error or gain", parameters=False)
        self.into.chosen.connect(lambda key: self.choose("Choose what is acquired", into=key))
        self.follow = button("Follow such a child", self._open_life)
        self.follow.setToolTip(tip("Open the life of a child who hears this and acquires that."))
        self.arrange([self.community, self.history, self.hears, self.into, self.follow])
        self.plot.clicked.connect(self._select)

    def work(self, run: Run, study: Study) -> Work[Report]:
        return mislearning_in(run, study)

    def update_options(self) -> None:
        super().update_options()
        study = self.workspace.study
        self.hears.show_choice(study.space, study.view.generation.hears)
        self.into.show_choice(study.space, study.view.generation.into)

    def show_report(self, report: Report) -> None:
        super().show_report(report)
        self.follow.setEnabled(isinstance(report, MislearningReport) and report.life is not None)

    def _select(self, x: float, y: float) -> None:
        choice, space = self.plot.key_at(x, y), self.workspace.study.space
        if self.on_show(MislearningReport) and isinstance(choice, Choice):
            hears = None if choice.hears is None else space.key(choice.hears)
            self.choose("Explain other children", hears=hears, into=space.key(choice.into))

    def _open_life(self) -> None:
        report = self.on_show(MislearningReport)
        if report and report.life:
            self.workspace.open(report.life)
