"""A grammar's, parameter's or sentence's share: one notion for plots, portraits, sweeps and fits.

*Speakers* are named by a grammar's key, or by a mask or condition for everyone whose grammar meets it.
"""

import numpy as np

from model import limits
from model.arrays import Floats
from model.errors import first_few
from model.population import Run
from model.population.step import contact_matrix
from model.space import Space, digits
from model.study import Study
from model.study.phases import in_force, phases
from model.study.view import Observable

_AT_ONCE = 2**22  # numbers


def heading(space: Space, speakers: str) -> str:
    """Speakers as a table names them, which scripts rely on. `Space.describe` is for people."""
    if space.is_grammar(speakers):
        return space.heading(space.grammar(speakers))
    if space.grammars.are_switches and digits.looks_like_bits(speakers):
        row = zip(space.parameter_names, digits.read(speakers, space.grammars.counts), strict=True)
        return ", ".join(f"{name} = {value}" for name, value in row if value != digits.ANY) or "everyone"
    if found := space.value_of(speakers):
        return value_heading(space, *found)
    return speakers


def value_heading(space: Space, parameter: int, value: int) -> str:
    """One value as a table names it: `V2 = 1` or `order = SVO`."""
    own = space.parameters[parameter]
    return f"{own.name} = {value if own.is_switch else own.values[value]}"


def shown_values(space: Space) -> list[tuple[int, int]]:
    """The parameters and values whose shares say it all: a switch's 1, and each value of any other."""
    return [
        (p, value)
        for p, parameter in enumerate(space.parameters)
        for value in ([1] if parameter.is_switch else range(parameter.count))
    ]


def parameter_shares(space: Space, shares: Floats) -> Floats:
    """The share of people with each of the `shown_values`: (..., grammars) -> (..., values).

    As in a condition, those to whom a parameter does not apply have its first value.
    """
    parameters, values = np.array(shown_values(space)).T
    limits.afford(limits.Cost(space.size * len(values)), {"grammars": space.size, "values": len(values)})
    return np.asarray(shares @ (space.values[:, parameters] == values).astype(float, order="C"))


def sentence_shares(study: Study, shares: Floats, heard: bool = False, first: int = 0) -> Floats:
    """Each sentence's frequency in speech, or in what children hear: (generations, ..., grammars) -> (...,
    sentences).

    The generations run from `first`, each under the settings then in force. A population that says nothing
    gets NaN.
    """
    count = len(study.space.sentences)
    frequencies = np.full((*shares.shape[:-1], count), np.nan)
    settings = phases(study)
    begins = [max(generation - first, 0) for generation in settings]
    for own, begin, end in zip(settings.values(), begins, [*begins[1:], len(shares)], strict=True):
        voices, some = own.sources(), shares[begin:end]
        audible = some @ voices.speaking > 0
        speakers = voices.speakers(some[audible])
        frequencies[begin:end][audible] = (
            voices.frequencies(voices.mix(speakers)) if heard else voices.said(speakers)
        )
    return frequencies


def run_sentences(run: Run, heard: bool = False, community: int | None = None) -> Floats:
    """Each sentence's share of what is said or heard, in one community or all: (generations, sentences)."""
    assert run.detail is not None
    generations, count = len(run.shares), len(run.study.space.sentences)
    factors = {"generations": generations, "sentences": count}
    limits.afford(limits.Cost(2 * run.detail.size + 3 * generations * count), factors)
    frequencies = np.empty((generations, count))
    for some in _stretches(run):
        frequencies[some] = sentences_during(run, some, heard, community)
    return frequencies


def sentences_during(run: Run, some: slice, heard: bool = False, community: int | None = None) -> Floats:
    """Each sentence's share of what is said or heard in some generations: (those, sentences)."""
    assert run.detail is not None
    study = run.study
    frequencies = sentence_shares(study, run.detail[some].mean(axis=1), heard, some.start)
    if heard and study.communities:
        for t, each in enumerate(frequencies, some.start):
            each[:] = contact_matrix(in_force(study, t) if study.events else study) @ each
    return frequencies.mean(axis=1) if community is None else frequencies[:, community]


def _stretches(run: Run) -> list[slice]:
    """The generations, few enough at a time that working copies stay small."""
    study = run.study
    width = study.community_count * max(study.space.size, len(study.space.sentences))
    length = max(1, _AT_ONCE // width)
    return [slice(first, first + length) for first in range(0, len(run.shares), length)]


def measured(run: Run, observable: Observable) -> Floats:
    """One observable in each generation of a run; NaN where none of its sentences is ever said."""
    if observable.speakers:
        return measured_during(run, observable, slice(0, None))
    return np.concatenate([measured_during(run, observable, some) for some in _stretches(run)])


def measured_during(run: Run, observable: Observable, some: slice) -> Floats:
    """One observable in some generations of a run; NaN where none of its sentences is said."""
    space = run.study.space
    if observable.speakers:
        return np.asarray(run.shares[some] @ space.matching(observable.speakers))
    counted = [space.sentence(text) for text in observable.sentences]
    among = [space.sentence(text) for text in observable.among]
    said = sentences_during(run, some)
    with np.errstate(invalid="ignore"):
        return np.asarray(said[:, counted].sum(axis=1) / (said[:, among].sum(axis=1) if among else 1))


def described(space: Space, observable: Observable) -> str:
    if observable.speakers:
        return f"speakers with {space.describe(observable.speakers)}"

    def listed(texts: tuple[str, ...]) -> str:
        return first_few([f"“{text}”" for text in texts[:3]], len(texts))

    return f"{listed(observable.sentences)} among {listed(observable.among) or 'all sentences'}"
