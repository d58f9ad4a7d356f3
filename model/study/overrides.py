"""Changing any setting by path, as a script or a command does. A change that names a table reads it."""

import pathlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from model.errors import StudyError, at, unknown
from model.study.changes import Change, changed, is_share, with_shares
from model.study.history import read_history
from model.study.paths import Path, keys_of
from model.study.renaming import naming_for, renamed
from model.study.scenarios.reading import of_a_run, with_scenarios_read
from model.study.schema import Study, under_weights
from model.study.space_parts import SpaceParts
from model.study.space_section import SpaceSection, read_section
from model.tables.reader import Reading
from model.work import finish

Keyed = tuple[tuple[str, ...], object]
_SOURCES = (("space",), ("space", "builtin"), ("space", "file"), ("space", "rules"))
# These say how a table is to be read, so they must be known before it is.
READING_KEYS = {
    "space": set(SpaceSection.model_fields) - set(SpaceParts.model_fields),
    "history": set(Reading.model_fields),
}


def with_setting(study: Study, path: Path, value: object) -> Study:
    """A copy of the study with one setting changed. None returns a setting to its default."""
    return with_settings(study, [(path, value)])


def with_settings(study: Study, changes: Iterable[Change], folder: pathlib.Path | None = None) -> Study:
    """Apply changes in order, and check the study once they are all made. Files are relative to `folder`."""
    folder = folder or pathlib.Path()
    given = [
        (keys_of(path), str(value) if isinstance(value, pathlib.PurePath) else value)
        for path, value in changes
    ]
    for k, (keys, value) in enumerate(given):
        if keys[0] == "scenarios":  # it is made from the study as the changes so far leave it
            study = _with_scenario_set(with_settings(study, given[:k], folder), keys[1:], value, folder)
            return with_settings(study, given[k + 1 :], folder)
    sections: dict[str, Any] = {}
    for keys, value in given:
        if keys in _SOURCES:
            section = {keys[-1]: value} | _how_to_read("space", given) if keys[1:] else value
            study, sections = _on_another_space(study, sections, section, folder)
    return changed(study, _with_tables_read(given, folder), sections)


def _with_scenario_set(study: Study, keys: tuple[str, ...], value: object, folder: pathlib.Path) -> Study:
    """All the scenarios, one of them, or one setting of one."""
    if not keys:
        fresh = with_scenarios_read(study.without_scenarios(), {} if value is None else value, folder)
        return study.with_scenarios(fresh.scenarios)
    name = keys[0]
    if keys[1:]:
        if name not in study.scenarios:
            raise StudyError(unknown("scenario", name, study.scenarios), ("scenarios", name))
        with at("scenarios", name):
            value = with_settings(study.scenarios[name], [(of_a_run(keys[1:]), value)], folder)
    return with_scenarios_read(study, {name: value}, folder)


def with_values(study: Study, paths: Sequence[str], values: Sequence[Any]) -> Study:
    """For sweeps and fits: entries of one mix are set together, so that each is its share."""
    changes = list(zip(paths, values, strict=True))
    others = [(path, value) for path, value in changes if not is_share(study, path)]
    others.sort(key=lambda change: len(keys_of(change[0])))  # a table first, lest it replace its own parts
    return with_shares(with_settings(study, others), changes)


def is_reading(keys: tuple[str, ...]) -> bool:
    """Whether a path says how a table is to be read."""
    return len(keys) > 1 and keys[1] in READING_KEYS.get(keys[0], ())


def _how_to_read(name: str, changes: Iterable[Keyed]) -> dict[str, Any]:
    section: dict[str, Any] = {}
    for keys, value in changes:
        if keys[0] == name and is_reading(keys):
            put(section, keys[1:], value)
    return section


def put(table: dict[str, Any], keys: tuple[str, ...], value: object) -> None:
    """Set a value deep in a table as it was typed."""
    for key in keys[:-1]:
        if not isinstance(table.get(key), dict):
            table[key] = {}
        table = table[key]
    table[keys[-1]] = value


def _on_another_space(
    study: Study, sections: dict[str, Any], section: object, folder: pathlib.Path
) -> tuple[Study, dict[str, Any]]:
    """The study on the new space, and its settings as tables that are yet to be checked against that."""
    with at("space"):
        space, link, weights = finish(read_section(section, folder))
    # Names outlast a change of space, where bits would silently come to mean another grammar.
    sections = sections or renamed(study, naming_for(study.space, space)).settings()
    return study.model_copy(update={"space": space, "link": link}), under_weights(sections, weights, space)


def _with_tables_read(changes: Sequence[Keyed], folder: pathlib.Path) -> Iterator[Change]:
    """The changes that remain once the space is read, with rows of observations in place of their file."""
    read = {keys[0] for keys, _ in changes if keys[1:] == ("file",)}
    for keys, value in changes:
        if keys in _SOURCES or (keys[0] in read and is_reading(keys)):
            continue
        if keys == ("history",):
            yield keys, _read_history(value, folder)
        elif keys == ("history", "file"):
            section = {"file": value} | _how_to_read("history", changes)
            yield ("history", "rows"), None if value is None else _read_history(section, folder)["rows"]
        elif keys == ("history", "rivals"):
            yield keys, _read_history({"rivals": value}, folder)["rivals"]
        else:
            yield keys, value


def _read_history(section: object, folder: pathlib.Path) -> Any:
    with at("history"):
        return finish(read_history(section, folder))
