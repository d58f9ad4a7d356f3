"""Changing settings by path. Nothing here reads a file."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from model.errors import StudyError, at, spell, unknown
from model.settings import SHARE, Section, mix_of, shares_of
from model.settings.traits import Displaces, Role
from model.space import Space
from model.study.carrying import with_followed
from model.study.kinds import EXAMPLES, KIND, with_kind
from model.study.paths import Level, Path, Setting, declared, keys_of, levels_of
from model.study.rates import used_rates
from model.study.schema import Study
from model.study.society import Population
from model.study.space_changes import changed_space, with_parameters

Change = tuple[Path, object]


def changed(study: Study, changes: Iterable[Change], sections: dict[str, Any] | None = None) -> Study:
    """Apply changes in order, and check the study once they are all made.

    None returns a setting to its default. `sections` are given anew, as tables, before the first change.
    """
    sections = dict(sections or {})  # only those that change, as tables
    has_maturity, new_rates = False, []
    for path, given in changes:
        keys = keys_of(path)
        value = given.item() if isinstance(given, np.generic) else given
        if keys == ("space", "parameters"):
            study, sections = with_parameters(study.replaced(sections), value), {}
            continue
        if keys[:2] in (("space", "names"), ("space", "glosses")) and study.scenarios:
            study = with_followed(study, partial(_relabelled, study.space, keys, value))
        if keys[0] == "space":
            study, sections = _with_space_part(study, sections, keys, value)
            continue
        if keys[0] not in sections:
            sections |= study.settings(keys[0])
        if keys[0] == "rates" and len(keys) == 2 and keys[1] not in (sections["rates"] or ()):
            new_rates.append(keys[1])
        if keys == KIND:
            before = _table(sections, keys[:1])
            with at("learner"):
                sections["learner"] = with_kind(study, before, value, has_maturity)
        has_maturity |= keys == EXAMPLES
        _change(study, sections, keys, value)
    after = study.replaced(sections)
    for name in new_rates:  # one that nothing uses is more likely a slip than a new rate
        if name not in used_rates(after):
            raise StudyError(unknown("rate", name, study.rates), ("rates", name))
    return after


def _relabelled(space: Space, keys: tuple[str, ...], value: object, scenario: Study) -> Study:
    return changed(scenario, [(keys, value)]) if scenario.space.grammars == space.grammars else scenario


def _with_space_part(
    study: Study, sections: dict[str, Any], keys: tuple[str, ...], value: object
) -> tuple[Study, dict[str, Any]]:
    if Setting(study, tuple(levels_of(study, keys))).roles != {Role.INPUT}:
        sections = study.settings() | sections  # they may refer to it, and so are all checked again
    elif isinstance(value, str):  # a formula, to be checked once the rates are known
        sections = study.settings("rates") | sections
    with at("space"):
        space = changed_space(study.space, keys[1:], value)
    return study.model_copy(update={"space": space}), sections


def _change(study: Study, sections: dict[str, Any], keys: tuple[str, ...], value: object) -> None:
    levels = levels_of(study, keys, sections)
    if len(levels) == len(keys):
        if Setting(study, tuple(levels)).is_share:
            with at(*keys):
                wanted = {study.space.grammar(keys[-1]): SHARE.check(value)}
                keys, value = keys[:-1], _with_shares(levels[-2].value, wanted, study.space)
        else:
            keys = _as_spelled(study.space, levels)
        displaces = levels[-1].declaration.trait(Displaces)
        for key in displaces.keys if displaces else ():
            _table(sections, keys[:-1]).pop(key, None)
    table = _table(sections, keys[:-1])
    if value is None and len(keys) > 1:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value.model_dump(exclude_none=True) if isinstance(value, Section) else value


def _table(sections: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    for depth, key in enumerate(keys, 1):
        inner = sections.get(key, {})
        if not isinstance(inner, dict):
            raise StudyError(f"has no parts; set {spell(keys[:depth])} itself", keys[:depth])
        sections[key] = dict(inner)  # a copy: the table may be the caller's
        sections = sections[key]
    return sections


def _as_spelled(space: Space, levels: Sequence[Level]) -> tuple[str, ...]:
    """The keys, with each grammar as its table already has it, whether by name or otherwise."""
    keys: list[str] = []
    for k, level in enumerate(levels):
        key = level.key
        if level.refers and level.refers.to == "grammar":
            with at(*keys):
                grammar = space.grammar(key)
                key = next((had for had in levels[k - 1].value or () if space.grammar(had) == grammar), key)
        keys.append(key)
    return tuple(keys)


def _with_shares(mix: Any, wanted: Mapping[int, float], space: Space) -> dict[str, float]:
    """Some grammars get these shares. The others keep their proportions, or else share the rest evenly."""
    shares = shares_of(Population.checked({"start": mix}).start, space)
    if not np.delete(shares, list(wanted)).any():
        shares[:] = 1
    shares[list(wanted)] = 0
    shares = shares / (shares.sum() or 1) * max(1 - sum(wanted.values()), 0)
    shares[list(wanted)] = list(wanted.values())
    return mix_of(shares, space)


def is_share(study: Study, path: Path) -> bool:
    """Whether a path leads to one entry of a mix."""
    setting = declared(study, keys_of(path))
    return setting is not None and setting.is_share


def mix_entries(study: Study, changes: Iterable[Change]) -> dict[tuple[str, ...], dict[int, float]]:
    """Those of the changes that are single entries of a mix: by the mix's keys, then by grammar."""
    entries: dict[tuple[str, ...], dict[int, float]] = {}
    for path, share in changes:
        if is_share(study, path):
            keys = keys_of(path)
            with at(*keys):
                entries.setdefault(keys[:-1], {})[study.space.grammar(keys[-1])] = SHARE.check(share)
    return entries


def with_shares(study: Study, changes: Iterable[Change]) -> Study:
    """Set entries of mixes together, so that each value is that entry's share in the end."""
    for keys, wanted in mix_entries(study, changes).items():
        mix = levels_of(study, keys)[-1].value
        study = changed(study, [(keys, _with_shares(mix, wanted, study.space))])
    return study
