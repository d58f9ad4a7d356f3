"""The children of one generation, in groups that hear the same speech."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats
from model.errors import StudyError
from model.input import Silence, Sources
from model.population import last_generation
from model.population.step import contact_matrix
from model.settings import shares_of
from model.study import Study
from model.study.phases import in_force
from model.work import Work, staged


@dataclass(frozen=True, eq=False)
class Pupils:
    """Children who hear the same speakers."""

    share: float  # of all the children in question
    sources: Sources
    teacher: int | None = None  # the one grammar that they hear, or else:
    speakers: Floats | None = None  # the share of each grammar among those whom they hear
    community: str | None = None
    alone: bool = False  # whether they hear no contact and no noise

    @property
    def heard(self) -> Floats:
        """The chance of each sentence."""
        size = len(self.sources.speaking)
        speakers = np.eye(1, size, self.teacher or 0) if self.speakers is None else self.speakers[None]
        mix = np.pad(speakers, ((0, 0), (0, 1))) if self.alone else self.sources.mix(speakers)
        return np.asarray(self.sources.heard(mix)[0])


def pupils_of_target(study: Study, target: int) -> Pupils:
    """Children for whom one grammar is all that is heard."""
    voices = study.sources()
    if not voices.speaking[target]:
        raise StudyError(f"{study.space.label(target)} is silent, so it cannot be a target")
    return Pupils(1.0, voices, target, alone=True)


def pupils_of_generation(
    study: Study,
    generation: int,
    community: str | None = None,
    teacher: int | None = None,
    history: int | None = None,
) -> Work[list[Pupils]]:
    """A generation's children in every history, largest group first. Contact and noise are included.

    They may be narrowed to those of one community, of one history (from 0) and, where each child has one
    teacher, of one grammar.
    """
    start = shares_of(study.population.start, study.space)[None]
    adults = (yield from staged(last_generation(study, start, generation), 0, 1))[0]
    if history is not None:
        adults = adults[history : history + 1]
    settings = in_force(study, generation)
    voices = settings.sources()
    try:
        speakers = voices.speakers(adults.reshape(-1, study.space.size)).reshape(adults.shape)
    except Silence:
        raise StudyError(f"in generation {generation}, every speaker is silent") from None
    heard = contact_matrix(settings) @ speakers  # (histories, communities, grammars)
    names: list[str | None] = [*study.communities] or [None]
    chosen = [names.index(community)] if community in study.communities else list(range(len(names)))

    groups = []
    if settings.population.learns_from == "teacher":
        shares = heard[:, chosen].mean(axis=(0, 1))
        place = community if community in study.communities else None
        if teacher is not None:
            return [Pupils(1.0, voices, teacher, community=place)]
        groups = [Pupils(shares[g], voices, g, community=place) for g in np.flatnonzero(shares).tolist()]
    else:
        for c in chosen:
            distinct, counts = np.unique(heard[:, c], axis=0, return_counts=True)
            for own, share in zip(distinct, counts / len(heard) / len(chosen), strict=True):
                groups.append(Pupils(share, voices, speakers=own, community=names[c]))
    return sorted(groups, key=lambda group: -group.share)
