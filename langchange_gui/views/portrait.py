"""The phase portrait."""

from PySide6.QtCore import QTimer

from langchange_gui.catalogue import ViewRecord
from langchange_gui.charts.marks import percent
from langchange_gui.reports import Report
from langchange_gui.reports.portrait import LongTerm, SliceReport, long_term, portrait, with_long_term
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.slice_options import PATH, SliceOptions
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import Flow, holding, small_button
from langchange_gui.widgets.forms import control
from model.settings import mix_of, shares_of
from model.study.edits import start_everyone


class PortraitView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.slice = SliceOptions(workspace)
        self.adopt = small_button(
            "Make it the study's start", self._adopt, "Start the study where you last clicked."
        )
        self.clear = small_button(
            "Clear", workspace.clear_launched, "Clear the trajectories that you launched."
        )
        self.starts = control(workspace, *PATH, "spread"), control(workspace, *PATH, "starts", compact=True)
        more = holding(Flow(*self.starts, self.adopt, self.clear))
        more.setProperty("lecture", False)
        self.arrange(self.slice.widgets, more)
        self.plot.clicked.connect(self._launch)
        # The search waits for a pause, so that it does not slow a drag.
        self._search, self._searched = Job(workspace.runner, self), object()
        self._search.changed.connect(self._show)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self._find_equilibria)

    def _find_equilibria(self) -> None:
        study = self.workspace.study.part()
        if self.isVisible():
            self._search.request(study, lambda: long_term(study))

    def additions(self) -> object:
        return self._search.result if self._search.current and self.job.current else None

    def finished(self, report: Report) -> Report:
        found = self.additions()
        if isinstance(found, LongTerm) and isinstance(report, SliceReport):
            return with_long_term(report, self.workspace.study.space, found)
        return report

    def update_options(self) -> None:
        self.slice.refresh()
        if self._searched != (study := self.workspace.study.part()):
            self._searched = study
            self._search.clear()
        if self._search.state == "idle":
            self._pause.start()
        for each in (self.adopt, self.clear):
            each.setEnabled(bool(self.workspace.launched))

    def request(self) -> Request:
        study, launched = self.workspace.study.part("view.portrait"), self.workspace.launched
        return (study, launched), lambda: portrait(study, launched)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, SliceReport)
        plane, space, launched = report.plane, self.workspace.study.space, self.workspace.launched
        for each in self.starts:
            each.setVisible(not plane.is_line)
        first = "Click to launch a trajectory."
        if launched:
            shares = plane.group_shares(shares_of(launched[-1], space))
            parts = (f"{percent(share)} {name}" for share, name in zip(shares, plane.labels, strict=True))
            first = f"Launched from {'; '.join(parts)}."
        how = "A click shares each group, and the rest, evenly among its grammars"
        how += ", and makes the two axes independent." if len(plane.corners) == 4 else "."
        if plane.is_line:
            reading = f"Where the curve is above the line, {plane.labels[plane.axis]} gains; below, it loses."
            how = reading if space.size <= 2 else f"{reading} {how}"
        self.summary.setText(f"{first} {how}")

    def _launch(self, x: float, y: float) -> None:
        if (report := self.report_as(SliceReport)) is None:
            return
        shares = report.population_at(x, y, margin=0.04)
        if shares is None:
            self.summary.setText("No population lies there: click inside the outline.")
        else:
            self.workspace.launch(mix_of(shares, self.workspace.study.space))

    def _adopt(self) -> None:
        start = self.workspace.launched[-1]
        self.workspace.document.edit(
            "Start from the launched population", lambda study: start_everyone(study, start)
        )
