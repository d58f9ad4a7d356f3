"""What the child of the learner view hears."""

from typing import NamedTuple

from model import Study
from model.analyses.learnability import goal_of, population_speech, target_speech
from model.arrays import Bools, Floats
from model.input import sources
from model.population.events import in_force
from model.settings import shares_of
from model.work import Work


class Listening(NamedTuple):
    study: Study  # with the settings in force
    heard: Floats
    target: int
    goal: Bools
    is_pure: bool  # whether the target is all that is heard
    words: str


def target_of(study: Study) -> int:
    """The view's, or else the grammar that leads at the start."""
    space, chosen = study.space, study.view.learner.target
    return space.grammar(chosen) if chosen else int(shares_of(study.population.start, space).argmax())


def listening(study: Study, equivalents: bool | None = None) -> Work[Listening]:
    view, space, target = study.view.learner, study.space, target_of(study)
    if view.target is None:
        target = int(
            ((shares_of(study.population.start, space) + 1) * sources(space, study.input).speaking).argmax()
        )
    goal = goal_of(space, target, view.equivalents if equivalents is None else equivalents)
    if view.hears == "target":
        return Listening(
            study, target_speech(study, target), target, goal, True, f"only {space.label(target)}"
        )
    heard = yield from population_speech(study, view.generation)
    return Listening(
        in_force(study, view.generation), heard, target, goal, False, f"generation {view.generation:,}"
    )
