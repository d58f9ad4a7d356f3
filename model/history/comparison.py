"""Theories and logistic curves, fitted to the same rows and ranked.

Corpus counts vary more than binomial sampling allows, so everything is quasi-binomial, with one
dispersion for the whole comparison: Pearson's chi-square a degree of freedom, of whichever model
leaves least unexplained, and at least 1. Degrees of freedom and the AIC count only the slopes that
the data bear on.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy

from model import limits
from model.arrays import Bools, Floats
from model.errors import StudyError, at, unknown
from model.history.fitting import StudyFit
from model.history.likelihood import Estimate, log_likelihood, pearson, residuals
from model.history.logistic import Logistic
from model.history.observations import Observations
from model.history.prediction import observes, rows_in_use
from model.history.slopes import Course, course_of
from model.study import Study, load, scenario, setting, with_settings
from model.study.phases import overridden_throughout
from model.study.renaming import naming_for, renamed
from model.study.view import Observable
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
    """The test of one slope against one for each context."""

    statistic: float  # the gain in deviance, over the dispersion
    freedom: int
    p: float
    dispersion_freedom: int | None  # where there is one, p is from F = statistic / freedom


class Dispersion(NamedTuple):
    value: float
    freedom: int | None = None  # behind it, where it is an estimate

    @property
    def rise(self) -> float:
        """How far the deviance rises at the ends of a 95% interval."""
        if self.freedom:
            return self.value * float(scipy.special.fdtri(1, self.freedom, 0.95))
        return self.value * float(scipy.special.chdtri(1, 0.05))


class _Scatter(NamedTuple):
    """What one model can say of the dispersion."""

    predicted: Floats
    rows: Bools  # those that are free to miss the prediction
    unknowns: int  # fitted to those rows


@dataclass(frozen=True, eq=False)
class Comparison:
    data: Observations
    models: Sequence[Fitted]
    curves: Mapping[str, Logistic]  # of each context that has a slope
    courses: Mapping[str, Course]  # of every context
    dispersion: float | None
    constant_rate: ConstantRate | None

    def model(self, name: str) -> Fitted | None:
        return next((each for each in self.models if each.name == name), None)

    @property
    def ranked(self) -> list[Fitted]:
        return sorted(self.models, key=lambda each: each.misfit if each.aic is None else each.aic)


def compare(study: Study) -> Work[Comparison]:
    """Fit logistic curves, the study and its rivals to the study's observations.

    The study itself takes part if it says what the data observe. The constant-rate model takes part
    if two or more contexts bear on a slope.
    """
    data = rows_in_use(study)
    with at("history", "columns", "context"):
        limits.require(len(data.contexts.names), MOST_CONTEXTS, "contexts")
    fits = _theories(study, data)
    for k, fit in enumerate(fits.values()):
        yield from staged(fit.search(), 0.5 * k / len(fits), 0.5 * (k + 1) / len(fits))

    baselines = _Baselines(data)
    every_row = np.ones(len(data), dtype=bool)
    scatters = [_Scatter(fit.predicted, every_row, len(fit.unknowns)) for fit in fits.values()]
    dispersion = _dispersion(study, data, scatters + baselines.scatters())
    rise = dispersion.rise if dispersion else None

    models = []
    for k, (name, fit) in enumerate(fits.items()):
        estimates = yield from staged(
            fit.estimates(rise), 0.5 + 0.45 * k / len(fits), 0.5 + 0.45 * (k + 1) / len(fits)
        )
        own = _fitted(data, name, len(fit.unknowns), fit.predicted, estimates)
        models.append(replace(own, study=fit.fitted_study(), follows_trend=fit.follows_trend))
    separate = yield from baselines.separate_model(rise)
    models.append(separate)
    test = None
    if common := baselines.common_model(rise):
        models.append(common)
        if dispersion:
            test = _constant_rate(common, separate, dispersion)
    if dispersion is None:
        return Comparison(data, models, baselines.curves, baselines.courses, None, None)
    models = [replace(each, aic=_aic(data, each, dispersion)) for each in models]
    return Comparison(data, models, baselines.curves, baselines.courses, dispersion.value, test)


def _theories(study: Study, data: Observations) -> dict[str, StudyFit]:
    names = data.contexts.names
    fits = {STUDY: StudyFit(study, data)} if observes(study, names) else {}
    if study.history.free and not fits:
        raise StudyError(
            "say what the data are observations of, so that settings can be fitted", ("history", "observe")
        )
    for file in map(Path, study.history.rivals):
        with at(file=file):
            rival = _rival(load(file), study, names)
            fits[file.name if file.name not in fits else str(file)] = StudyFit(rival, data)
    for name in study.history.rival_scenarios:
        if name not in study.scenarios:
            raise StudyError(unknown("scenario", name, study.scenarios), ("history", "rival_scenarios"))
        is_taken = name in fits or name in (STUDY, LOGISTIC, CONSTANT_RATE)
        with at("scenarios", name):
            fits[f"{name} (scenario)" if is_taken else name] = StudyFit(_scenario(study, name, names), data)
    return fits


def _scenario(study: Study, name: str, contexts: Sequence[str]) -> Study:
    """As a rival, it observes what the study does, and has those of the free settings that it can."""
    rival = scenario(study, name)
    if not observes(study, contexts):
        raise StudyError("can be a rival only once the study says what the data are observations of")
    own, usual = rival.history, study.history
    pairs = [(own.observe, usual.observe)]
    pairs += [(own.contexts.get(context, Observable()), seen) for context, seen in usual.contexts.items()]
    if any(_extent(one) != _extent(other) for one, other in pairs):
        raise StudyError("lacks some of what the data are observations of, so it cannot be a rival")
    free = [path for path in own.free if _can_vary(rival, path)]
    return with_settings(rival, [("history.free", free)])


def _extent(observable: Observable) -> tuple[bool, int, int]:
    return observable.is_empty, len(observable.sentences), len(observable.among)


def _can_vary(study: Study, path: str) -> bool:
    """Another learner may lack a setting, or leave it without effect."""
    try:
        setting(study, path)
    except StudyError:
        return False
    return overridden_throughout(study, path, study.history.free) is None


class _Baselines:
    """The logistic models. Every context has a level, but not every context has a slope."""

    def __init__(self, data: Observations) -> None:
        self._data = data
        self._predicted = np.empty(len(data))
        self.courses: dict[str, Course] = {}
        self.curves: dict[str, Logistic] = {}
        for code, name in enumerate(data.contexts.names):
            rows = data.contexts.codes == code
            curve = Logistic.fitted(data.only(rows))
            self._predicted[rows] = curve.predicted
            self.courses[name] = course_of(curve.data)
            if self.courses[name] is Course.GRADUAL:
                self.curves[name] = curve
        self._sloped = [course for course in self.courses.values() if course.depends_on_slope]
        self._common = Logistic.fitted(data) if len(self._sloped) > 1 else None

    def scatters(self) -> list[_Scatter]:
        """Rows that a curve meets at exactly 0% or 100% cannot scatter, so they are no evidence."""
        rows, levels = self._among(Course.GRADUAL, Course.ONE_DATE)
        found = [_Scatter(self._predicted, rows, levels + len(self.curves))]
        if self._common and self._has_common_slope:
            rows, levels = self._among(Course.GRADUAL, Course.ONE_DATE, Course.JUMPS_UP, Course.JUMPS_DOWN)
            found.append(_Scatter(self._common.predicted, rows, levels + 1))
        return found

    def separate_model(self, rise: float | None) -> Work[Fitted]:
        estimates: list[Estimate] = []
        for name, curve in self.curves.items():
            estimates += curve.estimates(rise, name)
            yield Progress(0.95)
        rank = len(self.courses) + len(self._sloped)
        return _fitted(self._data, LOGISTIC, rank, self._predicted, estimates)

    def common_model(self, rise: float | None) -> Fitted | None:
        if self._common is None:
            return None
        estimates = list(self._common.estimates(rise, "")) if self._has_common_slope else []
        rank = len(self.courses) + 1
        return _fitted(self._data, CONSTANT_RATE, rank, self._common.predicted, estimates)

    @property
    def _has_common_slope(self) -> bool:
        return set(self._sloped) not in ({Course.JUMPS_UP}, {Course.JUMPS_DOWN})

    def _among(self, *courses: Course) -> tuple[Bools, int]:
        """The rows of the contexts that take these courses, and how many such contexts there are."""
        contexts = np.array([course in courses for course in self.courses.values()])
        return contexts[self._data.contexts.codes], int(contexts.sum())


def _fitted(
    data: Observations, name: str, unknowns: int, predicted: Floats, estimates: Sequence[Estimate]
) -> Fitted:
    misfit = float((residuals(data, predicted) ** 2).sum())
    return Fitted(name, unknowns, predicted, misfit, estimates)


def _aic(data: Observations, model: Fitted, dispersion: Dispersion) -> float:
    return -2 * log_likelihood(data, model.predicted) / dispersion.value + 2 * model.unknowns


def _constant_rate(common: Fitted, separate: Fitted, dispersion: Dispersion) -> ConstantRate:
    gain = max(common.misfit - separate.misfit, 0) / dispersion.value
    extra = separate.unknowns - common.unknowns
    if dispersion.freedom:
        p = scipy.special.fdtrc(extra, dispersion.freedom, gain / extra)
    else:
        p = scipy.special.chdtrc(extra, gain)
    return ConstantRate(gain, extra, float(p), dispersion.freedom)


def _dispersion(study: Study, data: Observations, scatters: Sequence[_Scatter]) -> Dispersion | None:
    """None for percentages, which have no binomial variance to exceed."""
    if data.totals is None:
        return None
    if study.history.dispersion != "estimate":
        return Dispersion(study.history.dispersion)
    estimates = []
    for predicted, rows, unknowns in scatters:
        freedom = int(rows.sum()) - unknowns
        if freedom > 0:
            chi_square = float((pearson(data, predicted)[rows] ** 2).sum())
            estimates.append(Dispersion(chi_square / freedom, freedom))
    least = min(estimates, default=Dispersion(1.0))
    return least if least.value > 1 else Dispersion(1.0)


def _rival(rival: Study, study: Study, contexts: Sequence[str]) -> Study:
    """A rival that does not say what the data observe borrows the study's words for it, and its timing."""
    if observes(rival, contexts):
        return rival
    borrowed = renamed(study, naming_for(study.space, rival.space)).history.model_dump(
        include={"observe", "contexts", "first_year", "years_per_generation"}, exclude_none=True
    )
    rival = with_settings(rival, [(("history", key), value) for key, value in borrowed.items()])
    if not observes(rival, contexts):
        raise StudyError("say what the data are observations of in this theory", ("history", "observe"))
    return rival


def dispersion_for(
    study: Study, data: Observations, predictions: Sequence[Floats], unknowns: int
) -> float | None:
    """The dispersion that `compare` uses for theories that predict these shares. None for percentages."""
    every_row = np.ones(len(data), dtype=bool)
    scatters = [_Scatter(predicted, every_row, unknowns) for predicted in predictions]
    found = _dispersion(study, data, scatters + _Baselines(data).scatters())
    return found.value if found else None
