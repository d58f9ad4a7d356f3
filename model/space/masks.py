"""Settings and masks as numbers. Nothing outside this package looks inside them.

A setting has a field of bits for each parameter's value, the first parameter highest, so settings ascend
in the order of their values. A mask is a setting plus, shifted up by 32, the fields that may be anything.
A sentence's masks are packed into bytes, which are immutable, comparable and small enough for millions.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from model.arrays import Bools, Ints
from model.space import digits

Codes = NDArray[np.int64]
Counts = Sequence[int]  # each parameter's number of values
_LOW = 2**32 - 1


def _fields(counts: Counts) -> tuple[Codes, Codes]:
    """How far each parameter's field is shifted, and the largest number that it holds."""
    sizes = np.array([(count - 1).bit_length() for count in counts], dtype=np.int64)
    return sizes.sum() - np.cumsum(sizes), (1 << sizes) - 1


def codes_of(rows: ArrayLike, counts: Counts) -> Codes:
    """(k, parameters) values, of which some may be `digits.ANY` -> (k) settings or masks."""
    values = np.asarray(rows).reshape(-1, len(counts))
    codes = np.zeros(len(values), dtype=np.int64)
    for column, shift, full in zip(values.T, *_fields(counts), strict=True):
        codes |= np.where(column == digits.ANY, full << 32, column.astype(np.int64)) << shift
    return codes


def rows_of(codes: ArrayLike, counts: Counts) -> Ints:
    """The inverse of `codes_of`."""
    shifts, fulls = _fields(counts)
    shifted = np.asarray(codes, dtype=np.int64).reshape(-1, 1) >> shifts
    return np.where(shifted >> 32 & fulls, digits.ANY, shifted & fulls)


def encode(text: str, counts: Counts) -> int:
    """The number for a mask or a setting as it is typed."""
    code = 0
    for value, count in zip(digits.read(text, counts), counts, strict=True):
        size = (count - 1).bit_length()
        code = code << size | ((1 << size) - 1 << 32 if value == digits.ANY else value)
    return code


def decode(codes: ArrayLike, counts: Counts) -> list[str]:
    """Masks or settings as text."""
    return [digits.spelled(row, counts) for row in rows_of(codes, counts).tolist()]


def is_setting(code: int) -> bool:
    """Whether a mask leaves nothing free."""
    return code <= _LOW


def pack(codes: Sequence[int] | Ints) -> bytes:
    return np.asarray(codes, dtype=np.int64).tobytes()


def unpack(masks: bytes) -> Codes:
    return np.frombuffer(masks, dtype=np.int64)


def count(masks: bytes) -> int:
    return len(masks) // 8


def parse(texts: Iterable[str], counts: Counts) -> bytes:
    return pack([encode(text, counts) for text in texts])


def are_settings(codes: Codes) -> Bools:
    return codes <= _LOW


def matches(code: int, settings: Ints) -> Bools:
    """Which of the settings one mask matches."""
    return np.asarray(settings & ~(code >> 32) == code & _LOW)


def matching(masks: bytes, settings: Ints) -> Bools:
    """Which of the settings any of the masks matches."""
    codes = unpack(masks)
    full = codes[are_settings(codes)]
    found = np.isin(settings, full) if len(full) else np.zeros(len(settings), dtype=bool)
    for code in codes[~are_settings(codes)].tolist():
        found |= matches(code, settings)
    return found


def positions(settings: Ints, wanted: Ints) -> Ints:
    """The position of each wanted setting among `settings`, or -1."""
    top = int(settings.max())
    if top < 2**22:
        table = np.full(top + 2, -1, dtype=np.int32)
        table[settings] = np.arange(len(settings))
        return table.take(wanted, mode="clip")
    order = np.argsort(settings)
    nearest = order[np.searchsorted(settings, wanted, sorter=order).clip(max=len(order) - 1)]
    return np.where(settings[nearest] == wanted, nearest, -1).astype(np.int32)
