"""Whether a memoryless child who hears only a target ever learns it, and how soon."""

from dataclasses import replace
from functools import partial
from typing import get_args

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line
from langchange_gui.charts.marks import padded_axis, percent
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.brief_labels import grammar_axis
from langchange_gui.reports.listening import goal_in_words, target_of, wait_in_words
from langchange_gui.reports.report import Report, Table
from model import Study, limits, with_setting
from model.analyses import learnability as analysis
from model.study.phases import in_force
from model.study.view import Success
from model.work import Work, staged

WHOLE_TABLE = 64  # grammars up to which the window shows every target
_LISTED = 4  # targets named in a summary
_REACHING = {
    "target": "reaching the target",
    "equivalents": "reaching its language",
    "supersets": "reaching its language or more",
}
_SURE = 1 - 1e-12


def _targets(study: Study) -> tuple[list[int], str]:
    """Those to report on, and a remark if they are fewer than were asked for."""
    if study.view.learner.only_target:
        return [target_of(study)], ""
    every = analysis.possible_targets(in_force(study, 0))
    if len(every) <= limits.TARGETS:
        return every, ""
    remark = (
        f"One table holds {limits.TARGETS:,} targets, and this space has {len(every):,}, so this is for "
        f"{study.space.label(target_of(study))} alone; --target chooses another."
    )
    return [target_of(study)], remark


def learnability(study: Study, success: Success) -> Work[Report]:
    """From each first guess, the chance of ever succeeding and the mean wait of those who do."""
    targets, remark = _targets(study)
    show = partial(_report, study, success)
    found = yield from staged(analysis.learnability(in_force(study, 0), success, targets), 0, 1, show)
    report = show(found)
    return replace(report, summary=f"{remark} {report.summary}", announced=True) if remark else report


def as_in_the_view(study: Study) -> Work[Report]:
    """On a large space, for the chosen target alone."""
    study = with_setting(study, "view.learner.only_target", study.space.size > WHOLE_TABLE)
    return learnability(study, study.view.learner.counted(simulated=False))


def overall(study: Study) -> Work[Report]:
    """The chance and the wait over the learner's own first guesses, for each way of counting success."""
    settings, ways = in_force(study, 0), get_args(Success)
    (targets, remark), first = _targets(study), settings.learner.first_guess(study.space)
    results = {}
    for k, success in enumerate(ways):
        work = analysis.learnability(settings, success, targets)
        results[success] = (yield from staged(work, k / len(ways), (k + 1) / len(ways))).overall(first)
    rows = [
        (study.space.heading(target), success, chances[k], waits[k])
        for k, target in enumerate(targets)
        for success, (chances, waits) in results.items()
    ]
    table = Table.of_rows(["target", "success", "probability", "mean_examples"], rows)
    return Report(table, None, remark, study.cautions(), announced=True)


def _report(study: Study, success: Success, found: analysis.Learnability) -> Report:
    space, headings = study.space, np.array(study.space.headings, dtype=object)
    table = Table(
        ["target", "start", "probability", "mean_examples"],
        headings[list(found.targets)].repeat(space.size),
        np.tile(headings, len(found.targets)),
        found.chance.ravel(),
        found.wait.ravel(),
        shares=["probability"],
    )
    labels = [space.label(g) for g in found.targets]
    chances, waits = found.overall(in_force(study, 0).learner.first_guess(space))
    failing = (found.chance < _SURE).sum(axis=1)
    chart = _chart(study, success, found)
    if len(labels) == 1:
        summary = (
            f"Of children who hear only {labels[0]}, {percent(chances[0])} ever reach "
            f"{goal_in_words('it', success)}"
        )
        summary += f", after {wait_in_words(waits[0])} on average." if chances[0] > 0 else "."
        summary += f" Of the {space.size:,} first guesses, {failing[0]:,} can fail."
        return Report(table, chart, summary, study.cautions())

    hard = [f"{label} ({count:,})" for label, count in zip(labels, failing, strict=True) if count]
    summary = "Every target shown is learned from every first guess."
    if len(hard) > _LISTED:
        summary = f"{len(hard):,} of the {len(labels):,} targets have first guesses that can fail."
    elif hard:
        summary = f"These targets can be missed for ever, from so many first guesses: {', '.join(hard)}."
    summary = f"Each row is a child who hears only its target, with no limit on sentences. {summary}"
    columns = ["target", "children who succeed", "their mean wait", "first guesses that can fail"]
    aside = Table(columns, labels, chances, waits, failing, shares=columns[1:2])
    return Report(table, chart, summary, study.cautions(), aside=aside)


def _chart(study: Study, success: Success, found: analysis.Learnability) -> Chart:
    space, by_time = study.space, study.view.learner.measure == "time"
    if by_time:
        values, scale = (
            found.wait,
            Axis("Mean sentences to success", 0, float(np.nanmax(found.wait, initial=1))),
        )
    else:
        values, scale = found.chance, Axis(f"Chance of ever {_REACHING[success]}", form="percent")
    if len(found.targets) == 1 and space.size > WHOLE_TABLE:
        ordered = -np.sort(-values[0]) if by_time else np.sort(values[0])
        ordered = ordered[~np.isnan(ordered)]
        target, ranks = found.targets[0], np.arange(1.0, len(ordered) + 1)
        colour = grammar_colours(space, [target])[target]
        line = Line(ranks, ordered, colour=colour, label=space.label(target), grammar=target)
        guesses = "First guesses that can succeed" if by_time else "First guesses"
        x = padded_axis(f"{guesses}, from worst to best", 1, max(len(ordered), 1), "whole")
        return Chart(x, replace(scale, low=-0.02 * scale.high, high=1.02 * scale.high), [line], study.title)
    x = grammar_axis("First guess", space, range(space.size))
    y = grammar_axis("Target", space, found.targets[::-1])
    image = Image(values[::-1], (x.low, x.high, y.low, y.high), scale)
    return Chart(x, y, [image], study.title, "nearest")
