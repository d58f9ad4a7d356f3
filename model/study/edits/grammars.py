"""Edits to which grammars exist, and to what they are called."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from model.errors import StudyError, at, quoted
from model.space import Grammars, Parameter, Space, lookup
from model.space.counterparts import counterparts
from model.space.reshaping import Reshaping, reshaped
from model.study.carrying import carried
from model.study.edits.parameters import set_values
from model.study.edits.spaces import reordered, require_table
from model.study.moving import with_reshaped, with_space
from model.study.schema import Study


def _merged(space: Space, had: Mapping[int, str], given: Mapping[int, str]) -> dict[int, str]:
    texts = {**had, **{int(space.settings[g]): text.strip() for g, text in given.items()}}
    return {setting: text for setting, text in texts.items() if text}


def _for_counterparts(scenario: Study, study: Study, texts: Mapping[int, str]) -> dict[int, str]:
    places = counterparts(study.space, scenario.space)
    return {int(places[g]): text for g, text in texts.items() if places[g] >= 0}


def _named_too(scenario: Study, study: Study, names: Mapping[int, str]) -> Study:
    return name_grammars(scenario, _for_counterparts(scenario, study, names))


def _glossed_too(scenario: Study, study: Study, glosses: Mapping[int, str]) -> Study:
    return gloss_grammars(scenario, _for_counterparts(scenario, study, glosses))


def _reordered_too(scenario: Study, study: Study, positions: Sequence[int]) -> Study:
    if scenario.space.grammars != study.space.grammars or len(positions) != study.space.size:
        return scenario
    return keep_grammars(scenario, positions)


def _sorted_too(scenario: Study, study: Study) -> Study:
    return allow_every_grammar(scenario) if scenario.space.grammars == study.space.grammars else scenario


@carried(_named_too)
def name_grammars(study: Study, names: Mapping[int, str]) -> Study:
    """Name grammars by position. A blank takes the name away.

    Where the grammars are only the values of one parameter, it is those that are renamed.
    """
    space = study.space
    given = {g: name.strip() for g, name in names.items()}
    if space.has_only_names and not space.rules:
        values = list(space.parameters[0].values)
        for g in [g for g, name in given.items() if name and not space.name(g)]:
            lookup.check_name(given[g])
            values[space.values[g, 0]] = given.pop(g)
        parameters = [replace(space.parameters[0], values=tuple(values))]
        renaming = Reshaping.in_place(space.parameters, parameters)
        study = with_reshaped(study, space := reshaped(space, renaming), renaming)
    return with_space(study, replace(space, names=_merged(space, space.names, given)))


@carried(_glossed_too)
def gloss_grammars(study: Study, glosses: Mapping[int, str]) -> Study:
    """Gloss grammars by position. A blank takes the gloss away."""
    space = study.space
    return with_space(study, replace(space, glosses=_merged(space, space.glosses, glosses)))


@carried(_reordered_too)
def keep_grammars(study: Study, positions: Sequence[int]) -> Study:
    """Remove or reorder: only these grammars remain, in this order."""
    space = study.space
    if space.has_only_names and not space.rules and not space.exclude and len(positions) > 1:
        names = [space.parameters[0].values[space.values[g, 0]] for g in positions]
        return allow_every_grammar(set_values(study, 0, names))
    return _with_listed(study, tuple(space.settings[list(positions)].tolist()))


@carried(_sorted_too)
def allow_every_grammar(study: Study) -> Study:
    """Every combination of values exists, in order, but for those that are excluded."""
    return _with_listed(study, None)


def add_grammar(study: Study, text: str) -> Study:
    """One more grammar, by its bits or condition or, in a space of one parameter, by a new name."""
    space, text = study.space, text.strip()
    if not text:
        raise StudyError("a grammar needs a name, or its values")
    try:
        setting = lookup.setting(space, text, space.names, space.exclude)
    except StudyError:
        if not (space.has_only_names or lookup.could_be_a_name(text)):
            raise
        return _add_named(study, text)
    if space.grammars.position(setting) is not None:
        raise StudyError(f"{text} is already in the space")
    return _with_listed(study, (*space.settings.tolist(), setting))


def _add_named(study: Study, name: str) -> Study:
    space = study.space
    require_table(space)
    lookup.check_name(name)
    if space.width > 1:
        example = " and ".join(parameter.term(1) for parameter in space.parameters[:3])
        raise StudyError(
            f"a grammar here is a value for each parameter, as in {example}{' and …' * (space.width > 3)}; "
            f"to make room for {quoted(name)}, give a parameter another value, or add a parameter"
        )
    old = space.parameters[0]
    values = old.values or tuple(space.names.get(value, old.term(value)) for value in (0, 1))
    glosses = (*old.glosses, "") if old.glosses else ()
    new = Parameter(old.name if old.values else "grammar", (*values, name), old.gloss, glosses)
    reshaping = Reshaping.in_place(space.parameters, [new])
    wider = reshaped(space, reshaping)
    return with_reshaped(study, wider if old.values else replace(wider, names={}), reshaping)


def _with_listed(study: Study, listed: tuple[int, ...] | None) -> Study:
    space = study.space
    with suppress(StudyError):  # there may be too many to enumerate
        if listed == tuple(Grammars(space.parameters, space.exclude).settings.tolist()):
            listed = None
    with at("space"):
        grammars = Grammars(space.parameters, space.exclude, listed)

    def remaining(texts: Mapping[int, str]) -> dict[int, str]:
        return {setting: text for setting, text in texts.items() if grammars.position(setting) is not None}

    kept = replace(space, listed=listed, names=remaining(space.names), glosses=remaining(space.glosses))
    if set(kept.keys) == set(space.keys):
        return reordered(study, lambda study: with_space(study, kept))
    return with_space(study, kept)
