"""How often the speakers of each grammar say each sentence, or each class of sentences.

No exact learner can tell apart sentences that the same grammars derive at the same costs, so it
needs only their total. CoLAG's 2.4 million pairs of a grammar and a sentence are 145,000 by class.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from model.arrays import Floats, Ints
from model.errors import StudyError
from model.space import Languages
from model.work import cached

# Grammars times sentences. Merging gains nothing on a table so small, and would change its rounding,
# which decides the ties in a seeded finite population.
SMALL_TABLE = 2**16


@dataclass(frozen=True, eq=False)
class Classes:
    """A division of the sentences into classes, within which they have the same grammars and costs."""

    languages: Languages  # with each class as one sentence
    of: Ints  # each sentence's class

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.of)

    @cached_property
    def shares(self) -> Floats:
        """Each class's share of the sentences, which is its chance under noise."""
        return self.sizes / max(len(self.of), 1)

    @cached_property
    def firsts(self) -> Ints:
        """A sentence of each class."""
        return np.unique(self.of, return_index=True)[1]

    def __len__(self) -> int:
        return len(self.sizes)

    def totals(self, amounts: Floats, sentences: Ints | slice = slice(None)) -> Floats:
        """The sum in each class, of an amount for each of these sentences."""
        return np.bincount(self.of[sentences], amounts, len(self)).astype(float, copy=False)


def _singly(languages: Languages) -> Classes:
    return Classes(languages, np.arange(len(languages.classes)))


@cached(3)
def classes_of(languages: Languages) -> Classes:
    """The classes by which exact learners work. In a small table, each sentence is a class."""
    if len(languages.classes) * languages.grammars.size <= SMALL_TABLE:
        return _singly(languages)
    return Classes(languages.merged, languages.classes)


@dataclass(frozen=True, eq=False)
class Speech:
    """A *table* gives the chance of each pair in a `Languages.by_grammar`, given the pair's grammar."""

    languages: Languages
    weights: Floats  # of each sentence
    own: Mapping[int, Floats]  # some grammars' multipliers, for each of their sentences
    overlaps: tuple[tuple[int, int, float], ...]  # a grammar, another, and the share that they have in common

    @cached_property
    def _by_class(self) -> tuple[Floats, Floats]:
        classes = classes_of(self.languages)
        return self._table(classes, classes.languages.by_grammar, np.arange(self.languages.grammars.size))

    @property
    def by_class(self) -> Floats:
        return self._by_class[0]

    @property
    def speaking(self) -> Floats:
        """1 for each grammar that says anything, else 0. Raises StudyError if the weights overflow."""
        return self._by_class[1]

    @cached_property
    def by_sentence(self) -> Floats:
        languages = self.languages
        if classes_of(languages).languages is languages:
            return self.by_class
        return self._table(_singly(languages), languages.by_grammar, np.arange(languages.grammars.size))[0]

    def of(self, grammars: Ints) -> csr_array:
        """(these grammars, sentences): `by_sentence` to the last digit, without the cost of the others."""
        languages = self.languages
        rows = [languages.of(g) for g in grammars.tolist()]
        sentences = np.concatenate([np.zeros(0, int), *rows])
        bounds = np.cumsum([0, *map(len, rows)])
        shape = len(rows), len(languages.classes)
        pairs = csr_array((np.ones(len(sentences), bool), sentences, bounds), shape)
        table, _ = self._table(_singly(languages), pairs, grammars)
        return csr_array((table, sentences, bounds), shape)

    def said(self, speakers: Floats) -> Floats:
        """What each mix of speakers says, worked out by class: (k, grammars) -> (k, sentences)."""
        classes = classes_of(self.languages)
        by_class = stacked(classes.languages, [self.by_class])
        if classes.languages is self.languages:
            return np.asarray(speakers @ by_class)
        # All who have no weights of their own divide a class among its sentences in the same way.
        special = np.array(list(self.own), dtype=int)
        ordinary = speakers.copy()
        ordinary[:, special] = 0
        said: Floats = (ordinary @ by_class)[:, classes.of] * self.parts
        if len(special):
            said += speakers[:, special] @ self.of(special)
        return said

    @property
    def parts(self) -> Floats:
        """Each sentence's part of its class, in the speech of all who have no weights of their own."""
        classes = classes_of(self.languages)
        totals = classes.totals(self.weights)[classes.of]
        is_said = (totals > 0) & (totals < np.inf)
        return np.asarray(np.divide(self.weights, totals, out=np.zeros(len(totals)), where=is_said))

    def expected(self, amounts: Floats) -> Floats:
        """The mean in each grammar's speech, of an amount for each sentence."""
        classes, special = classes_of(self.languages), np.array(list(self.own), dtype=int)
        means: Floats = stacked(classes.languages, [self.by_class]) @ classes.totals(self.parts * amounts)
        means[special] = self.of(special) @ amounts
        return means

    def _table(self, classes: Classes, pairs: csr_array, grammars: Ints) -> tuple[Floats, Floats]:
        """The chances of `pairs` of these grammars and these classes, and which of the grammars speak."""
        bounds = pairs.indptr
        sizes, totals = bounds[1:] - bounds[:-1], np.zeros(len(grammars))
        with np.errstate(over="ignore", invalid="ignore"):  # reported below
            table: Floats = classes.totals(self.weights)[pairs.indices]
            for g, multipliers in self.own.items():
                for row in np.flatnonzero(grammars == g):
                    own, sentences = slice(bounds[row], bounds[row + 1]), self.languages.of(g)
                    amounts = classes.totals(self.weights[sentences] * multipliers, sentences)
                    table[own] = amounts[pairs.indices[own]]
            totals[sizes > 0] = np.add.reduceat(table, bounds[:-1][sizes > 0])
        if not np.isfinite(totals).all():
            raise StudyError("the weights are too large to multiply together", ("input",))

        for g, other, share in self.overlaps:
            theirs = np.zeros(len(classes), dtype=bool)
            theirs[classes.languages.of(other)] = True
            for row in np.flatnonzero(grammars == g):
                own = slice(bounds[row], bounds[row + 1])
                shared, amounts = theirs[pairs.indices[own]], table[own]
                inside, outside = amounts[shared].sum(), amounts[~shared].sum()
                if inside and outside:
                    amounts /= np.where(shared, inside, outside)
                    amounts *= np.where(shared, share, 1 - share)
                    totals[row] = 1
        table /= np.repeat(np.where(totals > 0, totals, 1), sizes)
        return table, (totals > 0).astype(float)


def stacked(languages: Languages, tables: Sequence[Floats]) -> csr_array:
    """Tables of speech as one matrix, with a row for each grammar of each."""
    matrix, copies = languages.by_grammar, len(tables)
    if copies == 1:
        return csr_array((tables[0], matrix.indices, matrix.indptr), matrix.shape)
    bounds = np.append(0, np.tile(languages.sizes, copies).cumsum())
    entries = np.concatenate(tables), np.tile(matrix.indices, copies), bounds
    return csr_array(entries, (len(bounds) - 1, matrix.shape[1]))
