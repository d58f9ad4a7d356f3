"""Yang's advantages and penalties: how much a grammar fails on, of another's speech or of all the input.

They depend on what is said and not on the learner, so they mean the same for every learner.
"""

from collections.abc import Sequence

import numpy as np

from model import limits
from model.analyses.mislearning import Generations
from model.arrays import Floats
from model.input import Sources


def _failures(sources: Sources, grammars: Sequence[int]) -> Floats:
    """(sources, these grammars): the share of each grammar's speech, and last of noise, that each fails on.

    Only chances are added up, so a tiny one keeps its digits and a true 0 stays 0.
    """
    classes = sources.classes
    cost = limits.Cost(2 * len(grammars) * (len(classes) + sources.count))
    limits.afford(cost, {"grammars": len(grammars), "classes of sentences": len(classes)})
    lacks = 1.0 - classes.languages.by_grammar[list(grammars)].toarray().T
    failing: Floats = np.vstack([sources.speech_by_class @ lacks, classes.shares @ lacks])
    return np.minimum(failing, 1)


def advantages(sources: Sources, grammars: Sequence[int]) -> Floats:
    """[i, j]: the share of the speech of grammars[i] that grammars[j] cannot parse. NaN if it is silent."""
    speakers = list(grammars)
    return np.where(sources.speaking[speakers, None] > 0, _failures(sources, grammars)[speakers], np.nan)


def telling_speech(sources: Sources, holder: int, rival: int) -> Floats:
    """Each sentence's part in an advantage: its share of the holder's speech, if the rival lacks it."""
    speech: Floats = sources.speech_of([holder]).toarray()[0]
    speech[sources.languages.of(rival)] = 0
    return speech


def penalties(
    generations: Generations,
    grammars: Sequence[int],
    community: str | None = None,
    history: int | None = None,
) -> Floats:
    """(generations + 1, these grammars): the share of each generation's input that each cannot parse.

    Contact, noise and events count. A grammar's fitness is 1 less its penalty. NaN where all are silent.
    """
    found = np.full((generations.last + 1, len(grammars)), np.nan)
    for stretch, sources, mixes in generations.mixes(community, history):
        found[stretch] = np.minimum(mixes @ _failures(sources, grammars), 1)
    return found
