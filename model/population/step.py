"""One generation: shares -> what children hear -> what they learn -> the next shares."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from model import limits
from model.arrays import Floats, normalised
from model.errors import StudyError, at
from model.input import Sources
from model.population.cost import simulated_children
from model.study import Study


def contact_matrix(study: Study) -> Floats:
    """[c, d]: the share of community c's input from the population that comes from community d."""
    names = list(study.communities) or [""]
    rows = [study.communities[name].hears or {name: 1} for name in study.communities] or [{"": 1}]
    for name, hears in zip(names, rows, strict=True):
        if not any(hears.values()):
            raise StudyError("must hear somebody", ("communities", name, "hears"))
    return normalised(np.array([[hears.get(other, 0.0) for other in names] for hears in rows], dtype=float))


class Step:
    """The map from one generation to the next, under one study's settings.

    Shares are (batch, community, grammar).
    """

    def __init__(self, study: Study, pooled: Sources | None = None) -> None:
        self.study = study
        self.sources = pooled or study.sources()
        self.contact = contact_matrix(study)
        self.exact = (
            study.learner.exact(study.space, self.sources) if study.learner.is_exact(study.space) else None
        )
        self._by_teacher = study.population.learns_from == "teacher"

    def voices(self, shares: Floats) -> Floats:
        """The speakers whom each community's children hear, by grammar."""
        speakers = self.sources.speakers(shares.reshape(-1, shares.shape[-1])).reshape(shares.shape)
        return speakers if len(self.contact) == 1 else self.contact @ speakers

    def __call__(self, shares: Floats) -> Floats:
        """The next generation of an infinite population, exactly."""
        assert self.exact is not None
        voices = self.voices(shares).reshape(-1, shares.shape[-1])
        learned = voices @ self.lessons if self._by_teacher else self.exact(self.sources.mix(voices))
        return learned.reshape(shares.shape)

    @cached_property
    def lessons(self) -> Floats:
        """What is learned from a teacher of each grammar."""
        assert self.exact is not None
        size = self.study.space.size
        with at("population", "learns_from"):
            limits.require(size, limits.DENSE_GRAMMARS, "grammars")
        lessons, speaking = np.zeros((size, size)), self.sources.speaking > 0
        lessons[speaking] = self.exact(self.sources.mix(np.eye(size)[speaking]))
        return lessons

    def derivative(self, shares: Floats, directions: Floats) -> Floats:
        """At one population (community, grammar), along each of the directions (k, community, grammar)."""
        assert self.exact is not None
        speaking = self.sources.speaking
        moved = directions * speaking - self.sources.speakers(shares) * (directions @ speaking)[..., None]
        moved = self.contact @ (moved / (shares @ speaking)[:, None])
        if self._by_teacher:
            return moved @ self.lessons
        mixes = self.sources.mix(self.voices(shares[None])[0])
        padded = np.pad(moved * self.sources.own, ((0, 0), (0, 0), (0, 1)))
        return np.stack([self.exact.derivative(mix, padded[:, c]) for c, mix in enumerate(mixes)], axis=1)

    def advance(self, shares: Floats, generation: int, replicates: int) -> tuple[Floats, Floats | None]:
        """The next generation, sampled if need be, and its standard error if it only estimates an infinite
        one.

        Each start has `replicates` rows in turn. All starts use the same random numbers.
        """
        size, count = self.study.population.size, simulated_children(self.study)
        if not count and size == "infinite":
            return self(shares), None
        if not count:
            return self._sampled(self(shares), int(size), generation, replicates), None
        means, squares = self._simulated(shares, count, generation, replicates) / count
        if size == "infinite":
            return normalised(means), np.sqrt(np.maximum(squares - means**2, 0) / (count - 1))
        return normalised(means), None

    def _sampled(self, chances: Floats, size: int, generation: int, replicates: int) -> Floats:
        by_start = normalised(chances).reshape(-1, replicates, *chances.shape[1:])
        counts = [
            np.random.default_rng([self.study.seed, generation]).multinomial(size, own) for own in by_start
        ]
        return np.concatenate(counts) / size

    def _simulated(self, shares: Floats, count: int, generation: int, replicates: int) -> Floats:
        voices = self.voices(shares)
        sums = np.zeros((2, *shares.shape))
        for row, community in np.ndindex(shares.shape[:2]):
            for _, _, own in self.raised(
                voices[row, community], count, row % replicates, generation, community
            ):
                sums[:, row, community] += own
        return sums

    def raised(
        self, voices: Floats, count: int, history: int, generation: int, community: int
    ) -> Iterator[tuple[int, Floats, Floats]]:
        """Simulate so many children of one population, in groups that hear the same speakers.

        For each group: its number of children, its speakers, and the sums of its adults' weights and of
        their squares (2, grammars).
        """
        from model.learners.cohort import Nursery

        study = self.study
        key = (study.seed, history, generation, community)
        groups = [(0, count, voices)]
        if self._by_teacher:
            pupils = np.random.default_rng(key).multinomial(count, voices)
            teachers = np.flatnonzero(pupils).tolist()
            groups = [(g, int(pupils[g]), np.eye(1, len(pupils), g)[0]) for g in teachers]
        for teacher, children, speakers in groups:
            heard = self.sources.heard(self.sources.mix(speakers[None]))[0]
            nursery = Nursery(study.learner, study.space, heard)
            sums = nursery.adults((*key, teacher), children, int(study.learner.examples))
            yield children, speakers, np.array(sums)
