"""Grammars in their theory's terms."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from model.arrays import Bools
from model.space import masks
from model.space.grammars import Grammars
from model.work import cached

if TYPE_CHECKING:
    from model.space.space import Space

_SPELLED_OUT = 8  # parameters, up to which a file gives a grammar in words
_SHORT = 34  # characters in a label that gives every value
_NEAR = 2  # differences from a named grammar, by which another can be called
_LANDMARKS = 64  # named grammars that are tried for that


@cached(4)
def keys(grammars: Grammars) -> tuple[str, ...]:
    """For each grammar, the text by which a study refers to it: its bits, or else its condition."""
    if grammars.are_switches:
        return tuple(format(setting, f"0{len(grammars.counts)}b") for setting in grammars.settings.tolist())
    return conditions(grammars)


@cached(4)
def positions_by_key(grammars: Grammars) -> dict[str, int]:
    return {key: g for g, key in enumerate(keys(grammars))}


@cached(2)
def conditions(grammars: Grammars) -> tuple[str, ...]:
    """For each grammar, the condition that gives every parameter its value."""
    return _conjunctions(grammars, np.ones_like(grammars.applies))


def _conjunctions(grammars: Grammars, shown: Bools) -> tuple[str, ...]:
    return _joined(grammars, lambda p, value: grammars.parameters[p].term(value), " and ", shown)


def as_saved(space: "Space") -> tuple[str, ...]:
    """For each grammar, how a study file gives it: in words, unless the theory itself is in bits."""
    is_worded = space.rules or space.grammars.is_constrained or any(each.when for each in space.sentences)
    if not is_worded or space.width > _SPELLED_OUT:
        return space.keys
    spellings = zip(conditions(space.grammars), space.keys, strict=True)
    return tuple(key if words in space.named else words for words, key in spellings)


@cached(4)
def value_words(grammars: Grammars) -> tuple[tuple[str, ...], ...]:
    """By parameter and value, its short form. One that could be another parameter's says whose it is."""
    uses = Counter(value for each in grammars.parameters for value in each.values)

    def word(p: int, value: int) -> str:
        parameter = grammars.parameters[p]
        short = parameter.short(value)
        is_unclear = uses[short] > 1 or (len(grammars.counts) > 1 and not any(map(str.isalpha, short)))
        return f"{parameter.name}={short}" if is_unclear and not parameter.is_switch else short

    return tuple(tuple(word(p, value) for value in range(count)) for p, count in enumerate(grammars.counts))


def terms(grammars: Grammars, grammar: int) -> str:
    """The values of all the parameters that apply to a grammar."""
    own = zip(value_words(grammars), grammars.values[grammar], grammars.applies[grammar], strict=True)
    return " ".join(words[value] for words, value, applies in own if applies)


def has_terms(grammars: Grammars) -> bool:
    """False while the parameters have only the numbers that they were made with."""
    return not all(
        each.is_switch and re.fullmatch(r"parameter \d+", each.name) for each in grammars.parameters
    )


@cached(4)
def headings(grammars: Grammars, names: Mapping[int, str]) -> tuple[str, ...]:
    """For tables: a name, or else its bits or values in brackets, which a spreadsheet keeps as text."""
    if len(grammars.counts) == 1 and not grammars.are_switches:
        usual = [grammars.parameters[0].values[value] for value in grammars.values[:, 0].tolist()]
    elif grammars.are_switches:
        usual = [f"[{key}]" for key in keys(grammars)]
    else:
        usual = [f"[{words}]" for words in _conjunctions(grammars, grammars.applies)]
    return _named(usual, grammars, names)


@cached(4)
def labels(grammars: Grammars, names: Mapping[int, str]) -> tuple[str, ...]:
    """For screens and figures: a name, or else the shortest way of saying the grammar's values."""
    if not has_terms(grammars):
        return headings(grammars, names)
    words = value_words(grammars)
    if len(words) <= 2 or sum(1 + max(map(len, each)) for each in words) <= _SHORT:
        usual: Sequence[str] = _joined(grammars, lambda p, value: words[p][value], " ", grammars.applies)
    else:
        usual = _abridged(grammars, names)
    return _named(usual, grammars, names)


def _abridged(grammars: Grammars, names: Mapping[int, str]) -> list[str]:
    """By how each differs from a named grammar nearby, or else without the switches that are off."""
    words, values = value_words(grammars), grammars.values
    is_switch = np.array([each.is_switch for each in grammars.parameters])
    shown = grammars.applies & ((values > 0) | ~is_switch)
    found = list(_joined(grammars, lambda p, value: words[p][value], " ", shown))
    for g in np.flatnonzero((shown != grammars.applies).any(axis=1) | is_switch.all()).tolist():
        found[g] = f"{found[g]} only" if found[g] else "all off"  # or it would pass for a condition
    nearest = np.full(grammars.size, _NEAR + 1)
    for setting, name in list(names.items())[:_LANDMARKS]:
        differs = grammars.applies & (values != masks.rows_of(setting, grammars.counts))
        distances = differs.sum(axis=1)
        for g in np.flatnonzero(distances < nearest).tolist():
            found[g] = " ".join([name, *(words[p][values[g, p]] for p in np.flatnonzero(differs[g]))])
        nearest = np.minimum(nearest, distances)
    return found


def _joined(
    grammars: Grammars, word: Callable[[int, int], str], between: str, shown: Bools
) -> tuple[str, ...]:
    texts = np.full(grammars.size, "", dtype=object)
    for p, count in enumerate(grammars.counts):
        options = np.array([between + word(p, value) for value in range(count)], dtype=object)
        texts[shown[:, p]] += options[grammars.values[shown[:, p], p]]
    return tuple(text[len(between) :] for text in texts)


def _named(usual: Sequence[str], grammars: Grammars, names: Mapping[int, str]) -> tuple[str, ...]:
    """Names take the place of the usual texts, and any text that two grammars would share gives way."""
    settings = grammars.settings.tolist()
    texts = [names.get(setting, text) for setting, text in zip(settings, usual, strict=True)]
    uses = Counter(texts)
    return tuple(
        text if uses[text] == 1 or settings[g] in names else f"[{keys(grammars)[g]}]"
        for g, text in enumerate(texts)
    )
