"""How a change in the adults moves their children, and through which sentences."""

import numpy as np

from model.analyses.mislearning import Generations, causes
from model.analyses.story.findings import Babel, Carriers, Feedback, Plot, Shift
from model.analyses.story.plot import has_a_winner, is_finite
from model.analyses.story.scales import LARGE, SURE, VISIBLE, affords, largest
from model.arrays import Floats
from model.input import Silence
from model.population import Run
from model.study.phases import in_force
from model.work import Work

_TIE = 1e-9


def feedback(run: Run, plot: Plot) -> Feedback | None:
    """Whether the children of the steepest generation owe most of their change to their elders'.

    They are raised again, under the same settings, among adults who have not changed.
    """
    if not isinstance(plot, Shift) or len(run.shares) < 3 or not affords(run.study, 2):
        return None
    assert run.detail is not None
    if is_finite(run.study):
        return None  # a finite population's steps are partly chance
    adults = run.detail[:, 0]

    if has_a_winner(run, plot):
        steepest = _steepest(run.shares[:, plot.riser])
        undone = _without_gain(adults[steepest], adults[0], plot.riser)
        if found := _tested(run, plot.riser, 1, steepest, undone):
            return found
    if plot.faller is None:
        return None
    return _tested(run, plot.faller, -1, _steepest(-run.shares[:, plot.faller]), adults[0])


def _steepest(shares: Floats) -> int:
    """The generation after which a share rises most, but for the first."""
    return 1 + largest(np.diff(shares)[1:])


def _without_gain(adults: Floats, first: Floats, grammar: int) -> Floats:
    """In each community, what a grammar has gained goes back to those that have lost, in proportion."""
    gained = np.maximum(adults[:, grammar] - first[:, grammar], 0)
    lost = np.maximum(first - adults, 0)
    totals = lost.sum(axis=1, keepdims=True)
    undone: Floats = adults + gained[:, None] * lost / np.where(totals > 0, totals, 1)
    undone[:, grammar] -= gained
    return undone


def _tested(run: Run, grammar: int, sign: int, generation: int, undone: Floats) -> Feedback | None:
    shares = sign * run.shares[:, grammar]
    step = shares[generation + 1] - shares[generation]
    if step < VISIBLE / 10 or shares[generation] <= shares[0]:
        return None
    try:
        otherwise, errors = Generations(run).step(generation).advance(undone[None], generation, 1)
    except Silence:
        return None
    owed = shares[generation + 1] - sign * otherwise[0, :, grammar].mean()
    chance = 0 if errors is None else 2 * SURE * errors[0, :, grammar].max()
    if owed < max((shares[generation + 1] - shares[1]) / 2, VISIBLE / 10, chance):
        return None
    return Feedback(grammar, sign > 0, generation, bool(step > shares[1] - shares[0] + chance))


def carriers(run: Run, plot: Plot) -> Work[Carriers | None]:
    """The sentences that most draw children to the riser, in the generation in which it gains most."""
    # With two grammars there is nothing to tell: it can only be what the other one lacks.
    if not isinstance(plot, Shift) or not has_a_winner(run, plot) or run.study.space.size == 2:
        return None
    generation = largest(np.diff(run.shares[:, plot.riser]))
    settings = in_force(run.study, generation)
    if not settings.learner.is_exact(settings.space) or not affords(run.study, 20):
        return None
    found = yield from causes(Generations(run).at(generation), plot.riser)
    leading = found.leading(1)
    # Evidence says only what might draw children, and a grammar that they never leave needs no draw.
    if found.measure == "evidence" or found.stranded or not len(leading):
        return None
    tied = np.flatnonzero(found.amounts >= found.amounts[leading[0]] * (1 - _TIE))
    return Carriers(plot.riser, generation, tuple(tied.tolist()))


def babel(run: Run) -> Babel | None:
    """Whether the run ends near an even mixture in which no grammar parses nearly all that is heard."""
    study, last = run.study, run.shares[-1]
    if study.space.size < 3 or last.max() >= 2 * last.min() or not affords(study, 1):
        return None
    try:
        heard = Generations(run).at(len(run.shares) - 1).heard
    except Silence:
        return None
    languages = study.space.languages
    parsed = np.bincount(languages.classes, heard) @ languages.by_class
    least = 1 - float(parsed.max())
    return Babel(largest(parsed), least) if least >= LARGE else None
