"""Slopes found by trying nearby values: where the pass back has doubts, and where runs are left to chance."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from model import limits, observables
from model.analyses import sweeps
from model.analyses.effects.levers import Lever
from model.errors import StudyError
from model.input import Silence
from model.population import Run, evolve
from model.population.cost import run_cost
from model.space.formulas import Unusable
from model.study import Study
from model.study.phases import phases
from model.study.view import Observable
from model.work import Work, checkpoint, finish

QUICK_RUN = 3e7  # operations in a run of which a search can afford many
PAIRS = 8  # of runs with one seed, for each effect that is left to chance
WEIGHT_SPAN = 0.2  # how far each run of a pair moves a logarithm
VALUE_SPAN = 0.02  # or a value, as a part of its range
_GENTLE = 0.15  # the most that the share should move within a pair
_NARROWINGS = 3
_WIDE_PAIRS = 2  # which are run again twice as far apart
_CLEAR_BIAS = 4  # standard errors
_STEPS = (1e-4, 1e-6)
# These may be too small to break a tie, so they count only where the share clearly moves with them.
_FINE_STEPS = (1e-8, 1e-10, 1e-12)
_CLEARLY = 1e-8
_AGREEMENT = 1e-4
_ROUNDING = 1e-13

# NaN stands for an offset that cannot be taken.
Curve = Callable[[float], float]


def outcome(run: Run, observable: Observable) -> float:
    """The share in the last generation; NaN if it is among sentences that nobody then says."""
    last = len(run.shares) - 1
    return float(observables.measured_during(run, observable, slice(last, last + 1))[0])


def _moved(lever: Lever, offset: float) -> Study | None:
    """None if the setting cannot go there."""
    try:
        study = lever.moved(offset)
        for settings in phases(study).values():
            settings.sources()
    except StudyError:
        return None
    return study


def curve_of(lever: Lever, measure: Callable[[Study], float]) -> Curve:
    """A measure of the study, by the lever's offset."""

    @cache
    def at_offset(offset: float) -> float:
        checkpoint()
        study = _moved(lever, offset)
        if study is None:
            return math.nan
        try:
            return measure(study)
        except (Silence, Unusable):
            return math.nan

    return at_offset


def by_runs(lever: Lever, observable: Observable, seed: int | None = None) -> Curve:
    """The outcome by the lever's offset, from a whole run at each."""

    def measure(study: Study) -> float:
        seeded = study if seed is None else study.model_copy(update={"seed": seed})
        return outcome(finish(evolve(seeded)), observable)

    return curve_of(lever, measure)


def in_batches(lever: Lever, observable: Observable, offsets: Sequence[float]) -> Work[dict[float, float]]:
    """The outcome at those of these offsets whose runs can share their steps, which may be none."""
    size = sweeps.batch_size(lever.setting.study)
    if size == 1 or not lever.setting.roles <= sweeps.POOLED:
        return {}
    possible = [(offset, study) for offset in offsets if (study := _moved(lever, offset)) is not None]
    found = {}
    for first in range(0, len(possible), size):
        some = possible[first : first + size]
        runs = yield from sweeps.run_together([study for _, study in some])
        for (offset, study), shares in zip(some, runs, strict=True):
            if shares is not None:
                found[offset] = outcome(Run(study, shares, shares[:, None, None]), observable)
    return {offset: share for offset, share in found.items() if not math.isnan(share)}


def operations_of_run(study: Study) -> float:
    """An estimate, for one run of the study from its own start to its last generation."""
    return run_cost(study, 1, study.population.generations, "detail").operations


def slope(curve: Curve) -> float:
    """The derivative at 0, from one side at the end of a range. NaN at a jump or a corner."""
    for step in _STEPS + _FINE_STEPS:
        sides = [side for side in (step, -step) if not math.isnan(curve(2 * side))]
        if not sides:
            continue
        estimates = [_from_one_side(curve, side) for side in sides]
        if len(sides) == 2:
            near, far = ((curve(span) - curve(-span)) / (2 * span) for span in (step, 2 * step))
            best = (4 * near - far) / 3
        else:
            far = _from_one_side(curve, 2 * sides[0])
            best = (4 * estimates[0] - far) / 3
        noise = _ROUNDING / step
        is_steady = all(abs(each - best) <= _AGREEMENT * abs(best) + noise for each in (*estimates, far))
        if is_steady and math.isfinite(best) and (step in _STEPS or abs(best) * step > _CLEARLY):
            return best if abs(best) > noise / 100 else 0.0
    return math.nan


def _from_one_side(curve: Curve, step: float) -> float:
    return (4 * curve(step) - curve(2 * step) - 3 * curve(0)) / (2 * step)


class Pair(NamedTuple):
    """Two runs on either side of a setting, which share their random numbers."""

    slope: float
    bias: float | None  # how far the curve's bend puts that from the derivative, if it was measured


def paired_slopes(lever: Lever, observable: Observable) -> Iterator[Pair]:
    """`PAIRS` pairs, of which the first few have their bias measured."""
    low, high = lever.ends
    span = WEIGHT_SPAN if lever.is_logarithmic else VALUE_SPAN * (high - low)
    pilot, *seeds = np.random.default_rng(lever.setting.study.seed).integers(2**32, size=PAIRS + 1).tolist()
    # Over a span in which the share moves far, its slope would be flattened by the ends of 0 and 1.
    curve = by_runs(lever, observable, pilot)
    for _ in range(_NARROWINGS):
        if abs(_rise_and_run(curve, span)[0]) <= _GENTLE:
            break
        span /= 3
    for turn, seed in enumerate(seeds):
        curve = by_runs(lever, observable, seed)
        rise, run = _rise_and_run(curve, span)
        if not run:
            yield Pair(math.nan, None)
        else:
            yield Pair(rise / run, rise / run - _tangent(curve, span) if turn < _WIDE_PAIRS else None)


def estimate(pairs: Sequence[Pair]) -> tuple[float, float]:
    """The mean slope, and its error from chance and bias together. One pair gives no error."""
    slopes = np.array([pair.slope for pair in pairs])
    if len(slopes) < 2:
        return float(slopes[0]), math.nan
    biases = [pair.bias for pair in pairs if pair.bias is not None]
    chance = slopes.std(ddof=1) / math.sqrt(len(slopes))
    bias = float(np.mean(biases)) if biases else 0.0
    if abs(bias) > _CLEAR_BIAS * chance:  # it is then known to within half of itself, and can be taken off
        return float(slopes.mean()) - bias, math.hypot(chance, bias / 2)
    return float(slopes.mean()), math.hypot(chance, bias)


def _tangent(curve: Curve, span: float) -> float:
    """The slope at 0 of the polynomial through the shares one and two spans away, where there are any."""
    steps = [step for step in (-2, -1, 1, 2) if not math.isnan(curve(step * span))]
    if len(steps) < 4 and not math.isnan(curve(0)):
        steps.append(0)
    shares = np.array([curve(step * span) for step in steps])
    return float(np.linalg.solve(np.vander(steps, increasing=True), shares - shares[0])[1]) / span


def _rise_and_run(curve: Curve, span: float) -> tuple[float, float]:
    below, above = (0 if math.isnan(curve(offset)) else offset for offset in (-span, span))
    return curve(above) - curve(below), above - below


def require_pairs(study: Study, count: int, what: str) -> None:
    """Raise StudyError if paired runs for so many effects are past the limits."""
    advice = "this run is left to chance, so each takes runs of its own"
    limits.require(count, limits.TRIED_EFFECTS, what, advice)
    require_runs(study, 2 * (PAIRS + _WIDE_PAIRS + _NARROWINGS) * count, "in pairs")


def require_runs(study: Study, runs: int, purpose: str) -> None:
    """Raise StudyError if so many runs are past the limit."""
    advice = "lower the generations, the children or histories, or the sentences that a child hears"
    what = f"operations, for {runs:,} runs {purpose},"
    limits.require(int(runs * operations_of_run(study)), limits.TRIED_OPERATIONS, what, advice)
