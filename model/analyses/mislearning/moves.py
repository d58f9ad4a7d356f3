"""The moves into and out of one grammar that each sentence causes, for a child who is a Markov chain."""

import numpy as np

from model.arrays import Floats
from model.input import Sources
from model.learners import Memoryless
from model.markov import Chains, long_run, visits
from model.markov.limit import reduced, structure
from model.markov.stages import stages
from model.space import Space
from model.work import Progress, Work


def chances_of_leaving(
    learner: Memoryless, space: Space, sources: Sources, heard: Floats, grammar: int
) -> Floats:
    """For each sentence, the chance that hearing it moves a child out of the grammar."""
    origins = learner.chain(space, heard).origins
    return learner.causes(space)((origins == grammar).astype(float))[sources.classes.of]


def net_moves(
    learner: Memoryless, space: Space, sources: Sources, mixes: Floats, sizes: Floats, grammar: int
) -> Work[tuple[Floats, bool]]:
    """Each sentence's expected moves into the grammar, less its moves out, over groups with these inputs.

    They sum to the grammar's share among the adults, less its share among first guesses. If an endless
    childhood goes in and out for ever, the second result is true, and the moves are for each sentence heard.
    """
    first, caused = learner.first_guess(space), learner.causes(space)
    totals: dict[bool, Floats] = {}
    for k, (mix, size) in enumerate(zip(mixes, sizes, strict=True)):
        heard = sources.frequencies(mix[None])[0]
        chain = learner.chain(space, heard)
        if learner.examples == "limit":
            time, is_traffic = _time_without_end(chain, first, grammar)
        else:
            time, is_traffic = visits(chain, first, learner.examples), False
        amounts = np.where(chain.origins == grammar, -time[grammar], 0.0)
        amounts[grammar] = time[chain.origins[grammar]]
        totals[is_traffic] = totals.get(is_traffic, 0) + size * heard * caused(amounts)[sources.classes.of]
        yield Progress((k + 1) / len(mixes))
    # Beside moves without end, those of any groups that settle are as nothing.
    is_traffic = True in totals
    return totals[is_traffic], is_traffic


def _time_without_end(chain: Chains, first: Floats, grammar: int) -> tuple[Floats, bool]:
    """The sentences heard in each grammar before the child settles, and False. Or, if it keeps returning
    to this grammar, the share of its time that it spends in each, and True.
    """
    rates = chain.rates()[0]
    classes = structure(chain.origins, rates > 0).classes
    own = classes[grammar]
    if own >= 0 and (classes == own).sum() > 1:
        time = long_run(chain, first)[0]
        if time[grammar] > 0:
            return time, True
    passing = np.where(classes[chain.origins] >= 0, 0, rates)
    return _visits_in_passing(Chains.of(chain.origins, passing), first), False


def _visits_in_passing(chain: Chains, first: Floats) -> Floats:
    """The expected steps from each state that is not absorbing, in a chain that always ends in one."""
    from scipy.linalg import solve_triangular

    arriving, time = first.astype(float), np.zeros(chain.states)
    for stage in stages(chain.origins, chain.rates()[0]):
        shape = structure(stage.origins, stage.rates > 0)
        tables, count = reduced(stage.origins, stage.rates[None], np.zeros(len(stage.states)), shape)
        if not count:
            continue
        passing, ends = np.split(stage.states[shape.order], [count])
        # I - T = LU, and off their diagonals both are nowhere positive, so solving only ever adds.
        factors = -tables[0, :count, :count]
        factors[np.diag_indices(count)] *= -1
        through = solve_triangular(factors, arriving[passing], "T", unit_diagonal=True, check_finite=False)
        time[passing] = solve_triangular(factors, through, "T", lower=True, check_finite=False)
        arriving[ends] += through @ tables[0, :count, count:]
    return time
