"""Array types, and the decorator for loops that numpy cannot vectorise."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """Compile with numba. Modules that use this are slow to load, so import them on first use."""
    import numba

    return cast(F, numba.njit(nogil=True, cache=True, error_model="numpy")(function))


def inlined(function: F) -> F:
    """The same for a helper in an inner loop, where a call would cost more than its work."""
    import numba

    return cast(F, numba.njit(inline="always", error_model="numpy")(function))


def normalised(amounts: Floats) -> Floats:
    """Non-negative amounts as shares of their total along the last axis."""
    totals: Floats = np.einsum("...i->...", amounts)  # several times faster than sum on short rows
    return amounts / totals[..., None]
