"""Stating a goal, and working backward to the values of a setting that reach it."""

from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.goal import GoalReport
from langchange_gui.reports.setting_values import said
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.outcome import OutcomeChooser
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import button, holding, label, row
from langchange_gui.widgets.forms import Number, change_label, control
from langchange_gui.widgets.settings import SettingPicker
from model.study.numeric import live_settings
from model.study.overrides import with_values
from model.study.paths import keys_of

_GOAL = ("history", "goal")


class GoalView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.outcome = OutcomeChooser(workspace)
        self.setting = SettingPicker("Setting to search")
        self.setting.chosen.connect(
            partial(workspace.document.set, "Search another setting", (*_GOAL, "setting"))
        )
        self.trial = button("", self._try, "Give the setting the nearest value that reaches the goal.")
        parts = [control(workspace, *_GOAL, name, compact=True) for name in ("side", "share", "generation")]
        for part in parts:
            if isinstance(part, Number):
                part.slider.hide()  # so that the line reads as a sentence
        question = holding(row(label("what must"), self.setting, label("be?")))
        self.arrange([label("For the share of"), self.outcome, *parts, question, self.trial])
        self.trial.hide()

    def update_options(self) -> None:
        study = self.workspace.study
        self.outcome.refresh()
        paths = [each.path for each in live_settings(study)]
        self.setting.show_settings(study, paths, study.history.goal.setting)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, GoalReport)
        self.trial.setVisible(report.suggestion is not None)
        if report.suggestion is not None:
            self.trial.setText(f"Try {said(report.setting, report.suggestion)}")

    def _try(self) -> None:
        report = self.report_as(GoalReport)
        if report is None or (value := report.suggestion) is None:
            return
        step = change_label(report.setting.title)
        self.workspace.document.edit(step, lambda study: with_values(study, [report.setting.path], [value]))

    def varied(self) -> dict[tuple[str, ...], str]:
        searched = keys_of(self.workspace.study.history.goal.setting)
        return {
            searched: "Set by the search for the goal.",
            ("population", "generations"): "Set by the goal.",
        }
