"""Choosing one community, or all of them together."""

from collections.abc import Iterable

from PySide6.QtCore import Signal

from langchange_gui.widgets.picker import Picker


class CommunityPicker(Picker):
    chosen = Signal(object)  # a community's name, or None for them all

    def __init__(self) -> None:
        super().__init__("Community")
        self.picked.connect(self._choose)

    def show_choice(self, communities: Iterable[str], name: str | None) -> None:
        """A name that is not among the communities stands for them all."""
        names = list(communities)
        self.offer(["All communities", *names], names.index(name) + 1 if name in names else 0)

    def _choose(self, position: int) -> None:
        self.chosen.emit(self.itemText(position) if position else None)
