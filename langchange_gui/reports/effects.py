"""What matters most to the share that a study's goal is about, and where that share tips."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from langchange_gui.reports.effect_charts import bars_chart, rows_of
from langchange_gui.reports.effect_words import answer, blanks, outcome_words, verdict, why_mid_change
from langchange_gui.reports.rankings import RankedReport
from langchange_gui.reports.report import Block, Report, Table
from model import Study, observables, with_setting
from model.analyses.effects import Lever, sentence_effects, setting_effects
from model.analyses.effects.pulls import mid_change
from model.analyses.effects.survey import LEADERS, Group, Survey, sentence_group, setting_groups, survey
from model.history.goals import observed, until_explained
from model.population import evolve
from model.settings import Caution
from model.work import Work, staged

_BARS = 12  # in a figure of the sentences alone


@dataclass(frozen=True, eq=False, kw_only=True)
class EffectsReport(RankedReport):
    """Its groups of rows are those of its survey."""

    survey: Survey
    mid_change: int | None  # a generation that is more telling than the one asked about
    is_moved: bool = False  # whether it asks about the middle of the change, of its own accord


def what_matters(study: Study) -> Work[Report]:
    """Every sentence and setting, and then the leaders' tipping points.

    Unless a generation is asked for, it is the last, or the middle of a change that is over by then.
    """
    outcome, reason = observed(study), ""
    if study.view.what_if.generation is None:
        course = observables.measured((yield from staged(evolve(study), 0, 0.02)), outcome)
        if middle := mid_change(course):
            reason = why_mid_change(study.population.generations, course[-1])
            study = with_setting(study, "view.what_if.generation", middle)

    def report(found: Survey) -> Report:
        made = _report(found, _whole_table(found))
        if reason:
            return replace(made, summary=f"{reason} {made.summary}", mid_change=None, is_moved=True)
        return made

    return report((yield from staged(survey(until_explained(study), outcome), 0.02, 1, report)))


def sentences(study: Study) -> Work[Report]:
    """Every sentence, from the largest effect on the outcome."""
    group = sentence_group((yield from sentence_effects(study, observed(study))))
    columns = {"sentence": _names(group), **_effect_columns([group])}
    found = Survey(study, observed(study), [group], stage="tipping")
    return _report(found, Table.of_columns(columns), _BARS)


def settings(study: Study) -> Work[Report]:
    """Every tag, rate and other continuous setting, in groups that share a unit, each from its largest."""
    groups = setting_groups((yield from setting_effects(study, observed(study))))
    levers = [group.lever(rank) for group in groups for rank in range(len(group))]
    columns: dict[str, Block] = {
        "setting": [lever.setting.path for lever in levers],
        "value": [lever.value for lever in levers],
        "by": [_scale(lever) for lever in levers],
        **_effect_columns(groups),
    }
    found = Survey(study, observed(study), groups, stage="tipping")
    return _report(found, Table.of_columns(columns))


def tipping(study: Study) -> Work[Report]:
    """For the leading sentences and settings, the nearest value at which the outcome crosses one half."""
    found = yield from survey(study, observed(study))
    rows = []
    for group, rank in found.leaders:
        lever = group.lever(rank)
        point = found.tipping(group, rank)
        tips = (point.value, point.low, point.high, verdict(point)) if point else (None, None, None, "")
        rows.append((lever.setting.path, lever.value, _scale(lever), group.effect(rank), *tips))
    columns = ["setting", "value", "by", "effect", "tips_at", "low", "high", "verdict"]
    return _report(found, Table.of_rows(columns, rows))


def _scale(lever: Lever) -> str:
    return "logarithm" if lever.is_logarithmic else "value"


def _names(group: Group) -> list[str]:
    """Sentences' texts, or settings' titles."""
    if group.kind == "sentences":
        texts = group.effects.run.study.space.texts
        return [texts[s] for s in group.positions.tolist()]
    return [group.lever(rank).setting.title for rank in range(len(group))]


def _effect_columns(groups: Sequence[Group]) -> dict[str, Block]:
    columns: dict[str, Block] = {}
    columns["effect"] = np.concatenate([group.effects.values[group.positions] for group in groups])
    errors = [own[group.positions] for group in groups if (own := group.effects.errors) is not None]
    if errors:
        columns["error"] = np.concatenate(errors)
    return columns


def _whole_table(found: Survey) -> Table:
    names, kinds, tips = list[str](), list[str](), list[float | None]()
    for group in found.groups:
        names += _names(group)
        kinds += [group.kind] * len(group)
        own: list[float | None] = [None] * len(group)
        for rank in range(min(LEADERS, len(group))):
            point = found.tipping(group, rank)
            own[rank] = point.value if point else None
        tips += own
    columns = {"name": names, "group": kinds, **_effect_columns(found.groups), "tips_at": tips}
    return Table.of_columns(columns)


def _cautions(found: Survey) -> list[Caution]:
    cautions = [Caution(f"Some of this is left out: {cause}.") for cause in found.refusals]
    if found.stage != "ranking":
        cautions += [caution for group in found.groups for caution in blanks(group)]
    if found.tippings and found.groups[0].effects.errors is not None:
        cautions.append(Caution("This run is left to chance: another seed would move the tipping points."))
    return found.study.cautions() + cautions


def _report(found: Survey, table: Table, first: int = LEADERS) -> EffectsReport:
    groups = [rows_of(group, found.tippings, first) for group in found.groups]
    chart = replace(bars_chart(groups, outcome_words(found.study, found.observable)), title=found.study.title)
    return EffectsReport(
        table,
        chart,
        answer(found),
        _cautions(found),
        announced=True,
        groups=groups,
        survey=found,
        mid_change=found.mid_change,
    )
