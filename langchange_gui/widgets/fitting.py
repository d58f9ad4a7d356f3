"""Titles in the room that there is for them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

_BETWEEN = " · "


def shortened(title: str, metrics: QFontMetrics, width: int) -> str:
    """As many of a title's parts as fit, and at least the first, which is its label."""
    while _BETWEEN in title and metrics.horizontalAdvance(title) > width:
        title = title.rpartition(_BETWEEN)[0]
    return title


def fitted(title: str, metrics: QFontMetrics, width: int) -> str:
    """The same, but a label that is itself too long loses its middle, since labels often begin alike."""
    return metrics.elidedText(shortened(title, metrics, width), Qt.TextElideMode.ElideMiddle, width)


def two_lines(title: str, metrics: QFontMetrics, width: int) -> str:
    """The same with a second line to run on to."""
    words = title.split(" ")
    first = len(words)
    while first > 1 and metrics.horizontalAdvance(" ".join(words[:first])) > width:
        first -= 1
    lines = " ".join(words[:first]).removesuffix(" ·"), " ".join(words[first:]).removeprefix("· ")
    return "\n".join(fitted(line, metrics, width) for line in lines if line)
