"""The `[space]` section of a study file, in both directions."""

import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import StrictStr

from model import disk
from model.errors import StudyError, at, quoted, unknown
from model.space import Sentence, Space, masks
from model.space.space import check_parameters
from model.study.links import Link, MissingTable, checksum
from model.study.space_parts import SentenceEntry
from model.tables.layout import Choices
from model.tables.pairs import Weights
from model.tables.reader import Source
from model.tables.spaces import Imported, read_space
from model.work import Work, finish

BUILTINS = ("gibson-wexler", "clark-roberts")


class SpaceSection(Choices):
    builtin: StrictStr | None = None
    file: StrictStr | None = None
    checksum: StrictStr | None = None
    grammars: tuple[StrictStr, ...] | None = None
    sentences: tuple[SentenceEntry, ...] | None = None


class Found(NamedTuple):
    space: Space
    link: Link | None = None
    weights: Weights | None = None  # a table's own, which the study's override


@cache
def builtin(name: str) -> Space:
    if name not in BUILTINS:
        raise StudyError(unknown("built-in space", name, BUILTINS), ("builtin",))
    section = tomllib.loads((files("resources") / "spaces" / f"{name}.toml").read_text("utf-8"))
    return finish(read_section(section, Path())).space


def read_section(given: object, folder: Path) -> Work[Found]:
    section = SpaceSection.checked(given)
    beside = {"names", "grammars"}
    if section.file is not None:
        beside |= {"file", "checksum", *Choices.model_fields}
    else:
        beside |= {"parameters", "sentences"} if section.builtin is None else {"builtin"}
    for key in sorted(section.model_fields_set - beside):
        kind = "file" if section.file is not None else "builtin" if section.builtin is not None else None
        raise StudyError(f"cannot stand beside {kind}" if kind else "applies only beside file", (key,))

    if section.file is not None:
        choices = Choices.checked(section.model_dump(include=set(Choices.model_fields)))
        imported, link = yield from read_table(folder / section.file.replace("\\", "/"), choices)
        unused = () if section.checksum else imported.layout.unused
        link = replace(link, changed=section.checksum not in (None, link.checksum), unused=unused)
        return Found(_listed_and_named(imported.space, section), link, imported.weights)
    if section.builtin is not None:
        space = builtin(section.builtin)
    elif section.parameters is None or section.sentences is None:
        raise StudyError("needs builtin, or file, or parameters and sentences")
    else:
        with at("parameters"):
            check_parameters(section.parameters, complete=section.grammars is None)
        width = len(section.parameters)
        sentences = tuple(sentence_of(entry, s, width) for s, entry in enumerate(section.sentences))
        space = Space(section.parameters, sentences, None if section.grammars is None else (0,))
    return Found(_listed_and_named(space, section))


def read_table(path: Path, choices: Choices) -> Work[tuple[Imported, Link]]:
    if not path.exists():
        raise MissingTable(f"the table {path} is not there", ("file",))
    with at(file=path), ThreadPoolExecutor(1) as other_core:
        digest = other_core.submit(checksum, path)
        imported = yield from read_space(Source(path, choices), choices)
    link = Link(disk.located(path), digest.result(), choices, imported.space, bool(imported.weights))
    return imported, link


def sentence_of(entry: SentenceEntry, position: int, width: int) -> Sentence:
    with at("sentences", entry.text or position, "masks"):
        packed = masks.parse(entry.masks, width)
    sentence = Sentence(entry.text, packed, entry.example, tuple(dict.fromkeys(entry.tags)), entry.weight)
    with at("sentences", entry.text or position, "costs"):
        return sentence.with_costs(entry.costs)


def _listed_and_named(space: Space, section: SpaceSection) -> Space:
    if section.grammars is None and not section.names:
        return space
    names = dict(space.names)

    def setting(reference: str) -> int:
        named = [setting for setting, name in names.items() if name == reference]
        if not named and space.is_colag_id(reference):
            return int(reference)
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


def write_section(space: Space) -> dict[str, Any]:
    for name in BUILTINS:
        if space == builtin(name):
            return {"builtin": name}
    section: dict[str, Any] = {"parameters": space.parameters}
    if space.listed is not None:
        section["grammars"] = list(space.listed_bits or ())
    if space.names:
        section["names"] = {masks.decode(setting, space.width): name for setting, name in space.names.items()}
    return section | {"sentences": [entry_of(sentence, space.width) for sentence in space.sentences]}


def entry_of(sentence: Sentence, width: int) -> dict[str, Any]:
    spelled = [masks.decode(code, width) for code in masks.unpack(sentence.masks).tolist()]
    given = {
        key: value for key, value in sentence._asdict().items() if value != Sentence._field_defaults.get(key)
    }
    return given | {"masks": spelled}


def changed_space(space: Space, keys: tuple[str, ...], value: object) -> Space:
    """The space with a setting below `space` changed, other than its source."""
    if keys[0] == "sentences" and len(keys) == 3:
        with at("sentences"):
            s = space.sentence(keys[1])
            with at(keys[1]):
                entry = SentenceEntry.checked(entry_of(space.sentences[s], space.width) | {keys[2]: value})
        changed = sentence_of(entry, s, space.width)
        return replace(space, sentences=(*space.sentences[:s], changed, *space.sentences[s + 1 :]))
    if keys[0] == "names" and len(keys) == 2:
        with at("names"):
            value = {space.bits(space.grammar(keys[1])): value}
        return changed_space(space, ("names",), value)
    if len(keys) > 1 or keys[0] not in ("names", "grammars", "parameters"):
        raise StudyError(
            "cannot be set; try builtin, file, names, grammars, parameters or a sentence's part", keys
        )
    section = SpaceSection.checked({keys[0]: value})
    if section.parameters is not None and len(section.parameters) != space.width:
        raise StudyError(f"must be {space.width} names", keys)
    return _listed_and_named(replace(space, parameters=section.parameters or space.parameters), section)
