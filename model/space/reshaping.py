"""Changing a space's parameters, so that its sentences, conditions and names go on meaning the same."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError, at
from model.space import conditions, masks, sentences
from model.space.conditions import ALWAYS, NEVER, Condition, Is
from model.space.digits import ANY
from model.space.grammars import Grammars
from model.space.parameters import Parameter
from model.space.sentences import Sentence
from model.space.space import Space
from model.work import cached

_GONE = -2


class Fate(NamedTuple):
    """What becomes of one parameter. One that is removed keeps just the value whose grammars stay."""

    position: int | None  # None if it is removed
    values: tuple[int | None, ...]  # the new position of each; None if it is removed

    @classmethod
    def kept(cls, position: int, count: int) -> "Fate":
        return cls(position, tuple(range(count)))

    @classmethod
    def removed(cls, count: int, value: int) -> "Fate":
        return cls(None, tuple(0 if own == value else None for own in range(count)))


@dataclass(frozen=True)
class Reshaping:
    old: tuple[Parameter, ...]
    new: tuple[Parameter, ...]
    fates: tuple[Fate, ...]  # of the old

    @classmethod
    def in_place(cls, old: Sequence[Parameter], new: Sequence[Parameter]) -> "Reshaping":
        """Every parameter and value stays where it is. There may be more after them."""
        return cls(tuple(old), tuple(new), tuple(Fate.kept(p, each.count) for p, each in enumerate(old)))

    @classmethod
    def by_names(cls, old: Sequence[Parameter], new: Sequence[Parameter]) -> "Reshaping":
        """Parameters and values go by their names, and one that is retyped in its place is renamed."""
        places = correspondence([each.name for each in old], [each.name for each in new])
        fates = [
            Fate.removed(each.count, 0) if p is None else Fate(p, values_by_name(each, new[p]))
            for each, p in zip(old, places, strict=True)
        ]
        return cls(tuple(old), tuple(new), tuple(fates))

    @property
    def is_in_place(self) -> bool:
        return self.fates == Reshaping.in_place(self.old, self.new).fates

    def rows(self, rows: Ints, unsaid: int) -> tuple[Ints, Bools]:
        """Rows of values in the new terms, and which have no removed value. New parameters get `unsaid`."""
        found = np.full((len(rows), len(self.new)), unsaid)
        stay = np.ones(len(rows), dtype=bool)
        for column, fate in zip(rows.T, self.fates, strict=True):
            table = np.array([_GONE if value is None else value for value in fate.values] + [ANY])
            stay &= table[column] != _GONE
            if fate.position is not None:
                found[:, fate.position] = table[column]
        return found, stay

    def condition(self, condition: Condition) -> Condition:
        def moved(leaf: Is) -> Condition:
            position, values = self.fates[leaf.parameter]
            value = values[leaf.value]
            if value is None:
                return NEVER
            return ALWAYS if position is None else Is(position, value)

        return conditions.mapped(condition, moved)

    def text(self, text: str) -> str:
        """A condition in the new terms: as it was typed, if that still means the same."""
        wanted = self.condition(conditions.read(text, self.old))
        with suppress(StudyError):
            if conditions.read(text, self.new) == wanted:
                return text
        return conditions.spelled(wanted, self.new)

    def grammar(self, row: Ints, grammars: Grammars) -> int | None:
        """The new grammar that an old one's speakers have, if any. A removed parameter is passed over."""
        found = self.rows(row[None], 0)[0]
        if (found == _GONE).any():
            return None
        position = int(grammars.positions(grammars.settled(found))[0])
        return None if position < 0 else position

    def keeps(self, row: Ints, grammars: Grammars) -> bool:
        """Whether an old grammar goes on as itself, rather than joining a twin."""
        found, stay = self.rows(row[None], 0)
        return bool(stay[0] and grammars.positions(found)[0] >= 0)


def correspondence(old: Sequence[str], new: Sequence[str]) -> tuple[int | None, ...]:
    """The new position of each old name. One that has gone is renamed if a new name has just its place."""
    at_name = {name: k for k, name in enumerate(new)}
    come = set(range(len(new))) - {at_name.get(name) for name in old}
    at_name |= {name: k for k, name in enumerate(old) if name not in at_name and k in come}
    return tuple(map(at_name.get, old))


def values_by_name(old: Parameter, new: Parameter) -> tuple[int | None, ...]:
    """The new position of each old value. A switch's two are the first two."""
    return correspondence(*([each.short(v) for v in range(each.count)] for each in (old, new)))


def with_conditions_followed(reshaping: Reshaping) -> Reshaping:
    """Given new parameters whose `only_if` is still in the old terms."""

    def followed(parameter: Parameter) -> Parameter:
        if not parameter.only_if:
            return parameter
        text = reshaping.text(parameter.only_if)
        # One that can no longer apply stays, at its first value, so that the space is as it was.
        return replace(parameter, only_if="" if conditions.read(text, reshaping.new) == ALWAYS else text)

    return replace(reshaping, new=tuple(map(followed, reshaping.new)))


def reshaped(space: Space, reshaping: Reshaping, exclude: str | None = None) -> Space:
    """The space on other parameters. Its own `exclude` is followed, unless another is given."""
    Grammars(reshaping.new, listed=(0,))  # checks them
    if exclude is None:
        exclude = space.exclude and reshaping.text(space.exclude)
        if exclude and conditions.read(exclude, reshaping.new) == NEVER:
            exclude = ""
    bare = Space(reshaping.new, (), listed_after(space, reshaping, exclude), exclude=exclude)
    return replace(
        space,
        parameters=bare.parameters,
        listed=bare.listed,
        exclude=exclude,
        sentences=_sentences(space, reshaping),
        names=carried(space.names, reshaping, bare.grammars),
        glosses=carried(space.glosses, reshaping, bare.grammars),
    )


def listed_after(space: Space, reshaping: Reshaping, exclude: str) -> tuple[int, ...] | None:
    """A space that lists its grammars gains one for each new value, and loses those that are ruled out."""
    if space.listed is None:
        return None
    rules = Grammars(reshaping.new, listed=(0,))
    rows, stay = reshaping.rows(space.values, 0)
    rows = rows[stay]
    had = {fate.position: fate.values for fate in reshaping.fates}
    for p, parameter in enumerate(reshaping.new):
        if p not in had:
            rows = rows.repeat(parameter.count, axis=0)
            rows[:, p] = np.arange(len(rows)) % parameter.count
        elif added := [value for value in range(parameter.count) if value not in had[p]]:
            stems = np.array(list(dict.fromkeys(map(tuple, np.delete(rows, p, axis=1).tolist()))), dtype=int)
            rows = np.vstack([rows, *(np.insert(stems, p, value, axis=1) for value in added)])
        with at("grammars"):
            limits.require(len(rows), 2 * limits.GRAMMARS, "grammars")
    rows = rules.settled(rows)
    if exclude:
        with at("exclude"):
            rows = rows[~conditions.holds(conditions.read(exclude, reshaping.new), rows)]
    return tuple(dict.fromkeys(masks.codes_of(rows, rules.counts).tolist()))


def carried(texts: Mapping[int, str], reshaping: Reshaping, grammars: Grammars) -> dict[int, str]:
    """Names or glosses, by the new settings. A grammar that joins a twin lends it one that it lacks."""
    rows, stay = reshaping.rows(masks.rows_of(list(texts), [each.count for each in reshaping.old]), 0)
    rows, kept = rows[stay], [text for text, stays in zip(texts.values(), stay, strict=True) if stays]
    found: dict[int, str] = {}
    placed: set[int] = set()
    for candidates in (rows, grammars.settled(rows)):
        for k, g in enumerate(grammars.positions(candidates).tolist()):
            if g >= 0 and k not in placed and int(grammars.settings[g]) not in found:
                found[int(grammars.settings[g])] = kept[k]
                placed.add(k)
    return found


@cached(2)  # a study's scenarios mostly share its space
def _sentences(space: Space, reshaping: Reshaping) -> tuple[Sentence, ...]:
    distinct = dict.fromkeys(sentence.masks for sentence in space.sentences)
    codes = np.unique(masks.unpack(b"".join(distinct)))
    rows, stay = reshaping.rows(masks.rows_of(codes, space.grammars.counts), ANY)
    new_codes = masks.codes_of(np.where(stay[:, None], rows, 0), [each.count for each in reshaping.new])

    @cache
    def of_masks(packed: bytes, costs: tuple[float, ...]) -> Sentence:
        own = np.searchsorted(codes, masks.unpack(packed))
        kept = [cost for cost, stays in zip(costs, stay[own], strict=False) if stays]
        return Sentence("", masks.pack(new_codes[own[stay[own]]])).with_costs(kept)

    @cache
    def of_words(when: str, costs: tuple[float, ...]) -> Sentence:
        if not costs:
            return Sentence("", when=reshaping.text(when))
        parts = map(reshaping.condition, sentences.bound_alternatives(space.grammars, when))
        priced = [
            (conditions.spelled(each, reshaping.new), cost)
            for part, cost in zip(parts, costs, strict=True)
            for each in conditions.alternatives(part)
        ]
        new = Sentence("", when=" or ".join(text for text, _ in priced))
        return new.with_costs([cost for _, cost in priced])

    found = []
    for text, packed, example, tags, weight, costs, when in space.sentences:
        new = of_words(when, costs) if when else of_masks(packed, costs)
        found.append(Sentence(text, new.masks, example, tags, weight, new.costs, new.when))
    return tuple(found)
