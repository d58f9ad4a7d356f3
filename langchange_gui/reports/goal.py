"""Working backward from a goal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from langchange_gui.charts import Band, Chart, Line, Mark
from langchange_gui.charts.marks import percent, rule, shares_axis
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.setting_values import is_share, places_of, roughly, rounded, said, setting_axis
from langchange_gui.reports.words import mix_in_words, quoted_title
from model import Study, observables
from model.analyses.effects.tipping import clearly_past
from model.history import goal_proposals, goals
from model.settings import shares_of
from model.space import formulas
from model.study.history import Goal
from model.study.paths import Setting, describe
from model.work import Progress, Work, staged

_OFFERED = 3  # other settings


@dataclass(frozen=True, eq=False, kw_only=True)
class GoalReport(Report):
    setting: Setting  # that is searched
    is_reachable: bool
    wanted: Goal  # as the study states it, or as it was proposed
    suggestion: float | None = None  # a round value that clearly reaches the goal, if the present does not
    others: Sequence[Setting] = ()  # that can reach the goal, if this one cannot


def as_asked(study: Study) -> Work[Report]:
    """For the study's goal, or else for one that suits it. If that is out of reach, with settings to try."""
    is_proposed = not goal_proposals.is_stated(study)
    if is_proposed:
        study = yield from staged(goal_proposals.with_proposed_goal(study), 0, 0.2)
    report = yield from staged(goal(study), 0.2, 0.9, lambda so_far: so_far)
    if report.is_reachable:
        return report
    yield Progress(0.9, report)
    paths = [] if is_proposed else (yield from staged(goal_proposals.able_settings(study, _OFFERED), 0.9, 1))
    others = [describe(study, path) for path in paths]
    more = "Another setting can do it." if others else "No likely setting was found to do it alone."
    return replace(report, summary=f"{report.summary} {more}", others=others)


def goal(study: Study) -> Work[GoalReport]:
    """The outcome across the range of the goal's setting, and the values that reach the goal."""

    def so_far(found: goals.Reach) -> Report:
        return _report(study, found, "Searching…", None)

    found = yield from staged(goals.work_backward(study), 0, 1, so_far)
    setting = describe(study, found.unknown.path)
    answer = _answer(study, setting, found) + _outsiders(study, setting)
    return _report(study, found, answer, _suggestion(setting, found))


def _outsiders(study: Study, setting: Setting) -> str:
    if setting.path != "input.contact.share":
        return ""
    shares = shares_of(study.input.contact.mix, study.space)
    is_one = shares.max() == 1
    speech = study.space.label(int(shares.argmax())) if is_one else mix_in_words(study.space, shares)
    return f" The outsiders speak {speech}."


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
    if not found.stretches or _is_reached(setting, found):
        return None
    now = _present(setting)
    origin = found.unknown.high if now is None else now
    low, high = min(found.stretches, key=lambda ends: min(abs(end - origin) for end in ends))
    wanted, is_rising = setting.study.history.goal, origin < low
    margins = (found.shares - wanted.share) * (1 if wanted.side == "over" else -1)
    value = clearly_past(found.values, margins, low if is_rising else high, is_rising, wanted.share)
    first, last = _inward(setting, low, high)
    return min(max(rounded(setting, value), first), last)


def _span(setting: Setting, low: float, high: float) -> str:
    return said(setting, low) if low == high else f"from {said(setting, low)} to {said(setting, high)}"


def _answer(study: Study, setting: Setting, found: goals.Reach) -> str:
    wanted, name = study.history.goal, quoted_title(setting.title)
    subject = observables.described(study.space, goals.observed(study))
    aim = f"{wanted.side} {percent(wanted.share)} in generation {wanted.generation:,}"
    if found.stretches:
        ends = [_inward(setting, *stretch) for stretch in found.stretches]
        spans = ", or ".join(_span(setting, low, high) for low, high in ends)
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
        is_reachable=bool(found.stretches),
        wanted=study.history.goal,
        suggestion=suggestion,
    )


def _chart(study: Study, found: goals.Reach) -> Chart:
    unknown, wanted = found.unknown, study.history.goal
    setting, is_log = describe(study, unknown.path), unknown.scale == "log"
    x = setting_axis(setting, (unknown.low, unknown.high), is_log)
    subject = observables.described(study.space, goals.observed(study))
    y = shares_axis(f"Share of {subject} in generation {wanted.generation:,}")
    marks: list[Mark] = []
    for k, ends in enumerate(found.stretches):
        band = Band(places_of(ends, is_log), np.zeros(2), np.ones(2), colour=other_colour(2), opacity=0.2)
        marks.append(replace(band, label="reaches the goal", listed=not k))
    level = Line(np.array([x.low, x.high]), np.full(2, wanted.share), 1.0, "dashed", colour="muted")
    marks.append(replace(level, label=f"goal: {wanted.side} {percent(wanted.share)}"))
    now = _present(setting)
    if now is not None and unknown.low <= now <= unknown.high:
        marks.append(
            replace(rule(float(places_of([now], is_log)[0]), y), colour="ink", label="present value")
        )
    marks.append(Line(places_of(found.values, is_log), found.shares, colour="accent", label="outcome"))
    return Chart(x, y, marks, study.title)
