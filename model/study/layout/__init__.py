"""Saving over a study that somebody typed, with its comments and as much of its layout as can be kept."""

import tomllib
from collections.abc import Collection
from typing import Any

import tomlkit

from model.study.layout.lines import Source, with_lost_comments
from model.study.layout.tables import Updater
from model.study.layout.values import same
from model.study.toml_text import text_of

_BOM = "\ufeff"


def laid_out_like(old: bytes, fresh: str, ordered: Collection[str]) -> str:
    """TOML that means what `fresh` does, written as the `old` file was. No comment is lost.

    The order of entries matters in the `ordered` sections. An old file that is not TOML lends nothing.
    """
    try:
        original = old.decode()
        typed = original.removeprefix(_BOM).replace("\r\n", "\n")
        had = tomllib.loads(typed)
    except (ValueError, RecursionError):
        return fresh
    if not typed.strip() or _is_untouched(typed, had):
        return fresh
    text = _merged(typed, had, tomllib.loads(fresh), ordered) or fresh
    text = with_lost_comments(typed, text)
    if "\r\n" in original:
        text = text.replace("\n", "\r\n")
    return _BOM + text if original.startswith(_BOM) else text


def _is_untouched(typed: str, had: dict[str, Any]) -> bool:
    """Whether Langchange wrote all of it, so that there is nothing to keep."""
    try:
        return text_of(had) == typed
    except RecursionError:
        return False


def _merged(typed: str, had: dict[str, Any], wanted: dict[str, Any], ordered: Collection[str]) -> str | None:
    """tomlkit cannot edit every layout, so its work is read back, and a section it spoilt is written anew."""
    source = Source(typed)

    def checked(document: dict[str, Any], anew: Collection[str] = ()) -> str | None:
        try:
            text = _edited(source, had, document, ordered, anew)
            result = tomllib.loads(text)
            in_order = _orders(result, ordered) == _orders(document, ordered)
        except Exception:  # tomlkit fails in many ways, and no layout may keep a study from being saved
            return None
        return text if in_order and same(result, document, ()) else None

    if text := checked(wanted):
        return text
    spoilt = [name for name in wanted if not checked(had | {name: wanted[name]})]
    return checked(wanted, spoilt)


def _orders(document: dict[str, Any], ordered: Collection[str]) -> list[list[str]]:
    """The names in each section whose order matters, in the study and in each of its scenarios."""
    tables = [document, *document.get("scenarios", {}).values()]
    return [list(table.get(name, ())) for table in tables for name in ordered]


def _edited(
    source: Source,
    had: dict[str, Any],
    wanted: dict[str, Any],
    ordered: Collection[str],
    anew: Collection[str],
) -> str:
    appended = {
        name: section
        for name, section in wanted.items()
        if isinstance(section, dict) and (name in anew or name not in had)
    }
    document = tomlkit.parse(source.marked)
    kept = {name: value for name, value in wanted.items() if name not in appended}
    Updater(source, ordered).update(lambda: document, had, kept, ())
    text = source.unmarked(document.as_string())
    if appended:
        text = text.rstrip("\n") + "\n" + text_of(appended)
    return text
