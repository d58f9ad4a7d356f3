"""Putting one part of a study back as it was earlier, whatever has been renamed or reordered since."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, repeat
from typing import NamedTuple

from model.settings import WEIGHT
from model.space import formulas
from model.space.reshaping import correspondence
from model.study import edits
from model.study.changes import changed
from model.study.renaming import Gone, Renaming, recording_drops, renamed
from model.study.schema import Study
from model.study.versions import renaming_between

_POPULATION = ("population", "seed", "communities", "events")


class Restorable(NamedTuple):
    """A part of a study. Each function takes the study and then its earlier version."""

    differs: Callable[[Study, Study], bool]
    restored: Callable[[Study, Study], Study]


def _renamed_since(names: Sequence[str], earlier: Sequence[str]) -> dict[str, str | None]:
    """What each name was earlier, where that is another. None for one that is new."""
    places = correspondence(names, earlier)
    was = {name: None if place is None else earlier[place] for name, place in zip(names, places, strict=True)}
    return {name: old for name, old in was.items() if name != old}


def _renaming(study: Study, earlier: Study) -> Renaming:
    """From the earlier study's terms to the present ones. Its communities and events stay its own."""
    names = _renamed_since(list(earlier.rates), list(study.rates))
    texts = {old: new or repr(earlier.rates[old]) for old, new in names.items()}

    def formula(text: str) -> str:
        if names.keys().isdisjoint(formulas.names(text, earlier.rates)):
            return text
        return formulas.substituted(text, earlier.rates, texts)

    return replace(renaming_between(earlier, study), formula=formula, community=str, event=str)


def _earlier_sections(study: Study, earlier: Study, sections: Sequence[str]) -> dict[str, object]:
    """In the present study's terms, less whatever refers to something that has gone."""
    if study.space is not earlier.space or study.rates.keys() != earlier.rates.keys():
        with recording_drops():  # those losses were agreed to when they happened
            earlier = renamed(earlier, _renaming(study, earlier), sections)
    return {name: getattr(earlier, name) for name in sections}


def _sections_differ(study: Study, earlier: Study, *sections: str) -> bool:
    earlier_sections = _earlier_sections(study, earlier, sections)
    return any(getattr(study, name) != value for name, value in earlier_sections.items())


def _with_sections(study: Study, earlier: Study, *sections: str) -> Study:
    return changed(study, _earlier_sections(study, earlier, sections).items())


def _with_population(study: Study, earlier: Study) -> Study:
    for section in ("events", "communities"):
        names = _renamed_since(list(getattr(study, section)), list(getattr(earlier, section)))
        study = edits.rename_entries(study, section, names)
    return _with_sections(study, earlier, *_POPULATION)


def _earlier_weights(study: Study, earlier: Study) -> Mapping[int, formulas.Weight]:
    """By their present positions, those of the sentences whose weight has changed."""
    space, found = study.space, {}
    if space.sentences == earlier.space.sentences and study.rates.keys() == earlier.rates.keys():
        return {}
    renaming = _renaming(study, earlier)
    for sentence, in_its_place in zip(
        earlier.space.sentences, chain(space.sentences, repeat(None)), strict=False
    ):
        weight = sentence.weight
        if sentence is in_its_place and not isinstance(weight, str):
            continue
        if isinstance(weight, str):
            weight = WEIGHT.check(renaming.formula(weight))
        try:
            s = space.sentence_at[renaming.sentence(sentence.text)]
        except Gone:
            continue
        if space.sentences[s].weight != weight:
            found[s] = weight
    return found


def _distribution_differs(study: Study, earlier: Study) -> bool:
    return _sections_differ(study, earlier, "input") or bool(_earlier_weights(study, earlier))


def _with_distribution(study: Study, earlier: Study) -> Study:
    sentences, weights = study.space.sentences, _earlier_weights(study, earlier)
    if weights:
        study = edits.change_sentences(study, {s: sentences[s]._replace(weight=weights[s]) for s in weights})
    return _with_sections(study, earlier, "input")


def _earlier_rates(study: Study, earlier: Study) -> dict[str, float]:
    """The values of the rates that both have, under their present names."""
    names = _renamed_since(list(study.rates), list(earlier.rates))
    was = {name: names.get(name, name) for name in study.rates}
    return {name: earlier.rates[old] for name, old in was.items() if old is not None}


def _rates_differ(study: Study, earlier: Study) -> bool:
    return any(study.rates[name] != value for name, value in _earlier_rates(study, earlier).items())


def _with_rates(study: Study, earlier: Study) -> Study:
    return study.replaced({"rates": {**study.rates, **_earlier_rates(study, earlier)}})


LEARNER = Restorable(
    lambda study, earlier: _sections_differ(study, earlier, "learner"),
    lambda study, earlier: _with_sections(study, earlier, "learner"),
)
POPULATION = Restorable(
    lambda study, earlier: _sections_differ(study, earlier, *_POPULATION), _with_population
)
DISTRIBUTION = Restorable(_distribution_differs, _with_distribution)
RATES = Restorable(_rates_differ, _with_rates)  # their values: which rates there are is part of the theory
