"""A tree, drawn as linguists draw them, with its words in a row at the foot."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from langchange_gui.widgets import theme
from model.space.rules import Tree

_MARGIN = 6
_BETWEEN = 14  # neighbouring nodes
_LEVEL = (1.45, 2.6)  # the least and the most height of a level, in lines


class Placed(NamedTuple):
    tree: Tree
    x: float  # of its middle
    level: int
    daughters: tuple["Placed", ...]

    def nodes(self) -> Iterator["Placed"]:
        yield self
        for daughter in self.daughters:
            yield from daughter.nodes()


def placed(tree: Tree, metrics: QFontMetricsF, left: float = 0, level: int = 0) -> tuple[Placed, float]:
    """A tree laid out from `left`, and where it ends. No two branches share a column."""
    own = metrics.horizontalAdvance(tree.title) + _BETWEEN
    daughters, right = [], left
    for daughter in tree.daughters:
        below, right = placed(daughter, metrics, right, level + 1)
        daughters.append(below)
    if right - left < own:
        shift = (own - (right - left)) / 2
        return Placed(
            tree, left + own / 2, level, tuple(_shifted(each, shift) for each in daughters)
        ), left + own
    middle = (daughters[0].x + daughters[-1].x) / 2
    return Placed(tree, min(max(middle, left + own / 2), right - own / 2), level, tuple(daughters)), right


def _shifted(node: Placed, by: float) -> Placed:
    return node._replace(x=node.x + by, daughters=tuple(_shifted(each, by) for each in node.daughters))


def bracketed(tree: Tree) -> str:
    """In labelled brackets, without what has gone."""
    if not tree.line:
        return tree.title
    parts = [bracketed(daughter) for daughter in tree.daughters if not daughter.gone]
    return f"[{' '.join([tree.title, *parts])}]"


class TreeDrawing(QWidget):
    """It shrinks to fit. What a stage changed is coloured, and what has gone is struck out."""

    def __init__(self) -> None:
        super().__init__()
        self.tree: Tree | None = None
        self.setAccessibleName("Tree")

    def show_tree(self, tree: Tree | None) -> None:
        self.tree = tree
        self.setAccessibleDescription(bracketed(tree) if tree else "")
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 110)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("paper"))
            if self.tree:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint(painter, self.tree)

    def _paint(self, painter: QPainter, tree: Tree) -> None:
        bold = QFont(self.font())
        bold.setBold(True)
        metrics = QFontMetricsF(bold)
        top, width = placed(tree, metrics)
        levels = max(node.level for node in top.nodes())
        line = metrics.height()
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        scale = min(1.0, room.width() / width, room.height() / (line * (1 + _LEVEL[0] * levels)))
        rise = min(line * _LEVEL[1], (room.height() / scale - line) / max(levels, 1))
        painter.translate(self.width() / 2, self.height() / 2)
        painter.scale(scale, scale)
        painter.translate(-width / 2, -rise * levels / 2)

        def centre(node: Placed) -> QPointF:
            return QPointF(node.x, rise * (levels if _is_said(node.tree) else node.level))

        half = QPointF(0, line / 2)
        for node in top.nodes():
            for daughter in node.daughters:
                style = Qt.PenStyle.DotLine if daughter.tree.gone else Qt.PenStyle.SolidLine
                painter.setPen(QPen(theme.colour("muted"), 1, style))
                fork = QPointF(daughter.x, rise * daughter.level)
                painter.drawPolyline([centre(node) + half, fork - half, centre(daughter) - half])
            self._paint_label(painter, node.tree, centre(node), metrics)

    def _paint_label(self, painter: QPainter, tree: Tree, centre: QPointF, metrics: QFontMetricsF) -> None:
        box = QRectF(0, 0, metrics.horizontalAdvance(tree.title) + 8, metrics.height())
        box.moveCenter(centre)
        if tree.changed:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.colour("accent", 0.1 if tree.gone else 0.25))
            painter.drawRoundedRect(box, 4, 4)
        font = QFont(self.font())
        font.setBold(_is_said(tree))
        font.setStrikeOut(tree.gone)
        painter.setFont(font)
        painter.setPen(theme.colour("muted" if tree.gone else "ink"))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, tree.title)


def _is_said(tree: Tree) -> bool:
    return not tree.line and not tree.gone
