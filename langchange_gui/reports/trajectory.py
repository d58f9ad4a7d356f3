"""Shares over the generations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Line, Mark, Text
from langchange_gui.charts.marks import padded_axis, rule, shares_axis
from langchange_gui.charts.palette import DASHES, grammar_colours, other_colour, ramp_colour, symbol_of
from langchange_gui.reports.report import Block, Report, Table
from langchange_gui.reports.series import Series, labels_of, observable_of, position_of, series_of, titles_of
from langchange_gui.reports.words import counted, differences, leaders, mix_in_words
from model import Run, Study, limits
from model.analyses.following import followed
from model.arrays import Floats
from model.space import Space
from model.study.view import Observable, TrajectoryView

LEADING = 8  # curves drawn when there are too many to draw them all
MARKED = 120  # generations beyond which their points would run together


@dataclass(frozen=True, eq=False)
class Curve:
    title: str
    label: str
    values: Floats
    colour: str = "muted"
    position: int | None = None  # None for "others"
    key: Observable | None = None
    grammar: int | None = None

    def traits(self, view: TrajectoryView) -> dict[str, Any]:
        """Those of its mark, whether that is a line or a band."""
        return {
            "colour": self.colour,
            "label": self.title,
            "end_label": self.label,
            "key": self.key,
            "hidden": self.key in view.hidden,
            "grammar": self.grammar,
        }


def draws_all(count: int, by: str) -> bool:
    """Whether so many curves are all drawn, rather than the leading few."""
    return count <= (limits.PARAMETERS if by == "parameter" else LEADING + 2)


def trajectory(run: Run, view: TrajectoryView, pinned: Sequence[Run] = (), spread: bool = True) -> Report:
    """`spread` adds to the table any bands that the chart has."""
    study = run.study
    pinned = [followed(pin, study) for pin in pinned]
    series, earlier = series_of(run, view), [series_of(pin, view) for pin in pinned]
    stacked = view.style == "stacked" and view.by != "parameter"
    curves = _curves(study.space, series, earlier, view, stacked)
    marks = _bands(curves, view) if stacked else _lines(curves, view)
    columns, blocks = ["generation", *series.headings], list[Block]([series.values])
    summary = f"Generation {len(run.shares) - 1:,}: {mix_in_words(study.space, run.shares[-1])}."

    bands = {
        curve: series.band(curve.position) for curve in curves if curve.position is not None and not stacked
    }
    for curve, band in bands.items():
        if band is not None and curve.position is not None:
            hidden = curve.key in view.hidden
            marks.insert(
                0, Band(_generations(curve.values), *band, colour=curve.colour, opacity=0.18, hidden=hidden)
            )
            columns += [
                f"{series.headings[curve.position]} (band, {end})" for end in ("low", "high") if spread
            ]
            blocks += [band.T] if spread else []
    if any(band is not None for band in bands.values()):
        summary += (
            f" Bands hold 90% of {series.histories.shape[1]:,} histories."
            if series.histories is not None
            else (
                f" Bands are two standard errors of each generation's {study.population.children:,} "
                f"simulated children."
            )
        )
    for number, (pin, old) in enumerate(zip(pinned, earlier, strict=True), 1):
        words = differences(pin.study, study) or "the same settings"
        marks += _pinned(old, series, curves, view, stacked, number, words)
        columns += [f"{heading} (pinned {number})" for heading in old.headings]
        blocks.append(old.values)

    last = max([study.population.generations, *(len(old.values) - 1 for old in earlier)])
    y = shares_axis(series.axis_label)
    if not stacked and (series.noun == "sentence" or (study.space.size > 64 and view.by == "grammar")):
        top = (
            max(
                (float(np.nanmax(m.y, initial=0)) for m in marks if isinstance(m, Line) and not m.hidden),
                default=0,
            )
            or 1
        )
        y = Axis(series.axis_label, -0.02 * top, 1.05 * top, "percent")
    events = event_marks(study, y, last)
    marks = [*marks, *events] if stacked else [*events, *marks]  # a label must not hide a curve
    chart = Chart(padded_axis("Generation", 0, last, "whole"), y, marks, study.title)
    return Report(Table(columns, np.arange(max(map(len, blocks))), *blocks), chart, summary, study.cautions())


def event_marks(study: Study, y: Axis, last: int) -> list[Mark]:
    marks: list[Mark] = []
    events = sorted(
        (event.generation, name) for name, event in study.events.items() if event.generation <= last
    )
    for k, (generation, name) in enumerate(events):
        marks.append(rule(generation, y))
        height = y.high - 0.05 * (k % 4) * (y.high - y.low)
        marks.append(
            Text(generation, height, f" {name} ", (0 if generation < 0.7 * last else 1, 1), backed=True)
        )
    return marks


def _curves(
    space: Space, series: Series, earlier: Sequence[Series], view: TrajectoryView, stacked: bool
) -> list[Curve]:
    """Everything if there is little, else the leading few, those asked for, and the rest together."""
    count = len(series.headings)
    chosen, alike = list(range(count)), dict[int, int]()
    if not draws_all(count, view.by):
        leading, alike = _leading(series, earlier, stacked)
        asked = (position_of(space, view.by, observable) for observable in view.shown)
        chosen = sorted({*leading, *(position for position in asked if position is not None)})

    labels, titles = labels_of(space, view.by), titles_of(space, view.by)
    colours = _colours(space, series, chosen)
    curves = []
    for k in chosen:
        title = titles[k] + (f" (and {alike[k] - 1:,} alike)" if alike.get(k, 1) > 1 else "")
        key, grammar = observable_of(space, view.by, k), k if view.by == "grammar" else None
        curves.append(Curve(title, labels[k], series.values[:, k], colours[k], k, key, grammar))
    if len(chosen) < count and (stacked or (view.by == "grammar" and count <= 64)):
        rest = np.ones(count)
        rest[chosen] = 0
        title = counted(count - len(chosen), f"other {series.noun}")
        curves.append(Curve(title, counted(count - len(chosen), "other"), series.values @ rest))
    return curves


def _leading(series: Series, earlier: Sequence[Series], stacked: bool) -> tuple[list[int], dict[int, int]]:
    """The few curves that rise highest and, by position, how many sentences have the same curve."""
    peaks = np.fmax.reduce(series.values, initial=0)
    for old in earlier:
        if old.headings == series.headings:
            peaks = np.maximum(peaks, np.fmax.reduce(old.values, initial=0))
    candidates, alike = np.arange(len(peaks)), {}
    if series.noun == "sentence" and not stacked:
        # Sentences of the same grammars have the same curve, which is drawn once.
        prints = (np.cos(np.arange(len(series.values))) @ np.nan_to_num(series.values)).astype(np.float32)
        _, candidates, copies = np.unique(prints, return_index=True, return_counts=True)
        alike = dict(zip(candidates.tolist(), copies.tolist(), strict=True))
    highest = candidates[np.argsort(-peaks[candidates].round(12), kind="stable")[:LEADING]]
    leading = highest[peaks[highest] > 0.025 * np.median(peaks[highest[:3]])].tolist()
    if series.noun == "grammar":  # the summary names those that end highest
        named = leaders(series.values[-1])
        others = [g for g in leading if g not in named]
        leading = named + others[: LEADING - len(named)]
    return leading, alike


def _colours(space: Space, series: Series, chosen: Sequence[int]) -> dict[int, str]:
    if series.noun == "grammar":  # those who are there at the start first, as beside their sliders
        later = sorted(chosen, key=lambda g: -series.values[:, g].max().round(2))
        return grammar_colours(space, [*(g for g in chosen if series.values[0, g]), *later])
    if series.noun == "parameter" and space.has_only_names:
        return {k: ramp_colour(k, len(series.headings)) for k in chosen}
    return {k: other_colour(rank) for rank, k in enumerate(chosen)}


def _generations(values: Floats) -> Floats:
    return np.arange(len(values), dtype=float)


def _lines(curves: Sequence[Curve], view: TrajectoryView) -> list[Mark]:
    return [
        Line(
            _generations(curve.values),
            curve.values,
            symbol=symbol_of(curve.position or 0) if len(curve.values) <= MARKED else None,
            **curve.traits(view),
        )
        for curve in curves
    ]


def _bands(curves: Sequence[Curve], view: TrajectoryView) -> list[Mark]:
    marks: list[Mark] = []
    floor = np.zeros(len(curves[0].values) if curves else 0)
    for curve in curves:
        top = floor + np.nan_to_num(curve.values)
        marks.append(Band(_generations(top), floor, top, True, **curve.traits(view)))
        floor = floor if marks[-1].hidden else top
    return marks


def _pinned(
    old: Series,
    series: Series,
    curves: Sequence[Curve],
    view: TrajectoryView,
    stacked: bool,
    number: int,
    words: str,
) -> list[Mark]:
    """An earlier run's counterparts of the curves, dashed; over a stack, the edges of its bands."""
    dash, x = DASHES[(number - 1) % len(DASHES)], _generations(old.values)
    marks: list[Mark] = [Line(x[:0], x[:0], dash=dash, label=f"Pinned {number} ({words})")]
    positions = {heading: k for k, heading in enumerate(old.headings)}
    floor = np.zeros(len(x))
    for curve in curves:
        if curve.position is None or curve.key in view.hidden:
            continue
        if (k := positions.get(series.headings[curve.position])) is None:
            continue
        if stacked:
            floor = floor + old.values[:, k]
            marks.append(Line(x, floor, 1.0, dash))
        else:
            label = f"{curve.label}, pinned {number}"
            marks.append(Line(x, old.values[:, k], 1.5, dash, colour=curve.colour, label=label, listed=False))
    return marks
