"""An earlier run in a study's present terms, so that renaming and reordering spoil no comparison."""

from dataclasses import replace

import numpy as np

from model.arrays import Ints
from model.errors import StudyError
from model.population import Run
from model.space import Space
from model.space.reshaping import values_by_name
from model.study import Study, edits


def followed(run: Run, study: Study) -> Run:
    """The run with its grammars, parameters, sentences, communities and events named and ordered as now.

    Whatever has since been added or removed stays as it was in the run.
    """
    try:
        old, rows = _with_parameters(_as_table(run.study, study.space), study.space)
        old = _with_entries(_with_sentences(_with_grammars(old, study.space), study.space), study)
    except StudyError:  # one of its names now means something else
        return run
    order = np.argsort(old.space.grammars.positions(old.space.grammars.settled(rows)))
    if (order == np.arange(len(order))).all():
        return replace(run, study=old)
    detail, errors = (None if whole is None else whole[..., order] for whole in (run.detail, run.errors))
    return Run(old, run.shares[..., order], detail, errors)


def _as_table(old: Study, space: Space) -> Study:
    """So that it can be edited, unless it has the same rules."""
    return edits.as_table(old) if old.space.rules not in ("", space.rules) else old


def _with_parameters(old: Study, space: Space) -> tuple[Study, Ints]:
    """And each of its grammars' values in the new order."""
    now = {space.first_names.get(name, name): name for name in space.parameter_names}
    firsts = [old.space.first_names.get(name, name) for name in old.space.parameter_names]
    names = tuple(now.get(first, name) for first, name in zip(firsts, old.space.parameter_names, strict=True))
    rows = np.array(old.space.values)
    if names != old.space.parameter_names:
        old = edits.rename_parameters(old, dict(enumerate(names)))
    if names != space.parameter_names and set(names) == set(space.parameter_names):
        order = [names.index(name) for name in space.parameter_names]
        old, rows = edits.reorder_parameters(old, order), rows[:, order]
    for p, (before, after) in enumerate(zip(old.space.parameters, space.parameters, strict=False)):
        is_same = before.name == after.name and before.count == after.count
        is_same = is_same and None not in values_by_name(before, after)
        if is_same and before.values != after.values:
            old = edits.set_values(old, p, after.values)
            rows[:, p] = np.array(values_by_name(before, after))[rows[:, p]]
    return old, rows


def _with_grammars(old: Study, space: Space) -> Study:
    if (old.space.parameter_names, old.space.grammars.counts) != (
        space.parameter_names,
        space.grammars.counts,
    ):
        return old
    places = space.grammars.positions(old.space.values)
    if old.space.names != space.names:
        names = {g: space.name(now) for g, now in enumerate(places.tolist()) if now >= 0}
        old = edits.name_grammars(old, names)
    if old.space.listed != space.listed and old.space.size == space.size and (places >= 0).all():
        old = edits.keep_grammars(old, np.argsort(places).tolist())
    return old


def _with_sentences(old: Study, space: Space) -> Study:
    if old.space.texts == space.texts:
        return old
    now = {space.first_texts.get(text, text): text for text in space.texts}
    texts = [now.get(old.space.first_texts.get(text, text), text) for text in old.space.texts]
    sentences = enumerate(zip(old.space.sentences, texts, strict=True))
    old = edits.change_sentences(
        old, {s: own._replace(text=text) for s, (own, text) in sentences if own.text != text}
    )
    if set(texts) == set(space.texts):
        old = edits.keep_sentences(old, list(map(old.space.sentence, space.texts)))
    return old


def _with_entries(old: Study, study: Study) -> Study:
    """Communities and events keep their places when they are renamed."""
    for section in ("communities", "events"):
        before, now = list(getattr(old, section)), list(getattr(study, section))
        if before != now and len(before) == len(now):
            old = edits.rename_entries(old, section, dict(zip(before, now, strict=True)))
    return old
