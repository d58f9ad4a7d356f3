"""One memoryless child, sentence by sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Chart, Line, Points
from langchange_gui.charts.marks import padded_axis
from langchange_gui.reports.brief_labels import grammar_axis
from langchange_gui.reports.listening import Listening, listening
from langchange_gui.reports.report import Report, Table
from model import Study
from model.analyses import children as analysis
from model.space import Space
from model.work import Memo, Work

LONGEST_LIFE = 2000
_COLUMNS = ["sentence number", "holds", "hears", "parses", "tries", "takes it"]
_NAMED_CHANGES = 3  # a leap that changes more parameters is told only by where it lands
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


def _changes(space: Space, held: int, tried: int) -> list[str]:
    """Such as "+V2" and "order: SOV to SVO". A parameter that only ceases to apply is left out."""
    changed = (space.values[held] != space.values[tried]) & space.grammars.applies[tried]
    words = []
    for p in np.flatnonzero(changed).tolist():
        parameter = space.parameters[p]
        old, new = parameter.short(space.values[held, p]), parameter.short(space.values[tried, p])
        words.append(new if parameter.is_switch else f"{parameter.name}: {old} to {new}")
    return words


def _attempt(space: Space, moment: analysis.Moment, names: Sequence[str]) -> str:
    """What the child tried, or nothing."""
    if moment.tried is None:
        return ""
    if moment.tried == moment.grammar:
        return "a change that gives no other grammar"
    changes = _changes(space, moment.grammar, moment.tried)
    if space.width == 1 or len(changes) > _NAMED_CHANGES:
        return names[moment.tried]
    name = space.name(moment.tried)
    return ", ".join(changes) + (f" (giving {name})" if name else "")


def _rows(space: Space, moments: Sequence[analysis.Moment], names: Sequence[str]) -> list[tuple[object, ...]]:
    rows: list[tuple[object, ...]] = []
    for number, moment in enumerate(moments, 1):
        attempt = _attempt(space, moment, names)
        parsed = "yes" if moment.parsed else "no"
        taken = "yes" if moment.after != moment.grammar else "no"
        held, text = names[moment.grammar], space.texts[moment.sentence]
        rows.append((number, held, text, parsed, attempt, taken if attempt else ""))
    return rows


def _told(space: Space, moment: analysis.Moment) -> str:
    words = f"Holding {space.label(moment.grammar)}, the child hears “{space.texts[moment.sentence]}” and "
    words += "parses it." if moment.parsed else "cannot parse it."
    if attempt := _attempt(space, moment, space.labels):
        outcome = "takes it" if moment.after != moment.grammar else "stays as it was"
        words += f" It tries {attempt}, and {outcome}."
    return words


def _chart(study: Study, moments: Sequence[analysis.Moment]) -> Chart:
    space = study.space
    path = [moments[0].grammar, *(moment.after for moment in moments)]
    # A large space shows only the grammars held, in the order in which they first were.
    levels = list(range(space.size)) if space.size <= 16 else list(dict.fromkeys(path))
    heights = {grammar: height for height, grammar in enumerate(levels)}
    x, y = np.arange(len(path), dtype=float), np.array([heights[g] for g in path], dtype=float)
    failed = np.flatnonzero([not moment.parsed for moment in moments])
    marks = [
        Line(x.repeat(2)[1:], y.repeat(2)[:-1], colour="accent"),
        Points(x[failed + 1], y[failed], "cross", 9, colour="#d55e00", label="could not parse"),
        Points(x[-1:], y[-1:], size=11, colour="accent", label="now"),
    ]
    time = padded_axis("Sentences heard", 0, max(20, len(moments) + 3), "whole")
    held = grammar_axis("Grammar held", space, levels)
    return Chart(time, held, marks, study.title, "nearest")


def life(study: Study, step: int) -> Work[Report]:
    """The view's child, up to the sentence numbered `step`, from 1."""
    given, moments = yield from _lives.recall(study.part("view.learner"), _live(study))
    space, so_far = study.space, moments[: max(step, 1)]
    summary = f"Sentence {len(so_far):,} of {len(moments):,}, from {given.words}. {_told(space, so_far[-1])}"
    changes = [k for k, moment in enumerate(moments, 1) if moment.after != moment.grammar]
    return Report(
        Table.of_rows(_COLUMNS, _rows(space, so_far, space.headings)),
        _chart(study, so_far),
        summary,
        study.cautions(),
        Span(len(moments), changes),
        aside=Table.of_rows(["#", *_COLUMNS[1:]], _rows(space, so_far, space.labels)[::-1]),
    )
