"""The sections that describe the population: its size, its communities, and what happens to it."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator

from model import limits
from model.errors import StudyError, at
from model.settings import ADVANCED, Amount, Mix, Range, Refers, Renaming, Section
from model.study.references import SettingPath, keys_of, renamed_value

GENERATIONS = Range(0, limits.GENERATIONS, whole=True, scale="log", usual=(1, 1000))
SIZE = Range(1, 10**12, whole=True, scale="log", usual=(2, 100_000), word="infinite", word_label="Infinite")
MOST_COMMUNITIES = 200


class Population(Section):
    start: Mix = Field(None, title="Starts as", description="Who speaks what in generation 0.")
    generations: Annotated[int, GENERATIONS] = Field(
        30, title="Generations", description="How many generations to follow."
    )
    size: Annotated[int | Literal["infinite"], SIZE] = Field(
        "infinite",
        title="People in a community",
        description=(
            "In a finite population each generation is a sample of this many children, so shares drift "
            "by chance."
        ),
        json_schema_extra=ADVANCED,
    )
    replicates: Annotated[int, Range(1, 100_000, whole=True, scale="log", usual=(1, 2000))] = Field(
        100,
        title="Histories in the ensemble",
        description="How many times a finite population's history is run.",
    )
    fixed_at: Annotated[float, Range(0.5, 1, scale="percent")] = Field(
        1.0, title="Fixed at", description="A grammar counts as fixed once its share first reaches this."
    )
    learns_from: Literal["community", "teacher"] = Field(
        "community",
        title="A child learns from",
        description=(
            "With one teacher, all of a child's sentences but contact and noise come from a single grammar."
        ),
        json_schema_extra={"labels": ["the whole community", "one teacher"]},
    )
    children: Annotated[int, Range(2, 10**7, whole=True, scale="log", usual=(10, 100_000))] = Field(
        1000,
        title="Children simulated",
        description=(
            "Where a learner has no exact form, an infinite generation is estimated from this many children."
        ),
    )


def _rename_hears(hears: dict[str, float], renaming: Renaming) -> dict[str, float]:
    return {name: same[0] for name, same in renaming.keys(hears, renaming.community).items()}


class Community(Section):
    start: Mix = Field(None, title="Starts as", description="By default, as the population does.")
    hears: Annotated[dict[str, Amount], Refers(_rename_hears)] = Field(
        default_factory=dict
    )  # by default, itself alone


class Event(Section):
    """From this generation on, a setting has a new value.

    The generation's children are the first to feel it.
    """

    generation: Annotated[int, GENERATIONS]
    path: SettingPath
    value: Any

    @field_validator("path")
    @classmethod
    def _may_change(cls, path: str) -> str:
        match keys_of(path):
            case ("learner" | "input", *_) | ("population", "learns_from" | "size"):
                return path
            case ("space", "sentences", _, "weight") | ("communities", _, "hears", *_):
                return path
        raise StudyError(
            "an event can change the learner, the input, a sentence's weight, the size, or who hears whom"
        )

    def renamed(self, renaming: Renaming, only: Collection[str] | None = None) -> Self:
        with at("value"):
            value = renamed_value(keys_of(self.path), self.value, renaming)
        return super().renamed(renaming).model_copy(update={"value": value})
