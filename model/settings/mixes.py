"""Relative amounts of grammars."""

from collections.abc import Mapping
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator

from model.arrays import Floats
from model.errors import StudyError
from model.settings.ranges import Amount
from model.settings.traits import Blank, Flag, GrammarName
from model.space import Space


def _check_mix(given: object) -> object:
    if isinstance(given, str):
        return {given: 1}
    if isinstance(given, dict) and all(amount == 0 for amount in given.values()):
        raise StudyError("needs at least one grammar with an amount above zero")
    return given


Mix = Annotated[
    Mapping[GrammarName, Amount] | None, BeforeValidator(_check_mix), Flag.MIX, Blank("all grammars equally")
]


def shares_of(mix: Mapping[str, float] | None, space: Space) -> Floats:
    """Each grammar's share, in the order of the space."""
    if mix is None:
        return np.full(space.size, 1 / space.size)
    amounts = np.zeros(space.size)
    for reference, amount in mix.items():
        amounts[space.grammar(reference)] = amount
    return np.asarray(amounts / amounts.sum())


def mix_of(shares: Floats, space: Space) -> dict[str, float]:
    """The grammars that have a share above 0, by their keys."""
    return {space.key(g): float(shares[g]) for g in np.flatnonzero(shares).tolist()}
