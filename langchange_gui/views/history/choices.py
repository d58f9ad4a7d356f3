"""Choosing what to fit, and whom to compare with."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHeaderView, QMenu, QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.tables import FreeModel
from langchange_gui.widgets.basics import button, column, row
from langchange_gui.widgets.cell_problem import CellProblem
from langchange_gui.widgets.questions import STUDIES, choose_to_open
from langchange_gui.widgets.settings import MenuButton, SettingPicker, add_command, add_ticks
from langchange_gui.widgets.sheet import Sheet
from model import with_settings
from model.history.prediction import TIMING
from model.settings.traits import Flag
from model.study.numeric import live_settings


class FreeSettings(QWidget):
    """The settings to fit, with their bounds."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self.cells = FreeModel(self._document)
        self.problem = CellProblem(self.cells)
        self.sheet = Sheet("Settings to fit", self.cells)
        self.sheet.verticalHeader().hide()
        self.sheet.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.adding = SettingPicker("Setting to fit", "Add a setting to fit…", 16)
        self.adding.chosen.connect(self._add)
        self.remove = button("Remove", self._remove)
        self.setLayout(column(self.sheet, self.problem, row(self.adding, self.remove, None)))

    def refresh(self) -> None:
        study = self._document.study
        self.cells.refresh()
        self.sheet.fit_columns()
        self.sheet.fit_rows(4)
        paths = [each.path for each in live_settings(study) if not each.declaration.has(Flag.SAMPLING)]
        self.adding.show_settings(
            study, [path for path in (*paths, *TIMING) if path not in study.history.free]
        )
        for each in (self.sheet, self.remove):
            each.setVisible(bool(study.history.free))

    def _add(self, path: str) -> None:
        if path:
            self._document.set("Free a setting", "history.free", [*self._document.study.history.free, path])

    def _remove(self) -> None:
        free = self._document.study.history.free
        gone = [free[row] for row in self.sheet.selected_rows()] or free[-1:]
        changes: list[tuple[tuple[str, ...], object]] = [(("history", "bounds", path), None) for path in gone]
        changes.append((("history", "free"), [path for path in free if path not in gone]))
        self._document.edit("Fix a setting", lambda study: with_settings(study, changes))


class Rivals(MenuButton):
    """The study's scenarios, and other saved studies."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("Rival theories", self._offer)
        self._document = workspace.document

    def _offer(self, menu: QMenu) -> None:
        history, scenarios = self._document.study.history, list(self._document.study.scenarios)
        choose = partial(self._document.set, "Choose rival scenarios", "history.rival_scenarios")
        add_ticks(menu, scenarios, history.rival_scenarios, choose)
        if not scenarios:
            menu.addAction("Scenarios that you keep are offered here").setEnabled(False)
        menu.addSeparator()
        add_command(menu, "Add a saved study…", self._add_file)
        for rival in history.rivals:
            kept = [each for each in history.rivals if each != rival]
            remove = partial(self._document.set, "Remove a rival", "history.rivals", kept)
            add_command(menu, f"Remove {Path(rival).name}", remove)

    def _add_file(self) -> None:
        if path := choose_to_open(self, "A rival theory", STUDIES):
            rivals = dict.fromkeys([*self._document.study.history.rivals, str(path)])
            self._document.set("Add a rival", "history.rivals", list(rivals))
