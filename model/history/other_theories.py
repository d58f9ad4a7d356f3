"""Neighbouring theories, ranked by their fit to the study's observations."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from model.analyses.other_theories import (
    Ranking,
    Theory,
    Verdict,
    afford,
    alteration_in,
    neighbours_of,
    ranked,
    tried,
    with_sentence,
)
from model.arrays import Floats
from model.errors import StudyError
from model.history.comparison import dispersion_for
from model.history.fitting import StudyFit
from model.history.likelihood import residuals
from model.history.observations import Observations
from model.history.prediction import covering_run, generations_for, observes, predicted, rows_in_use
from model.study import Study
from model.study.overrides import with_values
from model.work import Progress, Work, staged

_RUNS_IN_A_FIT = 300  # for each free setting, roughly


@dataclass(frozen=True, eq=False)
class FitRanking(Ranking):
    """Scores are deviances, or for percentages sums of squares. The study has its own fitted values."""

    data: Observations
    is_refitted: bool  # whether each theory has its own values of the free settings
    dispersion: float | None  # by which a deviance is divided in the quasi-AIC; None for percentages

    def change(self, theory: Theory) -> float:
        """Its quasi-AIC less that of the study's own theory, or for percentages its sum of squares."""
        return (theory.verdict.score - self.own.score) / (self.dispersion or 1)


def by_fit(
    study: Study, refit: bool = False, sentences: Sequence[str] = (), executor: Executor | None = None
) -> Work[FitRanking]:
    """Every neighbouring theory's misfit to the study's observations, the best first.

    The free settings are fitted to the study's own theory and then held, unless `refit` has them fitted
    afresh to each theory. If `sentences` are named, only they are amended. It yields the ranking so far.
    """
    data = rows_in_use(study)
    if not observes(study, data.contexts.names):
        cause = "say what the data are observations of, so that theories can be ranked by their fit"
        raise StudyError(cause, ("history", "observe"))
    listed = neighbours_of(study.space, sentences)
    fit = StudyFit(study, data)
    refit = refit and bool(fit.unknowns)
    runs = _RUNS_IN_A_FIT * len(fit.unknowns) if refit else 1
    afford(study, len(listed), generations_for(study, data), runs)

    part = 0.02 if refit or not fit.unknowns else 0.5
    own = yield from staged(_searched(fit), 0, part)
    fitted = fit.fitted_study()
    dispersion = dispersion_for(study, data, [fit.predicted], len(fit.unknowns))

    def ranking(theories: Sequence[Theory]) -> FitRanking:
        in_order = ranked(theories, lambda misfit: misfit)
        return FitRanking(fitted, own, in_order, len(listed), data, refit, dispersion)

    if refit:  # from the study's own values, which set the bounds, so that each is that theory's own fit
        work = tried(study, own, listed, partial(_refitted, data), executor)
    else:
        work = tried(fitted, own, listed, partial(_held, data, own.values), executor)
    theories = yield from staged(work, part, 0.98, ranking)
    if refit:
        for k, theory in enumerate(theories):
            theories[k] = _at_its_values(study, theory)
            yield Progress(0.98)
    found = ranking(theories)
    if not theories or found.theories[0].verdict.problem:
        return found

    # As among rival theories, the one that leaves the least scatter gives the dispersion.
    best = as_fitted(study, found.theories[0])
    run = yield from staged(covering_run(best, data), 0.98, 1)
    predictions = [fit.predicted, predicted(best, run, data)]
    return replace(found, dispersion=dispersion_for(study, data, predictions, len(fit.unknowns)))


def as_fitted(study: Study, theory: Theory) -> Study:
    """For a trial run: the study under a theory from `by_fit`, with the values at which that was judged."""
    fitted = with_values(study, study.history.free, theory.verdict.values)
    return with_sentence(fitted, theory.amendment.after)


def _at_its_values(study: Study, theory: Theory) -> Theory:
    """A fit may change who is there at the start, and who is heard."""
    if theory.verdict.problem:
        return theory
    fitted = with_values(study, study.history.free, theory.verdict.values)
    return theory._replace(alteration=alteration_in(fitted, theory.amendment))


def _held(data: Observations, values: tuple[float, ...], study: Study) -> Work[Verdict]:
    run = yield from covering_run(study, data)
    return Verdict(_misfit(data, predicted(study, run, data)), values=values)


def _refitted(data: Observations, study: Study) -> Work[Verdict]:
    return _searched(StudyFit(study, data))


def _searched(fit: StudyFit) -> Work[Verdict]:
    yield from fit.search()
    if np.isnan(fit.predicted).any():
        yield from covering_run(fit.fitted_study(), fit.data)  # which says so, if nobody speaks
    return Verdict(_misfit(fit.data, fit.predicted), values=tuple(fit.values(fit.best.point)))


def _misfit(data: Observations, shares: Floats) -> float:
    if np.isnan(shares).any():
        raise StudyError("at some of the data's dates, nobody says any of the observed sentences")
    return float((residuals(data, shares) ** 2).sum())
