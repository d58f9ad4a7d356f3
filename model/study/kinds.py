"""Events and sweeps that give only a learner's kind, and so leave the rest of it to defaults."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from model.errors import StudyError
from model.study.changes import changed
from model.study.paths import keys_of
from model.study.schema import Study
from model.study.sweeps import Varied

# Given the settings in force and a kind: the whole learner, or None where the kind alone says enough.
Spelling = Callable[[Study, str], dict[str, Any] | None]
_KIND = ("learner", "kind")


def with_kinds_spelled_out(study: Study, whole: Spelling) -> Study:
    """Turn such events and sweeps into ones that give the whole learner. A faulty one stays as it is."""
    events, in_force = dict(study.events), study
    for name, event in sorted(events.items(), key=lambda entry: entry[1].generation):
        with suppress(StudyError):
            if keys_of(event.path) == _KIND and (learner := whole(in_force, event.value)):
                events[name] = event.model_copy(update={"path": "learner", "value": learner})
            in_force = changed(in_force, [(events[name].path, events[name].value)])
    sweeps = {
        name: sweep.model_copy(update={"vary": [_varied(study, each, whole) for each in sweep.vary]})
        for name, sweep in study.sweeps.items()
    }
    return study.model_copy(update={"events": events, "sweeps": sweeps})


def _varied(study: Study, varied: Varied, whole: Spelling) -> Varied:
    kinds = varied.values or ()
    with suppress(StudyError):
        if keys_of(varied.path) == _KIND and any(whole(study, kind) for kind in kinds):
            learners = [whole(study, kind) or learner_of_kind(study, kind) for kind in kinds]
            return varied.model_copy(update={"path": "learner", "values": learners})
    return varied


def learner_of_kind(study: Study, kind: str) -> dict[str, Any]:
    """The study's learner, as a table, once its kind is changed."""
    return changed(study, [(_KIND, kind)]).learner.model_dump(exclude_none=True)
