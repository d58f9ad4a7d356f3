"""One estimate of what runs will take, from all their factors, made before anything is allocated."""

from typing import Literal

from model import limits
from model.errors import at
from model.space import Space
from model.study import Study
from model.study.phases import phases

# What is kept of each generation: every history in every community, only their mean, or nothing.
Kept = Literal["detail", "means", "nothing"]
_WORKING_COPIES = 10  # of a generation's shares that one step may hold at once


def replicates_of(study: Study) -> int:
    """How many histories a run has: 1, unless the population is finite at some time."""
    finite = any(settings.population.size != "infinite" for settings in phases(study).values())
    return study.population.replicates if finite else 1


def populations_of(study: Study) -> int:
    """How many populations each start stands for: its histories times its communities."""
    return replicates_of(study) * study.community_count


def simulated_children(study: Study) -> int:
    """How many children of one population are simulated in a generation; 0 if none are."""
    learner, population = study.learner, study.population
    if population.size == "infinite":
        return 0 if learner.is_exact(study.space) else population.children
    return 0 if learner.is_exact(study.space) and learner.adults_have_one_grammar else population.size


def operations_per_sentence(space: Space) -> int:
    """For one simulated child."""
    return 100 + space.size // 8


def run_cost(study: Study, starts: int, generations: int, kept: Kept) -> limits.Cost:
    """Of following so many starts for so many generations."""
    size, spread = study.space.size, populations_of(study)
    steps = [_step_cost(settings, starts, spread) for settings in phases(study).values()]
    # Summarising a result takes up to as much again. Simulated children add their errors.
    detail = 2 * spread + (spread > 1) + any(step.sentences for step in steps)
    copies = {"detail": detail, "means": 1.5, "nothing": 0}[kept]
    shares = starts * size * (copies * (generations + 1) + _WORKING_COPIES * spread)
    return limits.Cost(
        numbers=shares + max(step.numbers for step in steps),
        operations=generations * max(step.operations for step in steps),
        sentences=max(step.sentences for step in steps),
    )


def operations_per_generation(study: Study) -> float:
    """For one start, under the costliest of the settings that the run passes through."""
    return run_cost(study, 1, 1, "nothing").operations


def _step_cost(study: Study, starts: int, spread: int) -> limits.Cost:
    learner, space = study.learner, study.space
    by_teacher = study.population.learns_from == "teacher"
    if children := simulated_children(study):
        sentences = spread * children * int(learner.examples)
        return limits.Cost(2**24, starts * sentences * operations_per_sentence(space), sentences)
    one = learner.exact_cost(space)
    if by_teacher:  # what each teacher's pupils learn is worked out once
        lessons = space.size**2
        return limits.Cost(one.numbers + 4 * lessons, starts * spread * lessons)
    return limits.Cost(one.numbers, starts * spread * one.operations)


def afford(study: Study, starts: int, generations: int, kept: Kept) -> None:
    """Raise StudyError, naming the factors, if these runs would pass a limit."""
    factors = {
        "starts": starts,
        "generations": generations,
        "histories": replicates_of(study),
        "communities": len(study.communities),
        "grammars": study.space.size,
    }
    if children := simulated_children(study):
        factors |= {"children": children, "sentences a child": int(study.learner.examples)}
    cost = run_cost(study, starts, generations, kept)
    with at("learner", "examples"):
        limits.afford(limits.Cost(sentences=cost.sentences), factors)
    with at("population"):
        limits.afford(run_cost(study, starts, min(generations, 1), kept), factors)
    with at("population", "generations"):
        limits.afford(cost, factors)
