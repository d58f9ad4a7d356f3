"""A grammar's, parameter's or sentence's share: one notion for plots, portraits, sweeps and fits.

*Speakers* are named by a grammar's bits, or by a mask for everyone whose grammar matches it.
"""

import numpy as np

from model import limits
from model.arrays import Floats
from model.errors import first_few
from model.input import sources
from model.population import Run
from model.population.step import contact_matrix
from model.space import Space
from model.study import Study
from model.study.phases import in_force, phases
from model.study.view import Observable


def label(space: Space, speakers: str) -> str:
    if "*" not in speakers:
        return space.label(space.grammar(speakers))
    fixed = [f"{name} = {bit}" for name, bit in zip(space.parameters, speakers, strict=True) if bit != "*"]
    return ", ".join(fixed) or "everyone"


def parameter_shares(space: Space, shares: Floats) -> Floats:
    """The share of people with each parameter at 1: (..., parameters)."""
    return np.asarray(shares @ (space.settings[:, None] >> np.arange(space.width)[::-1] & 1).astype(float))


def sentence_shares(study: Study, shares: Floats, heard: bool = False, first: int = 0) -> Floats:
    """Each sentence's frequency in speech, or in what children hear: (generations, ..., grammars) -> (...,
    sentences).

    The generations run from `first`, each under the settings then in force. A population that says nothing
    gets NaN.
    """
    count = len(study.space.sentences)
    rows = shares.size // study.space.size
    factors = {"generations": len(shares), "communities": rows // max(len(shares), 1), "sentences": count}
    limits.afford(limits.Cost(shares.size + 4 * rows * count), factors)
    frequencies = np.full((*shares.shape[:-1], count), np.nan)
    settings = phases(study)
    begins = [max(generation - first, 0) for generation in settings]
    for own, begin, end in zip(settings.values(), begins, [*begins[1:], len(shares)], strict=True):
        voices, some = sources(own.space, own.input), shares[begin:end]
        audible = some @ voices.speaking > 0
        speakers = voices.speakers(some[audible])
        frequencies[begin:end][audible] = (
            voices.heard(voices.mix(speakers)) if heard else speakers @ voices.speech
        )
    return frequencies


def run_sentences(
    run: Run, heard: bool = False, community: int | None = None, some: slice = slice(None)
) -> Floats:
    """The same for some generations of a run, in one community or as the mean of all: (generations,
    sentences).
    """
    assert run.detail is not None
    study, first = run.study, some.start or 0
    shares = run.detail[some].mean(axis=1)
    frequencies = sentence_shares(study, shares, heard, first)
    if heard and study.communities:
        for t in range(len(shares)):
            frequencies[t] = (
                contact_matrix(in_force(study, first + t) if study.events else study) @ frequencies[t]
            )
    return (
        frequencies[:, community or 0]
        if community is not None or not study.communities
        else frequencies.mean(axis=1)
    )


def measured(run: Run, observable: Observable) -> Floats:
    """One observable in each generation of a run; NaN where none of its sentences is ever said."""
    space = run.study.space
    if observable.speakers:
        return np.asarray(run.shares @ space.matching(observable.speakers))
    said = run_sentences(run)
    counted = said[:, [space.sentence(text) for text in observable.sentences]].sum(axis=1)
    if not observable.among:
        return np.asarray(counted)
    with np.errstate(invalid="ignore"):
        return np.asarray(counted / said[:, [space.sentence(text) for text in observable.among]].sum(axis=1))


def described(space: Space, observable: Observable) -> str:
    if observable.speakers:
        return f"speakers with {label(space, observable.speakers)}"

    def listed(texts: tuple[str, ...]) -> str:
        return first_few([f"“{text}”" for text in texts[:3]], len(texts))

    return f"{listed(observable.sentences)} among {listed(observable.among) or 'all sentences'}"
