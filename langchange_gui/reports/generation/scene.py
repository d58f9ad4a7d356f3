"""What the picture of a generation shows, before it is given any room."""

from typing import NamedTuple

import numpy as np

from langchange_gui.reports.generation.cast import Cast, wordings
from langchange_gui.reports.generation.speech import Said, said
from model import Study
from model.analyses.mislearning import Generation
from model.arrays import Floats, Ints
from model.work import cached

PEOPLE = 100


class Child(NamedTuple):
    """A kind of child, whose life a click opens."""

    grammar: int  # that it ends with
    teacher: int | None = None  # None for anybody


class Lane(NamedTuple):
    """A grammar, or all the others together, or a source of sentences from outside the population."""

    names: tuple[str, ...]  # the fullest first
    label: str
    colour: str
    grammar: int | None = None
    adults: float | None = None  # None for an outside source
    heard: float = 0.0  # its share of what children hear
    children: float | None = None


class Scene(NamedTuple):
    number: int
    lanes: list[Lane]  # the population's, then outside sources
    flow: Floats | None  # between the population's lanes, where each child has one teacher
    sentences: list[Said]
    is_shared: bool  # whether every child hears the same speakers
    holds_one_grammar: bool
    heads: int | None  # how many people the dots are; None if each is only 1% of people or of weights

    @property
    def people(self) -> list[Lane]:
        return [lane for lane in self.lanes if lane.adults is not None]


def head_counts(shares: Floats, total: int = PEOPLE) -> Ints:
    """Whole numbers in proportion to the shares, by largest remainder."""
    quotas = total * shares / shares.sum()
    counts: Ints = np.floor(quotas).astype(int)
    counts[np.argsort(counts - quotas, kind="stable")[: total - counts.sum()]] += 1
    return counts


def scene_of(cast: Cast, generation: Generation) -> Scene:
    sources, sets = generation.sources, cast.sets
    voices = generation.groups.sizes @ generation.groups.speakers
    adults, children = generation.adults @ sets, generation.children @ sets
    heard = sources.own[0] * voices @ sets
    people, outside = _empty_lanes(cast)
    lanes = [
        lane._replace(adults=float(adults[k]), heard=float(heard[k]), children=float(children[k]))
        for k, lane in enumerate(people)
    ]
    from_outside = {"Outsiders": sources.outside[:-1].sum(), "Noise": sources.outside[-1]}
    lanes += [lane._replace(heard=float(from_outside[lane.label])) for lane in outside]
    return Scene(
        generation.number,
        lanes,
        generation.flow_between(sets, sets) if generation.by_teacher else None,
        said(cast, generation),
        generation.is_independent,
        generation.settings.learner.holds_one_grammar,
        _heads(cast, generation.settings),
    )


def _heads(cast: Cast, settings: Study) -> int | None:
    """A hundred of an infinite population, or the very people of one that is small enough."""
    size = settings.population.size
    if not settings.learner.holds_one_grammar:
        return None
    if size == "infinite":
        return PEOPLE
    return size if cast.is_one_population and size <= PEOPLE else None


@cached(1)
def _empty_lanes(cast: Cast) -> tuple[list[Lane], list[Lane]]:
    """The population's, and those of any outside source that is heard at some time in the run."""
    space, colours = cast.space, cast.colours()
    people = [Lane(wordings(space, g), space.label(g), colours[g], g) for g in cast.grammars]
    if cast.sets.shape[1] > len(people):
        people.append(Lane((cast.others,) * len(people[0].names), cast.others, "muted"))
    inputs = [step.study.input for step in cast.generations.steps()]
    is_heard = {
        "Outsiders": any(given.contact.share for given in inputs),
        "Noise": any(given.noise for given in inputs),
    }
    return people, [
        Lane((name,) * len(people[0].names), name, "muted") for name in is_heard if is_heard[name]
    ]
