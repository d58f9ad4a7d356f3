"""Titles in the room that there is for them."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

_BETWEEN = " · "
_PIECES = re.compile(r"[^ */]*[ */]+|[^ */]+")


def shortened(title: str, metrics: QFontMetrics, width: int) -> str:
    """As many of a title's parts as fit, and at least the first, which is its label."""
    while _BETWEEN in title and metrics.horizontalAdvance(title) > width:
        title = title.rpartition(_BETWEEN)[0]
    return title


def fitted(title: str, metrics: QFontMetrics, width: int) -> str:
    """A title within a width. A label that is itself too long loses its middle, as many begin alike."""
    return metrics.elidedText(shortened(title, metrics, width), Qt.TextElideMode.ElideMiddle, width)


def wrapped(title: str, metrics: QFontMetrics, width: int, most: int) -> list[str]:
    """A title on as many lines as it needs, up to `most`. A formula can break after any of its signs."""
    lines = [""]
    for piece in _PIECES.findall(title):
        is_full = metrics.horizontalAdvance((lines[-1] + piece).rstrip()) > width
        if is_full and lines[-1] and len(lines) < most:
            lines.append("")
        lines[-1] += piece
    bare = (line.strip().removesuffix(" ·").removeprefix("· ") for line in lines)
    return [fitted(line, metrics, width) for line in bare]
