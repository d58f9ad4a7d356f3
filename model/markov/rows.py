"""Many chains of up to WIDTH states, one at a time: each arithmetic operation serves a row of a matrix.

A tile of such chains, if they are dense, would not fit the processor's nearest cache.
"""

import numpy as np

from model.arrays import Floats, compiled, inlined
from model.markov.chains import Chains, matrices_of
from model.simd import (
    BLOCK,
    WIDTH,
    add_block_product,
    add_product,
    load,
    load_block,
    repeat,
    repeat_block,
    store,
    store_block,
    zero_rows,
)
from model.work import in_slices


def plan(states: int, steps: int) -> tuple[int, int]:
    """How often to square before taking the remaining steps singly, and the products that this costs."""
    products = [
        (k * (states + 1) + 3 * (steps >> k)) * states * WIDTH for k in range(steps.bit_length() or 1)
    ]
    return products.index(min(products)), min(products)


def advance(chains: Chains, start: Floats, steps: int, squarings: int) -> Floats:
    states, count = chains.states, len(chains.parts)
    parts = zero_rows(states * count)
    matrices = matrices_of(chains.origins, chains.parts)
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
    weights, mixed = np.zeros((4, count)), zero_rows(4 * WIDTH)
    spare, here = zero_rows(WIDTH), zero_rows(1)
    for b in range(len(mix)):
        if b % 4 == 0:
            weights[: len(mix[b : b + 4])] = mix[b : b + 4]
            for g in range(states):
                _four_rows(weights, 0, parts, g * count, count, mixed, g, WIDTH)
        power, squared = mixed[b % 4 * WIDTH : (b % 4 + 1) * WIDTH], spare
        here[0, :states] = start
        for bit in range(squarings):
            _step(here, power, states, steps >> bit & 1)
            for g in range(0, states, 4):
                _four_rows(power, g, power, 0, states, squared, g, 1)
            power, squared = squared, power
            if bit % 10 == 9:  # each squaring doubles the rounding error in a row's sum
                for g in range(states):
                    power[g] *= 1 / power[g].sum()
        _step(here, power, states, steps >> squarings)
        scale = 1 / here.sum()
        for g in range(states):
            result[b, g] = here[0, g] * scale


@inlined
def _four_rows(
    weights: Floats, top: int, rows: Floats, first: int, count: int, out: Floats, into: int, stride: int
) -> None:
    """weights[top : top + 4] @ rows[first : first + count]. Four at once, so that each row is loaded once."""
    for column in range(0, WIDTH, BLOCK):
        a = b = c = d = repeat_block(0.0)
        for k in range(count):
            block = load_block(rows, first + k, column)
            a = add_block_product(a, repeat_block(weights[top, k]), block)
            b = add_block_product(b, repeat_block(weights[top + 1, k]), block)
            c = add_block_product(c, repeat_block(weights[top + 2, k]), block)
            d = add_block_product(d, repeat_block(weights[top + 3, k]), block)
        store_block(out, into, column, a)
        store_block(out, into + stride, column, b)
        store_block(out, into + 2 * stride, column, c)
        store_block(out, into + 3 * stride, column, d)


@inlined
def _step(here: Floats, matrix: Floats, states: int, steps: int) -> None:
    for _ in range(steps):
        total = repeat(0.0)
        for g in range(states):
            total = add_product(total, repeat(here[0, g]), load(matrix, g))
        store(here, 0, total)
