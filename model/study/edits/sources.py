"""Edits that give a study its space from another source: a table, or rules."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from model.errors import Place, StudyError
from model.space import Space, conditions, regeneration, switches
from model.space.formulas import Weight
from model.space.reshaping import Reshaping
from model.study.carrying import carried
from model.study.changes import changed
from model.study.edits.rates import add_rate, with_rates_of, without_untouched
from model.study.edits.spaces import reordered, with_same_outcome
from model.study.links import Link
from model.study.moving import with_reshaped, with_space
from model.study.rates import used_rates
from model.study.renaming import Gone, Renaming, record_drops
from model.study.schema import Study
from model.tables.spaces import Imported


def blank() -> Study:
    """The least that can be built on: one parameter and no sentence."""
    return Study.of(Space(switches(["parameter 1"]), ()), {})


def from_table(imported: Imported, link: Link | None, study: Study | None = None) -> Study:
    """A new study of an imported space, or an old one moved to it, with a learner that suits it."""
    space = imported.space
    if study is None:
        study = Study.of(replace(space, sentences=()), {"title": link.path.stem if link else ""})
    for name, value in imported.rates.items():
        if name not in study.rates:
            study = add_rate(study, name, value)
    own = (weight for weights in imported.weights.values() for weight in weights.values())
    formulas: list[Weight] = [*space.formulas, *dict.fromkeys(own)]
    for formula in formulas:
        study = with_rates_of(study, formula)
    old = study.space
    are_bits = old.width == space.width and old.grammars.are_switches and space.grammars.are_switches
    if are_bits and not old.has_moved_in(space):
        study = with_space(study, space)
    else:
        study = with_space(study, space, _by_names(old, space))
    remedies = [caution.remedy[1:] for caution in study.learner.cautions(space) if caution.remedy]
    weights = [(("input", "weights"), imported.weights)] if imported.weights else []
    return changed(study, [*remedies, *weights]).model_copy(update={"link": link})


def _by_names(old: Space, new: Space) -> Renaming:
    """The same name, or else the same values, is the same grammar."""

    def grammar(key: str) -> str:
        g = old.grammar(key)
        if old.label(g) in new.labels:
            return new.key(new.labels.index(old.label(g)))
        if set(old.parameter_names) == set(new.parameter_names):
            with suppress(StudyError):
                return new.key(new.grammar(old.in_words(g)))
        raise Gone

    def condition(text: str) -> str:
        return text and conditions.spelled(old.condition(text), old.parameters)

    return Renaming(grammar=grammar, condition=condition)


def _with_same_terms(study: Study, space: Space) -> Study:
    old = study.space
    reshaping = Reshaping.by_names(old.parameters, space.parameters)
    is_reordered = old.size == space.size and not reshaping.is_in_place
    if is_reordered and set(old.parameter_names) == set(space.parameter_names):
        return reordered(study, lambda study: with_reshaped(study, space, reshaping))
    if set(old.parameter_names) < set(space.parameter_names):
        return with_same_outcome(study, lambda study: with_reshaped(study, space, reshaping))
    return with_reshaped(study, space, reshaping)


def _reworded_too(scenario: Study, study: Study, generated: Space) -> Study:
    """New rules that only rename, or differ only in their layout and comments, replace the old ones."""
    old = study.space
    if not old.rules or scenario.space.rules != old.rules:
        return scenario
    plain = regeneration.generated(old.rules)
    is_same = (
        Reshaping.by_names(old.parameters, generated.parameters).is_in_place
        and np.array_equal(plain.values, generated.values)
        and plain.sentences == generated.sentences
    )
    return with_rules(scenario, generated) if is_same else scenario


@carried(_reworded_too)
def with_rules(study: Study, generated: Space) -> Study:
    """The study on a space that other rules have generated.

    Grammars follow by the names of their parameters and values, and have a new parameter's first value.
    Names, weights, examples and tags stay wherever their grammars and sentences do.
    """
    old = study.space
    space = regeneration.regenerated(old, generated)
    lost: list[Place] = [
        ("space", "sentences", text, key)
        for text, notes in regeneration.own_notes(old).items()
        for key in notes
        if text not in space.sentence_at
    ]
    record_drops(study, lost)
    had = used_rates(study)
    for formula in space.formulas:
        study = with_rates_of(study, formula)
    study = _with_same_terms(study, space)
    return without_untouched(study, had - used_rates(study))
