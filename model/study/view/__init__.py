"""How a study asks to be shown. Nothing here changes a result."""

from typing import Annotated, Literal

from pydantic import StrictStr

from model.settings import Section
from model.settings.traits import Called, SentenceText, SpeakersName, SweepName
from model.study.view.child import CompareView, LearnerView, Success
from model.study.view.drift import DriftView
from model.study.view.ends import BasinView, PortraitView
from model.study.view.generation import GenerationView
from model.study.view.observable import Observable, last_value
from model.study.view.presentation import PresentationView
from model.study.view.scenarios import ScenariosView
from model.study.view.trajectory import TrajectoryOptions
from model.study.view.what_if import WhatIfView

__all__ = [
    "CURSOR",
    "BasinView",
    "CompareView",
    "LearnerView",
    "Observable",
    "PortraitView",
    "Success",
    "TrajectoryOptions",
    "View",
    "ViewName",
    "last_value",
]

CURSOR = "view.learner.generation"  # where the time cursor is saved

ViewName = Literal[
    "contrast", "triggers",
    "life", "graph", "matrix", "curves", "flow", "learnability", "advantages", "children", "rivals",
    "trajectory", "portrait", "generation", "mislearning", "ends", "equilibria", "basins", "map",
    "spread", "fixation",
    "scenarios", "sweep", "effects", "theories", "goal",
    "data", "link", "fit", "residuals", "comparison", "drift",
]  # fmt: skip


class View(Section):
    tab: Literal[ViewName, "learner", "history", "compare"] = "trajectory"
    beside: ViewName | None = None  # a second view, shown next to that one
    sweep: SweepName | None = None  # the one on show; by default, the first
    spread: SpeakersName | None = None  # whose share the picture of communities shows
    # Those whose neighbouring theories are tried; by default, all.
    amend: Annotated[tuple[SentenceText, ...], Called("Amended in other theories")] = ()
    history: Literal["data", "fit", "residuals", "comparison", "goal"] = "data"
    learner: LearnerView = LearnerView()
    basins: BasinView = BasinView()
    compare: CompareView = CompareView()
    trajectory: TrajectoryOptions = TrajectoryOptions()
    portrait: PortraitView = PortraitView()
    generation: GenerationView = GenerationView()
    scenarios: ScenariosView = ScenariosView()
    what_if: WhatIfView = WhatIfView()
    drift: DriftView = DriftView()
    presentation: PresentationView = PresentationView()
    # Text that was typed in place of the space's rules, and is faulty or not yet applied.
    unfinished_rules: StrictStr | None = None

    def named(self, name: str | None = None) -> str:
        """The view that a name stands for, by default `tab`.

        `learner`, `history` and `compare` each stand for whichever view their own option chooses.
        """
        name = name or self.tab
        chosen = {"learner": self.learner.show, "history": self.history, "compare": self.compare.show}
        return chosen.get(name, name)
