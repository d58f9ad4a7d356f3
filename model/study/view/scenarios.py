"""The options of the view of scenarios."""

from typing import Annotated

from model.settings import Section
from model.settings.traits import Called, ScenarioName
from model.study.view.observable import Observable


class ScenariosView(Section):
    hidden: tuple[ScenarioName, ...] = ()  # those that no plot draws
    # By default what a goal or the data observe, or else the main change.
    observe: Annotated[Observable, Called("What scenarios are compared by")] = Observable()
