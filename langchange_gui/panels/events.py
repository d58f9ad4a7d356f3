"""Events: from a given generation, a setting takes a new value."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from langchange_gui.panels.rows import NamedRow, match_rows
from langchange_gui.state.sweeps import first_rate
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Problem, column, label, row, small_button, tip
from langchange_gui.widgets.settings import SettingPicker
from model import Study, StudyError, with_setting
from model.errors import literal
from model.settings.traits import CHANGEABLE
from model.study import edits
from model.study.assignments import parse_value
from model.study.numeric import bounds_around, numeric_settings
from model.study.paths import describe
from model.study.renaming import naming, renamed_value
from model.study.society import GENERATIONS


class _EventRow(NamedRow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.title, self.problem = numbers.EntryBox("Name of the event"), Problem()
        self.generation, self.value = numbers.NumberBox("Generation", 4), numbers.NumberBox("New value", 6)
        self.setting = SettingPicker("Setting", characters=10)
        self.title.entered.connect(self._rename)
        self.generation.entered.connect(
            lambda text: self._change(lambda: {"generation": numbers.parse(text, GENERATIONS)})
        )
        self.value.entered.connect(lambda text: self._change(lambda: {"value": self._parsed(text)}))
        self.setting.chosen.connect(
            lambda path: self._change(lambda: {"path": path, "value": usual_value(workspace.study, path)})
        )
        remove = small_button(
            "✕",
            self._remove,
            "Remove the event",
        )
        second = row(self.setting, label("="), self.value)
        second.setStretch(0, 1)
        self.setLayout(
            column(row(self.title, label("from"), self.generation, remove), second, self.problem, spacing=2)
        )

    def show_event(self, study: Study, name: str, paths: list[str]) -> None:
        event = study.events[name]
        self.name = name
        self.title.show_text(name)
        limits = describe(study, ("events", name, "value")).range
        is_number = limits and type(event.value) in (int, float)
        self.value.show_text(
            numbers.spell(event.value, limits) if limits and is_number else _spelled(study, name)
        )
        self.generation.show_text(str(event.generation))
        for key, box in (("generation", self.generation), ("value", self.value)):
            reason = self._workspace.overridden(("events", name, key))
            box.setEnabled(reason is None)
            box.setToolTip(tip(reason or ""))
        self.setting.show_settings(study, paths, event.path)
        self.problem.report(None)

    def _parsed(self, text: str) -> object:
        value = describe(self._workspace.study, ("events", self.name, "value"))
        return numbers.parse(text, value.range) if value.range else parse_value(value.study, value.keys, text)

    def _change(self, parts: Callable[[], dict[str, object]]) -> None:
        try:
            event = self._workspace.study.events[self.name].model_dump() | parts()
            self._workspace.document.set("Change an event", ("events", self.name), event)
            self.problem.report(None)
        except StudyError as error:
            self.problem.report(error.cause)

    def _remove(self) -> None:
        self._workspace.document.finish_typing()
        gone = {self.name: None}
        self._workspace.document.edit(
            "Remove an event", lambda study: edits.rename_entries(study, "events", gone)
        )

    def _rename(self, new: str) -> None:
        names = {self.name: new}
        try:
            self._workspace.document.edit(
                "Rename an event", lambda study: edits.rename_entries(study, "events", names)
            )
        except StudyError as error:
            self.problem.report(error.cause)


def _spelled(study: Study, name: str) -> str:
    """A value that is not a number, as it would be typed."""
    event = study.events[name]
    value = renamed_value(study, event.path, event.value, naming(study.space))
    return value if isinstance(value, str) else literal(value)


def usual_value(study: Study, path: str) -> float:
    setting = describe(study, path)
    (low, high), limits = bounds_around(setting, 1), setting.range
    value = (low * high) ** 0.5 if limits and limits.scale == "log" and low > 0 else low + (high - low) / 10
    return round(value) if limits and limits.whole else float(f"{value:.2g}")


class Events(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.rows: list[_EventRow] = []
        self._list = column(spacing=8)
        self.add = small_button(
            "Add an event", self._add, "From some generation on, a setting takes a new value."
        )
        self.setLayout(column(self._list, row(self.add, None)))

    def refresh(self) -> None:
        study = self._workspace.study
        offered = numeric_settings(study) if study.events else []
        paths = [each.path for each in offered if each.roles <= CHANGEABLE]
        match_rows(self.rows, list(study.events), self._list, lambda: _EventRow(self._workspace))
        for k, name in enumerate(study.events):
            self.rows[k].show_event(study, name, paths)

    def _add(self) -> None:
        study = self._workspace.study
        event = {"generation": study.population.generations // 3, "path": "input.contact.share", "value": 0.1}
        if rate := first_rate(study):
            event |= {"path": rate, "value": usual_value(study, rate)}
        name = edits.unused("event", len(study.events), study.events)
        self._workspace.document.edit(
            "Add an event", lambda study: with_setting(study, ("events", name), event)
        )
