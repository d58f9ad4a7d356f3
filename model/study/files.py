"""The study file, and the examples that come with the product."""

import os
import tomllib
from importlib.resources import files
from pathlib import Path

import tomli_w

from model import disk
from model.errors import StudyError, at, quoted, unknown
from model.study.schema import Study, naming
from model.study.space_section import read_space, write_space

FORMAT = 1
OPENING = "figure-3"  # the example that the window opens on


def examples() -> list[str]:
    found = (files("resources") / "examples").iterdir()
    return sorted(file.name.removesuffix(".toml") for file in found if file.name.endswith(".toml"))


def example(name: str) -> Study:
    return loads((files("resources") / "examples" / f"{name}.toml").read_text("utf-8"))


def load(source: str | os.PathLike[str]) -> Study:
    """A study from its file, or a bundled example by its name."""
    path = Path(source)
    with at(file=path):
        if not path.is_file() and str(source) in examples():
            return example(str(source))
        if not path.exists() and not path.suffix:
            raise StudyError(unknown("file or example", str(source), examples()))
        try:
            text = disk.read_bytes(path).decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise StudyError(
                f"line {line} is not UTF-8 text; save the study with the UTF-8 encoding"
            ) from None
        return loads(text)


def loads(text: str) -> Study:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise StudyError(f"is not valid TOML: {error}") from None
    _check_format(document.pop("format", None))
    if "space" not in document:
        Study.checked(document)  # names a misspelt [space], or else the missing one
    with at("space"):
        space = read_space(document.pop("space"))
    return Study.of(space, document)


def _check_format(given: object) -> None:
    if given is None:
        raise StudyError(f"is missing; a study begins with the line format = {FORMAT}", ("format",))
    if type(given) is int and given > FORMAT:
        cause = f"{given} is newer than this version of Langchange reads ({FORMAT}); please upgrade"
        raise StudyError(cause, ("format",))
    if type(given) is not int or given != FORMAT:
        raise StudyError(f"must be {FORMAT}, not {quoted(given)}", ("format",))


def dumps(study: Study) -> str:
    settings = study.renamed(naming(study.space)).settings()
    head = {"format": FORMAT, "title": settings.pop("title"), "notes": settings.pop("notes")}
    # Multi-line strings read better, but would lose carriage returns.
    text = tomli_w.dumps(head, multiline_strings="\r" not in study.title + study.notes)
    return text + "\n" + tomli_w.dumps(settings | {"space": write_space(study.space)})


def save(study: Study, path: str | os.PathLike[str]) -> None:
    with disk.replacing(Path(path)) as file:
        file.write(dumps(study).encode())
