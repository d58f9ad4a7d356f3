"""Array types, and the decorator for loops that numpy cannot vectorise."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile with numba, and keep the result on disk until any compiled source in this package changes.

    Modules that use this are slow to load, so import them on first use.
    """
    import numba

    # numba watches only a kernel's own file, though it builds in all that the kernel calls.
    # It names its files after the function, so a new name leaves every older file unread.
    function.__qualname__ += f"_{_source_digest()}"
    try:
        kernel = numba.njit(nogil=True, cache=True, error_model="numpy")(function)
    except RuntimeError:  # neither the package nor the user's cache folder can be written
        return cast(F, numba.njit(nogil=True, error_model="numpy")(function))
    if not numba.config.DISABLE_JIT:
        _remove_stale_kernels(kernel.stats.cache_path)
    return cast(F, kernel)


def inlined(function: F) -> F:
    """Compile a helper into each of its callers, for an inner loop where a call would cost too much."""
    import numba

    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


def jitable(function: F) -> F:
    """Let compiled code call a helper. Python calls it as it stands, without waiting for the compiler."""
    from numba.extending import register_jitable

    return cast(F, register_jitable(function))


def compiled_sources() -> dict[Path, bytes]:
    """The files of this package that compiled code can come from, with their contents."""
    sources = {file: file.read_bytes() for file in sorted(Path(__file__).parent.rglob("*.py"))}
    signs = (b"@compiled", b"@inlined", b"@jitable", b"numba")
    return {file: source for file, source in sources.items() if any(sign in source for sign in signs)}


@cache
def _source_digest() -> str:
    return hashlib.sha256(b"".join(compiled_sources().values())).hexdigest()[:12]


@cache
def _remove_stale_kernels(folder: str) -> None:
    """numba gives each folder of source a cache folder of its own, so all that is there is ours."""
    for file in Path(folder).glob("*.nb[ci]"):
        if _source_digest() not in file.name:
            with suppress(OSError):  # another process has it open, or removed it first
                file.unlink()


def normalised(amounts: Floats) -> Floats:
    """Non-negative amounts as shares of their total along the last axis."""
    totals: Floats = np.einsum("...i->...", amounts)  # several times faster than sum on short rows
    return amounts / totals[..., None]
