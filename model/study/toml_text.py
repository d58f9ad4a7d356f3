"""A study file's TOML, as Langchange lays it out."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

from model.errors import literal, spell

_COMPACT = ("space", "history")


def text_of(document: Mapping[str, Any]) -> str:
    """Single values, then the sections, with the long ones last."""
    head = {key: value for key, value in document.items() if not isinstance(value, Mapping)}
    sections = {key: value for key, value in document.items() if key not in head and key not in _COMPACT}
    scenarios = sections.get("scenarios", {})
    if are_tables := bool(scenarios) and all(isinstance(table, Mapping) for table in scenarios.values()):
        del sections["scenarios"]
    # Multi-line strings read better, but would lose carriage returns.
    has_return = any("\r" in value for value in head.values() if isinstance(value, str))
    text = tomli_w.dumps(head, multiline_strings=not has_return)
    if sections:
        text += "\n" + tomli_w.dumps(sections)
    for name, table in scenarios.items() if are_tables else ():
        text += f"\n[{spell(('scenarios', name))}]\n" + "".join(_dotted(table, ()))
    for name in _COMPACT:
        if name in document and name not in head:
            text += f"\n[{name}]\n"
            text += "".join(
                f"{spell((key,))} = {compact(value, False)}\n" for key, value in document[name].items()
            )
    return text


def _dotted(table: Mapping[str, Any], place: tuple[str, ...]) -> Iterator[str]:
    """A line for each setting, by its path. A small table such as a mix or an event stays on one line."""
    for key, value in table.items():
        keys = (*place, key)
        is_table = isinstance(value, Mapping) and bool(value)
        if is_table and (not place or any(isinstance(inner, Mapping) for inner in value.values())):
            yield from _dotted(value, keys)
        else:
            yield f"{spell(keys)} = {compact(value, False)}\n"


def compact(value: object, is_inline: bool = True) -> str:
    """A value with one sentence a line, where tomli_w would spread each over six."""
    if isinstance(value, Mapping):
        return inline({key: compact(inner) for key, inner in value.items()})
    if isinstance(value, str) and "\n" in value and "\r" not in value and not is_inline:
        return tomli_w.dumps({"a": value}, multiline_strings=True).removeprefix("a = ").rstrip("\n")
    if not isinstance(value, list | tuple):
        return literal(value)
    if any(isinstance(entry, Mapping) for entry in value):
        return "[\n" + "".join(f"  {compact(entry)},\n" for entry in value) + "]"
    return "[" + ", ".join(map(compact, value)) + "]"


def inline(spelled: Mapping[str, str]) -> str:
    """An inline table, from values that are already TOML."""
    if not spelled:
        return "{}"
    return "{ " + ", ".join(f"{spell((key,))} = {text}" for key, text in spelled.items()) + " }"
