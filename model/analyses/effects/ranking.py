"""Every sentence's effect, or every setting's, by whichever method the run allows."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from model import limits, observables
from model.analyses.effects import differences
from model.analyses.effects.backward import Backward, backward, forward, is_exact
from model.analyses.effects.differences import PAIRS, by_runs, curve_of, outcome, slope
from model.analyses.effects.levers import Lever, setting_levers
from model.analyses.effects.nearby import change_to
from model.analyses.effects.weights import by_log_weights
from model.arrays import Bools, Floats, Ints
from model.errors import StudyError
from model.population import Run, evolve
from model.study import Study
from model.study.view import Observable
from model.work import Progress, Work, staged

_DOUBTED = 1e-7  # more than rounding error, in the channel of doubts
_PROBE = 1e-5  # an offset at which to look for doubt
_RUNS_FOR_A_SLOPE = 21  # at most


@dataclass(frozen=True, eq=False)
class Effects:
    """The derivative of a share by each of some levers: for a weight, by its logarithm."""

    run: Run  # the study's own
    share: float  # in the last generation
    lever: Callable[[int], Lever]  # at each position
    values: Floats  # NaN where there is no derivative, or it is untried
    untried: Bools  # not yet reached; or in doubt, with too many others to settle by runs
    errors: Floats | None = None  # from chance and from the span, where the values come from paired runs

    @property
    def ranking(self) -> Ints:
        """Positions, from the largest effect either way. Equal ones keep their order, and NaN comes last."""
        return by_size(self.values)


def by_size(values: Floats) -> Ints:
    """Positions, from the largest value either way. Equal ones keep their order, and NaN comes last."""
    sizes = np.abs(values)
    largest = np.nanmax(sizes, initial=0) or 1
    return np.argsort(-(sizes / largest).round(12), kind="stable")


def sentence_effects(study: Study, observable: Observable) -> Work[Effects]:
    """The effect of each sentence's weight on a share in the last generation, in the order of the space."""

    def from_pass(back: Backward) -> Work[Floats]:
        values, doubts = by_log_weights(back)
        yield Progress(1)
        return np.where(np.abs(doubts) <= _DOUBTED, values, np.nan)

    count = len(study.space.texts)
    return _effects(study, observable, lambda s: Lever.of_sentence(study, s), count, "sentences", from_pass)


def setting_effects(study: Study, observable: Observable) -> Work[Effects]:
    """The effect on a share in the last generation of each tag, rate and other continuous setting."""
    levers = setting_levers(study)

    def from_pass(back: Backward) -> Work[Floats]:
        values = np.empty(len(levers))
        for k, lever in enumerate(levers):
            values[k] = _priced_slope(back, lever)
            yield Progress((k + 1) / len(levers))
        return values

    return _effects(study, observable, levers.__getitem__, len(levers), "settings", from_pass)


def _effects(
    study: Study,
    observable: Observable,
    lever: Callable[[int], Lever],
    count: int,
    what: str,
    from_pass: Callable[[Backward], Work[Floats]],
) -> Work[Effects]:
    if not is_exact(study):
        differences.require_pairs(study, count, what)
        run = yield from staged(evolve(study), 0, 0.15)
        levers = [lever(k) for k in range(count)]
        return (yield from _in_pairs(run, _defined_outcome(run, observable), observable, levers))

    run, steps = yield from staged(forward(study), 0, 0.15)
    share, untried = _defined_outcome(run, observable), np.zeros(count, bool)
    back = yield from staged(backward(run, steps, observable), 0.15, 0.6)
    values = yield from staged(from_pass(back), 0.6, 0.8)
    doubted = np.flatnonzero(~np.isfinite(values)).tolist()
    operations = len(doubted) and len(doubted) * _RUNS_FOR_A_SLOPE * differences.operations_of_run(study)
    if len(doubted) > limits.TRIED_EFFECTS or operations > limits.TRIED_OPERATIONS:
        untried[doubted], values[doubted] = True, np.nan
        return Effects(run, share, lever, values, untried)
    for done, k in enumerate(doubted, 1):
        values[k] = slope(by_runs(lever(k), observable))
        yield Progress(0.8 + 0.2 * done / len(doubted))
    return Effects(run, share, lever, values, untried)


def _in_pairs(run: Run, share: float, observable: Observable, levers: list[Lever]) -> Work[Effects]:
    """A pair of runs for every lever, and then another, so that rough effects come early."""
    count = len(levers)
    pairs = [differences.paired_slopes(lever, observable) for lever in levers]
    found: list[list[differences.Pair]] = [[] for _ in levers]
    means, errors = np.full(count, np.nan), np.full(count, np.nan)

    def after(done: int) -> Effects:
        return Effects(run, share, levers.__getitem__, means.copy(), np.arange(count) >= done, errors.copy())

    yield Progress(0.15, after(0))
    for done in range(PAIRS * count):
        k = done % count
        found[k].append(next(pairs[k]))
        means[k], errors[k] = differences.estimate(found[k])
        yield Progress(0.15 + 0.85 * (done + 1) / (PAIRS * count), after(done + 1))
    return after(count)


def _defined_outcome(run: Run, observable: Observable) -> float:
    share = outcome(run, observable)
    if math.isnan(share):
        subject = observables.described(run.study.space, observable)
        cause = f"nobody says these in generation {len(run.shares) - 1}, so there is no share to explain"
        raise StudyError(f"{subject}: {cause}")
    return share


def _priced_slope(back: Backward, lever: Lever) -> float:
    """NaN if it is in doubt."""
    change = cache(lambda study: change_to(back, study))
    doubt = curve_of(lever, lambda study: float(change(study)[1]))
    has_doubts = any(phase.by_heard[1].any() for phase in back.phases.values())
    if has_doubts and any(abs(doubt(offset)) > _DOUBTED * _PROBE for offset in (_PROBE, -_PROBE)):
        return math.nan
    return slope(curve_of(lever, lambda study: float(change(study)[0])))
