"""Verdicts of stability, against what a disturbance really does."""

import math

import numpy as np
import pytest

import model
from model.analyses.basins import basins
from model.analyses.ends import ending, why_inexact
from model.analyses.ends.outlook import outlook
from model.analyses.equilibria import equilibria, equilibrium_near, lyapunov
from model.analyses.newton import Dynamics
from model.work import finish
from tests.studies import study_of
from tests.test_story import LEARNERS, random_study


def test_a_jump_that_rounding_hides_from_the_smallest_probe():
    """110 parses everything, so any newcomer leaves it the only grammar that never fails."""
    masks = {"s0": ["**0", "0**"], "s1": ["**1", "*1*"], "s2": ["11*", "*00"]}
    sentences = [{"text": text, "masks": own} for text, own in masks.items()]
    study = study_of(
        {
            "space": {"parameters": ["p0", "p1", "p2"], "sentences": sentences},
            "learner": {"kind": "per-parameter", "reward_only": True},
            "population": {"start": "100", "generations": 2},
        }
    )
    dynamics, corners = Dynamics(study), np.eye(8)
    end = finish(ending(study))
    assert end.shares == pytest.approx(corners[4])
    assert end.equilibrium.stability == "unstable" and end.equilibrium.spectral_radius == math.inf
    assert dynamics(corners[4] + 1e-7 * (corners[end.invader] - corners[4]), 2)[end.invader] > 0.5
    assert finish(lyapunov(study, 5)) == math.inf
    assert equilibrium_near(dynamics, corners[6], 1).stability == "stable"


def test_a_point_that_only_dying_traces_hold_still_is_no_equilibrium():
    """Children who hear every sentence all take the first grammar, whose own children leave it."""
    (only,) = finish(equilibria(random_study(3754))).found
    assert only.shares == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3, 0])


@pytest.mark.parametrize("seed", range(3000, 3000 + 4 * len(LEARNERS)))
def test_a_stable_end_undoes_a_disturbance(seed):
    study = random_study(seed)
    if why_inexact(study):
        assert finish(ending(study)).equilibrium is None
        return
    end, dynamics = finish(ending(study)).equilibrium, Dynamics(study)
    point, (communities, size) = end.orbit[0].ravel(), dynamics.shape
    assert dynamics(point, 2 * end.period) == pytest.approx(point, abs=1e-9)
    if end.stability == "stable":
        disturbed = point + 1e-7 * (np.tile(np.eye(size), communities) - point)
        assert end.distance(dynamics(disturbed, 10).reshape(-1, communities, size)).max() < 1e-5


def test_a_start_on_an_edge_does_not_take_the_end_of_those_inside():
    """The third grammar wins wherever it is present, and nobody on the long edge has it."""
    study = model.with_setting(random_study(30973), "view.basins", {"cells": 8, "generations": 1})
    found = finish(basins(study))
    ahead = finish(outlook(study, finish(equilibria(study)), found.plane, found.points, found.fates))
    inside = ahead.fates >= 0
    ends = Dynamics(study)(found.plane.populations(found.points[inside]), 400)
    assert set(ends.argmax(axis=1)) == {0, 2}
    assert np.array([ahead.ends[fate].shares for fate in ahead.fates[inside]]) == pytest.approx(
        ends, abs=0.01
    )


def test_a_population_whose_rounding_errors_alone_move_is_not_restless():
    study = random_study(9278)
    shares = model.run(model.with_setting(study, "population.generations", 60)).shares
    assert np.ptp(shares[30:], axis=0).max() < 1e-15
    assert finish(ending(study)).kind in ("rest", "too slow")  # as the processor happens to round
