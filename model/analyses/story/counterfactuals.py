"""Whether an event, contact, noise and the like made a difference, found by running without each."""

from collections.abc import Sequence

import numpy as np

from model.analyses.story.findings import Cause, Factor, Plot
from model.analyses.story.plot import sampling_errors, subject_of
from model.analyses.story.scales import NOTABLE, SURE, affords, largest
from model.errors import StudyError
from model.population import Run, evolve
from model.study import Study
from model.study.changes import changed
from model.work import Work, staged

_MOST_RUNS = 12
_MOST_TOLD = 2
_FROM_OUTSIDE = ("event", "contact", "noise")


def factors_of(study: Study) -> list[Factor]:
    """All that could be taken away from a study, to leave one infinite community that hears only itself."""
    population = study.population
    found = [
        Factor("event", ((("events", name), None),), name)
        for name, event in study.events.items()
        if event.generation < population.generations
    ]
    if study.input.contact.share:
        found.append(Factor("contact", (("input.contact.share", 0.0),)))
    if study.input.noise:
        found.append(Factor("noise", (("input.noise", 0.0),)))
    listeners = [
        name
        for name, community in study.communities.items()
        if any(amount for other, amount in community.hears.items() if other != name)
    ]
    if listeners:
        deaf = tuple((("communities", name, "hears"), None) for name in listeners)
        found.append(Factor("communities", deaf))
    if population.learns_from == "teacher":
        found.append(Factor("teacher", (("population.learns_from", "community"),)))
    if population.size != "infinite":
        found.append(Factor("size", (("population.size", "infinite"),)))
    return found


def causes_of(run: Run, plot: Plot) -> Work[list[Cause]]:
    """The factors that make most difference. None are tried unless all can be."""
    study = run.study
    factors = factors_of(study)
    if not 0 < len(factors) <= _MOST_RUNS or not affords(study, len(factors) * study.population.generations):
        return []
    found = []
    for k, factor in enumerate(factors):
        trial = _tried(run, plot, [factor])
        if cause := (yield from staged(trial, k / (len(factors) + 1), (k + 1) / (len(factors) + 1))):
            found.append(cause)

    # Where each of several is enough, taking away one shows nothing.
    outside = [factor for factor in factors if factor.kind in _FROM_OUTSIDE]
    if len(outside) > 1 and not any(cause.role == "causes" for cause in found):
        joint = yield from staged(_tried(run, plot, outside), len(factors) / (len(factors) + 1), 1)
        if joint and joint.role == "causes":
            return [joint]

    def weight(cause: Cause) -> tuple[bool, float]:
        return cause.role == "causes", abs(run.shares[cause.generation, cause.grammar] - cause.share)

    return sorted(found, key=weight, reverse=True)[:_MOST_TOLD]


def _tried(run: Run, plot: Plot, factors: Sequence[Factor]) -> Work[Cause | None]:
    try:
        other = yield from evolve(changed(run.study, [step for each in factors for step in each.removal]))
    except StudyError:  # as when only outsiders kept the children from silence
        return None
    lead = run.shares - other.shares
    own_errors = sampling_errors(run)
    if factors[0].kind == "size" and _is_one_history(run):
        own_errors[-1] = 0  # its luck is just what an infinite population is there to show
    is_clear = np.abs(lead) > SURE * np.hypot(own_errors, sampling_errors(other))
    lead = np.where(is_clear, lead, 0)

    if subject := subject_of(plot, run):
        grammar, generation = subject
        gain = run.shares[generation, grammar] - run.shares[0, grammar]
        if lead[generation, grammar] > gain * 2 / 3:
            share = float(other.shares[generation, grammar])
            return Cause(tuple(factors), "causes", grammar, generation, share)
        sizes = np.abs(lead[:, grammar])
        generation = generation if sizes[generation] >= NOTABLE else largest(sizes)
    else:  # nothing rose, so the question is what was held back
        generation = len(lead) - 1
        grammar = largest(-lead[generation])
    if abs(lead[generation, grammar]) < NOTABLE:
        return None
    share = float(other.shares[generation, grammar])
    is_ahead = lead[generation, grammar] > 0
    return Cause(tuple(factors), "helps" if is_ahead else "hinders", grammar, generation, share)


def _is_one_history(run: Run) -> bool:
    return run.detail is not None and run.detail.shape[1] == 1
