"""The `[space]` section of a study file, in both directions."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import Field, StrictStr

from model.errors import StudyError, at, quoted, unknown
from model.settings import Amount, Section
from model.space import Sentence, Space, masks
from model.space.space import check_parameters

BUILTINS = ("gibson-wexler", "clark-roberts")


class SentenceEntry(Section):
    text: StrictStr
    masks: tuple[StrictStr, ...]
    example: StrictStr = ""
    tags: tuple[StrictStr, ...] = ()
    weight: Amount = 1.0


class SpaceSection(Section):
    builtin: StrictStr | None = None
    parameters: tuple[StrictStr, ...] | None = None
    grammars: tuple[StrictStr, ...] | None = None
    names: dict[str, StrictStr] = Field(default_factory=dict)
    sentences: tuple[SentenceEntry, ...] | None = None


@cache
def builtin(name: str) -> Space:
    if name not in BUILTINS:
        raise StudyError(unknown("built-in space", name, BUILTINS), ("builtin",))
    return read_space(tomllib.loads((files("resources") / "spaces" / f"{name}.toml").read_text("utf-8")))


def read_space(given: object) -> Space:
    section = SpaceSection.checked(given)
    if section.builtin is not None:
        for key in ("parameters", "sentences"):
            if getattr(section, key) is not None:
                raise StudyError("cannot stand beside a built-in space, which has its own", (key,))
        space = builtin(section.builtin)
    elif section.parameters is None or section.sentences is None:
        raise StudyError("needs either builtin, or parameters and sentences")
    else:
        with at("parameters"):
            check_parameters(section.parameters, complete=section.grammars is None)
        width = len(section.parameters)
        sentences = tuple(_sentence(entry, s, width) for s, entry in enumerate(section.sentences))
        space = Space(section.parameters, sentences, None if section.grammars is None else (0,))
    return _listed_and_named(space, section)


def _sentence(entry: SentenceEntry, position: int, width: int) -> Sentence:
    with at("sentences", entry.text or position, "masks"):
        packed = masks.parse(entry.masks, width)
    return Sentence(entry.text, packed, entry.example, tuple(dict.fromkeys(entry.tags)), entry.weight)


def _listed_and_named(space: Space, section: SpaceSection) -> Space:
    if section.grammars is None and not section.names:
        return space
    names = dict(space.names)

    def setting(reference: str) -> int:
        named = [setting for setting, name in names.items() if name == reference]
        if not named and not (masks.looks_like_mask(reference) and "*" not in reference):
            raise StudyError(
                f"{quoted(reference)} is not a setting of the parameters, such as {space.bits(0)}"
            )
        return named[0] if named else masks.encode(reference, space.width)

    listed = space.listed
    with at("names"):
        own = {setting(reference): name for reference, name in section.names.items()}
    names |= own
    if section.grammars is not None:
        with at("grammars"):
            listed = tuple(map(setting, section.grammars))
        names = {setting: name for setting, name in names.items() if setting in own or setting in listed}
    return replace(space, listed=listed, names=names)


def write_space(space: Space) -> dict[str, Any]:
    for name in BUILTINS:
        if space == builtin(name):
            return {"builtin": name}
    return write_table(space)


def write_table(space: Space) -> dict[str, Any]:
    section: dict[str, Any] = {"parameters": space.parameters}
    if space.listed is not None:
        section["grammars"] = [space.bits(g) for g in range(space.size)]
    if space.names:
        section["names"] = {masks.decode(setting, space.width): name for setting, name in space.names.items()}
    section["sentences"] = []
    for sentence in space.sentences:
        entry = {
            key: value
            for key, value in sentence._asdict().items()
            if value != Sentence._field_defaults.get(key)
        }
        spelled = [masks.decode(code, space.width) for code in masks.unpack(sentence.masks).tolist()]
        section["sentences"].append(entry | {"masks": spelled})
    return section
