"""From a study to its ending: exactly where that can be done, and otherwise by a longer run."""

import numpy as np

from model import limits
from model.analyses.ends.course import follow
from model.analyses.ends.longer import longer
from model.analyses.ends.result import NEAR, Ending, Reason
from model.analyses.equilibria import Equilibrium
from model.analyses.newton import Dynamics
from model.arrays import Floats, Ints
from model.input import Silence
from model.population import Run, evolve
from model.population.cost import replicates_of
from model.study import Study
from model.study.phases import in_force
from model.work import Memo, Work, staged

_FEW = (1e-100, 1e-9)  # shares of newcomers; the first can be lost in a child's rounding errors

_endings: Memo[Ending] = Memo(4)


def ending(study: Study, run: Run | None = None) -> Work[Ending]:
    """Where the study's run goes if it is continued under the settings of its last generation.

    `run` saves running the study again, if it is at hand with its `detail`.
    Raises StudyError if a later generation has nobody who speaks.
    """
    return _endings.recall(study.part(), _ending(study, run))


def why_inexact(study: Study) -> Reason | None:
    """What keeps a study's run from being followed to an equilibrium, if anything does."""
    final = in_force(study, study.population.generations)
    if not final.learner.is_exact(study.space):
        return "simulated"
    if final.population.size != "infinite" or replicates_of(study) > 1:
        return "finite"
    if study.community_count * study.space.size > limits.EQUILIBRIUM_SHARES:
        return "large"
    return None


def _ending(study: Study, run: Run | None) -> Work[Ending]:
    if run is None or run.detail is None:
        run = yield from staged(evolve(study), 0, 0.2)
    reason = why_inexact(study)
    try:
        return (yield from staged(longer(run, reason) if reason else _followed(run), 0.2, 1))
    except Silence as silence:
        raise Silence(f"if the run is continued, {silence.cause}", ("population", "start")) from None


def _followed(run: Run) -> Work[Ending]:
    assert run.detail is not None
    length = run.study.population.generations
    dynamics = Dynamics(run.study)
    own = run.detail[:, 0]
    course = yield from follow(dynamics, own[-1].ravel(), length)
    generations = np.concatenate([np.arange(length), course.generations])
    states = np.concatenate([own[:-1], np.reshape(course.states, (-1, *dynamics.shape))])
    path = states.mean(axis=1)
    end = course.equilibrium
    return Ending(
        kind=course.kind,
        length=length,
        generations=generations,
        path=path,
        shares=path[-1] if end is None else end.shares,
        equilibrium=end,
        arrival=None if end is None else _arrival(generations, end.distance(states)),
        invader=None if end is None else _invader(dynamics, end),
        stepped=course.leaps[0] if course.leaps else course.generations[-1],
    )


def _arrival(generations: Ints, distances: Floats) -> int:
    """The first generation from which the distance stays NEAR. Within a leap, it shrinks geometrically."""
    away = np.flatnonzero(distances > NEAR)
    if not len(away):
        return 0
    before, after = away[-1], away[-1] + 1
    part = np.log(distances[before] / NEAR) / np.log(distances[before] / max(distances[after], 1e-300))
    return int(generations[before] + np.ceil(part * (generations[after] - generations[before])))


def _invader(dynamics: Dynamics, end: Equilibrium) -> int | None:
    """The absent grammar whose newcomers gain most at an unstable fixed point, or None if none gains."""
    if end.stability != "unstable" or end.period > 1:
        return None
    point = end.orbit[0]
    absent = np.flatnonzero(point.max(axis=0) == 0).tolist()
    for few in _FEW:
        gains = {}
        for grammar in absent:
            upset = point.copy()
            upset[:, grammar] = few
            gains[grammar] = dynamics(upset, 2)[:, grammar].mean() / few
        # Rounding, and the few's own weight, can make an even trade look like a gain.
        if gainers := [grammar for grammar in absent if gains[grammar] > 1 + 100 * few]:
            return max(gainers, key=gains.__getitem__)
    return None
