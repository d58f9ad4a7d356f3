"""The options of the views that explain an outcome."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool

from model import limits
from model.settings import Range, Section
from model.settings.traits import Called, labels

Order = Literal["change", "lower", "raise", "fit", "refit"]


class WhatIfView(Section):
    # The one whose outcome is explained; past the end of the run, the last. By default it is the last too,
    # but What matters most takes the middle of a change that is over by then.
    generation: Annotated[
        Annotated[int, Range(0, limits.GENERATIONS, whole=True)] | None, Called("The generation explained")
    ] = None
    # Whether the default goal is meant. Otherwise Work backward proposes a goal in its place.
    default_goal: Annotated[StrictBool, Called("Whether the default goal is meant")] = False
    order: Annotated[
        Order,
        labels(
            "change the share of",
            "lower the share of",
            "raise the share of",
            "fit the data best",
            "fit best, if refitted",
        ),
    ] = Field("change", title="Which theory would")
    keep_start: StrictBool = Field(
        False,
        title="Keep the starting languages",
        description="Leave out any theory under which those who speak at the start gain or lose a sentence.",
    )
