import os
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from quantecon import MarkovChain

from model.markov import Chains, after_steps, hitting, long_run, rows, tiles
from model.markov.stages import stages
from model.markov.walk import walk
from tests import oracle


def chains_of(*matrices):
    size = len(matrices[0])
    origins = ((np.arange(size)[:, None] + np.arange(size)) % size).astype(np.uint16)
    parts = np.array(matrices, dtype=float)[:, origins, np.arange(size)[:, None]]
    return Chains(origins, np.ascontiguousarray(parts), np.eye(len(matrices)))


def random_chain(size, seed, density, decades=0):
    random = np.random.default_rng(seed)
    moves = random.random((size, size)) * (random.random((size, size)) < density)
    moves *= 10.0 ** -random.integers(0, decades + 1, moves.shape) / size
    np.fill_diagonal(moves, 0)
    return moves + np.diag(1 - moves.sum(axis=1))


@given(st.integers(1, 7), st.integers(0, 10**6), st.floats(0.1, 0.8))
def test_limits_of_reducible_chains_with_tiny_rates_are_exact(size, seed, density):
    matrix = random_chain(size, seed, density, decades=30)
    exact = [[Fraction(entry) for entry in row] for row in matrix]
    for g, row in enumerate(exact):
        row[g] += 1 - sum(row)
    expected = np.array(oracle.limit(exact, [Fraction(1, size)] * size), dtype=float)
    assert long_run(chains_of(matrix), np.full(size, 1 / size))[0] == pytest.approx(
        expected, rel=1e-12, abs=1e-200
    )


@pytest.mark.parametrize(("size", "density"), [(9, 0.15), (70, 0.02), (200, 0.006), (330, 0.05)])
def test_limits_mix_the_stationary_laws_that_quantecon_finds(size, density):
    matrices = [random_chain(size, seed, density) for seed in range(3)]
    start = np.random.default_rng(0).dirichlet(np.ones(size))
    for matrix, found in zip(matrices, long_run(chains_of(*matrices), start), strict=True):
        laws = MarkovChain(matrix).stationary_distributions
        passing = ~laws.any(axis=0)
        visits = np.linalg.solve(np.eye(passing.sum()) - matrix[np.ix_(passing, passing)].T, start[passing])
        entered = (start + visits @ matrix[passing]) @ (laws > 0).T
        assert found == pytest.approx(entered @ laws, rel=1e-8, abs=0)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_chain_of_many_components_is_solved_component_by_component(seed):
    random = np.random.default_rng(seed)
    component = random.integers(0, 12, 600)
    origins = (np.arange(600)[:, None] + np.append(0, random.choice(np.arange(1, 600), 35, False))) % 600
    sources, ends = component[origins], component[:, None]
    is_move = (sources == ends) | ((sources < np.minimum(ends, 9)) & (random.random(origins.shape) < 0.3))
    rates = random.random(origins.shape) * is_move
    rates /= np.bincount(origins.ravel(), rates.ravel())[origins]
    chain = Chains.of(origins.astype(np.uint16), rates)
    assert len(stages(chain.origins, rates)) > 1
    matrix = chain.matrices()[0]
    start, settled = random.dirichlet(np.ones(600)), matrix
    for _ in range(20):
        settled = settled @ settled
        settled /= settled.sum(axis=1, keepdims=True)
    assert long_run(chain, start)[0] == pytest.approx(start @ settled, rel=1e-9, abs=1e-250)

    passing = settled.diagonal() < 1e-200
    goal = ~passing & (component == 10)
    chance, wait = hitting(chain, goal)
    assert chance == pytest.approx(settled @ goal, rel=1e-9, abs=1e-250)
    steps = np.linalg.solve(np.eye(passing.sum()) - matrix[np.ix_(passing, passing)], chance[passing])
    assert np.nan_to_num(wait * chance)[passing] == pytest.approx(steps, rel=1e-8, abs=1e-10)


def test_a_periodic_chain_is_averaged_in_the_limit_but_not_after_n_steps():
    cycle, start = chains_of(np.roll(np.eye(3), 1, axis=1)), np.array([1.0, 0, 0])
    assert long_run(cycle, start)[0] == pytest.approx([1 / 3] * 3)
    assert after_steps(cycle, start, 10**9)[0].tolist() == [0, 1, 0]
    assert after_steps(chains_of([[0, 1], [1, 0]]), np.array([1.0, 0]), 10**9 + 1)[0].tolist() == [0, 1]


@given(st.integers(2, 9), st.integers(0, 10**6), st.integers(0, 300), st.integers(0, 8))
def test_every_method_gives_the_matrix_power(size, seed, steps, squarings):
    matrix, start = random_chain(size, seed, 0.4, decades=8), np.eye(size)[0]
    expected = pytest.approx(np.linalg.matrix_power(matrix, steps)[0], rel=1e-11, abs=0)
    chain = chains_of(matrix)
    assert after_steps(chain, start, steps)[0] == expected
    assert tiles.advance(chain, start, steps, squarings)[0] == expected
    assert rows.advance(chain, start, steps, squarings)[0] == expected
    assert walk(chain, start, steps, 10**6) == expected


def test_a_long_walk_stops_at_the_limit_only_if_it_has_got_there():
    start = np.array([1.0, 0, 0])
    quick = chains_of([[0.5, 0.5, 0], [0.25, 0.5, 0.25], [0, 0.5, 0.5]])
    slow = chains_of([[0.5, 0.5, 0], [0.5, 0.5 - 1e-15, 1e-15], [0, 1e-15, 1 - 1e-15]])
    assert walk(quick, start, 10**9, 1000) == pytest.approx([0.25, 0.5, 0.25])
    assert walk(slow, start, 10**9, 1000) is None
    assert after_steps(slow, start, 10**9)[0, 2] == pytest.approx(0.5e-6, rel=1e-5)


@pytest.mark.parametrize("size", [7, 13, 32])
def test_rows_mixes_and_squares_every_column(size):
    matrices = np.array([random_chain(size, seed, 0.9) for seed in range(3)])
    mix = np.random.default_rng(0).dirichlet(np.ones(3), 6)
    start = np.random.default_rng(1).dirichlet(np.ones(size))
    expected = start @ np.linalg.matrix_power(np.tensordot(mix, matrices, 1), 11)
    chains = replace(chains_of(*matrices), mix=mix)
    assert rows.advance(chains, start, 11, 2) == pytest.approx(expected, rel=1e-12, abs=0)


def test_rows_is_right_on_a_processor_with_narrow_registers():
    script = """
from model import simd
from tests.model.test_markov import test_rows_mixes_and_squares_every_column as check
assert simd.BLOCK < simd.WIDTH
check(13)
check(32)
"""
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
