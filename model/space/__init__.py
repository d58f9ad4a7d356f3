"""Grammar spaces: parameters, sentences, and which grammar has which sentence."""

from model.space.languages import Languages
from model.space.space import Sentence, Space

__all__ = ["Languages", "Sentence", "Space"]
