"""How a figure is to look on the page."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from langchange_gui.charts import Band, Chart, Image, Line, Mark, Points
from langchange_gui.charts.marks import Dash, Symbol
from langchange_gui.charts.palette import blend
from model.errors import StudyError
from model.settings import Range, Section

FIGURES = (".png", ".svg", ".pdf")
PRESETS: dict[str, tuple[float, float, float]] = {
    "One column (8.5 cm)": (8.5, 6.5, 7),
    "Page width (16 cm)": (16, 10, 9),
    "Slide (25 cm)": (25, 14, 14),
}


class MissingGlyphs(StudyError):
    """A figure's text has characters that no installed font can draw."""


class FigureStyle(Section):
    width: Annotated[float, Range(4, 60)] = Field(16.0, title="Width (cm)")
    height: Annotated[float, Range(4, 60)] = Field(10.0, title="Height (cm)")
    font_size: Annotated[float, Range(4, 36)] = Field(9.0, title="Text size (pt)")
    dpi: Annotated[int, Range(50, 600, whole=True)] = Field(300, title="Resolution (PNG, dpi)")
    greyscale: bool = Field(False, title="Greyscale, with distinct dashes")
    warnings: bool = Field(True, title="Print any warnings under it")
    title: str | None = None  # None keeps the chart's own
    x_label: str | None = None
    y_label: str | None = None

    @property
    def lines(self) -> float:
        """Its height, in font sizes."""
        return self.height / 2.54 * 72 / self.font_size

    def characters(self, centimetres: float) -> int:
        """About how many fit in a length."""
        return max(8, int(centimetres / 2.54 * 72 / (0.58 * self.font_size)))

    def relabelled(self, chart: Chart) -> Chart:
        x = chart.x if self.x_label is None else replace(chart.x, label=self.x_label)
        y = chart.y if self.y_label is None else replace(chart.y, label=self.y_label)
        return replace(chart, x=x, y=y, title=chart.title if self.title is None else self.title)


_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted", "dashdot")
_SYMBOLS: tuple[Symbol, ...] = ("circle", "square", "triangle", "diamond", "cross")


def greyscale(chart: Chart) -> Chart:
    """Each colour becomes a grey with a dash and a symbol of its own."""
    used = [colour for mark in chart.shown for colour in (*getattr(mark, "colours", ()), mark.colour)]
    colours = list(dict.fromkeys(colour for colour in used if colour.startswith("#") or colour == "accent"))
    has_areas = any(
        isinstance(mark, Image) or (isinstance(mark, Band) and (mark.stacked or mark.opacity == 1))
        for mark in chart.shown
    )
    has_data = any(isinstance(mark, Points) and mark.label and mark.colour in colours for mark in chart.shown)
    dashed = {mark.colour for mark in chart.shown if isinstance(mark, Line) and mark.dash != "solid"}

    def grey(colour: str) -> str:
        if colour not in colours:
            return {"muted": "#808080", "faint": "#e6e6e6", "paper": "#ffffff"}.get(colour, "#000000")
        k = colours.index(colour)
        if has_data:  # which have symbols of their own, so that their curves can differ only in shade
            return blend("#000000", "#ffffff", 0.3 * (k % 3))
        if has_areas:  # neighbours alternate between the dark and the light half
            return blend(
                "#1a1a1a", "#dddddd", (k // 2 + k % 2 * ((len(colours) + 1) // 2)) / max(len(colours) - 1, 1)
            )
        return blend("#000000", "#ffffff", 0.28 * (k // len(_DASHES) % 3))

    def restyled(mark: Mark) -> Mark:
        k = colours.index(mark.colour) if mark.colour in colours else None
        if isinstance(mark, Image):
            return replace(mark, colours=[grey(colour) for colour in mark.colours])
        if isinstance(mark, Line) and k is not None and mark.label and not has_data:
            # Where dashes already mean something, symbols alone tell the colours apart.
            dash = mark.dash if mark.colour in dashed else _DASHES[k % len(_DASHES)]
            symbol = _SYMBOLS[k % len(_SYMBOLS)] if mark.symbol or mark.colour in dashed else None
            mark = replace(mark, dash=dash, symbol=symbol)
        if isinstance(mark, Points) and k is not None and mark.label and not has_areas:
            mark = replace(mark, symbol=_SYMBOLS[k % len(_SYMBOLS)])
        return replace(mark, colour=grey(mark.colour))

    return replace(chart, marks=[*map(restyled, chart.shown), *chart.flags])
