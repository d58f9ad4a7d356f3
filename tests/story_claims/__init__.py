"""Reads a story's printed words, and holds each claim against numbers found without the story's code.

Those come from whole runs of altered studies, and from plain sets of sentences. A clause whose wording no
pattern here knows is a failure, so no claim goes unchecked.
"""

from tests.story_claims import ends, happened, lessons, reasons  # noqa: F401
from tests.story_claims.checker import Checker, run_of

__all__ = ["Checker", "run_of"]
