"""Equilibria, and the Lyapunov exponent on request."""

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports.equilibria import EquilibriaReport, lyapunov
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import button, label
from model.settings import mix_of


class EquilibriaView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.exponent, self._asked = Job(workspace.runner, self), object()
        self.exponent.changed.connect(self._show_exponent)
        self.chaos = button(
            "Test for chaos", self._ask, "Compute the largest Lyapunov exponent of the study's run."
        )
        self.adopt = button(
            "Start at the selected one", self._adopt, "First select an equilibrium in the table."
        )
        self.verdict = label(wrap=True)
        self.arrange([self.adopt, self.chaos], self.verdict)
        self.aside_sheet.selectionModel().currentChanged.connect(self.update_options)
        self.aside.modelReset.connect(self.update_options)
        self._show_exponent()

    def update_options(self) -> None:
        self.adopt.setEnabled(
            self.aside_sheet.currentIndex().isValid() and not self.workspace.study.communities
        )
        if self._asked != self.workspace.study.part() and self.exponent.state != "idle":
            self.exponent.clear()

    def _ask(self) -> None:
        self._asked = study = self.workspace.study.part()
        self.exponent.clear()
        self.exponent.request(self._asked, lambda: lyapunov(study))

    def _show_exponent(self) -> None:
        job = self.exponent
        if job.current:
            self.verdict.setText(job.result.summary)
        else:
            self.verdict.setText(self.explained(job.error) if job.error else "")
        self.verdict.setVisible(bool(self.verdict.text()))

    def _adopt(self) -> None:
        if report := self.report_as(EquilibriaReport):
            shares = report.search.found[self.aside_sheet.currentIndex().row()].orbit[0, 0]
            self.workspace.document.set(
                "Start at an equilibrium", "population.start", mix_of(shares, self.workspace.study.space)
            )
