"""What matters most to an outcome, and where it tips."""

import math

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link, Report
from langchange_gui.reports.effect_charts import tipping_chart, tipping_report
from langchange_gui.reports.effect_words import details, name_of, outcome_words, trial_value
from langchange_gui.reports.effects import EffectsReport
from langchange_gui.reports.setting_values import rounded, said
from langchange_gui.reports.words import quoted_title
from langchange_gui.state.sweeps import showing_sweep_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.outcome import GenerationChooser, OutcomeChooser, as_asked
from langchange_gui.views.ranking import RankingView
from langchange_gui.widgets.basics import button, label, small_button
from langchange_gui.widgets.forms import change_label
from model import Study, StudyError, with_setting
from model.analyses.effects import Lever, Tipping, tipping_point
from model.analyses.effects.survey import Group, Survey
from model.study.paths import describe


class EffectsView(RankingView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record, is_tall=False)
        self._survey: Survey | None = None
        self._supplied: int | None = None  # the generation that the report took of its own accord
        self._clicked: tuple[str, float] | None = None  # a setting's path, and a value picked on its chart
        self._value: float | None = None  # that Try would give it
        self.outcome, self.generation = OutcomeChooser(workspace), GenerationChooser(workspace)
        hint = "Once a change is all but over, every effect is small. In its middle they can be told apart."
        self.other_time = small_button("", self._ask_other_time, hint)
        hint = "Give it this value, which is clearly past the tipping point. Click the chart to pick another."
        self.trial = button("Try", self._try, hint)
        self.sweep = button("Sweep this", self._sweep, "Compare whole runs at several of its values.")
        self.theories = button("Other theories", self._amend, "What if other grammars had this sentence?")
        self.detail.clicked.connect(self._pick)
        self.offer(self.trial, self.sweep, self.theories)
        self.arrange_under([label("Effects on"), self.outcome, self.generation, self.other_time])
        self.other_time.hide()

    def update_options(self) -> None:
        self.outcome.refresh()
        self.generation.refresh(self._supplied)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, EffectsReport)
        self._survey = report.survey
        self._supplied = report.survey.study.population.generations if report.is_moved else None
        self.generation.refresh(self._supplied)
        self.other_time.setVisible(report.is_moved or report.mid_change is not None)
        self.other_time.setText("Ask about the end" if report.is_moved else "Ask mid-change")
        super().show_report(report)

    def forget(self) -> None:
        super().forget()
        self._survey = self._clicked = self._supplied = None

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
            self._value = trial_value(point) if point else None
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
        found, group, rank = selection
        setting = group.lever(rank).setting

        def tried(study: Study) -> Study:
            """The question stays with its generation, or the result would not be seen."""
            asked = as_asked(study, found.study.population.generations)
            study = Lever(describe(study, setting.keys)).at(value)
            return with_setting(study, "view.what_if.generation", asked)

        self.list.hold()
        self._clicked = None
        if self.edit(change_label(setting.title), tried):
            self.workspace.setting_wanted.emit(setting.keys)

    def _sweep(self) -> None:
        if selection := self._selection():
            path = selection[1].lever(selection[2]).setting.path
            if self.edit("Sweep a setting", lambda study: showing_sweep_of(study, path)):
                self.workspace.open(Link("sweep"))

    def _amend(self) -> None:
        if selection := self._selection():
            self.workspace.open(Link("theories", (("view.amend", (name_of(*selection[1:]),)),)))

    def _ask_other_time(self) -> None:
        report, last = self.report_as(EffectsReport), self.workspace.study.population.generations
        if report is None:
            return
        if report.is_moved:
            self.generation.choose(last)
        else:
            self.generation.choose(None if self.generation.box.value() == last else report.mid_change)

    def other_figures(self) -> dict[str, Report]:
        if (selection := self._selection()) is None:
            return {}
        found, group, rank = selection
        if (point := self._tipping(found, group.lever(rank))) is None:
            return {}
        outcome = outcome_words(found.study, found.observable)
        curve = tipping_report(point, found.share, outcome, self.workspace.study.title)
        return {f"The curve of {quoted_title(name_of(group, rank))}": curve}
