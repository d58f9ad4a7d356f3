"""The control of a mix of grammars."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QLineEdit

from langchange_gui.charts.palette import HUES, grammar_colours
from langchange_gui.reports.finding import found_grammars
from langchange_gui.reports.words import titles
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import numbers
from langchange_gui.widgets.bar_cells import Bars
from langchange_gui.widgets.bars import BarList
from langchange_gui.widgets.basics import Picker, label, row
from langchange_gui.widgets.card import show_card
from langchange_gui.widgets.control import Control
from langchange_gui.widgets.setting_menu import offer_menu
from model.settings import SHARE, shares_of
from model.study.paths import Setting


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
        self.list.menu_wanted.connect(self._offer_share_menu)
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

    def _keys_of(self, row: int) -> tuple[str, ...]:
        return (*self.path, self.workspace.study.space.key(self._order[row]))

    def _offer_share_menu(self, row: int, at: QPoint) -> None:
        offer_menu(self, self.workspace, self._keys_of(row), at, self._reset)

    def _move(self, row: int, share: float | Callable[[], object]) -> None:
        self._editing = True  # rows must not move from under the pointer
        self.change(share, self._keys_of(row))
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
