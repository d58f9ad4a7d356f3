"""A study's numeric settings, as sweeps, events, fits and goals offer them."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from model.errors import StudyError
from model.settings import Range
from model.settings.declarations import Declaration, fields_of
from model.settings.traits import Flag, Refers, Role
from model.study.paths import Setting, describe, part_of
from model.study.phases import overridden
from model.study.schema import Study

_MOST = 200  # entries of one table that are offered one by one


def numeric_settings(study: Study) -> list[Setting]:
    """Every number that bears on a run, but for how long it is followed."""
    found = []
    for name, declaration in sorted(
        fields_of(Study).items(), key=lambda entry: (entry[0] in ("space", "seed"), entry[0] != "rates")
    ):
        if declaration.trait(Role) is not Role.ASIDE:
            paths = _numbers(study, declaration, part_of(study, name), (name,))
            found += [describe(study, keys) for keys in islice(paths, 3 * _MOST)]
    return [each for each in found if each.range and each.roles != {Role.LENGTH}]


def live_settings(study: Study) -> list[Setting]:
    """Those of the numeric settings that have an effect, and so are worth varying."""
    return [each for each in numeric_settings(study) if overridden(study, each.keys) is None]


def _numbers(
    study: Study, declaration: Declaration, value: Any, keys: tuple[str, ...]
) -> Iterator[tuple[str, ...]]:
    if declaration.form == "number" or declaration.has(Flag.VALUE_OF_PATH):
        yield keys
    elif declaration.form == "section" and value is not None:
        for name, inner in declaration.fields(value).items():
            has_parts = inner.form in ("section", "table")  # a sentence's condition is slow to spell out
            yield from _numbers(study, inner, part_of(value, name) if has_parts else None, (*keys, name))
    elif declaration.form == "table" and declaration.item is not None:
        for key in islice(_offered_keys(study, declaration, value), _MOST):
            yield from _numbers(study, declaration.item, part_of(value, key), (*keys, key))


def _offered_keys(study: Study, table: Declaration, entries: Mapping[str, Any] | None) -> Iterator[str]:
    """Those that the table has. Every tag has a weight, and every grammar a share of a mix that is in use."""
    space, refers = study.space, table.key and table.key.trait(Refers)
    if refers and refers.to == "tag":
        return iter(space.tags)
    if not table.has(Flag.MIX) or (entries is None and table.has(Flag.ADVANCED)):
        return iter(entries or ())
    if space.size <= _MOST:
        return map(space.key, range(space.size))
    named = map(space.key, space.named.values())
    return iter(dict.fromkeys([*named, *(entries or ())]))


def required_range(setting: Setting) -> Range:
    if setting.range is None:
        raise StudyError("is not a number, so it cannot be searched over", setting.keys)
    return setting.range


def bounds_around(setting: Setting, reach: float = 4) -> tuple[float, float]:
    """The usual range, widened so that the present value can be multiplied or divided by `reach`."""
    limits, now = required_range(setting), setting.value
    low, high = limits.usual_ends
    if not isinstance(now, int | float):
        return low, high
    low, high = min(low, now), max(high, now)
    if limits.scale == "log":
        low = min(low, now / reach)
    if limits.scale == "log" or limits.low == 0:
        high = max(high, max(now, limits.scale != "log") * reach)
    low, high = max(low, limits.low), min(high, limits.high)
    return (round(low), round(high)) if limits.whole else (low, high)
