"""The chance that a memoryless child holds each grammar, sentence after sentence."""

from dataclasses import replace

import numpy as np

from langchange_gui.charts import Chart, Line, Mark
from langchange_gui.charts.marks import padded_axis, percent, rule, shares_axis
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.listening import goal_in_words, listening
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted, mix_in_words
from model import Study
from model.analyses import learnability as analysis
from model.work import Work

_CURVES = 8
_LOW = 0.25  # curves that all stay under this get an axis of their own height


def curves(study: Study) -> Work[Report]:
    """Of the leading grammars, and the sentences needed to succeed with the view's confidence."""
    view, space = study.view.learner, study.space
    success = view.counted(simulated=False)
    given = yield from listening(study, success)
    learner = analysis.memoryless(given.study)
    first, needed = learner.first_guess(space), None
    if given.is_pure:
        chain = learner.chain(space, given.groups[0].heard)
        needed = analysis.examples_needed(chain, first, given.goal, view.confidence)
    maturity = 0 if learner.examples == "limit" else learner.examples
    last = max(2 * (needed or 0), maturity + maturity // 4) or 256
    spaced = np.r_[np.linspace(0, last, 101), np.geomspace(1, last, 60), maturity]
    times = np.unique(spaced.round().astype(np.int64))
    shares = yield from given.mean(
        lambda heard: analysis.learning_curves(learner.chain(space, heard), first, times)
    )

    peaks = shares[1:].max(axis=0)
    if given.is_pure:
        peaks[given.target] = np.inf
    leading = np.sort(np.argsort(-peaks, kind="stable")[:_CURVES]).tolist()
    leading.sort(key=lambda g: g == given.target)  # last, so that a twin's curve does not hide it
    colours = grammar_colours(space, sorted(leading, key=lambda g: -shares[-1, g].round(6)))
    lines = [
        Line(
            times * 1.0,
            shares[:, g],
            colour=colours[g],
            label=space.title(g),
            end_label=space.label(g),
            grammar=g,
        )
        for g in leading
    ]
    goal = "the target"
    if given.is_pure and given.goal.sum() > 1:
        goal = goal_in_words(goal, success)
        lines.append(Line(times * 1.0, shares[:, given.goal].sum(axis=1), dash="dashed", label=goal))
    y = shares_axis("Chance of holding the grammar")
    highest = max(float(line.y.max()) for line in lines)
    if 0 < highest < _LOW:
        y = replace(y, low=-0.02 * highest, high=1.1 * highest)
    marks: list[Mark] = [*lines]
    summary = f"The child hears {given.words}."
    if maturity:
        marks.append(rule(maturity, y))
        held = mix_in_words(space, shares[np.searchsorted(times, maturity)])
        summary += f" Childhood ends at the dotted line, with {held}."
        if given.is_pure and given.goal.sum() > 1:
            successes = shares[np.searchsorted(times, maturity), given.goal].sum()
            summary += f" In all, {percent(successes)} then hold {goal}."
    if given.is_pure:
        enough = f"{percent(view.confidence)} of children"
        if needed is None:
            summary += f" No number of sentences brings {enough} to {goal}."
        else:
            summary += f" It takes {counted(needed, 'sentence')} to bring {enough} to {goal}."
    chart = Chart(padded_axis("Sentences heard", 0, last, "whole"), y, marks, study.title)
    table = Table(["examples", *space.headings], times, shares)
    readable = Table(["sentences heard", *space.labels], times, shares, shares=space.labels)
    return Report(table, chart, summary, study.cautions(), readable=readable)
