"""Learners. To add one, write a subclass of Learner and list it here."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from model.errors import StudyError, unknown
from model.learners.batch import Batch
from model.learners.contract import Exact, Learner, Memoryless
from model.learners.cue import Cue
from model.learners.triggering import Triggering
from model.learners.variational import PerParameter, RewardPenalty, Selectional

_ALL: list[type[Learner]] = [Triggering, Selectional, RewardPenalty, PerParameter, Batch, Cue]
KINDS: dict[str, type[Learner]] = {kind.model_fields["kind"].default: kind for kind in _ALL}
DEFAULT_KIND = "triggering"

__all__ = ["DEFAULT_KIND", "KINDS", "Exact", "Learner", "Memoryless", "carried_over", "learner_class"]


def learner_class(kind: object) -> type[Learner]:
    if not isinstance(kind, str) or kind not in KINDS:
        raise StudyError(unknown("kind of learner", str(kind), KINDS), ("kind",))
    return KINDS[kind]


def carried_over(
    settings: Mapping[str, Any], kind: type[Learner], keep_maturity: bool = False
) -> dict[str, Any]:
    """Those of one learner's settings that another kind has, and admits.

    A childhood that suits one way of learning can be far too short or long for another, so maturity passes
    only between learners that hold one grammar at a time, unless it is to be kept.
    """
    old = KINDS.get(str(settings.get("kind", DEFAULT_KIND)), kind)
    keep_maturity |= old is kind or (old.holds_one_grammar and kind.holds_one_grammar)
    kept = {}
    for key, value in settings.items():
        if key != "examples" or keep_maturity:
            with suppress(StudyError):
                kind.checked({key: value})
                kept[key] = value
    return kept
