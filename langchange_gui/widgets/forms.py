"""Controls built from the settings' own declarations: label, help, range and default."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

import numpy as np
from pydantic.fields import FieldInfo
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from langchange_gui.charts.palette import colour_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.bars import BarList, Bars
from langchange_gui.widgets.basics import Picker, Problem, column, label, row, tip
from model import StudyError, setting
from model.errors import Place, spell
from model.settings import MIX, SHARE, Range, range_of, shares_of
from model.study.paths import field_of


class Control(QWidget):
    """Shows one setting of the open study, and changes it."""

    def __init__(self, workspace: Workspace, path: tuple[str, ...], field: FieldInfo) -> None:
        super().__init__()
        self.workspace, self.path, self.field = workspace, path, field
        self.title = path[-1] if field.title is None else field.title
        self.problem = Problem()
        self._refused: tuple[object, str] | None = None  # the value that stayed, and why
        self.setObjectName(spell(path))
        self.setToolTip(tip(f"{field.description or self.title}\n{spell(path)}"))
        if not field.is_required():
            reset = QAction("Reset to default", self)
            reset.triggered.connect(self._reset)
            self.addAction(reset)
            self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        workspace.run.changed.connect(self._show_problem)
        workspace.document.opened.connect(self._forget)

    @property
    def value(self) -> Any:
        return setting(self.workspace.study, self.path)

    def refresh(self) -> None:
        if self._refused and self._refused[0] != self.value:
            self._refused = None
        self._show_problem()

    def change(self, value: object | Callable[[], object], path: Place | None = None) -> None:
        self._refused = None
        try:
            given = value() if callable(value) else value
            self.workspace.document.set(f"Change “{self.title}”", path or self.path, given)
        except StudyError as error:
            self._refused = (self.value, error.cause)
        self.refresh()

    def _forget(self) -> None:
        self._refused = None

    def _reset(self) -> None:
        self.change(None)

    def _show_problem(self) -> None:
        error = self.workspace.run.error if self.workspace.study.space.sentences else None
        blamed = isinstance(error, StudyError) and error.place[: len(self.path)] == self.path
        self.problem.report(
            self._refused[1] if self._refused else getattr(error, "cause", "") if blamed else None
        )


class Switch(Control):
    def __init__(self, workspace: Workspace, path: tuple[str, ...], field: FieldInfo) -> None:
        super().__init__(workspace, path, field)
        self.box = QCheckBox(self.title)
        self.box.clicked.connect(self.change)
        self.setLayout(column(self.box, self.problem))

    def refresh(self) -> None:
        super().refresh()
        self.box.setChecked(bool(self.value))


class Choice(Control):
    def __init__(self, workspace: Workspace, path: tuple[str, ...], field: FieldInfo) -> None:
        super().__init__(workspace, path, field)
        self._values = get_args(field.annotation)
        extra: Any = field.json_schema_extra
        self._labels = extra["labels"]
        self.picker = Picker(self.title, self._labels, 4)
        self.picker.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, self._labels)) + 34)
        self.picker.picked.connect(self._pick)
        self.setLayout(column(row(label(self.title), self.picker), self.problem))

    def _pick(self, position: int) -> None:
        self.change(self._values[position])

    def refresh(self) -> None:
        super().refresh()
        self.picker.offer(self._labels, self._values.index(self.value))


class Number(Control):
    def __init__(self, workspace: Workspace, path: tuple[str, ...], field: FieldInfo, compact: bool) -> None:
        super().__init__(workspace, path, field)
        limits = range_of(field)
        assert limits is not None
        self.limits: Range = limits
        self.box = numbers.NumberBox(self.title, 5 if compact else 7)
        self.box.entered.connect(self._enter)
        self.slider = numbers.Slider(self.title, limits)
        self.slider.moved.connect(self.change)
        self.slider.grabbed.connect(workspace.document.begin_drag)
        self.slider.dropped.connect(workspace.document.end_drag)
        self.word = QCheckBox(limits.word_label, self)
        self.word.setVisible(limits.word is not None)
        self.word.clicked.connect(self._choose_word)
        self._number: float = (
            field.default if isinstance(field.default, int | float) else limits.usual_ends[1]
        )
        if compact:
            self.setLayout(column(row(label(self.title), self.slider, self.box, self.word), self.problem))
        else:
            self.setLayout(
                column(
                    row(label(self.title), None, self.box),
                    row(self.slider, self.word),
                    self.problem,
                    spacing=0,
                )
            )

    def assume(self, number: float | None) -> None:
        """What the setting amounts to while it is left blank, if that is known."""
        self.box.setPlaceholderText("" if number is None else numbers.spell(number, self.limits))
        if self.value is None and number is not None:
            self._number = number
            self.slider.show_number(number)

    def _enter(self, text: str) -> None:
        blank = self.field.default is None and not text.strip()
        self.change(lambda: None if blank else numbers.parse(text, self.limits))

    def _choose_word(self, chosen: bool) -> None:
        self.change(self.limits.word if chosen else self._number)

    def _text(self) -> str:
        value = self.value
        return value if isinstance(value, str) else "" if value is None else numbers.spell(value, self.limits)

    def refresh(self) -> None:
        super().refresh()
        value = self.value

        self.word.setChecked(isinstance(value, str))
        self.box.show_text(self._text(), force=not self._refused and not self.box.isModified())
        if isinstance(value, int | float):
            self._number = value
        self.slider.show_number(self._number)


class MixControl(Control):
    """Each grammar's share as a bar, those present first, with a shortcut to the pure and even mixes."""

    def __init__(self, workspace: Workspace, path: tuple[str, ...], field: FieldInfo) -> None:
        super().__init__(workspace, path, field)
        self.preset = Picker(self.title, characters=12)
        self.preset.setPlaceholderText("a mix")
        self.preset.picked.connect(self._choose_preset)
        self.search = QLineEdit(placeholderText="Find a grammar", clearButtonEnabled=True)
        self.search.textChanged.connect(self._find)
        self.list = BarList(self.title)
        self.list.moved.connect(self._move)
        self.list.typed.connect(self._type)
        self.list.grabbed.connect(workspace.document.begin_drag)
        self.list.dropped.connect(workspace.document.end_drag)
        self._order: list[int] = []
        self._labels: Sequence[str] = ()
        self._shown: object = None
        self._editing = False
        heading = row(label(self.title), self.preset)
        heading.setStretch(1, 1)
        self.setLayout(column(heading, self.search, self.list, self.problem))

    def _choose_preset(self, position: int) -> None:
        self.change(self.workspace.study.space.bits(position - 1) if position else None)

    def _move(self, row: int, share: float | Callable[[], object]) -> None:
        self._editing = True  # rows must not move from under the pointer
        self.change(share, (*self.path, self.workspace.study.space.bits(self._order[row])))
        self._editing = False

    def _type(self, row: int, text: str) -> None:
        self._move(row, lambda: numbers.parse(text, SHARE))

    def _find(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        space, mix, wanted = self.workspace.study.space, self.value, self.search.text().casefold()
        showing = (space.labels, mix, wanted)
        if showing == self._shown:
            return
        self._shown = showing
        shares = shares_of(mix, space)
        pure = int(shares.argmax()) + 1 if shares.max() == 1 else -1
        self.preset.offer(["all equally", *space.labels], 0 if mix is None else pure)
        self.search.setVisible(space.size > 64 or bool(wanted))
        if not self._editing:
            named = np.isin(space.settings, list(space.names))
            order = np.lexsort((~named, -shares)).tolist() if space.size > 8 else range(space.size)
            self._order = [
                g for g in order if not wanted or wanted in f"{space.labels[g]} {space.bits(g)}".casefold()
            ]
            self._labels = [space.labels[g] for g in self._order]
        rows = self._order
        self.list.show_bars(Bars(self._labels, shares[rows], 1, True, lambda row: colour_of(rows[row])))


def control(
    workspace: Workspace, *path: str, compact: bool = False, field: FieldInfo | None = None
) -> Control:
    field = field or field_of(workspace.study, path)
    assert field is not None
    if MIX in field.metadata:
        return MixControl(workspace, path, field)
    if range_of(field):
        return Number(workspace, path, field, compact)
    return (Switch if field.annotation is bool else Choice)(workspace, path, field)
