"""The options of the trajectory."""

from typing import Annotated, Literal

from pydantic import Field

from model.settings import Range, Section
from model.settings.traits import labels
from model.study.view.observable import AnyCommunity, Observable


class TrajectoryOptions(Section):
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
    histories: Annotated[int, Range(0, 50, whole=True)] = Field(
        5, title="Single histories", description="How many of a finite population's histories are drawn."
    )
    shown: tuple[Observable, ...] = ()  # even if not among the leading few
    hidden: tuple[Observable, ...] = ()
