"""The study file, and the examples that come with the product."""

import os
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import get_args

import tomli_w

from model import disk
from model.errors import StudyError, at, literal, quoted, spell, unknown
from model.study import links
from model.study.history import History, read_history, written_history
from model.study.schema import Study, naming, under_weights
from model.study.space_section import read_section, write_section
from model.tables.layout import Shape
from model.tables.reader import WORKBOOKS
from model.tables.writing import write_space
from model.work import Work, finish

FORMAT = 1
OPENING = "figure-3"  # the example that the window opens on


def gallery() -> dict[str, list[str]]:
    """The examples' names, in order, under their headings."""
    return tomllib.loads((files("resources") / "gallery.toml").read_text("utf-8"))


def examples() -> list[str]:
    return [name for names in gallery().values() for name in names]


def example(name: str) -> Study:
    return loads((files("resources") / "examples" / f"{name}.toml").read_text("utf-8"))


def load(source: str | os.PathLike[str]) -> Study:
    """A study from its file, or a bundled example by its name or title."""
    return finish(reading(source))


def reading(source: str | os.PathLike[str], moved: Mapping[str, Path] | None = None) -> Work[Study]:
    """`load`, with progress. `moved` says, by section, where linked tables are now."""
    path = Path(source)
    with at(file=path):
        if not path.is_file() and str(source) in examples():
            return example(str(source))
        if not path.exists() and not path.suffix:
            for study in map(example, examples()):
                if study.title.casefold() == str(source).casefold():
                    return study
            raise StudyError(unknown("file or example", str(source), examples()))
        try:
            with disk.opened(path) as file:
                text = file.read().decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise StudyError(
                f"line {line} is not UTF-8 text; save the study with the UTF-8 encoding"
            ) from None
        return (yield from _parsed(text, path.resolve().parent, moved))


def loads(text: str) -> Study:
    return finish(_parsed(text, Path()))


def _parsed(text: str, folder: Path, moved: Mapping[str, Path] | None = None) -> Work[Study]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise StudyError(f"is not valid TOML: {error}") from None
    _check_format(document.pop("format", None))
    for name, table in (moved or {}).items():
        document[name]["file"] = str(table)
    if "history" in document:
        with at("history"):
            document["history"] = yield from read_history(document["history"], folder)
        document.setdefault(
            "space", {"parameters": ["parameter 1"], "sentences": []}
        )  # enough for logistic curves
    if "space" not in document:
        Study.checked(document)  # names a misspelt [space], or else the missing one

    with at("space"):
        space, link, weights = yield from read_section(document.pop("space"), folder)
    return Study.of(space, under_weights(document, weights, space), link)


def _check_format(given: object) -> None:
    if given is None:
        raise StudyError(f"is missing; a study begins with the line format = {FORMAT}", ("format",))
    if type(given) is int and given > FORMAT:
        cause = f"{given} is newer than this version of Langchange reads ({FORMAT}); please upgrade"
        raise StudyError(cause, ("format",))
    if type(given) is not int or given != FORMAT:
        raise StudyError(f"must be {FORMAT}, not {quoted(given)}", ("format",))


def dumps(study: Study, file: Path | None = None) -> str:
    """Given the study's file, large tables are linked from it or written beside it; otherwise they are
    embedded.
    """
    settings = study.renamed(naming(study.space)).settings()
    history = written_history(settings.pop("history"), file)
    settings = {key: value for key, value in settings.items() if value != {}}
    head = {"format": FORMAT} | {
        key: settings.pop(key) for key in list(settings) if not isinstance(settings[key], dict)
    }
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
    study.protect(Path(path))
    with disk.replacing(Path(path)) as file:
        file.write(dumps(study, target).encode())
    links.tidy(target)


def export_space(study: Study, path: str | os.PathLike[str], shape: Shape = "masks") -> None:
    """Write the study's space as CSV: `masks`, `pairs` or `grid`."""
    study.protect(Path(path))
    if shape not in get_args(Shape):
        raise StudyError(unknown("shape", shape, get_args(Shape)))
    if Path(path).suffix.lower() in WORKBOOKS:
        raise StudyError("tables are written as CSV, so the name should end in .csv", file=Path(path))
    with disk.replacing_text(Path(path)) as stream:
        write_space(study.space, shape, stream, study.input.weights)
