"""Choosing a group of speakers: those with a grammar or a parameter's value, or who meet a condition."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from langchange_gui.reports.words import counted, titles, value_title
from langchange_gui.widgets.basics import Picker, Problem, button, column, label, row, tip
from model import StudyError
from model.errors import first_few
from model.space import Space

_TYPED = "A condition…"
_NARROWEST, _WIDEST = 11, 24  # characters


class SpeakersPicker(QWidget):
    """One that offers both values and grammars takes any condition too."""

    chosen = Signal(object)  # speakers, or None for the default

    def __init__(self, title: str, default: str = "", parameters: bool = True, grammars: bool = True) -> None:
        super().__init__()
        self.caption, self.picker = label(title), Picker(title, characters=_NARROWEST)
        self._default, self._parameters, self._grammars = default, parameters, grammars
        self._choices: list[str | None] = []  # for each option; "" asks for a condition
        self._space: Space | None = None
        self._speakers: str | None = None
        self.picker.picked.connect(self._pick)
        self.picker.typed.connect(self._enter)
        self.setLayout(row(self.caption, self.picker))
        self.caption.setVisible(bool(title))

    def show_choice(self, space: Space, speakers: str | None) -> None:
        is_same = self._offers(space) and speakers == self._speakers
        self._space, self._speakers = space, speakers
        if not is_same:
            self._list(space, speakers)

    def follow(self, space: Space) -> None:
        """Offer this space's speakers, where the choice to show comes later, with a result."""
        if not self._offers(space):
            self.show_choice(space, space.key(0))

    def _offers(self, space: Space) -> bool:
        own = self._space
        if own is None:
            return False
        return (own.grammars, own.names, own.glosses) == (space.grammars, space.names, space.glosses)

    def _list(self, space: Space, speakers: str | None) -> None:
        options: dict[str | None, str] = {None: self._default} if self._default else {}
        if self._parameters and (space.width > 1 or not self._grammars):
            for p, parameter in enumerate(space.parameters):
                for value in (1, 0) if parameter.is_switch else range(parameter.count):
                    options[space.with_value(p, value)] = value_title(space, p, value)
        if speakers is not None and not (self._grammars and space.is_grammar(speakers)):
            found = space.value_of(speakers)
            speakers = space.with_value(*found) if found else speakers  # however it was typed
            options.setdefault(speakers, space.describe(speakers))
        if self._parameters and self._grammars and space.size > 2:
            options[""] = _TYPED
        if self._grammars:
            options.update(zip(space.keys, titles(space), strict=True))
        self._choices = list(options)
        current = self._choices.index(speakers) if speakers in options else -1
        self.picker.offer(list(options.values()), current)
        words = space.describe(speakers) if speakers else self._default
        self.picker.setMinimumContentsLength(min(max(len(words), _NARROWEST), _WIDEST))
        self.picker.setToolTip(tip(options.get(speakers, "")))

    def _pick(self, position: int) -> None:
        if (choice := self._choices[position]) != "":
            self.chosen.emit(choice)
        elif space := self._space:
            self._list(space, self._speakers)
            self._ask(space, space.describe(self._speakers) if self._speakers else "")

    def _enter(self, text: str) -> None:
        """Text that is none of the options of a long list."""
        if (space := self._space) is None or not self._grammars:
            return
        try:
            self.chosen.emit(_read(space, text, self._parameters))
        except StudyError:
            self._ask(space, text)

    def _ask(self, space: Space, text: str) -> None:
        dialog = ConditionDialog(self, space, text, self._parameters)
        if dialog.exec() and dialog.speakers:
            self.chosen.emit(dialog.speakers)
        dialog.deleteLater()


def _read(space: Space, text: str, may_be_many: bool) -> str:
    speakers = space.speakers(text.strip()) if may_be_many else space.key(space.grammar(text.strip()))
    if not space.matching(speakers).any():
        raise StudyError("no grammar meets this")
    return speakers


class ConditionDialog(QDialog):
    """It says who meets a condition as that is typed. `speakers` is blank while it has a fault."""

    def __init__(self, parent: QWidget, space: Space, text: str, may_be_many: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Speakers")
        self._space, self._may_be_many, self.speakers = space, may_be_many, ""
        self.line, self.meeting, self.problem = QLineEdit(text), label(wrap=True, muted=True), Problem()
        self.line.setAccessibleName("Condition")
        self.line.textChanged.connect(self._check)
        self.ok = button("OK", self.accept)
        self.ok.setDefault(True)
        terms = [each.term(1) for each in space.parameters[:2]]
        hint = label(f"A condition, such as {' and not '.join(terms)}, or a mask:", wrap=True)
        buttons = row(None, self.ok, button("Cancel", self.reject))
        self.setLayout(column(hint, self.line, self.meeting, self.problem, None, buttons, margin=10))
        self.resize(460, 170)
        self.line.selectAll()
        self._check()

    def _check(self) -> None:
        space, text = self._space, self.line.text()
        try:
            self.speakers = _read(space, text, self._may_be_many) if text.strip() else ""
            self.problem.report(None)
        except StudyError as error:
            self.speakers = ""
            self.problem.report(error.cause)
        self.ok.setEnabled(bool(self.speakers))
        self.meeting.setVisible(bool(self.speakers))
        if self.speakers:
            found = space.matching(self.speakers).nonzero()[0].tolist()
            names = first_few([space.label(g) for g in found[:4]], len(found))
            self.meeting.setText(f"{counted(len(found), 'grammar')}: {names}.")
