"""Writing a study, or its space, to a file."""

import io
import os
from pathlib import Path
from typing import get_args

import tomli_w

from model import disk
from model.errors import StudyError, literal, spell, unknown
from model.study import inputs, links
from model.study.files import written_settings
from model.study.history import History
from model.study.schema import Study
from model.study.space_section import write_section
from model.tables.layout import Shape
from model.tables.reader import WORKBOOKS
from model.tables.writing import write_space


def dumps(study: Study, file: Path | None = None) -> str:
    """Given the study's file, large tables are linked from it or written beside it; otherwise they are
    embedded.
    """
    settings = written_settings(study)
    history = links.written_history(settings.pop("history"), file)
    settings = {key: value for key, value in settings.items() if value != {}}
    head = {key: settings.pop(key) for key in list(settings) if not isinstance(settings[key], dict)}
    # Multi-line strings read better, but would lose carriage returns.
    text = tomli_w.dumps(head, multiline_strings="\r" not in study.title + study.notes)
    linked = file is not None and links.is_large(study.space)
    space = (
        links.linked_section(study.space, study.link, file) if file and linked else write_section(study.space)
    )
    text += "\n" + tomli_w.dumps(settings)
    for name, section in (
        {"space": space} | ({} if study.history == History() else {"history": history})
    ).items():
        text += f"\n[{name}]\n" + "".join(f"{key} = {_compact(value)}\n" for key, value in section.items())
    return text


def _compact(value: object) -> str:
    """TOML with one sentence a line, where tomli_w would spread each over six."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{spell((key,))} = {_compact(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict):
        return "[\n" + "".join(f"  {_compact(entry)},\n" for entry in value) + "]"
    return literal(value)


def save(study: Study, path: str | os.PathLike[str]) -> None:
    """A small table is embedded. A large one stays linked or, once edited, is written beside the study."""
    target = Path(path).resolve()
    sparing = inputs.files_read(study)
    disk.spare(Path(path), sparing)  # before any table is written beside it
    disk.write(Path(path), dumps(study, target).encode(), sparing=sparing)


def export_space(study: Study, path: str | os.PathLike[str], shape: Shape = "masks") -> None:
    """Write the study's space as CSV: `masks`, `pairs` or `grid`. Never replaces a file that it reads."""
    if shape not in get_args(Shape):
        raise StudyError(unknown("shape", shape, get_args(Shape)))
    if Path(path).suffix.lower() in WORKBOOKS:
        raise StudyError("tables are written as CSV, so the name should end in .csv", file=Path(path))
    stream = io.StringIO()
    write_space(study.space, shape, stream, study.input.weights)
    inputs.export(Path(path), disk.csv_bytes(stream.getvalue()), inputs.files_read(study))
