"""A child's Markov chain, as a graph and as a heat map."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from langchange_gui.charts import Arrows, Axis, Chart, Image, Line, Mark, Points
from langchange_gui.charts.marks import Room, Symbol, broken, laid_out, percent
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports import chain_layout
from langchange_gui.reports.brief_labels import brief_labels, grammar_axis
from langchange_gui.reports.chain_layout import HEAD
from langchange_gui.reports.chain_words import at_maturity, fates_table, given_time
from langchange_gui.reports.listening import Listening, listening
from langchange_gui.reports.report import Report, Table
from model import Study, limits
from model.analyses.learnability import closed_classes, fates, memoryless
from model.analyses.success import goal_of
from model.arrays import Bools, Floats, Ints
from model.markov import Chains, after_steps
from model.space import Space
from model.work import Work

Move = tuple[int, int]
_ROLE_MARKS: dict[str, tuple[str, Symbol]] = {
    "never left": ("ink", "circle"),
    "local maximum": ("danger", "square"),
    "doomed": ("danger", "cross"),
    "at risk": ("muted", "triangle"),
}
_RINGED = ("never left", "local maximum")  # in the graph; the other roles are badges
_BADGE = 9
_MOVES = "moves"  # the key of the mark that says where they can be clicked
_NODES = 16
_CELLS = 64
_LABELLED_CELLS = 20  # where some grammars must be left out anyway, so few that each has its label
_EARLY, _LATE = 100, 1000  # sentences
_ROOMY = 10  # nodes that can be drawn large


@dataclass(frozen=True, eq=False, kw_only=True)
class ChainReport(Report):
    space: Space
    moves: list[Move]  # those on show
    chances: Floats  # of each, on hearing a sentence
    fates: Table | None  # the grammars from which the target may never be reached
    chosen: Move | None  # the one whose sentences are listed


@dataclass(frozen=True, eq=False)
class _Shown:
    """The chain among the grammars that there is room for."""

    input: Listening
    grammars: Ints
    ranked: Ints  # the same, the most held first
    matrix: Floats
    roles: dict[str, Ints]  # positions among `grammars`
    table: Table
    summary: str
    remark: str  # on the grammars that are left out
    usual: Move | None  # the move to explain until another is chosen
    fates: Table | None

    @property
    def moves(self) -> tuple[Ints, Ints, list[Move]]:
        """Those that can happen: where each starts and ends among `grammars`, and as a pair of grammars."""
        origins, ends = np.nonzero(self.matrix * (1 - np.eye(len(self.grammars))))
        pairs = zip(self.grammars[origins].tolist(), self.grammars[ends].tolist(), strict=True)
        return origins, ends, list(pairs)


def _shown(study: Study, room: int) -> Work[_Shown]:
    given = yield from listening(study)
    given = given.narrowed(given.groups[0])
    learner, space = memoryless(given.study), study.space
    chain = learner.chain(space, given.groups[0].heard)
    classes, rates = closed_classes(chain), chain.rates()[0]
    absorbing = (classes >= 0) & (np.bincount(classes + 1)[classes + 1] == 1)
    found = fates(chain, goal_of(space, given.target, "equivalents")) if given.is_pure else None
    ranked = _ranked(given, chain, room // 2) if space.size > room else np.arange(space.size)
    words = [f"The child hears {given.words}."]
    if found:
        words.append(given_time(given, found))
    words.append(at_maturity(given, chain, found))
    remark = ""
    if space.size > room:
        remark = f" Shown are {room} of {space.size:,} grammars: those most held, and ways to them."

    grammars = np.sort(ranked[:room])
    position = np.full(space.size, -1)
    position[grammars] = np.arange(len(grammars))
    is_shown = (rates > 0) & (position[:, None] >= 0) & (position[chain.origins] >= 0)
    ends, slots = np.nonzero(is_shown)
    matrix = np.zeros((len(grammars),) * 2)
    matrix[position[chain.origins[ends, slots]], position[ends]] = rates[ends, slots]
    has_role = {"never left": absorbing}
    if found:
        has_role = {
            "never left": absorbing & ~found.doomed,
            "local maximum": found.trapped,
            "doomed": found.doomed & ~found.trapped,
            "at risk": found.at_risk,
        }
    roles: dict[str, Ints] = {role: np.flatnonzero(own[grammars]) for role, own in has_role.items()}
    table = _table(space, chain, rates > 0 if (rates > 0).sum() <= limits.WEIGHTS else is_shown)
    summary = " ".join(filter(None, words))
    usual = _usual_move(given, grammars, matrix)
    return _Shown(
        given,
        grammars,
        ranked[:room],
        matrix,
        roles,
        table,
        summary,
        remark,
        usual,
        found and fates_table(space, found, ranked),
    )


def _usual_move(given: Listening, grammars: Ints, matrix: Floats) -> Move | None:
    """The likeliest move to the target or, if there is none, the likeliest of all."""
    moving = matrix * (1 - np.eye(len(grammars)))
    arriving = moving * (grammars == given.target)
    chances = arriving if arriving.any() else moving
    origin, end = divmod(int(chances.argmax()), len(grammars))
    return (int(grammars[origin]), int(grammars[end])) if chances.any() else None


def _ranked(given: Listening, chain: Chains, ends: int) -> Ints:
    """So many of the grammars where children end, then those that lead most to them, then the rest."""
    early = after_steps(chain, given.study.learner.first_guess(given.study.space), _EARLY)[0]
    late = after_steps(chain, early, _LATE - _EARLY)[0]
    held = np.argsort(-(late + given.goal * given.is_pure), kind="stable")
    origins = chain.origins[held[:ends]]
    arrivals = early[origins] * chain.rates()[0][held[:ends]]
    traffic = np.bincount(origins.ravel(), arrivals.ravel(), chain.states)
    traffic[held[:ends]] = np.inf
    return held[np.argsort(-traffic[held], kind="stable")]


def _table(space: Space, chain: Chains, chosen: Bools) -> Table:
    ends, slots = np.nonzero(chosen)
    origins, chances = chain.origins[ends, slots], chain.rates()[0][ends, slots]
    order, headings = np.lexsort((ends, origins)), np.array(space.headings, dtype=object)
    columns = ["from", "to", "probability"]
    blocks = headings[origins[order]], headings[ends[order]], chances[order]
    return Table(columns, *blocks, shares=columns[2:])


def _report(shown: _Shown, chart: Chart, move: Move | None) -> ChainReport:
    """With the sentences behind a move."""
    study, heard, drivers = shown.input.study, shown.input.groups[0].heard, None
    origins, ends, moves = shown.moves
    if move is not None:
        chances = heard * memoryless(study).moves(study.space, np.array(move[:1]), np.array(move[1:]))[0]
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
        columns = ["caused by", "share heard", "chance of the move"]
        texts = [study.space.texts[s] for s in order]
        drivers = Table(columns, texts, heard[order], chances[order], shares=columns[1:])
    return ChainReport(
        shown.table,
        chart,
        shown.summary + shown.remark,
        study.cautions(),
        aside=drivers,
        space=study.space,
        moves=moves,
        chances=shown.matrix[origins, ends],
        fates=shown.fates,
        chosen=move,
    )


def _role_marks(shown: _Shown, places: Floats, node: float | None = None) -> list[Mark]:
    """Around or beside nodes of this size, or else at the places themselves."""
    marks: list[Mark] = []
    for role, some in shown.roles.items():
        if not len(some):
            continue
        (colour, symbol), (x, y) = _ROLE_MARKS[role], places[some].T
        if node is None:
            marks.append(Points(x, y, symbol, _BADGE - 2, colour=colour, label=role))
        elif role in _RINGED:
            marks.append(Points(x, y, symbol, 1.4 * node, hollow=True, colour=colour))
            marks.append(Points(x[:0], y[:0], symbol, _BADGE, hollow=True, colour=colour, label=role))
        else:
            marks.append(Points(x + 0.6 * node, y + 0.62 * node, symbol, _BADGE, colour=colour, label=role))
    return marks


def graph(study: Study, move: Move | None = None) -> Work[ChainReport]:
    """An arrow for each move, thicker as it is likelier."""
    shown = yield from _shown(study, _NODES)
    move = move if move in shown.moves[2] else shown.usual
    return _report(shown, laid_out(partial(_graph_marks, shown, move), study.title), move)


def _graph_marks(shown: _Shown, move: Move | None, room: Room) -> list[Mark]:
    space = shown.input.study.space
    labels = brief_labels(space, shown.grammars)
    if chain_layout.is_cube(space, shown.grammars, shown.matrix):
        drawing = chain_layout.cube(space.values[shown.grammars], labels, room)
    else:
        drawing = chain_layout.columns(labels, room)
    marks = _arrows(shown, move, drawing) + _role_marks(shown, drawing.places, drawing.node)
    colours = grammar_colours(space, shown.ranked.tolist())
    for g, (x, y) in zip(shown.grammars.tolist(), drawing.places[:, :, None], strict=True):
        marks.append(Points(x, y, size=drawing.node, tips=[space.title(g)], colour=colours[g], grammar=g))
    return [*marks, *drawing.labels]


def _arrows(shown: _Shown, move: Move | None, drawing: chain_layout.Drawing) -> list[Mark]:
    space, (origins, ends, moves) = shown.input.study.space, shown.moves
    chances, paths = shown.matrix[origins, ends], drawing.paths(origins, ends)
    heads, along = paths[:, HEAD], paths[:, HEAD + 1] - paths[:, HEAD - 1]

    def arrows(some: Bools, width: float, colour: str, opacity: float) -> list[Mark]:
        line = Line(*broken(paths[some]), width, colour=colour, opacity=opacity)
        (x, y), (dx, dy) = heads[some].T, along[some].T
        return [line, Arrows(x, y, dx, dy, 6 + 3 * width, colour=colour)]

    marks: list[Mark] = []
    thirds = np.maximum(np.ceil(3 * chances / chances.max(initial=1e-300) - 1e-9), 1)
    for third in (1, 2, 3):
        width, opacity = (0.4 + 0.3 * third, 0.6) if len(shown.grammars) > _ROOMY else (third, 1)
        marks += arrows(thirds == third, width, "muted", opacity)
    marks += arrows(np.array([each == move for each in moves], dtype=bool), 3, "accent", 1)
    tips = [
        f"{space.label(g)} → {space.label(h)}: {percent(chance)}. Click for its sentences."
        for (g, h), chance in zip(moves, chances, strict=True)
    ]
    x, y = paths[:, 2:-2].reshape(-1, 2).T
    return [*marks, Points(x, y, opacity=0, tips=np.repeat(tips, paths.shape[1] - 4).tolist(), key=_MOVES)]


def places_of_moves(chart: Chart) -> Floats:
    """Where the moves of a chain's chart can be clicked: (points, 2), with as many for each, in order."""
    places = next(mark for mark in chart.marks if isinstance(mark, Points) and mark.key == _MOVES)
    return np.column_stack([places.x, places.y])


def matrix(study: Study, move: Move | None = None) -> Work[ChainReport]:
    """A cell for each move, from its row's grammar to its column's."""
    space = study.space
    shown = yield from _shown(study, _CELLS if space.size <= _CELLS else _LABELLED_CELLS)
    count = len(shown.grammars)
    origins, ends, moves = shown.moves
    move = move if move in moves else None  # a list of sentences would take room that the cells need
    moving = np.full((count, count), np.nan)
    moving[origins, ends] = shown.matrix[origins, ends]
    x, y = grammar_axis("To", space, shown.grammars), grammar_axis("From", space, shown.grammars[::-1])
    scale = Axis("Chance of the move", 0, float(np.nanmax(moving, initial=0)) or 1, "percent")
    diagonal = np.column_stack([np.arange(count), np.arange(count)[::-1]]).astype(float)
    marks = [
        Image(moving[::-1], (x.low, x.high, y.low, y.high), scale),
        *_role_marks(shown, diagonal),
    ]
    cells = np.column_stack([ends, count - 1 - origins]).astype(float)
    if move is not None:
        corners = cells[moves.index(move)] + 0.5 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        marks.append(Line(corners[:, 0], corners[:, 1], 2.5, colour="danger"))
    marks.append(Points(cells[:, 0], cells[:, 1], opacity=0, key=_MOVES))
    summary = f"The chance that a sentence moves a child who hears {shown.input.words}, from row to column."
    report = _report(shown, Chart(x, y, marks, study.title, "nearest"), move)
    return replace(report, summary=f"{summary}{shown.remark}")
