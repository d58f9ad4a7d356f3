"""The long-run average of u T^k, for reducible, periodic and nearly absorbing chains alike.

The closed classes come from the positive entries. All states but one of each class are then
eliminated without subtraction (Grassmann, Taksar and Heyman 1985), which gives both the chance of
entering each class from u and each class's stationary law.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Bools, Floats, Ints
from model.markov.chains import Chains
from model.markov.stages import reversed_graph, stages
from model.work import checkpoint, in_slices

_PANEL = 64


class Structure(NamedTuple):
    classes: Ints  # each state's closed class, or -1 if it is transient
    order: Ints  # every state has a move to a later one, but for the last: one of each closed class


def structure(origins: Ints, possible: Bools) -> Structure:
    """The closed classes of a chain in which only the `possible` slots have a positive chance."""
    from scipy.sparse import csgraph

    backward = reversed_graph(origins, possible)
    source, counts = backward.indices, np.diff(backward.indptr)
    count, component = csgraph.connected_components(backward, connection="strong")
    closed = np.ones(count, dtype=bool)
    closed[component[source[component[source] != np.repeat(component, counts)]]] = False
    roots = np.unique(component, return_index=True)[1][closed]
    distance = csgraph.dijkstra(backward, indices=roots, min_only=True)
    classes = np.where(closed, np.cumsum(closed) - 1, -1)[component]
    return Structure(classes.astype(np.intp), np.argsort(-distance, kind="stable"))


def _recalled(origins: Ints, possible: Bools) -> Structure:
    """A small chain's structure seldom changes between generations, and finding it costs more than the
    solving.
    """
    if len(origins) > _PANEL:
        return structure(origins, possible)
    return _small_structure(len(origins), origins.astype(np.uint8).tobytes(), possible.tobytes())


@lru_cache(maxsize=1024)
def _small_structure(states: int, origins: bytes, possible: bytes) -> Structure:
    return structure(
        np.frombuffer(origins, np.uint8).reshape(states, -1),
        np.frombuffer(possible, bool).reshape(states, -1),
    )


def long_run(chains: Chains, start: Floats) -> Floats:
    """(chains, states)"""
    limits.require(chains.states, limits.DENSE_GRAMMARS, "grammars", "give a number of examples instead")
    result = np.empty((len(chains), chains.states))

    def solve_some(some: slice) -> None:
        rates = chains[some].rates()
        if len(rates) == 1:
            result[some] = _solve_in_stages(chains.origins, rates[0], start)
            return
        possible = rates > 0
        alike: dict[bytes, list[int]] = {}
        if (possible == possible[0]).all():
            alike[b""] = list(range(len(rates)))
        else:
            for b, pattern in enumerate(possible):
                alike.setdefault(pattern.tobytes(), []).append(b)
        for members in alike.values():
            shape = _recalled(chains.origins, possible[members[0]])
            result[some][members] = _solve(chains.origins, rates[members], start, shape)

    in_slices(solve_some, len(chains), max(1, 2**18 // chains.states**2), threads=chains.states <= _PANEL)
    return result


def reduced(origins: Ints, rates: Floats, start: Floats, shape: Structure) -> tuple[Floats, int]:
    """The tables of `elimination`, with all states but one of each closed class eliminated, and their
    number.
    """
    from model.markov import elimination

    eliminated = len(origins) - int(shape.classes.max()) - 1
    table = np.zeros((len(rates), len(origins) + 1, len(origins)))
    elimination.tabulate(origins, rates, start, np.argsort(shape.order), table)
    for first in range(0, eliminated, _PANEL):
        checkpoint()
        last = min(first + _PANEL, eliminated)
        elimination.eliminate(table, first, last)
        for row in range(last, table.shape[1], 256):  # in strips that stay in the cache
            strip = table[:, row : row + 256]
            if len(origins) > _PANEL:  # a stage's later states have empty rows
                entering = np.flatnonzero(strip[:, :, first:last].any(axis=(0, 2)))
                if not len(entering):
                    continue
                strip = strip[:, entering[0] : entering[-1] + 1]
            strip[:, :, last:] += strip[:, :, first:last] @ table[:, first:last, last:]
    return table, eliminated


def _solve_in_stages(origins: Ints, rates: Floats, start: Floats) -> Floats:
    shares = start.astype(float)
    for stage in stages(origins, rates):
        shape = _recalled(stage.origins, stage.rates > 0)
        shares[stage.states] = _solve(stage.origins, stage.rates[None], shares[stage.states], shape)[0]
    return shares


def _solve(origins: Ints, rates: Floats, start: Floats, shape: Structure) -> Floats:
    from model.markov.elimination import substitute

    return substitute(*reduced(origins, rates, start, shape), shape.classes[shape.order])[
        :, np.argsort(shape.order)
    ]
