"""Bars of effects, and the outcome against the value of one setting."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark, Points, Text
from langchange_gui.charts.marks import bar, category_axis, padded_axis, percent, rule, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.effect_words import HEADINGS, STEPS, brief_verdict, name_of, points_of, signed
from langchange_gui.reports.rankings import Row, Rows
from langchange_gui.reports.setting_values import is_share, roughly
from model.analyses.effects import Tipping
from model.analyses.effects.survey import LEADERS, Group
from model.analyses.effects.tipping import HALF
from model.arrays import Floats

_FEW_VALUES = 25  # up to which each is marked on a curve


def rows_of(group: Group, tippings: Mapping[str, Tipping], first: int = LEADERS) -> Rows:
    """A group of effects as a list, with any tipping points that are known."""

    def row(rank: int) -> Row:
        points = points_of(group, rank)
        point = tippings.get(group.lever(rank).setting.path) if rank < LEADERS else None
        error = float(np.nan_to_num(group.errors[rank]))
        remark, colour = brief_verdict(point), other_colour(int(points > 0))
        return Row(name_of(group, rank), points, signed(points), colour, error, remark)

    def key(rank: int) -> tuple[str, int]:
        return group.kind, int(group.positions[rank])

    reach = float(np.nanmax(np.abs(group.points) + np.nan_to_num(group.errors), initial=0)) or 1.0
    unit = f"points for {STEPS[group.kind]}"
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
            marks += _bar(height, row, rows.high)
    return Chart(x, y, marks, hover="nearest")


def _bar(height: int, row: Row, reach: float) -> list[Mark]:
    end, error = 1 + row.value / reach, row.error / reach
    marks: list[Mark] = [bar(height, min(end, 1), max(end, 1), row.colour)]
    if error:
        marks.append(Line(np.array([end - error, end + error]), np.full(2, float(height)), 1.5))
    words = row.figure + (f", {row.remark}" if row.remark.startswith("tips") else "")
    if row.value > 0:
        return [*marks, Text(min(0.98, end - error - 0.02), height, words, (1, 0.5))]
    return [*marks, Text(max(1.02, end + error + 0.02), height, words, (0, 0.5))]


def tipping_chart(point: Tipping, share: float, chosen: float | None) -> Chart:
    """The outcome at each value tried, with the present value, and a rule at one that is `chosen`."""
    lever, setting = point.lever, point.lever.setting
    is_log = lever.is_logarithmic and lever.value > 0

    def places(values: Sequence[float] | Floats) -> Floats:
        return np.log10(values) if is_log else np.array(values, dtype=float)

    low, high = places([lever.value_at(end) for end in lever.ends]).tolist()
    x = padded_axis(setting.title, low, high, "log" if is_log else "plain")
    x = replace(x, form="percent") if is_share(setting) and not is_log else x
    y = shares_axis("Outcome")
    along, now = places(point.values), places([lever.value])
    tips = [f"{roughly(setting, v)}: {percent(s)}" for v, s in zip(point.values, point.shares, strict=True)]
    size = 5 if len(along) <= _FEW_VALUES else 2
    marks: list[Mark] = [
        Line(np.array([x.low, x.high]), np.full(2, HALF), 1.0, "dashed", colour="muted"),
        Line(along, point.shares),
        Points(along, point.shares, size=size, tips=tips),
        Points(now, np.array([share]), size=11, colour="accent"),
        Text(
            float(now[0]), share, " now ", (float(now[0] > (low + high) / 2), 1.2 if share > HALF else -0.2)
        ),
    ]
    if chosen is not None:
        marks.append(rule(float(places([chosen])[0]), y))
    return Chart(x, y, marks, hover="nearest")
