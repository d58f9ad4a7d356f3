"""Fits to historical data: estimates, residuals and the ranking of theories."""

from collections.abc import Callable
from itertools import cycle

import numpy as np

from langchange_gui.charts import Chart, Line, Mark
from langchange_gui.charts.marks import Dash, padded_axis
from langchange_gui.reports import history
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted, number_in_words, quoted_title
from model import Study
from model.history import prediction
from model.history.comparison import CONSTANT_RATE, LOGISTIC, STUDY, Comparison, ConstantRate, Fitted, compare
from model.history.likelihood import pearson
from model.history.slopes import Course
from model.settings import Caution
from model.study.paths import describe, title_of
from model.study.phases import overridden
from model.study.renaming import naming, renamed_path
from model.work import Work

_RIVAL_DASHES: tuple[Dash, ...] = ("dotted", "dashdot")


def fitted(study: Study, show: str, found: Comparison | None = None) -> Work[Report]:
    """The `fit`, `residuals` or `comparison` of a fit, which is made now unless it is given."""
    found = found or (yield from compare(study))
    cautions = history.data_cautions(study, found.data) + _cautions(found)
    if show == "comparison":
        table = _ranking(found)
        summary = f"{_best_in_words(found)} {_summary(found)}{_test_in_words(found.constant_rate)}".strip()
        return Report(table, None, summary, cautions, announced=True, readable=_readable_ranking(table))
    if show == "residuals":
        return _residuals(study, found, cautions)
    chart = yield from _fitted_chart(study, found)
    summary = _summary(found) + _test_in_words(found.constant_rate)
    return Report(
        _estimates(found), chart, summary, cautions, announced=True, aside=_readable_estimates(found)
    )


def _residuals(study: Study, found: Comparison, cautions: list[Caution]) -> Report:
    data, model = found.data, found.model(STUDY) or found.model(LOGISTIC)
    assert model is not None
    misses = pearson(data, model.predicted) / (found.dispersion or 1) ** 0.5
    reach, x = max(float(np.abs(misses).max()), 1e-9), history.year_axis(study, data)
    whose = "the study" if model.name == STUDY else "the logistic curves"
    summary = (
        f"{history.rows_in_words(data)} A point above the line is more than the fit of {whose} predicts."
    )
    unit = "Observed less predicted"
    if found.dispersion is not None:
        unit = "Residual, in standard deviations"
        summary += f" Those allow for a dispersion of {found.dispersion:.3g}."
    level = Line(np.array([x.low, x.high]), np.zeros(2), 1.0, colour="muted")
    marks = [level, *history.points_of(data, misses, False)]
    chart = Chart(x, padded_axis(unit, -1.05 * reach, 1.05 * reach), marks, study.title, "nearest")
    table = history.observed_table(data, predicted=model.predicted, residual=misses)
    return Report(table, chart, summary, cautions, announced=True)


def _fitted_chart(study: Study, found: Comparison) -> Work[Chart]:
    data, own = found.data, found.model(STUDY)
    drawn = prediction.rows_in_use(study, by_colour=True)
    lines: list[Mark] = []
    if found.curves:
        lines.append(Line(np.zeros(0), np.zeros(0), 1.5, "dashed", label=LOGISTIC))
    for context, curve in found.curves.items():
        years = np.linspace(curve.data.years.min(), curve.data.years.max(), 200)
        lines.append(
            Line(years, curve.curve(0, years), 1.5, "dashed", colour=history.context_colour(drawn, context))
        )
    dashes = cycle(_RIVAL_DASHES)
    for theory in found.models:
        if theory.study:
            run = yield from prediction.covering_run(theory.study, data)
            name = "fitted study" if theory is own and theory.unknowns else theory.name
            dash = "solid" if theory is own else next(dashes)
            lines += history.prediction_lines(drawn, *prediction.curves(theory.study, run, data), name, dash)
    return history.observed_chart(study, drawn, lines)


def _estimates(found: Comparison) -> Table:
    rows: list[tuple[object, ...]] = []
    for model in found.models:
        if model.name == CONSTANT_RATE:
            continue
        if not model.estimates:
            rows.append((model.name, "", "", None, None, None, model.aic))
        for each in model.estimates:
            setting = each.setting
            if model.study:
                setting = renamed_path(model.study, setting, naming(model.study.space))
            rows.append((model.name, each.context, setting, each.value, each.low, each.high, model.aic))
    return Table.of_rows(["model", "context", "setting", "estimate", "low", "high", "aic"], rows)


def _readable_estimates(found: Comparison) -> Table:
    rows = []
    for model in found.models:
        for each in model.estimates:
            title = "slope a year" if each.setting == "slope" else each.setting
            spell: Callable[[float], str] = number_in_words
            if model.study:
                title, limits = title_of(model.study, each.setting), describe(model.study, each.setting).range
                spell = _fine_percent if limits and limits.scale == "percent" else number_in_words
            low, high = ("?" if end is None else spell(end) for end in (each.low, each.high))
            interval = "" if low == high == "?" else f"{low} to {high}"
            title = f"{title}, {each.context}" if each.context else title
            rows.append((model.name, title, "" if each.value is None else spell(each.value), interval))
    return Table.of_rows(["model", "setting", "estimate", "95% interval"], rows)


def _fine_percent(share: float) -> str:
    """The ends of a narrow interval must still differ."""
    return f"{number_in_words(100 * share)}%"


def _readable_ranking(ranking: Table) -> Table:
    """Without the rank, which the rows' order gives, and what the summary says."""
    kept = slice(1, list(ranking.columns).index("dispersion"))
    columns = ["free" if name == "free_settings" else name for name in ranking.columns[kept]]
    return Table.of_rows(columns, [row[kept] for row in ranking.rows()], shares=["rms_error"])


def _best_in_words(found: Comparison) -> str:
    best, *others = found.ranked
    if not others:
        return ""
    if best.aic is None or others[0].aic is None:
        return f"“{best.name}” comes closest to the data."
    lead = number_in_words(others[0].aic - best.aic)
    return f"“{best.name}” has the lowest AIC, which is best, by {lead} from “{others[0].name}”."


def _ranking(found: Comparison) -> Table:
    best, test = found.ranked[0], found.constant_rate

    def row(rank: int, model: Fitted) -> tuple[object, ...]:
        likelihood = (
            (None,) * 3
            if model.aic is None or best.aic is None
            else (model.aic, model.aic - best.aic, model.misfit)
        )
        error = float(np.sqrt(np.mean((found.data.shares - np.nan_to_num(model.predicted)) ** 2)))
        p = test.p if test and model.name == CONSTANT_RATE else None
        return (rank, model.name, model.unknowns, *likelihood, error, found.dispersion, p)

    columns = [
        "rank",
        "model",
        "free_settings",
        "aic",
        "delta_aic",
        "deviance",
        "rms_error",
        "dispersion",
        "constant_rate_p",
    ]
    return Table.of_rows(columns, [row(rank, model) for rank, model in enumerate(found.ranked, 1)])


def _summary(found: Comparison) -> str:
    summary = history.rows_in_words(found.data)
    if found.dispersion is None:
        return f"{summary} With no counts, fits are by least squares, and have no intervals or AIC."
    return f"{summary} Intervals (95%) and AIC allow for a dispersion of {found.dispersion:.3g}."


def _test_in_words(test: ConstantRate | None) -> str:
    if test is None:
        return ""
    if test.dispersion_freedom:
        freedom = f"{test.freedom} and {test.dispersion_freedom} degrees"
        statistic = f"F = {test.statistic / test.freedom:.3f}"
    else:
        freedom = counted(test.freedom, "degree")
        statistic = f"chi-square = {test.statistic:.3f}"
    if test.p < 0.05:
        verdict = "The slopes differ."
    else:
        verdict = "No difference between the slopes was detected, which does not show that they are equal."
    return f" Constant-rate test: {statistic} on {freedom} of freedom, p = {test.p:.2g}. {verdict}"


def _missing_slopes(found: Comparison) -> list[str]:
    """One message for each reason that contexts have no slope."""
    messages = []
    for course in Course:
        names = [f"“{name}”" for name, own in found.courses.items() if own is course]
        if course is Course.GRADUAL or not names:
            continue
        whose = "this series" if list(found.courses) == [""] else " or ".join(names)
        message = f"There is no logistic slope for {whose}: {course.value}."
        if found.constant_rate and not course.depends_on_slope:
            message += " It takes no part in the constant-rate test."
        messages.append(message)
    return messages


def _cautions(found: Comparison) -> list[Caution]:
    messages = _missing_slopes(found)
    for model in found.models:
        whose = "" if model.name == STUDY else f" of {model.name}"
        if not model.follows_trend:
            messages.append(
                f"No setting tried moves the prediction{whose} in the direction that the data move."
                if model.estimates
                else f"The prediction{whose} does not move in the direction that the data move."
            )
        for each in model.estimates:
            name = (
                quoted_title(title_of(model.study, each.setting)) + whose
                if model.study
                else f"The {model.name} slope {each.context}".strip()
            )
            messages += [f"{name} {each.remark}."] if each.remark else []
            if model.study and (reason := overridden(model.study, each.setting)):
                messages.append(f"{name} has no effect here. {reason}")
    return [Caution(message) for message in messages]
