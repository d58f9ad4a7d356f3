"""Which of a trajectory's curves are drawn, and in which colours."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from langchange_gui.charts.palette import HUES, grammar_colours, other_colour, ramp_colour
from langchange_gui.reports.series import Series, labels_of, observable_of, position_of, titles_of
from langchange_gui.reports.words import counted, leaders
from model import Run, limits
from model.arrays import Floats
from model.study.view import Observable, TrajectoryOptions

LEADING = 8  # curves drawn when there are too many to draw them all
_NOTICED = 0.01  # a share that earns a grammar the same colour in every view of a run


@dataclass(frozen=True, eq=False)
class Curve:
    title: str
    label: str
    values: Floats
    colour: str = "muted"
    position: int | None = None  # None for "others"
    key: Observable | None = None
    grammar: int | None = None

    def traits(self, view: TrajectoryOptions) -> dict[str, Any]:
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


def curves_of(
    run: Run, series: Series, rivals: Sequence[Floats], view: TrajectoryOptions, stacked: bool
) -> list[Curve]:
    """Everything if there is little, else the leading few, those asked for, and the rest together."""
    space, count = run.study.space, len(series.headings)
    chosen, alike = list(range(count)), dict[int, int]()
    if not draws_all(count, view.by):
        leading, alike = _leading(series, rivals, stacked)
        asked = (position_of(space, view.by, observable) for observable in view.shown)
        chosen = sorted({*leading, *(position for position in asked if position is not None)})

    labels, titles = labels_of(space, view.by), titles_of(space, view.by)
    colours = _colours(run, series, chosen)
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


def _leading(series: Series, rivals: Sequence[Floats], stacked: bool) -> tuple[list[int], dict[int, int]]:
    """The few curves that rise highest and, by position, how many sentences have the same curve."""
    peaks = np.fmax.reduce(series.values, initial=0)
    for values in rivals:
        peaks = np.maximum(peaks, np.fmax.reduce(values, initial=0))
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


def colours_in_run(run: Run, shown: Iterable[int]) -> dict[int, str]:
    """Colours for these grammars. Those that matter in a run have the same ones in all its views."""
    space = run.study.space
    return grammar_colours(space, [*(noticed(run.shares) if space.size > len(HUES) else ()), *shown])


def noticed(shares: Floats) -> list[int]:
    """Of a run's shares: the grammars that choose their colours first, in that order."""
    # Those who are there at the start come first, as beside their sliders.
    starters = np.flatnonzero(shares[0]).tolist()
    peaks = shares.max(axis=0).round(2)
    highest = [g for g in np.argsort(-peaks, kind="stable")[:LEADING].tolist() if peaks[g] >= _NOTICED]
    return [*(starters if len(starters) <= len(HUES) else ()), *highest]


def _colours(run: Run, series: Series, chosen: Sequence[int]) -> dict[int, str]:
    if series.noun == "grammar":
        return colours_in_run(run, chosen)
    if series.noun == "parameter" and run.study.space.has_only_names:
        return {k: ramp_colour(k, len(series.headings)) for k in chosen}
    return {k: other_colour(rank) for rank, k in enumerate(chosen)}
