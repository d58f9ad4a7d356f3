"""The options of the trajectory."""

from typing import Annotated, Literal

from pydantic import Field

from model.settings import Section
from model.settings.traits import (
    labels,
)
from model.study.view.observable import AnyCommunity, Observable


class TrajectoryView(Section):
    by: Annotated[
        Literal["grammar", "parameter", "sentence", "heard"],
        labels("Grammars", "Parameter values", "Sentences spoken", "Sentences heard"),
    ] = Field(
        "grammar",
        title="Show",
        description="What each curve follows. Sentences heard include contact and noise.",
    )
    style: Annotated[Literal["lines", "stacked"], labels("Lines", "Stacked")] = Field("lines", title="as")
    community: AnyCommunity | None = None  # by default, the mean of them all
    shown: tuple[Observable, ...] = ()  # even if not among the leading few
    hidden: tuple[Observable, ...] = ()
