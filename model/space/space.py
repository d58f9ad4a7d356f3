"""A grammar space as an immutable, checked value."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from frozendict import frozendict

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError, as_spelled, at, quoted, unknown
from model.space import colag, masks
from model.space.languages import Languages, MaskTable, prepare

RANKS = ("first", "second")


class Sentence(NamedTuple):
    text: str
    masks: bytes = b""  # packed, see model.space.masks
    example: str = ""
    tags: tuple[str, ...] = ()
    weight: float = 1.0
    costs: tuple[float, ...] = ()  # of the derivation under each mask; none means all 0

    def with_costs(self, costs: Sequence[float]) -> "Sentence":
        if costs and len(costs) != len(self.masks) // 8:
            raise StudyError(f"needs one cost for each mask: {len(self.masks) // 8}, not {len(costs)}")
        return self._replace(costs=tuple(costs) if any(costs) else ())

    def with_masks(self, packed: bytes) -> "Sentence":
        """Other masks. One that stays keeps its cost, one that is retyped takes over its place's, and a
        new one costs 0.
        """
        old, new = masks.unpack(self.masks).tolist(), masks.unpack(packed).tolist()
        known = dict(zip(old, self.costs, strict=False))
        places = self.costs if len(old) == len(new) else [0.0] * len(new)
        costs = [known.get(code, place) for code, place in zip(new, places, strict=False)]
        return self._replace(masks=packed).with_costs(costs)


@dataclass(frozen=True)
class Space:
    """Grammars and sentences are addressed by position; a *setting* is a grammar's bits as a number."""

    parameters: tuple[str, ...]
    sentences: tuple[Sentence, ...] = field(repr=False)
    listed: tuple[int, ...] | None = field(default=None, repr=False)  # None: every setting, ascending
    names: Mapping[int, str] = frozendict()  # by setting
    # What renamed parameters and sentences were first called, by which earlier runs know them.
    first_names: Mapping[str, str] = field(default=frozendict(), compare=False, repr=False)
    first_texts: Mapping[str, str] = field(default=frozendict(), compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", frozendict(self.names))
        with at("parameters"):
            check_parameters(self.parameters, complete=self.listed is None)
        with at("sentences"):
            limits.require(len(self.sentences), limits.SENTENCES, "sentences")
            _check_unique(self.texts, "sentence")
        if self.listed is not None:
            with at("grammars"):
                if not self.listed:
                    raise StudyError("a space needs at least one grammar")
                limits.require(len(self.listed), limits.GRAMMARS, "grammars")
                if len(set(self.listed)) < len(self.listed):
                    _check_unique([self.bits(g) for g in range(self.size)], "grammar")
        with at("names"):
            _check_unique(list(self.names.values()), "name")
            for setting, name in self.names.items():
                check_name(name)
                if self.position(setting) is None:
                    raise StudyError(f"{masks.decode(setting, self.width)} is not in the space")

    def __hash__(self) -> int:
        """Not of the sentences themselves, of which there may be a million."""
        return hash((self.parameters, len(self.sentences)))

    @property
    def width(self) -> int:
        return len(self.parameters)

    @property
    def size(self) -> int:
        return 1 << self.width if self.listed is None else len(self.listed)

    @cached_property
    def settings(self) -> Ints:
        return np.arange(self.size) if self.listed is None else np.array(self.listed)

    @cached_property
    def texts(self) -> tuple[str, ...]:
        return tuple([sentence.text for sentence in self.sentences])

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys(chain.from_iterable(dict.fromkeys(map(attrgetter("tags"), self.sentences))))
        )

    @property
    def languages(self) -> Languages:
        """Not kept on the space, so that a long undo history does not hold a matrix for each step."""
        return prepare(self._masks)

    @cached_property
    def _masks(self) -> MaskTable:
        return MaskTable(self.width, self.listed, tuple([sentence.masks for sentence in self.sentences]))

    def bits(self, grammar: int) -> str:
        return format(self.settings[grammar], f"0{self.width}b")

    @cached_property
    def listed_bits(self) -> tuple[str, ...] | None:
        return None if self.listed is None else tuple(map(self.bits, range(self.size)))

    def label(self, grammar: int) -> str:
        """The name, or else the bits in brackets, which a spreadsheet keeps as text."""
        return self.names.get(int(self.settings[grammar])) or f"[{self.bits(grammar)}]"

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.label(g) for g in range(self.size))

    def position(self, setting: int) -> int | None:
        if self.listed is None:
            return setting if setting < self.size else None
        return self._listed_at.get(setting)

    @cached_property
    def _listed_at(self) -> dict[int, int]:
        return {setting: g for g, setting in enumerate(self.listed or ())}

    @cached_property
    def _named(self) -> dict[str, int]:
        return {name: setting for setting, name in self.names.items()}

    def is_colag_id(self, reference: str) -> bool:
        """Only in a space that is known as CoLAG, by its parameters or by one of its languages."""
        if self.width != len(colag.PARAMETERS) or not reference.isdecimal() or len(reference) > 4:
            return False
        return self.parameters == colag.PARAMETERS or bool(self.names.items() & colag.LANGUAGES.items())

    def ranked(self, reference: str) -> int:
        """The position of a grammar that may also be given as the "first" or the "second"."""
        return min(RANKS.index(reference), self.size - 1) if reference in RANKS else self.grammar(reference)

    def grammar(self, reference: str) -> int:
        """The position of the grammar with this name or these bits."""
        setting = self._named.get(
            reference if reference in self._named else as_spelled(reference, self._named)
        )
        if setting is None and self.is_colag_id(reference):
            setting = int(reference)
        if setting is None:
            bits = masks.bare(reference)
            if not bits or bits.strip("01"):
                raise StudyError(unknown("grammar", reference, self._named))
            if len(bits) != self.width:
                raise StudyError(f"{bits} needs one digit for each parameter: {self.width}, not {len(bits)}")
            setting = int(bits, 2)
        position = self.position(setting)
        if position is None:
            raise StudyError(f"{reference} is not one of this space's grammars")
        return position

    @cached_property
    def sentence_at(self) -> dict[str, int]:
        return {text: s for s, text in enumerate(self.texts)}

    def sentence(self, text: str) -> int:
        if text not in self.sentence_at and (text := as_spelled(text, self.texts)) not in self.sentence_at:
            raise StudyError(unknown("sentence", text, self.texts[:5000]))
        return self.sentence_at[text]

    def masks_of(self, sentence: int) -> tuple[str, ...]:
        own = self.sentences[sentence]
        return masks.spelled(own.masks, self.width, condensed=not own.costs)

    def parsers(self, sentence: int) -> Bools:
        """Which grammars have a sentence. This needs no prepared matrix."""
        return masks.matching(self.sentences[sentence].masks, self.settings)

    @property
    def values(self) -> Ints:
        """(grammars, parameters): each grammar's value of each parameter."""
        return np.asarray(self.settings[:, None] >> np.arange(self.width)[::-1] & 1)

    def with_value(self, parameter: int, value: int) -> str:
        """The mask of the grammars in which one parameter has this value."""
        return "*" * parameter + str(value) + "*" * (self.width - parameter - 1)

    def matching(self, mask: str) -> Bools:
        return masks.matching(masks.parse([mask], self.width), self.settings)


def check_parameters(parameters: Sequence[str], complete: bool) -> None:
    if not parameters:
        raise StudyError("a space needs at least one parameter")
    limits.require(len(parameters), limits.PARAMETERS, "parameters")
    if complete:
        advice = "use at most 16 parameters, or list the grammars that exist"
        limits.require(2 ** len(parameters), limits.GRAMMARS, "grammars", advice)
    _check_unique(parameters, "parameter")


def check_name(name: str) -> None:
    if masks.looks_like_mask(name.strip()):
        raise StudyError(f"the name {quoted(name)} looks like a setting of the parameters")


def _check_unique(texts: Sequence[str], what: str) -> None:
    if not all(map(str.strip, texts)):
        raise StudyError(f"a {what} cannot be blank")
    if len(set(texts)) < len(texts):
        raise StudyError(f"the {what} {quoted(Counter(texts).most_common(1)[0][0])} occurs more than once")
