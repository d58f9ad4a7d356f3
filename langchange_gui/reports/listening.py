"""What the children of the One child views hear."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import percent
from model import Study
from model.analyses.pupils import Pupils, pupils_of_generation, pupils_of_target
from model.analyses.success import goal_of
from model.arrays import Bools, Floats
from model.population.cost import replicates_of
from model.study.paths import describe
from model.study.phases import in_force
from model.study.view import Success
from model.work import Progress, Work


class Listening(NamedTuple):
    study: Study  # with the settings in force
    groups: list[Pupils]  # the largest first
    target: int
    goal: Bools
    is_pure: bool  # whether the target is all that is heard
    words: str

    def mean(self, of_input: Callable[[Floats], Floats]) -> Work[Floats]:
        """Over all the children. Learning is not linear, so their inputs must not be averaged instead."""
        total: Floats | float = 0.0
        for k, group in enumerate(self.groups):
            total = total + group.share * of_input(group.heard)
            yield Progress((k + 1) / len(self.groups))
        return np.asarray(total)

    def narrowed(self, group: Pupils) -> "Listening":
        """For a view of a single child, who belongs to one group."""
        if len(self.groups) == 1:
            return self
        words = _in_words(self.study, group.teacher, group.community)
        if group.teacher is None and sum(other.community == group.community for other in self.groups) > 1:
            words += ", in one history"
        return self._replace(groups=[group], words=f"{words}, like {percent(group.share)} of the children")


def target_of(study: Study) -> int:
    """The view's, or else the speaking grammar that leads at the start."""
    return study.space.grammar(describe(study, "view.learner.target").effective)


def history_of(study: Study) -> int | None:
    """The position of the one history whose children the view asks about, if the population still has it."""
    number = study.view.learner.history
    return number - 1 if number is not None and max(number, 2) <= replicates_of(study) else None


def goal_in_words(target: str, success: Success) -> str:
    """What counts as success, given what to call the target."""
    others = {"target": "", "equivalents": " or an equivalent", "supersets": ", an equivalent or a superset"}
    return target + others[success]


def wait_in_words(mean: float) -> str:
    """A mean number of sentences."""
    return f"{mean:,.0f} sentences" if mean >= 99.95 else f"{mean:.1f} sentences"


def listening(study: Study, success: Success = "target") -> Work[Listening]:
    """The children that the view asks about, and what they hear."""
    view, space, target = study.view.learner, study.space, target_of(study)
    goal = goal_of(space, target, success)
    if view.hears == "target":
        settings = in_force(study, 0)
        groups = [pupils_of_target(settings, target)]
        return Listening(settings, groups, target, goal, True, f"only {space.label(target)}")

    settings = in_force(study, view.generation)
    by_teacher = settings.population.learns_from == "teacher"
    teacher = space.grammar(view.teacher) if view.teacher and by_teacher else None
    community = view.community if view.community in study.communities else None
    if teacher is not None:
        pupils_of_target(settings, teacher)  # refuses a silent one
    history = history_of(study)
    groups = yield from pupils_of_generation(study, view.generation, community, teacher, history)
    words = _in_words(settings, groups[0].teacher if len(groups) == 1 else None, community)
    if history is not None:
        words += f" of history {history + 1:,}"
    if len(groups) > 1:
        apart = "community" if study.communities and community is None else "history"
        words += ", from one teacher" if by_teacher else f", in its own {apart}"
    return Listening(settings, groups, target, goal, False, words)


def _in_words(study: Study, teacher: int | None, community: str | None) -> str:
    speakers = "the adults of" if teacher is None else f"a speaker of {study.space.label(teacher)} in"
    words = f"{speakers} generation {study.view.learner.generation:,}"
    return words if community is None else f"{words} in {community}"
