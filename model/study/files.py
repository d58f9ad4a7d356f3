"""The study file, and the examples that come with the product."""

import os
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

from model import disk
from model.errors import StudyError, at, quoted, unknown
from model.study.history import read_history
from model.study.schema import Study, naming, under_weights
from model.study.space_section import read_section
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


def written_settings(study: Study) -> dict[str, Any]:
    """Everything but the space, as a file holds it: with defaults written out, and grammars by name."""
    return {"format": FORMAT} | study.renamed(naming(study.space)).settings()
