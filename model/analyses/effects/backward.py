"""The pass back through an exact run: what each thing that children hear is worth to the outcome."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from model import limits
from model.arrays import Floats
from model.population import Run, Step, evolve
from model.population.cost import afford
from model.study import Study
from model.study.phases import phases
from model.study.view import Observable
from model.work import Progress, Work


@dataclass(eq=False)
class Phase:
    """The generations under one set of settings, and every *lesson* in them.

    A lesson is one input and the children who learn from it: those of a community in a generation or, with
    one teacher, all pupils of a grammar. Derivatives have two *channels* in front: the outcome's own, and
    that of the learners' doubts. Whatever moves the second may have no derivative in the first.
    """

    step: Step
    generations: range  # whose children learn under these settings
    mixes: Floats = field(init=False)  # (lessons, sources)
    by_learned: Floats = field(init=False)  # (channels, lessons, grammars)
    by_heard: Floats = field(init=False)  # (channels, lessons, classes)
    by_voices: Floats = field(init=False)  # with one teacher: (channels, generations, communities, grammars)

    @property
    def by_teacher(self) -> bool:
        return self.step.study.population.learns_from == "teacher"


@dataclass(frozen=True, eq=False)
class Backward:
    run: Run
    phases: dict[int, Phase]  # by their first generations
    by_start: Floats  # (channels, communities, grammars)
    by_said: Floats | None  # for an outcome of sentences: by each one's frequency in the last generation

    @property
    def shares(self) -> Floats:
        """(generations + 1, communities, grammars)"""
        assert self.run.detail is not None
        return self.run.detail[:, 0]

    @property
    def last(self) -> Phase:
        return self.phases[max(self.phases)]


def settings_reached(study: Study) -> dict[int, Study]:
    """The `phases` that begin by the last generation."""
    return {first: own for first, own in phases(study).items() if first <= study.population.generations}


def is_exact(study: Study) -> bool:
    """Whether nothing in its run is left to chance."""
    lived = [own for first, own in phases(study).items() if first < study.population.generations]
    return all(own.population.size == "infinite" and own.learner.is_exact(own.space) for own in lived)


def forward(study: Study) -> Work[tuple[Run, dict[int, Step]]]:
    """A detailed run of a study that `is_exact`, and the step of each phase, ready to be retraced."""
    afford(study, 1, study.population.generations, "detail")
    steps = {first: Step(settings) for first, settings in settings_reached(study).items()}
    for step in steps.values():
        if step.exact is not None:
            step.exact.expect_gradients()
    return (yield from evolve(study, steps=steps)), steps


def backward(run: Run, steps: dict[int, Step], observable: Observable) -> Work[Backward]:
    """For the result of `forward`, if its outcome is defined."""
    assert run.detail is not None
    study, shares, end = run.study, run.detail[:, 0], len(run.shares) - 1
    bounds = [*steps, end]
    found = {first: Phase(steps[first], range(first, after)) for first, after in pairwise(bounds)}
    _afford(study, list(found.values()))

    by_said, by_share = _at_the_end(found[max(found)].step, shares[-1], observable)
    by_shares = np.stack([by_share, np.zeros(by_share.shape)])
    for phase in reversed(found.values()):
        through = _through_teachers if phase.by_teacher else _through_communities
        by_shares = yield from through(phase, shares, by_shares)
    return Backward(run, found, by_shares, by_said)


def _afford(study: Study, found: list[Phase]) -> None:
    size, communities = study.space.size, study.community_count
    lessons = sum(size * phase.by_teacher + len(phase.generations) * communities for phase in found)
    classes = len(found[0].step.sources.classes)
    factors = {"generations": study.population.generations, "communities": communities, "grammars": size}
    limits.afford(limits.Cost(6 * lessons * (size + classes)), factors | {"classes of sentences": classes})


def _at_the_end(step: Step, shares: Floats, observable: Observable) -> tuple[Floats | None, Floats]:
    """The outcome's derivative by each sentence's frequency, if it has one, and by the last shares."""
    space, sources = step.study.space, step.sources
    if observable.speakers:
        return None, np.tile(space.matching(observable.speakers) / len(shares), (len(shares), 1))
    counted, among = (
        np.bincount(np.array([space.sentence(text) for text in texts], int), minlength=len(space.texts))
        for texts in (observable.sentences, observable.among)
    )
    by_said = counted.astype(float)
    if observable.among:
        said = sources.said(sources.speakers(shares)).mean(axis=0)
        by_said = (counted - among * (said @ counted) / (said @ among)) / (said @ among)
    by_speakers = np.tile(sources.tables[0].expected(by_said) / len(shares), (len(shares), 1))
    return by_said, _before_silence(step, shares, by_speakers)


def _before_silence(step: Step, shares: Floats, by_speakers: Floats) -> Floats:
    """From a derivative by the shares of those who speak, to one by everybody's shares."""
    speaking = step.sources.speaking
    mean = (by_speakers * step.sources.speakers(shares)).sum(axis=-1, keepdims=True)
    return np.asarray((by_speakers - mean) * speaking / (shares @ speaking)[:, None])


def _begin(phase: Phase, mixes: Floats) -> None:
    phase.mixes = mixes
    phase.by_learned = np.zeros((2, len(mixes), phase.step.study.space.size))
    phase.by_heard = np.zeros((2, len(mixes), len(phase.step.sources.classes)))


def _retrace(phase: Phase, lesson: int) -> None:
    """Fill in a lesson's `by_heard` from its `by_learned`."""
    assert phase.step.exact is not None
    for channel, worth in enumerate(phase.by_learned[:, lesson]):
        if channel and not worth.any():
            continue
        gradient = phase.step.exact.gradient(phase.mixes[lesson], worth)
        phase.by_heard[channel, lesson] += gradient.by_class
        if not channel and gradient.doubt is not None:
            phase.by_heard[1, lesson] += gradient.doubt


def _through_communities(phase: Phase, shares: Floats, by_shares: Floats) -> Work[Floats]:
    step, sources, count = phase.step, phase.step.sources, shares.shape[1]
    # A generation at a time, as in the run, so that the learner knows each mix again to the last digit.
    mixes = [community_mixes(step, shares[t : t + 1]) for t in phase.generations]
    _begin(phase, np.reshape(mixes, (-1, sources.count)))
    for k, generation in reversed(list(enumerate(phase.generations))):
        lessons = slice(k * count, (k + 1) * count)
        phase.by_learned[:, lessons] = by_shares
        by_voices = np.zeros(by_shares.shape)
        for c in range(count):
            _retrace(phase, k * count + c)
            for channel, by_heard in enumerate(phase.by_heard[:, k * count + c]):
                if by_heard.any():
                    by_voices[channel, c] = sources.own * (sources.speech_by_class @ by_heard)
        by_shares = _before_silence(step, shares[generation], step.contact.T @ by_voices)
        yield Progress(1 - generation / len(shares))
    return by_shares


def _through_teachers(phase: Phase, shares: Floats, by_shares: Floats) -> Work[Floats]:
    step, teachers = phase.step, phase.step.sources.speaking > 0
    _begin(phase, teacher_mixes(step))
    phase.by_voices = np.zeros((2, len(phase.generations), *shares.shape[1:]))
    for k, generation in reversed(list(enumerate(phase.generations))):
        phase.by_learned += step.voices(shares[generation]).T[teachers] @ by_shares
        phase.by_voices[:, k] = by_shares @ step.lessons.T
        by_shares = _before_silence(step, shares[generation], step.contact.T @ phase.by_voices[:, k])
    for lesson in np.flatnonzero(phase.by_learned.any(axis=(0, 2))).tolist():
        _retrace(phase, lesson)
        yield Progress(1 - phase.generations.start / len(shares))
    return by_shares


def community_mixes(step: Step, shares: Floats) -> Floats:
    """The input of each community's children in these generations: (lessons, sources)."""
    return step.sources.mix(step.voices(shares).reshape(-1, shares.shape[-1]))


def teacher_mixes(step: Step) -> Floats:
    """The input of the pupils of each grammar that speaks: (lessons, sources)."""
    speaking = step.sources.speaking > 0
    return step.sources.mix(np.eye(len(speaking))[speaking])
