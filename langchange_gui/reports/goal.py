"""Working backward from a goal."""

from dataclasses import dataclass, replace

import numpy as np

from langchange_gui.charts import Band, Chart, Line, Mark
from langchange_gui.charts.marks import padded_axis, percent, rule, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.setting_values import is_share, roughly, rounded, said
from model import Study, observables
from model.arrays import Floats
from model.history import goals
from model.space import formulas
from model.study.paths import Setting, describe
from model.work import Work, staged


@dataclass(frozen=True, eq=False, kw_only=True)
class GoalReport(Report):
    setting: Setting  # that is searched
    suggestion: (
        float | None
    )  # the round value nearest to the present one that reaches the goal, if it does not


def goal(study: Study) -> Work[Report]:
    """The outcome across the range of the goal's setting, and the values that reach the goal."""

    def so_far(found: goals.Reach) -> Report:
        return _report(study, found, "Searching…", None)

    found = yield from staged(goals.work_backward(study), 0, 1, so_far)
    setting = describe(study, found.unknown.path)
    return _report(study, found, _answer(study, setting, found), _suggestion(setting, found))


def _present(setting: Setting) -> float | None:
    """None for a word, such as "limit"."""
    value, limits = setting.value, setting.range
    if isinstance(value, str) and limits and limits.admits_formulas:
        return float(formulas.value(value, setting.study.rates))
    return float(value) if isinstance(value, int | float) else None


def _inward(setting: Setting, low: float, high: float) -> tuple[float, float]:
    """Round values within a stretch, if it is wide enough to have any."""
    first, last = rounded(setting, low, "up"), rounded(setting, high, "down")
    return (first, last) if first <= last else (low, high)


def _is_reached(setting: Setting, found: goals.Reach) -> bool:
    now = _present(setting)
    return now is not None and any(low <= now <= high for low, high in found.stretches)


def _suggestion(setting: Setting, found: goals.Reach) -> float | None:
    if _is_reached(setting, found):
        return None
    now = _present(setting)
    origin = found.unknown.high if now is None else now
    ends = [end for stretch in found.stretches for end in _inward(setting, *stretch)]
    return min(ends, key=lambda end: abs(end - origin), default=None)


def _answer(study: Study, setting: Setting, found: goals.Reach) -> str:
    wanted, name = study.history.goal, f"“{setting.title}”"
    subject = observables.described(study.space, goals.observed(study))
    aim = f"{wanted.side} {percent(wanted.share)} in generation {wanted.generation:,}"
    if found.stretches:
        ends = [_inward(setting, *stretch) for stretch in found.stretches]
        spans = ", or ".join(f"from {said(setting, low)} to {said(setting, high)}" for low, high in ends)
        now = _present(setting)
        present = "" if now is None else f"; it is now {roughly(setting, now)}"
        if _is_reached(setting, found):
            present = ", as it already is"
        return f"The share of {subject} is {aim} if {name} is {spans}{present}."
    span = f"from {roughly(setting, found.unknown.low)} to {roughly(setting, found.unknown.high)}"
    none = f"None of {len(found.values)} values of {name} {span} puts the share of {subject} {aim}"
    if np.isnan(found.shares).all():
        return f"{none}: at each of them, there is no such share to measure."
    best = int(np.nanargmin(found.shares) if wanted.side == "under" else np.nanargmax(found.shares))
    return f"{none}; the nearest is {percent(found.shares[best])}, at {roughly(setting, found.values[best])}."


def _report(study: Study, found: goals.Reach, answer: str, suggestion: float | None) -> GoalReport:
    reached = [any(low <= value <= high for low, high in found.stretches) for value in found.values]
    setting = describe(study, found.unknown.path)
    blocks = found.values, found.shares, np.where(reached, "yes", "no").astype(object)
    shares = ["share", setting.title] if is_share(setting) else ["share"]
    return GoalReport(
        Table([found.unknown.path, "share", "reaches_goal"], *blocks, shares=["share"]),
        _chart(study, found),
        answer,
        study.cautions(),
        announced=True,
        readable=Table([setting.title, "share", "reaches_goal"], *blocks, shares=shares),
        setting=setting,
        suggestion=suggestion,
    )


def _chart(study: Study, found: goals.Reach) -> Chart:
    unknown, wanted = found.unknown, study.history.goal
    setting, is_log = describe(study, unknown.path), unknown.scale == "log"

    def places(*values: float) -> Floats:
        return np.log10(values) if is_log else np.array(values, dtype=float)

    low, high = places(unknown.low, unknown.high).tolist()
    x = padded_axis(setting.title, low, high, "log" if is_log else "plain")
    x = replace(x, form="percent") if is_share(setting) and not is_log else x
    subject = observables.described(study.space, goals.observed(study))
    y = shares_axis(f"Share of {subject} in generation {wanted.generation:,}")
    marks: list[Mark] = []
    for k, ends in enumerate(found.stretches):
        band = Band(places(*ends), np.zeros(2), np.ones(2), colour=other_colour(2), opacity=0.2)
        marks.append(replace(band, label="reaches the goal", listed=not k))
    level = Line(np.array([x.low, x.high]), np.full(2, wanted.share), 1.0, "dashed", colour="muted")
    marks.append(replace(level, label=f"goal: {wanted.side} {percent(wanted.share)}"))
    now = _present(setting)
    if now is not None and unknown.low <= now <= unknown.high:
        marks.append(replace(rule(float(places(now)[0]), y), colour="ink", label="present value"))
    marks.append(Line(places(*found.values), found.shares, colour="accent", label="outcome"))
    return Chart(x, y, marks, study.title)
