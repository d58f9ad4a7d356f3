"""Many chains of up to WIDTH states, one at a time: each arithmetic operation serves a row of a matrix.

A tile of such chains, if they are dense, would not fit the processor's nearest cache.
"""

import numpy as np

from model.arrays import Floats, compiled
from model.markov.chains import Chains
from model.simd import WIDTH, add_product, load, repeat, store, zero_rows
from model.work import in_slices


def plan(states: int, steps: int) -> tuple[int, int]:
    """How often to square before taking the remaining steps singly, and the products that this costs."""
    products = [
        (k * (states + 1) + 2 * (steps >> k)) * states * WIDTH for k in range(steps.bit_length() or 1)
    ]
    return products.index(min(products)), min(products)


def advance(chains: Chains, start: Floats, steps: int, squarings: int) -> Floats:
    states, count = chains.states, len(chains.parts)
    parts = zero_rows(states * count)
    matrices = Chains(chains.origins, chains.parts, np.eye(count)).matrices()
    parts[:, :states] = matrices.swapaxes(0, 1).reshape(-1, states)
    result = np.empty((len(chains), states))
    in_slices(
        lambda some: _advance(parts, chains.mix[some], start, steps, squarings, result[some]),
        len(chains),
        100,
    )
    return result


@compiled
def _advance(parts: Floats, mix: Floats, start: Floats, steps: int, squarings: int, result: Floats) -> None:
    states, count = len(start), mix.shape[1]
    power, squared, here = zero_rows(states), zero_rows(states), zero_rows(1)
    for b in range(len(mix)):
        for g in range(states):
            _combine(mix, b, parts, g * count, count, power, g)
            here[0, g] = start[g]
        for bit in range(squarings):
            if steps >> bit & 1:
                _combine(here, 0, power, 0, states, here, 0)
            for g in range(states):
                _combine(power, g, power, 0, states, squared, g)
            power, squared = squared, power
            if bit % 6 == 5:  # each squaring doubles the rounding error in a row's sum
                for g in range(states):
                    power[g] *= 1 / power[g].sum()
        for _ in range(steps >> squarings):
            _combine(here, 0, power, 0, states, here, 0)
        result[b] = here[0, :states] / here.sum()


@compiled
def _combine(weights: Floats, row: int, rows: Floats, first: int, count: int, out: Floats, into: int) -> None:
    """out[into] = weights[row] @ rows[first : first + count]"""
    even = odd = repeat(0.0)  # two sums, so that neither waits for the other
    for k in range(np.uintp(0), np.uintp(count // 2)):
        even = add_product(even, repeat(weights[row, k + k]), load(rows, first + np.intp(k + k)))
        odd = add_product(
            odd, repeat(weights[row, k + k + np.uintp(1)]), load(rows, first + np.intp(k + k) + 1)
        )
    if count % 2:
        even = add_product(even, repeat(weights[row, count - 1]), load(rows, first + count - 1))
    store(out, into, add_product(even, repeat(1.0), odd))
