"""The files that a study reads, which nothing may be written over."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from model import disk
from model.errors import StudyError
from model.study.schema import Study

_LARGEST_STUDY = 2**26  # bytes; a larger file is not worth reading to see whether it is a study


def files_read(study: Study, own: Path | None = None) -> tuple[Path, ...]:
    """A study's linked tables, and its rivals with their tables.

    Given its `own` file, also the tables that the study read as it was saved there.
    """
    found = [each.link.path for each in (study, *study.scenarios.values()) if each.link]
    if study.history.rows is not None and study.history.rows.origin:
        found.append(study.history.rows.origin[0])
    for rival in map(Path, study.history.rivals):
        found += [rival, *tables_named(rival)]
    if own:
        found += tables_named(own)
    return tuple(found)


def tables_named(study_file: Path) -> list[Path]:
    """The tables that a saved study links, found without reading them."""
    document = _document(study_file)
    sections = [document.get("space"), document.get("history")]
    if isinstance(scenarios := document.get("scenarios"), dict):
        sections += [table.get("space") for table in scenarios.values() if isinstance(table, dict)]
    found = []
    for section in sections:
        if isinstance(section, dict) and isinstance(name := section.get("file"), str):
            found.append(study_file.resolve().parent / name.replace("\\", "/"))
    return found


def check_export(path: Path, inputs: Iterable[Path]) -> None:
    """Raise StudyError if a table or figure written here would replace one of the inputs, or any study."""
    disk.spare(path, inputs)
    if "format" in _document(path):
        raise StudyError("is a study, which an export must not replace; choose another name", file=path)


def export(path: Path, content: disk.Content, inputs: tuple[Path, ...]) -> None:
    """Write a table or figure, unless `check_export` refuses."""
    check_export(path, inputs)
    disk.write(path, content, sparing=inputs)


def _document(path: Path) -> dict[str, Any]:
    """A file's TOML, or nothing if it is missing or is something else."""
    try:
        if path.stat().st_size > _LARGEST_STUDY:
            return {}
        return tomllib.loads((disk.contents(path) or b"").decode("utf-8-sig"))
    except (OSError, ValueError, RecursionError):
        return {}
