"""Learners. To add one, write a module with a subclass of Learner and list it here."""

from model.learners.contract import Learn, Learner
from model.learners.triggering import Triggering

KINDS: dict[str, type[Learner]] = {"triggering": Triggering}
DEFAULT_KIND = "triggering"

__all__ = ["DEFAULT_KIND", "KINDS", "Learn", "Learner", "Triggering"]
