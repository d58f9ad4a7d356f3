"""Stating a goal, and working backward to the values of a setting that reach it."""

from functools import partial
from typing import Any

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.goal import GoalReport
from langchange_gui.reports.setting_values import said
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.outcome import OutcomeChooser
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import Flow, button, holding, label, row
from langchange_gui.widgets.fitting import fitted
from langchange_gui.widgets.forms import Choice, Control, Number, change_label
from langchange_gui.widgets.settings import SettingPicker
from model import Study, with_setting
from model.history.goal_proposals import is_stated, stating
from model.study.history import Goal
from model.study.numeric import live_settings
from model.study.overrides import with_values
from model.study.paths import describe, find, keys_of

_GOAL = ("history", "goal")
_OFFERS = 3  # buttons for other settings
_WIDEST = 260  # pixels, of the words on each


class _Part(Control):
    """Shows a part of the goal that is on show, which may only be proposed. Changing it states the whole."""

    view: "GoalView"

    @property
    def value(self) -> Any:
        return getattr(self.view.goal, self.path[-1])

    def write(self, step: str, path: object, value: object) -> None:
        self.view.state(self.path[-1], value, step)


class _Side(_Part, Choice):
    pass


class _Amount(_Part, Number):
    pass


class GoalView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._last: GoalReport | None = None
        self.outcome = OutcomeChooser(workspace)
        self.setting = SettingPicker("Setting to search")
        self.setting.chosen.connect(self._search)
        self.trial = button("", self._try, "Give it the nearest value that clearly reaches the goal.")
        side, *amounts = (describe(workspace.study, (*_GOAL, key)) for key in ("side", "share", "generation"))
        self.parts: list[_Part] = [_Side(workspace, side)]
        for setting in amounts:
            self.parts.append(amount := _Amount(workspace, setting, compact=True))
            amount.slider.hide()  # so that the line reads as a sentence
        for part in self.parts:
            part.view = self
        hint = "This setting can reach the goal. Find the values that do."
        self.offers = [button("", partial(self._take_offer, k), hint) for k in range(_OFFERS)]
        self._offered = holding(Flow(label("Search instead:"), *self.offers))
        question = holding(row(label("what must"), self.setting, label("be?")))
        self.arrange(
            [label("For the share of"), self.outcome, *self.parts, question, self.trial], self._offered
        )
        self.trial.hide()
        self._offered.hide()

    @property
    def goal(self) -> Goal:
        """The study's own, or else the last that was proposed."""
        study = self.workspace.study
        if is_stated(study) or self._last is None:
            return study.history.goal
        proposed = self._last.wanted
        if find(study, keys_of(proposed.setting)) is None:  # an edit has removed it
            return proposed.model_copy(update={"setting": study.history.goal.setting})
        return proposed

    def state(self, key: str, value: object, step: str) -> None:
        """Make the goal on show the study's own, with one part changed."""

        def changed(study: Study) -> Study:
            stated = with_setting(stating(study, self.goal), (*_GOAL, key), value)
            return stating(stated, stated.history.goal)

        self.workspace.document.edit(step, changed)

    def _search(self, path: str) -> None:
        self.state("setting", path, "Search another setting")

    def update_options(self) -> None:
        study = self.workspace.study
        self.outcome.refresh()
        paths = [each.path for each in live_settings(study)]
        self.setting.show_settings(study, paths, self.goal.setting)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, GoalReport)
        before, self._last = self.goal, report
        if self.goal != before:
            self.update_options()
            for part in self.parts:
                part.refresh()
        self.trial.setVisible(report.suggestion is not None)
        if report.suggestion is not None:
            self.trial.setText(f"Try {said(report.setting, report.suggestion)}")
        self._offered.setVisible(bool(report.others))
        for k, offer in enumerate(self.offers):
            offer.setVisible(k < len(report.others))
        for offer, setting in zip(self.offers, report.others, strict=False):
            offer.setText(fitted(setting.title, self.fontMetrics(), _WIDEST).replace("&", "&&"))

    def forget(self) -> None:
        super().forget()
        self._last = None
        self.trial.hide()
        self._offered.hide()

    def _take_offer(self, position: int) -> None:
        if (report := self.report_as(GoalReport)) and position < len(report.others):
            self._search(report.others[position].path)

    def _try(self) -> None:
        report = self.report_as(GoalReport)
        if report is None or (value := report.suggestion) is None:
            return

        def tried(study: Study) -> Study:
            return with_values(stating(study, report.wanted), [report.setting.path], [value])

        if self.workspace.document.edit(change_label(report.setting.title), tried):
            self.workspace.setting_wanted.emit(report.setting.keys)

    def varied(self) -> dict[tuple[str, ...], str]:
        study = self.workspace.study
        if not is_stated(study):  # a proposal follows every setting
            return {}
        return {
            keys_of(study.history.goal.setting): "Set by the search for the goal.",
            ("population", "generations"): "Set by the goal.",
        }
