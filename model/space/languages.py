"""Which grammar has which sentence, prepared once for each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from model import limits
from model.arrays import Ints
from model.space import masks, sentences
from model.space.grammars import Grammars
from model.space.sentences import Sentence
from model.work import cached, checkpoint

Membership = tuple[bytes, str, tuple[float, ...]]  # a sentence's masks, condition and costs


@dataclass(frozen=True, eq=False)
class Languages:
    """Sentences that the same grammars have, at the same costs, are one *class*. No learner tells them apart.

    Classes are numbered in the order of their first sentences.
    """

    grammars: Grammars
    classes: Ints  # each sentence's
    by_class: csr_array  # (classes, grammars) of booleans

    @cached_property
    def class_sizes(self) -> Ints:
        return np.bincount(self.classes, minlength=self.by_class.shape[0])

    @cached_property
    def merged(self) -> "Languages":
        """The same languages with each class as one sentence."""
        count = self.by_class.shape[0]
        if count == len(self.classes):
            return self
        return Languages(self.grammars, np.arange(count), self.by_class)

    @cached_property
    def by_sentence(self) -> csr_array:
        """(sentences, grammars) of booleans"""
        return self.by_class if self.merged is self else csr_array(self.by_class[self.classes])

    @cached_property
    def by_grammar(self) -> csr_array:
        return csr_array(self.by_sentence.T)

    @cached_property
    def sizes(self) -> Ints:
        """Each grammar's number of sentences."""
        if self.merged is self:
            return np.diff(np.asarray(self.by_grammar.indptr))
        return np.asarray(self.class_sizes @ self.by_class)

    def parser_counts(self) -> Ints:
        """For each sentence, how many grammars have it."""
        return np.asarray(np.diff(self.by_class.indptr)[self.classes])

    def of(self, grammar: int) -> Ints:
        """The positions of a grammar's sentences, ascending."""
        if self.merged is not self:
            has = np.zeros(self.by_class.shape[0], dtype=bool)
            has[self.merged.of(grammar)] = True
            return np.flatnonzero(has[self.classes])
        first, last = self.by_grammar.indptr[grammar : grammar + 2]
        return np.asarray(self.by_grammar.indices[first:last])


class Table(NamedTuple):
    """All that the languages of a space depend on."""

    grammars: Grammars
    memberships: tuple[Membership, ...]  # each sentence's

    def __hash__(self) -> int:
        return hash((self.grammars, len(self.memberships)))  # quick, however large the table


@cached(3)
def shared(table: Table) -> Table:
    """One object for equal tables, so that looking one up need not compare every sentence again."""
    return table


@cached(3)
def prepare(table: Table) -> Languages:
    numbers: dict[Membership, int] = {}
    spelling = np.array([numbers.setdefault(each, len(numbers)) for each in table.memberships], dtype=np.intp)
    distinct = list(numbers)
    matrix = _matrix(table.grammars, distinct)

    classes: dict[object, int] = {}
    class_of = np.empty(len(distinct), dtype=np.intp)
    bounds = matrix.indptr.tolist()
    for k, membership in enumerate(distinct):
        has_costs = bool(membership[2])
        key = membership if has_costs else matrix.indices[bounds[k] : bounds[k + 1]].tobytes()
        class_of[k] = classes.setdefault(key, len(classes))
    if len(classes) < len(distinct):
        matrix = csr_array(matrix[np.unique(class_of, return_index=True)[1]])
    found = Languages(table.grammars, class_of[spelling], matrix)
    _require_pairs(int(found.class_sizes @ np.diff(matrix.indptr)))
    return found


def _matrix(grammars: Grammars, memberships: Sequence[Membership]) -> csr_array:
    """(memberships, grammars) of booleans"""
    rows = [packed for packed, _, _ in memberships]
    codes, bounds = _joined(rows)
    wild = np.searchsorted(bounds, np.flatnonzero(~masks.are_settings(codes)), side="right") - 1
    worded = [k for k, (_, when, _) in enumerate(memberships) if when]
    if unlisted := sorted({*wild.tolist(), *worded}):
        pairs = 0
        for k in unlisted:
            checkpoint()
            chosen = sentences.parsers(grammars, Sentence("", rows[k], when=memberships[k][1]))
            rows[k] = masks.pack(grammars.settings[chosen])
            pairs += masks.count(rows[k])
            _require_pairs(pairs)
        codes, bounds = _joined(rows)
    found = masks.positions(grammars.settings, codes)
    matrix = csr_array((found >= 0, np.maximum(found, 0), bounds), (len(rows), grammars.size))
    matrix.eliminate_zeros()  # settings that are not in the space
    matrix.sum_duplicates()
    return matrix


def _joined(rows: Sequence[bytes]) -> tuple[masks.Codes, Ints]:
    """Every row's masks end to end, and where each row's begin."""
    return masks.unpack(b"".join(rows)), np.cumsum([0, *map(masks.count, rows)]).astype(np.int32)


def _require_pairs(count: int) -> None:
    limits.require(count, limits.PAIRS, "or more pairs of a grammar and its sentence")
