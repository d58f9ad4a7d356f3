"""Drift or selection: whether counts by date move more steadily than chance alone would move them."""

from model.history.drift.contexts import Tested, tested_contexts
from model.history.drift.hidden import Fit, HiddenTest, hidden_test
from model.history.drift.increments import IncrementTest, increment_test
from model.history.drift.series import FEWEST_DATES, Series

__all__ = [
    "FEWEST_DATES",
    "Fit",
    "HiddenTest",
    "IncrementTest",
    "Series",
    "Tested",
    "hidden_test",
    "increment_test",
    "tested_contexts",
]
