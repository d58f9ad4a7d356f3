"""What becomes of a learner's settings when its kind is changed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from model.errors import StudyError
from model.learners import DEFAULT_KIND, KINDS, Learner, learner_class
from model.study.paths import keys_of
from model.study.schema import Study

KIND = ("learner", "kind")
EXAMPLES = ("learner", "examples")


def _default_learner(study: Study, kind: object) -> Learner:
    """The learner of this kind, before anything is carried over to it."""
    own = next((learner for learner in study.learner_defaults if learner.kind == kind), None)
    return own or learner_class(kind).checked({})


def carried_over(
    study: Study, settings: Mapping[str, Any], kind: object, keep_maturity: bool = False
) -> dict[str, Any]:
    """Those of one learner's settings that another kind has, and admits."""
    new, old_kind = _default_learner(study, kind), str(settings.get("kind", DEFAULT_KIND))
    old = _default_learner(study, old_kind) if old_kind in KINDS else new
    keep_maturity |= old.kind == new.kind or _shares_maturity(study, old, new, settings.get("examples"))
    kept = {}
    for key, value in settings.items():
        if key != "examples" or keep_maturity:
            with suppress(StudyError):
                type(new).checked({key: value})
                kept[key] = value
    return kept


def with_kind(
    study: Study, settings: Mapping[str, Any], kind: object, keep_maturity: bool = False
) -> dict[str, Any]:
    """A learner's settings once its kind is changed: what is carried over, and defaults for the rest."""
    defaults = _default_learner(study, kind).model_dump(exclude_none=True)
    return defaults | carried_over(study, settings, kind, keep_maturity)


def _shares_maturity(study: Study, old: Learner, new: Learner, examples: object) -> bool:
    """A childhood that suits one way of learning can be far too short or long for another.

    So it passes only between learners that count sentences by default, and the limit never takes the place
    of simulated children.
    """
    if "limit" in (old.examples, new.examples):
        return False
    return examples != "limit" or new.is_exact(study.space)


def varies_kind(study: Study) -> bool:
    """Whether an event or a sweep changes the kind alone, and so relies on that kind's defaults."""
    paths = [event.path for event in study.events.values()]
    paths += [each.path for sweep in study.sweeps.values() for each in sweep.vary]
    return KIND in map(keys_of, paths)


def with_maturity_by_default(study: Study, examples: int) -> Study:
    """The study in which every kind of learner counts sentences, so that a change of kind keeps them."""
    defaults = {learner.kind: learner for learner in study.learner_defaults}
    for kind in KINDS:
        if (learner := _default_learner(study, kind)).examples == "limit":
            defaults[kind] = learner.model_copy(update={"examples": examples})
    return study.model_copy(update={"learner_defaults": tuple(defaults.values())})
