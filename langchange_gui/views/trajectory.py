"""The shares over time."""

from dataclasses import replace

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.reports.curves import draws_all
from langchange_gui.reports.scenario_curves import ScenarioKey, hidden_key
from langchange_gui.reports.series import observable_of, titles_of
from langchange_gui.reports.time_axis import calendar_of
from langchange_gui.reports.trajectory import trajectory
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.run_view import RunView
from langchange_gui.views.trajectory_edits import PlotEditor, run_again_button
from langchange_gui.views.view import Request
from langchange_gui.widgets.basics import Picker, button, tip
from langchange_gui.widgets.community_picker import CommunityPicker
from langchange_gui.widgets.forms import control
from model import Run, Study, with_settings
from model.study.view import Observable

_PATH = ("view", "trajectory")


class TrajectoryView(RunView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self._style = control(workspace, *_PATH, "style")
        self.adding = Picker("Add a curve")
        self.adding.picked.connect(self._add)
        self.keep = button("Keep as scenario", workspace.scenarios.keep)
        self._offered: object = None
        self.community = CommunityPicker()
        self.community.chosen.connect(self._choose_community)
        self._histories = control(workspace, *_PATH, "histories", compact=True)
        self.again = run_again_button(workspace)
        by = control(workspace, *_PATH, "by")
        self.arrange([by, self._style, self.community, self.adding, self._histories, self.again, self.keep])
        self._editor = PlotEditor(self)
        self.plot.clicked.connect(self._move_cursor)
        self.plot.legend.toggled.connect(self._toggle)

    def update_options(self) -> None:
        study = self.workspace.study
        by = study.view.trajectory.by
        labels = titles_of(study.space, by)
        self._style.setVisible(by != "parameter")
        self.adding.setVisible(not draws_all(len(labels), by))
        if labels != self._offered:
            self._offered = labels
            self.adding.offer(["Add a curve…", *labels], 0)
        self.community.setVisible(bool(study.communities))
        self.community.show_choice(study.communities, study.view.trajectory.community)
        is_ensemble = self.workspace.overridden(("population", "replicates")) is None
        is_stacked = study.view.trajectory.style == "stacked" and by != "parameter"
        self._histories.setVisible(is_ensemble and by in ("grammar", "parameter") and not is_stacked)
        self.again.setVisible(self.workspace.overridden(("seed",)) is None)
        obstacle = self.workspace.scenarios.why_not_keep()
        self.keep.setEnabled(obstacle is None)
        self.keep.setToolTip(
            tip(obstacle or "Keep these curves, dashed, and their settings, to compare with.")
        )

    def running(self) -> list[Job]:
        scenarios = self.workspace.scenarios.shown_jobs()
        return [*super().running(), *(job for job in scenarios if job.state == "running")]

    def additions(self) -> object:
        return self.workspace.study.view.scenarios.hidden, self.workspace.scenarios.missing()

    def finished(self, report: Report) -> Report:
        """With a key in the legend for each hidden scenario, and a caution for each that has no run."""
        report = replace(report, cautions=[*report.cautions, *self.workspace.scenarios.missing()])
        hidden = self.workspace.study.view.scenarios.hidden
        if not hidden or report.chart is None:
            return report
        chart = replace(report.chart, marks=[*report.chart.marks, *map(hidden_key, hidden)])
        return replace(report, chart=chart)

    def request_for(self, run: Run) -> Request:
        study = self.workspace.study
        view, scenarios = study.view.trajectory, self.workspace.scenarios.shown()
        key = run, view, scenarios, study.history
        return key, lambda: trajectory(run, view, scenarios, calendar=calendar_of(study))

    def _move_cursor(self, x: float) -> None:
        if self.plot.chart is not None and self.plot.chart.x.time is not None:
            self.workspace.cursor.stop_at(round(self.plot.chart.x.time.generation(x)))

    def _choose_community(self, name: str | None) -> None:
        self.workspace.document.set("Show a community", (*_PATH, "community"), name)

    def _toggle(self, curve: Observable | ScenarioKey) -> None:
        if not self.up_to_date:  # the curve may be of a grammar that is no longer there
            return
        if isinstance(curve, ScenarioKey):
            self.workspace.scenarios.show(
                curve.name, curve.name in self.workspace.study.view.scenarios.hidden
            )
            return
        hidden = self.workspace.study.view.trajectory.hidden
        toggled = [each for each in hidden if each != curve] if curve in hidden else [*hidden, curve]
        self.workspace.document.set("Hide or show a curve", (*_PATH, "hidden"), toggled)

    def _add(self, position: int) -> None:
        def added(study: Study) -> Study:
            view = study.view.trajectory
            curve = observable_of(study.space, view.by, position - 1)
            shown = list(dict.fromkeys([*view.shown, curve]))
            hidden = [each for each in view.hidden if each != curve]
            return with_settings(study, [((*_PATH, "shown"), shown), ((*_PATH, "hidden"), hidden)])

        if position:
            self.workspace.document.edit("Add a curve", added)
            self.adding.setCurrentIndex(0)
