"""A changed value, spelled as far as possible as it was typed."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Any

import tomli_w
import tomlkit
from tomlkit.items import Array, InlineTable

from model.study.layout.lines import Source
from model.study.toml_text import compact, inline
from model.tables.records import USUAL

Keys = tuple[str, ...]  # positions in lists are left out

_ROWS = ("history", "rows")
_SENTENCES = ("space", "sentences")
_SENTENCE_DEFAULTS = {"example": "", "tags": [], "weight": 1, "costs": []}
_GAP = re.compile(r"(?:[\s,]|#[^\n]*)*")


def same(typed: Any, wanted: Any, keys: Keys) -> bool:
    """Whether a typed value is read as the wanted one, which is as Langchange would write it."""
    if keys[:2] == _ROWS:
        return _same_rows(typed, wanted)
    if isinstance(wanted, dict) and isinstance(typed, str):  # a mix of one grammar
        return keys[-1] in ("start", "mix") and wanted == {typed: 1}
    if isinstance(wanted, dict) and isinstance(typed, dict):
        wanted = with_typed_defaults(typed, wanted, keys)
        return typed.keys() == wanted.keys() and all(same(typed[k], wanted[k], (*keys, k)) for k in typed)
    if isinstance(wanted, list) and isinstance(typed, list):
        return len(typed) == len(wanted) and all(same(a, b, keys) for a, b in zip(typed, wanted, strict=True))
    kinds = type(typed), type(wanted)
    as_number = kinds == (int, float) or (kinds == (float, int) and wanted >= 1000)  # such as 1e6
    return bool(typed == wanted) and (kinds[0] is kinds[1] or as_number)


def _same_rows(typed: Any, wanted: Any) -> bool:
    """Observations are kept as text, in which 3 is not 3.0, and their columns have an order."""
    if isinstance(wanted, dict) and isinstance(typed, list):
        typed = dict(zip(USUAL, typed, strict=False))
    if isinstance(wanted, list) and isinstance(typed, list):
        return len(typed) == len(wanted) and all(map(_same_rows, typed, wanted))
    return repr(typed) == repr(wanted)


def with_typed_defaults(typed: dict[str, Any], wanted: dict[str, Any], keys: Keys) -> dict[str, Any]:
    """Langchange leaves out a sentence's defaults, but those that somebody typed may stay."""
    if keys != _SENTENCES:
        return wanted
    defaults = {key: value for key, value in _SENTENCE_DEFAULTS.items() if key in typed}
    return wanted | {key: value for key, value in defaults.items() if key not in wanted}


def forerunners(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry of a list, the position of the old one that it is, or has taken the place of."""
    waiting: dict[object, deque[int]] = defaultdict(deque)
    for position, entry in enumerate(old):
        waiting[_identity(entry)].append(position)
    found: list[int | None] = []
    for entry in new:
        twins = waiting[_identity(entry)]
        found.append(twins.popleft() if twins else None)
    unused = set(range(len(old))) - set(found)
    previous = -1
    for k, known in enumerate(found):
        if known is not None:
            previous = known
        elif previous + 1 in unused:
            previous += 1
            found[k] = previous
            unused.remove(previous)
    return found


def _identity(entry: Any) -> object:
    if isinstance(entry, dict) and isinstance(entry.get("text"), str):
        return entry["text"]
    if isinstance(entry, dict | list):
        return repr(list(entry.values()) if isinstance(entry, dict) else entry)
    return entry


def spelled_afresh(value: Any) -> str:
    """A value with no earlier spelling to follow."""
    if isinstance(value, str) and "\n" in value and "\r" not in value:
        return tomli_w.dumps({"v": value}, multiline_strings=True).removeprefix("v = ").removesuffix("\n")
    return compact(value)


def respelled(item: Any, typed: Any, wanted: Any, keys: Keys, source: Source) -> str:
    """TOML for the wanted value, given tomlkit's item for the typed one."""
    if isinstance(item, dict) and not isinstance(item, InlineTable):  # by dotted keys, in an inline table
        return compact(wanted)
    text: str = tomlkit.item(item).as_string()
    if same(typed, wanted, keys):
        return text
    if isinstance(item, Array) and isinstance(wanted, list) and typed:
        return _list(item, typed, wanted, keys, source)
    if keys[:2] == _ROWS:
        return _row(typed, wanted)
    if isinstance(typed, dict) and isinstance(wanted, dict):
        if isinstance(item, str):  # folded away, and not worth reading unless it has changed
            item = tomlkit.value(source.unfolded(text))
        wanted = with_typed_defaults(typed, wanted, keys)
        parts = {k: respelled(item[k], typed[k], wanted[k], (*keys, k), source) for k in typed if k in wanted}
        order = wanted if len(keys) == 1 else parts | wanted
        return inline({key: parts.get(key) or compact(wanted[key]) for key in order})
    return spelled_afresh(wanted)


def _row(typed: Any, wanted: Any) -> str:
    if isinstance(typed, list) and isinstance(wanted, dict) and tuple(wanted) == USUAL[: len(wanted)]:
        return compact(list(wanted.values()))
    return compact(wanted)


@dataclass
class _Entry:
    above: str  # from the end of the line before
    text: str
    beside: str = ""  # to the end of its own line, if it is the last thing there


def _list(array: Array, typed: list[Any], wanted: list[Any], keys: Keys, source: Source) -> str:
    """Each entry keeps the comments above and beside it, wherever it moves."""
    items = list(array)
    opening, entries, closing = _split(array.as_string(), items)
    usual = "\n" + entries[-1].above.rpartition("\n")[2] if "\n" in entries[-1].above else " "
    positions = forerunners(typed, wanted)
    text = opening.text + opening.beside
    ends_in_comment = bool(opening.beside)
    for k, (position, value) in enumerate(zip(positions, wanted, strict=True)):
        if position is None:
            entry = _Entry(usual, compact(value))
        else:
            old = entries[position]
            entry = _Entry(
                old.above, respelled(items[position], typed[position], value, keys, source), old.beside
            )
        if "\n" not in entry.above:
            entry.above = "\n  " if ends_in_comment else " " * bool(k)
        comma = "," if k + 1 < len(wanted) or "\n" in closing else ""
        text += entry.above + entry.text + comma + entry.beside
        ends_in_comment = bool(entry.beside)
    if ends_in_comment and "\n" not in closing:
        closing = "\n"
    return text + closing + "]"


def _split(text: str, items: list[Any]) -> tuple[_Entry, list[_Entry], str]:
    """A list's opening bracket, its entries, and what stands before its closing bracket, less the commas."""
    entries = [_Entry("", "[")]
    start = 1
    for own in [*(tomlkit.item(item).as_string() for item in items), "]"]:
        gap = _GAP.match(text, start)
        assert gap is not None
        bare = re.sub(r"(#[^\n]*)|,", lambda match: match[1] or "", gap.group())
        beside, newline, above = bare.partition("\n")
        entries[-1].beside = beside if "#" in beside else ""
        entries.append(_Entry(newline + above, own))
        start = gap.end() + len(own)
    return entries[0], entries[1:-1], entries[-1].above
