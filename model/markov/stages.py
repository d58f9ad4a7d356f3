"""A large chain as a series of small ones, which can be solved in turn.

A chain never returns to a strongly connected component that it has left. So what becomes of a few
components depends only on them, with the states that they lead to taken as absorbing.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from model.arrays import Bools, Floats, Ints

_STAGE = 256  # states that are worth taking together


class Stage(NamedTuple):
    states: Ints  # in the whole chain: some components, and the later states that they lead to
    origins: Ints  # as in `Chains`, but numbered within the stage
    rates: Floats  # (states, slots). The later states have no moves.


def reversed_graph(origins: Ints, possible: Bools) -> csr_array:
    """Row h lists the states with a `possible` move to h."""
    sources = origins[possible].astype(np.int32)
    bounds = np.append(0, np.cumsum(possible.sum(axis=1)))
    return csr_array((np.ones(len(sources)), sources, bounds), (len(origins), len(origins)))


def stages(origins: Ints, rates: Floats) -> list[Stage]:
    """One chain's stages, such that no move leads to an earlier one. A small or dense chain is one stage."""
    from scipy.sparse.csgraph import connected_components

    size, slots = origins.shape
    whole = [Stage(np.arange(size), origins, rates)]
    if size <= 2 * _STAGE or slots > size // 16:
        return whole
    possible = rates > 0
    component = connected_components(reversed_graph(origins, possible), connection="strong")[1]
    # SciPy numbers the components in the order of the moves between them, though it does not promise to.
    if (possible & (component[origins] > component[:, None])).any():
        return whole
    sizes = np.bincount(component)
    number = ((np.cumsum(sizes) - sizes) // _STAGE)[component]
    origin_number = np.where(possible, number[origins], -1)
    return [_stage(origins, rates, number == k, origin_number == k) for k in np.unique(number)]


def _stage(origins: Ints, rates: Floats, own: Bools, moves: Bools) -> Stage:
    states = np.flatnonzero(own | moves.any(axis=1))
    position = np.zeros(len(origins), origins.dtype)
    position[states] = np.arange(len(states))
    moves = moves[states]
    sources = np.where(moves, position[origins[states]], position[states, None])
    return Stage(states, sources, np.where(moves, rates[states], 0))
