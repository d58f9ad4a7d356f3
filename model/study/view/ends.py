"""The options of the views of where populations go."""

from typing import Annotated, Literal

from pydantic import Field

from model.settings import Range, Section
from model.settings.traits import (
    Assumed,
    SpeakersName,
    labels,
)
from model.space import Space


class PortraitView(Section):
    shape: Annotated[Literal["plane", "triangle"], labels("Two axes", "Triangle")] = Field(
        "plane", title="Shape"
    )
    x: Annotated[SpeakersName | None, Assumed(lambda study: study.view.portrait.groups(study.space)[0])] = (
        None
    )
    y: Annotated[SpeakersName | None, Assumed(lambda study: study.view.portrait.groups(study.space)[1])] = (
        None
    )
    z: SpeakersName | None = None  # the triangle's third group; by default everyone else
    spread: Annotated[
        Literal["grid", "random", "pure"], labels("On a grid", "Random mixes", "One grammar each")
    ] = Field("grid", title="Starts", description="The starting populations that are drawn in grey.")
    starts: Annotated[int, Range(0, 2000, whole=True, usual=(0, 200))] = Field(
        36, title="How many", description="At most this many starting populations."
    )

    def groups(self, space: Space) -> tuple[str, str]:
        """The first two groups: by default the first two grammars or, in a larger space, parameters."""
        if space.size <= 8 or space.width == 1:
            usual = [space.key(g) for g in range(min(space.size, 2))]
        else:
            usual = [space.with_value(p, 1) for p in range(2)]
        x = self.x or next((group for group in usual if group != self.y), usual[0])
        return x, self.y or next((group for group in usual if group != x), usual[0])


class BasinView(Section):
    colour: Annotated[
        Literal["attractor", "leader"], labels("where it settles", "leading grammar at the end")
    ] = Field("attractor", title="Colour by")
    generations: Annotated[int, Range(1, 100_000, whole=True, scale="log", usual=(10, 10_000))] = Field(
        100, title="Generations"
    )
    cells: Annotated[int, Range(8, 1000, whole=True, scale="log", usual=(16, 400))] = Field(
        200, title="Cells across"
    )
