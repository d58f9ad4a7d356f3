"""A grammar's, parameter's or sentence's share: one notion for plots, portraits, sweeps and fits.

*Speakers* are named by a grammar's bits, or by a mask for everyone whose grammar matches it.
"""

import numpy as np

from model import limits
from model.arrays import Floats
from model.input import sources
from model.space import Space
from model.study import Study


def with_value(space: Space, parameter: int, value: int) -> str:
    return "*" * parameter + str(value) + "*" * (space.width - parameter - 1)


def label(space: Space, speakers: str) -> str:
    if "*" not in speakers:
        return space.label(space.grammar(speakers))
    fixed = [f"{name} = {bit}" for name, bit in zip(space.parameters, speakers, strict=True) if bit != "*"]
    return ", ".join(fixed) or "everyone"


def parameter_shares(space: Space, shares: Floats) -> Floats:
    """The share of people with each parameter at 1: (..., parameters)."""
    return np.asarray(shares @ (space.settings[:, None] >> np.arange(space.width)[::-1] & 1).astype(float))


def sentence_shares(study: Study, shares: Floats, heard: bool = False) -> Floats:
    """Each sentence's frequency in the speech of populations (k, grammars), or in what their children hear.

    A population that says nothing gets NaN.
    """
    limits.require(len(shares) * len(study.space.sentences), limits.RESULT, "frequencies in one result")
    voices = sources(study.space, study.input)
    audible = shares @ voices.speaking > 0
    frequencies = np.full((len(shares), len(study.space.sentences)), np.nan)
    if heard:
        frequencies[audible] = voices.heard(voices.mix(shares[audible]))
    else:
        frequencies[audible] = voices.speakers(shares[audible]) @ voices.speech
    return frequencies
