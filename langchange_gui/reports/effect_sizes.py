"""Effects as changes that could happen: for a step that is small enough, and with no vanishing figures."""

from dataclasses import dataclass

import numpy as np

from model.analyses.effects.survey import Group, Kind
from model.arrays import Floats

_STEPS: dict[Kind, str] = {
    "sentences": "{}% more weight",
    "weights": "{}% more",
    "rates": "{}% of its range",
    "shares": "{} point more",
    "amounts": "{}% of its range",
}
# In percentage points of the outcome:
_SLIGHT = 1e-4  # for a whole group together
_VANISHING = 1e-8  # for one of a group
_MOST = 5.0  # beyond which a slope is no guide to a step


@dataclass(frozen=True, eq=False)
class Sizes:
    """A group's effects for one step, in percentage points. Those too small to matter are 0."""

    step: str
    points: Floats
    errors: Floats

    @property
    def matters(self) -> bool:
        return len(self.points) > 0 and abs(self.points[0]) > 0


def sizes_of(group: Group) -> Sizes:
    """The step is cut by tens, until no effect is large or would take the outcome past none or all."""
    magnitudes = np.abs(group.points)
    least = _VANISHING if np.nansum(magnitudes) >= _SLIGHT else np.inf
    points = np.where(magnitudes < least, 0.0, group.points)

    share = 100 * group.effects.share
    room = np.where(points > 0, 100 - share, share)
    # With no room at all, the setting is at its end, and the slope is that of a step back.
    room = np.where(room < _VANISHING, _MOST, np.minimum(room, _MOST))
    tens = int(np.ceil(np.log10(np.nanmax(np.abs(points) / room, initial=1))))
    step = 10.0**-tens
    return Sizes(_STEPS[group.kind].format(f"{step:.{tens}f}"), points * step, group.errors * step)
