"""Tables with a column for each parameter. Rows with the same sentence are its alternatives."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import pairwise, product

import numpy as np

from model import limits
from model.arrays import Bools, Floats, Ints
from model.errors import StudyError, quoted
from model.space import Parameter, Sentence, conditions, covers, digits, masks
from model.space.covers import Options
from model.tables import cells, values
from model.tables.cells import cleaned
from model.tables.columns import Table, sentences_of
from model.tables.found import Found
from model.tables.grammars import Spelling
from model.tables.inference import folded
from model.tables.layout import Role
from model.tables.pairs import numbered, paired
from model.tables.questions import Answer, Question
from model.work import checkpoint

_IN_WORDS = 2000  # rows, past which sentences get masks, since words are slow to read
_MASKS = 2_000_000  # distinct ones
_Priced = tuple[tuple[int, float], ...]  # a sentence's alternatives, by position, with their costs


def read_across(table: Table, spelling: Spelling, is_sure: bool) -> Found:
    """If the shape is not sure and every row is of one grammar, the table may turn out to be of pairs."""
    return _Across(table, spelling).read(is_sure)


class _Across:
    def __init__(self, table: Table, spelling: Spelling) -> None:
        self._table, self._spelling = table, spelling
        filled = table.where("sentence", lambda cell: cell.strip("\x1a \t\xa0"))
        for column in table.layout.parameters:
            filled |= table.where(column, str.strip)
        table.kept &= filled
        self._owners = self._adopt_parameters()
        self._alternative, self._options = self._alternatives()
        self._sentence, self._sentences = sentences_of(table)

    def read(self, is_sure: bool) -> Found:
        table = self._table
        if table.layout.shape == "pairs" or (not is_sure and self._are_pairs()):
            return self._pairs()
        if (blank := table.kept & (self._sentence < 0)).any():
            raise table.error("the sentence is blank", blank, "sentence")
        limits.require(len(self._sentences), limits.SENTENCES, "sentences")
        self._gather_notes()
        return Found(self._with_alternatives(), None, {})

    def _adopt_parameters(self) -> dict[int, int]:
        """Settle on the parameters, and return the position of each column's."""
        layout, spelling = self._table.layout, self._spelling
        names = [layout.headings[column] for column in layout.parameters]
        parameters = list(spelling.declared)
        if names != [each.name for each in parameters]:
            names = list(map(values.parameter_name, names))
        exact = {each.name: p for p, each in enumerate(parameters)}
        alike = {folded(each.name): p for p, each in enumerate(parameters)}
        places = [exact.get(name, alike.get(folded(name))) for name in names]
        if len(places) == len(parameters) and set(places) == {None}:  # they are new names for the columns
            places = list(range(len(names)))
        owners: dict[int, int] = {}
        for column, name, p in zip(layout.parameters, names, places, strict=True):
            if p is None:
                p = len(parameters)
                parameters.append(Parameter(name))
            if p in owners.values() or names.count(name) > 1:
                cause = "two columns have this heading; rename one"
                raise cells.cell_error(cause, layout.first - 1, column, layout.headings)
            owners[column] = p
            if parameters[p].is_switch:
                own = values.values_in(list(map(cleaned, self._table.used(column))), name)
                parameters[p] = replace(parameters[p], values=own)
        spelling.is_worded = True
        spelling.adopt(parameters)
        if not spelling.declared:
            spelling.notes.append("Each column was read as a parameter.")
        return owners

    def _allowed(self, column: int) -> dict[str, frozenset[int]]:
        table, parameter = self._table, self._spelling.frame.parameters[self._owners[column]]
        found = {}
        for cell in table.used(column):
            try:
                found[cell] = values.allowed(cleaned(cell), parameter)
            except StudyError as error:
                raise table.error(error.cause, table.where(column, cell.__eq__), column) from None
        return found

    def _alternatives(self) -> tuple[Ints, list[Options]]:
        """Each row's position among the distinct alternatives, or -1, and those."""
        table = self._table
        combined = np.zeros(int(table.kept.sum()), dtype=np.int64)
        for column in self._owners:
            texts, codes = table.columns[column]
            if int(combined.max(initial=0)) * len(texts) > 10**17:
                combined = np.unique(combined, return_inverse=True)[1]
            combined = combined * len(texts) + codes[table.kept]
        _, firsts, numbers = np.unique(combined, return_index=True, return_inverse=True)
        rows = np.flatnonzero(table.kept)[firsts]
        by_parameter = [[frozenset(range(count))] * len(rows) for count in self._spelling.counts]
        for column, p in self._owners.items():
            allowed, (texts, codes) = self._allowed(column), table.columns[column]
            by_parameter[p] = [allowed[texts[code]] for code in codes[rows].tolist()]
        alternative = np.full(len(table.kept), -1)
        alternative[table.kept] = numbers
        return alternative, list(zip(*by_parameter, strict=True))

    # Pairs

    def _grammars(self) -> tuple[Ints, Bools]:
        """Each alternative's setting, and which of its cells leave open a parameter that applies."""
        counts = self._spelling.counts
        rows = np.array([[min(own, default=0) for own in each] for each in self._options]).reshape(
            -1, len(counts)
        )
        is_open = np.array([[len(own) != 1 for own in each] for each in self._options], dtype=bool)
        is_open = is_open.reshape(rows.shape) & self._spelling.frame.grammars.applying(rows)
        return masks.codes_of(rows, counts), is_open

    def _are_pairs(self) -> bool:
        table = self._table
        rows = int(table.kept.sum())
        settings, is_open = self._grammars()
        if is_open.any() or rows <= max(len(self._sentences), len(self._options)) or "costs" in table.columns:
            return False
        if (table.kept & (self._sentence < 0)).any() or self._clash("weight") is not None:
            return True
        every = math.prod(self._spelling.counts)
        if len(set(settings.tolist())) == every:  # the two readings agree
            return False
        raise Question(
            f"each row gives every parameter a value, and {len(set(settings.tolist())):,} of the {every:,} "
            "combinations occur; do only those grammars exist?",
            Answer("Only those exist", {"shape": "pairs"}),
            Answer("Every combination exists", {"shape": "parameters"}),
        )

    def _pairs(self) -> Found:
        table = self._table
        settings, is_open = self._grammars()
        for k, p in np.argwhere(is_open)[:1].tolist():
            name = self._spelling.parameters[p].name
            column = next(
                (column for column, own in self._owners.items() if own == p), table.position("sentence")
            )
            cause = f"a row of pairs is of one grammar, so it needs one value of {name}"
            raise table.error(cause, self._alternative == k, column)
        listed, grammar = numbered(dict(enumerate(settings.tolist())), np.maximum(self._alternative, 0))
        if "grammar" in table.columns:
            self._name(listed, grammar)
        return paired(table, listed, grammar, self._sentence, self._sentences)

    def _name(self, listed: Sequence[int], grammar: Ints) -> None:
        """A name and a grammar's values must go together in every row."""
        table = self._table
        names: dict[int, str] = {}
        owners: dict[str, int] = {}
        for g, name, row in self._distinct(grammar, "grammar", blanks=True):
            if not name:
                raise table.error("the grammar is blank", row, "grammar")
            if names.setdefault(g, name) != name:
                raise table.error(f"{quoted(name)} has the same values as {quoted(names[g])}", row, "grammar")
            if owners.setdefault(name, g) != g:
                raise table.error(f"{quoted(name)} has other values in an earlier row", row, "grammar")
            self._spelling.name(listed[g], name)

    # Alternatives

    def _distinct(self, owner: Ints, role: Role, blanks: bool = False) -> list[tuple[int, str, int]]:
        """Each distinct pair of a row's owner and its cell, with its first row, in order."""
        if role not in self._table.columns:
            return []
        texts, codes = self._table.columns[role]
        rows = np.flatnonzero(self._table.kept & (owner >= 0))
        firsts = np.unique(owner[rows].astype(np.int64) * len(texts) + codes[rows], return_index=True)[1]
        found = [(int(owner[row]), cleaned(texts[codes[row]]), row) for row in rows[np.sort(firsts)].tolist()]
        return [each for each in found if each[1] or blanks]

    def _clash(self, role: Role) -> tuple[int, int] | None:
        """Two rows that give one sentence different weights."""
        numbers, first = self._table.weights(role)[1], dict[int, int]()
        for s, _, row in self._distinct(self._sentence, role):
            if numbers[first.setdefault(s, row)] != numbers[row]:
                return first[s], row
        return None

    def _gather_notes(self) -> None:
        """A sentence's weight, examples and tags may stand in any of its rows."""
        table, sentences = self._table, self._sentences
        if clash := self._clash("weight"):
            cause = f"this sentence has another weight in row {table.layout.first + clash[0]}"
            raise table.error(cause, clash[1], "weight")
        weights, numbers = table.weights("weight")
        for s, _, row in self._distinct(self._sentence, "weight"):
            sentences[s] = sentences[s]._replace(weight=weights[numbers[row]])
        for s, example, _ in self._distinct(self._sentence, "example"):
            if example not in (had := sentences[s].example):
                sentences[s] = sentences[s]._replace(example=f"{had}; {example}" if had else example)
        for s, tags, _ in self._distinct(self._sentence, "tags"):
            sentences[s] = sentences[s]._replace(
                tags=tuple(dict.fromkeys(sentences[s].tags + cells.tags(tags)))
            )

    def _costs(self) -> Floats:
        """Each row's."""
        table = self._table
        if "costs" not in table.columns:
            return np.zeros(len(table.kept))
        found = {}
        for cell in table.used("costs"):
            try:
                found[cell], *more = cells.costs(cleaned(cell)) or [0.0]
                if more:
                    raise StudyError("a row is one alternative, and has one cost")
            except StudyError as error:
                raise table.error(error.cause, table.where("costs", cell.__eq__), "costs") from None
        texts, codes = table.columns["costs"]
        return np.asarray(np.array([found.get(text, 0.0) for text in texts])[codes])

    def _with_alternatives(self) -> list[Sentence]:
        rows = np.flatnonzero(self._table.kept)
        owners, alternatives = self._sentence[rows].tolist(), self._alternative[rows].tolist()
        is_possible = list(map(all, self._options))
        priced: list[dict[tuple[int, float], None]] = [{} for _ in self._sentences]
        for s, k, cost in zip(owners, alternatives, self._costs()[rows].tolist(), strict=True):
            if is_possible[k]:
                priced[s][k, cost] = None
        membership = cache(self._in_words if len(rows) <= _IN_WORDS else self._as_masks)
        found = []
        for sentence, own in zip(self._sentences, priced, strict=True):
            checkpoint()
            who = membership(tuple(own))
            found.append(sentence._replace(masks=who.masks, when=who.when, costs=who.costs))
        return found

    def _in_words(self, alternatives: _Priced) -> Sentence:
        parts: list[conditions.Condition] = []
        costs: list[float] = []
        for k, cost in alternatives:
            own = conditions.alternatives(
                covers.condition_of([self._options[k]], self._spelling.counts, negated=self._negated(k))
            )
            parts += own
            costs += [cost] * len(own)
        when = conditions.spelled(conditions.Or(tuple(parts)), self._spelling.parameters)
        sentence = Sentence("", when=when)
        return sentence.with_costs(costs) if any(costs) else sentence

    def _negated(self, alternative: int) -> list[int]:
        """The parameters whose cells in it say which values it lacks."""
        row = int(np.argmax(self._alternative == alternative))
        found = []
        for column, p in self._owners.items():
            texts, codes = self._table.columns[column]
            if values.is_negation(cleaned(texts[codes[row]]), self._spelling.parameters[p]):
                found.append(p)
        return found

    @cached_property
    def _masks(self) -> list[list[int]]:
        """Those of each alternative."""
        counts = self._spelling.counts
        rows: list[tuple[int, ...]] = []
        bounds = [0]
        for options in self._options:
            choices = [
                [digits.ANY] if len(own) == count else sorted(own)
                for own, count in zip(options, counts, strict=True)
            ]
            total = len(rows) + math.prod(map(len, choices))
            limits.require(total, _MASKS, "or more combinations of values")
            rows += product(*choices)
            bounds.append(total)
        codes = masks.codes_of(rows, counts).tolist()
        return [codes[first:last] for first, last in pairwise(bounds)]

    def _as_masks(self, alternatives: _Priced) -> Sentence:
        codes = [code for k, _ in alternatives for code in self._masks[k]]
        costs = [cost for k, cost in alternatives for _ in self._masks[k]]
        return Sentence("", masks.pack(codes)).with_costs(costs)
