"""The options of presentation mode."""

from typing import Annotated

from pydantic import Field

from model.settings import Section
from model.settings.traits import Called, SettingPath

MOST_SLIDERS = 6


class PresentationView(Section):
    # By default, a few that suit the study.
    sliders: Annotated[tuple[SettingPath, ...], Called("Sliders in the presentation")] = Field(
        (), max_length=MOST_SLIDERS
    )
