"""What becomes of a child who hears one grammar and nothing else."""

from typing import NamedTuple

import numpy as np

from model import limits
from model.analyses.pupils import pupils_of_target
from model.arrays import Floats, normalised
from model.population.cost import operations_per_sentence
from model.study import Study


class Lesson(NamedTuple):
    shares: Floats  # (grammars,)
    errors: Floats | None = None  # standard errors, where children are simulated


def lesson(settings: Study, teacher: int) -> Lesson:
    """What children acquire who hear only this grammar, with no contact or noise.

    Raises StudyError if it is silent. Events are ignored, so pass the settings in force.
    """
    learner, space = settings.learner, settings.space
    pupils = pupils_of_target(settings, teacher)
    if learner.is_exact(space):
        mix = np.eye(1, pupils.sources.count, teacher)
        return Lesson(learner.exact(space, pupils.sources)(mix)[0])

    from model.learners.cohort import Nursery

    count, age = settings.population.children, int(learner.examples)
    cost = limits.Cost(operations=count * age * operations_per_sentence(space), sentences=count * age)
    limits.afford(cost, {"children": count, "sentences a child": age})
    sums, squares = Nursery(learner, space, pupils.heard).adults((settings.seed, teacher), count, age)
    variances = np.maximum(squares / count - (sums / count) ** 2, 0)
    return Lesson(normalised(sums), np.sqrt(variances / (count - 1)))
