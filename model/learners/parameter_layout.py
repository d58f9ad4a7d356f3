"""Where a per-parameter child keeps its weights, and how a value for each parameter leads to a grammar."""

from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Ints
from model.space.grammars import Grammars
from model.work import cached


class Layout(NamedTuple):
    """A row of weights has a column for each value of each parameter.

    If some parameter does not always apply, each parameter p also has the *idle* column bounds[-1] + p.
    Its weight is always 1, so a grammar's chance is in proportion to the product over its columns.
    """

    bounds: Ints  # parameter p's values have the columns from bounds[p] up to bounds[p + 1]
    columns: Ints  # (grammars, parameters)
    length: int  # of a row
    has_gaps: bool  # whether some combination of values is no grammar


@cached(4)
def layout_of(grammars: Grammars) -> Layout:
    """The columns of these grammars' values."""
    values, applies, counts = grammars.values, grammars.applies, grammars.counts
    size, width = values.shape
    bounds = np.concatenate([[0], np.cumsum(counts)]).astype(np.int64)
    columns = np.where(applies, bounds[:-1] + values, bounds[-1] + np.arange(width))
    length = int(bounds[-1]) + (0 if applies.all() else width)
    has_gaps = bool(size < np.prod(counts, dtype=float))
    return Layout(bounds, columns.astype(np.uint32, order="C"), length, has_gaps)


def packed_switches(values: Ints) -> tuple[Ints, Ints]:
    """Each grammar of two-valued parameters as one number, and the grammar of each such number, or -1.

    The second is empty if under one number in 64 is a grammar.
    """
    size, width = values.shape
    packed = values.astype(np.int64) @ 2 ** np.arange(width - 1, -1, -1)
    if 2**width > 64 * size:
        return packed, np.zeros(0, np.int64)
    positions = np.full(2**width, -1, np.int64)
    positions[packed] = np.arange(size)
    return packed, positions


@cached(2)
def decision_tree(grammars: Grammars) -> Ints:
    """A table that finds a grammar from its values: from `place = 0`, take `place = tree[place + value]`
    for each parameter in turn.

    That ends at the grammar, or meets -1 if there is none. Where a parameter does not apply,
    all its values lead the same way.
    """
    values, applies, counts = grammars.values, grammars.applies, grammars.counts
    size, width = values.shape
    levels, length = [], 0
    nodes = np.zeros(size, np.int64)  # for each grammar, the node that it has come to in this level
    for p, count in enumerate(counts):
        node_count = int(nodes.max()) + 1
        length += node_count * count
        limits.afford(limits.Cost(numbers=length), {"grammars": size, "values": sum(counts)})
        children = np.unique(nodes * count + values[:, p], return_inverse=True)[1]
        places = np.arange(size) if p == width - 1 else length + children * counts[p + 1]
        level = np.full((node_count, count), -1, np.int32)
        level[nodes, values[:, p]] = places
        idle = ~applies[:, p]
        level[nodes[idle]] = places[idle, None]
        levels.append(level.ravel())
        nodes = children
    return np.concatenate(levels)
