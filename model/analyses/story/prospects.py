"""The findings that take many runs: which sentence matters most, and where the run ends."""

import numpy as np

from model.analyses.effects.backward import is_exact
from model.analyses.effects.pulls import mid_change, pulls
from model.analyses.ends import ending
from model.analyses.ends.continuation import why_inexact
from model.analyses.story.findings import Future, Leverage
from model.analyses.story.plot import lived
from model.analyses.story.scales import VISIBLE, affords, distance
from model.observables import measured
from model.population import Run
from model.study.view import Observable
from model.work import Work

_RUNS_FOR_EFFECTS = 2  # the run, and the pass back
_STEPS_TO_AN_END = 400
_RUNS_FOR_A_DOUBT = 21  # about one sentence, which only a learner in the limit can raise
_LATELY = 0.1  # of the run


def leverage(run: Run, outcome: Observable) -> Work[Leverage | None]:
    """The sentences with most effect on an outcome that moves, where every effect is known exactly."""
    study = run.study
    runs = _RUNS_FOR_EFFECTS
    if any(settings.learner.examples == "limit" for settings in lived(study)):
        runs += _RUNS_FOR_A_DOUBT * len(study.space.texts)
    if not is_exact(study) or not affords(study, runs * study.population.generations):
        return None
    course = measured(run, outcome)
    if np.isnan(course[-1]) or np.nanmax(course) - np.nanmin(course) < VISIBLE:
        return None
    found = yield from pulls(study, outcome, mid_change(course) or study.population.generations)
    return None if found is None else Leverage(found)


def future(run: Run) -> Work[Future | None]:
    """Where the run goes if it is continued."""
    study, length = run.study, run.study.population.generations
    steps = max(10 * length, _STEPS_TO_AN_END) if why_inexact(study) else _STEPS_TO_AN_END
    if not affords(study, steps):
        return None
    found = yield from ending(study, run)
    lately = run.shares[-1 - max(1, int(_LATELY * length)) :]
    return Future(found, bool(distance(lately, lately[-1]).max() < VISIBLE / 2))
