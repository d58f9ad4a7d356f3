"""All the effects on one outcome, in groups that share a unit, and where the leaders of each group tip it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal, get_args

import numpy as np

from model import observables
from model.analyses.effects.levers import Lever
from model.analyses.effects.pulls import mid_change
from model.analyses.effects.ranking import Effects, by_size, sentence_effects, setting_effects
from model.analyses.effects.tipping import Tipping, tipping_point
from model.arrays import Floats, Ints
from model.errors import StudyError
from model.study import Study
from model.study.numeric import required_range
from model.study.view import Observable
from model.work import Progress, Work, staged

LEADERS = 5  # of each group
Kind = Literal["sentences", "weights", "rates", "shares", "amounts"]


@dataclass(frozen=True, eq=False)
class Group:
    """Effects that can be compared, the largest first.

    Each is in percentage points of the outcome for one *step*: 1% more of a weight, one point more of a
    share, or a hundredth of the range of a rate or any other amount.
    """

    kind: Kind
    effects: Effects
    positions: Ints  # in `effects`
    points: Floats
    errors: Floats  # 0 for exact runs

    def __len__(self) -> int:
        return len(self.positions)

    def lever(self, rank: int) -> Lever:
        return self.effects.lever(int(self.positions[rank]))

    def effect(self, rank: int) -> float:
        """The derivative itself, by the lever's offset."""
        return float(self.effects.values[self.positions[rank]])


def _group(kind: Kind, effects: Effects, positions: Ints, scales: Floats | float) -> Group:
    points = effects.values[positions] * scales
    errors = np.zeros(len(positions)) if effects.errors is None else effects.errors[positions] * scales
    order = by_size(points)
    return Group(kind, effects, positions[order], points[order], errors[order])


def sentence_group(effects: Effects) -> Group:
    """For the result of `sentence_effects`."""
    return _group("sentences", effects, np.arange(len(effects.values)), 1.0)


def setting_groups(effects: Effects) -> list[Group]:
    """For the result of `setting_effects`. No group is empty."""
    levers = [effects.lever(k) for k in range(len(effects.values))]
    kinds = list(map(_kind_of, levers))
    groups = []
    for kind in get_args(Kind):
        positions = [k for k, own in enumerate(kinds) if own == kind]
        scales = [np.ptp(levers[k].ends) if kind in ("rates", "amounts") else 1.0 for k in positions]
        if positions:
            groups.append(_group(kind, effects, np.array(positions), np.array(scales)))
    return groups


def _kind_of(lever: Lever) -> Kind:
    if lever.is_logarithmic:
        return "weights"
    if lever.setting.keys[0] == "rates":
        return "rates"
    return "shares" if required_range(lever.setting).scale == "percent" else "amounts"


@dataclass(frozen=True, eq=False)
class Survey:
    study: Study
    observable: Observable
    groups: Sequence[Group] = ()
    tippings: Mapping[str, Tipping] = field(default_factory=dict)  # by the setting's path
    refusals: Sequence[str] = ()  # why something is missing
    stage: Literal["ranking", "tipping", "done"] = "ranking"

    @property
    def share(self) -> float:
        return self.groups[0].effects.share

    @property
    def leaders(self) -> list[tuple[Group, int]]:
        """The first few ranks of each group."""
        return [(group, rank) for group in self.groups for rank in range(min(LEADERS, len(group)))]

    def tipping(self, group: Group, rank: int) -> Tipping | None:
        """Where one of a group's effects tips the outcome, if the search for that has begun."""
        return self.tippings.get(group.lever(rank).setting.path)

    @property
    def mid_change(self) -> int | None:
        """If the outcome has all but settled, a generation in which it had not."""
        return mid_change(observables.measured(self.groups[0].effects.run, self.observable))


def survey(study: Study, observable: Observable) -> Work[Survey]:
    """The sentences' effects, then the settings', then the leaders' tipping points, yielding all so far."""
    found = Survey(study, observable)

    def with_sentences(effects: Effects) -> Survey:
        return replace(found, groups=[sentence_group(effects)])

    def with_settings(effects: Effects) -> Survey:
        return replace(found, groups=[*found.groups, *setting_groups(effects)])

    stages = ((sentence_effects, with_sentences, 0, 0.25), (setting_effects, with_settings, 0.25, 0.5))
    for find, add, first, last in stages:
        try:
            found = add((yield from staged(find(study, observable), first, last, add)))
        except StudyError as error:  # there may be too many of the one kind, but not of the other
            if find is setting_effects and not found.groups:
                raise
            found = replace(found, refusals=[error.cause])
        yield Progress(last, found if found.groups else None)
    return (yield from staged(_with_tippings(replace(found, stage="tipping")), 0.5, 1, lambda so_far: so_far))


def _with_tippings(found: Survey) -> Work[Survey]:
    leaders = sorted(found.leaders, key=lambda leader: leader[1])  # each group's first before any second
    yield Progress(0, found)
    for done, (group, rank) in enumerate(leaders):
        work = tipping_point(group.lever(rank), found.observable, group.effect(rank))
        first, last = done / len(leaders), (done + 1) / len(leaders)
        try:
            point = yield from staged(work, first, last, partial(_with_tipping, found))
        except StudyError as error:
            return replace(found, refusals=[*found.refusals, error.cause], stage="done")
        found = _with_tipping(found, point)
        yield Progress(last, found)
    return replace(found, stage="done")


def _with_tipping(found: Survey, point: Tipping) -> Survey:
    return replace(found, tippings={**found.tippings, point.lever.setting.path: point})
