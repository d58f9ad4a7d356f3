"""A study's settings as its events change them, and which of its settings are left without effect."""

from collections.abc import Mapping

from model.errors import StudyError, spell
from model.settings.traits import CHANGEABLE, Displaces, Overridden
from model.study.changes import changed
from model.study.paths import Path, Setting, find, keys_of
from model.study.schema import Study
from model.work import cached


def phases(study: Study) -> Mapping[int, Study]:
    """The settings in force from each generation at which they change, starting with 0."""
    return _phases(study) if study.events else {0: study}


@cached(2)
def _phases(study: Study) -> Mapping[int, Study]:
    current = study.model_copy(update={"events": {}})
    found = {0: current}
    for name, event in sorted(study.events.items(), key=lambda entry: entry[1].generation):
        try:
            found[event.generation] = current = changed(current, [(event.path, event.value)])
        except StudyError as error:
            raise StudyError(str(error), ("events", name)) from None
    return found


def in_force(study: Study, generation: int) -> Study:
    """The settings under which this generation's children learn."""
    return [settings for first, settings in phases(study).items() if first <= generation][-1]


def settled_laws(study: Study) -> Study:
    """An infinite population under the settings at the end of the run, for questions about the long term."""
    last = in_force(study, study.population.generations)
    return last.model_copy(update={"population": last.population.model_copy(update={"size": "infinite"})})


def replacing_event(study: Study, path: Path, generation: int = 0) -> str | None:
    """The name of an event that has given this setting another value by this generation, if any has."""
    own = find(study, path)
    if own is None or not own.roles <= CHANGEABLE:
        return None
    for name, event in study.events.items():
        if event.generation <= generation and any(
            own.keys[: len(k)] == k for k in _replaced(study, event.path)
        ):
            return name
    return None


def _replaced(study: Study, path: str) -> list[tuple[str, ...]]:
    """The keys of whatever setting this path replaces."""
    target = find(study, path)
    if target is None:
        return []
    displaces = target.declaration.trait(Displaces)
    return [target.keys, *((*target.keys[:-1], key) for key in (displaces.keys if displaces else ()))]


def overridden(study: Study, path: Path) -> str | None:
    """A sentence on what leaves a setting without effect throughout the run, or None if nothing does."""
    try:
        stages = phases(study)
    except StudyError:  # the run says what is wrong
        return None
    reasons = []
    for generation, settings in stages.items():
        if event := replacing_event(study, path, generation):
            reasons.append(f"Set by the event “{event}”, from generation {generation}.")
        elif (own := find(settings, path)) and (reason := _by_other_settings(own)):
            reasons.append(reason)
        else:
            return None
    return reasons[0]


def _by_other_settings(own: Setting) -> str | None:
    for level in own.levels[-2:] if own.declaration.info is None else own.levels[-1:]:
        if rule := level.declaration.trait(Overridden):
            return rule.reason(own.study, own.keys)
    return None


def refuse_replaced(study: Study, path: Path) -> None:
    """Varying a setting that an event replaces from the start would pass for a finding of no effect."""
    if name := replacing_event(study, path):
        rest = keys_of(path)[len(keys_of(study.events[name].path)) :]
        instead = spell(("events", name, "value", *rest))
        cause = f"the event “{name}” sets it from generation 0, so it has no effect; vary {instead} instead"
        raise StudyError(cause, keys_of(path))
