"""How one grammar's share of the children changes with the logarithm of each sentence's frequency.

The other sentences make room in proportion, so the effects of all sentences sum to 0.
"""

import numpy as np

from model.arrays import Floats, normalised
from model.input import Sources
from model.population.cost import operations_per_sentence
from model.study import Study
from model.work import Progress, Work

_ROUNDING = 1e-9  # an effect or a doubt below this, beside its scale, is none
_TRIED = 8  # classes of sentences whose effects are simulated
_STEP = 0.2  # by which the logarithm of a frequency is raised and lowered
_BUDGET = 10**10  # operations for all the simulated children
_FEWEST = 20  # children from whom an error can be judged
_CLEAR = 3  # standard errors by which some effect must stand out


def exact(
    settings: Study, sources: Sources, mixes: Floats, sizes: Floats, grammar: int
) -> Work[Floats | None]:
    """Over groups with these inputs and sizes. None if there is no derivative, or it is 0 throughout."""
    form = settings.learner.exact(settings.space, sources)
    worth = np.eye(1, settings.space.size, grammar)[0]
    total = np.zeros(len(sources.classes.of))
    for k, (mix, size) in enumerate(zip(mixes, sizes, strict=True)):
        heard, gradient = sources.frequencies(mix[None])[0], form.gradient(mix, worth)
        if gradient.doubt is not None:
            doubts = _by_logarithms(heard, gradient.doubt[sources.classes.of])
            if np.abs(doubts).max() > _ROUNDING:
                return None
        total += size * _by_logarithms(heard, gradient.by_class[sources.classes.of])
        yield Progress((k + 1) / len(mixes))
    share = sizes @ form(mixes)[:, grammar]
    return total if np.isfinite(total).all() and np.abs(total).max() > _ROUNDING * share else None


def _by_logarithms(heard: Floats, by_frequency: Floats) -> Floats:
    return np.asarray(heard * (by_frequency - heard @ by_frequency))


def simulated(
    settings: Study, sources: Sources, mixes: Floats, sizes: Floats, grammar: int, promise: Floats
) -> Work[tuple[Floats, Floats] | None]:
    """The effects and their standard errors, from the same children raised on more and on less of a class.

    Only the classes with most `promise`, an amount for each sentence, are tried. Others get 0, with an error
    of NaN. None if no effect stands out, or too few children can be afforded.
    """
    space, classes = settings.space, settings.space.languages.classes
    by_class = np.abs(np.bincount(classes, promise))
    tried = [c for c in np.argsort(-by_class, kind="stable")[:_TRIED].tolist() if by_class[c] > 0]
    each = 4 * len(tried) * int(settings.learner.examples) * operations_per_sentence(space)
    count = min(settings.population.children, _BUDGET // max(each, 1))
    if not each or count < _FEWEST or 2 * len(mixes) > count:
        return None

    effects, variances = np.zeros((2, len(classes)))
    for k, (mix, size) in enumerate(zip(mixes, sizes, strict=True)):
        heard, children = sources.frequencies(mix[None])[0], max(2, round(size * count))
        for done, c in enumerate(tried):
            own = np.where(classes == c, heard, 0)
            if not own.any():
                continue
            wide, narrow = (
                _slopes(settings, heard, own, step, k, children, grammar) for step in (_STEP, _STEP / 2)
            )
            slopes = (4 * narrow - wide) / 3  # which cancels the bias that the curve's bend gives each
            parts = size * normalised(own)  # no learner tells the sentences of a class apart
            effects += parts * slopes.mean()
            variances += parts**2 * slopes.var(ddof=1) / children
            yield Progress((k + (done + 1) / len(tried)) / len(mixes))
    errors = np.where(np.isin(classes, tried), np.sqrt(variances), np.nan)
    return (effects, errors) if (np.abs(effects) > _CLEAR * errors).any() else None


def _slopes(
    settings: Study, heard: Floats, own: Floats, step: float, group: int, children: int, grammar: int
) -> Floats:
    """Each child's slope, when the logarithm of `own`, a part of what is heard, goes a step either way."""
    more, less = (
        _weights(settings, normalised(heard + own * np.expm1(offset)), group, children, grammar)
        for offset in (step, -step)
    )
    return (more - less) / (2 * step)


def _weights(settings: Study, heard: Floats, group: int, children: int, grammar: int) -> Floats:
    """Each child's weight for the grammar, as an adult."""
    from model.learners.cohort import Nursery

    learner, space = settings.learner, settings.space
    nursery, at_once = Nursery(learner, space, heard), max(8, 2**21 // space.size)
    weights = []
    for first in range(0, children, at_once):
        cohort = nursery.born((settings.seed, group), range(first, min(first + at_once, children)))
        cohort = nursery.raised(cohort, int(learner.examples))
        weights.append(learner.weights(space, cohort.states)[:, grammar].copy())
    return np.concatenate(weights)
