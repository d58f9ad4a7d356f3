"""The settings that have a slider in a presentation."""

from collections.abc import Iterator
from itertools import islice

from model import Study, StudyError, setting, with_setting
from model.errors import spell
from model.study.paths import Setting, describe, keys_of
from model.study.phases import overridden

_USUAL = 3  # sliders, when none has been chosen
Keys = tuple[str, ...]


def can_slide(study: Study, keys: Keys) -> bool:
    """Whether the study has this setting, as a number and not as a formula."""
    try:
        value, limits = setting(study, keys), describe(study, keys).range
    except StudyError:
        return False
    return limits is not None and (not isinstance(value, str) or value == limits.word)


def presented(study: Study) -> list[Setting]:
    """Those that were chosen, and that the study has with its present learner; or else the usual few."""
    chosen = [keys for keys in map(keys_of, study.view.presentation.sliders) if can_slide(study, keys)]
    usual = (keys for keys in _candidates(study) if overridden(study, keys) is None)
    return [describe(study, keys) for keys in chosen or islice(usual, _USUAL)]


def _candidates(study: Study) -> Iterator[Keys]:
    """What the study is most likely to be about, and then what any study can vary."""
    given, start = study.input, study.population.start or {}
    for name in list(study.rates)[:2]:
        yield "rates", name
    if study.learner.examples != "limit":
        yield "learner", "examples"
    if given.overlap and (given.overlap.a, given.overlap.b) == (None, None):
        yield "input", "overlap", "share"
    elif given.overlap:
        yield from (("input", "overlap", key) for key in "ab" if getattr(given.overlap, key) is not None)
    if given.contact.share:
        yield "input", "contact", "share"
    speaking = sorted((key for key in start if start[key]), key=start.__getitem__, reverse=True)
    if len(speaking) > 1:
        yield "population", "start", speaking[1]  # the innovators
    elif study.space.size == 2:
        yield "population", "start", study.space.key(1)
    yield "input", "noise"
    if not given.contact.share:
        yield "input", "contact", "share"


def with_presented(study: Study, keys: Keys, wanted: bool) -> Study:
    """With this setting's slider added to those that a presentation now has, or taken from them."""
    others = [each.path for each in presented(study) if each.keys != keys]
    return with_setting(study, "view.presentation.sliders", [*others, spell(keys)] if wanted else others)
