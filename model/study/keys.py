"""The part of a study that some work reads, which serves as that work's key."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from model.settings import Section
from model.settings.declarations import fields_of
from model.settings.traits import Role

S = TypeVar("S", bound=Section)


def reduced(section: S, unread: Collection[Role], kept: Sequence[tuple[str, ...]], is_read: bool = True) -> S:
    """With each field whose role is unread at its default, but for those at the keys that are `kept`."""
    changes: dict[str, Any] = {}
    for name, declaration in fields_of(type(section)).items():
        value, role = getattr(section, name), declaration.trait(Role)
        inside = [keys[1:] for keys in kept if keys[0] == name]
        own_is_read = is_read and role not in unread
        if () in inside or declaration.required:
            continue
        if not (own_is_read or inside):
            changes[name] = declaration.default
        elif inside or not declaration.inner_roles.isdisjoint(unread):
            changes[name] = _reduced_inside(value, unread, inside, own_is_read)
    return section.model_copy(update=changes)


def _reduced_inside(
    value: Any, unread: Collection[Role], kept: Sequence[tuple[str, ...]], is_read: bool
) -> Any:
    if () in kept:
        return value
    if isinstance(value, Section):
        return reduced(value, unread, kept, is_read)
    if isinstance(value, dict):
        return {
            key: _reduced_inside(entry, unread, [keys[1:] for keys in kept if keys[0] == key], is_read)
            for key, entry in value.items()
        }
    return value
