"""Finding grammars by what is typed."""

from contextlib import suppress

import numpy as np

from langchange_gui.reports.words import titles
from model.arrays import Bools
from model.errors import StudyError
from model.space import Space


def found_grammars(space: Space, typed: str) -> Bools:
    """Those that meet a condition or mask, or else those with these words in their name, gloss or bits."""
    wanted = _folded(typed.strip())
    if not wanted:
        return np.ones(space.size, dtype=bool)
    with suppress(StudyError):  # first, since the word V2 is in the titles of those without it too
        return space.grammars.meeting(typed)
    texts = titles(space)
    if space.grammars.are_switches:
        texts = [f"{title} {key}" for title, key in zip(texts, space.keys, strict=True)]
    found = np.array([wanted in _folded(text) for text in texts])
    with suppress(StudyError):  # such as a published number
        found[space.grammar(typed.strip())] = True
    return found


def _folded(text: str) -> str:
    return text.casefold().replace("−", "-")
