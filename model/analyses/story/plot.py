"""What happened, read from the run alone."""

import numpy as np

from model.analyses.ensembles import fixation, histories
from model.analyses.story.findings import (
    Detour,
    Divide,
    Drift,
    Estimate,
    Excursion,
    Idle,
    Luck,
    Plot,
    Shift,
    Spread,
    Still,
    Swings,
    ValueShift,
)
from model.analyses.story.scales import LARGE, NOTABLE, ROUNDING, SURE, VISIBLE, distance, largest
from model.arrays import Bools, Floats
from model.observables import parameter_shares, shown_values
from model.population import Run
from model.population.cost import simulated_children
from model.study import Study
from model.study.phases import phases

_HALF = 0.5 + 1e-9  # a share that rests at one half has not passed it
_SWINGS = 4  # from near the top of a range to near its bottom, or back
_FEW_HISTORIES = 10


def plot_of(run: Run) -> Plot:
    """The outline of a run."""
    shares = run.shares
    if run.study.space.size == 1:
        return Idle("one grammar")
    if len(shares) == 1:
        return Idle("no generations")
    moved = distance(shares, shares[0])
    if moved.max() < VISIBLE or (moved.max() < NOTABLE and (shares - shares[0]).max() < VISIBLE):
        has_newcomers = shares[:, shares[0] == 0].any()
        return Still(largest(shares[0]), bool(moved.max() <= ROUNDING and not has_newcomers))
    if swings := _swings(shares):
        return swings
    if moved[-1] < max(VISIBLE, moved.max() / 5) and moved[-1] < moved.max() / 2:
        grammar = largest(shares.max(axis=0) - shares[0])
        return Excursion(grammar, largest(shares[:, grammar]))
    return _shift(shares)


def subject_of(plot: Plot, run: Run) -> tuple[int, int] | None:
    """The grammar whose rise is to be explained, and the generation by which it has risen."""
    match plot:
        case Shift():
            return plot.riser, len(run.shares) - 1
        case Excursion():
            return plot.grammar, plot.generation
    return None


def has_a_winner(run: Run, plot: Shift) -> bool:
    """Whether the riser gains enough for its rise to need a reason of its own."""
    return plot.shape != "scatters" or run.shares[-1, plot.riser] - run.shares[0, plot.riser] >= 1 / 3


def _swings(shares: Floats) -> Swings | None:
    later = shares[1:]  # the first step may be a jump of another kind
    grammar = largest(np.ptp(later, axis=0))
    own = later[:, grammar]
    low, high = float(own.min()), float(own.max())
    if high - low < NOTABLE:
        return None
    margin = (high - low) / 4
    is_high = own[(own < low + margin) | (own > high - margin)] > low + margin
    return Swings(grammar, low, high) if np.count_nonzero(np.diff(is_high)) >= _SWINGS else None


def _shift(shares: Floats) -> Shift:
    first, last = shares[0], shares[-1]
    gains = last - first
    riser, loser = largest(gains), largest(-gains)
    moved = float(distance(first, last))
    faller = loser if -gains[loser] >= moved / 2 + ROUNDING else None
    has_fallen = faller is not None and first[faller] > _HALF and last[faller] < 1 - _HALF
    has_passed = first[riser] < 0.5 - NOTABLE and last[riser] > _HALF

    if has_fallen and gains[riser] < 2 * moved / 3:
        return Shift(riser, faller, "scatters", "falls", _from_when(shares[:, loser] < 0.5))
    if has_passed:
        is_replaced = has_fallen and last[loser] < first[loser] / 4
        passing = _from_when(shares[:, riser] > 0.5)
        return Shift(riser, faller, "replaces" if is_replaced else "gains", "passes", passing)
    halfway = shares[:, riser] >= first[riser] + gains[riser] / 2
    return Shift(riser, faller, "gains", "halfway", _from_when(halfway))


def _from_when(holds: Bools) -> int:
    """The first generation from which something holds to the end."""
    return int(np.flatnonzero(~holds).max(initial=-1)) + 1


def detour(run: Run, plot: Plot) -> Detour | None:
    """The grammar that peaks furthest above both its first share and its last, if that is far."""
    shares = run.shares
    if not isinstance(plot, Shift) or shares[-1].max() < LARGE:  # in a scatter, single grammars say little
        return None
    excess = shares.max(axis=0) - np.maximum(shares[0], shares[-1])
    grammar = largest(excess)
    if excess[grammar] < 2 * LARGE:
        return None
    return Detour(grammar, largest(shares[:, grammar]), grammar == plot.riser)


def value_shift(run: Run, plot: Plot) -> ValueShift | None:
    """What a mixture with no winner has in common: the value that has gained or lost most."""
    space = run.study.space
    if not isinstance(plot, Shift) or has_a_winner(run, plot) or space.width == 1:
        return None
    before, after = parameter_shares(space, run.shares[[0, -1]])
    k = largest(np.abs(after - before))
    return ValueShift(*shown_values(space)[k], float(before[k]), float(after[k]))


def places(run: Run, plot: Plot) -> Spread | Divide | None:
    """How communities differ: in where they end, or else in when the change reaches them."""
    names = list(run.study.communities)
    if len(names) < 2 or isinstance(plot, Idle):
        return None
    assert run.detail is not None
    shares = run.detail.mean(axis=1)
    gaps = np.ptp(shares[-1], axis=0)
    grammar = plot.riser if isinstance(plot, Shift) else largest(gaps)
    own = shares[:, :, grammar]
    if gaps[grammar] >= 2 * LARGE:
        least, most = largest(-own[-1]), largest(own[-1])
        ends = ((names[c], float(own[-1, c])) for c in (least, most))
        return Divide(grammar, *ends)
    if not isinstance(plot, Shift) or not (own[-1] > _HALF).all():
        return None
    times = [_from_when(own[:, c] > 0.5) for c in range(len(names))]
    first, last = min(times), max(times)
    if first == last:
        return None
    return Spread(grammar, (names[times.index(first)], first), (names[times.index(last)], last))


def drift(run: Run) -> Drift | Luck | None:
    """How far apart a finite population's histories end, if that is far."""
    if not is_finite(run.study):
        return None
    ends = histories(run)[-1]
    if len(ends) < _FEW_HISTORIES:
        return Luck(len(ends))
    low, high = np.quantile(ends, [0.05, 0.95], axis=0)
    grammar = largest(high - low)
    if high[grammar] - low[grammar] < 2 * LARGE:
        return None
    fixed = fixation(run)
    chances = np.array([fixed.chance(g) for g in range(run.study.space.size)])
    leading = np.argsort(-chances, kind="stable")[:2].tolist()
    winners = tuple((g, float(chances[g])) for g in leading)
    is_a_race = chances[leading].min() >= NOTABLE and chances[leading].sum() > 0.5
    is_a_race &= run.shares[0].max() < run.study.population.fixed_at  # or a mere return would count
    is_a_race &= run.study.population.size != "infinite"  # from the start, and not only after an event
    return Drift(grammar, float(low[grammar]), float(high[grammar]), winners if is_a_race else ())


def estimate(run: Run, plot: Plot) -> Estimate | None:
    """Whether simulated children stand for an infinite generation, and could account for the change."""
    if run.errors is None:
        return None
    counts = {simulated_children(settings) for settings in lived(run.study)}
    children = counts.pop() if len(counts) == 1 and not is_finite(run.study) else None
    subject = subject_of(plot, run)
    if subject is None:
        return Estimate(children, False)
    grammar, generation = subject
    gain = run.shares[generation, grammar] - run.shares[0, grammar]
    error = np.sqrt((run.errors[: generation + 1, grammar] ** 2).sum())
    return Estimate(children, bool(gain < SURE / 2 * error))


def lived(study: Study) -> list[Study]:
    """The settings under which some generation learns."""
    return [own for first, own in phases(study).items() if first < max(study.population.generations, 1)]


def is_finite(study: Study) -> bool:
    """Whether some generation is drawn as a finite population."""
    return any(settings.population.size != "infinite" for settings in lived(study))


def sampling_errors(run: Run) -> Floats:
    """Like the run's shares: how far chance may have moved each, as a standard error.

    Simulated generations hand their errors on. Too few histories cannot tell, and get infinity.
    """
    if is_finite(run.study):
        each = histories(run)
        count = each.shape[1]
        if count < _FEW_HISTORIES:
            return np.full(run.shares.shape, np.inf)
        # Histories that all agree may yet have missed a rare turn.
        return np.asarray(each.std(axis=1, ddof=1) / np.sqrt(count)).clip(min=1 / (2 * count))
    if run.errors is None:
        return np.zeros(run.shares.shape)
    return np.asarray(np.sqrt(np.cumsum(run.errors**2, axis=0)))
