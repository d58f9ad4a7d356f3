"""Where the grammars of a chain, their labels and the moves between them stand in its graph, in pixels."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Text
from langchange_gui.charts.marks import Room
from model.arrays import Floats, Ints
from model.space import Space

_SIDES = np.array([[1.5, 0], [0, 1.1], [0.62, 0.42]])  # of a cube, from the last parameter to the first
_WIDEST = 2.2  # how many times as wide as high a drawing may be stretched
_LETTER, _LINE = 0.68, 1.25  # their width and height, in sizes of type
_BETWEEN_COLUMNS = 0.22  # the least part of the width that is left for the arrows
_LARGEST_NODE = 22
_POINTS = 13  # on a move's path
HEAD = 8  # the point that has the arrowhead


class Drawing(NamedTuple):
    places: Floats  # (grammars, 2)
    labels: list[Text]
    node: float  # its diameter
    in_columns: bool

    def paths(self, origins: Ints, ends: Ints) -> Floats:
        """(moves, points, 2). Each keeps a little to its right, so that the move back does not hide it."""
        start, end = self.places[origins], self.places[ends]
        along = end - start
        middle = (start + end) / 2
        if self.in_columns:  # a move within a column bows inward, the more the further it goes
            within, (_, height) = start[:, 0] == end[:, 0], np.ptp(self.places, axis=0)
            centre = (self.places[:, 0].min() + self.places[:, 0].max()) / 2
            bow = 1.6 * np.sqrt(np.abs(along[within, 1]) / (height or 1))
            middle[within, 0] += bow * (centre - middle[within, 0])
        t = np.linspace(0, 1, _POINTS)[:, None]
        curves = (1 - t) ** 2 * start[:, None] + 2 * t * (1 - t) * middle[:, None] + t**2 * end[:, None]
        right = along[:, ::-1] * [1, -1] / np.linalg.norm(along, axis=1, keepdims=True)
        return np.asarray(curves + 0.16 * self.node * right[:, None])


def is_cube(space: Space, grammars: Ints, moves: Floats) -> bool:
    """Whether each move changes one of a few two-valued parameters.

    `moves` has the chance of going from each of these grammars to each other.
    """
    if space.width > len(_SIDES) or max(space.grammars.counts) != 2:
        return False
    values = space.values[grammars]
    return not moves[(values[:, None] != values).sum(axis=2) > 1].any()


def _wrapped(label: str, width: float, lines: int, room: Room) -> str:
    letters = max(int(width / (_LETTER * room.text)), 6)
    return textwrap.fill(label, letters, max_lines=max(lines, 1), placeholder=" …", break_on_hyphens=False)


def _width(labels: Sequence[str], room: Room) -> float:
    return _LETTER * room.text * max(len(line) for label in labels for line in label.split("\n"))


def cube(values: Ints, labels: Sequence[str], room: Room) -> Drawing:
    """A line, square or cube, with a side for each parameter."""
    sides = _SIDES[: values.shape[1]]
    corners = (values[:, ::-1] @ sides) / np.maximum(sides.sum(axis=0), 1e-9) - 0.5 * sides.any(axis=0)
    labels = [_wrapped(label, room.width / (5.2 if len(sides) == 3 else 2.2), 2, room) for label in labels]
    node = min(_LARGEST_NODE, max(room.height / 12, 8))
    gap, lines = 0.9 * node + 2, max(label.count("\n") + 1 for label in labels)
    height = max(room.height - 2 * (gap + lines * _LINE * room.text) - room.text, room.height / 4)
    width = min(
        max(room.width - max(_width(labels, room), 2 * gap) - 8, room.width / 4), _WIDEST * room.height
    )
    places = corners * (width, min(height, width)) + (room.width / 2, room.height / 2)
    texts = [
        Text(x, y + gap, label, (0.5, 0)) if y >= room.height / 2 else Text(x, y - gap, label, (0.5, 1))
        for (x, y), label in zip(places, labels, strict=True)
    ]
    return Drawing(places, texts, node, in_columns=False)


def columns(labels: Sequence[str], room: Room) -> Drawing:
    """Each label has a row to itself, on the outer side, so that long ones never meet."""
    rows = (len(labels) + 1) // 2
    pitch = min(room.height / rows, 5 * _LARGEST_NODE)
    node = min(_LARGEST_NODE, 0.5 * pitch)
    gap, middle = node + 4, room.width / 2
    widest = middle * (1 - _BETWEEN_COLUMNS) - gap
    labels = [_wrapped(label, widest, int(pitch / (_LINE * room.text)), room) for label in labels]
    across = np.clip(
        middle - _width(labels, room) - gap, middle * _BETWEEN_COLUMNS, max(room.height, middle / 2)
    )
    places, texts = [], []
    for k, label in enumerate(labels):
        side = -1 if k < rows else 1
        x, y = middle + side * across, room.height / 2 + pitch * ((rows - 1) / 2 - k % rows)
        places.append((x, y))
        texts.append(Text(x + side * gap, y, label, (1 if side < 0 else 0, 0.5)))
    return Drawing(np.array(places), texts, node, in_columns=True)
