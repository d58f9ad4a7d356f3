"""From the pass back to the effect of any setting, with no further run.

A setting changes the start, what is heard, who teaches, how children learn, or what the last generation says.
Each such change is worked out with the run's own shares, and is priced by the pass back. The sum has the
outcome's own derivative, so no setting needs a formula of its own, and events need no care.
"""

import numpy as np

from model.analyses.effects.backward import Backward, Phase, community_mixes, settings_reached, teacher_mixes
from model.arrays import Floats
from model.input import Sources
from model.population import Step, first_generation
from model.settings import shares_of
from model.study import Study

_JUMP = 0.01  # in a share or a chance; far more than a small step in a setting brings


def change_to(back: Backward, study: Study) -> Floats:
    """In each channel, the first-order change from the run's study to one that is near it.

    Infinite where anything changes by a jump, as when a silent grammar begins to speak.
    """
    start = first_generation(study, shares_of(study.population.start, study.space)[None])[0]
    change = _priced(back.by_start, start - back.shares[0])
    for first, settings in settings_reached(study).items():
        phase, step = back.phases[first], Step(settings)
        if (step.sources.speaking != phase.step.sources.speaking).any():
            return np.full(2, np.inf)
        if phase.generations:
            change += _in_phase(phase, step, back.shares[phase.generations])
        if back.by_said is not None and phase is back.last:
            said = _said(step.sources, back.shares[-1]) - _said(phase.step.sources, back.shares[-1])
            change[0] += _priced(back.by_said[None], said)[0]
    return change


def _in_phase(phase: Phase, step: Step, shares: Floats) -> Floats:
    before = phase.step
    assert before.exact is not None and step.exact is not None
    if step.study.learner != before.study.learner:
        return _priced(phase.by_learned, step.exact(phase.mixes) - before.exact(phase.mixes))
    mixes = teacher_mixes(step) if phase.by_teacher else community_mixes(step, shares)
    heard = step.sources.heard_by_class(mixes) - before.sources.heard_by_class(phase.mixes)
    change = _priced(phase.by_heard, heard)
    if phase.by_teacher:
        change += _priced(phase.by_voices, step.voices(shares) - before.voices(shares))
    return change


def _said(sources: Sources, shares: Floats) -> Floats:
    return np.asarray(sources.said(sources.speakers(shares)).mean(axis=0))


def _priced(prices: Floats, changes: Floats) -> Floats:
    if np.abs(changes).max() > _JUMP:
        return np.full(len(prices), np.inf)
    return prices.reshape(len(prices), -1) @ changes.ravel()
