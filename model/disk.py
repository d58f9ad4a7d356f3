"""Reading and writing users' files, with failures in plain words."""

import codecs
import io
import os
import shutil
import sys
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from model.errors import StudyError
from model.work import checkpoint

Content = bytes | Iterable[bytes]  # of a file, whole or in pieces

_HELD = (5, 32, 33)  # Windows' codes for a file that another program has open
_PAUSES = (0.05, 0.1, 0.2, 0.4)  # seconds between tries, enough for an antivirus to let go
_COPYFILE_ACL_AND_XATTR = 1 | 4  # flags of macOS's copyfile(3)


def opened(path: Path) -> io.BufferedReader:
    """A file open for reading bytes. Raises StudyError."""
    try:
        return path.open("rb")
    except OSError as error:
        raise StudyError(f"cannot be read: {error.strerror}", file=path) from error


def contents(path: Path) -> bytes | None:
    """What an ordinary file holds, or None if it is not there or cannot be read."""
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None


def located(path: Path) -> Path:
    """An absolute path with no `..` in it, in which symbolic links otherwise keep their own names."""
    path = path.absolute()
    for parent in path.parents:
        if parent.name == "..":
            return Path(os.path.realpath(parent)) / path.relative_to(parent)
    return path


def same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one file, however they are spelled."""
    try:
        return os.path.samefile(one, other)
    except OSError:  # one of them is not there
        return os.path.realpath(one) == os.path.realpath(other)


def spare(path: Path, inputs: Iterable[Path]) -> None:
    """Raise StudyError if writing to this path would replace one of a study's inputs."""
    if any(same_file(path, each) for each in inputs):
        raise StudyError("is a file that this study reads; choose another name", file=path)


def write(path: Path, content: Content, *, sparing: Iterable[Path]) -> None:
    """Write a file whole or not at all, unless it is one of those to spare. Raises StudyError.

    Every file that Langchange writes is written here.
    """
    spare(path, sparing)
    target = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise StudyError("cannot be written: it is read-only, or not an ordinary file", file=path)
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    _copy_attributes(target, draft)
                file.writelines([content] if isinstance(content, bytes) else content)
                file.flush()
                os.fsync(file.fileno())
            checkpoint()
            _replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise StudyError(f"cannot be written: {_in_words(error)}", file=path) from error


def csv_mark(texts: Iterable[str]) -> bytes:
    """What leads a CSV file that holds these texts: spreadsheets need a byte-order mark to read UTF-8."""
    return b"" if all(text.isascii() for text in texts) else codecs.BOM_UTF8


def _copy_attributes(old: Path, new: Path) -> None:
    """Permissions, group and extended attributes (tags, say), as far as the file system has them."""
    if sys.platform == "win32":
        return  # a new file takes its folder's permissions
    with suppress(OSError):
        os.chown(new, -1, old.stat().st_gid)
    shutil.copymode(old, new)
    with suppress(OSError):
        shutil.copystat(old, new)  # writing then brings the date up to the present
    if sys.platform == "darwin":  # where copystat leaves out extended attributes
        import ctypes

        ctypes.CDLL(None).copyfile(os.fsencode(old), os.fsencode(new), None, _COPYFILE_ACL_AND_XATTR)


def _replace(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        try:
            os.replace(draft, target)
        except OSError as error:
            if not _is_held(error):
                raise
            time.sleep(pause)
        else:
            return
    os.replace(draft, target)


def _is_held(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _HELD and error.filename2 is not None


def _in_words(error: OSError) -> str:
    if _is_held(error):
        return "another program, such as Excel, has it open; close it there and try again"
    return error.strerror or str(error)


def read_utf8(path: Path, what: str) -> str:
    """The text of a study or of rules. Raises StudyError, naming the line, if it is in another encoding."""
    try:
        with opened(path) as file:
            return file.read().decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise StudyError(f"line {line} is not UTF-8 text; save the {what} with the UTF-8 encoding") from None
