"""How a change in the adults moves their children, and through which sentences."""

import numpy as np

from model.analyses.advantages import penalties
from model.analyses.mislearning import Generations
from model.analyses.story.findings import Babel, Feedback, Plot, Rivals, Shift
from model.analyses.story.plot import has_a_winner, is_finite
from model.analyses.story.scales import LARGE, SURE, VISIBLE, affords, largest
from model.arrays import Floats
from model.input import Silence
from model.population import Run

_TIE = 1e-9
_MOST_RIVALS = 3
_FEW = 1e-3  # of the adults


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


def rivals(run: Run, plot: Plot) -> Rivals | None:
    """Why the riser wins, and not the other grammars that the first children take up as much.

    A speaker of it must bring more children to it than theirs do to them, and it must fit the input better.
    """
    if not isinstance(plot, Shift) or not has_a_winner(run, plot) or run.shares[0, plot.riser]:
        return None
    gains = run.shares[1] - run.shares[0]
    is_rival = (gains >= gains[plot.riser] * (1 - _TIE)) & (run.shares[-1] < run.shares[-1, plot.riser] / 2)
    others = np.flatnonzero(is_rival).tolist()
    if gains[plot.riser] <= 0 or not 0 < len(others) <= _MOST_RIVALS or not affords(run.study, 10):
        return None
    generations, grammars = Generations(run), [plot.riser, *others]
    step = generations.step(0)
    if step.exact is None:
        return None
    assert run.detail is not None
    adults = run.detail[0, 0]
    newcomers = np.arange(adults.shape[1]) == np.array(grammars)[:, None, None]
    children = step(adults + _FEW * (newcomers - adults)) - step(adults[None])
    own, *theirs = (children * newcomers).sum(axis=(1, 2))
    failing = penalties(generations, grammars)[0]
    if own <= max(0, *theirs) * (1 + LARGE) or failing[0] > failing[1:].min() - VISIBLE:
        return None
    order = np.argsort(failing[1:].round(12), kind="stable")
    return Rivals(plot.riser, tuple(others[k] for k in order), (float(failing[0]), float(failing[1:].min())))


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
