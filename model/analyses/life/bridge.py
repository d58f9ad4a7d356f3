"""A memoryless child's life, drawn from its chain given the grammar that it ends in.

The chance of each grammar is carried forward to the last sentence, and the path is then drawn backward,
each move by its share of the chance of arriving. So an end that one child in 10^100 reaches costs no more
than a common one. Each sentence is then drawn given the move that it caused, or that it caused none.
"""

from typing import TYPE_CHECKING

import numpy as np

from model import limits
from model.analyses.learnability import closed_classes, memoryless
from model.analyses.life.living import Life, Moment, length_of_life, moment_of, nursery_of
from model.analyses.pupils import Pupils
from model.arrays import Floats, Ints, normalised
from model.markov import Chains, after_steps, hitting, long_run
from model.study import Study
from model.work import checkpoint

if TYPE_CHECKING:
    from model.learners.cohort import Nursery

_SQUARED = 512  # grammars up to which a power of the whole matrix is quick
_SELDOM = 0.01  # a chance of staying below which trying sentences at random would be slow
_ROUNDING = 1e-12
_MOVES_AT_ONCE = 64


def chance_of_ending(study: Study, group: Pupils, end: int) -> float:
    """That a child of this group holds a grammar at maturity."""
    learner = memoryless(study)
    chain, first = learner.chain(study.space, group.heard), learner.first_guess(study.space)
    if learner.examples == "limit":
        return float(long_run(chain, first)[0, end])
    return float(after_steps(chain, first, learner.examples)[0, end])


def bridged(study: Study, group: Pupils, end: int, random: np.random.Generator) -> Life | None:
    """The life of one who does. None if that is too rare for the numbers to hold."""
    learner, length = memoryless(study), length_of_life(study)
    chain = learner.chain(study.space, group.heard)
    factors = {"sentences": length, "grammars": chain.states}
    limits.afford(limits.Cost(length * chain.states), factors)
    rates, forward = chain.rates()[0], [learner.first_guess(study.space)]
    for _ in range(length):
        checkpoint()
        forward.append(np.einsum("hj,hj->h", rates, forward[-1][chain.origins]))

    last = forward.pop() * _prospects(study, chain, end, length)
    if not last.any():
        return None
    path = [int(random.choice(chain.states, p=normalised(last)))]
    for chances in reversed(forward):
        origins = chain.origins[path[-1]]
        path.append(int(random.choice(origins, p=normalised(chances[origins] * rates[path[-1]]))))
    held = np.array(path[::-1])
    return Life(group, _moments(study, group, chain, held, random), held[:, None].astype(float))


def _prospects(study: Study, chain: Chains, end: int, age: int) -> Floats:
    """From each grammar at this age, the chance of ending in `end`."""
    is_end = np.asarray(np.arange(chain.states) == end)
    examples = study.learner.examples
    prospects: Floats = is_end.astype(float)
    if examples == "limit":
        classes = closed_classes(chain)
        # A child who never settles has no end, so it is one who holds the grammar when last seen.
        return hitting(chain, is_end)[0] if (classes == classes[end]).sum() == 1 else prospects
    steps = examples - age
    if chain.states <= _SQUARED:
        return np.linalg.matrix_power(chain.matrices()[0], steps)[:, end]
    limits.require(steps * chain.origins.size, limits.WALK // 10, "products", "let it hear fewer sentences")
    rates, origins = chain.rates()[0], chain.origins.ravel()
    for _ in range(steps):
        checkpoint()
        prospects = np.bincount(origins, (rates * prospects[:, None]).ravel(), chain.states).astype(float)
    return prospects


def _moments(
    study: Study, group: Pupils, chain: Chains, held: Ints, random: np.random.Generator
) -> list[Moment]:
    """A sentence for each step of a path."""
    learner, heard, nursery = memoryless(study), group.heard, nursery_of(study, group)
    steps = np.column_stack([held[:-1], held[1:]])
    moments = []
    for before, after in np.unique(steps, axis=0).tolist():
        checkpoint()
        numbers = (np.flatnonzero((steps == (before, after)).all(axis=1)) + 1).tolist()
        if before != after:
            causes = heard * learner.moves(study.space, np.array([before]), np.array([after]))[0]
            sentences = random.choice(len(heard), len(numbers), p=normalised(causes)).tolist()
            moments += [Moment(number, s, after) for number, s in zip(numbers, sentences, strict=True)]
        elif chain.rates()[0][before, 0] >= _SELDOM:
            moments += _staying(nursery, before, numbers, random)
        else:
            harmless = normalised(heard * _chances_of_staying(study, chain, before))
            for number in numbers:
                moments += _staying(nursery, before, [number], random, random.choice(len(heard), p=harmless))
    return sorted(moments)


def _chances_of_staying(study: Study, chain: Chains, grammar: int) -> Floats:
    """That each sentence leaves a child in this grammar."""
    ends = np.flatnonzero((chain.origins == grammar).any(axis=1))
    staying = np.ones(len(study.space.sentences))
    for some in np.array_split(ends, len(ends) // _MOVES_AT_ONCE + 1):
        staying -= memoryless(study).moves(study.space, np.full(len(some), grammar), some).sum(axis=0)
    return np.where(staying > _ROUNDING, staying, 0)


def _staying(
    nursery: "Nursery",
    grammar: int,
    numbers: list[int],
    random: np.random.Generator,
    sentence: int | None = None,
) -> list[Moment]:
    """Moments of simulated children who hold a grammar, hear one sentence, and still hold it."""
    moments: list[Moment] = []
    while len(moments) < len(numbers):
        checkpoint()
        cohort = nursery.born((int(random.integers(2**63)),), range(2 * len(numbers) + 16))
        cohort.states[:] = grammar
        cohort = nursery.raised(cohort if sentence is None else nursery.hearing(cohort, sentence), 1)
        stayed = np.flatnonzero(cohort.states[:, 0] == grammar).tolist()
        for child, number in zip(stayed, numbers[len(moments) :], strict=False):
            moments.append(moment_of(nursery, cohort, child, number))
    return moments
