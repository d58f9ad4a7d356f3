"""The menus under the cells of the sentence sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import QMenu

from langchange_gui.editor.alternatives import Choice
from langchange_gui.widgets.sheet import Sheet
from model.space.parameters import Parameter

_FEW = 4  # values, whose negations and alternatives need no submenu
_MOST = 40  # values that are listed; the others are typed
Choices = list[Choice | None]  # one for each of a sentence's alternatives


def plain(text: str) -> str:
    """Users' text for a menu, which would take & to mark a key."""
    return text.replace("&", "&&").replace("\t", " ")


class CellMenu(QMenu):
    """A menu that a click on a cell opens, for one use."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._sheet = sheet
        colours = self.palette()
        colours.setColor(QPalette.ColorRole.Base, colours.button().color())  # to stand out from a dark sheet
        self.setPalette(colours)
        self.aboutToHide.connect(self.deleteLater)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Someone who clicked a cell in order to type or paste in it goes on as if there were no menu."""
        sheet, keys = self._sheet, QKeySequence.StandardKey
        commands = {
            keys.Copy: sheet.copy,
            keys.Cut: sheet.cut,
            keys.Paste: sheet.paste,
            keys.Delete: sheet.clear,
        }
        command = next((command for key, command in commands.items() if event.matches(key)), None)
        is_typing = event.text().strip() and event.text().isprintable()
        if command:
            self.close()
            command()
        elif is_typing or event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_F2):
            self.close()
            sheet.keyPressEvent(event)
        else:
            super().keyPressEvent(event)


class ChoiceMenu(CellMenu):
    """`choices` are the cell's own, a line each. `line` was clicked; without one, each has a submenu."""

    def __init__(
        self,
        sheet: Sheet,
        parameter: Parameter,
        choices: Sequence[Choice | None],
        line: int | None,
        choose: Callable[[Choices], None],
    ) -> None:
        super().__init__(sheet)
        self._parameter = parameter
        self._choices = list(choices) or [None]
        self._choose = choose
        self._values = range(min(parameter.count, _MOST))
        if line is None and len(self._choices) > 1:
            for k in range(len(self._choices)):
                self._offer_line(self.addMenu(f"Alternative {k + 1}"), k)
        else:
            self._offer_line(self, line or 0)

    def offer_alternatives(self, choices: Sequence[Choice | None]) -> None:
        """Add entries that give the sentence one more way of being had, after these."""
        self.addSeparator()
        menu = self.addMenu("Or else, as an alternative")
        for value in self._values:
            chosen = [*choices, Choice((value,))]
            menu.addAction(f"or {self._name(value)}", partial(self._choose, chosen))

    def _offer_line(self, menu: QMenu, line: int) -> None:
        self._offer(menu, "any", line, None)
        for value in self._values:
            gloss = self._parameter.gloss_of(value)
            text = self._name(value) + (f"\t{plain(gloss[:60])}" if gloss else "")
            self._offer(menu, text, line, Choice((value,)))
        if self._parameter.count == 2:
            return
        menu.addSeparator()
        negations = menu if self._parameter.count <= _FEW else menu.addMenu("All but")
        for value in self._values:
            self._offer(negations, f"not {self._name(value)}", line, Choice((value,), negated=True))
        own = self._choices[line]
        if own is not None and not own.negated and self._parameter.count > 3:
            more = menu.addMenu("Also")
            for value in sorted(set(self._values) - set(own.values)):
                self._offer(more, self._name(value), line, Choice(tuple(sorted([*own.values, value]))))

    def _offer(self, menu: QMenu, text: str, line: int, choice: Choice | None) -> None:
        chosen = self._choices.copy()
        chosen[line] = choice
        action = menu.addAction(text, partial(self._choose, chosen))
        action.setCheckable(True)
        action.setActionGroup(QActionGroup(menu))  # for a round mark, since one choice replaces another
        action.setChecked(choice == self._choices[line])
        if action.isChecked():
            menu.setActiveAction(action)

    def _name(self, value: int) -> str:
        return plain(self._parameter.short(value))
