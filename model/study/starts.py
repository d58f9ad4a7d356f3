"""The share that some speakers have in generation 0, and studies in which they have another."""

import numpy as np

from model.arrays import Bools, Floats
from model.settings import SHARE, mix_of, shares_of
from model.space import Space
from model.study.changes import changed
from model.study.schema import Study


def starting_share(study: Study, speakers: str, community: str | None = None) -> float:
    """In a community, or else in the population's own start."""
    space = study.space
    return float(_start(study, community) @ space.matching(space.speakers(speakers)))


def with_starting_share(study: Study, speakers: str, share: float, community: str | None = None) -> Study:
    """The study in which these speakers start with this share, in a community or in the population.

    They keep their proportions among themselves, and so do the others. For one grammar this is the same as
    setting its entry of the mix. For several, a side that has nobody yet gets those of the other side who
    would join it by changing one parameter.
    """
    space, start, share = study.space, _start(study, community), SHARE.check(share)
    speakers = space.speakers(speakers)
    inside = space.matching(speakers) > 0
    if inside.all() or not inside.any() or share == start[inside].sum():
        return study
    mix = ("population", "start") if community is None else ("communities", community, "start")
    if space.is_grammar(speakers):
        return changed(study, [(mix, mix_of(start, space)), ((*mix, speakers), share)])
    shares = share * _among(space, start, inside) + (1 - share) * _among(space, start, ~inside)
    return changed(study, [(mix, mix_of(shares, space))])


def _start(study: Study, community: str | None) -> Floats:
    own = None if community is None else study.communities[community].start
    return shares_of(own or study.population.start, study.space)


def _among(space: Space, start: Floats, side: Bools) -> Floats:
    """How the speakers on one side divide among its grammars."""
    amounts = start * side
    if not amounts.any():
        neighbours = space.grammars.neighbours
        np.add.at(amounts, neighbours, np.broadcast_to(start[:, None], neighbours.shape))
        amounts *= side
    if not amounts.any():
        amounts = side.astype(float)
    return np.asarray(amounts / amounts.sum())
