"""The same grammars and speakers in two spaces that need not have the same parameters."""

import numpy as np

from model.arrays import Ints
from model.errors import StudyError
from model.space import conditions
from model.space.reshaping import Fate, Reshaping
from model.space.space import Space


def reshaping_between(space: Space, other: Space) -> Reshaping | None:
    """Parameters and values go by their names alone. None if the spaces share no parameter."""
    places = {name: p for p, name in enumerate(other.parameter_names)}
    if places.keys().isdisjoint(space.parameter_names):
        return None
    fates = []
    for own in space.parameters:
        p = places.get(own.name)
        if p is None:
            fates.append(Fate.removed(own.count, 0))
            continue
        values = {other.parameters[p].short(value): value for value in range(other.parameters[p].count)}
        fates.append(Fate(p, tuple(values.get(own.short(value)) for value in range(own.count))))
    return Reshaping(space.parameters, other.parameters, tuple(fates))


def counterparts(space: Space, other: Space) -> Ints:
    """For each grammar, the position in another space of the one with its values, or else its label; or -1.

    A parameter that only one of the spaces has must have its first value.
    """
    if space.grammars == other.grammars:
        return np.arange(space.size)
    places = np.full(space.size, -1)
    if reshaping := reshaping_between(space, other):
        rows, stay = reshaping.rows(space.values, 0)
        places[stay] = other.grammars.positions(rows[stay])
    taken = set(places.tolist())
    free = {label: g for g, label in enumerate(other.labels) if g not in taken}
    for g in np.flatnonzero(places < 0).tolist():
        if space.name(g) or space.has_only_names:
            places[g] = free.get(space.label(g), -1)
    return places


def speakers_in(space: Space, speakers: str, other: Space) -> str | None:
    """The same speakers as another space refers to them, or None if it lacks what they are known by."""
    if space.grammars == other.grammars:
        return speakers
    if space.is_grammar(speakers):
        found = int(counterparts(space, other)[space.grammar(speakers)])
        return None if found < 0 else other.key(found)
    words = conditions.spelled(space.condition(speakers), space.parameters)
    try:
        conditions.read(words, other.parameters)
        return other.speakers(words)
    except StudyError:
        return None
