"""The sections that describe the population: its size, its communities, and what happens to it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from model import limits
from model.settings import Amount, Mix, Range, Section
from model.settings.traits import (
    Blank,
    Called,
    CommunityName,
    Entries,
    Flag,
    Overridden,
    Role,
    SettingPath,
    labels,
)

GENERATIONS = Range(0, limits.GENERATIONS, whole=True, scale="log", usual=(1, 1000))
SIZE = Range(1, 10**12, whole=True, scale="log", usual=(2, 100_000), word="infinite", word_label="Infinite")
MOST_COMMUNITIES = 200


def _by_communities(study: Any, keys: tuple[str, ...]) -> str | None:
    starts = [community.start for community in study.communities.values()]
    return "Set by each community's own start." if starts and all(starts) else None


def _without_drift(study: Any, keys: tuple[str, ...]) -> str | None:
    return "The population is infinite." if study.population.size == "infinite" else None


def _without_estimate(study: Any, keys: tuple[str, ...]) -> str | None:
    if study.population.size != "infinite":
        return "Set by the population's size."
    return "This learner is computed exactly." if study.learner.is_exact(study.space) else None


def without_chance(study: Any, keys: tuple[str, ...]) -> str | None:
    is_certain = study.population.size == "infinite" and study.learner.is_exact(study.space)
    return "Nothing in this run is left to chance." if is_certain else None


_OF_ENSEMBLES = Overridden(_without_drift, hidden=True)


class Population(Section):
    start: Annotated[
        Mix,
        Role.START,
        Called("What the population starts as"),
        Entries("Starting share of {0}"),
        Overridden(_by_communities),
    ] = Field(None, title="Starts as", description="Who speaks what in generation 0.")
    generations: Annotated[int, GENERATIONS, Role.LENGTH] = Field(
        30, title="Generations", description="How many generations to follow."
    )
    size: Annotated[int | Literal["infinite"], SIZE, Flag.ADVANCED, Flag.SAMPLING] = Field(
        "infinite",
        title="People in a community",
        description=(
            "In a finite population each generation is a sample of this many children, so shares drift "
            "by chance."
        ),
    )
    replicates: Annotated[
        int,
        Range(1, 100_000, whole=True, scale="log", usual=(1, 2000)),
        Role.FRAME,
        Flag.ADVANCED,
        Flag.SAMPLING,
        _OF_ENSEMBLES,
    ] = Field(
        100,
        title="Histories in the ensemble",
        description="How many times a finite population's history is run.",
    )
    fixed_at: Annotated[
        float, Range(0.5, 1, scale="percent"), Role.FRAME, Flag.ADVANCED, Flag.SAMPLING, _OF_ENSEMBLES
    ] = Field(
        1.0, title="Fixed at", description="A grammar counts as fixed once its share first reaches this."
    )
    learns_from: Annotated[
        Literal["community", "teacher"], Flag.ADVANCED, labels("the whole community", "one teacher")
    ] = Field(
        "community",
        title="A child learns from",
        description=(
            "With one teacher, all of a child's sentences but contact and noise come from a single grammar."
        ),
    )
    children: Annotated[
        int,
        Range(2, 10**7, whole=True, scale="log", usual=(10, 100_000)),
        Flag.ADVANCED,
        Flag.SAMPLING,
        Overridden(_without_estimate, hidden=True),
    ] = Field(
        1000,
        title="Children simulated",
        description=(
            "Where a learner has no exact form, an infinite generation is estimated from this many children."
        ),
    )


class Community(Section):
    start: Annotated[
        Mix,
        Role.START,
        Flag.ADVANCED,
        Called("{0} starts with"),
        Entries("Starting share of {1} in {0}"),
        Blank("as the population does"),
    ] = None
    # By default it hears itself alone.
    hears: Annotated[
        Mapping[CommunityName, Amount], Role.LAW, Called("Whom {0} hears"), Entries("How much {0} hears {1}")
    ] = Field(default_factory=dict)


class Event(Section):
    """From this generation on, a setting has a new value.

    The generation's children are the first to feel it.
    """

    generation: Annotated[int, GENERATIONS, Called("Generation of the event “{0}”")]
    path: SettingPath
    value: Annotated[Any, Flag.VALUE_OF_PATH, Called("Value of the event “{0}”")]
