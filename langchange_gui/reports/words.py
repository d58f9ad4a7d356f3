"""Populations and settings in a few words."""

from collections.abc import Iterator

import numpy as np

from langchange_gui.charts.marks import percent
from model.arrays import Floats
from model.settings import Section
from model.space import Space
from model.study import Study


def mix_in_words(space: Space, shares: Floats, most: int = 3) -> str:
    if space.size > most and np.ptp(shares) < 1e-12:
        return "all grammars equally"
    leading = [
        g for g in np.argsort(-shares, kind="stable")[:most].tolist() if shares[g] >= shares.max() / 100
    ]
    words = ", ".join(f"{percent(shares[g])} {space.label(g)}" for g in leading)
    return words + (" and others" if shares[leading].sum() < 0.99 else "")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def value_in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def differences(study: Study, other: Study) -> str:
    """How a study differs from another, in the study's own values."""
    found = list(_differences(study.part(), other.part()))
    return ", ".join(found[:3]) + (", …" if len(found) > 3 else "")


def _differences(section: Section, other: Section, prefix: str = "") -> Iterator[str]:
    for name in type(section).model_fields:
        own, theirs = getattr(section, name), getattr(other, name, None)
        words = prefix + name.replace("_", " ")
        if own == theirs or name == "link":
            continue
        if isinstance(own, Space):
            yield "another table"
        elif isinstance(own, Section) and isinstance(theirs, Section):
            yield from _differences(own, theirs, "" if isinstance(section, Study) else f"{words} ")
        elif isinstance(own, bool | int | float | str):
            yield f"{words}: {value_in_words(own)}"
        else:
            yield f"other {words}"


def generations_in_words(count: float) -> str:
    if count < 1:
        return "less than a generation"
    return f"{count:.1f} generations" if count < 10 else f"{float(f'{count:.3g}'):,.0f} generations"
