"""Where a study's own run goes if it is continued under its final settings."""

from model.analyses.ends.continuation import ending
from model.analyses.ends.result import NEAR, Ending

__all__ = ["NEAR", "Ending", "ending"]
