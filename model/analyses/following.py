"""An earlier run in a study's present terms, so that renaming and reordering spoil no comparison."""

from dataclasses import replace

import numpy as np

from model.errors import StudyError
from model.population import Run
from model.space import Space
from model.space.languages import positions
from model.study import Study, edits


def followed(run: Run, study: Study) -> Run:
    """The run with its grammars, parameters, sentences, communities and events named and ordered as now.

    Whatever has since been added or removed stays as it was in the run.
    """
    try:
        old, settings = _with_parameters(run.study, study.space)
        old = _with_entries(_with_sentences(_with_grammars(old, study.space), study.space), study)
    except StudyError:  # one of its names now means something else
        return run
    order = np.argsort(positions(old.space.settings, np.array(settings)))
    if (order == np.arange(len(order))).all():
        return replace(run, study=old)
    detail, errors = (None if whole is None else whole[..., order] for whole in (run.detail, run.errors))
    return Run(old, run.shares[..., order], detail, errors)


def _with_parameters(old: Study, space: Space) -> tuple[Study, list[int]]:
    """And each of its grammars' settings in the new order."""
    now = {space.first_names.get(name, name): name for name in space.parameters}
    names = tuple(now.get(old.space.first_names.get(name, name), name) for name in old.space.parameters)
    bits = [old.space.bits(g) for g in range(old.space.size)]
    if names != old.space.parameters:
        old = edits.rename_parameters(old, dict(enumerate(names)))
    if names != space.parameters and set(names) == set(space.parameters):
        order = [names.index(name) for name in space.parameters]
        old, bits = edits.reorder_parameters(old, order), ["".join(own[p] for p in order) for own in bits]
    return old, [int(own, 2) for own in bits]


def _with_grammars(old: Study, space: Space) -> Study:
    if old.space.parameters != space.parameters:
        return old
    settings = old.space.settings.tolist()
    if old.space.names != space.names:
        names = {
            g: space.names.get(own, "") for g, own in enumerate(settings) if space.position(own) is not None
        }
        old = edits.name_grammars(old, names)
    if old.space.listed != space.listed and set(settings) == set(space.settings.tolist()):
        old = edits.keep_grammars(old, space.settings.tolist())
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
        old = edits.keep_sentences(old, map(old.space.sentence, space.texts))
    return old


def _with_entries(old: Study, study: Study) -> Study:
    """Communities and events keep their places when they are renamed."""
    for section in ("communities", "events"):
        before, now = list(getattr(old, section)), list(getattr(study, section))
        if before != now and len(before) == len(now):
            old = edits.rename_entries(old, section, dict(zip(before, now, strict=True)))
    return old
