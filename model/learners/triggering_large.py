"""A triggering learner's chain for one input, in time proportional to the sparse table."""

import numpy as np
from scipy.sparse import csr_array

from model.arrays import Floats, Ints, compiled
from model.markov.walk import chances_of_leaving
from model.simd import add_where, repeat, store, zero_rows
from model.space import Languages
from model.work import cached, in_slices

# A difference of two sums is trusted only while it keeps this much of them. Anything smaller,
# a true zero included, is added up directly.
_TRUSTED = 1e-3


def rates(
    languages: Languages,
    origins: Ints,
    heard: Floats,
    greedy: bool,
    single_value: bool,
    extra: tuple[Ints, csr_array] | None = None,
) -> Floats:
    """The chances of the moves in `origins`, as `Chains` takes them. `extra` adds sentences to some moves."""
    bounds, sentences = languages.by_grammar.indptr, languages.by_grammar.indices
    size = len(origins)
    heard = heard / max(origins.shape[1] - 1, 1)  # the chance of drawing each candidate
    chances: Floats = np.zeros(origins.shape)
    if not greedy:
        chances = chances_of_failing(bounds, sentences, heard)[origins]
        chances[origins == np.arange(size)[:, None]] = 0
    elif single_value:
        misses = _misses(languages)
        share = max(1, size * 400_000 // max(len(sentences), 1))
        in_slices(lambda h: _flips(bounds[h.start :], sentences, misses, heard, chances[h]), size, share)
    else:
        parsers = languages.by_sentence.indptr, languages.by_sentence.indices.view(np.uint32)
        in_slices(lambda h: _leaps(bounds, sentences, *parsers, heard, origins[h], chances[h]), size, 32)
    if extra is not None:
        chances.reshape(-1)[extra[0]] += extra[1] @ heard
    chances[:, 0] = np.maximum(1 - chances_of_leaving(origins, chances), 0)
    return chances


@cached(2)
def _misses(languages: Languages) -> Ints:
    """For each grammar and sentence of it, a bit for each neighbour that lacks the sentence."""
    matrix = languages.by_grammar
    return _mark_misses(matrix.indptr, matrix.indices, languages.grammars.neighbours, matrix.shape[1])


@compiled
def _mark_misses(bounds: Ints, sentences: Ints, neighbours: Ints, count: int) -> Ints:
    misses = np.empty(len(sentences), np.uint32)
    marks = np.zeros(count, np.uint32)
    for h in range(len(neighbours)):
        own = sentences[bounds[h] : bounds[h + 1]]
        for s in own:
            marks[s] = 0
        for j in range(neighbours.shape[1]):
            g = neighbours[h, j]
            for s in sentences[bounds[g] : bounds[g + 1]]:
                marks[s] |= 1 << j
        for k in range(len(own)):
            misses[bounds[h] + k] = ~marks[own[k]]
    return misses


@compiled
def _flips(bounds: Ints, sentences: Ints, misses: Ints, heard: Floats, chances: Floats) -> None:
    row = zero_rows(1)
    for h in range(len(chances)):
        total = repeat(0.0)
        for k in range(np.uintp(bounds[h]), np.uintp(bounds[h + 1])):
            total = add_where(total, repeat(heard[np.uint32(sentences[k])]), misses[k])
        store(row, 0, total)
        for j in range(1, chances.shape[1]):
            chances[h, j] = row[0, j - 1]


@compiled
def _leaps(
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
