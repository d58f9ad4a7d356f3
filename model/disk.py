"""Reading and writing users' files, with failures in plain words."""

import io
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from model.errors import StudyError


def opened(path: Path) -> io.BufferedReader:
    try:
        return path.open("rb")
    except OSError as error:
        raise StudyError(f"cannot be read: {error.strerror}", file=path) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file whole or not at all: the old one stays until the new one is safely on disk."""
    target = path.resolve()  # write through a symbolic link, not over it
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise StudyError("cannot be written: it is read-only, or not an ordinary file", file=path)
    try:
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise StudyError(f"cannot be written: {error.strerror or error}", file=path) from error


@contextmanager
def replacing_text(path: Path) -> Iterator[TextIO]:
    """The same for CSV. Spreadsheets need a byte-order mark to read UTF-8, so one leads any text that
    is not ASCII.
    """
    stream = io.StringIO()
    yield stream
    text = stream.getvalue()
    with replacing(path) as file:
        file.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))
