"""One generation: shares -> what children hear -> what they learn -> the next shares."""

from model.arrays import Floats
from model.input import sources
from model.study import Study


class Step:
    """The map from one generation to the next, under one study's settings."""

    def __init__(self, study: Study) -> None:
        self.sources = sources(study.space, study.input)
        self._learn = study.learner.prepare(study.space, self.sources)

    def __call__(self, shares: Floats) -> Floats:
        """Shares are (batch, community, grammar). Children hear their own community."""
        heard = self.sources.mix(shares.reshape(-1, shares.shape[-1]))
        return self._learn(heard).reshape(shares.shape)
