"""What every control of one setting does."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Part, Problem, column, holding, label, tip
from langchange_gui.widgets.setting_menu import offer_menu
from model import Study, StudyError
from model.errors import Place
from model.settings.traits import Overridden
from model.study.paths import Setting, describe
from model.study.phases import overridden, replacing_event


def change_label(title: str) -> str:
    """The name of the undo step that a control makes."""
    return f"Change “{title}”"


class Control(QWidget):
    """Shows one setting of the open study, and changes it. While it can do nothing, it says why."""

    def __init__(self, workspace: Workspace, setting: Setting) -> None:
        super().__init__()
        self.workspace, self.path, self.declaration = workspace, setting.keys, setting.declaration
        self.title = setting.label
        self.problem, self.reason = Problem(), label(wrap=True, muted=True)
        self._body = QWidget()
        self._refused: tuple[object, str] | None = None  # the value that stayed, and why
        self.setObjectName(setting.path)
        self.setToolTip(tip(f"{setting.help or self.title}\nIn a study's file: {setting.path}"))
        self._has_rule = any(level.declaration.trait(Overridden) for level in setting.levels)
        self._read: tuple[Study, Any] | None = None  # a study, and this setting's value in it
        self._refreshed: Study | None = None
        workspace.run.changed.connect(self._show_problem)
        workspace.document.opened.connect(self._forget)

    def arrange(self, *parts: Part, spacing: int = 4) -> None:
        self._body = holding(column(*parts, spacing=spacing))
        self.setLayout(column(self._body, self.reason, self.problem, spacing=0))
        self.reason.hide()

    @property
    def value(self) -> Any:
        study = self.workspace.study
        if self._read is None or not self._is_untouched(self._read[0]):
            self._read = study, describe(study, self.path).value
        return self._read[1]

    def _is_untouched(self, since: Study) -> bool:
        study, section = self.workspace.study, self.path[0]
        return study.space is since.space and getattr(study, section) is getattr(since, section)

    def follow(self) -> None:
        """Refresh, unless the edits since the last time cannot have changed what it shows."""
        last = self._refreshed
        may_be_overridden = self._has_rule or self.workspace.study.events or (last and last.events)
        if last is None or may_be_overridden or not self._is_untouched(last):
            self.refresh()

    def offer_menu(self, at: QPoint) -> None:
        has_default = self.declaration.info is not None and not self.declaration.required
        offer_menu(self, self.workspace, self.path, at, self._reset if has_default else None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.offer_menu(event.globalPos())

    def _show_override(self) -> None:
        reason, rule = self.workspace.overridden(self.path), self.declaration.trait(Overridden)
        self._body.setEnabled(reason is None)
        self.reason.setText(reason or "")
        self.reason.setVisible(reason is not None)
        if rule and rule.hidden and self.parentWidget():
            study = self.workspace.study
            self.setHidden(bool(overridden(study, self.path)) and not replacing_event(study, self.path))

    def refresh(self) -> None:
        self._refreshed = self.workspace.study
        if self._refused and self._refused[0] != self.value:
            self._refused = None
        self._show_override()
        self._show_problem()

    def change(self, value: object | Callable[[], object], path: Place | None = None) -> None:
        self._refused = None
        try:
            given = value() if callable(value) else value
            self.write(change_label(self.title), path or self.path, given)
        except StudyError as error:
            self._refused = (self.value, error.cause)
        self.refresh()

    def write(self, step: str, path: Place, value: object) -> None:
        """Make the edit, or raise StudyError."""
        self.workspace.document.set(step, path, value)

    def _forget(self) -> None:
        self._refused = None

    def _reset(self) -> None:
        self.change(None)

    def _show_problem(self) -> None:
        error = self.workspace.run.error if self.workspace.study.space.sentences else None
        if self._refused:
            self.problem.report(self._refused[1])
        elif isinstance(error, StudyError) and error.place[: len(self.path)] == self.path:
            self.problem.report(error.cause)
        else:
            self.problem.report(None)
