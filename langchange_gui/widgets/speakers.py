"""Choosing a group of speakers: those with a grammar, or with a parameter's value."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from langchange_gui.widgets.basics import Picker, label, row
from model.space import Space


class SpeakersPicker(QWidget):
    chosen = Signal(object)  # bits or a mask, or None for the default

    def __init__(self, title: str, default: str = "", parameters: bool = True, grammars: bool = True) -> None:
        super().__init__()
        self.caption, self.picker = label(title), Picker(title, characters=11)
        self._default, self._parameters, self._grammars = default, parameters, grammars
        self._first: list[str | None] = []  # the options before the grammars
        self._space: Space | None = None
        self._shown: object = None
        self.picker.picked.connect(self._pick)
        self.setLayout(row(self.caption, self.picker))
        self.caption.setVisible(bool(title))

    def show_choice(self, space: Space, speakers: str | None) -> None:
        self._space = space
        if self._shown == (showing := (space.parameters, space.labels, speakers)):
            return
        self._shown = showing
        self._first = [None] if self._default else []
        if self._parameters and (space.width > 1 or not self._grammars):
            self._first += [space.with_value(p, bit) for p in range(space.width) for bit in (1, 0)]
        if speakers is not None and ("*" in speakers or not self._grammars) and speakers not in self._first:
            self._first.append(speakers)
        labels = [self._default if group is None else space.describe(group) for group in self._first]
        current = (
            self._first.index(speakers)
            if speakers in self._first
            else len(labels) + space.grammar(speakers or "")
        )
        self.picker.offer([*labels, *(space.labels if self._grammars else ())], current)

    def follow(self, space: Space) -> None:
        """Offer this space's speakers, where the choice to show comes later, with a result."""
        if self._space is None or (self._space.parameters, self._space.labels) != (
            space.parameters,
            space.labels,
        ):
            self.show_choice(space, space.key(0))

    def _pick(self, position: int) -> None:
        assert self._space is not None
        grammar = position - len(self._first)
        self.chosen.emit(self._first[position] if grammar < 0 else self._space.key(grammar))
