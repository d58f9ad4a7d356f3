"""Masks as text, such as `*1**1`: for each parameter the number of its value, from 0, or * for any.

A parameter with more than ten values takes as many digits as its last value has.
"""

import re
from collections.abc import Iterable, Sequence

from model.errors import StudyError, quoted

ANY = -1
_SEPARATORS = str.maketrans(",;|'", "    ")
_BRACKETS = str.maketrans("[]", "  ")


def looks_like_mask(text: str) -> bool:
    return re.fullmatch(r"\[?[0-9*]+\]?", text) is not None


def looks_like_bits(text: str) -> bool:
    """Whether it could be a mask over two-valued parameters."""
    return re.fullmatch(r"\[?[01*]+\]?", text) is not None


def bare(text: str) -> str:
    return text.strip().removeprefix("[").removesuffix("]").strip()


def _places(count: int) -> int:
    return len(str(count - 1))


def read(text: str, counts: Sequence[int]) -> tuple[int, ...]:
    """The value, or ANY, that a mask gives each parameter. `counts` are the parameters' numbers of values."""
    mask, most = bare(text), min(max(counts), 10) - 1
    if stray := re.search(f"[^0-{most}*]", mask):
        allowed = "0, 1" if most == 1 else f"0 to {most}"
        raise StudyError(f"the mask {quoted(text)} has {quoted(stray[0])}; use only {allowed} and * (any)")
    length = sum(map(_places, counts))
    if len(mask) != length:
        raise StudyError(
            f"the mask {quoted(text)} needs one place for each parameter: {length}, not {len(mask)}"
        )
    row = []
    for p, count in enumerate(counts):
        own, mask = mask[: _places(count)], mask[_places(count) :]
        if not own.strip("*"):
            row.append(ANY)
        elif own.isdecimal() and int(own) < count:
            row.append(int(own))
        else:
            cause = (
                f"the mask {quoted(text)} has {own} for parameter {p + 1}, whose values are 0 to {count - 1}"
            )
            raise StudyError(cause)
    return tuple(row)


def spelled(row: Iterable[int], counts: Sequence[int]) -> str:
    """The mask for a row of values."""
    return "".join(
        "*" * _places(count) if value == ANY else str(value).zfill(_places(count))
        for value, count in zip(row, counts, strict=True)
    )


def split(text: str, brackets: bool = False) -> list[str]:
    """The masks in typed text such as `[*1**1] or [1***0]`, with or without their brackets."""
    spaced = text.translate(_SEPARATORS).replace("or", " ").replace("OR", " ").replace("Or", " ")
    if brackets:
        return spaced.replace("[ ", "[").replace(" ]", "]").replace("][", "] [").split()
    return spaced.translate(_BRACKETS).split()


def join(masks: Iterable[str]) -> str:
    return " or ".join(f"[{mask}]" for mask in masks)
