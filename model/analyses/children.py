"""Individual children of any learner: their paths, and how soon they converge."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from model import limits
from model.analyses.pupils import Pupils
from model.arrays import Bools, Floats, Ints, normalised
from model.learners import KINDS, Learner
from model.population.cost import operations_per_sentence
from model.space import Space
from model.study import Study
from model.study.kinds import with_kind
from model.work import Progress, Work, staged


def rivals(study: Study) -> dict[str, Learner]:
    """Every named variant of every learner, sharing the study's own settings where it has them."""
    own = study.learner.model_dump(exclude_none=True)
    found = {}
    for key, kind in KINDS.items():
        for name, settings in kind.variants.items():
            if kind.suits(study.space):
                found[name] = kind.checked(with_kind(study, own, key) | settings)
    return found


@dataclass(frozen=True, eq=False)
class Lives:
    times: Ints
    paths: Floats  # (times, children): the weight on the goal
    converged: Ints  # the sentences that each child heard before it first did, or -1
    ends: Floats  # (grammars,): the children's mean weights at the end

    @property
    def mean_wait(self) -> float | None:
        """The mean number of sentences among the children who converge; None if none do."""
        waits = self.converged[self.converged >= 0]
        return float(waits.mean()) if len(waits) else None

    @property
    def wait_error(self) -> float | None:
        """The standard error of `mean_wait`; None if under two children converge."""
        waits = self.converged[self.converged >= 0]
        return float(waits.std(ddof=1) / len(waits) ** 0.5) if len(waits) > 1 else None

    def errors(self, space: Space, target: int) -> Floats:
        """For each parameter, the mean weight on values other than the target's; NaN if it does not apply."""
        astray = self.ends @ (space.values != space.values[target])
        return np.where(space.grammars.applies[target], astray, np.nan)

    def quantile(self, part: float) -> int | None:
        """The sentences within which this part of all the children converge; None if too few ever do."""
        ordered = np.sort(np.where(self.converged < 0, np.iinfo(int).max, self.converged))
        found = int(ordered[max(int(np.ceil(part * len(ordered) - 1e-9)), 1) - 1])
        return None if found == np.iinfo(int).max else found


def lives(
    study: Study, learner: Learner, groups: Sequence[Pupils], goal: Bools, times: Ints, stop: bool = False
) -> Work[Lives]:
    """As many children as the view asks for, each in a group drawn by its share.

    With `stop`, a child that has converged hears no more.
    """
    count, size = study.view.learner.children, study.space.size
    sentences = count * int(times[-1])
    operations = sentences * operations_per_sentence(study.space)
    cost = limits.Cost(count * (6 * size + 4 * len(times) + 64), operations, sentences)
    limits.afford(cost, {"children": count, "sentences a child": int(times[-1]), "grammars": size})
    drawn, parts = groups_of_children(study, groups, count), list[Lives]()
    for k in np.unique(drawn).tolist():
        done, members = sum(len(part.converged) for part in parts), int((drawn == k).sum())
        work = _lives(study, learner, groups[k].heard, range(done, done + members), goal, times, stop)
        parts.append((yield from staged(work, done / count, (done + members) / count)))
    back = np.argsort(np.argsort(drawn, kind="stable"))
    return Lives(
        times,
        np.hstack([part.paths for part in parts])[:, back],
        np.concatenate([part.converged for part in parts])[back],
        np.average([part.ends for part in parts], axis=0, weights=[len(part.converged) for part in parts]),
    )


def adult_share(study: Study, learner: Learner, groups: Sequence[Pupils], goal: Bools) -> Work[float]:
    """The same children's mean weight on the goal at maturity, or at the view's cutoff if that comes first.

    A child who converges may move away again, or do so only after maturity.
    """
    cutoff = study.view.learner.cutoff
    age = cutoff if learner.examples == "limit" else min(learner.examples, cutoff)
    found = yield from lives(study, learner, groups, goal, np.array([age]))
    return float(found.paths.mean())


def groups_of_children(study: Study, groups: Sequence[Pupils], count: int) -> Ints:
    """Which group each of the first so many children belongs to."""
    shares = normalised(np.array([group.share for group in groups]))
    return np.random.default_rng(study.seed).choice(len(groups), count, p=shares)


def _lives(
    study: Study, learner: Learner, heard: Floats, children: range, goal: Bools, times: Ints, stop: bool
) -> Work[Lives]:
    from model.learners.cohort import Nursery

    space, nursery = study.space, Nursery(learner, study.space, heard)
    cohort, paths = nursery.born((study.seed,), children, goal, study.view.learner.threshold, stop), []
    for k, age in enumerate(times.tolist()):
        cohort = nursery.raised(cohort, age)
        weights = learner.weights(space, cohort.states)
        paths.append(weights[:, goal].sum(axis=1))
        yield Progress((k + 1) / len(times))
    return Lives(times, np.array(paths), cohort.converged, weights.mean(axis=0))
