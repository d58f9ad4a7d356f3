"""Charts as PNG, SVG and PDF, at an exact size."""

import io
import textwrap
import warnings
from threading import Lock
from typing import Any

import matplotlib.style
import matplotlib.text
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.markers import MarkerStyle
from matplotlib.transforms import Affine2D

from langchange_gui.charts import Arrows, Axis, Band, Chart, Image, Line, Mark, Points, Text
from langchange_gui.charts.flags import flag_places
from langchange_gui.charts.marks import Room
from langchange_gui.charts.names import abridged, as_labelled, distinct, on_two_lines
from langchange_gui.charts.palette import LIGHT, SCALE, pixels
from langchange_gui.export import fonts
from langchange_gui.export.end_labels import ends_of, label_ends, place_ends, with_legend_to_fit
from langchange_gui.export.style import FigureStyle, MissingGlyphs, greyscale
from langchange_gui.reports import Report
from model.errors import StudyError

_MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "star": "*", "cross": "X"}
_POINTS = 0.6  # to a screen pixel of line or symbol
_PADDING = 6  # points, that matplotlib leaves around the axes
_SMALLEST = 4  # points of type
_INCH = 2.54 * (1 - 1e-14)  # in cm; a hair short, since matplotlib can cut 799.999… pixels down to 799
_lock = Lock()  # matplotlib's settings are global


def figure_bytes(report: Report, kind: str, style: FigureStyle) -> bytes:
    """The report's chart as a "png", "svg" or "pdf" file.

    Raises MissingGlyphs rather than draw a box for a character that no installed font has.
    """
    if report.chart is None:
        raise StudyError("this result is a table with no figure; write it as .csv")
    chart = style.relabelled(report.chart)
    caution = " ".join(caution.message for caution in report.cautions) if style.warnings else ""
    chart = chart.fitted(_room(chart, caution, style))
    if style.greyscale:
        chart = greyscale(chart)
    content = io.BytesIO()
    with _lock, matplotlib.style.context(["default", _settings(style)]), warnings.catch_warnings():
        figure = _figure(chart, caution, style)
        text = "".join(label.get_text() for label in figure.findobj(matplotlib.text.Text))
        families, missing = fonts.extra_fonts(text)
        if missing and kind != "svg":
            raise MissingGlyphs(
                f"no installed font has {fonts.describe(missing)}; "
                "install one that does, or export as SVG, which keeps text as text"
            )
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        if families:
            matplotlib.rcParams["font.family"] = [fonts.MAIN_FONT, *families, "sans-serif"]
            figure = _figure(chart, caution, style)
        if not all(map(fonts.is_truetype, families)):
            matplotlib.rcParams["pdf.fonttype"] = 3  # as Type 42, their characters come out blank
        place_ends(figure, chart, style)
        _lift_legend(figure)
        _add_arrows(figure, chart)
        undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
        figure.savefig(content, format=kind, dpi=style.dpi, metadata=undated)
    return content.getvalue()


def _room(chart: Chart, caution: str, style: FigureStyle) -> Room:
    """What is left for a diagram, between a title and a warning."""
    lines = 1.45 * len(_wrapped(chart.title, style, 1.15).splitlines()) + 0.4 * bool(chart.title)
    lines += 1.05 * len(_wrapped(caution, style, 0.85).splitlines()) + 0.5 * bool(caution)
    width, height = (72 * length / _INCH - _PADDING for length in (style.width, style.height))
    height = max(height - lines * style.font_size, height / 4)
    return Room(width / _POINTS, height / _POINTS, style.font_size / _POINTS)


def _settings(style: FigureStyle) -> Any:
    return {
        # An SVG names these in turn, for a reader who lacks the first. Verdana is as wide.
        "font.family": [fonts.MAIN_FONT, "sans-serif"],
        "font.sans-serif": [fonts.MAIN_FONT, "Verdana"],
        "font.size": style.font_size,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "langchange",
        "text.parse_math": False,
        "agg.path.chunksize": 10_000,
    }


def _figure(chart: Chart, caution: str, style: FigureStyle) -> Figure:
    # A warning gets a strip of its own, since matplotlib would put it on top of a legend below the axes.
    caution = _wrapped(caution, style, 0.85)
    strip = min((1.05 * len(caution.splitlines()) + 0.5) / style.lines, 0.5) if caution else 0.0
    above = (0.0, strip, 1.0, 1 - strip)
    size = style.width / _INCH, style.height / _INCH
    figure = Figure(size, dpi=style.dpi, layout=ConstrainedLayoutEngine(rect=above))
    _draw(figure, chart, style)
    if caution:
        colour = "black" if style.greyscale else LIGHT.danger
        figure.text(0.5, 0.3 / style.lines, caution, fontsize="small", color=colour, ha="center", va="bottom")
    return figure


def _lift_legend(figure: Figure) -> None:
    """Clear of a warning's strip. Last, since the layout keeps no room for a legend that has been moved."""
    layout = figure.get_layout_engine()
    assert layout is not None
    above = layout.get()["rect"]
    if figure.legends and above[1]:
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
        figure.legends[0].set_bbox_to_anchor(above)


def _wrapped(text: str, style: FigureStyle, size: float) -> str:
    return textwrap.fill(text, style.characters(style.width / size * 0.95))


def _draw(figure: Figure, chart: Chart, style: FigureStyle) -> None:
    axes = figure.add_subplot(xlim=(chart.x.low, chart.x.high), ylim=(chart.y.low, chart.y.high))
    axes.set_autoscale_on(False)
    if chart.title:
        figure.suptitle(_wrapped(chart.title, style, 1.15), fontsize=1.15 * style.font_size)
    if chart.diagram:
        axes.set_axis_off()
        axes.set_aspect("equal")
    else:
        axes.spines[["top", "right"]].set_visible(False)
        x, y = as_labelled(chart)
        longest, count = max(map(len, x.names), default=0), len(x.names)
        is_turned = longest > 3 and (count > 6 or count * (longest + 2) > style.characters(0.7 * style.width))
        _ticks(axes.xaxis, x, style.width, style, 0.3 * style.height if is_turned else style.width)
        _ticks(axes.yaxis, y, style.height, style, 0.33 * style.width)
        if is_turned:
            axes.tick_params("x", labelrotation=90)
    _add_flags(axes, chart, style)
    ends = ends_of(chart, style)
    label_ends(axes, ends, style.font_size)
    if handles := paint_marks(axes, with_legend_to_fit(chart, style), style):
        labels = [textwrap.fill(label, style.characters(style.width * 0.8)) for _, label in handles]
        longest = max(map(len, labels))
        beside = (
            (style.greyscale or bool(chart.legend_title) or not ends)
            and longest < style.characters(style.width * 0.2)
            and len(labels) * style.font_size < 14 * style.height
        )
        columns = 1 if beside else max(1, style.characters(style.width) // (longest + 7))
        place: Any = "outside right center" if beside else "outside lower center"
        figure.legend(
            [handle for handle, _ in handles],
            labels,
            loc=place,
            ncols=columns,
            frameon=False,
            title=textwrap.fill(chart.legend_title, 14 if beside else 60),
        )


def _add_flags(axes: Axes, chart: Chart, style: FigureStyle) -> None:
    """Lengths here are in characters, along axes as wide as they are likely to be."""
    room = style.characters(style.width * 0.55)
    flags = [flag for flag in chart.flags if chart.x.low <= flag.x <= chart.x.high]
    flags.sort(key=lambda flag: flag.x)
    wanted = [(flag.x - chart.x.low) / (chart.x.high - chart.x.low) * room for flag in flags]
    texts = [abridged(flag.text, room // 2) for flag in flags]
    places = flag_places(wanted, [len(text) + 1 for text in texts], room)
    for flag, text, middle, place in zip(flags, texts, wanted, places, strict=True):
        if place is not None:
            left, row = place
            shift = (left + (len(text) + 1) / 2 - middle) * 0.58 * style.font_size
            axes.annotate(
                text,
                (flag.x, 1),
                (shift, (0.3 + 1.2 * row) * style.font_size),
                xycoords=("data", "axes fraction"),
                textcoords="offset points",
                ha="center",
                va="bottom",
            )


def _add_arrows(figure: Figure, chart: Chart) -> None:
    if arrows := [mark for mark in chart.shown if isinstance(mark, Arrows)]:
        figure.draw_without_rendering()  # their angles depend on the axes' final shape
        for mark in arrows:
            _arrows(figure.axes[0], mark, len(chart.marks))


def paint_marks(axes: Axes, chart: Chart, style: FigureStyle) -> list[tuple[Any, str]]:
    """All but the arrowheads. Returns the legend's handles and labels."""
    marks = [mark for mark in chart.shown if not isinstance(mark, Arrows)]
    painted = [(_paint(axes, mark, order, style), mark) for order, mark in enumerate(marks)]
    return [(handle, mark.label) for handle, mark in painted if mark.label and mark.listed]


def _ticks(painted: Any, axis: Axis, length: float, style: FigureStyle, room: float = 0) -> None:
    """`length` is the figure's along the axis, and `room` what a category's name may take, in centimetres."""
    most = int(length / style.font_size * (14 if axis.names else 5.5))
    if axis.names and all(map(str.isdigit, axis.names)) and painted.axis_name == "x":
        most //= 3  # numbers lie side by side, and some may be left out
    elif most < len(axis.names) and (size := 15 * length / len(axis.names)) >= _SMALLEST:
        # Smaller type, so that every category has its name.
        most, room = len(axis.names), room * style.font_size / size
        painted.set_tick_params(labelsize=min(size, style.font_size))
    ticks = axis.ticks(axis.low, axis.high, most if axis.names else min(most, 8))
    if painted.axis_name == "y" and 0 < 2 * len(axis.names) <= 0.8 * style.lines:  # two lines for each
        letters = style.characters(room)
        ticks = distinct(ticks, lambda name: on_two_lines(name, letters))
    elif axis.names:
        ticks = distinct(ticks, lambda name: abridged(name, style.characters(room)))
    painted.set_ticks([place for place, _ in ticks], [text for _, text in ticks], linespacing=1)
    painted.set_label_text(textwrap.fill(axis.label, style.characters(length * 0.8)))


def _paint(axes: Axes, mark: Mark, order: int, style: FigureStyle) -> Any:
    colour = LIGHT.colour(mark.colour)
    common: dict[str, Any] = {"color": colour, "alpha": mark.opacity, "zorder": 1 + order / 1000}
    if isinstance(mark, Line):
        marker = mark.symbol and _MARKERS[mark.symbol]
        every = max(1, len(mark.x) // 15) if style.greyscale else 1
        width = mark.width * _POINTS
        return axes.plot(
            mark.x, mark.y, lw=width, ls=mark.dash, marker=marker, ms=2.8, markevery=every, **common
        )[0]
    if isinstance(mark, Band):
        return axes.fill_between(mark.x, mark.low, mark.high, linewidth=0, **common)
    if isinstance(mark, Points):
        face = LIGHT.paper if mark.hollow else colour
        marker, size = _MARKERS[mark.symbol], mark.size * _POINTS
        return axes.plot(mark.x, mark.y, ls="", marker=marker, ms=size, mfc=face, mew=0.8, **common)[0]
    if isinstance(mark, Text):
        across, up = (min(2, max(0, round(2 * part))) for part in mark.anchor)
        shift = (0, 3 * (mark.anchor[1] < 0) - 3 * (mark.anchor[1] > 1))
        place: dict[str, Any] = {
            "ha": ("left", "center", "right")[across],
            "va": ("bottom", "center", "top")[up],
        }
        place["bbox"] = {"fc": LIGHT.paper, "alpha": 0.8, "lw": 0, "pad": 1} if mark.backed else None
        return axes.annotate(
            mark.text, (mark.x, mark.y), shift, textcoords="offset points", **place, **common
        )
    assert isinstance(mark, Image)
    return _image(axes, mark, style)


def _image(axes: Axes, image: Image, style: FigureStyle) -> Any:
    left, right, bottom, top = image.extent
    rows, columns = image.values.shape
    edges = np.linspace(left, right, columns + 1), np.linspace(bottom, top, rows + 1)
    stops = ("#111111", "#f4f4f4") if style.greyscale else SCALE
    colours = pixels(image, LIGHT, stops) / 255
    mesh = axes.pcolormesh(*edges, colours, rasterized=rows * columns > 2500, zorder=0.5)
    if not image.colours:
        scale = image.scale
        shades = ScalarMappable(
            Normalize(scale.low, scale.high), LinearSegmentedColormap.from_list("", stops)
        )
        _ticks(axes.figure.colorbar(shades, ax=axes).ax.yaxis, scale, style.height, style)
    return mesh


def _arrows(axes: Axes, mark: Arrows, order: int) -> None:
    dx, dy = (
        axes.transData.transform(np.column_stack([mark.dx, mark.dy])) - axes.transData.transform((0, 0))
    ).T
    for x, y, angle in zip(mark.x, mark.y, np.arctan2(dy, dx), strict=True):
        head = MarkerStyle([(1, 0), (-0.8, 0.6), (-0.8, -0.6), (1, 0)], transform=Affine2D().rotate(angle))
        colour, size = LIGHT.colour(mark.colour), mark.size * _POINTS
        axes.plot(
            x, y, marker=head, ms=size, mew=0, color=colour, alpha=mark.opacity, zorder=1 + order / 1000
        )
