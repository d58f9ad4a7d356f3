"""What the first children make of what they hear, and what stops children from learning at all."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from model.analyses.advantages import penalties
from model.analyses.contrast import contrast
from model.analyses.mislearning import Generations, causes_of_lesson, lesson
from model.analyses.pupils import pupils_of_target
from model.analyses.story.findings import (
    Balance,
    Difference,
    FirstChildren,
    Frozen,
    Lesson,
    Plot,
    Shift,
    Still,
    Trap,
)
from model.analyses.story.plot import has_a_winner, lived, sampling_errors
from model.analyses.story.scales import LARGE, ROUNDING, SURE, VISIBLE, affords, distance, largest
from model.analyses.success import goal_of, parsing_all
from model.arrays import Floats, Ints
from model.errors import StudyError
from model.learners import Memoryless
from model.population import Run
from model.study import Study
from model.study.phases import in_force
from model.work import Work

_STRAYS = 3  # grammars that are named
_RESTED = 1e-9  # how closely a learner's limit is known


def difference(run: Run, plot: Plot) -> Difference | None:
    """What sets the riser apart from the faller."""
    if not isinstance(plot, Shift) or plot.faller is None or not has_a_winner(run, plot):
        return None
    space, old, new = run.study.space, plot.faller, plot.riser
    found = contrast(run.study, old, new)
    applies = space.grammars.applies
    differs = (space.values[old] != space.values[new]) & applies[new]

    def most_said(side: int) -> int | None:
        own = found.only[side]
        return int(own[largest(found.speech[side, own])]) if len(own) else None

    # Once an event has changed what is said, these would be the advantages of another time.
    is_lasting = all(
        np.array_equal(contrast(settings, old, new).speech, found.speech)
        for settings in lived(run.study)
        if settings is not run.study
    )
    new_fails, old_fails = found.advantages
    parameters = tuple(np.flatnonzero(differs).tolist())
    failures = (old_fails, new_fails) if is_lasting and found.speech.any(axis=1).all() else None
    return Difference(old, new, parameters, most_said(1), most_said(0), failures)


def frozen(run: Run) -> Frozen | None:
    """Why no child ever ends elsewhere than at its first guess, if none does."""
    study, space = run.study, run.study.space
    settings, *later = lived(study)
    if later:
        return None
    learner = settings.learner
    guess = learner.first_guess(space)
    tolerance = _RESTED + np.minimum(SURE * sampling_errors(run)[1:], LARGE)
    if (np.abs(run.shares[1:] - guess) > tolerance).any():
        return None
    if learner.examples == 0:
        return Frozen("no sentences")
    sources = settings.sources()
    ever = sources.frequencies(sources.mix(sources.speakers(run.shares[:-1].mean(axis=0)[None])))[0]
    parses = parsing_all(space, np.flatnonzero(ever))
    if isinstance(learner, Memoryless):
        chain = learner.chain(space, ever)
        if chain.rates()[0, :, 1:][guess[chain.origins[:, 1:]] > 0].any():
            return None
        if not parses[guess > 0].all():
            has_nowhere_to_go = (chain.origins == np.arange(space.size)[:, None]).all()
            return Frozen("no neighbours" if has_nowhere_to_go else "no move")
    if not parses[guess > 0].all():
        return None
    return Frozen("all parse" if parses.all() else "guess parses")


def home_grammar(run: Run) -> int | None:
    """The language that is handed down or lost: one that most people speak at the start."""
    first = run.shares[0]
    grammar = largest(first)
    speaks = in_force(run.study, 0).sources().speaking[grammar]
    return grammar if speaks and first[grammar] > 0.5 + ROUNDING else None


def hears_only(run: Run, grammar: int) -> bool:
    """Whether the first children hear nothing but this grammar."""
    sources = in_force(run.study, 0).sources()
    return not sources.outside.any() and np.flatnonzero(run.shares[0]).tolist() == [grammar]


def lesson_of(run: Run, grammar: int) -> Work[Lesson | None]:
    """How children who hear only this grammar mislearn it, and whether more sentences would help."""
    settings = in_force(run.study, 0)
    learner, space = settings.learner, settings.space
    # Those of a finite population are a sample, whose shares are not quite these.
    is_lived = hears_only(run, grammar) and settings.population.size == "infinite"
    settings = _infinite(settings)
    if is_lived:
        shares = run.shares[1]
    elif affords(settings, 1):
        shares = lesson(settings, grammar).shares
    else:
        return None
    others = _others(shares, grammar)
    if learner.examples == "limit" and others.sum() <= _RESTED:
        others[:] = 0
    found = Lesson(
        grammar, min(float(others.sum()), 1), _strays(others), not learner.is_exact(space), is_lived
    )
    found = replace(found, adequate=float(shares @ goal_of(space, grammar, "supersets")))

    endless = shares if learner.examples == "limit" else _endless(settings, grammar)
    if endless is None or not found.astray:
        return found
    guess = learner.first_guess(space)
    left = float(_others(endless, grammar).sum())
    barely_moves = bool(distance(shares, guess) < distance(endless, guess) / 4)
    found = replace(found, barely_moves=barely_moves)
    if not found.is_simulated:  # whose limit also has smaller steps, so that more sentences may not reach it
        found = replace(found, endless=min(left, 1) if left > _RESTED else 0.0)
    if found.strays and left > found.astray / 2:
        stray = found.strays[0]
        if endless[stray] > shares[stray] / 2:
            return replace(found, trap=(yield from _trap(settings, grammar, stray)))
    return found


def _infinite(settings: Study) -> Study:
    """With one infinite community, for the cost of one lesson."""
    population = settings.population.model_copy(update={"size": "infinite", "learns_from": "community"})
    return settings.model_copy(update={"population": population, "communities": {}})


def _others(shares: Floats, grammar: int) -> Floats:
    return np.where(np.arange(len(shares)) == grammar, 0, shares)


def _strays(others: Floats) -> tuple[int, ...]:
    """The few grammars that get most of the errors, less any with under half as many as the first."""
    total = others.sum()
    if not total:
        return ()
    parts = (others / total).round(9)
    leading: Ints = np.argsort(-parts, kind="stable")[:_STRAYS]
    for chosen in (leading[parts[leading] >= parts.max() / 2], leading[parts[leading] > 0]):
        if parts[chosen].sum() > 0.5 + VISIBLE:
            return tuple(chosen.tolist())
    return ()


def _endless(settings: Study, grammar: int) -> Floats | None:
    """The lesson with no limit on sentences, if the learner has such a form and it is not too dear."""
    learner = settings.learner.in_the_limit()
    if learner is None or not learner.is_exact(settings.space):
        return None
    endless = settings.model_copy(update={"learner": learner})
    with suppress(StudyError):  # too large a space, or a learner that never moves
        if _always_arrives(endless, grammar):
            return np.eye(1, settings.space.size, grammar).ravel()
        if affords(endless, 1):
            return lesson(endless, grammar).shares
    return None


def _always_arrives(settings: Study, grammar: int) -> bool:
    """Whether a chain of moves leads from every grammar to this one, and none leads out.

    This settles the usual case without the compiled code of limits, whose loading would slow the window.
    """
    learner = settings.learner
    if not isinstance(learner, Memoryless):
        return False
    chain = learner.chain(settings.space, pupils_of_target(settings, grammar).heard)
    origins, is_open = chain.origins[:, 1:], chain.rates()[0, :, 1:] > 0
    if is_open[origins == grammar].any():
        return False
    arrives = np.arange(chain.states) == grammar
    latest = arrives.copy()
    while latest.any():
        latest = np.isin(np.arange(chain.states), origins[latest][is_open[latest]]) & ~arrives
        arrives |= latest
    return bool(arrives.all())


def _trap(settings: Study, teacher: int, stray: int) -> Work[Trap | None]:
    space = settings.space
    if goal_of(space, teacher, "equivalents")[stray]:
        return "equivalent"
    if not settings.learner.is_exact(space):
        return "parses all" if goal_of(space, teacher, "supersets")[stray] else None
    return (yield from causes_of_lesson(settings, teacher, stray)).stranded


def first_children(run: Run, plot: Plot) -> FirstChildren | Balance | None:
    """What the first children do who hear several grammars, contact or noise."""
    first, second = run.shares[:2]
    if hears_only(run, largest(first)):
        return None
    if isinstance(plot, Still):
        is_mixed = np.count_nonzero(first) > 1
        return Balance() if plot.is_exact and is_mixed else None
    if not isinstance(plot, Shift) or len(run.shares) == 2:  # which the plot has told already
        return None
    gain = second[plot.riser] - first[plot.riser]
    is_clear = gain > max(1e-3, SURE * sampling_errors(run)[1, plot.riser])
    if not is_clear:
        return None
    if plot.faller is None:
        return FirstChildren(plot.riser)
    old, new = penalties(Generations(run), [plot.faller, plot.riser])[0].tolist()
    return FirstChildren(plot.riser, (plot.faller, old, new) if old - new >= VISIBLE else None)
