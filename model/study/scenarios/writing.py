"""Scenarios as a file holds them: each by how it differs from the study.

Whatever is written is first read back, and a brief spelling gives way to a fuller one unless it gives
exactly the same scenario.
"""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from model.errors import StudyError, spell
from model.space import wording
from model.study import links
from model.study.edits.spaces import without_rules
from model.study.kinds import with_kind
from model.study.renaming import naming, renamed
from model.study.scenarios import reading
from model.study.scenarios.reading import BASED_ON, WITHOUT, Keys
from model.study.scenarios.sentences import sentence_changes
from model.study.schema import RUN_SECTIONS, Study
from model.study.space_section import Found
from model.study.space_writing import labels_of, space_section

Table = dict[str, Any]


def written_scenarios(study: Study, file: Path | None, typed: bytes = b"") -> dict[str, Table]:
    """The `[scenarios]` of a file. One that the `typed` file still describes stays as it was typed."""
    had = _typed_scenarios(typed) if study.scenarios else {}
    tables, earlier = {}, dict[str, Study]()
    for name, scenario in study.scenarios.items():
        is_as_typed = _still_describes(had.get(name), scenario, study, earlier)
        tables[name] = had[name] if is_as_typed else _table(scenario, study.part(), earlier, file)
        earlier[name] = scenario
    return tables


def has_large_table(study: Study) -> bool:
    """Whether the study's space, or one that a scenario must give in full, is too large to embed."""
    return links.is_large(study.space) or any(
        links.is_large(scenario.space) and _space_changes(scenario, study) is None
        for scenario in study.scenarios.values()
    )


def _typed_scenarios(typed: bytes) -> Mapping[str, Any]:
    try:
        tables = tomllib.loads(typed.decode("utf-8-sig")).get("scenarios")
    except (ValueError, RecursionError):
        return {}
    return tables if isinstance(tables, dict) else {}


def _still_describes(table: object, scenario: Study, study: Study, earlier: Mapping[str, Study]) -> bool:
    if not isinstance(table, dict):
        return False
    try:
        if "file" in reading.differences_in(table).space:  # the study may be going to another folder
            return False
        return reading.read_scenario(study, earlier, table, Path()).runs_like(scenario)
    except StudyError:
        return False


def _table(scenario: Study, study: Study, earlier: Mapping[str, Study], file: Path | None) -> Table:
    """Based on the study or, if their spaces are too far apart, on an earlier scenario whose space is not."""
    bases: list[tuple[Table, Study]] = [({}, study)]
    bases += [({BASED_ON: name}, base) for name, base in earlier.items()]
    for head, base in bases:
        if (changes := _space_changes(scenario, base)) is not None:
            return head | _with_settings(changes, scenario, base)
    own = space_section(scenario.space, scenario.link, file, wording.as_saved(scenario.space))
    return _with_settings({"space": own}, scenario, study)


def _space_changes(scenario: Study, base: Study) -> Table | None:
    """The keys that make the base's space the scenario's, or None if a few changes cannot."""
    space, usual = scenario.space, base.space
    if space == usual:
        return {}
    if space.grammars != usual.grammars or space.rules not in ("", usual.rules):
        return None
    without = []
    if usual.rules and not space.rules:
        usual, without = without_rules(usual), [spell(reading.RULES)]
    if (changes := sentence_changes(space, usual)) is None:
        return None
    entries, removed = changes
    without += [spell((*reading.SENTENCES, text)) for text in removed]
    section = labels_of(space, space.keys, usual) | _filled({"sentences": entries})
    table = _filled({WITHOUT: without, "space": section})
    with suppress(StudyError):
        if reading.amended_space(base, reading.differences_in(table)).space == space:
            return table
    return None


def _with_settings(space_keys: Table, scenario: Study, base: Study) -> Table:
    """Beside those keys, the briefest spelling of its settings that reads back as the scenario."""
    own, usual = _named_settings(scenario), _named_settings(base)
    differing = [name for name in RUN_SECTIONS if list(_items(own[name])) != list(_items(usual[name]))]
    found = Found(scenario.space, scenario.link)

    def table_with(whole: tuple[str, ...]) -> Table:
        without, settings = list(space_keys.get(WITHOUT, ())), {}
        for name in RUN_SECTIONS:
            if name in whole:
                without.append(name)
                settings[name] = own[name]
            elif name in differing:
                settings |= _section_changes(base, name, own[name], usual[name], without)
        return _filled({WITHOUT: without}) | settings | _filled({"space": space_keys.get("space")})

    for whole in [(), *((name,) for name in differing), tuple(differing)]:
        table = table_with(whole)
        with suppress(StudyError):
            if reading.with_differences(base, found, reading.differences_in(table)).runs_like(scenario):
                return table
    return table_with(RUN_SECTIONS)  # which owes nothing to the base


def _named_settings(study: Study) -> Table:
    return renamed(study, naming(study.space)).settings()


def _items(section: object) -> Iterator[object]:
    """For comparing sections, since the order of events and of communities bears on a run."""
    yield from section.items() if isinstance(section, Mapping) else [section]


def _section_changes(base: Study, name: str, own: Any, usual: Any, without: list[str]) -> Table:
    if name == "learner" and own["kind"] != usual["kind"]:
        usual = with_kind(base, usual, own["kind"]) | {"kind": usual["kind"]}
    return _changes(base, {name: own}, {name: usual}, (), without)


def _changes(base: Study, own: Table, usual: Table, place: Keys, without: list[str]) -> Table:
    """The keys whose values differ. The paths of those that `own` lacks are added to `without`."""
    without += [spell((*place, key)) for key in usual if key not in own]
    table = {}
    for key, value in own.items():
        keys = (*place, key)
        if key in usual and value == usual[key]:
            continue
        if not (key in usual and isinstance(value, dict) and reading.is_merged(base, keys)):
            table[key] = value
        elif inner := _changes(base, value, usual[key], keys, without):
            table[key] = inner
    return table


def _filled(table: Table) -> Table:
    return {key: value for key, value in table.items() if value}
