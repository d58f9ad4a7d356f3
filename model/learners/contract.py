"""What the rest of the model may ask of any learner."""

from abc import abstractmethod
from collections.abc import Callable

from model.arrays import Floats
from model.input import Sources
from model.settings import Caution, Section
from model.space import Space

# From inputs, as mixes of the sources (k, grammars + 1), to what is learned (k, grammars).
Learn = Callable[[Floats], Floats]


class Learner(Section):
    """A learner's fields are its settings: the study file, the paths and the panel all come from them."""

    kind: str

    @abstractmethod
    def prepare(self, space: Space, sources: Sources) -> Learn:
        """Do once whatever does not depend on the population."""

    def cautions(self, space: Space) -> list[Caution]:
        return []
