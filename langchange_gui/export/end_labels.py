"""The labels at the ends of a figure's curves, and the legend that they leave to be drawn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from langchange_gui.charts import Chart, Mark
from langchange_gui.charts.ends import End, is_told, labelled_ends, lines_of, placed
from langchange_gui.charts.palette import LIGHT, blend
from langchange_gui.export.style import FigureStyle

_LINE = 1.2  # the height of a line, in font sizes
_FEW = 10  # curves; a legend of just those that lie flat would pass for the whole
_END = "end-label"


def ends_of(chart: Chart, style: FigureStyle) -> list[End]:
    """Those that have room, beside axes as tall as they are likely to be."""
    most = style.characters(style.width * 0.36)
    return labelled_ends(chart, _LINE / (0.7 * style.lines), lambda line: len(line) <= most, _FEW)


def label_ends(axes: Axes, ends: Sequence[End], size: float) -> None:
    beside = offset_copy(axes.transAxes, cast(Figure, axes.figure), x=size, units="points")
    for end in ends:
        colour = LIGHT.colour(end.mark.colour)
        lead = {"arrowstyle": "-", "color": colour, "lw": 0.6, "shrinkA": 1, "shrinkB": 0}
        axes.annotate(
            end.text,
            (1, end.height),
            (1, end.place),
            xycoords="axes fraction",
            textcoords=beside,
            va="center",
            fontsize=size,
            linespacing=1,
            color=blend(colour, "#000000", 0.25),
            arrowprops=lead | {"relpos": (0, 0.5), "patchA": None},
            label=_END,
        )


def place_ends(figure: Figure, chart: Chart, style: FigureStyle) -> None:
    """Again, now that the axes' height is known. If that is less than was likely, the type is smaller."""
    axes = figure.axes[0]
    if ends := ends_of(chart, style):
        figure.draw_without_rendering()
        for text in [text for text in axes.texts if text.get_label() == _END]:
            text.remove()
        height = axes.bbox.height / figure.dpi * 72
        size = min(style.font_size, height / _LINE / sum(map(lines_of, ends)))
        label_ends(axes, placed(ends, _LINE * size / height), size)


def with_legend_to_fit(chart: Chart, style: FigureStyle) -> Chart:
    """The legend repeats no label at a curve's end. If it would crowd the figure, it gets short labels."""
    listed = [mark for mark in chart.legend if not mark.hidden]
    ends, marks = ends_of(chart, style), listed
    # In greys, only the legend tells apart curves that end together.
    if not style.greyscale and not chart.legend_title:
        told = {end.mark for end in ends if is_told(end)}
        marks = [replace(mark, listed=mark not in told) for mark in marks]
    if _is_crowded(marks, style):
        marks = [replace(mark, label=mark.end_label or mark.label) for mark in marks]
    at_ends = {end.mark.end_label for end in ends}
    says_no_more = not chart.legend_title and all(mark.label in at_ends for mark in marks if mark.listed)
    if not style.greyscale and (says_no_more or _is_crowded(marks, style)):
        marks = [replace(mark, listed=mark.listed and mark.end_label not in at_ends) for mark in marks]
    changed = dict(zip(listed, marks, strict=True))
    return replace(chart, marks=[changed.get(mark, mark) for mark in chart.marks])


def _is_crowded(marks: Sequence[Mark], style: FigureStyle) -> bool:
    marks = [mark for mark in marks if mark.listed]
    longest = max((len(mark.label) for mark in marks), default=0)
    rows = len(marks) / max(1, style.characters(style.width) // (longest + 7))
    return rows * 1.6 > 0.25 * style.lines
