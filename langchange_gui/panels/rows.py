"""Rows of widgets that each stand for a named entry of the study, such as an event or a rate."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QBoxLayout, QWidget

from langchange_gui.widgets.numbers import EntryBox


class NamedRow(QWidget):
    name = ""  # of the entry that it last showed


Row = TypeVar("Row", bound=NamedRow)


def match_rows(rows: list[Row], names: Sequence[str], layout: QBoxLayout, make: Callable[[], Row]) -> None:
    """Put each row where its entry now is, so that any refused text stays with it. Spare rows are hidden."""
    own = {each.name: each for each in rows if each.name in names and not each.isHidden()}
    spare = [each for each in rows if own.get(each.name) is not each]
    spare += [make() for _ in range(len(names) - len(rows))]
    rows[:] = [own.get(name) or spare.pop(0) for name in names] + spare
    for k, each in enumerate(rows):
        if layout.indexOf(each) != k:
            layout.removeWidget(each)
            layout.insertWidget(k, each)
        each.setVisible(k < len(names))
    for each in spare:
        for box in each.findChildren(EntryBox):
            box.study_opened()
