"""The options of Drift or selection."""

from typing import Annotated, Literal

from pydantic import Field, StrictStr

from model.settings import Range, Section
from model.settings.traits import labels


class DriftView(Section):
    # The one that is drawn. By default, or if the data no longer have it, the first that can be tested.
    context: StrictStr | None = None
    scatter: Annotated[
        Literal["auto", "estimate", "none"], labels("if the data show it", "always allowed for", "ignored")
    ] = Field(
        "auto",
        title="Scatter",
        description="Texts of one date may differ more than sampling explains, which would pass for drift.",
    )
    simulations: Annotated[int, Range(100, 100_000, whole=True, scale="log", usual=(100, 10_000))] = Field(
        500, title="Simulations", description="How many drifting histories the data are compared with."
    )

    @property
    def with_scatter(self) -> bool | None:
        """None leaves it to each context's data."""
        return None if self.scatter == "auto" else self.scatter == "estimate"
