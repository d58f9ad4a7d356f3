"""Learners. To add one, write a subclass of Learner and list it here."""

from model.errors import StudyError, unknown
from model.learners.batch import Batch
from model.learners.contract import Exact, Learner, Memoryless
from model.learners.cue import Cue
from model.learners.per_parameter import PerParameter
from model.learners.triggering import Triggering
from model.learners.variational import RewardPenalty, Selectional

_ALL: list[type[Learner]] = [Triggering, Selectional, RewardPenalty, PerParameter, Batch, Cue]
KINDS: dict[str, type[Learner]] = {kind.model_fields["kind"].default: kind for kind in _ALL}
DEFAULT_KIND = "triggering"

__all__ = ["DEFAULT_KIND", "KINDS", "Exact", "Learner", "Memoryless", "learner_class"]


def learner_class(kind: object) -> type[Learner]:
    if not isinstance(kind, str) or kind not in KINDS:
        raise StudyError(unknown("kind of learner", str(kind), KINDS), ("kind",))
    return KINDS[kind]
