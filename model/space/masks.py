"""Masks such as `*1**1`, and sets of them.

A setting is a number whose highest bit is the first parameter. A mask is one number too: the bits
that must be 1, plus the free bits shifted up by 32, so a full setting is its own mask. A sentence's
masks are packed into bytes, which are immutable, comparable and small enough for millions.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from model.arrays import Bools, Ints
from model.errors import StudyError, quoted

Codes = NDArray[np.int64]
LOW = 2**32 - 1
_SEPARATORS = str.maketrans(",;|'", "    ")
_BRACKETS = str.maketrans("[]", "  ")
_ONES = str.maketrans("*", "0")
_FREE = str.maketrans("1*", "01")


def looks_like_mask(text: str) -> bool:
    return re.fullmatch(r"\[?[01*]+\]?", text) is not None


def bare(text: str) -> str:
    return text.strip().removeprefix("[").removesuffix("]").strip()


def encode(text: str, width: int) -> int:
    mask = bare(text)
    if stray := re.search(r"[^01*]", mask):
        raise StudyError(f"the mask {quoted(text)} has {quoted(stray[0])}; use only 0, 1 and * (any)")
    if len(mask) != width:
        raise StudyError(
            f"the mask {quoted(text)} needs one place for each parameter: {width}, not {len(mask)}"
        )
    return int(mask.translate(_ONES), 2) | int(mask.translate(_FREE), 2) << 32


def decode(code: int, width: int) -> str:
    bits, free = format(code & LOW, f"0{width}b"), format(code >> 32, f"0{width}b")
    return "".join("*" if star == "1" else bit for bit, star in zip(bits, free, strict=True))


def split(text: str, brackets: bool = False) -> list[str]:
    """The masks in typed text such as `[*1**1] or [1***0]`, with or without their brackets."""
    spaced = text.translate(_SEPARATORS).replace("or", " ").replace("OR", " ").replace("Or", " ")
    return (
        spaced.replace("[ ", "[").replace(" ]", "]").replace("][", "] [")
        if brackets
        else spaced.translate(_BRACKETS)
    ).split()


def join(masks: Iterable[str]) -> str:
    return " or ".join(f"[{mask}]" for mask in masks)


def pack(codes: Sequence[int] | Ints) -> bytes:
    return np.asarray(codes, dtype=np.int64).tobytes()


def unpack(masks: bytes) -> Codes:
    return np.frombuffer(masks, dtype=np.int64)


def parse(texts: Iterable[str], width: int) -> bytes:
    return pack([encode(text, width) for text in texts])


def matching(masks: bytes, settings: Ints) -> Bools:
    """Which of the settings any of the masks matches."""
    codes = unpack(masks)
    full = codes[codes <= LOW]
    found = np.isin(settings, full) if len(full) else np.zeros(len(settings), dtype=bool)
    for code in codes[codes > LOW].tolist():
        found |= settings & ~(code >> 32) == code & LOW
    return found


def members(code: int) -> Codes:
    """Every setting that a mask matches, ascending."""
    settings = np.array([code & LOW])
    free = code >> 32
    while free:
        bit = free & -free
        settings = np.concatenate([settings, settings | bit])
        free ^= bit
    return settings


def cover(settings: Iterable[int], width: int, kept: Sequence[int] = ()) -> list[int]:
    """A short list of masks that match exactly these settings, beside the masks `kept`."""
    wanted, codes = set(settings), list(kept)
    every = np.array(list(wanted), dtype=np.int64)
    left = set(every[~matching(pack(kept), every)].tolist())

    def widened(setting: int, first: int) -> int:
        cube, free = [setting], 0
        for bit in (1 << (first + place) % width for place in range(width)):
            if all(member ^ bit in wanted for member in cube):
                cube += [member ^ bit for member in cube]
                free |= bit
        return setting & ~free | free << 32

    def outside(wide: int) -> list[int]:
        free = wide >> 32
        return [code for code in codes if code >> 32 & ~free or code & LOW & ~free != wide & LOW]

    for setting in sorted(left):
        if setting in left:
            wide = widened(setting, 0)
            if 0 < len(kept) < 20 and wide > LOW:  # after a tick, prefer a mask that swallows earlier ones
                options = [widened(setting, first) for first in range(width)]
                wide = min(options, key=lambda option: (len(outside(option)), -(option >> 32).bit_count()))
                codes = outside(wide)
            left.difference_update(members(wide).tolist())
            codes.append(wide)
    return codes


@lru_cache(maxsize=512)
def spelled(masks: bytes, width: int, condensed: bool = True) -> tuple[str, ...]:
    """Masks as text. A long list of full settings, as a table of pairs gives, is condensed."""
    codes = unpack(masks).tolist()
    if condensed and len(codes) > 4 and max(codes) <= LOW:
        codes = cover(codes, width)
    return tuple(decode(code, width) for code in codes)
