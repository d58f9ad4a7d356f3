"""The one error that bad input raises, and the places that it names."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

# Keys from the top of the study down; a number is a position in a list, counted from 0.
Place = tuple[str | int, ...]


def spell(place: Place) -> str:
    """A place in TOML's key syntax, with list positions counted from 1."""
    text = ""
    for key in place:
        if isinstance(key, int):
            text += f"[{key + 1}]"
        else:
            text += "." + (key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else literal(key))
    return text.removeprefix(".")


def literal(value: object) -> str:
    """A value in TOML, on one line. TOML spells all but tables as JSON does."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{spell((key,))} = {literal(inner)}" for key, inner in value.items()) + " }"
    if isinstance(value, float):
        return repr(float(value))
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")


def quoted(value: object) -> str:
    """A user's value as a message shows it."""
    text = literal(value)
    return text if len(text) <= 80 else text[:77] + "..."


class StudyError(ValueError):
    """Input that cannot be used. The message reads "file: place: cause"."""

    def __init__(self, cause: str, place: Place = (), file: Path | str | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.place = place
        self.file = file

    def __str__(self) -> str:
        return ": ".join(part for part in (str(self.file or ""), spell(self.place), self.cause) if part)


@contextmanager
def at(*place: str | int, file: Path | str | None = None) -> Iterator[None]:
    """Say where the errors raised inside belong, unless they already name another file."""
    try:
        yield
    except StudyError as error:
        if error.file is None:
            error.place = (*place, *error.place)
            error.file = file
        raise


def first_few(names: Sequence[str], count: int) -> str:
    """Some names out of so many."""
    return ", ".join(names) + (f" and {count - len(names):,} more" if count > len(names) else "")


def as_spelled(given: str, known: Iterable[str]) -> str:
    """The known text that differs from this one only in how its accents are encoded, or else this one."""
    composed = unicodedata.normalize("NFC", given)
    if composed.isascii():
        return given
    return next((text for text in known if unicodedata.normalize("NFC", text) == composed), given)


def unknown(what: str, given: str, known: Iterable[str]) -> str:
    """The cause "there is no such thing", with the nearest thing that there is."""
    spellings = {name.casefold(): name for name in known}
    cause = f"there is no {what} {quoted(given)}"
    if nearest := difflib.get_close_matches(given.casefold(), spellings, n=1):
        return f"{cause}; did you mean {quoted(spellings[nearest[0]])}?"
    if 0 < len(spellings) <= 12:
        return f"{cause}; choose from {', '.join(spellings.values())}"
    return cause
