"""What a chart says about the place under the pointer."""

from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import Axis, Band, Chart, Image, Line, Mark, Points, Text

_REACH = 12  # pixels
_BESIDE_A_BAND = 6


class Reading(NamedTuple):
    heading: str
    rows: list[tuple[str, str, str]]  # colour, label, value
    x: float | None = None  # where to rule a line
    hint: str = ""  # what can be done here


def read(chart: Chart, x: float, y: float, pixel: tuple[float, float]) -> Reading | None:
    if near := nearest(chart, x, y, pixel):
        return Reading(near[0].tips[near[1]], [])
    if band := band_at(chart, x, y, pixel):
        heading, _, hint = band.tip.partition("\n")
        return Reading(heading, [], hint=hint)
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


def band_at(chart: Chart, x: float, y: float, pixel: tuple[float, float]) -> Band | None:
    """The topmost band with a tip that covers (x, y), or else one that passes close by."""
    found, reach = None, float(_BESIDE_A_BAND)
    for mark in chart.shown:
        if isinstance(mark, Band) and mark.tip and mark.x[0] <= x <= mark.x[-1]:
            low, high = np.interp(x, mark.x, mark.low), np.interp(x, mark.x, mark.high)
            distance = max(float(low) - y, y - float(high), 0) / pixel[1]
            if distance <= reach:
                found, reach = mark, distance
    return found


def grammars_at(chart: Chart, x: float, y: float, pixel: tuple[float, float]) -> list[int]:
    """The grammars that a place stands for: a point's, curve's or area's, or a cell's row and column."""
    near = [own for mark in chart.shown if (own := _nearest_grammar(mark, x, y, pixel))]
    if near and min(near)[0] <= _REACH:
        return [min(near)[1]]
    found = [*grammar_on(chart.y, y), *grammar_on(chart.x, x)]
    for mark in chart.shown:
        if isinstance(mark, Image) and (place := _place(mark, x, y)):
            found += grammar_on(mark.scale, mark.values[place])
    return list(dict.fromkeys(found))


def grammar_on(axis: Axis, value: float) -> list[int]:
    """The grammar of the category at this place on an axis, if there is one."""
    grammar = axis.grammars[round(value)] if 0 <= round(value) < len(axis.grammars) else None
    return [] if grammar is None else [int(grammar)]


def _nearest_grammar(mark: Mark, x: float, y: float, pixel: tuple[float, float]) -> tuple[float, int] | None:
    """How many pixels away the mark is, and its grammar there."""
    each = mark.grammars if isinstance(mark, Points) else ()
    if mark.grammar is None and not len(each):
        return None
    if isinstance(mark, Points | Text):
        distances = np.atleast_1d(np.hypot((mark.x - x) / pixel[0], (mark.y - y) / pixel[1]))
    elif isinstance(mark, Line) and len(mark.x) and mark.x[0] <= x <= mark.x[-1]:
        distances = np.abs([np.interp(x, mark.x, mark.y) - y]) / pixel[1]
    elif isinstance(mark, Band) and len(mark.x) and mark.x[0] <= x <= mark.x[-1]:
        is_inside = np.interp(x, mark.x, mark.low) <= y < np.interp(x, mark.x, mark.high)
        distances = np.array([0.0 if is_inside else np.inf])
    else:
        return None
    if not np.isfinite(distances).any():
        return None
    k = int(np.nanargmin(distances))
    grammar = each[k] if len(each) else mark.grammar
    return None if grammar is None else (float(distances[k]), int(grammar))


def _place(image: Image, x: float, y: float) -> tuple[int, int] | None:
    """The row and column of the cell there, unless it is blank."""
    left, right, bottom, top = image.extent
    rows, columns = image.values.shape
    row = int((y - bottom) / (top - bottom) * rows // 1)
    column = int((x - left) / (right - left) * columns // 1)
    if not (0 <= row < rows and 0 <= column < columns) or np.isnan(image.values[row, column]):
        return None
    return row, column


def _cell(chart: Chart, image: Image, x: float, y: float) -> Reading | None:
    if (cell := _place(image, x, y)) is None:
        return None
    left, right, bottom, top = image.extent
    (row, column), (rows, columns) = cell, image.values.shape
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
    return Reading(chart.x.reading(at), rows, at)
