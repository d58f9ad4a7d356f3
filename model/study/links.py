"""Tables too large to embed, which stay in files of their own."""

import csv
import hashlib
import io
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model import disk
from model.errors import StudyError
from model.space import Parameter, Space, masks
from model.tables.cells import guarded
from model.tables.layout import Choices
from model.tables.records import Records
from model.tables.spaces import Imported
from model.tables.writing import table_text
from model.work import cached, finish

EMBEDDED_SENTENCES = 5000
EMBEDDED_MASKS = 30_000
EMBEDDED_ROWS = 3000


class MissingTable(StudyError):
    """A linked table is not where its study says."""


@dataclass(frozen=True)
class Link:
    path: Path
    checksum: str
    choices: Choices  # that read it as the same space
    space: Space  # as it was read, to tell whether it has been edited since
    is_worded: bool = True  # whether it spells its parameters, and so cannot follow their renaming
    doubts: tuple[str, ...] = ()  # about a reading that nobody has agreed to
    changed: bool = False  # whether the file differs from the one that the study was saved with


def checksum(path: Path) -> str:
    with disk.opened(path) as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def to_read_again(imported: Imported, choices: Choices) -> Choices:
    """The choices that a saved study gives: the shape, so that nothing is asked, and none of the weights.

    Grammars' own weights become the study's, where they can be changed.
    """
    settled: dict[str, object] = {"shape": imported.layout.shape}
    if imported.layout.declared.cells("exclude"):  # which may have been only a comment
        settled["exclude"] = imported.space.exclude
    if imported.weights and imported.layout.shape == "grid":
        settled["counts"] = False
    elif imported.weights:
        settled["columns"] = {**choices.columns, "weight": 0}
    return choices.model_copy(update=settled)


def doubts_about(imported: Imported, path: Path) -> tuple[str, ...]:
    """What the preview would have pointed out, for a study that names its table without one."""
    layout, found = imported.layout, []
    if layout.caution:
        found.append(f"{path.name}: {layout.caution}")
    if layout.unused:
        found.append(f"These columns of {path.name} are not used: {', '.join(layout.unused)}.")
    return tuple(found)


def is_large(space: Space) -> bool:
    """Whether its table is too large to embed. A study keeps rules, and never their expansion."""
    if space.rules:
        return False
    count = sum(masks.count(sentence.masks) for sentence in space.sentences)
    return len(space.sentences) > EMBEDDED_SENTENCES or count > EMBEDDED_MASKS


def linked_section(
    space: Space, link: Link | None, study_file: Path, beside: dict[str, Any]
) -> dict[str, Any]:
    """The `[space]` of a study with a large table, once that table is safely on disk.

    `beside` are the keys that describe its parameters and grammars.
    """
    if link is not None and _still_serves(link, space):
        section = link.choices.model_dump(exclude_defaults=True, exclude={"names"})
        return {"file": relative(link.path, study_file), "checksum": link.checksum, **section, **beside}

    return written_beside(_table_bytes(space), study_file)


def written_beside(content: bytes, study_file: Path) -> dict[str, Any]:
    """Write a table under a name that comes from its content, and return the keys that link it.

    No file is ever overwritten, so earlier copies of the study stay whole.
    """
    digest = hashlib.sha256(content).hexdigest()
    stem = f"{study_file.stem}.table-{digest[:10]}"
    table, tries = study_file.with_name(f"{stem}.csv"), 1
    while os.path.lexists(table) and not _holds(table, digest):  # somebody has edited it
        tries += 1
        table = study_file.with_name(f"{stem}-{tries}.csv")
    if not table.exists():
        disk.write(table, content, sparing=())
    return {"file": table.name, "checksum": digest, "encoding": "utf_8", "separator": ",", "quotes": True}


def _still_serves(link: Link, space: Space) -> bool:
    """Whether the table, with the space's parameters, names and glosses beside it, reads as the space."""
    read = link.space
    if read.rules or (space.sentences, space.listed, space.exclude) != (
        read.sentences,
        read.listed,
        read.exclude,
    ):
        return False

    def spelling(parameter: Parameter) -> object:
        words = parameter.name if link.is_worded else ""
        return words, parameter.values, parameter.only_if

    if list(map(spelling, space.parameters)) != list(map(spelling, read.parameters)):
        return False
    # What stands beside a table can add to its names and glosses, but a new name might hide a value.
    is_added = read.names.items() <= space.names.items() and read.glosses.keys() <= space.glosses.keys()
    words = {word for each in space.parameters for word in (each.name, *each.values)}
    is_clear = not link.is_worded or not words & {
        name for _, name in space.names.items() - read.names.items()
    }
    return is_added and is_clear and _holds(link.path, link.checksum)


def _holds(table: Path, digest: str) -> bool:
    return table.is_file() and checksum(table) == digest


@cached(1)
def _table_bytes(space: Space) -> bytes:
    return "".join(finish(table_text(space, "masks"))).encode("utf-8-sig")


def relative(file: Path, study_file: Path) -> str:
    """How a study names a file: by the route that climbs least, keeping symbolic links' own names."""
    file = disk.located(file)
    routes = [folder.resolve() / file.relative_to(folder) for folder in reversed(file.parents)]
    names = []
    for route in routes:
        with suppress(ValueError):  # on another drive
            names.append(Path(os.path.relpath(route, study_file.parent.resolve())))
    return min(names, key=lambda name: name.parts.count(".."), default=file).as_posix()


def written_history(section: dict[str, Any], study_file: Path | None) -> dict[str, Any]:
    """The `[history]` of a file: a small table is embedded, and a large one linked."""
    records: Records | None = section.pop("rows", None)
    if study_file:
        section["rivals"] = [relative(Path(name), study_file) for name in section["rivals"]]
    section = {key: value for key, value in section.items() if value not in ({}, (), [])}
    if records is None:
        return section
    if len(records) <= EMBEDDED_ROWS or study_file is None:
        return section | {"rows": records.tables()}
    if records.origin and _holds(*records.origin[:2]):
        path, checksum, reading = records.origin
        return section | {
            "file": relative(path, study_file),
            "checksum": checksum,
            **reading.model_dump(exclude_none=True),
        }
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in [list(records.headings), *records.rows()])
    return section | written_beside(text.getvalue().encode("utf-8-sig"), study_file) | {"header_row": 1}
