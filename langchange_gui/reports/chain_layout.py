"""Where the grammars of a chain, and their labels, stand in its graph."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Text
from model.arrays import Floats, Ints
from model.space import Space

_SIDES = np.array([[1.5, 0], [0, 1.1], [0.62, 0.42]])  # of a cube, from the last parameter to the first
_LETTER = 0.04  # about its width, where the ring's height is 2
_LONGEST = 44  # letters of a label


class Drawing(NamedTuple):
    places: Floats  # (grammars, 2)
    labels: list[Text]
    reach: tuple[float, float]  # from the middle to the side, and to the top


def laid_out(space: Space, grammars: Ints, moves: Floats) -> Drawing:
    """A square or a cube where each move changes one of a few two-valued parameters, and otherwise a ring.

    `moves` has the chance of going from each of these grammars to each other.
    """
    values, labels = space.values[grammars], [_shortened(space.label(g)) for g in grammars]
    if space.width <= len(_SIDES) and max(space.grammars.counts) == 2:
        differences = (values[:, None] != values).sum(axis=2)
        if not moves[differences > 1].any():
            return _cube(values, labels)
    return _ring(labels)


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST else label[: _LONGEST - 1] + "…"


def _cube(values: Ints, labels: Sequence[str]) -> Drawing:
    sides = _SIDES[: values.shape[1]]
    places = values[:, ::-1] @ sides - sides.sum(axis=0) / 2
    texts = [
        Text(x, y + 0.1, label, (0.5, 0)) if y >= 0 else Text(x, y - 0.1, label, (0.5, 1))
        for (x, y), label in zip(places, labels, strict=True)
    ]
    right, top = np.abs(places).max(axis=0)
    return Drawing(places, texts, (right + max(0.3, _LETTER * max(map(len, labels)) / 2), top + 0.28))


def _ring(labels: Sequence[str]) -> Drawing:
    """Down the right and up the left, in rows of equal height, so that long labels never meet."""
    rows = (len(labels) + 1) // 2
    down = np.linspace(1, -1, rows) if rows > 1 else np.zeros(1)
    y = np.concatenate([down, down[::-1]])[: len(labels)]
    sides = np.where(np.arange(len(labels)) < rows, 1, -1)
    x = sides * 1.2 * np.sqrt(1 - (y * (1 - 0.5 / rows)) ** 2)
    texts = [
        Text(x[k] + 0.11 * side, y[k], label, (0 if side > 0 else 1, 0.5))
        for k, (side, label) in enumerate(zip(sides, labels, strict=True))
    ]
    return Drawing(np.column_stack([x, y]), texts, (1.4 + _LETTER * max(map(len, labels)), 1.12))
