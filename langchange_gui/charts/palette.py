"""Colours that readers with colour blindness can tell apart, on light and dark grounds."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from langchange_gui.charts.marks import Dash, Image, Symbol
from model.space import Space

# For grammars alone: Okabe & Ito's hues, with a lime for the yellow, plus a violet and a brown.
HUES = ("#1f7fc4", "#d55e00", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#7e62d9", "#7fbf00", "#96604a")
# For whatever else a plot tells apart: values, sentences, contexts, learners.
OTHERS = ("#b8399f", "#17a5b0", "#6b8e16", "#e0405a", "#64719c", "#c99a6b", "#b58cf0", "#7cc48a", "#9c2f45")
# For a grammar whose usual hue is taken: the other hues, and then those that lie furthest from them all.
_SPARE = (
    *(HUES[k] for k in (2, 6, 1, 8, 4, 3, 7, 0, 5)),
    *("#c30819", "#08e5b2", "#d4b2f6", "#5d6e08", "#c3c3a1", "#c36ef6"),
)
_RESERVED = 4  # named grammars whose hues are kept for them on every plot
SYMBOLS: tuple[Symbol, ...] = ("circle", "square", "triangle", "diamond")
DASHES: tuple[Dash, ...] = ("dashed", "dotted", "dashdot")
SCALE = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")  # viridis


class Palette(NamedTuple):
    paper: str
    ink: str
    muted: str
    faint: str
    accent: str
    danger: str

    def colour(self, colour: str) -> str:
        return colour if colour.startswith("#") else str(getattr(self, colour))


LIGHT = Palette("#ffffff", "#1d2329", "#76808a", "#e3e7eb", "#1f6fb8", "#b3261e")
DARK = Palette("#1b1e23", "#e6e9ec", "#939ca6", "#343a42", "#5aa9f0", "#ff8a80")


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def blend(colour: str, other: str, part: float) -> str:
    return "#" + bytes(round(a + (b - a) * part) for a, b in zip(rgb(colour), rgb(other), strict=True)).hex()


def colour_of(position: int) -> str:
    """The usual colour of the grammar at this position. In a large space, see `grammar_colours`."""
    return HUES[position % len(HUES)]


def grammar_colours(space: Space, shown: Iterable[int]) -> dict[int, str]:
    """Colours for grammars that are seen together, of which no two are alike.

    Each has its usual hue, unless a named grammar or an earlier one has taken that.
    """
    named = sorted(space.named.values())
    uses = dict.fromkeys(_SPARE, 0)
    colours: dict[int, str] = {}
    for g in dict.fromkeys([*(named if len(named) <= _RESERVED else ()), *shown]):
        hue = colour_of(g)
        if uses[hue]:
            hue = min(_SPARE, key=uses.__getitem__)
        colours[g] = _shade(hue, uses[hue])
        uses[hue] += 1
    return colours


def other_colour(position: int) -> str:
    """The colour of the value, sentence or other thing at this position, which is no grammar's."""
    return _shade(OTHERS[position % len(OTHERS)], position // len(OTHERS))


def _shade(hue: str, turn: int) -> str:
    """The hue itself, and then clearly paler and darker ones, for when it has to be used again."""
    shades = (("#000000", 0.0), ("#ffffff", 0.5), ("#000000", 0.42), ("#808080", 0.6))
    return blend(hue, *shades[turn % len(shades)])


def ramp_colour(position: int, count: int) -> str:
    """For the ordered values 0 to count - 1. It avoids the ends of the scale, which one theme would hide."""
    along = (len(SCALE) - 1) * (0.3 + 0.57 * position / max(count - 1, 1))
    return blend(SCALE[int(along)], SCALE[int(along) + 1], along % 1)


def symbol_of(position: int) -> Symbol:
    """Circles while every colour is different; after that, neighbours in colour differ in shape."""
    return SYMBOLS[0 if position < len(HUES) else (position + position // len(HUES)) % len(SYMBOLS)]


def pixels(image: Image, palette: Palette, scale: Sequence[str] = SCALE) -> NDArray[np.uint8]:
    """(rows, columns, RGBA)"""
    known = ~np.isnan(image.values)
    values = np.where(known, image.values, 0)
    if image.colours:
        colours = np.array([rgb(palette.colour(colour)) for colour in image.colours])[values.astype(int)]
    else:
        stops = np.linspace(image.scale.low, image.scale.high, len(scale))
        channels = np.array([rgb(colour) for colour in scale]).T
        colours = np.stack([np.interp(values, stops, channel) for channel in channels], axis=-1)
    return np.dstack([colours, known * 255 * image.opacity]).astype(np.uint8)
