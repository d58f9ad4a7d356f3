"""How often the speakers of each grammar say each sentence, or each class of sentences.

No exact learner can tell apart sentences that the same grammars derive at the same costs, so it
needs only their total. CoLAG's 2.4 million pairs of a grammar and a sentence are 145,000 by class.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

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
    """Its tables give the chance of each pair in a `Languages.by_grammar`, given the pair's grammar."""

    languages: Languages
    weights: Floats  # of each sentence
    own: Mapping[int, Floats]  # some grammars' multipliers, for each of their sentences
    overlaps: tuple[tuple[int, int, float], ...]  # a grammar, another, and the share that they have in common

    @property
    def by_class(self) -> Floats:
        return self._by_class[0]

    @property
    def speaking(self) -> Floats:
        """1 for each grammar that says anything, else 0. Raises StudyError if the weights overflow."""
        return self._by_class[1]

    @cached_property
    def by_sentence(self) -> Floats:
        if classes_of(self.languages).languages is self.languages:
            return self.by_class
        return self._table(_singly(self.languages))[0]

    @cached_property
    def _by_class(self) -> tuple[Floats, Floats]:
        return self._table(classes_of(self.languages))

    def _table(self, classes: Classes) -> tuple[Floats, Floats]:
        merged = classes.languages
        bounds, sizes = merged.by_grammar.indptr, merged.sizes
        totals = np.zeros(len(sizes))
        with np.errstate(over="ignore", invalid="ignore"):  # reported below
            table: Floats = classes.totals(self.weights)[merged.by_grammar.indices]
            for g, multipliers in self.own.items():
                sentences = self.languages.of(g)
                amounts = classes.totals(self.weights[sentences] * multipliers, sentences)
                table[bounds[g] : bounds[g + 1]] = amounts[merged.of(g)]
            totals[sizes > 0] = np.add.reduceat(table, bounds[:-1][sizes > 0])
        if not np.isfinite(totals).all():
            raise StudyError("the weights are too large to multiply together", ("input",))

        for g, other, share in self.overlaps:
            theirs = np.zeros(len(classes), dtype=bool)
            theirs[merged.of(other)] = True
            shared, amounts = theirs[merged.of(g)], table[bounds[g] : bounds[g + 1]]
            inside, outside = amounts[shared].sum(), amounts[~shared].sum()
            if inside and outside:
                amounts /= np.where(shared, inside, outside)
                amounts *= np.where(shared, share, 1 - share)
                totals[g] = 1
        table /= np.repeat(np.where(totals > 0, totals, 1), sizes)
        return table, (totals > 0).astype(float)
