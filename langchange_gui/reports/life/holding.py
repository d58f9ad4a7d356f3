"""The life of a child who holds one grammar at a time."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.charts import Line, Mark, Points
from langchange_gui.charts.marks import broken
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.brief_labels import grammar_axis
from langchange_gui.reports.life.telling import Telling
from langchange_gui.reports.report import Table
from langchange_gui.reports.words import counted, yes_or_no
from model import Study
from model.analyses.life import Life
from model.analyses.life.living import parses
from model.arrays import Floats
from model.space import Space

_COLUMNS = ["sentence number", "holds", "hears", "parses", "tries", "takes it"]
_NAMED_CHANGES = 3  # a leap that changes more parameters is told only by where it lands
_EVERY_GRAMMAR = 12  # up to which each has a row, held or not
_BELOW = 0.25  # of a row, so that crosses leave its colour to be seen
_FEW = 200  # sentences, each of which has room for a large mark


def changes_between(space: Space, held: int, tried: int) -> list[str]:
    """Such as "+V2" and "order: SOV to SVO". A parameter that only ceases to apply is left out."""
    changed = (space.values[held] != space.values[tried]) & space.grammars.applies[tried]
    words = []
    for p in np.flatnonzero(changed).tolist():
        parameter = space.parameters[p]
        old, new = parameter.short(space.values[held, p]), parameter.short(space.values[tried, p])
        words.append(new if parameter.is_switch else f"{parameter.name}: {old} to {new}")
    return words


class Holding(Telling):
    def __init__(self, study: Study, life: Life, end: int | None) -> None:
        super().__init__(study, life, end)
        self.path: list[int] = life.states[:, 0].astype(int).tolist()
        pairs = zip(self.path, life.moments, strict=False)
        self.parsed = [parses(self.space, held, moment.sentence) for held, moment in pairs]
        self.turns = (np.flatnonzero(np.diff(self.path)) + 1).tolist()
        # A large space shows only the grammars held, in the order in which they first were.
        levels = range(self.space.size) if self.space.size <= _EVERY_GRAMMAR else dict.fromkeys(self.path)
        self.rows = {grammar: row for row, grammar in enumerate(levels)}
        self.y = grammar_axis("Grammar held", self.space, list(self.rows))

    @property
    def eventful_age(self) -> float:
        failures = [step for step, parsed in enumerate(self.parsed, 1) if not parsed]
        return max([0, *self.turns, *failures])

    def heights(self, step: int) -> Floats:
        return np.array([self.rows[self.path[step]]], dtype=float)

    def marks(self) -> list[Mark]:
        x, y = self.ages, np.array([self.rows[g] for g in self.path], dtype=float)
        marks: list[Mark] = [Line(x.repeat(2)[1:], y.repeat(2)[:-1], 1.2, colour="muted")]
        firsts, lasts = np.array([0, *self.turns]), np.array([*self.turns, len(x) - 1])
        stays = np.stack([np.column_stack([x[ends], y[firsts]]) for ends in (firsts, lasts)], axis=1)
        colours = grammar_colours(self.space, dict.fromkeys(self.path))
        for g in dict.fromkeys(self.path):
            marks.append(Line(*broken(stays[y[firsts] == self.rows[g]]), 5, colour=colours[g], grammar=g))

        size = 7 if self.eventful_age <= _FEW else 5
        failed = np.flatnonzero(np.logical_not(self.parsed))
        marks.append(Points(x[failed + 1], y[failed] - _BELOW, "cross", size, label="could not parse"))
        refused = [
            (moment.number, self.rows[moment.tried])
            for moment in self.life.moments
            if moment.tried in self.rows and moment.tried != self.path[moment.number]
        ]
        if refused:
            ages, rows = np.array(refused, dtype=float).T
            marks.append(Points(ages, rows, "circle", size - 1, True, colour="muted", label="tried in vain"))
        return marks

    def _attempt(self, step: int, names: Sequence[str]) -> str:
        """What the child tried, or nothing."""
        held, tried = self.path[step - 1], self.life.moments[step - 1].tried
        if tried is None:
            return ""
        if tried == held:
            return "a change that gives no other grammar"
        changes = changes_between(self.space, held, tried)
        if self.space.width == 1 or len(changes) > _NAMED_CHANGES:
            return names[tried]
        name = self.space.name(tried)
        return ", ".join(changes) + (f" (giving {name})" if name else "")

    def table(self, for_reading: bool) -> Table:
        rows: list[tuple[object, ...]] = []
        for step, moment in enumerate(self.life.moments, 1):
            held, text = self.path[step - 1], self.space.texts[moment.sentence]
            if for_reading:
                rows.append((step, text, self._in_brief(step)))
                continue
            attempt = self._attempt(step, self.space.headings)
            taken = yes_or_no(self.path[step] != held) if attempt else ""
            rows.append(
                (step, self.space.heading(held), text, yes_or_no(self.parsed[step - 1]), attempt, taken)
            )
        return Table.of_rows(["#", "the child hears", "and"] if for_reading else _COLUMNS, rows)

    def _in_brief(self, step: int) -> str:
        words = "parses it" if self.parsed[step - 1] else "fails"
        attempt = self._attempt(step, self.space.labels)
        if self.path[step] != self.path[step - 1]:
            return f"{words}, and takes {attempt}"
        return f"{words}, and tries {attempt} in vain" if attempt else words

    def response(self, step: int) -> str:
        held, moment = self.path[step - 1], self.life.moments[step - 1]
        words = f"Its grammar, {self.space.label(held)}, "
        words += "parses that" if self.parsed[step - 1] else "cannot parse that"
        attempt = self._attempt(step, self.space.labels)
        if moment.tried is None:
            return f"{words}, so nothing changes."
        if moment.tried == held:
            return f"{words}. It tries {attempt}, and stays as it was."
        can = parses(self.space, moment.tried, moment.sentence)
        if self.path[step] != held:
            outcome = "which can, and takes it" if can else "which cannot either, but takes it all the same"
        else:
            outcome = "but does not prefer it" if can else "which cannot either, so it stays as it was"
        if self.parsed[step - 1]:
            outcome = "and prefers it" if self.path[step] != held else "but stays as it was"
        return f"{words}. It tries {attempt}, {outcome}."

    def course(self) -> str:
        first, last = self.space.label(self.path[0]), self.space.label(self.path[-1])
        if not self.turns:
            return f"Its first guess is {first}, and it never changes."
        changes = {1: "once", 2: "twice"}.get(len(self.turns), counted(len(self.turns), "time"))
        return (
            f"It first guesses {first}, changes {changes}, and holds {last} from sentence {self.turns[-1]:,}."
        )
