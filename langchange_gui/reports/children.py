"""Simulated children: their paths, and learners compared."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.charts import Axis, Band, Chart, Line, Mark, Points, Text
from langchange_gui.charts.marks import (
    bar,
    broken,
    category_axis,
    padded_axis,
    percent,
    rule,
    shares_axis,
    swatch,
)
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.listening import Listening, goal_in_words, listening
from langchange_gui.reports.report import Block, Report, Table
from langchange_gui.reports.words import number_in_words, significant
from model import Study, StudyError, with_setting
from model.analyses import children as analysis
from model.analyses.pupils import Pupils, pupils_of_target
from model.arrays import Floats
from model.errors import unknown
from model.learners import KINDS, Learner
from model.work import Progress, Work, staged

_DRAWN = 30  # children's own paths
_CONVERGENCE = ("percent_converged", "median_examples", "p99_examples")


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
    pair = [space.key(given.target), space.key(1 - given.target)]
    varied = {
        f: with_setting(given.study, "input.overlap", {"grammars": pair, "share": 1 - f}) for f in frequencies
    }
    return {f", triggers {percent(f)}": [pupils_of_target(each, given.target)] for f, each in varied.items()}


def children(study: Study) -> Work[Report]:
    """Some children's weight on the goal as they grow, with the mean and band of them all."""
    view, space = study.view.learner, study.space
    success = view.counted(simulated=True)
    given = yield from listening(study, success)
    cases = [
        (name + more, learner, groups)
        for name, learner in _learners(given.study, False).items()
        for more, groups in _inputs(study, given).items()
    ]
    times = np.unique(np.linspace(0, view.cutoff, 161 if space.size <= 256 else 41).round().astype(np.int64))
    # The plot follows the first sentences more closely than the table, since most children settle in them.
    tabled, early = times, np.geomspace(1, view.cutoff, len(times) // 3).round().astype(np.int64)
    times = np.union1d(tabled, early)
    x, rows = times * 1.0, np.isin(times, tabled)
    columns, blocks, marks = ["examples"], list[Block]([tabled]), list[Mark]()
    outcomes, adults = {}, {}
    for k, (name, learner, groups) in enumerate(cases):
        work = analysis.lives(study, learner, groups, given.goal, times)
        outcomes[name] = lives = yield from staged(work, k / len(cases), (k + 1) / len(cases))
        done = (k + 1) / len(cases)
        adults[name] = yield from staged(analysis.adult_share(study, learner, groups, given.goal), done, done)
        colour, mean = other_colour(k), lives.paths.mean(axis=1)
        error = lives.paths.std(axis=1, ddof=1) / view.children**0.5
        low, high = np.quantile(lives.paths, [0.05, 0.95], axis=1)
        own = lives.paths.T[: max(3, _DRAWN // len(cases))]
        paths = np.stack(np.broadcast_arrays(x, own), axis=-1)
        marks.insert(0, Band(x, low, high, colour=colour, opacity=0.12))
        marks.append(Line(*broken(paths), 1.0, colour=colour, opacity=0.25))
        marks.append(Line(x, mean, 2.5, colour=colour, label=_in_words(name)))
        parts = ["mean", "standard error", "5%", "95%", *(f"child {c + 1}" for c in range(len(own)))]
        columns += [f"{name}: {part}" for part in parts]
        blocks += [values[rows] for values in (mean, error, low, high, own.T)]

        formula = len(groups) == 1 and learner.approximation(space, groups[0].heard, given.target, times)
        if formula:
            label, values = formula
            is_new = all(mark.label != label for mark in marks)
            marks.append(Line(x, values, 1.5, "dashed", label=label, listed=is_new))
            columns.append(f"{name}: {label}")
            blocks.append(values[rows])

    target = space.label(given.target)
    goal = goal_in_words(target, success) if given.goal.sum() > 1 else target
    y, maturity = shares_axis(f"Weight on {goal}"), given.study.learner.examples
    if maturity != "limit" and maturity <= view.cutoff:
        marks.append(rule(maturity, y))
    summary = (
        f"{view.children:,} children hear {given.words}: some of their paths, the mean, and a band "
        f"that holds 90%. A child converges when it first gives {goal} "
        f"{percent(1 - view.threshold)} of its weight."
    )
    moving = [times[1:][np.diff(lives.paths, axis=0).any(axis=1)] for lives in outcomes.values()]
    last = max(
        1.5 * np.concatenate(moving).max(initial=times[1]), 0 if maturity == "limit" else 1.1 * maturity
    )
    if last < view.cutoff:
        summary += " None is seen to change later, so the plot stops early."
    chart = Chart(padded_axis("Sentences heard", 0, min(last, view.cutoff), "whole"), y, marks, study.title)
    shown = ("learner", "converge", "as adults", "mean wait", "99% within")
    aside = _details(study, given.target, outcomes, adults, shown)
    readable = Table(["sentences heard", *columns[1:]], *blocks, shares=columns[1:])
    return Report(Table(columns, *blocks), chart, summary, study.cautions(), aside=aside, readable=readable)


def _convergence(lives: analysis.Lives) -> tuple[float, int | None, int | None]:
    return 100 * float((lives.converged >= 0).mean()), lives.quantile(0.5), lives.quantile(0.99)


def _error_columns(study: Study) -> list[str]:
    return [f"error {parameter.name}" for parameter in study.space.parameters]


def _details(
    study: Study,
    target: int,
    outcomes: dict[str, analysis.Lives],
    adults: dict[str, float],
    columns: Sequence[str],
) -> Table:
    """These columns, for a table under a chart. A narrow pane has room for about five."""
    rows = []
    for name, lives in outcomes.items():
        converged, _, slowest = _convergence(lives)
        cells = {
            "learner": _in_words(name),
            "converge": converged / 100,
            "as adults": adults[name],
            "mean wait": _wait_with_error(lives),
            "99% within": slowest,
            "parameters wrong": _errors_in_words(study, lives.errors(study.space, target)),
        }
        rows.append([cells[column] for column in columns])
    return Table.of_rows(columns, rows, shares=["converge", "as adults"])


def _in_words(name: str) -> str:
    return name.replace("TLA", "triggering (TLA)")


def _mean_wait(lives: analysis.Lives) -> float | None:
    wait = lives.mean_wait
    return wait if wait is None or wait < 100 else float(round(wait))


def _wait_with_error(lives: analysis.Lives) -> str:
    """Such as "13.5 ± 1.2"."""
    wait, error = _mean_wait(lives), lives.wait_error
    if wait is None:
        return ""
    return number_in_words(wait) + (f" ± {number_in_words(significant(error, 2))}" if error else "")


def _errors_in_words(study: Study, errors: Floats) -> str:
    """The worst first: "V2 39%, clitics 20%"."""
    errors, names = np.nan_to_num(errors).round(3), study.space.parameter_names
    worst = [p for p in np.argsort(-errors, kind="stable") if errors[p] > 0]
    return ", ".join(f"{names[p]} {percent(errors[p])}" for p in worst) or "none"


def compared(study: Study) -> Work[Report]:
    """How many of each learner's children converge, how soon, and on which parameters they err."""
    view, space = study.view.learner, study.space
    success = view.counted(simulated=True)
    given = yield from listening(study, success)
    learners = _learners(given.study, True)
    settings = {"children": view.children, "threshold": view.threshold, "cutoff": view.cutoff}
    columns = ["learner", "target", *_CONVERGENCE, *_error_columns(study), *settings]
    columns += ["mean_examples", "success", "adult_share", "mean_examples_error"]
    goal = goal_in_words("it" if given.is_pure else space.label(given.target), success)
    summary = (
        f"{view.children:,} children of each learner hear {given.words} until they converge, "
        f"by giving {goal} {percent(1 - view.threshold)} of their weight, or for {view.cutoff:,} sentences. "
        "They may not stay, so “as adults” is their weight there at maturity, or the end. Waits are in "
        "sentences. A parameter is wrong by the weight on other values when a child stops."
    )
    outcomes, rows = dict[str, analysis.Lives](), list[Sequence[object]]()

    adults: dict[str, float] = {}

    def report() -> Report:
        chart = _bars(list(learners), outcomes, adults, study.title)
        shown = ("learner", "as adults", "mean wait", "parameters wrong")
        aside = _details(study, given.target, outcomes, adults, shown)
        return Report(Table.of_rows(columns, rows), chart, summary, study.cautions(), aside=aside)

    times = np.unique(np.linspace(0, view.cutoff, 5).round().astype(np.int64))[1:]
    for k, (name, learner) in enumerate(learners.items()):
        work = analysis.lives(study, learner, given.groups, given.goal, times, stop=True)
        outcomes[name] = lives = yield from staged(work, k / len(learners), (k + 1) / len(learners))
        done = (k + 1) / len(learners)
        work_on = analysis.adult_share(study, learner, given.groups, given.goal)
        adults[name] = yield from staged(work_on, done, done)
        results = *_convergence(lives), *lives.errors(space, given.target)
        more = lives.mean_wait, success, adults[name], lives.wait_error
        rows.append((name, space.heading(given.target), *results, *settings.values(), *more))
        yield Progress(done, report())
    return report()


def _bars(
    names: list[str], outcomes: dict[str, analysis.Lives], adults: dict[str, float], title: str
) -> Chart:
    """The share of each learner's children who converge, with their mean wait, and the adults' weight."""
    marks: list[Mark] = [swatch("accent", "converge at some time")]
    for name, lives in outcomes.items():
        row, share = len(names) - 1 - names.index(name), float((lives.converged >= 0).mean())
        wait = _mean_wait(lives)
        words = "none" if wait is None else f"wait {number_in_words(wait)}"
        marks.append(bar(row, 0, share, "accent"))
        marks.append(Text(1.08, row, words, (0, 0.5), colour="muted"))  # in a column, being no share
    rows = np.array([len(names) - 1 - names.index(name) for name in adults], dtype=float)
    marks.append(Points(np.array(list(adults.values())), rows, size=9, label="weight there as adults"))
    x = Axis("Share of the children", 0, 1.6, "percent")
    return Chart(x, category_axis("", [_in_words(name) for name in names[::-1]]), marks, title, "nearest")
