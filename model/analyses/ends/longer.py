"""A longer run, for studies whose equilibria cannot be found."""

import math

import numpy as np

from model.analyses.ends.result import NEAR, Ending, Reason
from model.arrays import Floats
from model.observables import parameter_shares
from model.population import Run, Step
from model.population.cost import operations_per_generation, replicates_of
from model.study.phases import in_force
from model.work import Progress, Work

_TIMES = 10  # as long as the study's own run, where that is affordable
_USUAL = 300  # generations, however short the study's own run
_FEWEST = 8
_OPERATIONS = 2 * 10**10
_NUMBERS = 10**7


def longer(run: Run, reason: Reason) -> Work[Ending]:
    """Continue a detailed run with the random numbers that a longer study would have had."""
    assert run.detail is not None
    study = run.study
    length = study.population.generations
    step = Step(in_force(study, length))
    state, replicates = run.detail[-1], replicates_of(study)
    extra = _affordable(run)
    later = np.empty((extra, study.space.size))
    for count in range(extra):
        state = step.advance(state, length + count, replicates)[0]
        later[count] = state.mean(axis=(0, 1))
        yield Progress((count + 1) / extra)
    path = np.concatenate([run.shares, later])
    # Only generations under the final settings can say whether those still move it.
    watched = max(len(path) // 2, length)
    half = path[watched:]
    # Where a population is scattered over many grammars, only its parameters' values show it moving.
    shares = np.hstack([half, parameter_shares(study.space, half)])
    movement, chance = _movement(shares, is_sampled=reason != "large")
    return Ending(
        kind="moving" if movement > max(NEAR, chance) else "steady",
        length=length,
        generations=np.arange(len(path)),
        path=path,
        shares=path[-1],
        stepped=len(path) - 1,
        reason=reason,
        watched=watched,
        movement=movement,
        chance=chance,
        histories=state.mean(axis=1) if replicates > 1 else None,
    )


def _affordable(run: Run) -> int:
    """How many more generations to run."""
    study = run.study
    wanted = max(_TIMES * study.population.generations, _USUAL) - study.population.generations
    # The calls of one generation cost something, however small the space.
    each = operations_per_generation(study) + 10**6
    return max(int(min(wanted, _OPERATIONS / each, _NUMBERS / study.space.size)), _FEWEST)


def _movement(path: Floats, is_sampled: bool) -> tuple[float, float]:
    """How far the share that strays furthest gets from where it began, and how far chance could take it."""
    strayed = np.abs(path - path[0]).max(axis=0)
    most = int(strayed.argmax())
    if not is_sampled:
        return float(strayed[most]), 0.0
    # Three standard deviations of a random walk with steps as uneven as these.
    steps = np.diff(path[:, most])
    return float(strayed[most]), 3 * float(steps.std()) * math.sqrt(len(steps))
