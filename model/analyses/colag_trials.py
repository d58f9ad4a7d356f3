"""Two trials of Sakas, Yang & Berwick (2017): learners who hear CoLAG English, and may end in a superset."""

from typing import NamedTuple

import numpy as np

from model.analyses.learnability import learnability, target_speech
from model.analyses.success import goal_of
from model.learners.per_parameter import PerParameter
from model.study import Study
from model.work import finish

RATE = 0.001
THRESHOLD = 0.02
CUTOFF = 2_000_000
CHILDREN = 100
LOOK = 2000  # sentences between looks at the children's weights


class Trial(NamedTuple):
    """Standard errors are 0 where the result is exact."""

    share: float  # of the children, who succeed
    wait: float  # their mean number of sentences
    share_error: float = 0.0
    wait_error: float = 0.0


def triggering_trial(study: Study, target: int) -> Trial:
    """Exactly, for the study's own learner and its first guesses."""
    found = finish(learnability(study, "supersets", [target]))
    chances, waits = found.overall(study.learner.first_guess(study.space))
    return Trial(float(chances[0]), float(waits[0]))


def reward_only_trial(study: Study, target: int) -> Trial:
    """By simulation, in a space of switches.

    A child stops once every weight is near 0 or 1. Unlike the Learner view, this waits even for a
    parameter that makes no difference to success, which can settle only by drifting.
    """
    from model.learners.cohort import Nursery

    space, learner = study.space, PerParameter(rate=RATE, reward_only=True)
    nursery = Nursery(learner, space, target_speech(study, target))
    cohort = nursery.born((study.seed,), range(CHILDREN), stop=True)
    for age in range(LOOK, CUTOFF + 1, LOOK):
        cohort = nursery.raised(cohort, age)
        weights = learner.value_weights(space, cohort.states)
        is_set = (np.minimum(weights, 1 - weights) < THRESHOLD).all(axis=1)
        cohort.converged[is_set & (cohort.converged < 0)] = age
    ends = learner.weights(space, cohort.states).argmax(axis=1)
    waits = cohort.converged[(cohort.converged >= 0) & goal_of(space, target, "supersets")[ends]]
    share = len(waits) / CHILDREN
    share_error = (share * (1 - share) / CHILDREN) ** 0.5
    return Trial(share, float(waits.mean()), share_error, float(waits.std(ddof=1)) / len(waits) ** 0.5)
