"""The few sentences that stand for what is said, chosen once for a whole run."""

from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from langchange_gui.reports.generation.cast import Cast
from langchange_gui.reports.words import value_label
from model.analyses.contrast import triggers
from model.analyses.mislearning import Generation
from model.arrays import Floats
from model.input import Sources
from model.work import cached

_MOST = 10  # sentences


class Said(NamedTuple):
    """A sentence, as one generation's children hear it."""

    text: str
    only: str  # the one grammar, or else a value, that it is unambiguous for; blank if none
    place: int  # among the others on show
    parts: Floats  # its share of the input, from each of the cast's grammars, then from all other sources
    peak: float  # the largest share that it has in any generation


class _Chosen(NamedTuple):
    sentences: list[int]  # the most needed first
    only: list[str]
    places: list[int]
    peaks: Floats


def said(cast: Cast, generation: Generation) -> list[Said]:
    """The most needed first."""
    chosen = _chosen(cast)
    by_source = generation.mix[:, None] * _chances(generation.sources, tuple(chosen.sentences))
    parts = np.vstack([by_source[cast.grammars], np.delete(by_source, cast.grammars, axis=0).sum(axis=0)])
    texts = [cast.space.texts[s] for s in chosen.sentences]
    return [Said(*row) for row in zip(texts, chosen.only, chosen.places, parts.T, chosen.peaks, strict=True)]


@cached(8)
def _chances(sources: Sources, sentences: tuple[int, ...]) -> Floats:
    """(sources, these sentences)"""
    count, (speech,) = len(sources.classes.of), sources.tables
    spoken = np.column_stack([speech.expected(np.eye(1, count, s)[0]) for s in sentences])
    return np.vstack([spoken, np.full(len(sentences), 1 / count)])


@cached(1)
def _chosen(cast: Cast) -> _Chosen:
    """In turn: the sentence that is heard most, and the one that best tells each grammar from the others."""
    languages = cast.space.languages
    stretches = list(cast.generations.mixes(cast.community, cast.history))
    heard = sum(sources.frequencies(mixes.sum(axis=0)[None])[0] for _, sources, mixes in stretches)
    has = np.zeros((len(cast.ranked), len(languages.classes)))
    for row, g in zip(has, cast.ranked, strict=True):
        row[languages.of(g)] = 1
    parsers = languages.parser_counts()
    present = cast.shares[:, cast.ranked].mean(axis=0)

    lists = [_best(np.asarray(heard))]
    for own in has:
        lists.append(_best(own * heard * (present @ (1 - has)) / np.maximum(parsers, 1)))
    in_turn = (s for turn in zip_longest(*lists) for s in turn if s is not None)
    sentences = list(dict.fromkeys(in_turn))[:_MOST]

    over_time = [mixes @ _chances(sources, tuple(sentences)) for _, sources, mixes in stretches]
    rows = np.array([cast.grammars.index(g) for g in cast.ranked])
    # A sentence goes where its speakers' rows are, so that each grammar's own stand together.
    heights = (rows * present) @ has[:, sentences] / np.maximum(present @ has[:, sentences], 1e-300)
    places = np.argsort(np.argsort(heights.round(9), kind="stable")).tolist()
    return _Chosen(sentences, _unambiguous(cast, sentences), places, np.vstack(over_time).max(axis=0))


def _best(scores: Floats) -> list[int]:
    order = np.argsort(-scores.astype(np.float32), kind="stable")[:_MOST]
    return [s for s in order.tolist() if scores[s] > 0]


def _unambiguous(cast: Cast, sentences: list[int]) -> list[str]:
    """The grammar that alone has each sentence. Or else a value that all its grammars have, of a parameter
    on which those on show differ: the value whose share changes most in the run.
    """
    space, languages = cast.space, cast.space.languages
    differ = np.ptp(space.values[cast.grammars], axis=0) > 0
    by_value = triggers(space)
    values = [(p, value) for p, value in by_value if differ[p]]
    values.sort(key=lambda key: -np.ptp(cast.shares @ (space.values[:, key[0]] == key[1])))
    found = []
    for s in sentences:
        parsers = languages.by_class[[languages.classes[s]]].indices
        if len(parsers) == 1 and space.size > 1:
            found.append(space.label(int(parsers[0])))
        else:
            found.append(next((value_label(space, *key) for key in values if s in by_value[key]), ""))
    return found
