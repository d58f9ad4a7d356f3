"""The few marks that every chart is made of."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from model.arrays import Floats

Dash = Literal["solid", "dashed", "dotted", "dashdot"]
Symbol = Literal["circle", "square", "triangle", "diamond", "star", "cross"]
_Time = TypeVar("_Time", float, Floats)


def percent(share: float) -> str:
    """A share that never reads as none or all unless it is."""
    if math.isnan(share):
        return "–"
    if 0 < abs(share) < 1e-5:
        return "<0.001%" if share > 0 else ">-0.001%"
    if 0 < abs(share) < 0.001:
        return f"{100 * share:.2g}%"
    if 0.9995 <= share < 1 - 1e-15:
        return ">99.9%"
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


@dataclass(frozen=True)
class Timeline:
    """Where the generations lie on an axis: generation 0 at `origin`, and each next one `step` further."""

    origin: float = 0.0
    step: float = 1.0

    def place(self, generation: _Time) -> _Time:
        return self.origin + self.step * generation

    def generation(self, place: float) -> float:
        return (place - self.origin) / self.step


@dataclass(frozen=True)
class Axis:
    """On a log axis, the ends and every mark's coordinates are logarithms to base 10."""

    label: str = ""
    low: float = 0.0
    high: float = 1.0
    form: Literal["plain", "percent", "whole", "log"] = "plain"
    names: Sequence[str] = ()  # of the positions 0, 1, 2, ... where those are categories
    grammars: Sequence[int | None] = ()  # that those categories stand for, if they do
    time: Timeline | None = None  # if this is the run's time, on which the window draws its cursor

    def spell(self, value: float) -> str:
        if self.names:
            return self.names[round(value)] if 0 <= round(value) < len(self.names) else ""
        if self.form == "percent":
            return percent(value)
        if self.form == "log":
            value = 10 ** min(value, 300)
        return f"{value:.0f}" if self.form == "whole" or 1000 <= abs(value) < 1e7 else f"{value:.4g}"

    def reading(self, value: float) -> str:
        """A place on it, with what it measures: "Generation: 5", or "Year: 1425 (generation 5)"."""
        words = f"{self.label}: {self.spell(value)}"
        if self.time and self.time != Timeline() and self.time.generation(value) >= 0:
            words += f" (generation {round(self.time.generation(value), 1):,g})"
        return words

    def ticks(self, low: float, high: float, most: int) -> list[tuple[float, str]]:
        """Round values between low and high, with their text."""
        if self.names:
            shown = range(max(0, math.ceil(low)), min(len(self.names), math.floor(high) + 1))
            stride = max(1, math.ceil(len(shown) / max(most, 1)))
            return [(k, self.names[k]) for k in shown[::stride] if self.names[k]]
        rough = max(high - low, 1e-13) / max(most, 3)
        if self.form == "log" and high - low < 2.5:
            factors = (1, 2, 5) if high - low > 0.9 else range(1, 10)
            decades = range(math.floor(low), math.ceil(high) + 1)
            places = [k + math.log10(factor) for k in decades for factor in factors]
            return [(place, self._tick_text(place)) for place in places if low <= place <= high]
        if self.form in ("whole", "log"):
            rough = max(rough, 1)
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
        places = [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
        if self.time == Timeline():  # its margin holds no generations
            places = [place for place in places if place >= 0]
        if self.form == "percent":
            return [(place, f"{100 * place:.10g}%") for place in places if -1e-12 < place < 1 + 1e-12]
        return [(place, self._tick_text(place)) for place in places]

    def _tick_text(self, place: float) -> str:
        value = 10 ** min(place, 300) if self.form == "log" else place
        if 10_000 <= abs(value) < 1e7 and abs(value - round(value)) < 1e-6:  # anything less may be a year
            return f"{value:,.0f}".replace("-", "−")
        return self.spell(place) if self.form == "log" else f"{place:.10g}".replace("-", "−")


@dataclass(frozen=True, eq=False)
class Mark:
    _: KW_ONLY
    colour: str = "ink"  # "#rrggbb", or a role in the palette
    opacity: float = 1.0
    label: str = ""  # for the legend and for hovering
    listed: bool = True  # whether the label has a place in the legend
    key: object = None  # what the legend reports when this is toggled; None if it cannot be
    hidden: bool = False
    grammar: int | None = None  # the one that it stands for, whose card it opens
    end_label: str = ""  # a short label, for a curve's end and for a crowded legend


@dataclass(frozen=True, eq=False)
class Line(Mark):
    x: Floats
    y: Floats  # NaN breaks the line
    width: float = 2.0
    dash: Dash = "solid"
    symbol: Symbol | None = None


@dataclass(frozen=True, eq=False)
class Band(Mark):
    x: Floats
    low: Floats
    high: Floats
    stacked: bool = False  # whether its height is a value, rather than its edges an interval
    tip: str = ""  # under the pointer, with any hint as a second line; a click there finds its `key`


@dataclass(frozen=True, eq=False)
class Points(Mark):
    x: Floats
    y: Floats
    symbol: Symbol = "circle"
    size: float = 8.0
    hollow: bool = False
    tips: Sequence[str] = ()
    grammars: Sequence[int] = ()  # one for each point, where they differ


@dataclass(frozen=True, eq=False)
class Arrows(Mark):
    """Arrowheads at (x, y), pointing along (dx, dy)."""

    x: Floats
    y: Floats
    dx: Floats
    dy: Floats
    size: float = 9.0


@dataclass(frozen=True, eq=False)
class Text(Mark):
    x: float
    y: float
    text: str
    anchor: tuple[float, float] = (0.5, 0.5)  # the point of the text at (x, y), from its lower left
    backed: bool = False  # by paper, to be read over an image
    flush: bool = False  # whether it touches (x, y), with no margin at its sides


@dataclass(frozen=True, eq=False)
class Image(Mark):
    """Equal cells, with row 0 at the bottom. NaN is left blank."""

    values: Floats
    extent: tuple[float, float, float, float]  # left, right, bottom, top
    scale: Axis = Axis()
    colours: Sequence[str] = ()  # one for each of the scale's names; otherwise a continuous scale


@dataclass(frozen=True, eq=False)
class Tracer(Mark):
    """Dots that travel along paths with the window's time cursor. A figure leaves them out.

    x and y are (points,), or (points, paths). Generation g is at point `per_generation * g`.
    """

    x: Floats
    y: Floats
    per_generation: int = 1
    trail: bool = True  # whether the path so far is drawn too
    size: float = 11.0
    width: float = 3.0

    def at(self, generation: float) -> tuple[Floats, Floats]:
        """x and y (paths,) of the dots, which may lie between two points. They stop at their paths' ends."""
        along = min(generation * self.per_generation, len(self.x) - 1)
        before, after = math.floor(along), math.ceil(along)
        x, y = (
            np.atleast_1d(values[before] + (along - before) * (values[after] - values[before]))
            for values in (self.x, self.y)
        )
        return x, y

    def until(self, generation: float, most: int) -> tuple[Floats, Floats]:
        """x and y (points, paths) of the paths so far, thinned to about so many points in all."""
        passed = min(math.floor(generation * self.per_generation) + 1, len(self.x))
        stride = 1 + self.x.size // most
        x, y = (
            np.vstack([values.reshape(len(values), -1)[:passed:stride], end])
            for values, end in zip((self.x, self.y), self.at(generation), strict=True)
        )
        return x, y


@dataclass(frozen=True, eq=False)
class Handle(Mark):
    """A share that can be dragged up and down on screen, which its `key` names. A figure leaves it out."""

    x: float
    y: float
    text: str  # what comes before its value, such as "L2 starts at"


@dataclass(frozen=True, eq=False)
class Flag(Mark):
    """A name above the plot, at a place on its time axis. With a `key`, it can be dragged on screen."""

    x: float
    text: str
    latest: int = 0  # the generation up to which it can be dragged


class Room(NamedTuple):
    """What a diagram has to fit in. All three are in the pixels that marks' sizes are given in."""

    width: float
    height: float
    text: float  # the size of type


@dataclass(frozen=True, eq=False)
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    title: str = ""
    hover: Literal["column", "nearest"] = "column"  # every line's value at one x, or the nearest point
    diagram: bool = False  # no axes, and equal scales
    legend_title: str = ""  # for a file, where no controls say what the labels are values of
    # For a diagram that is largely text: its marks for any room, in pixels from the lower left.
    layout: Callable[[Room], Sequence[Mark]] | None = None

    def fitted(self, room: Room) -> "Chart":
        """Laid out for this room, if it has a layout."""
        if self.layout is None:
            return self
        x, y = Axis(high=room.width), Axis(high=room.height)
        return replace(self, x=x, y=y, marks=self.layout(room))

    @property
    def legend(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.label and mark.listed]

    @property
    def shown(self) -> list[Mark]:
        """The marks that stand still between the axes, on screen and in a figure."""
        apart = (Tracer, Handle, Flag)
        return [mark for mark in self.marks if not mark.hidden and not isinstance(mark, apart)]

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.marks if not mark.hidden and isinstance(mark, Handle)]

    @property
    def flags(self) -> list[Flag]:
        return [mark for mark in self.marks if not mark.hidden and isinstance(mark, Flag)]

    @property
    def tracers(self) -> list[Tracer]:
        return [mark for mark in self.marks if not mark.hidden and isinstance(mark, Tracer)]


def laid_out(layout: Callable[[Room], Sequence[Mark]], title: str) -> Chart:
    """A diagram that is laid out again wherever it is shown."""
    return Chart(Axis(), Axis(), (), title, "nearest", diagram=True, layout=layout).fitted(Room(760, 440, 13))


def shares_axis(label: str = "Share of the population") -> Axis:
    return Axis(label, -0.02, 1.02, "percent")


def padded_axis(
    label: str, low: float, high: float, form: Literal["plain", "whole", "log"] = "plain"
) -> Axis:
    margin = 0.02 * (high - low) or 0.5
    return Axis(label, low - margin, high + margin, form)


def generation_axis(last: int) -> Axis:
    """From generation 0 to the last, with the time cursor."""
    return replace(padded_axis("Generation", 0, last, "whole"), time=Timeline())


def rule(x: float, y: Axis) -> Line:
    """A dotted line up the whole chart."""
    return Line(np.array([x, x], dtype=float), np.array([y.low, y.high]), 1.0, "dotted", colour="muted")


def bar(row: float, left: float, right: float, colour: str, label: str = "") -> Band:
    return Band(
        np.array([left, right]), np.full(2, row - 0.38), np.full(2, row + 0.38), colour=colour, label=label
    )


def swatch(colour: str, label: str) -> Band:
    """Only an entry in the legend."""
    return Band(np.zeros(0), np.zeros(0), np.zeros(0), colour=colour, label=label)


def category_axis(label: str, names: Sequence[str], grammars: Sequence[int] = ()) -> Axis:
    return Axis(label, -0.5, max(len(names), 1) - 0.5, names=tuple(names) or ("",), grammars=tuple(grammars))


def broken(paths: Floats) -> tuple[Floats, Floats]:
    """Paths (k, points, 2) as the x and y of one line, which is far quicker to draw than many."""
    x, y = np.concatenate([paths, np.full((len(paths), 1, 2), np.nan)], axis=1).reshape(-1, 2).T
    return x, y
