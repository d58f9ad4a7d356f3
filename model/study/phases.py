"""A study's settings as its events change them, and which of its settings are left without effect."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from model.errors import StudyError, spell
from model.settings.traits import CHANGEABLE, Displaces, Overridden
from model.study.changes import changed
from model.study.kinds import KIND, carried_over
from model.study.paths import Path, Setting, find, keys_of
from model.study.schema import Study
from model.study.society import Event
from model.work import cached


def phases(study: Study) -> Mapping[int, Study]:
    """The settings in force from each generation at which they change, starting with 0."""
    return _phases(study) if study.events else {0: study}


@cached(2)
def _phases(study: Study) -> Mapping[int, Study]:
    current = study.model_copy(update={"events": {}})
    found = {0: current}
    for name in _in_order(study):
        event = study.events[name]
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


def replacing_event(study: Study, path: Path, generation: int = 0, after: str | None = None) -> str | None:
    """The name of an event that has given this setting another value by this generation, if any has.

    With `after`, only the events that follow that one count.
    """
    own = find(study, path) if study.events else None
    if own is None or not own.roles <= CHANGEABLE:
        return None
    names = _in_order(study)
    for name in names if after is None else names[names.index(after) + 1 :]:
        event = study.events[name]
        if event.generation <= generation and any(own.keys[: len(k)] == k for k in _replaced(study, event)):
            return name
    return None


def _in_order(study: Study) -> list[str]:
    return sorted(study.events, key=lambda name: study.events[name].generation)


def _replaced(study: Study, event: Event) -> list[tuple[str, ...]]:
    """The keys of whatever settings this event replaces."""
    target = find(study, event.path)
    if target is None:
        return []
    if target.is_share and study.space.size == 2:  # the other share is what remains
        return [target.keys[:-1]]
    displaces = target.declaration.trait(Displaces)
    beside = set(displaces.keys if displaces else ())
    if target.keys == KIND:
        own = study.learner.model_dump()
        with suppress(StudyError):  # the run says what is wrong
            beside = own.keys() - carried_over(study, own, event.value).keys()
    return [target.keys, *((*target.keys[:-1], key) for key in beside)]


def overridden(study: Study, path: Path) -> str | None:
    """A sentence on what leaves a setting without effect throughout the run, or None if nothing does."""
    try:
        stages = phases(study)
    except StudyError:  # the run says what is wrong
        return None
    keys, giver = keys_of(path), None
    if keys[0] == "events" and keys[2:3] == ("value",) and keys[1] in study.events:
        giver, own_event = keys[1], study.events[keys[1]]
        keys = (*keys_of(own_event.path), *keys[3:])
        stages = {first: settings for first, settings in stages.items() if first >= own_event.generation}
    reasons = []
    for generation, settings in stages.items():
        if event := replacing_event(study, keys, generation, giver):
            reasons.append(f"Set by the event “{event}”, from generation {study.events[event].generation}.")
        elif (own := find(settings, keys)) and (reason := _by_other_settings(own)):
            reasons.append(reason)
        else:
            return None
    return reasons[0]


def overridden_throughout(study: Study, path: Path, varied: Iterable[Path]) -> str | None:
    """The same, unless varying other settings gives it an effect, as a number of sentences does the rate."""
    reason = overridden(study, path)
    for other in varied if reason else ():
        setting = find(study, other) if keys_of(other)[0] == keys_of(path)[0] else None
        if setting and setting.range:
            with suppress(StudyError):
                if not overridden(changed(study, [(other, setting.range.usual_ends[1])]), path):
                    return None
    return reason


def _by_other_settings(own: Setting) -> str | None:
    for level in own.levels[-2:] if own.declaration.info is None else own.levels[-1:]:
        if rule := level.declaration.trait(Overridden):
            return rule.reason(own.study, own.keys)
    return None


def refuse_replaced(study: Study, path: Path, generation: int = 0) -> None:
    """Varying a setting that an event has replaced by then would pass for a finding of no effect."""
    if name := replacing_event(study, path, generation):
        keys, target = keys_of(path), keys_of(study.events[name].path)
        advice = f"vary {spell(('events', name, 'value', *keys[len(target) :]))} instead"
        if target == KIND and keys != KIND:
            advice = "give the new learner this setting in a second event, and vary that event's value"
        cause = (
            f"the event “{name}” sets it from generation {study.events[name].generation}, so it has no effect"
        )
        raise StudyError(f"{cause}{' on the equilibria' if generation else ''}; {advice}", keys)
