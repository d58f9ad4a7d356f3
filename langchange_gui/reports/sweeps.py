"""A sweep as curves, a response, a table, a heat map or a bifurcation diagram."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line, Mark, Points
from langchange_gui.charts.marks import category_axis, padded_axis, percent, shares_axis
from langchange_gui.charts.palette import grammar_colours, other_colour, ramp_colour
from langchange_gui.reports.equilibria import search_cautions
from langchange_gui.reports.equilibrium_marks import stability_marks
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted, mix_in_words, value_in_words
from model import Study, StudyError
from model.analyses import sweeps as analysis
from model.arrays import Floats
from model.errors import literal, spell
from model.learners import DEFAULT_KIND, KINDS, learner_class
from model.settings import Caution
from model.settings.traits import Flag, Refers
from model.study.paths import describe
from model.study.renaming import naming, renamed_path, renamed_value
from model.study.sweeps import Sweep, Varied
from model.work import Memo, Work, staged

_CURVES = 40  # drawn at most
_runs: Memo[analysis.Swept] = Memo(1)
_branches: Memo[analysis.Branches] = Memo(1)


@dataclass(frozen=True, eq=False)
class Clicks:
    """Which run each place on the chart, and each row of the table, stands for."""

    grid: analysis.Grid
    places: Floats  # (k, 2)
    runs: Sequence[int]
    rows: Sequence[int]
    starts: Floats | None = None  # the equilibrium at each place, in a bifurcation diagram


def swept(study: Study, show: str | None = None) -> Work[Report]:
    if not study.sweeps:
        raise StudyError("there is no sweep yet; say what to vary")
    sweep = study.shown_sweep.model_copy(update={"show": show or study.shown_sweep.show})
    grid = analysis.Grid.of(study, sweep.vary)
    # Where each value replaces the study's own outright, opening one of the runs changes nothing.
    is_outright = all(each.range and not each.is_share for each in grid.settings)
    key = ((grid.corners[0] if is_outright else study).part(), sweep.vary)
    if sweep.show == "bifurcation":
        work = _branches.recall(key, analysis.bifurcation(study, sweep.vary[0]))
        return _bifurcation(
            study, sweep, (yield from staged(work, 0, 1, lambda part: _bifurcation(study, sweep, part)))
        )
    if len(sweep.vary) != 2 and sweep.show == "map":
        raise StudyError("a heat map needs two settings to vary")
    runs = _runs.recall(key, analysis.sweep(study, sweep.vary))
    return _report(study, sweep, (yield from staged(runs, 0, 1, lambda part: _report(study, sweep, part))))


def _grammar(study: Study, path: str, value: Any) -> int | None:
    """The grammar that a varied value names, if it does."""
    declaration = describe(study, path).declaration
    refers = declaration.trait(Refers)
    if isinstance(value, str) and (declaration.has(Flag.MIX) or (refers and refers.to.startswith("grammar"))):
        return study.space.grammar(value)
    return None


def spelled(study: Study, path: str, value: Any, names: Sequence[str] = ()) -> Any:
    """A varied value as a table shows it. A grammar gets its heading, or else one of these `names`."""
    declaration, space = describe(study, path).declaration, study.space
    if (grammar := _grammar(study, path, value)) is not None:
        return (names or space.headings)[grammar]
    if isinstance(value, dict) and declaration.classes is KINDS:
        return learner_class(value.get("kind", DEFAULT_KIND)).checked(value).variant
    if isinstance(value, dict):
        named = renamed_value(study, path, value, naming(space))
        return ", ".join(f"{spell((key,))} = {literal(inner)}" for key, inner in named.items())
    return literal(value) if isinstance(value, bool | list | tuple) else value


def _words(study: Study, path: str, value: Any) -> str:
    limits = describe(study, path).range
    is_share = limits and limits.scale == "percent" and not isinstance(value, str)
    return percent(value) if is_share else value_in_words(spelled(study, path, value, study.space.labels))


def _axis(study: Study, varied: Varied, values: Sequence[Any], cells: bool = False) -> tuple[Axis, Floats]:
    """And each value's place on it. Equal cells need evenly spaced places, or else categories."""
    setting = describe(study, varied.path)
    title, limits = setting.title, setting.range
    if limits and len(values) > 1 and all(type(value) in (int, float) for value in values):
        places = np.array(values, dtype=float)
        log = places.min() > 0 and (
            varied.scale == "log" or (varied.values is not None and places.max() > 20 * places.min())
        )
        places = np.log10(places) if log else places
        steps = np.diff(places)
        if not cells or (steps.min() > 0 and np.ptp(steps) < 1e-6 * steps.max()):
            margin = steps[0] / 2 if cells else 0.03 * np.ptp(places)
            form: Any = "log" if log else "percent" if limits.scale == "percent" else "plain"
            return Axis(title, places.min() - margin, places.max() + margin, form), places
    axis = category_axis(title, [_words(study, varied.path, value) for value in values])
    grammars = tuple(_grammar(study, varied.path, value) for value in values)
    return replace(axis, grammars=grammars), np.arange(len(values), dtype=float)


def _scale(label: str, shares: Floats) -> Axis:
    """To the nearest 5% beyond the shares that occur."""
    known = shares[~np.isnan(shares)]
    low = float(np.floor(20 * known.min(initial=0.95)) / 20)
    return Axis(label, low, max(float(np.ceil(20 * known.max(initial=0) - 1e-9) / 20), low + 0.05), "percent")


def _axis_of_shares(study: Study, label: str, curves: Sequence[Floats]) -> Axis:
    """Among many grammars every share can be tiny, and would lie flat on a full axis."""
    top = max((float(np.nan_to_num(curve).max(initial=0)) for curve in curves), default=0)
    return (
        Axis(label, -0.02 * top, 1.1 * top, "percent")
        if study.space.size > 64 and 0 < top < 0.5
        else shares_axis(label)
    )


def _looks(study: Study, paths: Sequence[str], points: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    """For the curves of these values: grammars' own colours, a ramp for numbers, and otherwise hues."""
    count = len(points)
    if len(paths) == 1:
        found = (_grammar(study, paths[0], value) for (value,) in points)
        grammars = [g for g in found if g is not None]
        if len(grammars) == count:
            colours = grammar_colours(study.space, grammars)
            return [{"colour": colours[g], "grammar": g} for g in grammars]
    is_ordered = len(paths) == 1 and describe(study, paths[0]).range is not None
    if count > 9 or (is_ordered and count > 2):
        return [{"colour": ramp_colour(k, count)} for k in range(count)]
    return [{"colour": other_colour(k)} for k in range(count)]


def _report(study: Study, sweep: Sweep, found: analysis.Swept) -> Report:
    grid, space, points = found.grid, study.space, list(found.grid.points())
    runs = {k: run for k, run in enumerate(found.runs) if run is not None}
    when = {
        k: len(run) - 1 if sweep.generation is None else min(sweep.generation, len(run) - 1)
        for k, run in runs.items()
    }
    ends = np.array([run[when[k]] for k, run in runs.items()]).reshape(len(runs), space.size)
    speakers = sweep.observe or space.key(
        int(sum((run.max(axis=0) - run[0] for run in runs.values()), np.zeros(space.size)).argmax())
    )
    chosen, label = space.matching(speakers), f"Share with {space.describe(speakers)}"
    at = f" at generation {max(when.values()):,}" if len(set(when.values())) == 1 else " at the end"

    paths = [renamed_path(study, path, naming(space)) for path in grid.paths]
    spelled_values = [
        np.array([spelled(study, path, value) for value in values], dtype=object)
        for path, values in zip(grid.paths, grid.values, strict=True)
    ]
    titles = [each.title for each in grid.settings]
    whole = sweep.show == "curves"
    rows = np.repeat(list(runs), [len(run) for run in runs.values()] if whole else 1).astype(int)
    settings = [
        values[index]
        for values, index in zip(spelled_values, np.unravel_index(rows, grid.shape), strict=True)
    ]
    generations = (
        np.concatenate([np.arange(len(run)) for run in runs.values()])
        if whole and runs
        else list(when.values())
    )
    shares = np.concatenate(list(runs.values())) if whole and runs else ends
    table = Table([*paths, "generation", *space.headings], *settings, generations, shares)

    def name(k: int, skip: int = 0) -> str:
        return ", ".join(
            _words(study, path, value)
            for path, value in zip(grid.paths[skip:], points[k][skip:], strict=True)
        )

    summary = f"{len(runs):,} of {counted(len(points), 'run')}. Click one to open it."
    cautions = (
        study.cautions()
        + grid.cautions()
        + [
            Caution(
                f"{counted(found.silent, 'run')} left out: nobody speaks, a weight is below zero, "
                "or the shares cannot add up to 1."
            )
        ]
        * bool(found.silent)
    )
    values = np.full(len(points), np.nan)
    values[list(runs)] = ends @ chosen
    readable = None
    chart, places, clicked = None, np.zeros((0, 2)), list[int]()
    if sweep.show == "curves":
        drawn = list(runs)[:: -(-len(points) // _CURVES)]
        looks = _looks(study, grid.paths, [points[k] for k in drawn])
        lines = [
            Line(
                np.arange(len(runs[k]), dtype=float),
                runs[k] @ chosen,
                symbol="circle" if len(runs[k]) <= 60 and len(drawn) <= 9 else None,
                label=name(k),
                end_label=name(k) if len(drawn) <= 12 else "",
                listed=len(drawn) <= 12 or n % 5 == 0 or n == len(drawn) - 1,
                **looks[n],
            )
            for n, k in enumerate(drawn)
        ]
        last = max(map(len, runs.values()), default=2) - 1
        chart = Chart(
            padded_axis("Generation", 0, last, "whole"),
            _axis_of_shares(study, label, [line.y for line in lines]),
            lines,
            study.title,
            legend_title=", ".join(titles),
        )
        places = np.concatenate([places, *(np.column_stack([line.x, line.y]) for line in lines)])
        clicked = [k for k in drawn for _ in range(len(runs[k]))]
        summary = f"One curve for each value of “{'” and “'.join(titles)}”: {summary}"
        summary += f" {len(drawn)} are drawn." * (len(drawn) < len(runs))
    elif sweep.show == "response":
        x, across = _axis(study, sweep.vary[0], grid.values[0])
        by_second = values.reshape(len(across), -1).T
        stride, marks = -(-len(by_second) // 12), list[Mark]()
        looks = _looks(study, grid.paths[1:], [point[1:] for point in points[: len(by_second) : stride]])
        for n, own in enumerate(by_second[::stride]):
            words = name(n * stride, 1)
            if x.names:
                marks.append(Points(across, own, label=words, tips=list(map(percent, own)), **looks[n]))
            else:
                line = Line(across, own, symbol="circle", label=words or label, **looks[n])
                marks.append(replace(line, end_label=words, listed=len(by_second) > 1))
        chart = Chart(
            x,
            _axis_of_shares(study, label + at, [values]),
            marks,
            study.title,
            legend_title=", ".join(titles[1:]),
        )
        places, clicked = np.column_stack([across.repeat(len(by_second)), values]), list(range(len(points)))
    elif sweep.show == "map":
        (x, across), (y, up) = (
            _axis(study, varied, own, cells=True) for varied, own in zip(sweep.vary, grid.values, strict=True)
        )
        image = Image(
            values.reshape(grid.shape).T, (x.low, x.high, y.low, y.high), _scale(label + at, values)
        )
        chart = Chart(x, y, [image], study.title, "nearest")
        places, clicked = (
            np.column_stack([across.repeat(len(up)), np.tile(up, len(across))]),
            list(range(len(points))),
        )
    else:
        outcomes = [mix_in_words(space, own, 4, space.headings) for own in ends]
        table = Table(
            [*paths, "generation", "outcome", *space.headings], *settings, generations, outcomes, ends
        )
        words_of = [[_words(study, path, points[k][n]) for k in runs] for n, path in enumerate(grid.paths)]
        outcomes = [mix_in_words(space, own, 4) for own in ends]
        readable = Table(
            [*titles, "generation", "outcome", *space.labels], *words_of, generations, outcomes, ends
        )
        summary = summary.replace("Click", "Double-click")
    clicks = Clicks(grid, places, clicked, rows.tolist())
    return Report(table, chart, summary, cautions, (clicks, speakers), readable=readable)


def _bifurcation(study: Study, sweep: Sweep, found: analysis.Branches) -> Report:
    grid, space = found.grid, study.space
    x, across = _axis(study, sweep.vary[0], grid.values[0])
    every = [
        (k, each, shares)
        for k, search in enumerate(found.searches)
        for each in search.found
        for shares in each.orbit.mean(axis=1)
    ]
    spread = np.array([shares for *_, shares in every]).reshape(len(every), space.size)
    speakers = sweep.observe or space.key(int(np.ptp(spread, axis=0).argmax()) if every else 0)
    heights = spread @ space.matching(speakers)
    path = grid.paths[0]
    rows = [
        (spelled(study, path, grid.values[0][k]), each.stability, each.period, each.spectral_radius, *shares)
        for k, each, shares in every
    ]
    table = Table.of_rows(
        [renamed_path(study, path, naming(space)), "stability", "period", "spectral_radius", *space.headings],
        rows,
    )
    points = [
        (
            each.stability,
            across[k],
            height,
            f"{_words(study, path, grid.values[0][k])}: {each.stability}, {mix_in_words(space, shares)}",
        )
        for (k, each, shares), height in zip(every, heights, strict=True)
    ]
    marks = [
        replace(mark, colour="accent" if mark.label == "stable" else other_colour(0))
        for mark in stability_marks(points, 7)
    ]
    chart = Chart(
        x,
        shares_axis(f"Share with {space.describe(speakers)} at equilibrium"),
        marks,
        study.title,
        "nearest",
    )
    summary = (
        f"Equilibria at {len(found.searches)} of {counted(len(across), 'value')}; the search is not "
        f"exhaustive. Click one to {'take its setting' if study.communities else 'run from it'}."
    )
    runs = [k for k, *_ in every]
    starts = None if study.communities else spread
    clicks = Clicks(grid, np.column_stack([across[runs], heights]), runs, runs, starts)
    return Report(
        table, chart, summary, search_cautions(study, found.searches) + grid.cautions(), (clicks, speakers)
    )
