"""The phase portrait."""

import numpy as np
from PySide6.QtCore import QTimer

from langchange_gui.catalogue import ViewRecord
from langchange_gui.charts.marks import percent
from langchange_gui.reports import Report
from langchange_gui.reports.equilibria import with_equilibria
from langchange_gui.reports.portrait import portrait
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.slice_options import PATH, SliceOptions
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import Flow, button, holding
from langchange_gui.widgets.forms import control
from model import Study
from model.analyses.equilibria import Search, equilibria
from model.analyses.slices import Slice
from model.settings import mix_of, shares_of
from model.settings.traits import Role
from model.study.edits import start_everyone


class PortraitTab(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.slice = SliceOptions(workspace)
        self.adopt = button(
            "Make it the study's start", self._adopt, "Start the study where you last clicked."
        )
        self.clear = button("Clear launched", workspace.clear_launched)
        starts = control(workspace, *PATH, "spread"), control(workspace, *PATH, "starts", compact=True)
        self.arrange(self.slice.widgets, holding(Flow(*starts, self.adopt, self.clear)))
        self.plot.clicked.connect(self._launch)
        # The search waits for a pause, so that it does not slow a drag.
        self._search, self._searched = Job(workspace.runner, self), object()
        self._search.changed.connect(self._show)
        self._pause = QTimer(self, singleShot=True, interval=250)
        self._pause.timeout.connect(self._find_equilibria)

    def _find_equilibria(self) -> None:
        study = self._laws()
        if self.isVisible():
            self._search.request(study, lambda: equilibria(study))

    def _laws(self) -> Study:
        """What the equilibria depend on."""
        study = self.workspace.study
        return study.part(without=[] if study.events else [Role.LENGTH])

    def additions(self) -> object:
        return self._search.result if self._search.current and self.job.current else None

    def finished(self, report: Report) -> Report:
        found = self.additions()
        return (
            with_equilibria(report, self.workspace.study.space, found)
            if isinstance(found, Search)
            else report
        )

    def update_options(self) -> None:
        self.slice.refresh()
        if self._searched != (laws := self._laws()):
            self._searched = laws
            self._search.clear()
        if self._search.state == "idle":
            self._pause.start()
        for each in (self.adopt, self.clear):
            each.setEnabled(bool(self.workspace.launched))

    def request(self) -> Request:
        study, launched = self.workspace.study.part("view.portrait"), self.workspace.launched
        return (study, launched), lambda: portrait(study, launched)

    def show_report(self, report: Report) -> None:
        space, launched = self.workspace.study.space, self.workspace.launched
        how = "A click shares each group, and the rest, evenly among its grammars"
        how += ", and makes the two axes independent." if len(report.source.corners) == 4 else "."
        first = "Click to launch a trajectory."
        if launched:
            shares = report.source.group_shares(shares_of(launched[-1], space))
            parts = (
                f"{percent(share)} {name}" for share, name in zip(shares, report.source.labels, strict=True)
            )
            first = f"Launched from {'; '.join(parts)}."
        self.summary.setText(f"{first} {how}")

    def _launch(self, x: float, y: float) -> None:
        if self.job.result is None or self.job.error or not self.job.current:
            return
        plane: Slice = self.job.result.source
        point = np.array([[x, y]])
        if plane.contains(point, margin=0.04)[0]:
            self.workspace.launch(mix_of(plane.populations(point)[0], self.workspace.study.space))
        else:
            self.summary.setText("No population lies there: click inside the outline.")

    def _adopt(self) -> None:
        start = self.workspace.launched[-1]
        self.workspace.document.edit(
            "Start from the launched population", lambda study: start_everyone(study, start)
        )
