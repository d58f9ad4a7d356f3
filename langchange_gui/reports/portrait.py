"""The phase portrait: many trajectories, projected onto two axes or a triangle."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Arrows, Axis, Chart, Line, Mark, Points, Text
from langchange_gui.charts.marks import Tracer, broken, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports import phase_line
from langchange_gui.reports.equilibrium_marks import on_slice
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import mix_in_words
from model import Run, Study, StudyError
from model.analyses.ends import Ending, ending, why_inexact
from model.analyses.equilibria import Search, equilibria
from model.analyses.slices import Slice, changes_along, slice_of
from model.arrays import Floats
from model.population import evolve
from model.population.cost import populations_of
from model.settings import shares_of
from model.settings.traits import Role
from model.space import Space
from model.study.edits import start_everyone
from model.work import Memo, Work, staged

_BUDGET = 20_000_000  # shares in the grey trajectories
_backgrounds: Memo[Run] = Memo(1)


@dataclass(frozen=True, eq=False, kw_only=True)
class SliceReport(Report):
    plane: Slice

    def population_at(self, x: float, y: float, margin: float = 1e-9) -> Floats | None:
        """The shares at a place in the chart, if a population lies there or within the margin."""
        point = self.plane.along(np.array([x])) if self.plane.is_line else np.array([[x, y]])
        return self.plane.populations(point)[0] if self.plane.contains(point, margin)[0] else None


def portrait(study: Study, launched: Sequence[Mapping[str, float]] = ()) -> Work[SliceReport]:
    """The study's run and those from the `launched` mixes, among runs from other starts."""
    plane = slice_of(study.space, study.view.portrait)
    starts = _starts(study, plane)
    part = (1 + len(launched)) / (1 + len(launched) + len(starts))
    chosen = (yield from staged(evolve(study, detailed=False), 0, part / 2)).shares[None]
    # So that a path begins where it is put.
    alike = start_everyone(study, None) if study.communities else study
    if launched:
        clicked = _audible(study, np.array([shares_of(mix, study.space) for mix in launched]))
        chosen = np.concatenate([chosen, (yield from staged(evolve(alike, clicked), part / 2, part)).shares])
    changes = None
    if plane.is_line:
        changes = yield from staged(changes_along(study, plane, phase_line.SHARES), part, part)

    def report(background: Run) -> SliceReport:
        chart = _chart(study, plane, chosen, background.shares, changes)
        table = _table(study.space, plane, chosen, background.shares)
        return SliceReport(table, chart, "", study.cautions(), plane=plane)

    work = _backgrounds.recall((alike.part(without=[Role.START]), starts.tobytes()), evolve(alike, starts))
    return report((yield from staged(work, part, 1, report)))


class LongTerm(NamedTuple):
    """What a portrait gains where equilibria can be found."""

    search: Search
    ending: Ending | None  # of the study's own run, unless that is left to chance


def long_term(study: Study) -> Work[LongTerm]:
    search = yield from equilibria(study)
    return LongTerm(search, None if why_inexact(study) else (yield from ending(study)))


def with_long_term(report: SliceReport, space: Space, found: LongTerm) -> SliceReport:
    """With the equilibria, and the way on from the study's last generation to the one that it reaches."""
    assert report.chart is not None
    marks, end = list(report.chart.marks), found.ending
    if end and end.kind == "rest" and not end.is_there and not report.plane.is_line:
        x, y = report.plane.project(end.path[end.length :]).T
        marks.append(Line(x, y, 3.0, "dotted", colour="accent", label="If it went on"))
    marks += on_slice(space, report.plane, found.search.found)
    return replace(report, chart=replace(report.chart, marks=marks))


def marked_portrait(study: Study) -> Work[SliceReport]:
    """The portrait, with its equilibria if they can be found."""
    report = yield from portrait(study)
    with suppress(StudyError):
        report = with_long_term(report, study.space, (yield from long_term(study)))
    return report


def _audible(study: Study, starts: Floats) -> Floats:
    return np.asarray(starts[starts @ study.sources().speaking > 0])


def _starts(study: Study, plane: Slice) -> Floats:
    view, size = study.view.portrait, study.space.size
    count = min(view.starts, _BUDGET // (size * max(study.population.generations + 1, populations_of(study))))
    if view.spread == "grid":
        starts = plane.populations(plane.lattice(count))
    elif view.spread == "random":
        starts = np.random.default_rng(0).dirichlet(np.full(size, min(1, 4 / size)), count)
    else:
        starts = np.zeros((min(count, size), size))
        starts[np.arange(len(starts)), np.linspace(0, size - 1, len(starts)).astype(int)] = 1
    return _audible(study, starts)


def frame(plane: Slice, marks: Sequence[Mark], title: str, words: str = "Share with") -> Chart:
    """Marks within the outline of the populations that there can be."""
    x, y = np.vstack([plane.corners, plane.corners[:1]]).T
    marks = [Line(x, y, 1.0, colour="muted"), *marks]
    if not plane.is_triangle:
        axes = [shares_axis(f"{words} {label}") for label in plane.labels]
        return Chart(axes[0], axes[1], marks, title, "nearest")
    anchors = ((0.0, 1.3), (1.0, 1.3), (0.5, -0.3))
    for (across, up), label, anchor in zip(plane.corners, plane.labels, anchors, strict=True):
        marks.append(Text(across, up, label, anchor))
    return Chart(Axis("", -0.04, 1.04), Axis("", -0.08, 0.95), marks, title, "nearest", diagram=True)


def _chart(study: Study, plane: Slice, chosen: Floats, background: Floats, changes: Floats | None) -> Chart:
    """`changes` are those along a slice that is only a line, where they stand for all the other starts."""
    points = plane.project(chosen) if changes is None else phase_line.places(plane, chosen, changes)
    marks: list[Mark] = []
    if len(background) and changes is None:
        marks += _paths(plane.project(background), "muted", "Other starts", 1.0)
    for own, colour, label in (
        (slice(1, None), other_colour(0), "Launched"),
        (slice(1), "accent", "The study's start"),
    ):
        if len(chosen[own]):
            marks += _paths(points[own], colour, label, 2.0)
            marks.append(_generations(study.space, points[own], chosen[own], colour))
            marks.append(
                Tracer(points[own, :, 0].T, points[own, :, 1].T, trail=False, size=15, colour=colour)
            )
    if changes is None:
        return frame(plane, marks, study.title)
    return phase_line.phase_line(plane, changes, points, marks, study.title)


def _table(space: Space, plane: Slice, chosen: Floats, background: Floats) -> Table:
    names = ["study", *(f"launched {k}" for k in range(1, len(chosen)))]
    names += [f"start {k + 1}" for k in range(len(background))]
    runs = [*chosen, *background]
    shares = np.concatenate(runs)
    groups = plane.group_shares(shares)
    columns = [*(f"share with {label}" for label in plane.headings), *space.headings]
    return Table(
        ["run", "generation", *columns],
        np.repeat(np.array(names, dtype=object), [len(run) for run in runs]),
        np.concatenate([np.arange(len(run)) for run in runs]),
        groups,
        shares,
        shares=columns,
    )


def _paths(points: Floats, colour: str, label: str, width: float) -> list[Mark]:
    """Trajectories (k, generations, 2) as one broken line, each with an arrow half way and its two ends."""
    count, length = points.shape[:2]
    # Keep every early generation, where the movement is, and thin the rest of a very long run.
    kept = np.unique(np.geomspace(1, length, max(60, 30_000 // count)).round().astype(int)) - 1
    points = points if count * length <= 30_000 else points[:, kept]
    marks: list[Mark] = [
        Line(*broken(points), width, colour=colour, label=label, opacity=min(1, 0.65 * width))
    ]
    if length > 1:
        moves = np.diff(points, axis=1)
        travelled = np.nan_to_num(np.hypot(moves[..., 0], moves[..., 1])).cumsum(axis=1)
        moving = np.flatnonzero(travelled[:, -1] > 0.02)
        half = (travelled[moving] >= 0.4 * travelled[moving, -1:]).argmax(axis=1)
        move = moves[moving, half]
        middle = points[moving, half] + move / 2
        marks.append(
            Arrows(middle[:, 0], middle[:, 1], move[:, 0], move[:, 1], 5 + 3.5 * width, colour=colour)
        )
    marks.append(Points(points[:, 0, 0], points[:, 0, 1], size=1 + 4.5 * width, hollow=True, colour=colour))
    marks.append(Points(points[:, -1, 0], points[:, -1, 1], "square", 2 + 3 * width, colour=colour))
    return marks


class _Tips(Sequence[str]):
    """Each point's generation and population, put into words only when it is hovered."""

    def __init__(self, space: Space, shares: Floats) -> None:
        self._space, self._shares = space, shares

    def __len__(self) -> int:
        return int(self._shares.shape[0] * self._shares.shape[1])

    def __getitem__(self, k: int) -> str:  # type: ignore[override]
        run, generation = divmod(k, self._shares.shape[1])
        return f"Generation {generation}: {mix_in_words(self._space, self._shares[run, generation])}"


def _generations(space: Space, points: Floats, shares: Floats, colour: str) -> Points:
    x, y = points[:, :300].reshape(-1, 2).T
    return Points(x, y, size=5, colour=colour, tips=_Tips(space, shares[:, :300]))
