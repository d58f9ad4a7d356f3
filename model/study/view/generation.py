"""The options of the views of one generation: One generation, Who mislearns and Advantages."""

from typing import Annotated, Literal

from pydantic import Field, StrictStr

from model.settings import Range, Section
from model.settings.traits import GrammarName, Refers, labels


class GenerationView(Section):
    # Whose generation it is. By default, or if that one is no longer there, the mean of them all.
    community: Annotated[StrictStr, Refers("community", checked=False)] | None = None
    history: Annotated[int, Range(1, 100_000, whole=True, usual=(1, 100))] | None = None

    # Whose mislearning is explained: children who hear only this grammar, or else the generation's own.
    hears: GrammarName | None = None
    into: GrammarName | None = None  # by default, the grammar that most of them mislearn into

    advantages: Annotated[Literal["curves", "matrix"], labels("Matrix and curves", "Matrix alone")] = Field(
        "curves", title="Show", description="An exported figure has the curves, or else the matrix."
    )
    # The pair whose advantages are explained; by default, the two that lead the run.
    holder: GrammarName | None = None
    rival: GrammarName | None = None
