"""u T^N, by whichever of four methods is cheapest for the job's shape."""

import numpy as np

from model import limits
from model.arrays import Floats, normalised
from model.markov.chains import Chains
from model.work import checkpoint, in_slices

# Rough costs in nanoseconds. They choose a method, never a result.
_BLAS_PRODUCT = 0.03
_TILE_PRODUCT = 0.03
_ROW_PRODUCT = 0.015
_SPARSE_PRODUCT = 0.3
_COMPILED = 150_000  # so that a small single run never waits for the compiler


def after_steps(chains: Chains, start: Floats, steps: int, checkpoints: list[Floats] | None = None) -> Floats:
    """Where each chain is after so many steps from the distribution `start`: (chains, states).

    For a single chain, `checkpoints` collects any that its `walk` leaves, which shorten its gradient's.
    """
    states, slots = chains.origins.shape
    squaring = max(steps.bit_length(), 1) * (states**3 * _BLAS_PRODUCT + states**2 + 50)
    if len(chains) * squaring > _COMPILED:
        if len(chains) >= 4 and states <= 256:
            from model.markov import rows, tiles

            squarings, products = tiles.plan(states, slots, steps)
            spilling = 2 if states * (states if squarings else slots) > 200 else 1  # out of the nearest cache
            tiled = products * _TILE_PRODUCT * spilling * max(1, tiles.WIDTH / len(chains))
            if states <= tiles.WIDTH and (by_rows := rows.plan(states, steps))[1] * _ROW_PRODUCT < tiled:
                return rows.advance(chains, start, steps, by_rows[0])
            if tiled < squaring:
                return tiles.advance(chains, start, steps, squarings)
        if states > 64:
            affordable = int(squaring / (states * slots * _SPARSE_PRODUCT))
            each = (chains[b : b + 1] for b in range(len(chains)))
            return np.array([_large(chain, start, steps, affordable, checkpoints) for chain in each])
    result = np.empty((len(chains), states))

    def square_some(some: slice) -> None:
        result[some] = by_squaring(chains[some].matrices(), start, steps)

    in_slices(square_some, len(chains), max(1, 2**16 // states**2))
    return result


def _large(
    chain: Chains, start: Floats, steps: int, affordable: int, checkpoints: list[Floats] | None
) -> Floats:
    from model.markov.walk import walk

    if chain.states > limits.DENSE_GRAMMARS:
        affordable = limits.WALK // chain.origins.size
    reached = walk(chain, start, steps, affordable, checkpoints)
    if reached is None:
        limits.require(
            chain.states, limits.DENSE_GRAMMARS, "grammars", "a space so large needs fewer examples"
        )
        reached = by_squaring(chain.matrices(), start, steps)[0]
    return reached


def by_squaring(matrices: Floats, start: Floats, steps: int) -> Floats:
    """The distribution after so many steps from `start`, in each of k chains: (k, states)."""
    reached = np.broadcast_to(start, (len(matrices), 1, len(start)))
    for bit in range(steps.bit_length()):
        if bit:
            checkpoint()
            before, matrices = matrices, matrices @ matrices
        if bit > 8 and bit % 3 == 0:
            # A slow move's chance doubles with each squaring, so slowness cannot pass this relative test.
            if (np.abs(matrices - before) <= 1e-12 * matrices.real).all():
                return normalised((reached @ matrices)[:, 0])
            matrices = normalised(matrices)  # each squaring doubles the rounding error in a row's sum
        if steps >> bit & 1:
            reached = reached @ matrices
    return normalised(reached[:, 0])
