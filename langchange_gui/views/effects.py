"""What matters most to an outcome, and where it tips."""

import math

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link, Report
from langchange_gui.reports.effect_charts import tipping_chart
from langchange_gui.reports.effect_words import details, name_of, tipping_value
from langchange_gui.reports.effects import EffectsReport
from langchange_gui.reports.setting_values import rounded, said
from langchange_gui.state.sweeps import showing_sweep_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.outcome import GenerationChooser, OutcomeChooser
from langchange_gui.views.ranking import RankingView
from langchange_gui.widgets.basics import button, label, small_button
from langchange_gui.widgets.forms import change_label
from model import StudyError
from model.analyses.effects import Lever, Tipping, tipping_point
from model.analyses.effects.survey import Group, Survey
from model.study.paths import describe


class EffectsView(RankingView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record, is_tall=False)
        self._survey: Survey | None = None
        self._clicked: tuple[str, float] | None = None  # a setting's path, and a value picked on its chart
        self._value: float | None = None  # that Try would give it
        self.outcome, self.generation = OutcomeChooser(workspace), GenerationChooser(workspace)
        hint = (
            "By the end the change is all but over, so every effect is small. Ask about its middle instead."
        )
        self.mid_change = small_button("", self._ask_mid_change, hint)
        self.trial = button("Try", self._try, "Give it this value. Click the chart to pick another.")
        self.sweep = button("Sweep this", self._sweep, "Compare whole runs at several of its values.")
        self.theories = button("Other theories", self._amend, "What if other grammars had this sentence?")
        self.detail.clicked.connect(self._pick)
        self.offer(self.trial, self.sweep, self.theories)
        self.arrange_under([label("Effects on"), self.outcome, self.generation, self.mid_change])
        self.mid_change.hide()

    def update_options(self) -> None:
        self.outcome.refresh()
        self.generation.refresh()

    def show_report(self, report: Report) -> None:
        assert isinstance(report, EffectsReport)
        self._survey = report.survey
        self.mid_change.setVisible(report.mid_change is not None)
        self.mid_change.setText(f"Ask mid-change, in generation {report.mid_change}")
        super().show_report(report)

    def forget(self) -> None:
        super().forget()
        self._survey = self._clicked = None

    def _selection(self) -> tuple[Survey, Group, int] | None:
        if self._survey is None or self.list.place is None or not self.up_to_date:
            return None
        group, rank = self.list.place
        return self._survey, self._survey.groups[group], rank

    def request_detail(self) -> None:
        if (selection := self._selection()) is None:
            return
        found, group, rank = selection
        lever, effect = group.lever(rank), group.effect(rank)
        is_first = not rank and found.stage != "done"  # which the survey is about to search
        if lever.setting.path in found.tippings or is_first:
            self.detail_job.clear()
        else:
            key = found.study, lever.setting.path
            self.detail_job.request(key, lambda: tipping_point(lever, found.observable, effect))

    def _tipping(self, found: Survey, lever: Lever) -> Tipping | None:
        own: Tipping | None = self.detail_job.result if self.detail_job.current else None
        if own is not None and own.lever.setting.path == lever.setting.path:
            return own
        return found.tippings.get(lever.setting.path)

    def show_detail(self) -> None:
        if (selection := self._selection()) is None:
            return
        found, group, rank = selection
        lever = group.lever(rank)
        point = self._tipping(found, lever)
        if self._clicked and self._clicked[0] == lever.setting.path:
            self._value = self._clicked[1]
        else:
            self._value = tipping_value(point) if point else None
        self.heading.setText(name_of(group, rank))
        self.account.setText(details(group, rank, point))
        self.detail.show_chart(tipping_chart(point, found.share, self._value) if point else None)
        self.trial.setEnabled(self._value not in (None, lever.value))
        self.trial.setText(
            "Try a value" if self._value is None else f"Try {said(lever.setting, self._value)}"
        )
        self.theories.setVisible(group.kind == "sentences")
        if isinstance(self.detail_job.error, StudyError):
            self.problem.report(self.detail_job.error.cause)

    def _pick(self, x: float, y: float) -> None:
        if (selection := self._selection()) is None or (chart := self.detail.chart) is None:
            return
        lever = selection[1].lever(selection[2])
        low, high = map(lever.value_at, lever.ends)
        value = min(max(math.pow(10, x) if chart.x.form == "log" else x, low), high)
        self._clicked = lever.setting.path, rounded(lever.setting, value)
        self.show_detail()

    def _try(self) -> None:
        if (selection := self._selection()) is None or (value := self._value) is None:
            return
        setting = selection[1].lever(selection[2]).setting
        self.list.hold()
        self._clicked = None
        self.edit(change_label(setting.title), lambda study: Lever(describe(study, setting.keys)).at(value))

    def _sweep(self) -> None:
        if selection := self._selection():
            path = selection[1].lever(selection[2]).setting.path
            if self.edit("Sweep a setting", lambda study: showing_sweep_of(study, path)):
                self.workspace.open(Link("sweep"))

    def _amend(self) -> None:
        if selection := self._selection():
            self.workspace.open(Link("theories", (("view.amend", (name_of(*selection[1:]),)),)))

    def _ask_mid_change(self) -> None:
        if (report := self.report_as(EffectsReport)) and report.mid_change is not None:
            self.generation.choose(report.mid_change)
