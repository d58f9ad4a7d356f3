"""Grammar spaces: parameters, the grammars that they allow, and which grammar has which sentence."""

from model.space.grammars import Grammars
from model.space.languages import Languages
from model.space.parameters import Parameter, switches
from model.space.sentences import Sentence
from model.space.space import Space

__all__ = ["Grammars", "Languages", "Parameter", "Sentence", "Space", "switches"]
