"""One varied setting of a sweep, and its values."""

from collections.abc import Callable, Collection
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from langchange_gui.reports.sweeps.values import spelled
from langchange_gui.state.sweeps import usual_varied
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Flow, Picker, Problem, column, holding, label, row
from langchange_gui.widgets.settings import SettingPicker
from model import Study, StudyError
from model.analyses.children import rivals
from model.errors import literal, unknown
from model.settings import Range
from model.settings.declarations import fields_of
from model.study.assignments import parse_value
from model.study.numeric import bounds_around, live_settings
from model.study.paths import describe, find, keys_of
from model.study.sweeps import Varied, split_values

_ENDLESS = "∞"
_SPACINGS = {"linear": "evenly", "log": "log scale", "listed": "these values"}


def _range_at(study: Study, path: str) -> Range | None:
    setting = find(study, path)
    return setting.range if setting else None


class VariedRow(QWidget):
    changed = Signal(object)  # a Varied, or None

    def __init__(self, workspace: Workspace, title: str, optional: bool) -> None:
        super().__init__()
        self._workspace = workspace
        self._varied: Varied | None = None
        self.setting = SettingPicker("Setting to vary", "nothing else" if optional else "")
        self.spacing, self.problem = Picker("Spacing", list(_SPACINGS.values()), 7), Problem()
        self.boxes = {
            "low": numbers.NumberBox("Lowest value", 5),
            "high": numbers.NumberBox("Highest value", 5),
            "steps": numbers.NumberBox("Steps", 3),
            "values": numbers.NumberBox("Values", 36),
        }
        self.setting.chosen.connect(
            lambda path: self.changed.emit(usual_varied(workspace.study, path) if path else None)
        )
        self.spacing.picked.connect(lambda k: self._change(lambda: self._spaced(list(_SPACINGS)[k])))
        for name, box in self.boxes.items():
            box.entered.connect(
                lambda text, name=name: self._change(lambda: {name: self._parsed(name, text)})
            )
        self._range = holding(
            row(
                self.boxes["low"],
                label("to"),
                self.boxes["high"],
                label("in"),
                self.boxes["steps"],
                label("steps"),
                spacing=4,
            )
        )
        caption = label(title)
        caption.setMinimumWidth(self.fontMetrics().horizontalAdvance("Vary"))
        parts = Flow(
            holding(row(caption, self.setting)), self.spacing, self._range, self.boxes["values"], spacing=6
        )
        self.setLayout(column(holding(parts), self.problem))

    def show_varied(self, study: Study, varied: Varied | None, taken: Collection[str]) -> None:
        if varied != self._varied:
            self.problem.report(None)
        self._varied = varied
        own = varied.path if varied else ""
        paths = [
            path
            for path in (*(each.path for each in live_settings(study)), "population.start", "learner")
            if path == own or path not in taken
        ]
        self.setting.show_settings(study, paths, own)
        limits = _range_at(study, varied.path) if varied else None
        listed = varied is not None and varied.values is not None
        self.spacing.setVisible(limits is not None)
        self._range.setVisible(varied is not None and not listed)
        self.boxes["values"].setVisible(listed)
        if varied is None:
            return
        self.spacing.setCurrentIndex(list(_SPACINGS).index("listed" if listed else varied.scale))

        def spell(value: Any) -> str:
            if limits and type(value) in (int, float):
                return numbers.spell(value, limits)
            if limits and limits.word and value == limits.word:
                return _ENDLESS
            try:
                text = "" if value is None else str(spelled(study, varied.path, value, study.space.labels))
            except StudyError:  # the banner says why
                text = literal(value)
            return f'"{text}"' if "," in text else text

        texts = (
            spell(varied.low),
            spell(varied.high),
            str(varied.steps),
            ", ".join(map(spell, varied.values or ())),
        )
        for box, text in zip(self.boxes.values(), texts, strict=True):
            box.show_text(text)

    def _spaced(self, spacing: str) -> dict[str, Any]:
        assert self._varied is not None
        study, path = self._workspace.study, self._varied.path
        points = self._varied.points(_range_at(study, path))
        if spacing == "listed":
            return {"values": points[:: max(1, len(points) // 6)]}
        known = [point for point in points if type(point) in (int, float)] or bounds_around(
            describe(study, path)
        )
        low, high = min(known), max(known)
        return {
            "values": None,
            "scale": spacing,
            "low": low or (high / 1000 if spacing == "log" else 0),
            "high": high,
        }

    def _parsed(self, name: str, text: str) -> Any:
        assert self._varied is not None
        study, path = self._workspace.study, self._varied.path
        limits = fields_of(Varied)["steps"].range if name == "steps" else _range_at(study, path)

        def one(part: str) -> Any:
            if limits and limits.word and part.casefold() in (_ENDLESS, limits.word_label.casefold()):
                return limits.word
            if path != "learner":
                return numbers.parse(part, limits) if limits else parse_value(study, keys_of(path), part)
            offered = rivals(study)
            if part.strip('"') not in offered:
                raise StudyError(unknown("learner", part, offered))
            return offered[part.strip('"')].model_dump(exclude_none=True)

        return list(map(one, split_values(text))) if name == "values" else one(text)

    def _change(self, parts: Callable[[], dict[str, Any]]) -> None:
        assert self._varied is not None
        try:
            varied = Varied.checked(self._varied.model_dump() | parts())
        except StudyError as error:
            self.problem.report(error.cause)
        else:
            self.problem.report(None)
            self.changed.emit(varied)
