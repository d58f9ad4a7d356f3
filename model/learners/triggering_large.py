"""A triggering learner's chain for one input, in time proportional to the sparse table.

The sentences here may be classes of sentences.
"""

import numpy as np
from scipy.sparse import csr_array

from model.arrays import Floats, Ints, compiled
from model.learners.candidates import Candidates
from model.markov.walk import chances_of_leaving
from model.simd import WIDTH, add_where, repeat, store, zero_rows
from model.space import Languages
from model.work import cached, checkpoint, in_slices

# A difference of two sums is trusted only while it keeps this much of them. Anything smaller,
# a true zero included, is added up directly.
_TRUSTED = 1e-3
_MARKS = 2**27  # words that are worth holding
_PER_THREAD = 400_000  # words in a task that is worth handing over


def rates(
    languages: Languages,
    candidates: Candidates,
    heard: Floats,
    greedy: bool,
    extra: tuple[Ints, csr_array] | None = None,
) -> Floats:
    """The chances of the candidates' moves, as `Chains` takes them. `extra` adds sentences to some moves."""
    heard = heard / candidates.draws
    chances = _triggers(languages, candidates, heard, greedy)
    if extra is not None:
        moves, sentences = extra
        chances.reshape(-1)[moves] += sentences @ heard
    chances *= candidates.shares
    chances[:, 0] = np.maximum(1 - chances_of_leaving(candidates.origins, chances), 0)
    return chances


def _triggers(languages: Languages, candidates: Candidates, heard: Floats, greedy: bool) -> Floats:
    """For each of the candidates' moves, the chance of a sentence that its origin lacks and, for a greedy
    learner, its end has: (grammars, slots). The slots that hold no move mean nothing.
    """
    bounds, sentences = languages.by_grammar.indptr, languages.by_grammar.indices
    origins, size = candidates.origins, len(candidates.origins)
    if not greedy:
        return chances_of_failing(bounds, sentences, heard)[origins]
    chances = np.zeros(origins.shape)
    misses = misses_of(languages, candidates)

    def by_marks(some: slice) -> None:
        assert misses is not None
        row = zero_rows(1)
        _sum_misses(bounds, sentences, misses, heard, origins[some], row, chances[some])

    def by_differences(some: slice) -> None:
        parsers = languages.by_sentence.indptr, languages.by_sentence.indices.view(np.uint32)
        _subtract_shared(bounds, sentences, *parsers, heard, origins[some], chances[some])

    if misses is None:
        in_slices(by_differences, size, 32)
    elif misses.size <= _PER_THREAD:
        by_marks(slice(None))
    else:
        in_slices(by_marks, size, max(1, size * _PER_THREAD // misses.size))
    return chances


@cached(2)
def misses_of(languages: Languages, candidates: Candidates) -> Ints | None:
    """For each pair of a grammar and its sentence, a bit for each origin that lacks it: (words, pairs).

    None where there are so many origins that it is better to count what grammars share.
    """
    matrix, origins = languages.by_grammar, candidates.origins
    words = -(-(origins.shape[1] - 1) // WIDTH)
    if words > 1:
        parsers = np.bincount(matrix.indices).astype(float)
        sharing = parsers @ parsers + len(origins) ** 2
        if words * matrix.nnz > min(_MARKS, sharing / 4):
            return None
    misses = np.empty((words, matrix.nnz), np.uint32)
    marks = np.zeros(matrix.shape[1], np.uint32)
    for word in range(words):
        checkpoint()
        some = origins[:, 1 + word * WIDTH : 1 + (word + 1) * WIDTH].copy()
        _mark_misses(matrix.indptr, matrix.indices, some, marks, misses[word])
    return misses


@compiled
def _mark_misses(bounds: Ints, sentences: Ints, origins: Ints, marks: Ints, misses: Ints) -> None:
    for h in range(len(origins)):
        for k in range(bounds[h], bounds[h + 1]):
            marks[sentences[k]] = 0
        for j in range(origins.shape[1]):
            g = origins[h, j]
            if g == h:
                continue
            for k in range(bounds[g], bounds[g + 1]):
                marks[sentences[k]] |= 1 << j
        for k in range(bounds[h], bounds[h + 1]):
            misses[k] = ~marks[sentences[k]]


@compiled
def _sum_misses(
    bounds: Ints, sentences: Ints, misses: Ints, heard: Floats, origins: Ints, row: Floats, chances: Floats
) -> None:
    slots = origins.shape[1]
    for end in range(len(origins)):
        h = origins[end, 0]
        for word in range(len(misses)):
            first = 1 + word * WIDTH
            if origins[end, first] == h:  # the slots that are not needed come last
                break
            total = repeat(0.0)
            for k in range(np.uintp(bounds[h]), np.uintp(bounds[h + 1])):
                total = add_where(total, repeat(heard[np.uint32(sentences[k])]), misses[word, k])
            store(row, 0, total)
            for lane in range(WIDTH if first + WIDTH <= slots else slots - first):
                chances[end, first + lane] = row[0, lane]


@compiled
def _subtract_shared(
    bounds: Ints,
    sentences: Ints,
    parser_bounds: Ints,
    parsers: Ints,
    heard: Floats,
    origins: Ints,
    chances: Floats,
) -> None:
    for row in range(len(origins)):
        h = origins[row, 0]
        own = sentences[bounds[h] : bounds[h + 1]]
        shared = np.zeros(len(bounds) - 1)
        for s in own:
            chance = heard[s]
            if chance > 0:
                for k in range(np.uintp(parser_bounds[s]), np.uintp(parser_bounds[s + 1])):
                    shared[parsers[k]] += chance
        for j in range(1, origins.shape[1]):
            g = origins[row, j]
            chances[row, j] = shared[h] - shared[g]
            if chances[row, j] < _TRUSTED * shared[h]:
                chances[row, j] = _lacking(own, sentences[bounds[g] : bounds[g + 1]], heard)


@compiled
def chances_of_failing(bounds: Ints, sentences: Ints, heard: Floats) -> Floats:
    """Each grammar's chance of hearing a sentence that it lacks, with relative accuracy."""
    spoken = np.flatnonzero(heard).astype(sentences.dtype)
    total = heard.sum()
    failing = np.empty(len(bounds) - 1)
    for g in range(len(failing)):
        own = sentences[bounds[g] : bounds[g + 1]]
        parsed = 0.0
        for s in own:
            parsed += heard[s]
        failing[g] = total - parsed
        if failing[g] < _TRUSTED * total:
            failing[g] = _lacking(spoken, own, heard)
    return failing


@compiled
def _lacking(offered: Ints, language: Ints, heard: Floats) -> float:
    """The chance of the offered sentences that a language lacks. Both are ascending."""
    total, k = 0.0, 0
    for s in offered:
        while k < len(language) and language[k] < s:
            k += 1
        if k == len(language) or language[k] != s:
            total += heard[s]
    return total
