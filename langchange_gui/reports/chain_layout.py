"""Where the grammars of a chain, their labels and the moves between them stand in its graph."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Text
from langchange_gui.reports.brief_labels import brief_labels, wrapped
from model.arrays import Floats, Ints
from model.space import Space

_SIDES = np.array([[1.5, 0], [0, 1.1], [0.62, 0.42]])  # of a cube, from the last parameter to the first
_HALF_WIDTH = 1.5  # of a drawing whose height is a little over 2
_LETTER = 0.046  # about its width, in a drawing of that size in a small window
_POINTS = 13  # on a move's path
HEAD = 8  # the point that has the arrowhead


class Drawing(NamedTuple):
    places: Floats  # (grammars, 2)
    labels: list[Text]
    reach: tuple[float, float]  # from the middle to the side, and to the top
    in_columns: bool

    def paths(self, origins: Ints, ends: Ints, apart: float) -> Floats:
        """(moves, points, 2). Each keeps so far to its right, so that the move back does not hide it."""
        start, end = self.places[origins], self.places[ends]
        along = end - start
        middle = (start + end) / 2
        if self.in_columns:  # a move within a column bows inward, the more the further it goes
            within = start[:, 0] == end[:, 0]
            middle[within, 0] *= 1 - 1.3 * np.sqrt(np.abs(along[within, 1]))
        t = np.linspace(0, 1, _POINTS)[:, None]
        curves = (1 - t) ** 2 * start[:, None] + 2 * t * (1 - t) * middle[:, None] + t**2 * end[:, None]
        right = along[:, ::-1] * [1, -1] / np.linalg.norm(along, axis=1, keepdims=True)
        return np.asarray(curves + apart * right[:, None])


def laid_out(space: Space, grammars: Ints, moves: Floats) -> Drawing:
    """A square or a cube where each move changes one of a few two-valued parameters; otherwise two columns.

    `moves` has the chance of going from each of these grammars to each other.
    """
    values, labels = space.values[grammars], brief_labels(space, grammars)
    if space.width <= len(_SIDES) and max(space.grammars.counts) == 2:
        differences = (values[:, None] != values).sum(axis=2)
        if not moves[differences > 1].any():
            return _cube(values, [wrapped(label, 2) for label in labels])
    return _columns([wrapped(label, max(32 // max(len(labels), 1), 1)) for label in labels])


def _room(labels: Sequence[str]) -> float:
    return _LETTER * max(len(line) for label in labels for line in label.split("\n"))


def _cube(values: Ints, labels: Sequence[str]) -> Drawing:
    sides = _SIDES[: values.shape[1]]
    places = values[:, ::-1] @ sides - sides.sum(axis=0) / 2
    texts = [
        Text(x, y + 0.1, label, (0.5, 0)) if y >= 0 else Text(x, y - 0.1, label, (0.5, 1))
        for (x, y), label in zip(places, labels, strict=True)
    ]
    right, top = np.abs(places).max(axis=0)
    return Drawing(places, texts, (right + max(0.3, 0.55 * _room(labels)), top + 0.28), in_columns=False)


def _columns(labels: Sequence[str]) -> Drawing:
    """Each label has a row to itself, on the outer side, so that long ones never meet."""
    rows = (len(labels) + 1) // 2
    heights = np.linspace(1, -1, rows) * min(1, 0.4 * (rows - 1))
    across = _HALF_WIDTH - 0.12 - max(_room(labels), 0.3)
    places, texts = [], []
    for k, label in enumerate(labels):
        side, y = -1 if k < rows else 1, heights[k % rows]
        places.append((side * across, y))
        texts.append(Text(side * (across + 0.1), y, label, (1 if side < 0 else 0, 0.5)))
    return Drawing(np.array(places), texts, (_HALF_WIDTH, 1.14), in_columns=True)
