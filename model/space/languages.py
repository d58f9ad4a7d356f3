"""The grammar-by-sentence matrix, prepared once for each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from model import limits
from model.arrays import Ints
from model.space import masks
from model.work import cached, checkpoint


@dataclass(frozen=True, eq=False)
class Languages:
    width: int
    settings: Ints
    by_sentence: csr_array  # (sentences, grammars) of booleans

    @cached_property
    def by_grammar(self) -> csr_array:
        return csr_array(self.by_sentence.T)

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(np.asarray(self.by_grammar.indptr))

    def of(self, grammar: int) -> Ints:
        """The positions of a grammar's sentences, ascending."""
        first, last = self.by_grammar.indptr[grammar : grammar + 2]
        return np.asarray(self.by_grammar.indices[first:last])

    @cached_property
    def neighbours(self) -> Ints:
        """(grammars, parameters): where flipping a parameter leads, or the grammar itself if nowhere."""
        flipped = self.settings[:, None] ^ (1 << np.arange(self.width))[::-1]
        found = positions(self.settings, flipped)
        return np.where(found < 0, np.arange(len(found))[:, None], found)


def positions(settings: Ints, wanted: Ints) -> Ints:
    """The position of each wanted setting among `settings`, or -1."""
    top = int(settings.max())
    if top < 2**22:
        table = np.full(top + 2, -1, dtype=np.int32)
        table[settings] = np.arange(len(settings))
        return table.take(wanted, mode="clip")
    order = np.argsort(settings)
    nearest = order[np.searchsorted(settings, wanted, sorter=order).clip(max=len(order) - 1)]
    return np.where(settings[nearest] == wanted, nearest, -1).astype(np.int32)


class MaskTable(NamedTuple):
    """All that the languages of a space depend on."""

    width: int
    listed: tuple[int, ...] | None
    masks: tuple[bytes, ...]  # each sentence's

    def __hash__(self) -> int:
        return hash((self.width, len(self.masks)))  # quick, however large the table


@cached(3)
def prepare(given: MaskTable) -> Languages:
    width, listed, table = given
    settings = np.arange(2**width) if listed is None else np.array(listed)
    codes, bounds = _joined(table)
    wild = np.unique(np.searchsorted(bounds, np.flatnonzero(codes > masks.LOW), side="right") - 1)
    if len(wild):
        codes, bounds = _joined(_expanded(table, wild.tolist(), settings, complete=listed is None))
    grammars = positions(settings, codes)
    matrix = csr_array((grammars >= 0, np.maximum(grammars, 0), bounds), (len(table), len(settings)))
    matrix.eliminate_zeros()  # settings that are not in the space
    matrix.sum_duplicates()
    return Languages(width, settings, matrix)


def _joined(table: Sequence[bytes]) -> tuple[masks.Codes, Ints]:
    """Every sentence's masks end to end, and where each sentence's begin."""
    codes = masks.unpack(b"".join(table))
    return codes, (np.cumsum([0, *map(len, table)]) // codes.itemsize).astype(np.int32)


def _expanded(table: Sequence[bytes], wild: list[int], settings: Ints, complete: bool) -> list[bytes]:
    """The table with the masks of the `wild` sentences spelled out as settings."""
    rows, known, pairs = list(table), dict[bytes, bytes](), 0
    for s in wild:
        if table[s] not in known:
            checkpoint()
            codes = masks.unpack(table[s])
            if complete and len(codes) <= 4:
                known[table[s]] = masks.pack(np.concatenate([masks.members(code) for code in codes.tolist()]))
            else:
                known[table[s]] = masks.pack(settings[masks.matching(table[s], settings)])
        rows[s] = known[table[s]]
        pairs += len(rows[s]) // 8
        limits.require(pairs, limits.PAIRS, "or more pairs of a grammar and its sentence")
    return rows
