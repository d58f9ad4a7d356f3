"""Bringing tomlkit's tables up to date, key by key."""

from collections.abc import Callable, Collection
from functools import partial
from operator import getitem
from typing import Any

import tomlkit
from tomlkit.container import OutOfOrderTableProxy
from tomlkit.items import AoT, InlineTable, Item, Table, Trivia

from model.study.layout.lines import Source
from model.study.layout.values import Keys, forerunners, respelled, same, spelled_afresh, with_typed_defaults

# A table is looked up for each use, because tomlkit's view of one in several pieces goes stale.
Found = Callable[[], Any]

_MOST_INLINE = 3  # keys in a new table that is not given a heading of its own


class _Spelled(Item):
    """A value that is already TOML."""

    def __init__(self, text: str) -> None:
        super().__init__(Trivia())
        self._text = text

    def as_string(self) -> str:
        return self._text

    def _getstate(self, protocol: int = 3) -> tuple[str]:
        return (self._text,)


def _is_table(item: object) -> bool:
    """Whether it is written as lines of keys, under a heading or dotted."""
    return isinstance(item, dict) and not isinstance(item, InlineTable)


class Updater:
    def __init__(self, source: Source, ordered: Collection[str]) -> None:
        self._source = source
        self._ordered = {(name,) for name in ordered}

    def update(self, table: Found, typed: dict[str, Any], wanted: dict[str, Any], keys: Keys) -> None:
        """Make a table that holds what was `typed` hold what is `wanted`."""
        wanted = with_typed_defaults(typed, wanted, keys)
        kept = [key for key in typed if key in wanted]
        if keys in self._ordered and kept != list(wanted)[: len(kept)]:
            self._rearrange(table, typed, wanted, keys)
            return
        for key in kept:
            self._change(table, key, typed[key], wanted[key], (*keys, key))
        for key, value in wanted.items():
            if key not in typed:
                table()[key] = self._new(value, (*keys, key))
        for key in typed:
            if key not in wanted:
                _remove(table, key)

    def _change(self, table: Found, key: str, typed: Any, wanted: Any, keys: Keys) -> None:
        disordered = keys in self._ordered and isinstance(typed, dict) and list(typed) != list(wanted)
        if same(typed, wanted, keys) and not disordered:
            return
        item = table()[key]
        if _is_table(item) and isinstance(wanted, dict) and wanted:
            self.update(lambda: table()[key], typed, wanted, keys)
        elif isinstance(item, AoT) and _is_list_of_tables(wanted):
            table()[key] = self._tables(item, typed, wanted, keys)
        elif _is_table(item) or isinstance(item, AoT):
            _remove(table, key)
            table()[key] = _Spelled(spelled_afresh(wanted))
        else:
            text = respelled(item, None if disordered else typed, wanted, keys, self._source)
            table()[key] = _Spelled(text)

    def _new(self, value: Any, keys: Keys) -> Item:
        """A small table goes on one line, unless that would put it before others that it must follow."""
        parent = keys[:-1]
        if isinstance(value, dict) and parent in self._source.headed:
            nests = any(isinstance(inner, dict) for inner in value.values())
            if nests or len(value) > _MOST_INLINE or parent in self._ordered:
                return _table_of(value)
        return _Spelled(spelled_afresh(value))

    def _tables(self, tables: AoT, typed: list[Any], wanted: list[Any], keys: Keys) -> AoT:
        body = []
        for position, entry in zip(forerunners(typed, wanted), wanted, strict=True):
            if position is None:
                body.append(_table_of(entry))
                body[-1].trivia.indent = "\n"
            else:
                body.append(tables[position])
                self.update(partial(getitem, tables, position), typed[position], entry, keys)
        return AoT(body, parsed=True)

    def _rearrange(self, table: Found, typed: dict[str, Any], wanted: dict[str, Any], keys: Keys) -> None:
        """Named entries, of which some were renamed or moved."""
        names = list(typed)
        items = []
        for position, (name, value) in zip(forerunners(names, list(wanted)), wanted.items(), strict=True):
            item = self._new(value, (*keys, name))
            if position is not None:
                old = names[position]
                self._change(table, old, typed[old], value, (*keys, old))
                if self._can_move(table()[old], (*keys, old)):
                    item = table()[old]
            items.append(item)
        for name in names:
            _remove(table, name)
        for name, item in zip(wanted, items, strict=True):
            table()[name] = item
            if isinstance(item, Table):
                item.invalidate_display_name()

    def _can_move(self, item: object, keys: Keys) -> bool:
        return not _is_table(item) or (isinstance(item, Table) and keys in self._source.headed)


def _remove(table: Found, key: str) -> None:
    """A table in several pieces is removed a key at a time, which tomlkit does reliably."""
    if isinstance(table()[key], OutOfOrderTableProxy):
        for inner in list(table()[key]):
            _remove(lambda: table()[key], inner)
    if key in table():
        del table()[key]


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(entry, dict) for entry in value)


def _table_of(value: dict[str, Any]) -> Table:
    table = tomlkit.table(is_super_table=False)
    for key, inner in value.items():
        table[key] = _Spelled(spelled_afresh(inner))
    return table
