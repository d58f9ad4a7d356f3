"""A setting by its path, such as `population.start."Old French"`, and all that is known about it."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from model import limits
from model.errors import Place, StudyError, at, quoted, spell, unknown
from model.settings import SHARE, Range, Section, shares_of
from model.settings.declarations import Declaration, fields_of
from model.settings.traits import Assumed, Bounded, Called, Entries, Flag, Refers, Role
from model.space import Space
from model.study.space_parts import SentenceParts, part_of_space

if TYPE_CHECKING:
    from model.study.schema import Study

Path = str | Place


@lru_cache(maxsize=1024)
def keys_of(path: Path) -> tuple[str, ...]:
    """The keys of a path in TOML's syntax, from the top of the study down."""
    keys = _dotted_keys(path) if isinstance(path, str) else tuple(map(str, path))
    limits.require(len(keys), limits.DEPTH, "keys in one path")
    return keys


def _dotted_keys(path: str) -> tuple[str, ...]:
    try:
        level: Any = tomllib.loads(f"{path} = 0")
    except (tomllib.TOMLDecodeError, RecursionError):
        level = {}
    keys = []
    while isinstance(level, dict) and level:
        key, level = next(iter(level.items()))
        keys.append(key)
    if not keys:
        cause = 'is not a path; quote any part with spaces or signs, as in population.start."Old French"'
        raise StudyError(f"{quoted(path)} {cause}")
    return tuple(keys)


class Level(NamedTuple):
    """One key of a path."""

    key: str
    declaration: Declaration
    value: Any  # None where the study has nothing there
    refers: Refers | None = None  # what the key itself names, in a table


def part_of(holder: Any, key: str) -> Any:
    """A part of a section, whether that is checked or still a table; None if it has no such part."""
    if isinstance(holder, Space):
        return part_of_space(holder, key)
    if isinstance(holder, Mapping):
        return holder.get(key)
    return getattr(holder, key) if isinstance(holder, Section) and key in fields_of(type(holder)) else None


def levels_of(study: "Study", keys: tuple[str, ...], changed: Mapping[str, Any] | None = None) -> list[Level]:
    """As many of a path's keys as lead somewhere. `changed` sections stand in for the study's own."""
    levels: list[Level] = []
    declaration = Declaration("section", classes={"": type(study)})
    holder: Any = study
    for key in keys:
        inner = declaration.item if declaration.form == "table" else _field(declaration, holder, key)
        if inner is None:
            break
        if inner.has(Flag.VALUE_OF_PATH):
            inner = _meant_for(study, part_of(holder, "path"), inner)
        value = changed[key] if changed and not levels and key in changed else part_of(holder, key)
        refers = declaration.key.trait(Refers) if declaration.key else None
        levels.append(Level(key, inner, value, refers))
        declaration, holder = inner, value
    return levels


def _field(section: Declaration, value: Any, key: str) -> Declaration | None:
    """An event or a sweep may change the kind of learner, so a key of another kind is known too."""
    kinds = (section.fields(value), *map(fields_of, section.classes.values()))
    return next((fields[key] for fields in kinds if key in fields), None)


def _meant_for(study: "Study", path: object, value: Declaration) -> Declaration:
    """A value that is meant for another setting is declared as that one is, under its own name."""
    keys = keys_of(path) if isinstance(path, str) else ()
    target = declared(study, keys) if keys and keys[0] != "events" else None
    if target is None:
        return value
    meant = target.declaration
    lent = [trait for trait in meant.traits if isinstance(trait, Range | Refers | Flag)]
    return replace(meant, traits=(*lent, *value.traits), info=value.info)


@dataclass(frozen=True, eq=False)
class Setting:
    """The one description of a setting, from which paths, forms, sweeps, events, fits and keys work."""

    study: "Study"
    levels: tuple[Level, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(level.key for level in self.levels)

    @property
    def path(self) -> str:
        return spell(self.keys)

    @property
    def is_share(self) -> bool:
        """Whether it is one entry of a mix."""
        return len(self.levels) > 1 and self.levels[-2].declaration.has(Flag.MIX)

    @property
    def declaration(self) -> Declaration:
        return Declaration("number", (SHARE,)) if self.is_share else self.levels[-1].declaration

    @property
    def range(self) -> Range | None:
        """The numbers that it admits, or None if it is not a number."""
        if (meant := self._meant) and (setting := declared(self.study, meant)):
            return setting.range
        bounded = self.levels[-2].declaration.trait(Bounded) if len(self.levels) > 1 else None
        return bounded.range(self.study, self.keys) if bounded else self.declaration.range

    @property
    def _meant(self) -> tuple[str, ...]:
        """For an event's value, or a part of that, the keys of the setting that it is for."""
        keys = self.keys
        if keys[0] != "events" or keys[2:3] != ("value",) or self.levels[1].value is None:
            return ()
        target = keys_of(part_of(self.levels[1].value, "path"))
        return () if target[0] == "events" else (*target, *keys[3:])

    @property
    def roles(self) -> set[Role]:
        """How it, and everything in it, bears on a run."""
        role = Role.LAW
        for level in self.levels:
            role = level.declaration.trait(Role) or role
        return {role, *self.declaration.inner_roles}

    @property
    def value(self) -> Any:
        """For one entry of a mix, its share."""
        if self.is_share:
            space, mix = self.study.space, self.levels[-2].value
            shares = shares_of({mix: 1} if isinstance(mix, str) else mix, space)
            return float(shares[space.grammar(self.levels[-1].key)])
        value = self.levels[-1].value
        return self._entries.missing if value is None and self._entries else value

    @property
    def effective(self) -> Any:
        """Its value or, while it is left blank, what that stands for."""
        assumed = self.declaration.trait(Assumed)
        is_blank = self.value == self.declaration.default
        return assumed.value(self.study) if assumed and is_blank else self.value

    @property
    def _entries(self) -> Entries | None:
        return self.levels[-2].declaration.trait(Entries) if len(self.levels) > 1 else None

    @property
    def label(self) -> str:
        """Its name on its own form."""
        info = self.declaration.info
        return self.title if info is None or info.title is None else info.title

    @property
    def title(self) -> str:
        """Its name anywhere else, in the linguist's words."""
        keys = self.keys
        if self._meant and keys[3:]:
            return f"{title_of(self.study, self._meant)}, in the event “{keys[1]}”"
        if named := self.declaration.trait(Called) or self._entries:
            entries = [level for level in self.levels if level.declaration.info is None]
            names = [_name_of(self.study.space, level) for level in entries]
            return named.template.format(*names)
        info = self.declaration.info
        return info.title if info and info.title else self.path

    @property
    def help(self) -> str:
        info = self.declaration.info
        return (info.description if info else None) or ""


def _name_of(space: Space, level: Level) -> str:
    """A table's key as the user knows it."""
    is_grammar = level.refers is not None and level.refers.to == "grammar"
    return space.label(space.grammar(level.key)) if is_grammar else level.key


def declared(study: "Study", keys: tuple[str, ...]) -> Setting | None:
    """Like `find`, but the grammars, sentences and so on in the path are not checked."""
    levels = levels_of(study, keys)
    return Setting(study, tuple(levels)) if len(levels) == len(keys) else None


def describe(study: "Study", path: Path) -> Setting:
    """The setting at a path, with any grammars in that by their keys. Raises StudyError if there is none."""
    keys = keys_of(path)
    levels = levels_of(study, keys)
    with at(*keys):
        if len(levels) < len(keys):
            known = levels[-1].declaration.fields(levels[-1].value) if levels else fields_of(type(study))
            raise StudyError(unknown("setting", keys[len(levels)], known))
        checked = tuple(_checked_key(study, level) for level in levels)
    return Setting(study, tuple(levels if checked == keys else levels_of(study, checked)))


def _checked_key(study: "Study", level: Level) -> str:
    if level.refers is None or level.refers.to == "path":
        return level.key
    if level.refers.to == "grammar":
        return study.space.key(study.space.grammar(level.key))
    if level.refers.to == "sentence":
        return study.space.texts[study.space.sentence(level.key)]
    tables = {
        "rate": study.rates,
        "community": study.communities,
        "event": study.events,
        "sweep": study.sweeps,
        "scenario": study.scenarios,
    }
    known = study.space.tags if level.refers.to == "tag" else tables[level.refers.to]
    if level.key not in known:
        raise StudyError(unknown(level.refers.to, level.key, known))
    return level.key


def find(study: "Study", path: Path) -> Setting | None:
    """The setting at a path, or None if there is none."""
    try:
        return describe(study, path)
    except StudyError:
        return None


def setting(study: "Study", path: Path) -> Any:
    """The value of the setting at a path; for one entry of a mix, its share."""
    found = describe(study, path)
    holder = found.levels[-2].value if len(found.levels) > 1 else None
    if isinstance(holder, Section) and found.keys[-1] not in (known := fields_of(type(holder))):
        raise StudyError(unknown("setting", found.keys[-1], known), found.keys)
    return _thawed(found.value)


def _thawed(value: Any) -> Any:
    """A table comes as a copy, which a script may change and set again."""
    is_table = isinstance(value, dict | SentenceParts)
    return {key: _thawed(inner) for key, inner in value.items()} if is_table else value


def assuming_settings(study: "Study") -> list[Setting]:
    """Every setting that, while it is left blank, stands for something worked out from the study."""

    def inside(section: Section, keys: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        for name, declaration in fields_of(type(section)).items():
            if declaration.trait(Assumed):
                yield (*keys, name)
            elif isinstance(value := getattr(section, name), Section):
                yield from inside(value, (*keys, name))

    return [describe(study, keys) for keys in inside(study, ())]


def title_of(study: "Study", path: Path) -> str:
    """A setting's name in the linguist's words, or else its path, if there is no such setting."""
    found = find(study, path)
    return found.title if found else spell(keys_of(path))
