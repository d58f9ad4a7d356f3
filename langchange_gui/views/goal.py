"""Stating a goal to work backward from."""

from functools import partial

from PySide6.QtWidgets import QWidget

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.observe_dialog import ObserveDialog
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import Flow, button, holding, label, row
from langchange_gui.widgets.forms import control
from langchange_gui.widgets.settings import SettingPicker
from model import observables
from model.history.goals import observed
from model.study.numeric import live_settings
from model.study.paths import keys_of

_PATH = ("history", "goal")


class GoalOptions(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.what, self.setting = (
            button("", self._observe, "Choose what the goal is about."),
            SettingPicker("Setting to search"),
        )
        self.setting.chosen.connect(
            partial(workspace.document.set, "Search another setting", (*_PATH, "setting"))
        )
        parts = [control(workspace, *_PATH, name, compact=True) for name in ("side", "share", "generation")]
        self.setLayout(
            Flow(
                holding(row(label("Goal:"), self.what)),
                *parts,
                holding(row(label("by changing"), self.setting)),
            )
        )

    def refresh(self) -> None:
        study = self._workspace.study
        self.what.setText(observables.described(study.space, observed(study))[:44].replace("&", "&&") + "…")
        self.setting.show_settings(
            study, [each.path for each in live_settings(study)], study.history.goal.setting
        )

    def _observe(self) -> None:
        study = self._workspace.study
        dialog = ObserveDialog(self, study.space, {"": observed(study)})
        if dialog.exec():
            self._workspace.document.set("Change the goal", (*_PATH, "observe"), dialog.chosen[""])
        dialog.deleteLater()


class GoalView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.goal = GoalOptions(workspace)
        self.arrange([], above=self.goal)

    def update_options(self) -> None:
        self.goal.refresh()

    def varied(self) -> dict[tuple[str, ...], str]:
        searched = keys_of(self.workspace.study.history.goal.setting)
        return {
            searched: "Set by the search for the goal.",
            ("population", "generations"): "Set by the goal.",
        }
