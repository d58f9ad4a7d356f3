"""Events: from a given generation, a setting takes a new value."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from langchange_gui.panels.rows import NamedRow, match_rows
from langchange_gui.reports.words import setting_in_words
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
from model.study.paths import describe, find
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
        # A value that is not a number, such as a mix, has a line of its own, and is also put into words.
        self.long_value, self.words = numbers.EntryBox("New value"), label(wrap=True, muted=True)
        for box in (self.value, self.long_value):
            box.entered.connect(lambda text: self._change(lambda: {"value": self._parsed(text)}))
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
        first = row(self.title, label("from"), self.generation, remove)
        self.setLayout(column(first, second, self.long_value, self.words, self.problem, spacing=2))

    def show_event(self, study: Study, name: str, paths: list[str]) -> None:
        event = study.events[name]
        self.name = name
        self.title.show_text(name)
        self._show_value(study, name)
        self.generation.show_text(str(event.generation))
        boxes = ("generation", self.generation), ("value", self.value), ("value", self.long_value)
        for key, box in boxes:
            reason = self._workspace.overridden(("events", name, key))
            box.setEnabled(reason is None)
            box.setToolTip(tip(reason or ""))
        self.setting.show_settings(study, paths, event.path)
        self.problem.report(None)

    def _show_value(self, study: Study, name: str) -> None:
        event = study.events[name]
        limits = describe(study, ("events", name, "value")).range
        is_endless = limits is not None and limits.word is not None and event.value == limits.word
        is_short = is_endless or (limits is not None and type(event.value) in (int, float))
        if limits and is_short:
            self.value.show_text(numbers.ENDLESS if is_endless else numbers.spell(event.value, limits))
        else:
            self.long_value.show_text(_spelled(study, name))
            target = find(study, event.path)
            self.words.setText(setting_in_words(target, event.value) if target else "")
        self.value.setVisible(is_short)
        self.long_value.setVisible(not is_short)
        self.words.setVisible(not is_short and not isinstance(event.value, str | bool))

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
        self._paths: list[str] = []  # of the settings that an event can change
        self._list = column(spacing=8)
        self.add = small_button(
            "Add an event", self._add, "From some generation on, a setting takes a new value."
        )
        self.setLayout(column(self._list, row(self.add, None)))

    def refresh(self) -> None:
        study = self._workspace.study
        if not study.events and not self.rows:
            return
        if not (self._workspace.document.dragging and self._paths):  # no slider adds a setting
            offered = numeric_settings(study) if study.events else []
            self._paths = [each.path for each in offered if each.roles <= CHANGEABLE]
        match_rows(self.rows, list(study.events), self._list, lambda: _EventRow(self._workspace))
        for k, name in enumerate(study.events):
            self.rows[k].show_event(study, name, self._paths)

    def _add(self) -> None:
        study = self._workspace.study
        event = {"generation": study.population.generations // 3, "path": "input.contact.share", "value": 0.1}
        if rate := first_rate(study):
            event |= {"path": rate, "value": usual_value(study, rate)}
        name = edits.unused("event", len(study.events), study.events)
        self._workspace.document.edit(
            "Add an event", lambda study: with_setting(study, ("events", name), event)
        )
