"""What matters most to the share that a study's goal is about, and where that share tips."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from langchange_gui.charts.marks import Chart, Line, Mark, bar, category_axis, padded_axis, percent, rule
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.report import Block, Report, Table
from langchange_gui.reports.words import counted
from model import Study, observables
from model.analyses.effects import Effects, Lever, Tipping, sentence_effects, setting_effects, tipping_point
from model.analyses.effects.differences import PAIRS
from model.history.goals import observed
from model.settings import Caution
from model.work import Work, staged

LEADERS = 5  # of the sentences, and of the settings, whose tipping points are sought
_BARS = 12
_ROUNDING = 1e-12
_CLEAR = 2.4  # standard errors: the 95% point of Student's t, for so few pairs


def sentences(study: Study) -> Work[Report]:
    """Every sentence, from the largest effect on the outcome."""
    found = yield from sentence_effects(study, observed(study))
    texts = study.space.texts
    names = {"sentence": [texts[s] for s in found.ranking.tolist()]}
    label = "Effect on the share, by the logarithm of the weight"
    return _ranked(study, found, "sentence", names, texts.__getitem__, label)


def settings(study: Study) -> Work[Report]:
    """Every tag, rate and other continuous setting, from the largest effect on the outcome."""
    found = yield from setting_effects(study, observed(study))
    levers = [found.lever(k) for k in found.ranking.tolist()]
    names: dict[str, Block] = {
        "setting": [lever.setting.path for lever in levers],
        "value": [lever.value for lever in levers],
        "by": [_scale(lever) for lever in levers],
    }
    label = "Effect on the share, by the value or a weight's logarithm"
    return _ranked(study, found, "setting", names, lambda k: found.lever(k).setting.title, label)


def tipping(study: Study) -> Work[Report]:
    """For the leading sentences and settings, the nearest value at which the outcome crosses one half."""
    subject = observed(study)
    of_sentences = yield from staged(sentence_effects(study, subject), 0, 0.1)
    of_settings = yield from staged(setting_effects(study, subject), 0.1, 0.2)
    leaders = [
        (found.lever(k), found.values[k])
        for found in (of_sentences, of_settings)
        for k in found.ranking[:LEADERS].tolist()
    ]
    points, rows = [], []
    for k, (lever, effect) in enumerate(leaders):
        first, last = (0.2 + 0.8 * done / len(leaders) for done in (k, k + 1))
        point = yield from staged(tipping_point(lever, subject), first, last)
        points.append(point)
        cells = lever.setting.path, lever.value, _scale(lever), effect
        rows.append((*cells, point.value, point.low, point.high, _verdict(point)))
    columns = ["setting", "value", "by", "effect", "tips_at", "low", "high", "verdict"]

    tips = [f"{each.lever.setting.title} {_verdict(each)}." for each in points if each.value is not None]
    none = f"None of these {len(points)} takes it across one half, alone and within its range."
    cautions = [*_blanks(of_sentences, "sentence"), *_blanks(of_settings, "setting")]
    if of_sentences.errors is not None:
        cautions.append(Caution("This run is left to chance: another seed would move the tipping points."))
    summary = f"{_outcome(study, of_sentences)} {tips[0] if tips else none}"
    return Report(Table.of_rows(columns, rows), None, summary, cautions, points, announced=True)


def _scale(lever: Lever) -> str:
    return "logarithm" if lever.is_logarithmic else "value"


def _verdict(point: Tipping) -> str:
    if point.value is None:
        return f"does not tip it from {point.low:.4g} to {point.high:.4g}"
    if point.value == point.lever.value:
        return "holds it at one half now"
    return f"tips it on {'rising' if point.value > point.lever.value else 'falling'} to {point.value:.4g}"


def _ranked(
    study: Study,
    found: Effects,
    noun: str,
    names: Mapping[str, Block],
    title: Callable[[int], str],
    label: str,
) -> Report:
    order = found.ranking
    columns = {**names, "effect": found.values[order]}
    if found.errors is not None:
        columns["error"] = found.errors[order]
    shown = [k for k in order[:_BARS].tolist() if not math.isnan(found.values[k])]
    return Report(
        Table(list(columns), *columns.values()),
        _bars(found, shown[::-1], title, label) if shown else None,
        f"{_outcome(study, found)} {_leader(found, noun, title)}".strip(),
        _blanks(found, noun),
        found,
        announced=True,
    )


def _outcome(study: Study, found: Effects) -> str:
    subject = observables.described(study.space, observed(study))
    return f"In generation {study.population.generations}, the share of {subject} is {percent(found.share)}."


def _leader(found: Effects, noun: str, title: Callable[[int], str]) -> str:
    order = found.ranking
    if not len(order) or math.isnan(effect := found.values[order[0]]):
        return ""
    if abs(effect) < _ROUNDING:
        others = "other " if np.isnan(found.values).any() else ""
        return f"A small change in any {others}{noun} leaves it as it is."
    k, size = int(order[0]), float(f"{abs(effect):.3g}")
    amount = "1%" if found.lever(k).is_logarithmic else "0.01"
    words = f"at first, the share {'gains' if effect > 0 else 'loses'} {size:,g} percentage points"
    words += f" for each {amount} more"
    if found.errors is not None:
        if abs(effect) < _CLEAR * found.errors[k]:
            return f"In {PAIRS} pairs of runs for each {noun}, even the largest effect may be chance."
        words += f", with a standard error of {found.errors[k]:.2g}"
    return f"No {noun} has a larger effect than “{title(k)}”: {words}."


def _blanks(found: Effects, noun: str) -> list[Caution]:
    untried = int(found.untried.sum())
    cautions = []
    if missing := int(np.isnan(found.values).sum()) - untried:
        cause = "the share jumps at the present value, as when a tie is broken, or is too steep to measure"
        if found.errors is not None:
            cause = "some of the runs had no share to measure"
        cautions.append(Caution(f"No derivative for {counted(missing, noun)}, left blank: {cause}."))
    if untried:
        cause = (
            "a tie or a trap may leave them without a derivative, and finding out would take too many runs"
        )
        cautions.append(Caution(f"The effect is left blank for {counted(untried, noun)}: {cause}."))
    return cautions


def _bars(found: Effects, shown: list[int], title: Callable[[int], str], label: str) -> Chart:
    values = found.values[shown]
    errors = np.zeros(len(shown)) if found.errors is None else found.errors[shown]
    rows = category_axis("", [title(k) for k in shown])
    marks: list[Mark] = [rule(0, rows)]
    for row, (value, error) in enumerate(zip(values.tolist(), errors.tolist(), strict=True)):
        marks.append(bar(row, min(value, 0), max(value, 0), other_colour(int(value > 0))))
        if error:
            marks.append(Line(np.array([value - error, value + error]), np.full(2, float(row)), 1.5))
    axis = padded_axis(label, min((values - errors).min(), 0), max((values + errors).max(), 0))
    return Chart(axis, rows, marks, hover="nearest")
