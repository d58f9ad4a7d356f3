"""One page of the editor: a table, with buttons that add, remove and move its rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QToolButton, QWidget

from langchange_gui.charts.palette import HUES, colour_of, grammar_colours
from langchange_gui.editor.fitted import FittedSheet
from langchange_gui.widgets.basics import small_button, tip
from langchange_gui.widgets.cell_problem import CellProblem
from langchange_gui.widgets.entry import EntryModel
from model import Study
from model.space import Space
from model.space.parameters import Parameter

MADE_BY_RULES = "The rules make this. Change it under Rules, or turn them into a table there"


def about_parameter(parameter: Parameter) -> str:
    """Its name, its values and whatever they are said to mean, a line each."""
    lines = [f"{parameter.name}: {parameter.gloss}" if parameter.gloss else parameter.name]
    for value in range(min(parameter.count, 20)):
        gloss = parameter.gloss_of(value)
        lines.append(f"{parameter.short(value)} ({value} in a mask)" + (gloss and f": {gloss}"))
    if parameter.only_if:
        lines.append(f"Only if {parameter.only_if}")
    return "\n".join(lines)


def longest_pattern(space: Space) -> str:
    """Among a few thousand, spread through the table."""
    return max(space.texts[:: len(space.texts) // 3000 + 1], key=len, default="")[:80]


def colour_in(space: Space, grammar: int) -> str:
    """That of its curve. In a large space only named grammars keep one, so the others are grey."""
    if space.size <= len(HUES):
        return colour_of(grammar)
    return grammar_colours(space, ()).get(grammar, "muted")


def named_first(space: Space, grammars: Sequence[int]) -> list[int]:
    named = set(space.named.values())
    return sorted(grammars, key=lambda grammar: grammar not in named)


class HintedModel(EntryModel):
    """A table whose headings explain themselves under the pointer."""

    hints: Sequence[str] = ()

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.ToolTipRole:
            return tip(self.hints[section])
        return super().headerData(section, orientation, role)


class Page(QWidget):
    noun = ""
    card_wanted = Signal(int, QPoint)  # a grammar, and where on the screen

    def __init__(self, cells: EntryModel, sheet: FittedSheet) -> None:
        super().__init__()
        self.cells, self.sheet, self.problem = cells, sheet, CellProblem(cells)
        self.setFocusProxy(sheet)  # not Find, which comes first
        self.table_pasted = cells.table_pasted
        sheet.refused.connect(self.problem.report)
        self._shown: Study | None = None
        cells.document.changed.connect(self._follow)

    def refresh(self) -> None:
        self.cells.refresh()
        self.sheet.fit()

    def offer_card(self, show: Callable[[], None]) -> None:
        """Let the keyboard and the sheet's menu ask about the current cell's grammar."""
        action = QAction("About This Grammar", self.sheet)
        action.setShortcuts([QKeySequence("Alt+Return"), QKeySequence("Alt+Enter")])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(show)
        self.sheet.addAction(action)

    def _follow(self) -> None:
        study = self.cells.document.study
        # A table with red cells has refreshed itself, with no regard to this page's filter.
        if self.isVisible() and (self.cells.study is study or not self._is_showing(study)):
            self._shown = study
            self.refresh()

    def _is_showing(self, study: Study) -> bool:
        shown = self._shown
        return shown is not None and shown.space is study.space and shown.input is study.input

    def showEvent(self, event: QShowEvent) -> None:
        self._shown = self.cells.document.study
        self.refresh()


class ListPage(Page):
    def __init__(self, cells: EntryModel, sheet: FittedSheet) -> None:
        super().__init__(cells, sheet)
        self.buttons: dict[str, QToolButton] = {}
        for text, hint, keys, command in [
            ("Add", f"Add a {self.noun}", "Ctrl++", self.add),
            ("Remove", f"Remove the selected {self.noun}s", "Ctrl+-", self.remove),
            ("↑", "Move up", "Alt+Up", self.move_up),
            ("↓", "Move down", "Alt+Down", self.move_down),
        ]:
            slot = partial(self._run, command)
            self.buttons[text] = small_button(text, slot, f"{hint} ({keys})")
            action = QAction(hint, sheet)
            action.setShortcut(QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, slot=slot: slot())
            sheet.addAction(action)
        cells.document.changed.connect(self._offer_buttons)
        self._offer_buttons()

    def _offer_buttons(self) -> None:
        for button in self.buttons.values():
            button.setEnabled(not self.cells.document.study.space.rules)

    def _run(self, command: Callable[[], None]) -> None:
        if self.cells.document.study.space.rules:
            self.problem.report(MADE_BY_RULES)
            return
        self.cells.document.finish_typing()  # or it would go into whichever row took that one's place
        command()

    def add(self) -> None:
        raise NotImplementedError

    def kept(self, study: Study, order: Sequence[int]) -> Study:
        """The study with only these rows, in this order."""
        raise NotImplementedError

    def selected(self) -> list[int]:
        positions = [self.cells.rows[row] for row in self.sheet.selected_rows() if row < len(self.cells.rows)]
        if not positions:
            self.problem.report(f"First select a {self.noun}")
        return positions

    def type_into(self, row: int, column: int = 0) -> None:
        self.sheet.setFocus()
        self.sheet.select_rows([row], column)
        self.sheet.edit(self.sheet.currentIndex())

    def remove(self) -> None:
        if gone := set(self.selected()):
            order = [k for k in range(self.cells.count()) if k not in gone]
            self.cells.restructure(f"Remove {self.noun}s", lambda study: self.kept(study, order))

    def move_up(self) -> None:
        self._move(-1)

    def move_down(self) -> None:
        self._move(1)

    def _move(self, by: int) -> None:
        """Each selected row changes places with the visible row beside it."""
        visible, column = self.cells.rows, max(self.sheet.currentIndex().column(), 0)
        rows = self.sheet.selected_rows()[: len(self.selected())]
        if rows and rows[0] + by >= 0 and rows[-1] + by < len(visible):
            order = list(range(self.cells.count()))
            for row in rows[::-by]:
                order[visible[row]], order[visible[row + by]] = order[visible[row + by]], order[visible[row]]
            if self.cells.restructure(f"Move {self.noun}s", lambda study: self.kept(study, order)):
                self.sheet.select_rows([row + by for row in rows], column)
