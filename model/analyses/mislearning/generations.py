"""Any generation of a run, taken apart into the groups of children who hear the same speakers."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from model import limits
from model.analyses.mislearning.flows import Generation, Groups, Sample
from model.arrays import Floats
from model.errors import StudyError, unknown
from model.input import Silence, Sources
from model.population import Run, Step, evolve
from model.population.cost import replicates_of, simulated_children
from model.study import Study
from model.study.phases import phases
from model.work import Memo, Work, checkpoint, staged

_AT_ONCE = 2**22  # numbers
_recent: Memo["Generations"] = Memo(1)


class Generations:
    """The generations of one finished run, which must be detailed, as a run from its own start is."""

    def __init__(self, run: Run) -> None:
        assert run.detail is not None
        self.run = run
        self._detail = run.detail
        self._phases = phases(run.study)
        self._steps: dict[int, Step] = {}

    @property
    def last(self) -> int:
        return len(self._detail) - 1

    def step(self, generation: int) -> Step:
        """The step that this generation's children take, under the settings then in force."""
        first = max(first for first in self._phases if first <= generation)
        if first not in self._steps:
            self._steps[first] = Step(self._phases[first])
        return self._steps[first]

    def steps(self) -> list[Step]:
        """One for each stretch of the run that has settings of its own."""
        return [self.step(first) for first in self._phases if first <= self.last]

    def at(self, generation: int, community: str | None = None, history: int | None = None) -> Generation:
        """Of one community and one history (from 0), or else of them all together.

        The last generation's children are those that a longer run would have.
        """
        if not 0 <= generation <= self.last:
            raise StudyError(f"the run has generations 0 to {self.last:,}, and no generation {generation:,}")
        places = self._places(community, history)
        step, adults = self.step(generation), self._detail[generation]
        try:
            voices = step.voices(adults)
        except Silence:
            raise Silence(f"in generation {generation}, every speaker is silent") from None
        children = self._detail[generation + 1] if generation < self.last else self._beyond
        chosen = tuple(np.transpose(places))
        adults, children = adults[chosen], children[chosen]

        settings = step.study
        by_teacher = settings.population.learns_from == "teacher"
        is_estimate = settings.population.size == "infinite"
        if simulated_children(settings) and (by_teacher or is_estimate):
            groups = _simulated_groups(step, generation, places, adults, voices[chosen])
        elif by_teacher:
            groups = _pupils(step, voices[chosen], children)
        else:
            groups = Groups(np.full(len(places), 1 / len(places)), adults, voices[chosen], children)
        means = adults.mean(axis=0), children.mean(axis=0)
        return Generation(generation, settings, step.sources, *means, groups)

    def shares(self, community: str | None = None, history: int | None = None) -> Floats:
        """(generations + 2, grammars): every generation's adults, then the last one's children, if any."""
        histories, communities = np.transpose(self._places(community, history))
        if len(histories) == self._detail[0, ..., 0].size:
            shares = self.run.shares
        else:
            shares = self._detail[:, histories, communities].mean(axis=1)
        try:
            return np.vstack([shares, self._beyond[histories, communities].mean(axis=0)])
        except Silence:
            return shares

    def mixes(
        self, community: str | None = None, history: int | None = None
    ) -> Iterator[tuple[range, Sources, Floats]]:
        """Stretches of generations under the same settings, with the `Generation.mix` of each generation.

        A last generation in which every speaker is silent is left out.
        """
        histories, communities = np.transpose(self._places(community, history))
        end, at_once = self.last + 1, max(1, _AT_ONCE // self._detail[0].size)
        try:
            self.step(self.last).voices(self._detail[-1])
        except Silence:
            end -= 1
        firsts = sorted({*range(0, end, at_once), *(first for first in self._phases if first < end)})
        for first, after in pairwise([*firsts, end]):
            checkpoint()
            step = self.step(first)
            voices = step.voices(self._detail[first:after])[:, histories, communities].mean(axis=1)
            yield range(first, after), step.sources, step.sources.mix(voices)

    @cached_property
    def _beyond(self) -> Floats:
        """The generation after the last."""
        return self.step(self.last).advance(self._detail[-1], self.last, replicates_of(self.run.study))[0]

    def _places(self, community: str | None, history: int | None) -> list[tuple[int, int]]:
        """The history and community of each population in question."""
        histories, communities = (range(count) for count in self._detail.shape[1:3])
        names = list(self.run.study.communities)
        if community is not None and community not in names:
            raise StudyError(unknown("community", community, names))
        if history is not None and history not in histories:
            raise StudyError(f"the run has histories 0 to {len(histories) - 1:,}, and no history {history:,}")
        return [
            (r, c)
            for r in (histories if history is None else [history])
            for c in (communities if community is None else [names.index(community)])
        ]


def _pupils(step: Step, voices: Floats, children: Floats) -> Groups:
    """With one teacher and an exact learner. Both arguments are (populations, grammars).

    A finite population records no teachers, so each child is shared among them by Bayes's rule.
    """
    expected = voices @ step.lessons
    luck = np.divide(children, expected, out=np.zeros_like(children), where=expected > 0)
    teachers = np.flatnonzero(voices.any(axis=0))
    flow = step.lessons[teachers] * (voices[:, teachers].T @ luck) / len(voices)
    sizes = flow.sum(axis=1)
    taught = sizes > 0
    speakers = (teachers[taught, None] == np.arange(voices.shape[1])).astype(float)
    return Groups(sizes[taught], speakers, speakers, flow[taught] / sizes[taught, None])


def _simulated_groups(
    step: Step, generation: int, places: list[tuple[int, int]], adults: Floats, voices: Floats
) -> Groups:
    """The run's very children, raised again from the same random numbers."""
    settings = step.study
    count, size = simulated_children(settings), settings.space.size
    by_teacher = settings.population.learns_from == "teacher"
    most = len(places) * (min(count, size) if by_teacher else 1)
    limits.afford(limits.Cost(8 * most * size), {"groups of children": most, "grammars": size})

    populations, sizes, speakers, moments = [], [], [], []
    for k, (history, community) in enumerate(places):
        checkpoint()
        for pupils, heard, sums in step.raised(voices[k], count, history, generation, community):
            populations.append(k)
            sizes.append(pupils / count / len(places))
            speakers.append(heard)
            moments.append(sums / pupils)
    outcomes, squares = np.swapaxes(moments, 0, 1)
    is_estimate = settings.population.size == "infinite"
    sample = Sample(count, np.array(populations), squares) if is_estimate else None
    parents = np.array(speakers) if by_teacher else adults
    return Groups(np.array(sizes), parents, np.array(speakers), outcomes, sample)


def generations_of(study: Study) -> Work[Generations]:
    """The study's run, ready to be taken apart. The last one is remembered."""
    part = study.part()
    return (yield from _recent.recall(part, _generations_of(part)))


def _generations_of(study: Study) -> Work[Generations]:
    return Generations((yield from staged(evolve(study), 0, 1)))


def generation_of(
    study: Study, generation: int, community: str | None = None, history: int | None = None
) -> Work[Generation]:
    """One generation of the study's run: of one community and history (from 0), or else of them all."""
    return (yield from generations_of(study)).at(generation, community, history)
