"""Drawing a diagram of words, bars and ribbons in the room that it has, from the top left, in pixels."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from langchange_gui.charts.marks import Band, Line, Mark, Points, Room, Text
from langchange_gui.charts.names import abridged, halved
from model.arrays import Floats

_ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}
_ALONG = np.linspace(0, 1, 25)
_EASED = _ALONG**2 * (3 - 2 * _ALONG)
_BY_WIDTH = {" .,:;·|'’ijlIJ()[]ft-r": 0.37, "mwMW%+−<>=…@": 0.93}  # letters, and their width in text sizes


@lru_cache(maxsize=4096)
def _length(text: str) -> float:
    """About how long a text is in a broad typeface, in text sizes."""
    return sum(map(_letter, text))


def _letter(letter: str) -> float:
    for letters, width in _BY_WIDTH.items():
        if letter in letters:
            return width
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.72 if letter.isupper() else 0.63


@lru_cache(maxsize=4096)
def _shortened(text: str, length: float) -> str:
    short, most = text, min(len(text), int(3 * length))
    while _length(short) > length and most > 3:
        most -= 1
        short = abridged(text, most)
    return short


class Sketch:
    """Collects marks. Keyword arguments are those of any mark, such as `colour`."""

    def __init__(self, room: Room) -> None:
        self.width, self.height = room.width, room.height
        self.em = room.text  # the size of its text
        self._shapes: list[Mark] = []
        self._texts: list[Mark] = []

    @property
    def marks(self) -> list[Mark]:
        return [*self._shapes, *self._texts]

    def length(self, text: str) -> float:
        return self.em * max(map(_length, text.split("\n")))

    def first_fitting(self, wordings: Sequence[str], width: float) -> str:
        """The first of these that fits, or else nothing."""
        return next((text for text in wordings if self.length(text) <= width), "")

    def fitting(self, wordings: Sequence[str], width: float) -> str:
        """The first of these that fits, or else the last, abridged."""
        return self.first_fitting(wordings, width) or _shortened(wordings[-1], round(width / self.em, 1))

    def names(self, wordings: Sequence[Sequence[str]], width: float, is_tall: bool = False) -> list[str]:
        """Each in the fullest way that suits them all. Those that would look alike keep what differs.

        If its row `is_tall`, a name goes on two lines rather than lose its middle.
        """
        for ways in zip(*wordings, strict=True):
            if max(map(self.length, ways)) <= width:
                return list(ways)
        whole = [ways[-1] for ways in wordings]
        broken = [name if self.length(name) <= width else halved(name) for name in whole]
        if is_tall and max(map(self.length, broken), default=0) <= width:
            return broken
        short = [self.fitting([name], width) for name in whole]
        names = []
        for name, own in zip(whole, short, strict=True):
            alike = [other.split() for other, theirs in zip(whole, short, strict=True) if theirs == own]
            telling = [word for word in name.split() if not all(word in words for words in alike)]
            names.append(
                self.fitting([f"{name.split()[0]} … {' '.join(telling)} …"], width) if telling else own
            )
        return names

    def text(
        self, x: float, y: float, text: str, side: Literal["left", "centre", "right"] = "left", **traits: Any
    ) -> None:
        """One line, whose middle is at height y."""
        if text:
            self._texts.append(Text(x, self.height - y, text, (_ANCHORS[side], 0.5), flush=True, **traits))

    def dots(self, x: Floats | float, y: Floats | float, size: float, **traits: Any) -> None:
        self._shapes.append(Points(np.atleast_1d(x), self.height - np.atleast_1d(y), size=size, **traits))

    def box(self, left: float, right: float, y: float, thickness: float, **traits: Any) -> None:
        """A bar whose middle is at height y."""
        middle = np.full(2, self.height - y)
        across = np.array([left, right])
        self._shapes.append(Band(across, middle - thickness / 2, middle + thickness / 2, **traits))

    def frame(self, left: float, right: float, y: float, thickness: float) -> None:
        """The outline of such a bar."""
        edges = self.height - y + thickness / 2 * np.array([-1, -1, 1, 1, -1])
        self._shapes.append(Line(np.array([left, right, right, left, left]), edges, 1.6))

    def ribbon(
        self, start: tuple[float, float, float], end: tuple[float, float, float], **traits: Any
    ) -> None:
        """From left to right. Each end is its x, the height of its middle, and its thickness."""
        x = start[0] + (end[0] - start[0]) * _ALONG
        middle = self.height - (start[1] + (end[1] - start[1]) * _EASED)
        thickness = start[2] + (end[2] - start[2]) * _EASED
        self._shapes.append(Band(x, middle - thickness / 2, middle + thickness / 2, **traits))
