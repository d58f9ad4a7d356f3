"""Shares over the generations."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Line, Mark, Text
from langchange_gui.charts.marks import padded_axis, rule, shares_axis
from langchange_gui.charts.palette import DASHES, colour_of, symbol_of
from langchange_gui.reports.report import Block, Report, Table
from langchange_gui.reports.words import counted, differences, mix_in_words
from model import Run, Study, observables
from model.analyses.ensembles import histories
from model.analyses.following import followed
from model.arrays import Floats
from model.space import Space
from model.study.view import Observable, TrajectoryView

LEADING = 8  # curves drawn when there are too many to draw them all
MARKED = 120  # generations beyond which their points would run together


@dataclass(frozen=True, eq=False)
class Series:
    noun: str
    axis_label: str
    labels: Sequence[str]
    values: Floats  # (generations + 1, labels)
    histories: Floats | None = None  # (generations + 1, replicates, labels), in a finite population
    errors: Floats | None = None  # like values, where children are simulated

    def band(self, position: int) -> Floats | None:
        """(2, generations + 1)"""
        if self.histories is not None:
            return np.asarray(np.quantile(self.histories[:, :, position], [0.05, 0.95], axis=1))
        if self.errors is not None:
            return np.asarray(self.values[:, position] + np.outer([-2, 2], self.errors[:, position])).clip(
                0, 1
            )
        return None


@dataclass(frozen=True, eq=False)
class Curve:
    label: str
    values: Floats
    position: int | None  # None for "others"
    key: Observable | None = None


def labels_of(space: Space, by: str) -> Sequence[str]:
    if by == "parameter":
        return [f"{name} = 1" for name in space.parameter_names]
    return space.labels if by == "grammar" else space.texts


def observable_of(space: Space, by: str, position: int) -> Observable:
    if by == "parameter":
        return Observable(speakers=space.with_value(position, 1))
    if by == "grammar":
        return Observable(speakers=space.key(position))
    return Observable(sentences=(space.texts[position],))


def series_of(run: Run, view: TrajectoryView) -> Series:
    assert run.detail is not None
    space, names = run.study.space, list(run.study.communities)
    community = names.index(view.community) if view.community in names else None
    if view.by in ("sentence", "heard"):
        frequencies = observables.run_sentences(run, view.by == "heard", community)
        axis_label = "Share of what children hear" if view.by == "heard" else "Share of speech"
        return Series("sentence", axis_label, space.texts, frequencies)
    each = histories(run) if community is None else run.detail[:, :, community]
    each = observables.parameter_shares(space, each) if view.by == "parameter" else each
    values = run.shares if view.by == "grammar" and community is None else each.mean(axis=1)
    errors = run.errors if values is run.shares else None
    axis_label = f"Share of {'the population' if community is None else view.community}"
    return Series(
        view.by, axis_label, labels_of(space, view.by), values, each if each.shape[1] > 1 else None, errors
    )


def trajectory(run: Run, view: TrajectoryView, pinned: Sequence[Run] = (), spread: bool = True) -> Report:
    """`spread` adds to the table any bands that the chart has."""
    study = run.study
    pinned = [followed(pin, study) for pin in pinned]
    series, earlier = series_of(run, view), [series_of(pin, view) for pin in pinned]
    stacked = view.style == "stacked" and view.by != "parameter"
    curves = _curves(study.space, series, earlier, view, stacked)
    marks = _bands(curves, view) if stacked else _lines(curves, view)
    columns, blocks = ["generation", *series.labels], list[Block]([series.values])
    summary = f"Generation {len(run.shares) - 1:,}: {mix_in_words(study.space, run.shares[-1])}."

    bands = {
        curve: series.band(curve.position) for curve in curves if curve.position is not None and not stacked
    }
    for curve, band in bands.items():
        if band is not None:
            hidden = curve.key in view.hidden
            marks.insert(
                0, Band(_generations(curve.values), *band, colour=_colour(curve), opacity=0.18, hidden=hidden)
            )
            columns += [f"{curve.label} (band, {end})" for end in ("low", "high") if spread]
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
        columns += [f"{label} (pinned {number})" for label in old.labels]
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
    chart = Chart(
        padded_axis("Generation", 0, last, "whole"), y, [*marks, *event_marks(study, y, last)], study.title
    )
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
    count = len(series.labels)
    alike: dict[int, int] = {}
    if count <= LEADING + 2 or view.by == "parameter":
        chosen = list(range(count))
    else:
        peaks = np.fmax.reduce(series.values, initial=0)
        for old in earlier:
            if old.labels == series.labels:
                peaks = np.maximum(peaks, np.fmax.reduce(old.values, initial=0))
        candidates = np.arange(count)
        if series.noun == "sentence" and not stacked:
            # Sentences of the same grammars have the same curve, which is drawn once.
            prints = (np.cos(np.arange(len(series.values))) @ np.nan_to_num(series.values)).astype(np.float32)
            _, candidates, copies = np.unique(prints, return_index=True, return_counts=True)
            alike = dict(zip(candidates.tolist(), copies.tolist(), strict=True))
        leading = candidates[np.argsort(-peaks[candidates].round(12), kind="stable")[:LEADING]]
        asked = [
            position
            for observable in view.shown
            if (position := _position(space, view.by, observable)) is not None
        ]
        chosen = sorted({*leading[peaks[leading] > 0.025 * np.median(peaks[leading[:3]])].tolist(), *asked})

    def label(k: int) -> str:
        return series.labels[k] + (f" (and {alike[k] - 1:,} alike)" if alike.get(k, 1) > 1 else "")

    curves = [Curve(label(k), series.values[:, k], k, observable_of(space, view.by, k)) for k in chosen]
    if len(chosen) < count and (stacked or (view.by == "grammar" and count <= 64)):
        rest = np.ones(count)
        rest[chosen] = 0
        curves.append(Curve(counted(count - len(chosen), f"other {series.noun}"), series.values @ rest, None))
    return curves


def _position(space: Space, by: str, observable: Observable) -> int | None:
    if by == "grammar":
        return (
            space.grammar(observable.speakers)
            if observable.speakers and "*" not in observable.speakers
            else None
        )
    return space.sentence(observable.sentences[0]) if observable.sentences else None


def _colour(curve: Curve) -> str:
    return "muted" if curve.position is None else colour_of(curve.position)


def _generations(values: Floats) -> Floats:
    return np.arange(len(values), dtype=float)


def _lines(curves: Sequence[Curve], view: TrajectoryView) -> list[Mark]:
    return [
        Line(
            _generations(curve.values),
            curve.values,
            symbol=symbol_of(curve.position or 0) if len(curve.values) <= MARKED else None,
            colour=_colour(curve),
            label=curve.label,
            key=curve.key,
            hidden=curve.key in view.hidden,
        )
        for curve in curves
    ]


def _bands(curves: Sequence[Curve], view: TrajectoryView) -> list[Mark]:
    marks: list[Mark] = []
    floor = np.zeros(len(curves[0].values) if curves else 0)
    for curve in curves:
        hidden, top = curve.key in view.hidden, floor + np.nan_to_num(curve.values)
        marks.append(
            Band(
                _generations(top),
                floor,
                top,
                True,
                colour=_colour(curve),
                label=curve.label,
                key=curve.key,
                hidden=hidden,
            )
        )
        floor = floor if hidden else top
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
    positions = {label: k for k, label in enumerate(old.labels)}
    floor = np.zeros(len(x))
    for curve in curves:
        if curve.position is None or curve.key in view.hidden:
            continue
        if (k := positions.get(series.labels[curve.position])) is None:
            continue
        if stacked:
            floor = floor + old.values[:, k]
            marks.append(Line(x, floor, 1.0, dash))
        else:
            label = f"{curve.label}, pinned {number}"
            marks.append(
                Line(x, old.values[:, k], 1.5, dash, colour=_colour(curve), label=label, listed=False)
            )
    return marks
