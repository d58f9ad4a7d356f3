"""Writing a study, or its space, to a file."""

import os
from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Literal, get_args

from model import disk
from model.errors import StudyError, unknown
from model.study import inputs, links
from model.study.files import written_settings
from model.study.history import History
from model.study.scenarios.writing import written_scenarios
from model.study.schema import Study
from model.study.space_writing import space_section, spellings_in
from model.study.toml_text import text_of
from model.tables.layout import Shape
from model.tables.reader import WORKBOOKS
from model.tables.writing import table_text
from model.work import Work, finish

Export = Literal[Shape, "rules"]


def dumps(study: Study, file: Path | None = None, typed: bytes = b"") -> str:
    """A study as TOML.

    Given the study's file, large tables are linked from it or written beside it; otherwise they are embedded.
    Grammars are spelled as in the `typed` file.
    """
    spellings = spellings_in(study.space, typed)
    settings = written_settings(study, spellings)
    history = links.written_history(settings.pop("history"), file)
    document = {key: value for key, value in settings.items() if value not in ({}, ())}
    document["space"] = space_section(study.space, study.link, file, spellings)
    if study.scenarios:
        document["scenarios"] = written_scenarios(study, file, typed)
    if study.history != History():
        document["history"] = history
    return text_of(document)


def save(study: Study, path: str | os.PathLike[str], like: str | os.PathLike[str] | None = None) -> None:
    """Write a study, with the comments and layout of the file `like`: by default, the one replaced.

    A small table is embedded. A large one stays linked or, once edited, is written beside the study.
    A file that the study reads is refused.
    """
    if like is None:
        typed = disk.contents(Path(path)) or b""
    else:
        with disk.opened(Path(like)) as file:
            typed = file.read()
    write_study(study, Path(path), typed)


def write_study(study: Study, path: Path, typed: bytes, own: Path | None = None) -> bytes:
    """Write a study laid out like the `typed` file, and return what was written.

    `own` is the file that the study came from, whose tables are spared too.
    """
    sparing = inputs.files_read(study, own)
    disk.spare(path, sparing)  # before any table is written beside it
    text = dumps(study, Path(os.path.realpath(path)), typed)
    if typed:
        from model.study.layout import laid_out_like  # tomlkit is slow to load

        ordered = [name for name, section in study if isinstance(section, Mapping)]
        text = laid_out_like(typed, text, ordered)
    content = text.encode()
    disk.write(path, content, sparing=sparing)
    return content


def export_space(study: Study, path: str | os.PathLike[str], shape: Export = "masks") -> None:
    """Write the study's space as CSV, or its rules as text. Never replaces a file that the study reads.

    The shape is `masks`, `parameters`, `pairs`, `grid` or `rules`.
    """
    finish(exporting(study, Path(path), shape))


def exporting(study: Study, path: Path, shape: Export) -> Work[None]:
    """`export_space`, with progress."""
    if shape not in get_args(Export):
        raise StudyError(unknown("shape", shape, get_args(Export)))
    if path.suffix.lower() in WORKBOOKS:
        raise StudyError("tables are written as CSV, so the name should end in .csv", file=path)
    read = inputs.files_read(study)
    inputs.check_export(path, read)  # before the wait
    if shape == "rules":
        if not study.space.rules:
            raise StudyError("this space is a table, and has no rules")
        inputs.export(path, study.space.rules.encode(), read)
    else:
        pieces = yield from table_text(study.space, shape, study.input.weights, study.rates)
        inputs.export(path, chain([disk.csv_mark(pieces)], map(str.encode, pieces)), read)
