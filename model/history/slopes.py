"""Whether observations can give a logistic slope at all."""

from enum import Enum

import numpy as np

from model.history.observations import Observations


class Course(Enum):
    """What a context's share does over time. The value of each that has no slope says why."""

    GRADUAL = ""
    ONE_DATE = "it has only one date"
    NEVER = "its share is always 0%"
    ALWAYS = "its share is always 100%"
    JUMPS_UP = "it jumps from none to all, and the steeper a curve is the better it fits"
    JUMPS_DOWN = "it jumps from all to none, and the steeper a curve is the better it fits"

    @property
    def depends_on_slope(self) -> bool:
        """Whether one slope fits better than another, so that a slope adds to the design's rank."""
        return self in (Course.GRADUAL, Course.JUMPS_UP, Course.JUMPS_DOWN)


def course_of(data: Observations) -> Course:
    """The course of one context's rows. A jump is separation, complete or with one mixed date."""
    with_some = data.years[data.shares > 0]
    without_all = data.years[data.shares < 1]
    if not len(with_some):
        return Course.NEVER
    if not len(without_all):
        return Course.ALWAYS
    if np.ptp(data.years) == 0:
        return Course.ONE_DATE
    if without_all.max() <= with_some.min():
        return Course.JUMPS_UP
    if with_some.max() <= without_all.min():
        return Course.JUMPS_DOWN
    return Course.GRADUAL
