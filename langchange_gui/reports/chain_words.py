"""What a child's chain means: where it leads given time, and where children are when childhood ends."""

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.listening import Listening
from langchange_gui.reports.report import Table
from langchange_gui.reports.words import counted, listed, mix_in_words
from model.analyses.learnability import Fates
from model.arrays import Bools, Floats, Ints
from model.markov import Chains, after_steps, long_run
from model.settings import shares_of
from model.space import Space

_ROOM = 90  # letters in a list of grammars
_SPREAD = 3  # grammars named in a mix


def fates_table(space: Space, fates: Fates, ranked: Ints) -> Table | None:
    """Every grammar from which the target may never be reached, the worst first. None if there are none."""
    kinds = {
        "local maximum: never reaches the target": fates.trapped,
        "doomed: leads only to local maxima": fates.doomed & ~fates.trapped,
        "at risk: may reach the target, or not": fates.at_risk,
    }
    rows = [(space.label(g), fate) for fate, own in kinds.items() for g in ranked[own[ranked]].tolist()]
    return Table.of_rows(["grammar", "fate of a child who holds it"], rows) if rows else None


def given_time(given: Listening, fates: Fates) -> str:
    """Which first guesses lead to the target, for a child who hears nothing else."""
    space = given.study.space
    target = space.label(given.target) + " or an equivalent" * int(fates.goal.sum() > 1)
    if not fates.doomed.any():
        return f"Given time, every child reaches {target}."

    named = np.flatnonzero(fates.doomed | fates.at_risk)[:_ROOM]
    if sum(len(space.label(g)) + 2 for g in named) > _ROOM:
        words = f"From {counted(int(fates.doomed.sum()), 'grammar')} a child never reaches {target}"
        if fates.at_risk.any():
            words += f", and it risks that from {fates.at_risk.sum():,} more"
        return f"{words}."

    def among(chosen: Bools) -> str:
        return listed([space.label(g) for g in np.flatnonzero(chosen).tolist()])

    traps = "a local maximum" if fates.trapped.sum() == 1 else "local maxima"
    words = f"A child never reaches {target} from {among(fates.trapped)} ({traps})"
    if (leading_there := fates.doomed & ~fates.trapped).any():
        words += f", nor from {among(leading_there)}"
    if fates.at_risk.any():
        words += f", and risks that fate from {among(fates.at_risk)}"
    return f"{words}."


def at_maturity(given: Listening, chain: Chains, fates: Fates | None) -> str:
    """What the children hold for life, which is all that the population's next generation depends on."""
    study, space = given.study, given.study.space
    first, examples = study.learner.first_guess(space), study.learner.examples
    if examples == "limit":
        held, when = long_run(chain, first)[0], "With no limit on sentences"
    else:
        held, when = after_steps(chain, first, examples)[0], f"After {counted(examples, 'sentence')}"
    if fates is None:
        return f"{when}, such children hold {mix_in_words(space, held)}."

    astray: Floats = np.where(fates.goal, 0, held)
    if not astray.any():
        return "" if examples == "limit" else f"{when}, they all have."
    opening = f"{when},"
    if examples != "limit" and not fates.doomed.any():
        opening = f"But childhood ends after {counted(examples, 'sentence')}, when"
    other = "another grammar"
    if fates.goal.sum() > 1:
        other = f"neither {space.label(given.target)} nor an equivalent"
    words = f"{opening} {percent(astray.sum())} hold {other} ({_mix(space, astray)})"
    if shares_of(study.population.start, space)[given.target] < 1:
        return f"{words}, and keep it for life."
    return f"{words}. They keep it for life, and so a population of {space.label(given.target)} changes."


def _mix(space: Space, shares: Floats) -> str:
    """The largest few, as shares of all children."""
    leading = [g for g in np.argsort(-shares, kind="stable")[:_SPREAD].tolist() if shares[g] > 0]
    if np.count_nonzero(shares) == 1:
        return space.label(leading[0])
    while len(leading) > 1 and sum(len(space.label(g)) for g in leading) > _ROOM // 3:
        leading.pop()
    words = ", ".join(f"{percent(shares[g])} {space.label(g)}" for g in leading)
    return f"{words}, …" if np.count_nonzero(shares) > len(leading) else words
