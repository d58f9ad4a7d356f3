"""What there is to say about one grammar, as plain data."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from langchange_gui.reports.words import value_label
from model.arrays import Ints
from model.errors import StudyError
from model.space import Space

EXAMPLES = 3
NEIGHBOURS = 16  # listed at most; the most alike are kept


class Value(NamedTuple):
    label: str  # "+V2"
    gloss: str
    digits: str  # its part of the grammar's bits


class Example(NamedTuple):
    text: str
    example: str


class Neighbour(NamedTuple):
    grammar: int
    title: str
    change: str  # the value that leads there
    gained: int  # sentences
    lost: int


@dataclass(frozen=True)
class Card:
    grammar: int
    title: str
    bits: str  # blank where grammars only have names
    values: tuple[Value, ...]  # of the parameters that apply
    size: int  # of its language; 0 is silent
    examples: tuple[Example, ...]
    neighbours: tuple[Neighbour, ...]
    more_neighbours: int
    equivalents: tuple[int, ...]  # grammars with the same sentences, named ones first
    supersets: tuple[int, ...]  # with all of its sentences and more, named and then small ones first


def card(space: Space, grammar: int) -> Card:
    """A silent grammar is given no supersets, since it is trivially within them all."""
    languages = space.languages
    sizes = languages.sizes
    own = np.zeros(len(languages.class_sizes), dtype=np.int64)
    own[languages.merged.of(grammar)] = 1
    shared = (own * languages.class_sizes) @ languages.by_class  # sentences in common with each grammar
    size = int(sizes[grammar])
    has_all = shared == size
    has_all[grammar] = False
    gained, lost = sizes - shared, size - shared

    changes = _changes(space, grammar)
    alike = set(sorted(changes, key=lambda g: gained[g] + lost[g])[:NEIGHBOURS])
    near = [g for g in changes if g in alike]
    return Card(
        grammar,
        space.title(grammar),
        "" if space.has_only_names else space.bits(grammar),
        _values(space, grammar),
        size,
        _telling(space, grammar, near),
        tuple(Neighbour(g, space.title(g), changes[g], int(gained[g]), int(lost[g])) for g in near),
        len(changes) - len(near),
        _named_first(space, np.flatnonzero(has_all & (gained == 0))),
        _named_first(space, np.flatnonzero(has_all & (gained > 0))) if size else (),
    )


def _values(space: Space, grammar: int) -> tuple[Value, ...]:
    found = []
    for p in np.flatnonzero(space.grammars.applies[grammar]).tolist():
        parameter, value = space.parameters[p], int(space.values[grammar, p])
        gloss = parameter.gloss_of(value)
        if not gloss and parameter.is_switch and parameter.gloss:
            gloss = f"{parameter.gloss}: {'yes' if value else 'no'}"
        elif not gloss and not parameter.is_switch and not space.has_only_names:
            gloss = parameter.gloss or parameter.name
        if gloss or not space.has_only_names:
            found.append(Value(value_label(space, p, value), gloss, str(value)))
    return tuple(found)


def _changes(space: Space, grammar: int) -> dict[int, str]:
    """The value that leads to each neighbour."""
    try:
        ends = space.grammars.neighbours[grammar].tolist()
    except StudyError:  # too many to list
        return {}
    slots = zip(ends, space.grammars.slot_parameters.tolist(), strict=True)
    moves = sorted((p, int(space.values[end, p]), end) for end, p in slots if end != grammar)
    return {end: "" if space.has_only_names else value_label(space, p, value) for p, value, end in moves}


def _telling(space: Space, grammar: int, neighbours: list[int]) -> tuple[Example, ...]:
    """Sentences with examples first, and among them those that tell it from the most neighbours."""
    languages = space.languages
    own = languages.of(grammar)
    holders = languages.by_class[languages.classes[own]]
    lacking = ~holders[:, neighbours].toarray()  # (sentences, neighbours)
    sentences = [space.sentences[s] for s in own.tolist()]
    is_bare = np.array([not each.example for each in sentences])
    lengths = np.array([len(each.text) for each in sentences])
    openings = np.array([each.text.partition(" ")[0] for each in sentences])
    is_repeat = np.zeros(len(own), dtype=bool)  # for variety, once the neighbours are told apart
    is_taken = np.zeros(len(own), dtype=bool)
    untold = np.ones(len(neighbours), dtype=bool)
    found = []
    for _ in range(min(EXAMPLES, len(own))):
        news = lacking[:, untold].sum(axis=1)
        best = np.lexsort((lengths, -lacking.sum(axis=1), is_repeat, -news, is_bare, is_taken))[0]
        is_taken[best] = True
        is_repeat |= openings == openings[best]
        untold &= ~lacking[best]
        found.append(Example(sentences[best].text, sentences[best].example))
    return tuple(found)


def _named_first(space: Space, grammars: Ints) -> tuple[int, ...]:
    is_nameless = ~np.isin(grammars, list(space.named.values()))
    return tuple(grammars[np.lexsort((space.languages.sizes[grammars], is_nameless))].tolist())
