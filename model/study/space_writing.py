"""Writing the `[space]` section of a study file."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from model import limits
from model.errors import StudyError
from model.settings.parameter_entries import entry_of
from model.space import Space, regeneration, wording
from model.study import links
from model.study.space_parts import entry_of_sentence
from model.study.space_section import BUILTINS, builtin, builtin_section

_MOST_SPELLINGS = 1000  # that are looked up in an earlier file


def space_section(
    space: Space, link: links.Link | None, file: Path | None, spellings: Sequence[str]
) -> dict[str, Any]:
    """The `[space]` of a study's `file`, which links a large table. With no file, any table is embedded."""
    if file is None or not links.is_large(space):
        return write_section(space, spellings)
    return links.linked_section(space, link, file, frame_of(space) | labels_of(space, spellings))


def write_section(space: Space, spellings: Sequence[str]) -> dict[str, Any]:
    """A built-in space by its name, a generated one by its rules, and any other in full."""
    if space.rules:
        return _of_rules(space, spellings)
    for name in BUILTINS:
        if "rules" not in builtin_section(name) and space == builtin(name):
            return {"builtin": name}
    sentences = [entry_of_sentence(sentence, space.grammars) for sentence in space.sentences]
    return {**frame_of(space), **_listed(space), **labels_of(space, spellings), "sentences": sentences}


def frame_of(space: Space) -> dict[str, Any]:
    """The keys `parameters` and `exclude`."""
    section: dict[str, Any] = {"parameters": tuple(map(entry_of, space.parameters))}
    return section | ({"exclude": space.exclude} if space.exclude else {})


def labels_of(space: Space, spellings: Sequence[str], source: Space | None = None) -> dict[str, Any]:
    """The keys `names` and `glosses`, as far as they differ from those that the source gives."""
    section = {}
    for key in ("names", "glosses"):
        own: Mapping[int, str] = getattr(space, key)
        usual: Mapping[int, str] = getattr(source, key) if source else {}
        gone = {setting: "" for setting in usual if space.grammars.position(setting) is not None}
        differing = {setting: text for setting, text in {**gone, **own}.items() if usual.get(setting) != text}
        if differing:
            section[key] = {spellings[g]: text for g, text in space.by_position(differing).items()}
    return section


def _listed(space: Space) -> dict[str, Any]:
    return {} if space.listed is None else {"grammars": list(wording.as_saved(space))}


def _of_rules(space: Space, spellings: Sequence[str]) -> dict[str, Any]:
    name = next((name for name in BUILTINS if builtin_section(name).get("rules") == space.rules), None)
    source = builtin(name) if name else regeneration.generated(space.rules)
    section = {"builtin": name} if name else {"rules": space.rules}
    notes = [{"text": text, **own} for text, own in regeneration.notes(space, source).items()]
    return {
        **section,
        **_listed(space),
        **labels_of(space, spellings, source),
        **({"sentences": notes} if notes else {}),
    }


def spellings_in(space: Space, typed: bytes) -> list[str]:
    """How to write each grammar: as an earlier file did, if that gave it by a condition or its bits."""
    spellings = list(wording.as_saved(space))
    if space.listed is not None:  # a condition might pick one of these, and yet several of all
        return spellings
    try:
        document = tomllib.loads(typed.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        return spellings
    for text in islice(_references(document), _MOST_SPELLINGS):
        with suppress(StudyError):
            meeting = np.flatnonzero(space.matching(text))
            if len(meeting) == 1 and text not in space.named and space.grammar(text) == meeting[0]:
                spellings[meeting[0]] = text
    return spellings


def _references(table: Mapping[str, Any], depth: int = 0) -> Iterator[str]:
    for key, value in table.items():
        if key in ("start", "mix", "names", "glosses", "weights") and isinstance(value, str | dict):
            yield from [value] if isinstance(value, str) else value
        elif isinstance(value, dict) and depth < limits.DEPTH:
            yield from _references(value, depth + 1)
