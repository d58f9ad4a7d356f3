"""Whether and how quickly a memoryless child learns, and what moves its parameters."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Image, Line, Mark
from langchange_gui.charts.marks import bar, category_axis, padded_axis, percent, rule, shares_axis
from langchange_gui.charts.palette import colour_of
from langchange_gui.reports.listening import Listening, listening, target_of
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted
from model import Study, with_setting
from model.analyses import learnability as analysis
from model.arrays import Floats
from model.study.phases import in_force
from model.study.view import last_value
from model.work import Progress, Work, staged

WHOLE_TABLE = 64  # grammars up to which the window shows every target


def learnability(study: Study, equivalents: bool) -> Work[Report]:
    targets = [target_of(study)] if study.view.learner.only_target else None

    def report(found: analysis.Learnability) -> Report:
        return _learnability(study, found)

    return report(
        (yield from staged(analysis.learnability(in_force(study, 0), equivalents, targets), 0, 1, report))
    )


def as_in_the_view(study: Study) -> Work[Report]:
    """On a large space, for the chosen target alone."""
    study = with_setting(study, "view.learner.only_target", study.space.size > WHOLE_TABLE)
    return learnability(study, study.view.learner.equivalents)


def _learnability(study: Study, found: analysis.Learnability) -> Report:
    space, labels = study.space, np.array(study.space.labels, dtype=object)
    targets = labels[list(found.targets)]
    table = Table(
        ["target", "start", "probability", "mean_examples"],
        targets.repeat(space.size), np.tile(labels, len(targets)), found.chance.ravel(), found.wait.ravel(),
    )  # fmt: skip
    values, scale = found.chance, Axis("Chance of ever reaching the target", form="percent")
    if study.view.learner.measure == "time":
        values, scale = (
            found.wait,
            Axis("Mean sentences until it does", 0, float(np.nanmax(found.wait, initial=1))),
        )
    failing = (found.chance < 1 - 1e-12).sum(axis=1)
    if len(targets) == 1 and space.size > WHOLE_TABLE:
        x = padded_axis("Starts, from worst to best", 1, space.size, "whole")
        y = replace(scale, low=-0.02 * scale.high, high=1.02 * scale.high)
        ordered = np.sort(values[0]) if study.view.learner.measure == "chance" else -np.sort(-values[0])
        chart = Chart(
            x,
            y,
            [Line(np.arange(1.0, space.size + 1), ordered, colour="accent", label=targets[0])],
            study.title,
        )
    else:
        x, y = category_axis("First guess", labels.tolist()), category_axis("Target", targets[::-1].tolist())
        chart = Chart(
            x, y, [Image(values[::-1], (x.low, x.high, y.low, y.high), scale)], study.title, "nearest"
        )
    hard = [f"{label} ({count:,})" for label, count in zip(targets, failing, strict=True) if count]
    summary = "Every target shown is learned from every first guess."
    if hard:
        summary = (
            f"Targets with first guesses that can fail, and how many: "
            f"{', '.join(hard[:8])}{'…' if len(hard) > 8 else '.'}"
        )
    return Report(table, chart, summary, study.cautions())


def _mean(given: Listening, of_input: Callable[[Floats], Floats]) -> Work[Floats]:
    """Over all the children. Learning is not linear, so their inputs must not be averaged instead."""
    parts: Floats | float = 0.0
    for k, group in enumerate(given.groups):
        parts = parts + group.share * of_input(group.heard)
        yield Progress((k + 1) / len(given.groups))
    return np.asarray(parts)


def curves(study: Study) -> Work[Report]:
    given, view, space = (yield from listening(study)), study.view.learner, study.space
    learner = analysis.memoryless(given.study)
    first, needed = learner.first_guess(space), None
    if given.is_pure:
        chain = learner.chain(space, given.groups[0].heard)
        needed = analysis.examples_needed(chain, first, given.goal, view.confidence)
    maturity = 0 if learner.examples == "limit" else learner.examples
    last = max(2 * (needed or 0), maturity + maturity // 4) or 256
    spaced = np.r_[np.linspace(0, last, 101), np.geomspace(1, last, 60), maturity]
    times = np.unique(spaced.round().astype(np.int64))
    shares = yield from _mean(
        given, lambda heard: analysis.learning_curves(learner.chain(space, heard), first, times)
    )

    leading = np.sort(np.argsort(-shares[1:].max(axis=0), kind="stable")[:8])
    marks: list[Mark] = [
        Line(times * 1.0, shares[:, g], colour=colour_of(g), label=space.label(g)) for g in leading.tolist()
    ]
    if given.goal.sum() > 1:
        marks.append(
            Line(times * 1.0, shares[:, given.goal].sum(axis=1), dash="dashed", label="target or equivalent")
        )
    y = shares_axis("Chance of holding the grammar")
    summary = f"The child hears {given.words}."
    if maturity:
        marks.append(rule(maturity, y))
        summary += " The dotted line is maturity."
    if given.is_pure:
        outcome = "is never reached" if needed is None else f"takes {counted(needed, 'sentence')}"
        summary += f" Holding the target with {percent(view.confidence)} confidence {outcome}."
    chart = Chart(padded_axis("Sentences heard", 0, last, "whole"), y, marks, study.title)
    return Report(Table(["examples", *space.labels], times, shares), chart, summary, study.cautions())


def explained_value(study: Study) -> str:
    chosen = study.view.learner.parameter
    single = chosen and len(chosen.replace("*", "")) == 1
    return chosen if chosen and single else last_value(study)


def flow(study: Study) -> Work[Report]:
    given, space, mask = (yield from listening(study)), study.space, explained_value(study)
    parameter, bit = next((p, sign) for p, sign in enumerate(mask) if sign != "*")
    flows = yield from _mean(
        given, lambda own: np.vstack([analysis.parameter_flow(given.study, own, parameter), own])
    )
    toward, away, heard = flows if bit == "1" else flows[[1, 0, 2]]
    net, name = toward - away, f"{space.parameter_names[parameter]} = {bit}"
    order = np.argsort(-net, kind="stable")
    order = order[(toward + away)[order] > 0]
    table = Table(
        ["sentence", "share of input", f"moves to {name}", "moves away", "net"],
        [space.texts[s] for s in order], heard[order], toward[order], away[order], net[order],
    )  # fmt: skip
    drawn = [*order[net[order] > 1e-15][:8], *order[net[order] < -1e-15][-8:]][::-1]
    marks = [bar(row, 0, net[s], "accent" if net[s] > 0 else "#d55e00") for row, s in enumerate(drawn)]
    reach = 1.05 * float(np.abs(net).max()) or 1
    settled = given.study.learner.examples == "limit"
    x = Axis(
        f"Net moves to {name}, {'for each sentence heard' if settled else 'in a childhood'}", -reach, reach
    )
    summary = (
        f"Hearing {given.words}, a child moves to “{name}” {toward.sum():.3g} times and away "
        f"{away.sum():.3g} times"
    )
    if settled:
        summary += " for each sentence, once it has settled."
    else:
        first = given.study.learner.first_guess(space)[space.matching(mask)].sum()
        summary += (
            f" on average, which takes {percent(first)} of first guesses to "
            f"{percent(min(max(first + net.sum(), 0), 1))} of adults."
        )
    chart = Chart(x, category_axis("", [space.texts[s] for s in drawn]), marks, study.title, "nearest")
    return Report(table, chart, summary, study.cautions())
