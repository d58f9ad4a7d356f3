"""A child's Markov chain, as a graph and as a heat map."""

from dataclasses import dataclass

import numpy as np

from langchange_gui.charts import Arrows, Axis, Chart, Image, Line, Mark, Points, Text
from langchange_gui.charts.marks import Symbol, broken, category_axis, percent
from langchange_gui.charts.palette import colour_of
from langchange_gui.reports.listening import Listening, listening
from langchange_gui.reports.report import Report, Table
from model import Study, limits
from model.analyses.learnability import closed_classes, goal_of, memoryless
from model.arrays import Floats, Ints
from model.errors import first_few
from model.markov import after_steps
from model.space import Space
from model.work import Work

Move = tuple[int, int]
_ROLE_MARKS: tuple[tuple[str, Symbol], ...] = (("ink", "circle"), ("danger", "square"))


@dataclass(frozen=True, eq=False)
class _Shown:
    """The chain among the grammars that there is room for."""

    input: Listening
    grammars: Ints
    matrix: Floats
    roles: dict[str, Ints]  # positions among `grammars`
    table: Table
    summary: str


def _shown(study: Study, room: int) -> Work[_Shown]:
    given = yield from listening(study, equivalents=False)
    given = given.narrowed(given.groups[0])
    learner, space = memoryless(given.study), study.space
    chain = learner.chain(space, given.groups[0].heard)
    classes, rates = closed_classes(chain), chain.rates()[0]
    absorbing = (classes >= 0) & (np.bincount(classes + 1)[classes + 1] == 1)
    wrong = (
        (classes >= 0)
        & ~goal_of(space, given.target, True)
        & (classes != classes[given.target])
        & given.is_pure
    )

    grammars = np.arange(space.size)
    summary = f"The child hears {given.words}."
    if space.size > room:
        late = after_steps(chain, learner.first_guess(space), 1000)[0]
        grammars = np.sort(np.argsort(-(late + given.goal * given.is_pure), kind="stable")[:room])
        summary += (
            f" Shown are the {room} of {space.size:,} grammars that it most often holds after 1,000 "
            f"sentences."
        )
    position = np.full(space.size, -1)
    position[grammars] = np.arange(len(grammars))
    ends, slots = np.nonzero((rates > 0) & (position[:, None] >= 0) & (position[chain.origins] >= 0))
    matrix = np.zeros((len(grammars),) * 2)
    matrix[position[chain.origins[ends, slots]], position[ends]] = rates[ends, slots]

    for words, some in (
        ("Absorbing", absorbing),
        ("Local maxima, from which the target is never reached", wrong),
    ):
        labels = [space.label(g) for g in np.flatnonzero(some)[: 6 if space.width <= 6 else 2]]
        if labels:
            summary += f" {words}: {first_few(labels, int(some.sum()))}."
    if (rates > 0).sum() <= limits.WEIGHTS:
        ends, slots = np.nonzero(rates > 0)
    order = np.lexsort((ends, chain.origins[ends, slots]))
    ends, slots, labels_of = ends[order], slots[order], np.array(space.labels, dtype=object)
    table = Table(
        ["from", "to", "probability"],
        labels_of[chain.origins[ends, slots]],
        labels_of[ends],
        rates[ends, slots],
    )
    roles: dict[str, Ints] = {
        "absorbing": np.flatnonzero((absorbing & ~wrong)[grammars]),
        "local maximum": np.flatnonzero(wrong[grammars]),
    }
    return _Shown(given, grammars, matrix, roles, table, summary)


def _drivers(shown: _Shown, move: Move | None) -> tuple[str, Table | None]:
    """The sentences behind the selected move."""
    study, heard = shown.input.study, shown.input.groups[0].heard
    if (
        move is None
        or not set(move) <= set(shown.grammars.tolist())
        or not shown.matrix[tuple(np.searchsorted(shown.grammars, move))]
    ):
        return " Click a move to list the sentences that drive it.", None
    chances = heard * memoryless(study).moves(study.space, np.array(move[:1]), np.array(move[1:]))[0]
    order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
    name = " → ".join(study.space.label(g) for g in move)
    table = Table(
        [f"sentences that drive {name}", "share of input", "chance of the move"],
        [study.space.texts[s] for s in order],
        heard[order],
        chances[order],
    )
    return f" {name}: {percent(chances.sum())} a sentence.", table


def _places(space: Space, grammars: Ints, matrix: Floats) -> Floats:
    """A square or a cube where moves are single flips of few parameters, and otherwise a circle."""
    settings = space.settings[grammars]
    if space.width <= 3 and not matrix[np.bitwise_count(settings[:, None] ^ settings) > 1].any():
        sides = np.array([[1.5, 0], [0, 1.1], [0.62, 0.42]])[: space.width]
        places = (settings[:, None] >> np.arange(space.width) & 1) @ sides
        return np.asarray(places - sides.sum(axis=0) / 2)
    angles = np.pi / 2 - 2 * np.pi * np.arange(len(grammars)) / len(grammars)
    return np.column_stack([1.3 * np.cos(angles), np.sin(angles)])


def graph(study: Study, move: Move | None = None) -> Work[Report]:
    shown, space = (yield from _shown(study, 32 if study.space.width <= 6 else 14)), study.space
    places, crowded = _places(space, shown.grammars, shown.matrix), len(shown.grammars) > 8
    origins, ends = np.nonzero(shown.matrix * (1 - np.eye(len(places))))
    chances, along = shown.matrix[origins, ends], places[ends] - places[origins]
    aside = (
        along[:, ::-1]
        * [1, -1]
        / np.linalg.norm(along, axis=1, keepdims=True)
        * (0.008 if crowded else 0.022)
    )
    paths = np.stack([places[origins], places[ends]], axis=1) + aside[:, None]
    heads = paths[:, 0] + 0.66 * along
    moves = list(zip(shown.grammars[origins].tolist(), shown.grammars[ends].tolist(), strict=True))

    marks: list[Mark] = []
    weight = np.ceil(3 * chances / chances.max(initial=1e-300) - 1e-9)
    picked = np.array([each == move for each in moves], dtype=bool)
    for some, width, colour in [
        *((weight == k, k if not crowded else 0.4 + 0.3 * k, "muted") for k in (1, 2, 3)),
        (picked, 3, "accent"),
    ]:
        marks.append(
            Line(
                *broken(paths[some]),
                width,
                colour=colour,
                opacity=0.6 if crowded and colour == "muted" else 1,
            )
        )
        marks.append(
            Arrows(
                heads[some, 0], heads[some, 1], along[some, 0], along[some, 1], 6 + 3 * width, colour=colour
            )
        )
    tips = [
        f"{space.label(g)} → {space.label(h)}: {percent(p)}" for (g, h), p in zip(moves, chances, strict=True)
    ]
    marks.append(Points(heads[:, 0], heads[:, 1], opacity=0, tips=tips))
    size = 12 if crowded else 22
    for (role, some), (colour, symbol) in zip(shown.roles.items(), _ROLE_MARKS, strict=True):
        if len(some):
            marks.append(
                Points(places[some, 0], places[some, 1], symbol, size + 9, True, colour=colour, label=role)
            )
    for g, (x, y) in zip(shown.grammars.tolist(), places, strict=True):
        marks.append(Points(np.array([x]), np.array([y]), size=size, colour=colour_of(g)))
        if crowded:
            marks.append(
                Text(
                    1.08 * x,
                    1.08 * y + 0.07 * y**25 * (abs(x) < 0.1),
                    space.label(g),
                    (0.5 - x / 2.6, 0.5 - y / 2),
                )
            )
        else:
            marks.append(Text(x, y + (0.1 if y >= 0 else -0.1), space.label(g), (0.5, 0 if y >= 0 else 1)))
    reach = np.abs(places).max(axis=0) + ((max(0.55, 0.075 * space.width), 0.25) if crowded else (0.3, 0.28))
    chart = Chart(
        Axis("", -reach[0], reach[0]), Axis("", -reach[1], reach[1]), marks, study.title, "nearest", True
    )
    words, drivers = _drivers(shown, move)
    return Report(shown.table, chart, shown.summary + words, study.cautions(), (heads, moves), aside=drivers)


def matrix(study: Study, move: Move | None = None) -> Work[Report]:
    shown, space = (yield from _shown(study, 64)), study.space
    count, labels = len(shown.grammars), [space.label(g) for g in shown.grammars]
    moving = np.where((shown.matrix > 0) & ~np.eye(count, dtype=bool), shown.matrix, np.nan)
    x, y = category_axis("To", labels), category_axis("From", labels[::-1])
    scale = Axis("Chance of the move", 0, float(np.nanmax(moving, initial=0)) or 1, "percent")
    marks: list[Mark] = [Image(moving[::-1], (x.low, x.high, y.low, y.high), scale)]
    for (role, some), (colour, symbol) in zip(shown.roles.items(), _ROLE_MARKS, strict=True):
        if len(some):
            marks.append(Points(some * 1.0, count - 1.0 - some, symbol, 10, colour=colour, label=role))
    rows, columns = np.nonzero(~np.isnan(moving))
    moves = list(zip(shown.grammars[rows].tolist(), shown.grammars[columns].tolist(), strict=True))
    words, drivers = _drivers(shown, move)
    source = np.column_stack([columns, count - 1 - rows]), moves
    return Report(
        shown.table,
        Chart(x, y, marks, study.title, "nearest"),
        shown.summary + words,
        study.cautions(),
        source,
        aside=drivers,
    )
