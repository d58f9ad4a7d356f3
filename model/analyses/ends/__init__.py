"""Where a study's own run goes if it is continued under its final settings."""

from model.analyses.ends.continuation import ending, why_inexact
from model.analyses.ends.result import NEAR, Ending

__all__ = ["NEAR", "Ending", "ending", "why_inexact"]
