"""What a chart says about the place under the pointer."""

from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import Band, Chart, Image, Line, Mark, Points

_REACH = 12  # pixels


class Reading(NamedTuple):
    heading: str
    rows: list[tuple[str, str, str]]  # colour, label, value
    x: float | None = None  # where to rule a line


def read(chart: Chart, x: float, y: float, pixel: tuple[float, float]) -> Reading | None:
    if near := nearest(chart, x, y, pixel):
        return Reading(near[0].tips[near[1]], [])
    for mark in chart.shown:
        if isinstance(mark, Image) and (reading := _cell(chart, mark, x, y)):
            return reading
    return _column(chart, x) if chart.hover == "column" else None


def nearest(chart: Chart, x: float, y: float, pixel: tuple[float, float]) -> tuple[Points, int] | None:
    """The point with a tip that is nearest to (x, y), if any is within reach."""
    found, reach = None, float(_REACH)
    for mark in chart.shown:
        if isinstance(mark, Points) and len(mark.tips):
            distances = np.nan_to_num(np.hypot((mark.x - x) / pixel[0], (mark.y - y) / pixel[1]), nan=np.inf)
            if distances.min() <= reach:
                found, reach = (mark, int(distances.argmin())), distances.min()
    return found


def _cell(chart: Chart, image: Image, x: float, y: float) -> Reading | None:
    left, right, bottom, top = image.extent
    rows, columns = image.values.shape
    row, column = (
        int((y - bottom) / (top - bottom) * rows // 1),
        int((x - left) / (right - left) * columns // 1),
    )
    if not (0 <= row < rows and 0 <= column < columns) or np.isnan(image.values[row, column]):
        return None
    centre = left + (column + 0.5) * (right - left) / columns, bottom + (row + 0.5) * (top - bottom) / rows
    place = [] if chart.diagram else zip((chart.x, chart.y), centre, strict=True)
    heading = f"{image.scale.label}: {image.scale.spell(image.values[row, column])}"
    return Reading(heading, [("", axis.label, axis.spell(value)) for axis, value in place])


def _column(chart: Chart, x: float) -> Reading | None:
    series = [m for m in chart.shown if isinstance(m, Line | Band) and m.label and np.isfinite(m.x).any()]
    if not series:
        return None
    at = min((float(mark.x[np.nanargmin(np.abs(mark.x - x))]) for mark in series), key=lambda v: abs(v - x))
    values: list[tuple[float, Mark, str]] = []
    for mark in series:
        for k in np.flatnonzero(mark.x == at)[:1]:
            if isinstance(mark, Line):
                values.append((mark.y[k], mark, chart.y.spell(mark.y[k])))
            elif mark.stacked:
                values.append((mark.high[k], mark, chart.y.spell(mark.high[k] - mark.low[k])))
            else:
                values.append(
                    (mark.high[k], mark, f"{chart.y.spell(mark.low[k])} to {chart.y.spell(mark.high[k])}")
                )
    values = sorted((entry for entry in values if not np.isnan(entry[0])), key=lambda entry: -entry[0])
    rows = [(mark.colour, mark.label, text) for _, mark, text in values[:14]]
    return Reading(f"{chart.x.label}: {chart.x.spell(at)}", rows, at)
