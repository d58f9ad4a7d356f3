"""One generation as a picture, a table and a sentence."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from langchange_gui.charts.marks import laid_out, percent
from langchange_gui.reports.generation.cast import Cast, cast_of
from langchange_gui.reports.generation.picture import picture
from langchange_gui.reports.generation.scene import Child, Scene, scene_of
from langchange_gui.reports.generation.wording import dependence_in_words, strays_in_words
from langchange_gui.reports.report import Block, Link, Report, Table
from model import Run, Study
from model.analyses.mislearning import Generation, generations_of
from model.arrays import Floats
from model.study.view import CURSOR
from model.work import Work

_OFFERED_FLOWS = 16
_WHOLE_TABLE = 256  # grammars, past which a table of flows has only the leading ones


@dataclass(frozen=True, eq=False, kw_only=True)
class GenerationReport(Report):
    cast: Cast
    found: Generation
    scene: Scene

    def children(self) -> dict[Child, str]:
        """The kinds of child on show, in words for a menu. With one teacher, the largest flows follow."""
        lanes, flow, found = self.scene.people, self.scene.flow, {}
        for lane in lanes:
            if lane.grammar is not None and lane.children:
                found[Child(lane.grammar)] = f"{lane.label} ({percent(lane.children)})"
        if flow is None:
            return found
        for k in np.argsort(-flow, axis=None, kind="stable")[:_OFFERED_FLOWS].tolist():
            teacher, pupil, share = lanes[k // len(lanes)], lanes[k % len(lanes)], flow.flat[k]
            if share and teacher.grammar is not None and pupil.grammar is not None:
                words = f"{pupil.label}, from a speaker of {teacher.label} ({percent(share)})"
                found[Child(pupil.grammar, teacher.grammar)] = words
        return found

    def life(self, child: Child) -> Link:
        return life_link(self.cast, self.found.number, child)


def life_link(cast: Cast, generation: int, child: Child) -> Link:
    """To the life of a child of this generation who ends with a given grammar."""
    space = cast.space
    options = {
        "hears": "population",
        "community": cast.community,
        "history": None if cast.history is None else cast.history + 1,
        "teacher": None if child.teacher is None else space.key(child.teacher),
        "ends_in": space.key(child.grammar),
    }
    changes: list[tuple[str, object]] = [(f"view.learner.{key}", value) for key, value in options.items()]
    return Link("life", [*changes, (CURSOR, generation)])


def generation(study: Study) -> Work[Report]:
    """The generation at the study's time cursor."""
    return generation_in((yield from generations_of(study)).run, study)


def generation_in(run: Run, study: Study) -> GenerationReport:
    """For a run that is at hand. The study gives the view's options and the time cursor."""
    cast = cast_of(run, study.view.generation)
    found = cast.at(study.view.learner.generation)
    scene = scene_of(cast, found)
    heard: dict[str, Block] = {
        "sentence": [each.text for each in scene.sentences],
        "share of input": [float(each.parts.sum()) for each in scene.sentences],
    }
    return GenerationReport(
        _table_of({**_flow_columns(cast, found), **heard}, "grammar", "sentence"),
        laid_out(partial(picture, scene), study.title),
        f"{strays_in_words(found, cast.place(found.number), cast.grammars)} {dependence_in_words(found)}",
        run.study.cautions(),
        cast=cast,
        found=found,
        scene=scene,
    )


def flows(study: Study) -> Work[Report]:
    """Only the table of the flow from adults to children, at the study's time cursor."""
    cast = cast_of((yield from generations_of(study)).run, study.view.generation)
    found = cast.at(study.view.learner.generation)
    summary = strays_in_words(found, cast.place(found.number), cast.grammars)
    return Report(_table_of(_flow_columns(cast, found), "grammar"), None, summary, study.cautions())


def _table_of(columns: Mapping[str, Block], *plain: str) -> Table:
    """Every column but the `plain` ones holds shares."""
    return Table.of_columns(columns, shares=columns.keys() - set(plain))


def _flow_columns(cast: Cast, found: Generation) -> dict[str, Block]:
    """A row for each grammar, with its share of adults, input and children, and its flow to each grammar."""
    space = cast.space
    sets: Floats
    if space.size <= _WHOLE_TABLE:
        sets, names = np.eye(space.size), list(space.headings)
    else:
        sets, names = cast.sets, [space.headings[g] for g in cast.grammars]
        names += [cast.others] * (sets.shape[1] - len(names))
    columns: dict[str, Block] = {
        "grammar": names,
        "adults": found.adults @ sets,
        "heard": found.mix[:-1] @ sets,
        "children": found.children @ sets,
    }
    if (errors := found.errors) is not None:  # those of several grammars do not add up
        columns["standard error"] = np.where(sets.sum(axis=0) == 1, errors @ sets, np.nan)
    columns["by mislearning"] = found.astray @ sets
    flow = found.flow_between(sets, sets)
    return columns | {f"to {name}": column for name, column in zip(names, flow.T, strict=True)}
