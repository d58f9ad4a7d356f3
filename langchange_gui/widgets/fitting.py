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
