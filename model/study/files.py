"""The study file, and the examples that come with the product."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from model import disk, limits
from model.errors import StudyError, at, quoted, unknown
from model.study import migrations
from model.study.history import read_history
from model.study.overrides import put
from model.study.renaming import naming, renamed
from model.study.scenarios.reading import with_scenarios_read
from model.study.schema import Study, under_weights
from model.study.space_section import read_section
from model.work import Work, finish

FORMAT = 1
OPENING = "figure-3"  # the example that the window opens on


def gallery() -> dict[str, list[str]]:
    """The examples' names, in order, under their headings."""
    return tomllib.loads((files("resources") / "gallery.toml").read_text("utf-8"))


def examples() -> list[str]:
    """The names of the built-in example studies, in the gallery's order."""
    return [name for names in gallery().values() for name in names]


def example(name: str) -> Study:
    """A built-in example study, by one of the names that `examples` gives."""
    return loads(_example_text(name))


def _example_text(name: str) -> str:
    return (files("resources") / "examples" / f"{name}.toml").read_text("utf-8")


def load(source: str | os.PathLike[str]) -> Study:
    """A study from its file, or a bundled example by its name or title."""
    return finish(reading(source))


def reading(
    source: str | os.PathLike[str], amended: Mapping[tuple[str, ...], object] | None = None
) -> Work[Study]:
    """`load`, with progress. `amended` stands in for keys of the file, such as where a table is now."""
    path = Path(source)
    with at(file=path):
        if not path.is_file() and str(source) in examples():
            return (yield from _parsed(_example_text(str(source)), Path(), amended))
        if not path.exists() and not path.suffix:
            for name in examples():
                if example(name).title.casefold() == str(source).casefold():
                    return (yield from _parsed(_example_text(name), Path(), amended))
            raise StudyError(unknown("file or example", str(source), examples()))
        text = disk.read_utf8(path, "study")
        return (yield from _parsed(text, path.resolve().parent, amended))


def loads(text: str) -> Study:
    """A study from the text of its file. Any tables that it names are relative to the current folder."""
    return finish(_parsed(text, Path()))


def _parsed(text: str, folder: Path, amended: Mapping[tuple[str, ...], object] | None = None) -> Work[Study]:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise StudyError(f"is not valid TOML: {error}") from None
    limits.check_depth(document)
    _check_format(document.pop("format", None))
    is_old = migrations.is_from_first_release(document)
    document.pop("saved_by", None)
    for keys, value in (amended or {}).items():
        put(document, keys, value)
    if "history" in document:
        with at("history"):
            document["history"] = yield from read_history(document["history"], folder)
        # This is enough for logistic curves.
        document.setdefault("space", {"parameters": ["parameter 1"], "sentences": []})
    scenarios = document.pop("scenarios", {})
    if "space" not in document:
        Study.checked(document)  # names a misspelt [space], or else the missing one

    with at("space"):
        space, link, weights = yield from read_section(document.pop("space"), folder, _spoken(document))
    study = Study.of(space, under_weights(document, weights, space), link)
    study = migrations.from_first_release(study) if is_old else study
    return with_scenarios_read(study, scenarios, folder) if scenarios != {} else study


def _spoken(table: Mapping[str, Any]) -> set[str]:
    """The grammars that a document's mixes and weights name, before anything in it is checked."""
    found: set[str] = set()
    for key, value in table.items():
        if isinstance(value, dict):
            found |= set(value) if key in ("start", "mix", "weights") else _spoken(value)
    return found


def _check_format(given: object) -> None:
    if given is None:
        raise StudyError(f"is missing; a study begins with the line format = {FORMAT}", ("format",))
    if type(given) is int and given > FORMAT:
        cause = f"{given} is newer than this version of Langchange reads ({FORMAT}); please upgrade"
        raise StudyError(cause, ("format",))
    if type(given) is not int or given != FORMAT:
        raise StudyError(f"must be {FORMAT}, not {quoted(given)}", ("format",))


def written_settings(study: Study, spellings: Sequence[str]) -> dict[str, Any]:
    """Everything but the space, as a file holds it: with defaults written out, and grammars by name."""
    from importlib.metadata import version  # slow to load

    signature = {"format": FORMAT, "saved_by": f"Langchange {version('langchange-gui')}"}
    return signature | renamed(study, naming(study.space, spellings)).settings()
