"""Controls built from the settings' own declarations: label, help, range and default."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from langchange_gui.charts.palette import HUES, grammar_colours
from langchange_gui.reports.finding import found_grammars
from langchange_gui.reports.words import titles
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.bar_cells import Bars
from langchange_gui.widgets.bars import BarList
from langchange_gui.widgets.basics import Part, Picker, Problem, column, holding, label, row, tip
from langchange_gui.widgets.card import show_card
from model import StudyError
from model.errors import Place, literal
from model.settings import SHARE, Range, shares_of
from model.settings.traits import Flag, Overridden, Refers, Role
from model.study.assignments import parse_value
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
        self.setToolTip(tip(f"{setting.help or self.title}\n{setting.path}"))
        if not self.declaration.required:
            reset = QAction("Reset to default", self)
            reset.triggered.connect(self._reset)
            self.addAction(reset)
            self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        workspace.run.changed.connect(self._show_problem)
        workspace.document.opened.connect(self._forget)

    def arrange(self, *parts: Part, spacing: int = 4) -> None:
        self._body = holding(column(*parts, spacing=spacing))
        self.setLayout(column(self._body, self.reason, self.problem, spacing=0))
        self.reason.hide()

    @property
    def value(self) -> Any:
        return describe(self.workspace.study, self.path).value

    def _show_override(self) -> None:
        reason, rule = self.workspace.overridden(self.path), self.declaration.trait(Overridden)
        self._body.setEnabled(reason is None)
        self.reason.setText(reason or "")
        self.reason.setVisible(reason is not None)
        if rule and rule.hidden and self.parentWidget():
            study = self.workspace.study
            self.setHidden(bool(overridden(study, self.path)) and not replacing_event(study, self.path))

    def refresh(self) -> None:
        if self._refused and self._refused[0] != self.value:
            self._refused = None
        self._show_override()
        self._show_problem()

    def change(self, value: object | Callable[[], object], path: Place | None = None) -> None:
        self._refused = None
        try:
            given = value() if callable(value) else value
            self.workspace.document.set(change_label(self.title), path or self.path, given)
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
    def __init__(self, workspace: Workspace, setting: Setting) -> None:
        super().__init__(workspace, setting)
        self.box = QCheckBox(self.title)
        self.box.clicked.connect(self.change)
        self.arrange(self.box)

    def refresh(self) -> None:
        super().refresh()
        self.box.setChecked(bool(self.value))


class Choice(Control):
    def __init__(self, workspace: Workspace, setting: Setting) -> None:
        super().__init__(workspace, setting)
        self._values, self._labels = self.declaration.options, self.declaration.labels
        self.picker = Picker(self.title, self._labels, 4)
        self.picker.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, self._labels)) + 34)
        self.picker.picked.connect(self._pick)
        self.arrange(row(label(self.title), self.picker))

    def _pick(self, position: int) -> None:
        self.change(self._values[position])

    def refresh(self) -> None:
        super().refresh()
        self.picker.offer(self._labels, self._values.index(self.value))


class GrammarChoice(Control):
    def __init__(self, workspace: Workspace, setting: Setting) -> None:
        super().__init__(workspace, setting)
        self.picker = Picker(self.title)
        self.picker.typed.connect(self.change)
        self.picker.picked.connect(self._pick)
        self.arrange(row(label(self.title), self.picker))

    def _pick(self, position: int) -> None:
        self.change(self.workspace.study.space.key(position))

    def refresh(self) -> None:
        super().refresh()
        space = self.workspace.study.space
        self.picker.offer(titles(space), space.ranked(self.value) if self.value else -1)


class Words(Control):
    """Any other setting, typed as it would be after `--set`."""

    def __init__(self, workspace: Workspace, setting: Setting) -> None:
        super().__init__(workspace, setting)
        self.box = numbers.NumberBox(self.title, 14)
        self.box.entered.connect(self._enter)
        self.arrange(row(label(self.title), None, self.box))

    def _enter(self, text: str) -> None:
        self.change(lambda: parse_value(self.workspace.study, self.path, text) if text.strip() else None)

    def refresh(self) -> None:
        super().refresh()
        value = self.value
        self.box.show_text(value if isinstance(value, str) else "" if value is None else literal(value))


class Number(Control):
    def __init__(self, workspace: Workspace, setting: Setting, compact: bool) -> None:
        super().__init__(workspace, setting)
        limits = setting.range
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
        default = self.declaration.default
        self._number: float = default if isinstance(default, int | float) else limits.usual_ends[1]
        if compact:
            self.arrange(row(label(self.title), self.slider, self.box, self.word))
        else:
            self.arrange(row(label(self.title), None, self.box), row(self.slider, self.word), spacing=0)

    def assume(self, number: float | None) -> None:
        """What the setting amounts to while it is left blank, if that is known."""
        self.box.setPlaceholderText("" if number is None else numbers.spell(number, self.limits))
        if self.value is None and number is not None:
            self._number = number
            self.slider.show_number(number)

    def _enter(self, text: str) -> None:
        blank = self.declaration.default is None and not text.strip()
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

    def __init__(self, workspace: Workspace, setting: Setting) -> None:
        super().__init__(workspace, setting)
        self.preset = Picker(self.title, characters=12)
        self.preset.setPlaceholderText("a mix")
        self.preset.picked.connect(self._choose_preset)
        self.preset.typed.connect(self.change)
        self.search = QLineEdit(placeholderText="Find by name, mask or condition", clearButtonEnabled=True)
        self.search.textChanged.connect(self._find)
        self.list = BarList(self.title)
        self.list.moved.connect(self._move)
        self.list.typed.connect(self._type)
        self.list.grabbed.connect(workspace.document.begin_drag)
        self.list.dropped.connect(workspace.document.end_drag)
        self.list.card_wanted.connect(partial(show_card, workspace))
        self._order: list[int] = []
        self._labels: Sequence[str] = ()
        self._titles: Sequence[str] = ()
        self._shown: object = None
        self._editing = False
        heading = row(label(self.title), self.preset)
        heading.setStretch(1, 1)
        self.arrange(heading, self.search, self.list)

    def _choose_preset(self, position: int) -> None:
        self.change(self.workspace.study.space.key(position - 1) if position else None)

    def _move(self, row: int, share: float | Callable[[], object]) -> None:
        self._editing = True  # rows must not move from under the pointer
        self.change(share, (*self.path, self.workspace.study.space.key(self._order[row])))
        self._editing = False

    def _type(self, row: int, text: str) -> None:
        self._move(row, lambda: numbers.parse(text, SHARE))

    def _find(self) -> None:
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        space, mix, wanted = self.workspace.study.space, self.value, self.search.text()
        varied = self.workspace.varied_entries(self.path)
        showing = (space.grammars, space.names, space.glosses, mix, wanted, varied)
        if showing == self._shown:
            return
        self._shown = showing
        shares = shares_of(mix, space)
        pure = int(shares.argmax()) + 1 if shares.max() == 1 else -1
        every = titles(space)
        self.preset.offer(["all equally", *every], 0 if mix is None else pure)
        self.search.setVisible(space.size > 16 or bool(wanted))
        if not self._editing:
            named = np.isin(space.settings, list(space.names))
            order = np.lexsort((~named, -shares)).tolist() if space.size > 8 else range(space.size)
            found = found_grammars(space, wanted)
            self._order = [g for g in order if found[g]]
            self._labels = [space.labels[g] for g in self._order]
            self._titles = [every[g] for g in self._order]
        rows = self._order
        # Among many, only those who stand out get a colour, which is then theirs on the plot too.
        few = range(space.size) if space.size <= len(HUES) else np.flatnonzero(shares).tolist()
        colours = grammar_colours(space, few if len(few) <= len(HUES) else ())
        bars = Bars(self._labels, shares[rows], 1, True, lambda row: colours.get(rows[row], "muted"))
        bars = replace(bars, titles=self._titles, grammars=rows)
        self.list.show_bars(replace(bars, overridden=lambda row: varied.get(space.key(rows[row]))))


def control(workspace: Workspace, *path: str, compact: bool = False) -> Control:
    """The control that suits the setting at these keys."""
    setting = describe(workspace.study, path)
    declaration, refers = setting.declaration, setting.declaration.trait(Refers)
    if declaration.has(Flag.MIX):
        return MixControl(workspace, setting)
    if declaration.form == "number":
        return Number(workspace, setting, compact)
    if refers and refers.to.startswith("grammar"):
        return GrammarChoice(workspace, setting)
    kinds: dict[str, type[Control]] = {"switch": Switch, "choice": Choice}
    return kinds.get(declaration.form, Words)(workspace, setting)


def controls_of(workspace: Workspace, section: str) -> tuple[list[Control], list[Control]]:
    """One for each setting of a section, but for its kind: the usual ones, and the advanced."""
    own = describe(workspace.study, section)
    fields = own.declaration.fields(own.value)
    usual, advanced = list[Control](), list[Control]()
    for name, declaration in fields.items():
        if name != "kind":
            compact = declaration.trait(Role) is Role.LENGTH
            made = control(workspace, section, name, compact=compact)
            (advanced if declaration.has(Flag.ADVANCED) else usual).append(made)
    return usual, advanced


def in_use(controls: Sequence[Control]) -> bool:
    """Whether any of them is on show and not at its default."""
    return any(each.value != each.declaration.default for each in controls if not each.isHidden())
