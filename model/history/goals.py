"""Working backward: the values of a setting under which a change happens in time."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from model import observables
from model.arrays import Floats
from model.history.unknowns import Unknown
from model.input import Silence
from model.population import evolve
from model.space.formulas import Unusable
from model.study import Study, with_setting
from model.study.overrides import with_values
from model.study.paths import describe
from model.study.view import Observable
from model.work import Progress, Work, finish

SCANNED = 101  # values; a stretch narrower than the gaps between them can be missed


@dataclass(frozen=True, eq=False)
class Reach:
    unknown: Unknown
    values: Floats
    shares: Floats  # at the goal's generation, for each value
    stretches: tuple[tuple[float, float], ...] = ()  # of values that reach the goal


def observed(study: Study) -> Observable:
    """What the goal is about: by default what the data observe, or else the last parameter."""
    subject: Observable = describe(study, "history.goal.observe").effective
    return subject


def until_explained(study: Study) -> Study:
    """The study, ending with the generation whose outcome its views ask about."""
    asked = study.view.what_if.generation
    if asked is None or asked >= study.population.generations:
        return study
    return with_setting(study, "population.generations", asked)


def scanned_values(unknown: Unknown, every: int = 1) -> list[float]:
    """Those that a search tries, or some of them."""
    values = (unknown.value(point) for point in np.linspace(0, 1, SCANNED)[::every])
    return list(dict.fromkeys(map(unknown.usable, values)))


def searched(study: Study, path: str) -> Unknown:
    """The range over which a setting is searched."""
    return Unknown.of(study, path, reach=4)


def share_at(study: Study, path: str, value: float) -> float:
    """The outcome in the goal's generation, with one setting changed. NaN if that cannot be run."""
    study = with_setting(study, "population.generations", study.history.goal.generation)
    try:
        run = finish(evolve(with_values(study, [path], [value])))
    except (Silence, Unusable):
        return np.nan
    return float(observables.measured(run, observed(study))[-1])


def work_backward(study: Study) -> Work[Reach]:
    """Try values across the bounds of the goal's setting, and find the stretches that reach the goal."""
    goal = study.history.goal
    unknown = searched(study, goal.setting)
    share, reaches = partial(share_at, study, goal.setting), goal.is_met_by

    values, shares = scanned_values(unknown), []
    for value in values:
        shares.append(share(value))
        yield Progress(
            0.8 * len(shares) / len(values), Reach(unknown, np.array(values[: len(shares)]), np.array(shares))
        )

    edges = [values[0]] if reaches(shares[0]) else []
    for (one, first), (other, second) in pairwise(zip(values, shares, strict=True)):
        if reaches(first) != reaches(second):
            inside, outside = (one, other) if reaches(first) else (other, one)
            for _ in range(24):
                if (middle := unknown.usable((inside + outside) / 2)) in (inside, outside):
                    break
                inside, outside = (middle, outside) if reaches(share(middle)) else (inside, middle)
                yield Progress(0.9)
            edges.append(inside)
    edges += [values[-1]] if len(edges) % 2 else []
    return Reach(
        unknown, np.array(values), np.array(shares), tuple(zip(edges[::2], edges[1::2], strict=True))
    )
