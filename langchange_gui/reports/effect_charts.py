"""Bars of effects, and the outcome against the value of one setting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark, Points, Text
from langchange_gui.charts.marks import bar, category_axis, percent, rule, shares_axis
from langchange_gui.reports.effect_sizes import sizes_of
from langchange_gui.reports.effect_words import HEADINGS, brief_verdict, name_of, signed, tipping_value
from langchange_gui.reports.rankings import Row, Rows
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.setting_values import places_of, roughly, setting_axis
from model.analyses.effects import Tipping
from model.analyses.effects.survey import LEADERS, Group
from model.analyses.effects.tipping import HALF
from model.arrays import Floats

_LABEL = 0.1  # of an axis: about the width of a word
_FEW_VALUES = 25  # up to which each is marked on a curve


def rows_of(group: Group, tippings: Mapping[str, Tipping], first: int = LEADERS) -> Rows:
    """A group of effects as a list, with any tipping points that are known."""
    sizes = sizes_of(group)

    def row(rank: int) -> Row:
        points = float(sizes.points[rank])
        point = tippings.get(group.lever(rank).setting.path) if rank < LEADERS else None
        error = float(np.nan_to_num(sizes.errors[rank]))
        figure = signed(points) if points else "≈ 0"
        tips = point is not None and point.is_complete and tipping_value(point) is not None
        return Row(name_of(group, rank), points, figure, error, brief_verdict(point), tips=tips)

    def key(rank: int) -> tuple[str, int]:
        return group.kind, int(group.positions[rank])

    reach = float(np.nanmax(np.abs(sizes.points) + np.nan_to_num(sizes.errors), initial=0)) or 1.0
    unit = f"points for {sizes.step}"
    return Rows(HEADINGS[group.kind], unit, len(group), row, key, -reach, reach, first=first)


def bars_chart(groups: Sequence[Rows], outcome: str) -> Chart:
    """The first rows of each group. Each has its own unit and scale, so the figures stand by the bars."""
    lines: list[tuple[Rows, Row | None]] = []
    for rows in groups:
        shown = range(min(rows.first or rows.length, rows.length))
        lines += [(rows, None), *((rows, rows.row(rank)) for rank in shown)]
    lines.reverse()
    y = category_axis("", [row.name if row else "" for _, row in lines])
    x = Axis(f"Effect on {outcome}", -0.1, 2.1, names=("lowers it", "", "raises it"))
    marks: list[Mark] = [rule(1, y)]
    for height, (rows, row) in enumerate(lines):
        if row is None:
            marks.append(Text(1, height, f"{rows.heading}: {rows.unit}", backed=True))
        elif not math.isnan(row.value):
            marks += _bar(height, row, rows)
    return Chart(x, y, marks, hover="nearest")


def _bar(height: int, row: Row, rows: Rows) -> list[Mark]:
    end, error = 1 + row.value / rows.high, row.error / rows.high
    marks: list[Mark] = [bar(height, min(end, 1), max(end, 1), rows.colour(row))]
    if error:
        marks.append(Line(np.array([end - error, end + error]), np.full(2, float(height)), 1.5))
    words = row.figure + (f", {row.remark}" if row.tips else "")
    if row.value > 0:
        return [*marks, Text(min(0.98, end - error - 0.02), height, words, (1, 0.5))]
    return [*marks, Text(max(1.02, end + error + 0.02), height, words, (0, 0.5))]


def tipping_chart(point: Tipping, share: float, chosen: float | None) -> Chart:
    """The outcome at each value tried, with the present value, and a rule at one that is `chosen`."""
    lever, setting = point.lever, point.lever.setting
    is_log = lever.is_logarithmic and lever.value > 0
    x = setting_axis(setting, [lever.value_at(end) for end in lever.ends], is_log)
    y = shares_axis("Outcome")
    along, now = places_of(point.values, is_log), places_of([lever.value], is_log)
    tips = [f"{roughly(setting, v)}: {percent(s)}" for v, s in zip(point.values, point.shares, strict=True)]
    size = 5 if len(along) <= _FEW_VALUES else 2
    marks: list[Mark] = [
        Line(np.array([x.low, x.high]), np.full(2, HALF), 1.0, "dashed", colour="muted"),
        Line(along, point.shares),
        Points(along, point.shares, size=size, tips=tips),
        Points(now, np.array([share]), size=11, colour="accent"),
        _now_label(x, along, point.shares, float(now[0]), share),
    ]
    if chosen is not None:
        marks.append(rule(float(places_of([chosen], is_log)[0]), y))
    return Chart(x, y, marks, hover="nearest")


def _now_label(x: Axis, along: Floats, shares: Floats, now: float, share: float) -> Text:
    """Beside the present value, in a corner that the curve does not pass through."""
    width, is_below = _LABEL * (x.high - x.low), share > HALF

    def intrusion(side: int) -> float:
        if not x.low <= now + side * width <= x.high:
            return math.inf
        nearby = np.interp(now + side * np.linspace(0, width, 9), along, shares)
        return float((share - nearby if is_below else nearby - share).max())

    is_left = intrusion(-1) < intrusion(1)
    return Text(now, share, " now ", (float(is_left), 1.4 if is_below else -0.4), backed=True)


def tipping_report(point: Tipping, share: float, outcome: str, title: str) -> Report:
    """That curve and its numbers, to stand alone."""
    chart = tipping_chart(point, share, None)
    chart = replace(chart, y=outcome_axis(outcome), title=title)
    table = Table([point.lever.setting.path, "share"], point.values, point.shares, shares=["share"])
    return Report(table, chart)


def outcome_axis(outcome: str) -> Axis:
    """For words such as "the share of speakers with +V2"."""
    return shares_axis(outcome.replace("the share", "Share", 1))
