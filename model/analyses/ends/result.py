"""What is known of where a run ends, and how it is known."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from model.analyses.equilibria import Equilibrium
from model.arrays import Floats, Ints

NEAR = 0.01  # a population this close to an end, in every share, has arrived

Kind = Literal["rest", "cycle", "restless", "too slow", "steady", "moving"]
Reason = Literal["simulated", "finite", "large"]


@dataclass(frozen=True, eq=False, kw_only=True)
class Ending:
    """A run, continued. Shares are means over any communities and histories.

    | kind | the run |
    | --- | --- |
    | rest, cycle | reaches `equilibrium`, which closes to rounding error |
    | restless | was followed exactly to `horizon`, and met neither |
    | too slow | moves by less than double precision can follow |
    | steady, moving | was only made longer, for some `reason`; that proves nothing of later times |
    """

    kind: Kind
    length: int  # the study's own last generation
    generations: Ints  # rising from 0, with every one of the study's own, and later with gaps
    path: Floats  # (generations, grammars)
    shares: Floats  # (grammars): at the end, over a cycle, or else as late as was seen
    equilibrium: Equilibrium | None = None
    arrival: int | None = None  # the generation from which the run stays NEAR its end
    invader: int | None = None  # at an unstable end, the grammar that gains most once it is upset
    stepped: int = 0  # the last generation up to which none was leapt over
    reason: Reason | None = None
    watched: int = 0  # of a longer run: the generation from which its movement is measured
    movement: float = 0.0  # the largest change since then in the share of a grammar or a parameter's value
    chance: float = 0.0  # how large a movement sampling alone could well give
    histories: Floats | None = None  # (histories, grammars) at the horizon, if there are several

    @property
    def last(self) -> Floats:
        """The shares in the study's own last generation."""
        return np.asarray(self.path[self.length])

    @property
    def horizon(self) -> int:
        """The last generation that was followed."""
        return int(self.generations[-1])

    @property
    def is_there(self) -> bool:
        """Whether the study's own last generation is already at the end."""
        return self.arrival is not None and self.arrival <= self.length
