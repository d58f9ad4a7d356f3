"""The phase portrait."""

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports import Report
from langchange_gui.reports.portrait import portrait
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.slice_options import PATH, SliceOptions
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import Flow, button, holding
from langchange_gui.widgets.forms import control
from model.analyses.slices import Slice
from model.settings import mix_of, shares_of


class PortraitTab(View):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.slice = SliceOptions(workspace)
        self.adopt = button(
            "Make it the study's start", self._adopt, "Start the study where you last clicked."
        )
        self.clear = button("Clear launched", workspace.clear_launched)
        starts = control(workspace, *PATH, "spread"), control(workspace, *PATH, "starts", compact=True)
        self.arrange(self.slice.widgets, holding(Flow(*starts, self.adopt, self.clear)))
        self.plot.clicked.connect(self._launch)

    def update_options(self) -> None:
        self.slice.refresh()
        for each in (self.adopt, self.clear):
            each.setEnabled(bool(self.workspace.launched))

    def request(self) -> Request:
        study, launched = self.workspace.study, self.workspace.launched
        return (study.dynamics, study.view.portrait, launched), lambda: portrait(study, launched)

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
        self.workspace.document.set("Start from the launched population", ("population", "start"), start)
