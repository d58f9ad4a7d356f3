"""Choosing one of the study's settings, and a menu of things to tick."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QToolButton

from langchange_gui.reports.words import setting_title
from langchange_gui.widgets.basics import Picker
from model import Study


class SettingPicker(Picker):
    chosen = Signal(str)  # a path, or "" for the placeholder

    def __init__(self, name: str, placeholder: str = "", characters: int = 23) -> None:
        super().__init__(name, characters=characters)
        self._placeholder = placeholder
        self._paths: list[str] = []
        self._shown: object = None
        self._titles: list[str] = []
        self.picked.connect(lambda position: self.chosen.emit(self._paths[position]))

    def show_settings(self, study: Study, paths: Sequence[str], current: str = "") -> None:
        self._paths = list(
            dict.fromkeys([*[""] * bool(self._placeholder), *paths, *[current] * bool(current)])
        )
        if self._shown != (showing := (self._paths, study.space.names, study.learner.kind)):
            self._shown = showing
            self._titles = [setting_title(study, path) if path else self._placeholder for path in self._paths]
        self.offer(self._titles, self._paths.index(current) if current in self._paths else 0)


class MenuButton(QToolButton):
    """Its menu is filled each time that it opens."""

    def __init__(self, text: str, fill: Callable[[QMenu], None]) -> None:
        super().__init__()
        self.setText(text + "  ")  # room for the arrow
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.choices, self._fill = QMenu(self), fill
        self.choices.aboutToShow.connect(self._refill)
        self.setMenu(self.choices)

    def _refill(self) -> None:
        self.choices.clear()
        self._fill(self.choices)


def add_command(menu: QMenu, text: str, command: Callable[[], object]) -> None:
    menu.addAction(text.replace("&", "&&")).triggered.connect(lambda: command())


def add_ticks(
    menu: QMenu, options: Sequence[str], ticked: Collection[str], change: Callable[[list[str]], object]
) -> None:
    for option in options:
        toggled = [each for each in options if (each in ticked) != (each == option)]
        add_command(menu, option or "(blank)", partial(change, toggled))
        menu.actions()[-1].setCheckable(True)
        menu.actions()[-1].setChecked(option in ticked)
