"""Choosing what to fit and whom to compare with, and fitting on request."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.tables import FreeModel
from langchange_gui.widgets.basics import Fold, button, column, row
from langchange_gui.widgets.cell_problem import CellProblem
from langchange_gui.widgets.questions import STUDIES, choose_to_open
from langchange_gui.widgets.settings import MenuButton, SettingPicker, add_command
from langchange_gui.widgets.sheet import Sheet
from model import Study, with_settings
from model.history.comparison import STUDY, Comparison, compare
from model.history.prediction import TIMING
from model.settings.declarations import fields_of
from model.settings.traits import Flag, Role
from model.study.history import Goal
from model.study.numeric import live_settings


def _question(study: Study) -> Study:
    """All that a fit depends on."""
    history = study.history.model_copy(update={"colour": None, "goal": Goal()})
    return study.part().model_copy(update={"history": history})


class Fit(QWidget):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.job = Job(workspace.runner, self)
        self.job.changed.connect(self.changed)
        self._answers: list[object] = []  # the questions that the job's result answers
        self.cells = FreeModel(self._document)
        self.problem = CellProblem(self.cells)
        self.sheet = Sheet("Settings to fit", self.cells)
        self.sheet.verticalHeader().hide()
        self.adding = SettingPicker("Setting to fit", "Add a setting to fit…", 16)
        self.adding.chosen.connect(self._add)
        self.remove = button("Remove", self._remove)
        self.start = button(
            "Fit", self.fit, "Fit the settings listed, and any rival theories, by maximum likelihood."
        )
        self.apply = button(
            "Apply", self._apply, "Give the study the fitted values, as one step that can be undone."
        )
        rivals = MenuButton("Rival theories", self._offer_rivals)
        self.listed = Fold(
            "Settings to fit",
            self.sheet,
            self.problem,
            row(self.adding, self.remove, None),
            beside=row(rivals, self.start, self.apply),
        )
        self.listed.heading.setChecked(True)
        self.setLayout(column(self.listed))

    @property
    def result(self) -> Comparison | None:
        return self.job.result if self.job.current else None

    @property
    def is_slow(self) -> bool:
        return bool(self._workspace.study.history.free or self._workspace.study.history.rivals)

    def refresh(self, wanted: bool) -> None:
        study = self._workspace.study
        if _question(study) not in self._answers and self.job.state != "idle":
            self.job.clear()
        if wanted and self.job.state == "idle" and not self.is_slow and study.history.rows is not None:
            self.fit()
        self.setVisible(wanted)
        if not wanted:
            return
        self.cells.refresh()
        self.sheet.fit_columns()
        self.sheet.fit_rows(3)
        paths = [each.path for each in live_settings(study) if not each.declaration.has(Flag.SAMPLING)]
        offered = [path for path in (*paths, *TIMING) if path not in study.history.free]
        self.adding.show_settings(study, offered)
        for each in (self.sheet, self.remove, self.apply):
            each.setVisible(bool(study.history.free))
        self.start.setVisible(self.is_slow)

        self.apply.setEnabled(
            self.result is not None and _question(study) == self._answers[0] and len(self._answers) == 1
        )

    def fit(self) -> None:
        study = _question(self._workspace.study)
        self._answers = [study]
        if study.history.free:
            self.listed.heading.setChecked(False)  # to leave room for the answer
        self.job.request(object(), lambda: compare(study))

    def _apply(self) -> None:
        own = self.result.model(STUDY) if self.result else None
        if own and own.study:
            now = self._workspace.study
            history = own.study.history.model_copy(
                update={"colour": now.history.colour, "goal": now.history.goal}
            )
            asides = [name for name, field in fields_of(Study).items() if field.trait(Role) is Role.ASIDE]
            fitted = own.study.model_copy(
                update={name: getattr(now, name) for name in asides} | {"history": history}
            )
            self.start.setFocus()  # Apply is about to be disabled, which would hand the keyboard to a setting
            self._answers.append(_question(fitted))
            self._document.edit("Apply the fit", lambda _: fitted)
            self.changed.emit()

    def _add(self, path: str) -> None:
        if path:
            self._document.set("Free a setting", "history.free", [*self._workspace.study.history.free, path])

    def _remove(self) -> None:
        free = self._workspace.study.history.free
        gone = [free[row] for row in self.sheet.selected_rows()] or free[-1:]
        changes: list[tuple[tuple[str, ...], object]] = [(("history", "bounds", path), None) for path in gone]
        changes.append((("history", "free"), [path for path in free if path not in gone]))
        self._document.edit("Fix a setting", lambda study: with_settings(study, changes))

    def _offer_rivals(self, menu: QMenu) -> None:
        rivals = self._workspace.study.history.rivals
        add_command(menu, "Add a saved study…", self._add_rival)
        for rival in rivals:
            kept = [each for each in rivals if each != rival]
            add_command(
                menu,
                f"Remove {Path(rival).name}",
                partial(self._document.set, "Remove a rival", "history.rivals", kept),
            )

    def _add_rival(self) -> None:
        if path := choose_to_open(self, "A rival theory", STUDIES):
            rivals = dict.fromkeys([*self._workspace.study.history.rivals, str(path)])
            self._document.set("Add a rival", "history.rivals", list(rivals))
