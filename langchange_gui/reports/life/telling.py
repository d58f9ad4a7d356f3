"""What is told of a life. Children who hold one grammar, hold weights or count each have their own way."""

from abc import ABC, abstractmethod

import numpy as np

from langchange_gui.charts import Axis, Mark
from langchange_gui.reports.report import Table
from model import Study
from model.analyses.life import Life
from model.arrays import Floats

CURVES = 6


class Telling(ABC):
    """A step is a moment's position in the life, from 1. Step 0 is birth."""

    turn = "change"  # what happens at each of the `turns`
    turns: list[int]  # the steps that are worth skipping to
    y: Axis

    def __init__(self, study: Study, life: Life, end: int | None) -> None:
        self.study, self.space, self.life, self.end = study, study.space, life, end
        self.ages = life.ages.astype(float)

    @property
    def eventful_age(self) -> float:
        """After this many sentences there is nothing more to see."""
        return float(self.ages[-1])

    @abstractmethod
    def marks(self) -> list[Mark]:
        """The whole life."""

    @abstractmethod
    def heights(self, step: int) -> Floats:
        """Where the marks stand at a step."""

    @abstractmethod
    def table(self, for_reading: bool) -> Table:
        """A row for each moment."""

    @abstractmethod
    def response(self, step: int) -> str:
        """What the child makes of a step's sentence."""

    @abstractmethod
    def course(self) -> str:
        """The whole life in a sentence."""


def leading(scores: Floats, *wanted: int | None) -> list[int]:
    """The few positions with the highest scores, and any that are wanted, in order."""
    first = [each for each in wanted if each is not None]
    ranked = dict.fromkeys([*first, *np.argsort(-scores, kind="stable")[:CURVES].tolist()])
    return sorted(list(ranked)[:CURVES])
