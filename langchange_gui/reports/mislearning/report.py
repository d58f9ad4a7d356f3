"""Who mislearns, as a picture, tables and a few sentences."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import laid_out, percent
from langchange_gui.reports.generation.cast import Cast, cast_of
from langchange_gui.reports.generation.report import life_link
from langchange_gui.reports.generation.scene import Child
from langchange_gui.reports.mislearning.picture import DRAWN, Outcomes, picture
from langchange_gui.reports.mislearning.rows import Choice, Row, rows_of
from langchange_gui.reports.mislearning.wording import UNITS, explanation
from langchange_gui.reports.report import Block, Link, Report, Table
from model import Run, Study
from model.analyses.mislearning import Causes, Generation, causes, causes_of_lesson, generations_of
from model.space import Space
from model.work import Memo, Work, staged

_EVERY_TEACHER = 64  # grammars, past which the table of lessons has only the leading ones
_LISTED = 256  # outcomes of one row, in a table
_of_lessons: Memo[Causes] = Memo(4)  # which Play would otherwise work out again for every generation


@dataclass(frozen=True, eq=False, kw_only=True)
class MislearningReport(Report):
    chosen: Choice
    life: Link | None  # of such a child, if there is any


class _Explained(NamedTuple):
    cast: Cast
    generation: Generation
    rows: list[Row]
    row: Row
    causes: Causes
    silent: int | None  # the grammar that the view asks to hear, if it says nothing

    @property
    def summary(self) -> str:
        place = self.cast.place(self.generation.number)
        heard = self.generation.main if self.row.hears is None else self.row.hears
        words = explanation(self.generation.settings, self.row, self.causes, place, heard)
        if self.row.is_mixed:
            adults = percent(self.generation.adults[self.causes.grammar])
            words += " They hear a mixture, so no grammar counts as an error."
            words += f" Of the adults, {adults} have this one."
        if self.silent is None:
            return words
        return f"{self.cast.space.label(self.silent)} is silent, so nobody hears it. {words}"


def mislearning(study: Study) -> Work[Report]:
    """At the study's time cursor."""
    generations = yield from staged(generations_of(study), 0, 0.5)
    return (yield from staged(mislearning_in(generations.run, study), 0.5, 1))


def mislearning_in(run: Run, study: Study) -> Work[Report]:
    """For a run that is at hand. The study gives the view's options and the time cursor."""
    found = yield from _explained(run, study)
    cast, rows, number = found.cast, found.rows, found.generation.number
    space, chosen = cast.space, Choice(found.row.hears, found.causes.grammar)
    named = [*cast.grammars, *(row.hears for row in rows if row.hears is not None), chosen.into]
    colours = cast.colours(named)
    leading = found.causes.leading(DRAWN).tolist(), found.causes.leading(DRAWN, toward=False).tolist()
    shown = Outcomes(space, number, rows, {g: colours[g] for g in named}, chosen, found.causes, leading)
    columns = _outcome_columns(space, number, rows) | _sentence_columns(space, found.causes)
    return MislearningReport(
        Table.of_columns(columns, shares=columns.keys() & {"share", "standard error", "share of input"}),
        laid_out(partial(picture, shown), study.title),
        found.summary,
        run.study.cautions(),
        chosen=chosen,
        life=_life(cast, number, chosen) if found.row.shares[chosen.into] else None,
    )


def lessons(study: Study) -> Work[Report]:
    """Only the table of what the generation's children acquire, and children who hear a single grammar."""
    generations = yield from staged(generations_of(study), 0, 0.5)
    cast, space = cast_of(generations.run, study.view.generation), study.space
    generation = cast.at(study.view.learner.generation)
    teachers = list(range(space.size)) if space.size <= _EVERY_TEACHER else cast.grammars
    rows = yield from staged(rows_of(cast, generation, teachers), 0.5, 1)
    columns = _outcome_columns(space, generation.number, rows)
    table = Table.of_columns(columns, shares=columns.keys() - {"hears", "acquires"})
    return Report(table, cautions=study.cautions())


def sentences(study: Study) -> Work[Report]:
    """Only the table of the sentences through which the chosen children come to the chosen grammar."""
    generations = yield from staged(generations_of(study), 0, 0.5)
    found = yield from staged(_explained(generations.run, study), 0.5, 1)
    columns = _sentence_columns(study.space, found.causes)
    table = Table.of_columns(columns, shares=["share of input"])
    return Report(table, None, found.summary, study.cautions(), announced=True)


def _explained(run: Run, study: Study) -> Work[_Explained]:
    """The view's choice. A silent grammar teaches nobody, so it stands for the whole generation."""
    view, space = study.view.generation, study.space
    cast = cast_of(run, view)
    generation = cast.at(study.view.learner.generation)
    hears = space.grammar(view.hears) if view.hears else None
    teachers = cast.grammars if hears is None or hears in cast.grammars else [*cast.grammars, hears]
    rows = yield from staged(rows_of(cast, generation, teachers), 0, 0.3)
    row = next((row for row in rows if row.hears == hears), rows[0])
    into = space.grammar(view.into) if view.into else row.usual_error
    if row.hears is None:
        work = causes(generation, into)
    else:
        key = cast.generations.step(generation.number), row.hears, into
        work = _of_lessons.recall(key, causes_of_lesson(generation.settings, row.hears, into))
    found = yield from staged(work, 0.3, 1)
    return _Explained(cast, generation, rows, row, found, hears if row.hears is None else None)


def _life(cast: Cast, generation: int, chosen: Choice) -> Link | None:
    """A child who hears one grammar has its life under the first settings, so those must still hold."""
    link = life_link(cast, generation, Child(chosen.into))
    if chosen.hears is None:
        return link
    first, now = (_lessons_under(cast.generations.step(t).study) for t in (0, generation))
    if now != first:
        return None
    alone = [("view.learner.hears", "target"), ("view.learner.target", cast.space.key(chosen.hears))]
    return Link(link.view, list(dict([*link.changes, *alone]).items()))


def _lessons_under(settings: Study) -> object:
    """All that bears on a child who hears a single grammar."""
    alone = settings.input.model_copy(update={"noise": 0.0, "contact": None})
    return settings.space, settings.learner, settings.rates, alone


def _outcome_columns(space: Space, generation: int, rows: list[Row]) -> dict[str, Block]:
    """A line for each row and each grammar that its children acquire, the commonest first."""
    hears, acquires, shares, errors = [], [], [], []
    for row in rows:
        order = np.argsort(-row.shares, kind="stable")[:_LISTED]
        order = order[row.shares[order] > 0]
        hears += [f"generation {generation}" if row.hears is None else space.headings[row.hears]] * len(order)
        acquires += [space.headings[h] for h in order]
        shares.append(row.shares[order])
        errors.append(np.full(len(order), np.nan) if row.errors is None else row.errors[order])
    columns: dict[str, Block] = {"hears": hears, "acquires": acquires, "share": np.concatenate(shares)}
    if any(row.errors is not None for row in rows):
        columns["standard error"] = np.concatenate(errors)
    return columns


def _sentence_columns(space: Space, found: Causes) -> dict[str, Block]:
    """Every sentence that is heard and was measured, from the most toward the grammar to the most away."""
    listed = np.flatnonzero(found.heard if found.errors is None else ~np.isnan(found.errors))
    listed = listed[np.argsort(-found.amounts[listed], kind="stable")]
    columns: dict[str, Block] = {
        "sentence": [space.texts[s] for s in listed.tolist()],
        "share of input": found.heard[listed],
        UNITS[found.measure][1]: found.amounts[listed],
    }
    if found.errors is not None:
        columns["its standard error"] = found.errors[listed]
    if found.exits is not None:
        columns["chance of a move out"] = found.exits[listed]
    return columns
