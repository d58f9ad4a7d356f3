"""The walk of a large chain, whichever of its moves lie on diagonals."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from model.markov import Chains
from model.markov.strips import moves_of
from model.markov.walk import walk


def banded(size, offsets, seed, shuffled):
    """A chain that moves by these offsets, at rates of very different sizes; some states are renumbered."""
    random = np.random.default_rng(seed)
    states = np.arange(size)
    shifts = np.array([0, *sorted({offset % size for offset in offsets} - {0})])
    origins = (states[:, None] + shifts) % size
    rates = 10.0 ** -random.integers(0, 12, origins.shape) * (random.random(origins.shape) < 0.9)
    rates /= 2 * len(shifts)
    rates[:, 0] = 0
    rates[:, 0] = 1 - np.bincount(origins.ravel(), rates.ravel(), size)
    order = states.copy()
    moved = np.flatnonzero(random.random(size) < shuffled)
    order[moved] = random.permutation(moved)
    return Chains.of(np.argsort(order)[origins[order]].astype(np.uint16), rates[order])


@given(
    st.integers(1, 70),
    st.lists(st.integers(-70, 70), max_size=6),
    st.integers(0, 10**6),
    st.sampled_from([0, 0.2, 1]),
    st.integers(0, 400),
)
def test_a_walk_gives_the_matrix_power_with_relative_accuracy(size, offsets, seed, shuffled, steps):
    chain = banded(size, offsets, seed, shuffled)
    start = np.eye(size)[seed % size]
    expected = start @ np.linalg.matrix_power(chain.matrices()[0], steps)
    assert walk(chain, start, steps, 10**6) == pytest.approx(expected, rel=1e-11, abs=1e-290)


def test_moves_on_diagonals_are_taken_together_and_others_singly():
    regular, irregular = (banded(4000, [1, -1, 100], 0, shuffled) for shuffled in (0, 1))
    moves = moves_of(regular.origins, regular.rates()[0])
    assert moves.bounds[-1] <= 4 * 4000 / 8 + 3  # each of three offsets wraps round once
    assert len(moves.lone_chances) <= 8
    moves = moves_of(irregular.origins, irregular.rates()[0])
    assert moves.bounds[-1] < 1.1 * 4000 / 8  # staying put is always a diagonal
