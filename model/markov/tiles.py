"""Many small chains at once: each arithmetic operation serves a tile of WIDTH chains."""

from functools import lru_cache

import numpy as np

from model.arrays import Floats, Ints, compiled
from model.markov.chains import Chains
from model.simd import WIDTH, add_product, load, reciprocal, repeat, store, zero_rows
from model.work import in_slices

__all__ = ["WIDTH", "advance", "plan"]


@lru_cache(maxsize=256)
def plan(states: int, slots: int, steps: int) -> tuple[int, int]:
    """How often to square before taking the remaining steps singly, and the products that this costs."""
    products = [steps * states * slots]
    products += [(k * (states + 3) + (steps >> k)) * states**2 for k in range(1, steps.bit_length())]
    return products.index(min(products)), min(products)


def advance(chains: Chains, start: Floats, steps: int, squarings: int) -> Floats:
    result = np.empty((len(chains), chains.states))
    parts = np.ascontiguousarray(chains.parts.reshape(len(chains.parts), -1).T)
    mix = np.ascontiguousarray(chains.mix)
    products = plan(*chains.origins.shape, steps)[1] + parts.size

    def advance_some(some: slice) -> None:
        _advance(chains.origins, parts, mix[some], start, steps, squarings, result[some])

    in_slices(advance_some, len(chains), WIDTH * max(1, 150_000 // products))
    return result


@compiled
def _advance(
    origins: Ints, parts: Floats, mix: Floats, start: Floats, steps: int, squarings: int, result: Floats
) -> None:
    states, slots = origins.shape
    weights, rates = zero_rows(parts.shape[1]), zero_rows(origins.size)
    here, spare = zero_rows(states), zero_rows(states)
    dense = states if squarings else 0
    power, squared = zero_rows(dense * dense), zero_rows(dense * dense)
    everywhere = np.empty((dense, dense), origins.dtype)
    for g in range(dense):
        everywhere[:, g] = g

    for first in range(0, len(mix), WIDTH):
        for lane in range(WIDTH):
            for part in range(parts.shape[1]):
                weights[part, lane] = mix[min(first + lane, len(mix) - 1), part]
        for move in range(origins.size):
            total = repeat(0.0)
            for part in range(parts.shape[1]):
                total = add_product(total, repeat(parts[move, part]), load(weights, part))
            store(rates, move, total)
        for h in range(states):
            store(here, h, repeat(start[h]))

        if squarings:
            for move in range(len(power)):
                store(power, move, repeat(0.0))
            for h in range(states):
                for j in range(slots - 1, -1, -1):  # slot 0 last: unneeded slots share its place
                    store(power, h * states + origins[h, j], load(rates, h * slots + j))
            for bit in range(squarings):
                _step(power, everywhere, steps >> bit & 1, here, spare)
                _square(power, states, squared)
                power, squared = squared, power
            _step(power, everywhere, steps >> squarings, here, spare)
        else:
            _step(rates, origins, steps, here, spare)

        _normalise(here, 0, 1, states)
        for lane in range(min(WIDTH, len(mix) - first)):
            for h in range(states):
                result[first + lane, h] = here[h, lane]


@compiled
def _step(rates: Floats, origins: Ints, steps: int, here: Floats, spare: Floats) -> None:
    states, slots = origins.shape
    for _ in range(steps):
        for h in range(states):
            total = repeat(0.0)
            for j in range(slots):
                total = add_product(total, load(rates, h * slots + j), load(here, origins[h, j]))
            store(spare, h, total)
        here, spare = spare, here
    if steps % 2:
        for h in range(states):
            store(spare, h, load(here, h))


@compiled
def _square(power: Floats, states: int, squared: Floats) -> None:
    for g in range(states):
        for h in range(states):
            total = repeat(0.0)
            for k in range(states):
                total = add_product(total, load(power, h * states + k), load(power, k * states + g))
            store(squared, h * states + g, total)
        _normalise(squared, g, states, states)


@compiled
def _normalise(rows: Floats, first: int, stride: int, count: int) -> None:
    total = repeat(0.0)
    for k in range(count):
        total = add_product(total, repeat(1.0), load(rows, first + k * stride))
    scale = reciprocal(total)
    for k in range(count):
        store(rows, first + k * stride, add_product(repeat(0.0), scale, load(rows, first + k * stride)))
