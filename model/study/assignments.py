"""Settings and their values as they are typed on a command line, where text needs no quotes."""

import tomllib
from contextlib import suppress

from model.errors import StudyError, at, quoted, spell
from model.limits import check_depth
from model.settings.traits import Flag
from model.study.edits import blank
from model.study.overrides import is_reading
from model.study.paths import declared, keys_of
from model.study.schema import Study
from model.study.sweeps import Varied, range_in, split_values


def parse_assignment(text: str, study: Study | None = None) -> tuple[tuple[str, ...], object]:
    """`PATH=VALUE`. Only the type of an event's value depends on the study."""
    keys, value = split_assignment(text)
    return keys, parse_value(study or blank(), keys, value)


def split_assignment(text: str) -> tuple[tuple[str, ...], str]:
    """The keys and the value's text, from PATH=VALUE. Raises StudyError for any other form."""
    failure = StudyError(f"{quoted(text)} must have the form PATH=VALUE")
    for split in (k for k, sign in enumerate(text) if sign == "="):  # a quoted key may hold one too
        try:
            return keys_of(text[:split]), text[split + 1 :].strip()
        except StudyError as error:
            failure = error
    raise failure


def parse_varied(study: Study, text: str) -> Varied:
    """`PATH=V1,V2` or `PATH=LOW:HIGH:STEPS`."""
    keys, given = split_assignment(text)
    values = [parse_value(study, keys, part) for part in split_values(given)]
    with at(*keys):
        return range_in(keys, given) or Varied.checked({"path": spell(keys), "values": values})


def parse_value(study: Study, keys: tuple[str, ...], text: str) -> object:
    """Text as a value of the type that the setting has."""
    value: object = text
    with suppress(ValueError):
        value = float(text)  # also .5 and 007, which TOML refuses
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        spelled = text.lower() if text.lower() in ("true", "false") else text
        value = tomllib.loads(f"value = {spelled}")["value"]
    check_depth(value)
    return text if _takes_text(study, keys) and not isinstance(value, str | list | dict) else value


def _takes_text(study: Study, keys: tuple[str, ...]) -> bool:
    if keys[0] == "scenarios" and keys[2:]:
        return _takes_text(study.scenarios.get(keys[1], study), keys[2:])
    if is_reading(keys):
        return keys[1] in ("sheet", "separator", "encoding")
    if keys == ("history", "file"):
        return True
    setting = declared(study, keys)
    if setting is None:
        return False
    declaration = setting.levels[-1].declaration
    return declaration.form == "text" or declaration.has(Flag.MIX)  # one grammar, perhaps by its bits
