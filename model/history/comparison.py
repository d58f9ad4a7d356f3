"""Theories and logistic curves, fitted to the same rows and ranked.

Corpus counts vary more than binomial sampling allows, so everything is quasi-binomial, with one
dispersion for the whole comparison: Pearson's chi-square a degree of freedom, of whichever model
leaves least unexplained, and at least 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy

from model import limits
from model.arrays import Floats
from model.errors import StudyError, at
from model.history.fitting import StudyFit
from model.history.likelihood import Estimate, log_likelihood, pearson, residuals
from model.history.logistic import Logistic
from model.history.observations import Observations
from model.history.prediction import observes, rows_in_use
from model.study import Study, load, with_settings
from model.study.schema import naming
from model.work import Progress, Work, staged

STUDY, LOGISTIC, CONSTANT_RATE = "study", "logistic", "constant rate"
MOST_CONTEXTS = 60


@dataclass(frozen=True, eq=False)
class Fitted:
    name: str
    unknowns: int
    predicted: Floats
    misfit: float  # the deviance; for percentages, the sum of squares
    estimates: Sequence[Estimate] = ()
    aic: float | None = None  # the quasi-AIC; None for percentages
    study: Study | None = None
    follows_trend: bool = True


class ConstantRate(NamedTuple):
    """One slope against one for each context."""

    statistic: float  # the gain in deviance, over the dispersion
    freedom: int
    p: float


@dataclass(frozen=True, eq=False)
class Comparison:
    data: Observations
    models: Sequence[Fitted]
    curves: Sequence[Logistic]  # each context's own
    dispersion: float | None
    constant_rate: ConstantRate | None

    def model(self, name: str) -> Fitted | None:
        return next((each for each in self.models if each.name == name), None)

    @property
    def ranked(self) -> list[Fitted]:
        return sorted(self.models, key=lambda each: each.misfit if each.aic is None else each.aic)


def compare(study: Study) -> Work[Comparison]:
    """The study itself takes part if it says what the data observe."""
    data = rows_in_use(study)
    names = data.contexts.names
    with at("history", "columns", "context"):
        limits.require(len(names), MOST_CONTEXTS, "contexts")
    fits = {STUDY: StudyFit(study, data)} if observes(study, names) else {}
    if study.history.free and not fits:
        raise StudyError(
            "say what the data are observations of, so that settings can be fitted", ("history", "observe")
        )
    for file in map(Path, study.history.rivals):
        with at(file=file):
            rival = _rival(load(file), study, names)
            fits[file.name if file.name not in fits else str(file)] = StudyFit(rival, data)
    for k, fit in enumerate(fits.values()):
        yield from staged(fit.search(), 0.5 * k / len(fits), 0.5 * (k + 1) / len(fits))

    def fitted(name: str, unknowns: int, shares: Floats) -> Fitted:
        return Fitted(name, unknowns, shares, float((residuals(data, shares) ** 2).sum()))

    curves, separate = [], np.empty(len(data))
    for context in range(len(names)):
        curves.append(Logistic.fitted(data.only(data.contexts.codes == context)))
        separate[data.contexts.codes == context] = curves[-1].predicted
    common = Logistic.fitted(data) if len(names) > 1 else None
    logistics = [fitted(LOGISTIC, 2 * len(names), separate)]
    logistics += [fitted(CONSTANT_RATE, 1 + len(names), common.predicted)] if common else []
    first = [fitted(name, len(fit.unknowns), fit.predicted) for name, fit in fits.items()]
    dispersion, freedom = _dispersion(study, data, first + logistics)
    rise = dispersion and dispersion * float(
        scipy.special.fdtri(1, freedom, 0.95) if freedom else scipy.special.chdtri(1, 0.05)
    )

    models = []
    for k, (name, fit) in enumerate(fits.items()):
        estimates = yield from staged(
            fit.estimates(rise), 0.5 + 0.45 * k / len(fits), 0.5 + 0.45 * (k + 1) / len(fits)
        )
        own = fitted(name, len(fit.unknowns), fit.predicted)
        models.append(
            replace(own, estimates=estimates, study=fit.fitted_study(), follows_trend=fit.follows_trend)
        )
    slopes: list[Estimate] = []
    for name, curve in zip(names, curves, strict=True):
        slopes += curve.estimates(rise, name)
        yield Progress(0.95)
    models.append(replace(logistics[0], estimates=slopes))
    test = None
    if common:
        models.append(replace(logistics[1], estimates=list(common.estimates(rise, ""))))
    if common and dispersion:
        gain, extra = max(logistics[1].misfit - logistics[0].misfit, 0) / dispersion, len(names) - 1
        test = ConstantRate(
            gain,
            extra,
            float(
                scipy.special.fdtrc(extra, freedom, gain / extra)
                if freedom
                else scipy.special.chdtrc(extra, gain)
            ),
        )
    if dispersion:
        models = [
            replace(m, aic=-2 * log_likelihood(data, m.predicted) / dispersion + 2 * m.unknowns)
            for m in models
        ]
    return Comparison(data, models, curves, dispersion, test)


def _dispersion(
    study: Study, data: Observations, models: Sequence[Fitted]
) -> tuple[float | None, int | None]:
    """And the degrees of freedom behind it, where it is an estimate."""
    if data.totals is None:
        return None, None
    if study.history.dispersion != "estimate":
        return study.history.dispersion, None
    free = [(model, len(data) - model.unknowns) for model in models if len(data) > model.unknowns]
    dispersion, freedom = min(
        (((pearson(data, m.predicted) ** 2).sum() / left, left) for m, left in free), default=(1, 0)
    )
    return (float(dispersion), freedom) if dispersion > 1 else (1.0, None)


def _rival(rival: Study, study: Study, contexts: Sequence[str]) -> Study:
    """A rival that does not say what the data observe borrows the study's words for it, and its timing."""
    if observes(rival, contexts):
        return rival
    borrowed = study.history.renamed(naming(study.space)).model_dump(
        include={"observe", "contexts", "first_year", "years_per_generation"}, exclude_none=True
    )
    rival = with_settings(rival, [(("history", key), value) for key, value in borrowed.items()])
    if not observes(rival, contexts):
        raise StudyError("say what the data are observations of in this theory", ("history", "observe"))
    return rival
