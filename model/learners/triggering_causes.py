"""The transpose of `triggering_large`: from an amount for each move, to its sum for each class of sentences.

Amounts may differ by hundreds of powers of ten, so no sum here is left as the difference of two larger ones.
"""

import numpy as np
from scipy.sparse import csr_array

from model.arrays import Floats, Ints, compiled
from model.learners.candidates import Candidates
from model.learners.triggering_large import chances_of_failing, misses_of
from model.simd import WIDTH, add_where, load, store, zero_rows
from model.space import Languages
from model.work import in_slices

_AT_ONCE = 2**19  # numbers


def causes(
    languages: Languages,
    candidates: Candidates,
    amounts: Floats,
    greedy: bool,
    extra: tuple[Ints, csr_array] | None = None,
) -> Floats:
    """For each class, the sum of `amounts` (grammars, slots) over the moves that it prompts."""
    origins = candidates.origins
    if not greedy:
        by_origin = np.bincount(origins.ravel(), amounts.ravel(), len(origins)).astype(float, copy=False)
        sums = over_failures(languages, by_origin)
    elif (misses := misses_of(languages, candidates)) is not None:
        matrix = languages.by_grammar
        by_slot = zero_rows(matrix.shape[1])
        _add_to_misses(matrix.indptr, matrix.indices, misses, amounts, zero_rows(1), by_slot)
        sums = by_slot @ np.ones(WIDTH)
    else:
        sums = _by_products(languages, origins, amounts)
    if extra is not None:
        moves, sentences = extra
        sums += amounts.ravel()[moves] @ sentences
    return sums


def over_failures(languages: Languages, amounts: Floats) -> Floats:
    """For each class, the sum of an amount for each grammar that lacks it."""
    bounds, parsers = languages.by_sentence.indptr, languages.by_sentence.indices
    gains, losses = np.maximum(amounts, 0), np.maximum(-amounts, 0)
    return chances_of_failing(bounds, parsers, gains) - chances_of_failing(bounds, parsers, losses)


def _by_products(languages: Languages, origins: Ints, amounts: Floats) -> Floats:
    size, slots = origins.shape
    bounds = np.arange(size + 1) * slots
    into = csr_array((amounts.ravel(), origins.ravel(), bounds), (size, size))  # [end, origin]
    dense = into.toarray() if slots > size // 8 else None
    sums = np.empty(languages.by_sentence.shape[0])

    def add_up(some: slice) -> None:
        parsers = languages.by_sentence[some].astype(float)
        by_origin = (parsers @ into).toarray() if dense is None else parsers @ dense
        by_origin[parsers.nonzero()] = 0
        sums[some] = by_origin.sum(axis=1)

    in_slices(add_up, len(sums), max(1, _AT_ONCE // size))
    return sums


@compiled
def _add_to_misses(
    bounds: Ints, sentences: Ints, misses: Ints, amounts: Floats, row: Floats, by_slot: Floats
) -> None:
    slots = amounts.shape[1]
    for h in range(len(amounts)):
        for word in range(len(misses)):
            first = 1 + word * WIDTH
            lanes = WIDTH if first + WIDTH <= slots else slots - first
            if len(misses) > 1:
                row[0, lanes:] = 0
            for lane in range(lanes):
                row[0, lane] = amounts[h, first + lane]
            own = load(row, 0)
            for k in range(np.uintp(bounds[h]), np.uintp(bounds[h + 1])):
                sentence = np.uint32(sentences[k])
                store(by_slot, sentence, add_where(load(by_slot, sentence), own, misses[word, k]))
