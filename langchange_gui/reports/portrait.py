"""The phase portrait: many trajectories, projected onto two axes or a triangle."""

from collections.abc import Mapping, Sequence

import numpy as np

from langchange_gui.charts import Arrows, Axis, Chart, Line, Mark, Points, Text
from langchange_gui.charts.marks import broken, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import mix_in_words
from model import Run, Study
from model.analyses.slices import Slice, slice_of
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


def portrait(study: Study, launched: Sequence[Mapping[str, float]] = ()) -> Work[Report]:
    plane = slice_of(study.space, study.view.portrait)
    part = (1 + len(launched)) / (1 + len(launched) + len(starts := _starts(study, plane)))
    chosen = (yield from staged(evolve(study, detailed=False), 0, part / 2)).shares[None]
    alike = (
        start_everyone(study, None) if study.communities else study
    )  # so that a path begins where it is put
    if launched:
        clicked = _audible(study, np.array([shares_of(mix, study.space) for mix in launched]))
        chosen = np.concatenate([chosen, (yield from staged(evolve(alike, clicked), part / 2, part)).shares])

    def report(background: Run) -> Report:
        return _report(study, plane, chosen, background.shares)

    work = _backgrounds.recall((alike.part(without=[Role.START]), starts.tobytes()), evolve(alike, starts))
    return report((yield from staged(work, part, 1, report)))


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


def frame(plane: Slice, marks: Sequence[Mark], title: str) -> Chart:
    """Marks within the outline of the populations that there can be."""
    x, y = np.vstack([plane.corners, plane.corners[:1]]).T
    marks = [Line(x, y, 1.0, colour="muted"), *marks]
    if not plane.is_triangle:
        axes = [shares_axis(f"Share with {label}") for label in plane.labels]
        return Chart(axes[0], axes[1], marks, title, "nearest")
    anchors = ((0.0, 1.3), (1.0, 1.3), (0.5, -0.3))
    for (across, up), label, anchor in zip(plane.corners, plane.labels, anchors, strict=True):
        marks.append(Text(across, up, label, anchor))
    return Chart(Axis("", -0.04, 1.04), Axis("", -0.08, 0.95), marks, title, "nearest", diagram=True)


def _report(study: Study, plane: Slice, chosen: Floats, background: Floats) -> Report:
    marks: list[Mark] = []
    if len(background):
        marks += _paths(plane.project(background), "muted", "Other starts", 1.0)
    if len(chosen) > 1:
        marks += _paths(plane.project(chosen[1:]), other_colour(0), "Launched", 2.0)
        marks += _generations(study.space, plane, chosen[1:], other_colour(0))
    marks += _paths(plane.project(chosen[:1]), "accent", "The study's start", 2.0)
    marks += _generations(study.space, plane, chosen[:1], "accent")

    names = ["study", *(f"launched {k}" for k in range(1, len(chosen)))]
    names += [f"start {k + 1}" for k in range(len(background))]
    runs = [*chosen, *background]
    shares = np.concatenate(runs)
    groups = plane.group_shares(shares)
    table = Table(
        ["run", "generation", *(f"share with {label}" for label in plane.headings), *study.space.headings],
        np.repeat(np.array(names, dtype=object), [len(run) for run in runs]),
        np.concatenate([np.arange(len(run)) for run in runs]),
        groups,
        shares,
    )
    return Report(table, frame(plane, marks, study.title), "", study.cautions(), plane)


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


def _generations(space: Space, plane: Slice, shares: Floats, colour: str) -> list[Mark]:
    x, y = plane.project(shares[:, :300]).reshape(-1, 2).T
    return [Points(x, y, size=5, colour=colour, tips=_Tips(space, shares[:, :300]))]
