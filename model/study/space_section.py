"""Reading the `[space]` section of a study file."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, StrictStr

from model import disk
from model.errors import StudyError, at, unknown
from model.settings.parameter_entries import parameters_of
from model.space import Grammars, Parameter, Space, lookup
from model.space.regeneration import NOTES, generated, regenerated, with_notes
from model.space.reshaping import Reshaping, reshaped
from model.study.links import Link, MissingTable, checksum, doubts_about, to_read_again
from model.study.space_parts import SentenceEntry
from model.tables.layout import Choices
from model.tables.reader import Source
from model.tables.spaces import Imported, Weights, read_space
from model.work import Work, finish

BUILTINS = ("gibson-wexler", "clark-roberts", "colag")
RULES_SUFFIX = ".rules"
_ANYWHERE = {"names", "glosses", "grammars", "exclude"}
_BESIDE = {
    "file": {"file", "checksum", *Choices.model_fields},
    "builtin": {"builtin", "sentences"},
    "rules": {"rules", "sentences"},
    "": {"parameters", "sentences"},
}


class SpaceSection(Choices):
    builtin: StrictStr | None = None
    file: StrictStr | None = None
    checksum: StrictStr | None = None
    rules: StrictStr | None = None
    glosses: dict[str, StrictStr] = Field(default_factory=dict)
    grammars: tuple[StrictStr, ...] | None = None
    sentences: tuple[SentenceEntry, ...] | None = None


class Found(NamedTuple):
    space: Space
    link: Link | None = None
    weights: Weights | None = None  # a table's own, which the study's override


@cache
def builtin_section(name: str) -> Mapping[str, Any]:
    if name not in BUILTINS:
        raise StudyError(unknown("built-in space", name, BUILTINS), ("builtin",))
    return tomllib.loads((files("resources") / "spaces" / f"{name}.toml").read_text("utf-8"))


@cache
def builtin(name: str) -> Space:
    return finish(read_section(builtin_section(name), Path())).space


def read_section(given: object, folder: Path, spoken: Collection[str] = ()) -> Work[Found]:
    """`spoken` are the grammars that the rest of the study names, which may settle a table's shape."""
    section = SpaceSection.checked(given)
    source = next((key for key in _BESIDE if key and getattr(section, key) is not None), "")
    is_rules_file = (section.file or "").lower().endswith(RULES_SUFFIX)
    beside = {"file", "sentences"} if is_rules_file else _BESIDE[source]
    for key in sorted(section.model_fields_set - beside - _ANYWHERE):
        raise StudyError(f"cannot stand beside {source}" if source else "applies only beside file", (key,))

    if not source:
        return Found(_typed(section))
    link, weights = None, None
    if section.file is not None:
        path = folder / section.file.replace("\\", "/")
        if is_rules_file:
            space, link = read_rules(path)
        else:
            choices = Choices.checked(section.model_dump(include=set(Choices.model_fields)))
            imported, link = yield from read_table(path, choices, spoken)
            doubts = () if section.checksum else doubts_about(imported, path)
            link = replace(link, changed=section.checksum not in (None, link.checksum), doubts=doubts)
            space, weights = imported.space, imported.weights
    elif section.builtin is not None:
        space = builtin(section.builtin)
    else:
        with at("rules"):
            space = generated(section.rules or "")
    space = amended(space, section)
    if section.sentences is not None:
        if not space.rules:
            raise StudyError(f"cannot stand beside {source}", ("sentences",))
        space = _annotated(space, section.sentences)
    return Found(space, link, weights)


def read_table(path: Path, choices: Choices, spoken: Collection[str] = ()) -> Work[tuple[Imported, Link]]:
    if not path.exists():
        raise MissingTable(f"the table {path} is not there", ("file",))
    with at(file=path), ThreadPoolExecutor(1) as other_core:
        digest = other_core.submit(checksum, path)
        imported = yield from read_space(Source(path, choices), choices, spoken)
    choices = to_read_again(imported, choices)
    return imported, Link(disk.located(path), digest.result(), choices, imported.space, imported.is_worded)


def rules_text(path: Path) -> str:
    """The text of a file of rules, whatever its line ends."""
    if not path.exists():
        raise MissingTable(f"the rules {path} are not there", ("file",))
    with at(file=path):
        return disk.read_utf8(path, "rules").replace("\r\n", "\n").replace("\r", "\n")


def read_rules(path: Path) -> tuple[Space, Link]:
    """The space that a file of rules describes."""
    text = rules_text(path)
    with at(file=path):
        space = generated(text)
    return space, Link(disk.located(path), checksum(path), Choices(), space)


def _typed(section: SpaceSection) -> Space:
    if section.sentences is None or (section.parameters is None and section.grammars is None):
        raise StudyError("needs builtin, or file, or rules, or parameters and sentences")
    if section.parameters is None:  # grammars that have only names
        parameters: tuple[Parameter, ...] = (Parameter("grammar", section.grammars or ()),)
        if len(parameters[0].values) < 2:
            raise StudyError("needs at least two names, or else parameters beside it", ("grammars",))
        section = section.model_copy(update={"grammars": None})
    else:
        parameters = parameters_of(section.parameters)
    if section.grammars is None:
        bare = Space(parameters, (), exclude=(section.exclude or "").strip())
    else:  # there may be too many to begin with them all
        bare = Space(parameters, (), (0,))
    bare = amended(bare, section)
    sentences = []
    for s, entry in enumerate(section.sentences or ()):
        with at("sentences", entry.text or s):
            sentences.append(entry.sentence(bare.grammars))
    return replace(bare, sentences=tuple(sentences))


def _annotated(space: Space, entries: Sequence[SentenceEntry]) -> Space:
    """Generated sentences, with weights, examples and tags of their own."""
    notes: dict[str, dict[str, Any]] = {}
    with at("sentences"):
        for entry in entries:
            text = space.texts[space.sentence(entry.text)]
            for key in sorted(entry.model_fields_set - {"text", *NOTES}):
                raise StudyError("cannot be given for a sentence that the rules generate", (text, key))
            if text in notes:
                raise StudyError("is given twice", (text,))
            notes[text] = {key: getattr(entry, key) for key in NOTES if key in entry.model_fields_set}
    return with_notes(space, notes)


def amended(space: Space, section: SpaceSection) -> Space:
    """With the exclusion, list of grammars, names and glosses that stand beside its source."""
    exclude = space.exclude if section.exclude is None else section.exclude.strip()
    if exclude != space.exclude and (space.rules or section.grammars is None):
        space = _excluding(space, exclude)
        exclude = space.exclude
    if section.grammars is None and not section.names and not section.glosses:
        return space
    names = dict(space.names)

    def setting(reference: str) -> int:
        return lookup.setting(space, reference, names, exclude)

    with at("names"):
        own_names = {setting(reference): name for reference, name in section.names.items()}
    names |= own_names
    with at("glosses"):
        own_glosses = {setting(reference): gloss for reference, gloss in section.glosses.items()}
    listed = space.listed
    if section.grammars is not None:
        with at("grammars"):
            listed = tuple(map(setting, section.grammars))
    grammars = Grammars(space.parameters, exclude, listed)

    def merged(had: Mapping[int, str], own: Mapping[int, str]) -> dict[int, str]:
        kept = {key: text for key, text in had.items() if grammars.position(key) is not None}
        return {key: text for key, text in {**kept, **own}.items() if text}  # a blank takes one away

    names, glosses = merged(space.names, own_names), merged(space.glosses, own_glosses)
    return replace(space, listed=listed, exclude=exclude, names=names, glosses=glosses)


def _excluding(space: Space, exclude: str) -> Space:
    same = Reshaping.in_place(space.parameters, space.parameters)
    if not space.rules:
        return reshaped(space, same, exclude)
    with at("exclude"):
        if not exclude:
            raise StudyError("can only add to what the rules exclude")
        space.grammars.meeting(exclude)
        line = " ".join(exclude.splitlines())
        return regenerated(space, generated(f"{space.rules.rstrip()}\nexclude {line}\n"))
