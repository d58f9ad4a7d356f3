"""A child's Markov chain, as a graph and as a heat map."""

from dataclasses import dataclass

import numpy as np

from langchange_gui.charts import Arrows, Axis, Chart, Image, Line, Mark, Points
from langchange_gui.charts.marks import Symbol, broken, percent
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.brief_labels import grammar_axis
from langchange_gui.reports.chain_layout import HEAD, laid_out
from langchange_gui.reports.chain_words import at_maturity, given_time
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
    "doomed": ("danger", "diamond"),
    "at risk": ("muted", "diamond"),
}
_NODES = 32
_NODES_OF_MANY_PARAMETERS = 16  # whose labels take two lines
_CELLS = 64
_LABELLED_CELLS = 20  # where some grammars must be left out anyway, so few that each has its label
_EARLY, _LATE = 100, 1000  # sentences
_ROOMY = 10  # nodes that can be drawn large


@dataclass(frozen=True, eq=False, kw_only=True)
class ChainReport(Report):
    space: Space
    moves: list[Move]  # those on show
    chances: Floats  # of each, on hearing a sentence
    places: Floats  # (moves, points, 2): where each can be clicked
    chosen: Move | None  # the one whose sentences are listed


@dataclass(frozen=True, eq=False)
class _Shown:
    """The chain among the grammars that there is room for."""

    input: Listening
    grammars: Ints
    matrix: Floats
    roles: dict[str, Ints]  # positions among `grammars`
    table: Table
    summary: str
    usual: Move | None  # the move to explain until another is chosen

    def chosen(self, move: Move | None) -> Move | None:
        return move if move in self.moves[2] else self.usual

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
        words.append(given_time(given, found, ranked))
    words.append(at_maturity(given, chain, found))
    if space.size > room:
        words.append(f"Shown are {room} of {space.size:,} grammars: the most often held, and ways to them.")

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
    return _Shown(given, grammars, matrix, roles, table, summary, _usual_move(given, grammars, matrix))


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


def _report(shown: _Shown, chart: Chart, places: Floats, move: Move | None) -> ChainReport:
    """With the sentences behind a move."""
    study, heard, drivers = shown.input.study, shown.input.groups[0].heard, None
    origins, ends, moves = shown.moves
    if move is not None:
        chances = heard * memoryless(study).moves(study.space, np.array(move[:1]), np.array(move[1:]))[0]
        order = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances)]
        columns = ["sentence that causes the move", "share heard", "chance of the move"]
        texts = [study.space.texts[s] for s in order]
        drivers = Table(columns, texts, heard[order], chances[order], shares=columns[1:])
    return ChainReport(
        shown.table,
        chart,
        shown.summary,
        study.cautions(),
        aside=drivers,
        space=study.space,
        moves=moves,
        chances=shown.matrix[origins, ends],
        places=places,
        chosen=move,
    )


def _role_marks(shown: _Shown, places: Floats, size: float, hollow: bool) -> list[Mark]:
    marks: list[Mark] = []
    for role, some in shown.roles.items():
        colour, symbol = _ROLE_MARKS[role]
        own = size * (1.25 if symbol == "diamond" else 1)
        if len(some):
            marks.append(
                Points(places[some, 0], places[some, 1], symbol, own, hollow, colour=colour, label=role)
            )
    return marks


def graph(study: Study, move: Move | None = None) -> Work[ChainReport]:
    """An arrow for each move, thicker as it is likelier."""
    space = study.space
    shown = yield from _shown(study, _NODES if space.width <= 6 else _NODES_OF_MANY_PARAMETERS)
    move = shown.chosen(move)
    drawing, crowded = laid_out(space, shown.grammars, shown.matrix), len(shown.grammars) > _ROOMY
    places, (origins, ends, moves) = drawing.places, shown.moves
    chances, paths = shown.matrix[origins, ends], drawing.paths(origins, ends, 0.012 if crowded else 0.022)
    heads, along = paths[:, HEAD], paths[:, HEAD + 1] - paths[:, HEAD - 1]

    def arrows(some: Bools, width: float, colour: str, opacity: float) -> list[Mark]:
        line = Line(*broken(paths[some]), width, colour=colour, opacity=opacity)
        (x, y), (dx, dy) = heads[some].T, along[some].T
        return [line, Arrows(x, y, dx, dy, 6 + 3 * width, colour=colour)]

    marks: list[Mark] = []
    thirds = np.maximum(np.ceil(3 * chances / chances.max(initial=1e-300) - 1e-9), 1)
    for third in (1, 2, 3):
        width, opacity = (0.4 + 0.3 * third, 0.6) if crowded else (third, 1)
        marks += arrows(thirds == third, width, "muted", opacity)
    marks += arrows(np.array([each == move for each in moves], dtype=bool), 3, "accent", 1)
    tips = [
        f"{space.label(g)} → {space.label(h)}: {percent(chance)}. Click for its sentences."
        for (g, h), chance in zip(moves, chances, strict=True)
    ]
    marks.append(Points(heads[:, 0], heads[:, 1], opacity=0, tips=tips))

    size = 12 if crowded else 22
    marks += _role_marks(shown, places, size + 9, hollow=True)
    colours = grammar_colours(space, shown.grammars.tolist())
    for g, (x, y) in zip(shown.grammars.tolist(), places[:, :, None], strict=True):
        marks.append(Points(x, y, size=size, tips=[space.title(g)], colour=colours[g], grammar=g))
    marks += drawing.labels
    across, up = (Axis("", -reach, reach) for reach in drawing.reach)
    return _report(
        shown, Chart(across, up, marks, study.title, "nearest", diagram=True), paths[:, 2:-2], move
    )


def matrix(study: Study, move: Move | None = None) -> Work[ChainReport]:
    """A cell for each move, from its row's grammar to its column's."""
    space = study.space
    shown = yield from _shown(study, _CELLS if space.size <= _CELLS else _LABELLED_CELLS)
    count = len(shown.grammars)
    (origins, ends, moves), move = shown.moves, shown.chosen(move)
    moving = np.full((count, count), np.nan)
    moving[origins, ends] = shown.matrix[origins, ends]
    x, y = grammar_axis("To", space, shown.grammars), grammar_axis("From", space, shown.grammars[::-1])
    scale = Axis("Chance of the move", 0, float(np.nanmax(moving, initial=0)) or 1, "percent")
    diagonal = np.column_stack([np.arange(count), np.arange(count)[::-1]]).astype(float)
    marks = [
        Image(moving[::-1], (x.low, x.high, y.low, y.high), scale),
        *_role_marks(shown, diagonal, 10, False),
    ]
    cells = np.column_stack([ends, count - 1 - origins]).astype(float)
    if move is not None:
        corners = cells[moves.index(move)] + 0.5 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        marks.append(Line(corners[:, 0], corners[:, 1], 2.5, colour="danger"))
    return _report(shown, Chart(x, y, marks, study.title, "nearest"), cells[:, None], move)
