"""Basins of attraction."""

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link
from langchange_gui.reports.basins import basins
from langchange_gui.reports.portrait import SliceReport
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.slice_options import SliceOptions
from langchange_gui.views.view import Request, View
from langchange_gui.widgets.basics import Flow, holding
from langchange_gui.widgets.forms import control
from model.settings import mix_of
from model.settings.traits import Role
from model.study.edits import start_everyone


class BasinsView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.slice = SliceOptions(workspace)
        options = [
            control(workspace, "view", "basins", name, compact=True)
            for name in ("colour", "generations", "cells")
        ]
        more = holding(Flow(*options))
        more.setProperty("lecture", False)
        self.arrange(self.slice.widgets, more)
        self.plot.clicked.connect(self._run_from)

    def update_options(self) -> None:
        self.slice.refresh()

    def request(self) -> Request:
        study = self.workspace.study
        unread = [Role.START] if study.events else [Role.START, Role.LENGTH]
        study = study.part("view.portrait", "view.basins", without=unread)
        return study, lambda: basins(study)

    def varied(self) -> dict[tuple[str, ...], str]:
        return {("population", "start"): "Set by each cell of the basins."}

    def _run_from(self, x: float, y: float) -> None:
        report = self.report_as(SliceReport)
        shares = None if report is None else report.population_at(x, y)
        if shares is not None:
            start = mix_of(shares, self.workspace.study.space)
            self.workspace.document.edit(
                "Start from a cell of the basins", lambda study: start_everyone(study, start)
            )
            self.workspace.open(Link("trajectory"))
