"""One child's chain: where it leads, how quickly, and which sentences drive it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from model import limits
from model.analyses.pupils import pupils_of_target
from model.analyses.success import goal_of
from model.arrays import Bools, Floats, Ints
from model.errors import StudyError
from model.learners import Memoryless
from model.markov import Chains, after_steps, hitting, long_run, visits
from model.markov.limit import structure
from model.markov.stages import reversed_graph
from model.study import Study
from model.study.view import Success
from model.work import Progress, Work, checkpoint


def memoryless(study: Study) -> Memoryless:
    """The study's learner. Raises StudyError unless its child is a Markov chain over the grammars."""
    if not isinstance(study.learner, Memoryless):
        cause = (
            "this learner remembers more than one grammar, so its child is no Markov chain over the grammars"
        )
        raise StudyError(f"{cause}; look at one child's life, or at many children", ("learner", "kind"))
    return study.learner


def target_speech(study: Study, target: int) -> Floats:
    """What is heard when one grammar is all that is heard: no contact and no noise."""
    return pupils_of_target(study, target).heard


class Learnability(NamedTuple):
    targets: Sequence[int]
    chance: Floats  # (targets, starts), of ever succeeding
    wait: Floats  # the mean number of examples among those who do; NaN if none

    def overall(self, first: Floats) -> tuple[Floats, Floats]:
        """The chance and the wait for each target, over children whose first guesses have these shares."""
        chance = self.chance @ first
        with np.errstate(invalid="ignore"):
            return chance, (self.chance * np.nan_to_num(self.wait)) @ first / chance


def possible_targets(study: Study) -> list[int]:
    """The grammars that are not silent."""
    return [int(g) for g in np.flatnonzero(study.sources().speaking)]


def learnability(
    study: Study, success: Success = "target", targets: Sequence[int] | None = None
) -> Work[Learnability]:
    """From each first guess, whether and how soon a child who hears only a target first succeeds.

    By default, for every target that is not silent.
    """
    learner, space = memoryless(study), study.space
    if targets is None:
        targets = possible_targets(study)
        limits.require(len(targets), limits.TARGETS, "targets", "ask for one target at a time")
    found = np.full((2, len(targets), space.size), np.nan)
    for k, target in enumerate(targets):
        chain = learner.chain(space, target_speech(study, target))
        found[:, k] = hitting(chain, goal_of(space, target, success))
        yield Progress((k + 1) / len(targets), Learnability(targets, *found))
    return Learnability(targets, *found)


def closed_classes(chain: Chains) -> Ints:
    """Each state's closed class, or -1. A class of one state is absorbing."""
    return structure(chain.origins, chain.rates()[0] > 0).classes


class Fates(NamedTuple):
    """For each grammar, what can become of a child who holds it. They rest on no rounded chance."""

    goal: Bools
    doomed: Bools  # no moves lead to the goal
    trapped: Bools  # doomed, and in a closed class: a local maximum
    at_risk: Bools  # moves lead to the goal, and others to a doomed grammar first


def fates(chain: Chains, goal: Bools) -> Fates:
    """From which grammars the goal cannot be reached, and from which it may not be."""
    from scipy.sparse.csgraph import dijkstra

    backward = reversed_graph(chain.origins, (chain.rates()[0] > 0) & ~goal[chain.origins])

    def leading_to(ends: Bools) -> Bools:
        if not ends.any():
            return ends
        return np.asarray(np.isfinite(dijkstra(backward, indices=np.flatnonzero(ends), min_only=True)))

    doomed = ~leading_to(goal)
    return Fates(goal, doomed, doomed & (closed_classes(chain) >= 0), leading_to(doomed) & ~doomed)


def learning_curves(chain: Chains, start: Floats, times: Ints) -> Floats:
    """(times, grammars)"""
    curves = []
    for steps in np.diff(times, prepend=0).tolist():
        curves.append(start := after_steps(chain, start, steps)[0])
    return np.array(curves)


def examples_needed(chain: Chains, start: Floats, goal: Bools, confidence: float) -> int | None:
    """After how many examples the child holds a goal grammar with this confidence; None if it never
    comes to.
    """
    if start[goal].sum() >= confidence:
        return 0
    if long_run(chain, start)[0, goal].sum() <= confidence:
        return None
    taken, stride, growing = 0, 1, True
    while stride and taken <= limits.EXAMPLES:
        reached = after_steps(chain, start, stride)[0]
        if reached[goal].sum() < confidence:
            taken, start = taken + stride, reached
        else:
            growing = False
        stride = 2 * stride if growing else stride // 2
    return taken + 1 if taken <= limits.EXAMPLES else None


def parameter_flow(study: Study, heard: Floats, parameter: int, value: int = 1) -> Floats:
    """How often each sentence moves a parameter to a value, and away from it, in a child's whole life:
    (2, sentences).

    The difference of the two sums is exactly the change from the first guess to the adult. In the
    limit it is instead the traffic for each sentence heard once the child has settled, which balances.
    """
    learner, space = memoryless(study), study.space
    chain, first = learner.chain(space, heard), learner.first_guess(space)
    if learner.examples == "limit":
        time = long_run(chain, first)[0]
    else:
        time = visits(chain, first, learner.examples)
    has_value = space.values[:, parameter] == value
    is_taken = (chain.rates()[0] > 0) & (time[chain.origins] > 0)
    flows = np.zeros((2, len(heard)))
    for flow, inside in zip(flows, (has_value, ~has_value), strict=True):
        ends, slots = np.nonzero(is_taken & inside[:, None] & ~inside[chain.origins])
        origins, size = chain.origins[ends, slots], max(1, 2**22 // len(heard))
        work = limits.Cost(operations=100 * len(ends) * len(heard))
        limits.afford(work, {"moves": len(ends), "sentences": len(heard)})
        for k in range(0, len(ends), size):
            checkpoint()
            some = slice(k, k + size)
            flow += time[origins[some]] @ learner.moves(space, origins[some], ends[some])
    return np.asarray(flows * heard)
