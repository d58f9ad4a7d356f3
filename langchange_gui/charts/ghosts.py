"""The trace that a chart's curves leave while a setting is dragged."""

from langchange_gui.charts.marks import Band, Chart, Line


def ghosts(before: Chart, now: Chart) -> list[Line]:
    """The named curves of an earlier chart, faintly, if the present one has other curves on the same axes."""
    if before is now or before.diagram or _subject(before) != _subject(now):
        return []
    lines = []
    for mark in before.shown:
        if isinstance(mark, Line) and mark.label and mark.dash == "solid":
            lines.append(Line(mark.x, mark.y, 2.0, colour=mark.colour, opacity=0.3))
        elif isinstance(mark, Band) and mark.stacked:
            lines.append(Line(mark.x, mark.high, 1.0, colour="paper", opacity=0.8))
    return lines


def _subject(chart: Chart) -> object:
    return [(axis.label, axis.form, tuple(axis.names)) for axis in (chart.x, chart.y)]
