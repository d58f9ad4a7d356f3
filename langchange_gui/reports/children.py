"""Simulated children: one child's life, many children's paths, and learners compared."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Band, Chart, Line, Mark, Points
from langchange_gui.charts.marks import broken, category_axis, padded_axis, percent, rule, shares_axis
from langchange_gui.charts.palette import colour_of
from langchange_gui.reports.listening import Listening, listening
from langchange_gui.reports.report import Block, Report, Table
from model import Study, StudyError, with_setting
from model.analyses import children as analysis
from model.analyses.pupils import Pupils, pupils_of_target
from model.errors import unknown
from model.learners import KINDS, Learner
from model.space import Space
from model.work import Memo, Progress, Work, staged

LONGEST_LIFE = 2000
_DRAWN = 30  # children's own paths
_lives: Memo[tuple[Listening, list[analysis.Moment]]] = Memo(1)


class Span(NamedTuple):
    length: int
    changes: list[int]  # the sentences on which the child changed its grammar


def _live(study: Study) -> Work[tuple[Listening, list[analysis.Moment]]]:
    given, child = (yield from listening(study)), study.view.learner.child
    given = given.narrowed(given.groups[analysis.groups_of_children(study, given.groups, child)[-1]])
    examples = given.study.learner.examples
    length = LONGEST_LIFE if examples == "limit" else min(max(examples, 1), LONGEST_LIFE)
    return given, analysis.life(given.study, given.groups[0].heard, child - 1, length)


def _told(space: Space, moment: analysis.Moment) -> tuple[str, str, str, str, str]:
    """The grammar held, the sentence, whether it parsed, what was tried, and whether that was taken."""
    parsed, tried = "yes" if space.parsers(moment.sentence)[moment.grammar] else "no", ""
    if moment.tried == moment.grammar:
        tried = "a flip out of the space"
    elif moment.tried is not None:
        pairs = zip(space.parameter_names, space.bits(moment.grammar), space.bits(moment.tried), strict=True)
        tried = f"{space.label(moment.tried)} (flipping {', '.join(name for name, a, b in pairs if a != b)})"
    taken = tried and ("yes" if moment.after != moment.grammar else "no")
    return space.label(moment.grammar), space.texts[moment.sentence], parsed, tried, taken


def life(study: Study, step: int) -> Work[Report]:
    """Up to the sentence numbered `step`, from 1."""
    (given, moments), space = (
        (yield from _lives.recall(study.part("view.learner"), _live(study))),
        study.space,
    )
    step = min(max(step, 1), len(moments))
    rows = [(k, *_told(space, moment)) for k, moment in enumerate(moments[:step], 1)]
    columns = ["sentence number", "holds", "hears", "parses", "tries", "takes it"]
    _, held, text, parsed, tried, taken = rows[-1]
    summary = (
        f"Sentence {step} of {len(moments):,}, from {given.words}. Holding {held}, the child hears "
        f"“{text}” and "
    )
    summary += "parses it." if parsed == "yes" else "cannot parse it."
    summary += (
        f" It tries {tried}, and {'takes it' if taken == 'yes' else 'stays as it was'}." if tried else ""
    )

    path = [moments[0].grammar, *(moment.after for moment in moments[:step])]
    levels = list(range(space.size)) if space.size <= 16 else sorted(set(path))
    x, y = np.arange(step + 1.0), np.searchsorted(levels, path) * 1.0
    failed = np.flatnonzero([row[3] == "no" for row in rows])
    marks = [
        Line(x.repeat(2)[1:], y.repeat(2)[:-1], colour="accent"),
        Points(x[failed + 1], y[failed], "cross", 9, colour="#d55e00", label="could not parse"),
        Points(x[-1:], y[-1:], size=11, colour="accent", label="now"),
    ]
    axes = (
        padded_axis("Sentences heard", 0, max(20, step + 3), "whole"),
        category_axis("Grammar held", [space.label(g) for g in levels]),
    )
    changes = [k for k, moment in enumerate(moments, 1) if moment.after != moment.grammar]
    chart = Chart(*axes, marks, study.title, "nearest")
    return Report(
        Table.of_rows(columns, rows),
        chart,
        summary,
        study.cautions(),
        Span(len(moments), changes),
        aside=Table.of_rows(columns, rows[::-1]),
    )


def _learners(study: Study, every: bool) -> dict[str, Learner]:
    """The study's own, then the rivals that the view names or, if it names none and `every`, them all."""
    offered, names = analysis.rivals(study), study.view.learner.rivals
    for name in names:
        if name not in offered and not any(name in kind.variants for kind in KINDS.values()):
            raise StudyError(unknown("learner", name, offered), ("view", "learner", "rivals"))
    own = {study.learner.variant: study.learner}
    return own | {
        name: each
        for name, each in offered.items()
        if name not in own and (name in names or (every and not names))
    }


def _inputs(study: Study, given: Listening) -> dict[str, list[Pupils]]:
    """With two grammars, the target's unambiguous sentences may be given several frequencies."""
    frequencies, space = study.view.learner.frequencies, study.space
    if not (frequencies and given.is_pure and space.size == 2):
        return {"": given.groups}
    own, other = (space.languages.of(g) for g in (given.target, 1 - given.target))
    if np.isin(own, other).all() or not np.isin(own, other).any():
        raise StudyError(
            "to vary the frequency of triggers, the target needs sentences both of its own and in common"
        )
    pair = [space.bits(given.target), space.bits(1 - given.target)]
    varied = {
        f: with_setting(given.study, "input.overlap", {"grammars": pair, "share": 1 - f}) for f in frequencies
    }
    return {f", triggers {percent(f)}": [pupils_of_target(each, given.target)] for f, each in varied.items()}


def children(study: Study) -> Work[Report]:
    given, view, space = (yield from listening(study, equivalents=True)), study.view.learner, study.space
    cases = [
        (name + more, each, groups)
        for name, each in _learners(given.study, False).items()
        for more, groups in _inputs(study, given).items()
    ]
    times = np.unique(np.linspace(0, view.cutoff, 161 if space.size <= 256 else 41).round().astype(np.int64))
    x, y = (
        times * 1.0,
        shares_axis(
            f"Weight on {space.label(given.target)}" + " or its equivalents" * bool(given.goal.sum() > 1)
        ),
    )
    columns, blocks, marks, rows = ["examples"], list[Block]([times]), list[Mark](), []
    cautions, maturity = study.cautions(), given.study.learner.examples
    for k, (name, learner, groups) in enumerate(cases):
        lives = yield from staged(
            analysis.lives(study, learner, groups, given.goal, times), k / len(cases), (k + 1) / len(cases)
        )
        colour, mean = colour_of(k), lives.paths.mean(axis=1)
        low, high = np.quantile(lives.paths, [0.05, 0.95], axis=1)
        own = lives.paths.T[: max(3, _DRAWN // len(cases))]
        marks.insert(0, Band(x, low, high, colour=colour, opacity=0.12))
        marks.append(
            Line(*broken(np.stack(np.broadcast_arrays(x, own), axis=-1)), 1.0, colour=colour, opacity=0.25)
        )
        marks.append(Line(x, mean, 2.5, colour=colour, label=name))
        error = lives.paths.std(axis=1, ddof=1) / view.children**0.5
        columns += [
            f"{name}: {what}"
            for what in ("mean", "standard error", "5%", "95%", *(f"child {c + 1}" for c in range(len(own))))
        ]
        blocks += [mean, error, low, high, own.T]
        if len(groups) == 1 and (
            formula := learner.approximation(space, groups[0].heard, given.target, times)
        ):
            marks.append(
                Line(
                    x,
                    formula[1],
                    1.5,
                    "dashed",
                    label=formula[0],
                    listed=formula[0] not in [m.label for m in marks],
                )
            )
            columns.append(f"{name}: {formula[0]}")
            blocks.append(formula[1])
        rows.append((name, *_convergence(lives)))
    if maturity != "limit" and maturity <= view.cutoff:
        marks.append(rule(maturity, y))
    summary = (
        f"{view.children:,} children hear {given.words}: some of their paths, the mean, and a band "
        f"that holds 90%. "
        f"Converged is within {view.threshold:g} of the target."
    )
    chart = Chart(padded_axis("Sentences heard", 0, view.cutoff, "whole"), y, marks, study.title)
    return Report(
        Table(columns, *blocks),
        chart,
        summary,
        cautions,
        aside=Table.of_rows(["learner", *_CONVERGENCE], rows),
    )


_CONVERGENCE = ("percent_converged", "median_examples", "p99_examples")


def _convergence(lives: analysis.Lives) -> tuple[float, int | None, int | None]:
    return 100 * float((lives.converged >= 0).mean()), lives.quantile(0.5), lives.quantile(0.99)


def compared(study: Study) -> Work[Report]:
    given, view, space = (yield from listening(study, equivalents=True)), study.view.learner, study.space
    truth = np.array(list(map(int, space.bits(given.target))))
    columns = [
        "learner",
        "target",
        *_CONVERGENCE,
        *(f"error {name}" for name in space.parameter_names),
        "children",
        "threshold",
        "cutoff",
    ]
    summary = (
        f"{view.children:,} children of each learner hear {given.words} until they are within "
        f"{view.threshold:g} of the "
        f"target or an equivalent grammar, or for {view.cutoff:,} sentences. A blank time is past "
        f"the cut-off. "
        "A parameter's error is its mean distance from the target's value when the child stops."
    )

    def report(rows: Sequence[Sequence[object]]) -> Report:
        return Report(Table.of_rows(columns, list(rows)), None, summary, study.cautions())

    learners, rows = _learners(given.study, True), list[Sequence[object]]()
    times = np.unique(np.linspace(0, view.cutoff, 5).round().astype(np.int64))[1:]
    for k, (name, learner) in enumerate(learners.items()):
        work = analysis.lives(study, learner, given.groups, given.goal, times, stop=True)
        lives = yield from staged(work, k / len(learners), (k + 1) / len(learners))
        errors = np.abs(lives.parameters - truth).mean(axis=0)
        rows.append(
            (
                name,
                space.label(given.target),
                *_convergence(lives),
                *errors,
                view.children,
                view.threshold,
                view.cutoff,
            )
        )
        yield Progress((k + 1) / len(learners), report(rows))
    return report(rows)
