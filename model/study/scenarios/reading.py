"""A scenario from its table in a study file, which says how it differs from the study."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from model import limits
from model.errors import StudyError, at, quoted, spell, unknown
from model.settings.traits import Flag
from model.study.changes import Change, changed
from model.study.edits.spaces import without_rules
from model.study.kinds import KIND
from model.study.paths import declared, describe, keys_of
from model.study.renaming import naming_for, renamed
from model.study.scenarios.sentences import with_sentences
from model.study.schema import RUN_SECTIONS, Study, under_weights
from model.study.space_changes import changed_space
from model.study.space_section import Found, read_section
from model.work import finish

WITHOUT, BASED_ON = "without", "based_on"
RULES = ("space", "rules")
SENTENCES = ("space", "sentences")
_SOURCES = {"builtin", "file", "rules", "parameters"}
_AMENDED = ("sentences", "names", "glosses", "exclude", "grammars")

Keys = tuple[str, ...]


class Differences(NamedTuple):
    """A scenario's table, once every key that is a path has been spelled out as tables."""

    settings: dict[str, Any]
    space: dict[str, Any]
    without: list[Keys]

    @property
    def has_own_space(self) -> bool:
        return bool(self.space.keys() & _SOURCES) or isinstance(self.space.get("sentences"), list | tuple)


def with_scenarios_read(study: Study, tables: object, folder: Path) -> Study:
    """With these scenarios beside its own, or in their place. A scenario that is None is removed."""
    with at("scenarios"):
        if not isinstance(tables, Mapping):
            raise StudyError(f"must be a table, not {quoted(tables)}")
        limits.require(len(tables), limits.SCENARIOS, "scenarios")
    scenarios = dict(study.scenarios)
    for name, table in tables.items():
        if table is None:
            scenarios.pop(name, None)
            continue
        with at("scenarios", name):
            is_whole = isinstance(table, Study)
            scenarios[name] = table.part() if is_whole else read_scenario(study, scenarios, table, folder)
    return study.with_scenarios(scenarios)


def read_scenario(study: Study, earlier: Mapping[str, Study], table: object, folder: Path) -> Study:
    """The run that a table describes. It may be based on one of the `earlier` scenarios."""
    if not isinstance(table, Mapping):
        raise StudyError(f"must be a table of settings, as in learner.examples = 64, not {quoted(table)}")
    base = study.part()
    if (name := table.get(BASED_ON)) is not None:
        if not isinstance(name, str) or name not in earlier:
            raise StudyError(unknown("earlier scenario", str(name), earlier), (BASED_ON,))
        base = earlier[name]
    differences = differences_in(table)
    _check_removals(base, differences)
    with at("space"):
        if differences.has_own_space:
            found = finish(read_section(differences.space, folder))
        else:
            found = amended_space(base, differences)
    return with_differences(base, found, differences)


def differences_in(table: Mapping[str, Any]) -> Differences:
    """Raises StudyError at any key that a scenario cannot have."""
    without = table.get(WITHOUT, ())
    if not isinstance(without, list | tuple) or not all(isinstance(path, str) for path in without):
        raise StudyError('must be a list of paths, such as ["input.contact"]', (WITHOUT,))
    with at(WITHOUT):
        removed = [of_a_run(keys_of(path)) for path in without]

    settings: dict[str, Any] = {}
    for path, value in table.items():
        if path in (WITHOUT, BASED_ON):
            continue
        keys = of_a_run(keys_of(path))
        if value is None:  # from Python, where that returns a setting to its default
            removed.append(keys)
        else:
            _merge(settings, keys, value, ())
    space = settings.pop("space", {})
    if not isinstance(space, dict):
        raise StudyError(f"must be a table, not {quoted(space)}", ("space",))
    return Differences(settings, space, removed)


def of_a_run(keys: Keys) -> Keys:
    """The same keys. Raises StudyError unless they lead to something that a scenario can have."""
    if keys[0] in (*RUN_SECTIONS, "space"):
        return keys
    if keys[0] in Study.model_fields.keys() - {"link"}:
        raise StudyError("has no bearing on a run, so a scenario cannot have its own", keys[:1])
    raise StudyError(unknown("key", keys[0], [*RUN_SECTIONS, "space", WITHOUT, BASED_ON]), keys[:1])


def _merge(table: dict[str, Any], keys: Keys, value: object, place: Keys) -> None:
    key, place = keys[0], (*place, keys[0])
    inner = {keys[1:]: value} if keys[1:] else None
    if inner is None and isinstance(value, Mapping):
        inner = {(name,): each for name, each in value.items()}
    if key in table and (inner is None or not isinstance(table[key], dict)):
        raise StudyError("is given twice", place)
    if inner is None:
        table[key] = value
        return
    table.setdefault(key, {})
    for own_keys, each in inner.items():
        _merge(table[key], own_keys, each, place)


def _check_removals(base: Study, differences: Differences) -> None:
    """Removing what is not there would pass for a finding of no effect."""
    for keys in differences.without:
        is_sentence = keys[:2] == SENTENCES and len(keys) == 3
        if keys[0] == "space" and (differences.has_own_space or not (is_sentence or keys == RULES)):
            cause = "only the study's own sentences and rules can be left out of a space"
            raise StudyError(f"{spell(keys)}: {cause}", (WITHOUT,))
        try:
            describe(base, keys)
        except StudyError as error:
            raise StudyError(str(error), (WITHOUT,)) from None


def amended_space(base: Study, differences: Differences) -> Found:
    """The study's space, with a scenario's own sentences, names, glosses and choice of grammars."""
    space = without_rules(base.space) if RULES in differences.without else base.space
    for key, value in differences.space.items():
        if key not in _AMENDED:
            raise StudyError(unknown("key", key, [*_AMENDED, *sorted(_SOURCES)]), (key,))
        if key != "sentences":
            space = changed_space(space, (key,), value)
    entries = differences.space.get("sentences", {})
    removed = [keys[2] for keys in differences.without if keys[:2] == SENTENCES]
    with at("sentences"):
        if not isinstance(entries, dict):
            raise StudyError(f"must be a table, not {quoted(entries)}")
        return Found(with_sentences(space, entries, removed), base.link)


def with_differences(base: Study, found: Found, differences: Differences) -> Study:
    """The base's settings on the scenario's space, changed as the scenario says."""
    sections: dict[str, Any] = {}
    if differences.has_own_space:  # names outlast a change of space, where bits would change their meaning
        sections = renamed(base, naming_for(base.space, found.space)).settings()
        sections = under_weights(sections, found.weights, found.space)
    elif found.space is not base.space:  # they may refer to it, and so are all checked again
        sections = base.settings()
    moved = base.model_copy(update={"space": found.space, "link": found.link})

    given = dict(_changes(moved, differences.settings, (), differences.without))
    removals = [(keys, None) for keys in differences.without if keys[0] != "space" and keys not in given]
    first: list[Change] = [(KIND, given.pop(KIND))] if KIND in given else []  # it drops the old kind's keys
    return changed(moved, [*first, *removals, *given.items()], sections)


def _changes(
    study: Study, table: Mapping[str, Any], place: Keys, whole: list[Keys]
) -> Iterator[tuple[Keys, object]]:
    for key, value in table.items():
        keys = (*place, key)
        has_parts = isinstance(value, dict) and bool(value) and keys not in whole
        if has_parts and (is_merged(study, keys) or _is_one_share(study, keys, value)):
            yield from _changes(study, value, keys, whole)
        else:
            yield keys, value


def is_merged(study: Study, keys: Keys) -> bool:
    """Whether a scenario's table at these keys changes only the keys that it has."""
    setting = declared(study, keys)
    if setting is None or setting.declaration.has(Flag.MIX) or setting.declaration.has(Flag.VALUE_OF_PATH):
        return False
    return setting.declaration.form in ("section", "table")


def _is_one_share(study: Study, keys: Keys, mix: Mapping[str, Any]) -> bool:
    """TOML reads `population.start.L2 = 0.3` as a mix of L2 alone, which is not what the path means."""
    setting = declared(study, keys)
    if setting is None or not setting.declaration.has(Flag.MIX) or len(mix) > 1:
        return False
    (amount,) = mix.values()
    return isinstance(amount, int | float) and amount < 1
