"""Settings by path, such as `population.start."Old French"`: for overrides, sliders and scripts."""

import pathlib
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, get_args, get_origin

import numpy as np
from pydantic.fields import FieldInfo

from model.errors import StudyError, at, quoted, spell, unknown
from model.settings import AMOUNT, MIX, SHARE, Range, Section, mix_of, range_of, shares_of
from model.space import Space
from model.study.history import read_history
from model.study.references import Path, keys_of
from model.study.schema import Study, carried_over, learner_class, naming, under_weights
from model.study.space_section import changed_space, read_section
from model.study.sweeps import Varied, range_in, split_values
from model.work import finish

# Setting one of these removes the others, which would otherwise override it.
_DISPLACES: dict[tuple[str, ...], tuple[str, ...]] = {
    ("history", "file"): ("rows",),
    ("input", "overlap", "share"): ("a", "b"),
}
_TEXT_SETTINGS = {"builtin", "file", "example", "text"}


def parse_assignment(text: str) -> tuple[tuple[str, ...], object]:
    """`PATH=VALUE` as typed on a command line, where text needs no quotes."""
    keys, value = split_assignment(text)
    return keys, parse_value(keys, value)


def split_assignment(text: str) -> tuple[tuple[str, ...], str]:
    failure = StudyError(f"{quoted(text)} must have the form PATH=VALUE")
    for split in (k for k, sign in enumerate(text) if sign == "="):  # a quoted key may hold one too
        try:
            return keys_of(text[:split]), text[split + 1 :].strip()
        except StudyError as error:
            failure = error
    raise failure


def parse_varied(keys: tuple[str, ...], text: str) -> Varied:
    values = [parse_value(keys, part) for part in split_values(text)]
    with at(*keys):
        return range_in(keys, text) or Varied.checked({"path": spell(keys), "values": values})


def parse_value(keys: tuple[str, ...], text: str) -> object:
    value: object = text
    with suppress(ValueError):
        value = float(text)  # also .5 and 007, which TOML refuses
    with suppress(tomllib.TOMLDecodeError):
        value = tomllib.loads(f"value = {text.lower() if text.lower() in ('true', 'false') else text}")[
            "value"
        ]
    field = field_of(Study, keys)
    if field is None:
        is_text = keys[0] in ("space", "history") and (keys[-1] in _TEXT_SETTINGS or keys[1:-1] == ("names",))
    else:
        is_text = field.annotation is str or "str" in repr(field.annotation).partition("dict")[0]
        is_text |= MIX in field.metadata and not isinstance(value, dict)  # one grammar, perhaps by its bits
    return text if is_text and not isinstance(value, str | list | dict) else value


def field_of(root: Section | type[Section], keys: tuple[str, ...]) -> FieldInfo | None:
    """The declaration of a setting, or None for an entry of a table."""
    field, named = None, False
    level: Any = root
    for key in keys:
        if named:  # the name of a community, say
            field, named = None, False
            continue
        kind = level if isinstance(level, type) else type(level)
        if not issubclass(kind, Section) or key not in _fields(kind):
            return None
        field = _fields(kind)[key]
        level = field.default if level is kind else getattr(level, key)
        if not isinstance(level, Section):  # an optional section that is absent, or a table of sections
            level = next(
                (k for k in get_args(field.annotation) if isinstance(k, type) and issubclass(k, Section)),
                None,
            )
            named = level is not None and get_origin(field.annotation) is dict
    return field


@cache
def _fields(kind: type[Section]) -> dict[str, FieldInfo]:
    return kind.model_fields


def setting(study: Study, path: Path) -> Any:
    """A setting's value; for one entry of a mix, its share."""
    keys = keys_of(path)
    with at(*keys):
        if _is_mix(study, keys[:-1]):
            return float(shares_of(setting(study, keys[:-1]), study.space)[study.space.grammar(keys[-1])])
        if keys[:2] == ("input", "weights") and len(keys) == 4:
            own = study.input.weights.get(study.space.bits(study.space.grammar(keys[2])), {})
            return own.get(study.space.texts[study.space.sentence(keys[3])], 1.0)
        if keys[:2] == ("input", "tags") and keys[-1] in study.space.tags:
            return study.input.tags.get(keys[-1], 1.0)
        if keys[:2] == ("space", "sentences") and keys[3:] == ("weight",):
            return study.space.sentences[study.space.sentence(keys[2])].weight
        value: Any = study
        for key in keys:
            known = (
                _fields(type(value))
                if isinstance(value, Section)
                else value
                if isinstance(value, dict)
                else ()
            )
            if value is not None and key not in known:
                raise StudyError(unknown("setting", key, known))
            value = value[key] if isinstance(value, dict) else getattr(value, key, None)
    return value


def numeric_range(study: Study, path: Path) -> Range | None:
    """The numbers that a setting admits, or None if it is not a number."""
    keys = keys_of(path)
    if field := field_of(study, keys):
        return None if get_origin(field.annotation) is dict or MIX in field.metadata else range_of(field)
    if _is_mix(study, keys[:-1]):
        return SHARE
    is_weight = (keys[:2], len(keys)) in ((("input", "weights"), 4), (("input", "tags"), 3))
    return AMOUNT if is_weight or keys[::3] == ("space", "weight") or keys[-2:-1] == ("hears",) else None


def with_setting(study: Study, path: Path, value: object) -> Study:
    """A copy of the study with one setting changed. None returns a setting to its default."""
    return with_settings(study, [(path, value)])


def with_settings(
    study: Study, changes: Iterable[tuple[Path, object]], folder: pathlib.Path | None = None
) -> Study:
    """Apply changes in order, and check the study once they are all made. Files are relative to `folder`."""
    space, link = study.space, study.link
    settings: dict[str, Any] = {}  # only the sections that change
    for path, value in changes:
        keys = keys_of(path)
        value = (
            str(value)
            if isinstance(value, pathlib.PurePath)
            else value.item()
            if isinstance(value, np.generic)
            else value
        )
        if spell(keys) in ("space", "space.builtin", "space.file"):
            # Names outlast a change of space, where bits would silently come to mean another grammar.
            settings = study.renamed(naming(study.space)).settings() | settings
            with at("space"):
                section = {keys[1]: value} if keys[1:] else value
                space, link, weights = finish(read_section(section, folder or pathlib.Path()))
            settings = under_weights(settings, weights, space)
            continue
        if keys[0] == "space":
            if keys[-1] != "weight":  # anything else may be referred to
                settings = study.settings() | settings
            with at("space"):
                space = changed_space(space, keys[1:], value)
            continue
        if keys[0] not in settings:
            settings |= study.settings(keys[0])
        for displaced in _DISPLACES.get(keys, ()):
            _table(settings, keys[:-1]).pop(displaced, None)
        if _is_mix(study, keys[:-1]):
            mix = _table(settings, keys[:-2]).get(keys[-2])
            with at(*keys):
                keys, value = (
                    keys[:-1],
                    _with_shares(mix, {space.grammar(keys[-1]): SHARE.check(value)}, space),
                )
        elif keys[:2] == ("input", "weights") and len(keys) > 2:
            with at(*keys[:2]):
                keys = (*keys[:2], _key_for(keys[2], _table(settings, keys[:2]), space), *keys[3:])
        elif keys == ("learner", "kind"):
            with at("learner"):
                settings["learner"] = carried_over(_table(settings, keys[:1]), learner_class(value))
        _put(settings, keys, value)
    if "history" in settings:
        with at("history"):
            settings["history"] = finish(read_history(settings["history"], folder or pathlib.Path()))
    return study.replaced(settings, space, link)


def _table(settings: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    for depth, key in enumerate(keys, 1):
        inner = settings.get(key, {})
        if not isinstance(inner, dict):
            raise StudyError(f"has no parts; set {spell(keys[:depth])} itself", keys[:depth])
        settings[key] = dict(inner)  # a copy: the table may be the caller's
        settings = settings[key]
    return settings


def _put(settings: dict[str, Any], keys: tuple[str, ...], value: object) -> None:
    table = _table(settings, keys[:-1])
    if value is None and len(keys) > 1:
        table.pop(keys[-1], None)
    else:
        table[keys[-1]] = value.model_dump(exclude_none=True) if isinstance(value, Section) else value


def _key_for(reference: str, table: dict[str, Any], space: Space) -> str:
    """The key under which a table already has this grammar, whether by name or by bits."""
    grammar = space.grammar(reference)
    return next((key for key in table if space.grammar(key) == grammar), reference)


def _with_shares(mix: Any, wanted: Mapping[int, float], space: Space) -> dict[str, float]:
    """Some grammars get these shares, and the others keep their proportions, or else share the rest
    evenly.
    """
    shares = shares_of(Study.of(space, {"population": {"start": mix}}).population.start, space)
    if not np.delete(shares, list(wanted)).any():
        shares[:] = 1
    shares[list(wanted)] = 0
    shares = shares / (shares.sum() or 1) * max(1 - sum(wanted.values()), 0)
    shares[list(wanted)] = list(wanted.values())
    return mix_of(shares, space)


def mix_entries(study: Study, changes: Iterable[tuple[Path, Any]]) -> dict[tuple[str, ...], dict[int, float]]:
    """Those of the changes that are single entries of a mix: by the mix's path, then by grammar."""
    entries: dict[tuple[str, ...], dict[int, float]] = {}
    for path, share in changes:
        if _is_mix(study, (keys := keys_of(path))[:-1]):
            with at(*keys):
                entries.setdefault(keys[:-1], {})[study.space.grammar(keys[-1])] = SHARE.check(share)
    return entries


def _is_mix(study: Study, keys: tuple[str, ...]) -> bool:
    return (field := field_of(study, keys)) is not None and MIX in field.metadata


def with_values(study: Study, paths: Sequence[str], values: Sequence[Any]) -> Study:
    """For sweeps and fits: entries of one mix are set together, so that each is its share."""
    changes = list(zip(paths, values, strict=True))
    study = with_settings(
        study, [change for change in changes if not _is_mix(study, keys_of(change[0])[:-1])]
    )
    for keys, own in mix_entries(study, changes).items():
        study = with_setting(study, keys, _with_shares(setting(study, keys), own, study.space))
    return study
