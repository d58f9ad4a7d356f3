"""Paths, and paths as things that a study holds: in events, sweeps and fits."""

import tomllib
from functools import lru_cache
from typing import Annotated, Any

from pydantic import StrictStr

from model.errors import Place, StudyError, quoted, spell
from model.settings import MIX, Refers, Renaming

Path = str | Place
_MIXES = ("start", "mix")


@lru_cache(maxsize=1024)
def keys_of(path: Path) -> tuple[str, ...]:
    if not isinstance(path, str):
        return tuple(map(str, path))
    try:
        level: Any = tomllib.loads(f"{path} = 0")
    except tomllib.TOMLDecodeError:
        level = {}
    keys = []
    while isinstance(level, dict) and level:
        key, level = next(iter(level.items()))
        keys.append(key)
    if not keys:
        cause = 'is not a path; quote any part with spaces or signs, as in population.start."Old French"'
        raise StudyError(f"{quoted(path)} {cause}")
    return tuple(keys)


def renamed_path(path: str, renaming: Renaming) -> str:
    match keys := keys_of(path):
        case ("input", "weights", grammar, *sentence):
            return spell(("input", "weights", renaming.grammar(grammar), *map(renaming.sentence, sentence)))
        case ("input", "tags", tag):
            return spell(("input", "tags", renaming.tag(tag)))
        case ("space", "sentences", sentence, part):
            return spell(("space", "sentences", renaming.sentence(sentence), part))
        case ("communities", name, "hears", other):
            return spell(("communities", renaming.community(name), "hears", renaming.community(other)))
        case ("communities", name, *rest):
            keys = ("communities", renaming.community(name), *rest)
    if len(keys) > 2 and keys[-2] in _MIXES:
        keys = (*keys[:-1], renaming.grammar(keys[-1]))
    return spell(keys)


def renamed_value(keys: tuple[str, ...], value: Any, renaming: Renaming) -> Any:
    """A value meant for the setting at a path, where that value itself refers to the space."""
    if keys[-1] in (*_MIXES, "grammar") and isinstance(value, str):
        return renaming.grammar(value)
    if keys[-1] == "grammars" and isinstance(value, list | tuple):
        return [renaming.grammar(str(each)) for each in value]
    if not isinstance(value, dict):
        return value
    if keys[-1] in _MIXES:
        return (
            MIX.rewrite(value, renaming)
            if all(type(amount) in (int, float) for amount in value.values())
            else value
        )
    renamed = renaming.keys(value, lambda key: keys_of(renamed_path(spell((*keys, key)), renaming))[-1])
    return {key: renamed_value((*keys, key), same[0], renaming) for key, same in renamed.items()}


SettingPath = Annotated[StrictStr, Refers(renamed_path)]
