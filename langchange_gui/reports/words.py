"""Populations and settings in a few words."""

from collections.abc import Iterator, Sequence

import numpy as np

from langchange_gui.charts.marks import percent
from model.arrays import Floats
from model.settings import Section
from model.space import Space, wording
from model.study import Study


def leaders(shares: Floats, most: int = 3) -> list[int]:
    """The grammars with the largest shares, less any that has under a hundredth of the first's."""
    return [g for g in np.argsort(-shares, kind="stable")[:most].tolist() if shares[g] >= shares.max() / 100]


def mix_in_words(space: Space, shares: Floats, most: int = 3, names: Sequence[str] = ()) -> str:
    """The leading grammars and their shares. For a table, give the space's headings as `names`."""
    if space.size > most and np.ptp(shares) < 1e-12:
        return "all grammars equally"
    leading = leaders(shares, most)
    words = ", ".join(f"{percent(shares[g])} {(names or space.labels)[g]}" for g in leading)
    return words + (" and others" if shares[leading].sum() < 0.99 else "")


def titles(space: Space) -> list[str]:
    """Every grammar's title, quickly: only those with a name or a gloss have more than their label."""
    found = list(space.labels)
    for g in space.by_position({**space.names, **space.glosses}):
        found[g] = space.title(g)
    return found


def value_title(space: Space, parameter: int, value: int) -> str:
    """One value of a parameter, with its gloss: "+V2 · the verb comes second"."""
    own = space.parameters[parameter]
    short = value_label(space, parameter, value)
    if own.only_if and not value:
        short += " (or does not apply)"
    gloss = own.gloss_of(value) or (own.gloss if own.is_switch and value else "")
    return f"{short} · {gloss}" if gloss else short


def value_label(space: Space, parameter: int, value: int) -> str:
    return wording.value_words(space.grammars)[parameter][value]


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
