"""Controls built from the settings' own declarations: label, help, range and default."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from langchange_gui.reports.words import titles
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Picker, label, row
from langchange_gui.widgets.control import Control, change_label
from langchange_gui.widgets.mix_control import MixControl
from langchange_gui.widgets.setting_menu import bears_on_a_run, menu_button
from model.errors import literal
from model.settings import Range
from model.settings.traits import Flag, Refers, Role
from model.study.assignments import parse_value
from model.study.paths import Setting, describe

__all__ = [
    "Choice",
    "Control",
    "MixControl",
    "Number",
    "Switch",
    "change_label",
    "control",
    "controls_of",
    "in_use",
]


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
        value = "" if self.value is None else self.value
        self.box.show_text(value if isinstance(value, str) else literal(value))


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
        self.caption = label(self.title)
        self.more = menu_button(self.title, self.offer_menu)
        self.more.setParent(self)
        self.more.setVisible(bears_on_a_run(setting))
        self.slider.menu_wanted.connect(self.offer_menu)
        if compact:
            self.arrange(row(self.caption, self.slider, self.box, self.word, self.more))
        else:
            first, second = row(self.caption, self.box), row(self.slider, self.word, self.more)
            first.setStretch(0, 1)
            self.arrange(first, second, spacing=0)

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
        if value is None:
            return ""
        if isinstance(value, str):
            return numbers.ENDLESS if value == self.limits.word else value
        return numbers.spell(value, self.limits)

    def refresh(self) -> None:
        super().refresh()
        value = self.value

        self.word.setChecked(isinstance(value, str))
        self.box.show_text(self._text(), force=not self._refused and not self.box.isModified())
        if isinstance(value, int | float):
            self._number = value
        self.slider.show_number(self._number)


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
