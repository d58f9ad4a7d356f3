"""Simulated per-parameter children, as compiled loops over a cohort.

`set_values` serves any space. `set_switches` is the same learner, several times faster, where every
parameter has two values and always applies. The two draw different random numbers.
"""

import numpy as np

from model.arrays import Bools, Floats, Ints, compiled, inlined
from model.learners.cohort import Cohort, draw, parses, sentence, uniform
from model.learners.parameter_layout import Layout
from model.simd import WIDTH, add_product, add_where, load, repeat, store, tossed, zero_rows

EDGE = 1e-15  # how near a weight may come to 0 or 1, so that some grammar can always be drawn


@compiled
def grammar_chances(columns: Ints, weights: Floats) -> Floats:
    """Each grammar's chance of being drawn, given that the draw is in the space.

    `columns` and the rows of `weights` are those of a Layout. The result is (rows, grammars).
    """
    chances = np.empty((len(weights), len(columns)))
    by_column, products = zero_rows(weights.shape[1]), zero_rows(len(columns))
    for first in range(0, len(weights), WIDTH):  # so many children in each vector operation
        count = min(WIDTH, len(weights) - first)
        for lane in range(count):
            for column in range(weights.shape[1]):
                by_column[column, lane] = weights[first + lane, column]
        totals = np.zeros(WIDTH)
        for g in range(len(columns)):
            product = repeat(1.0)
            for p in range(columns.shape[1] - 1, -1, -1):
                product = add_product(repeat(0.0), product, load(by_column, columns[g, p]))
            store(products, g, product)
            for lane in range(WIDTH):
                totals[lane] += products[g, lane]
        for g in range(len(columns)):
            for lane in range(count):
                chances[first + lane, g] = products[g, lane] / totals[lane]
    return chances


@compiled
def _drawn_from_all(columns: Ints, weights: Floats, chance: float) -> int:
    """A grammar by its conditional chance, which is still exact after any number of draws have missed."""
    products = np.ones(len(columns))
    for g in range(len(columns)):
        for p in range(columns.shape[1] - 1, -1, -1):
            products[g] *= weights[columns[g, p]]
    total, passed = products.sum(), 0.0
    for g in range(len(columns) - 1):
        passed += products[g] / total
        if passed > chance:
            return g
    return len(columns) - 1


@compiled
def set_values(cohort: Cohort, steps: int, rate: float, penalises: bool, layout: Layout, tree: Ints) -> None:
    """A child's state is a row of the layout."""
    cuts, aliases, parsers, goal, threshold, stop, age, weights, streams, converged, latest = cohort
    bounds, columns = layout.bounds, layout.columns
    unwanted = _unwanted_columns(layout, goal)
    for child in range(len(weights)):
        stream, watching, own = streams[child], threshold >= 0 and converged[child] < 0, weights[child]
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            if watching and _values_are_set(own, bounds, columns, tree, goal, unwanted, threshold):
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0:
                break
            g = -1
            for _ in range(len(columns)):
                stream, g = _drawn_by_value(stream, own, bounds, tree)
                if g >= 0:
                    break
            if g < 0:
                stream, bits = draw(stream)
                g = _drawn_from_all(columns, own, uniform(bits))
            stream, bits = draw(stream)
            s = sentence(bits, cuts, aliases)
            parsed = parses(parsers, s, g)
            if t == 1:
                latest[child, 0], latest[child, 1] = s, g
            if parsed or penalises:
                _move_weights(own, bounds, columns, g, parsed, rate)
        streams[child] = stream


@inlined
def _drawn_by_value(stream: np.uint64, weights: Floats, bounds: Ints, tree: Ints) -> tuple[np.uint64, int]:
    """The stream moved on, and the grammar drawn, or -1 if the values drawn are not in the space."""
    place = 0
    for p in range(len(bounds) - 1):
        stream, bits = draw(stream)
        left = uniform(bits)
        for column in range(bounds[p], bounds[p + 1] - 1):
            left -= weights[np.uint64(column)]
            place += left >= 0
        place = tree[np.uint64(place)]
        if place < 0:
            break
    return stream, place


@inlined
def _move_weights(weights: Floats, bounds: Ints, columns: Ints, g: int, parsed: bool, rate: float) -> None:
    for p in range(len(bounds) - 1):
        drawn = columns[g, p]
        if drawn >= bounds[-1]:
            continue
        count = bounds[p + 1] - bounds[p]
        gain = rate * (1 - count * EDGE)
        to_others = rate * EDGE + (0.0 if parsed else gain / (count - 1))
        moved = weights[drawn] * (1 - rate) + rate * EDGE + gain * parsed
        for column in range(bounds[p], bounds[p + 1]):
            weights[np.uint64(column)] = weights[np.uint64(column)] * (1 - rate) + to_others
        weights[drawn] = moved


@inlined
def _unwanted_columns(layout: Layout, goal: Bools) -> Bools:
    """The values that no grammar of the goal has."""
    unwanted = np.ones(layout.length, np.bool_)
    for g in np.flatnonzero(goal):
        for column in layout.columns[g]:
            unwanted[column] = False
    return unwanted


@inlined
def _values_are_set(
    weights: Floats, bounds: Ints, columns: Ints, tree: Ints, goal: Bools, unwanted: Bools, threshold: float
) -> bool:
    """Whether the weights lean to a goal grammar, and none of its parameters has much on unwanted values."""
    place = 0
    for p in range(len(bounds) - 1):
        leader = bounds[p]
        for column in range(bounds[p] + 1, bounds[p + 1]):
            if weights[column] > weights[leader]:
                leader = column
        place = tree[place + leader - bounds[p]]
        if place < 0:
            return False
    if not goal[place]:
        return False
    for p in range(len(bounds) - 1):
        astray = 0.0
        for column in range(bounds[p], bounds[p + 1]):
            astray += weights[column] * unwanted[column]
        if astray > threshold and columns[place, p] < bounds[-1]:
            return False
    return True


@compiled
def switch_weights(states: Floats, width: int) -> Floats:
    """The states of `set_switches` as rows of a Layout."""
    weights = np.empty((len(states), 2 * width))
    for child in range(len(states)):
        for p in range(width):
            on = states[child, width - 1 - p]
            weights[child, 2 * p] = 1 - on
            weights[child, 2 * p + 1] = on
    return weights


@compiled
def set_switches(
    cohort: Cohort, steps: int, rate: float, penalises: bool, columns: Ints, packed: Ints, positions: Ints
) -> None:
    """A child's state is one row of `simd`, in which weight k is that of bit k of a `packed` grammar.

    `positions` gives the grammar of each packed number, or -1. It is empty where so few grammars exist
    that redrawing is hopeless.
    """
    cuts, aliases, parsers, goal, threshold, stop, age, weights, streams, converged, latest = cohort
    width = columns.shape[1]
    targets, every, agreed = packed[goal], np.uint32(2**width - 1), 2**width - 1
    for target in targets:  # the parameters on which all the goal's grammars agree
        agreed &= ~(target ^ targets[0])
    tosses = 1 if len(packed) == len(positions) else 2  # a spare toss costs less than a mispredicted branch
    twin = np.uint32(16 if width <= 16 else 0)  # where a copy of the weights lies, to be tossed with them
    kept, least, gain = repeat(1 - rate), repeat(rate * EDGE), repeat(rate * (1 - 2 * EDGE))
    for child in range(len(weights)):
        stream, watching, own = streams[child], threshold >= 0 and converged[child] < 0, load(weights, child)
        for t in range(-1 if stop and converged[child] >= 0 else steps, -1, -1):
            store(weights, child, own)
            if watching and _switches_are_set(weights, child, width, targets, agreed, threshold):
                converged[child], watching = age + steps - t, False
                if stop:
                    break
            if t == 0:
                break
            g = -1
            for _ in range(len(packed) if len(positions) else 0):
                for turn in range(tosses):
                    stream, bits = draw(stream)
                    toss = tossed(own, bits)
                    # Any that exists is a fair draw, so the latest is taken: its turn outranks its position.
                    first, second = int(positions[toss & every]), int(positions[toss >> twin & every])
                    g = max(g, first | turn << 21, second | turn << 21 | 1 << 20)
                if g >= 0:
                    g &= 2**20 - 1
                    break
            if g < 0:
                stream, bits = draw(stream)
                g = _switches_drawn_from_all(columns, weights, child, uniform(bits))
            stream, bits = draw(stream)
            s = sentence(bits, cuts, aliases)
            parsed = parses(parsers, s, g)
            if t == 1:
                latest[child, 0], latest[child, 1] = s, g
            if parsed or penalises:
                toward = np.uint32(packed[np.uint64(g)] ^ (parsed - 1)) & every
                own = add_where(add_product(least, kept, own), gain, np.uint32(toward | toward << twin))
        streams[child] = stream


@compiled
def _switches_drawn_from_all(columns: Ints, states: Floats, child: int, chance: float) -> int:
    return _drawn_from_all(columns, switch_weights(states[child : child + 1], columns.shape[1])[0], chance)


@inlined
def _switches_are_set(
    weights: Floats, child: int, width: int, targets: Ints, agreed: int, threshold: float
) -> bool:
    leaning = 0
    for k in range(width):
        if agreed >> k & 1 and abs(weights[child, k] - (targets[0] >> k & 1)) > threshold:
            return False
        leaning |= (weights[child, k] > 0.5) << k
    return bool((targets == leaning).any())
