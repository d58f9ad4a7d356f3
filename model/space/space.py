"""A grammar space as an immutable, checked value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import attrgetter

import numpy as np
from frozendict import frozendict

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError, as_spelled, at, unknown
from model.space import conditions, digits, lookup, masks, sentences, wording
from model.space.grammars import Grammars, grammars_of
from model.space.languages import Languages, Table, prepare, shared
from model.space.parameters import Parameter, check_unique
from model.space.sentences import Sentence
from model.work import cached

RANKS = ("first", "second")


@dataclass(frozen=True)
class Space:
    """Grammars and sentences are addressed by position.

    A *setting* is a number that stands for a grammar's values. A *key* is the text by which a study refers
    to a grammar. *Speakers* are a key, or a mask or condition for all who meet it.
    """

    parameters: tuple[Parameter, ...]
    sentences: tuple[Sentence, ...] = field(repr=False)
    listed: tuple[int, ...] | None = field(default=None, repr=False)  # None: every setting, ascending
    names: Mapping[int, str] = frozendict()  # by setting
    exclude: str = ""
    glosses: Mapping[int, str] = frozendict()  # by setting
    rules: str = field(default="", repr=False)  # those that generated the parameters and sentences
    # What renamed parameters and sentences were first called, by which other versions of a study know them.
    first_names: Mapping[str, str] = field(default=frozendict(), compare=False, repr=False)
    first_texts: Mapping[str, str] = field(default=frozendict(), compare=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", frozendict(self.names))
        object.__setattr__(self, "glosses", frozendict(self.glosses))
        grammars = self.grammars
        with at("sentences"):
            limits.require(len(self.sentences), limits.SENTENCES, "sentences")
            _checked_texts(_Same(self.sentences))
        for key, texts in (("names", self.names), ("glosses", self.glosses)):
            for setting in texts:
                if grammars.position(setting) is None:
                    raise StudyError(
                        f"{masks.decode(setting, grammars.counts)[0]} is not in the space", (key,)
                    )
        with at("names"):
            check_unique(list(self.names.values()), "name")
            for setting, name in self.names.items():
                lookup.check_name(name, grammars, setting)

    def __hash__(self) -> int:
        """Not of the sentences themselves, of which there may be a million."""
        return hash((self.grammars, len(self.sentences)))

    # Grammars

    @cached_property
    def grammars(self) -> Grammars:
        return grammars_of(self.parameters, self.exclude, self.listed)

    @property
    def width(self) -> int:
        return len(self.parameters)

    @property
    def size(self) -> int:
        return self.grammars.size

    @property
    def settings(self) -> Ints:
        return self.grammars.settings

    @property
    def values(self) -> Ints:
        """(grammars, parameters): the position of each value among its parameter's."""
        return self.grammars.values

    @cached_property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(parameter.name for parameter in self.parameters)

    @property
    def has_only_names(self) -> bool:
        """Whether the grammars are just the named values of one parameter."""
        return self.width == 1 and not self.grammars.are_switches

    def has_moved_in(self, other: "Space") -> bool:
        """Whether another space has any of its parameters in another place, so that bits would mislead."""
        places = {name: p for p, name in enumerate(other.parameter_names)}
        return any(places.get(name, p) != p for p, name in enumerate(self.parameter_names))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return wording.keys(self.grammars)

    def key(self, grammar: int) -> str:
        return self.keys[grammar]

    def bits(self, grammar: int) -> str:
        """Its values as digits, to be shown."""
        return self.grammars.bits(grammar)

    def name(self, grammar: int) -> str:
        """Blank if it has none."""
        return self.names.get(int(self.settings[grammar]), "")

    def gloss(self, grammar: int) -> str:
        """A few words on it, such as "like English". Blank if it has none."""
        return self.glosses.get(int(self.settings[grammar]), "")

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """For screens and figures: each grammar's name, or else its values in the theory's terms."""
        return wording.labels(self.grammars, self.names)

    def label(self, grammar: int) -> str:
        return self.labels[grammar]

    @cached_property
    def headings(self) -> tuple[str, ...]:
        """For tables: each grammar's name, or else its key in brackets."""
        return wording.headings(self.grammars, self.names)

    def heading(self, grammar: int) -> str:
        return self.headings[grammar]

    def terms(self, grammar: int) -> str:
        """All its values, in words."""
        return wording.terms(self.grammars, grammar)

    def in_words(self, grammar: int) -> str:
        """A condition that it alone meets."""
        return wording.conditions(self.grammars)[grammar]

    def title(self, grammar: int) -> str:
        """Its label, then its gloss or, for a name in a theory of a few parameters, its values."""
        more = self.gloss(grammar)
        if not more and self.name(grammar) and self.width <= 4 and wording.has_terms(self.grammars):
            more = self.terms(grammar)
        label = self.label(grammar)
        return f"{label} · {more}" if more and more != label else label

    @cached_property
    def named(self) -> dict[str, int]:
        """The position of each grammar that has a name."""
        return {name: g for g, name in self.by_position(self.names).items()}

    def by_position(self, texts: Mapping[int, str]) -> dict[int, str]:
        """Names or glosses, by their grammars' positions in place of their settings."""
        found = masks.positions(self.settings, np.array(list(texts), dtype=np.int64))
        return dict(zip(found.tolist(), texts.values(), strict=True))

    def grammar(self, reference: str) -> int:
        """The position of the grammar with this name, key or label, or the only one to meet a condition."""
        return lookup.grammar(self, reference)

    def ranked(self, reference: str) -> int:
        """The position of a grammar that may also be given as the "first" or the "second"."""
        return min(RANKS.index(reference), self.size - 1) if reference in RANKS else self.grammar(reference)

    # Speakers

    def speakers(self, reference: str) -> str:
        """A typed grammar, mask or condition as a study keeps it. Raises StudyError if it is none."""
        return lookup.speakers(self, reference)

    def is_grammar(self, speakers: str) -> bool:
        """Whether they are given as one grammar, rather than by something that grammars may share."""
        return speakers in wording.positions_by_key(self.grammars)

    def matching(self, speakers: str) -> Bools:
        """Which grammars they have."""
        return conditions.holds(self.condition(speakers), self.values)

    def condition(self, speakers: str) -> conditions.Condition:
        """What they have in common, bound to the parameters."""
        if self.grammars.are_switches and digits.looks_like_bits(speakers):
            return conditions.of_row(digits.read(speakers, self.grammars.counts))
        return conditions.read(speakers, self.parameters)

    def with_value(self, parameter: int, value: int) -> str:
        """The speakers in whose grammars one parameter has this value."""
        if self.grammars.are_switches:
            return "*" * parameter + str(value) + "*" * (self.width - parameter - 1)
        term = self.parameters[parameter].term(value)
        return term if self.width == 1 else lookup.apart_from_names(self, term)

    def value_of(self, speakers: str) -> tuple[int, int] | None:
        """The parameter and value that they are given by, if it is only one."""
        match self.condition(speakers):
            case conditions.Is(parameter, value):
                return parameter, value
            case conditions.Not(conditions.Is(parameter, value)) if self.parameters[parameter].count == 2:
                return parameter, 1 - value
        return None

    def describe(self, speakers: str) -> str:
        """A grammar's label, or what the speakers have in common, in words."""
        if self.is_grammar(speakers):
            return self.label(self.grammar(speakers))
        if found := self.value_of(speakers):
            return wording.value_words(self.grammars)[found[0]][found[1]]
        condition = self.condition(speakers)
        return (
            "everyone" if condition == conditions.ALWAYS else conditions.spelled(condition, self.parameters)
        )

    # Sentences

    @cached_property
    def texts(self) -> tuple[str, ...]:
        return _checked_texts(_Same(self.sentences))

    @cached_property
    def tags(self) -> tuple[str, ...]:
        distinct = dict.fromkeys(map(attrgetter("tags"), self.sentences))
        return tuple(dict.fromkeys(chain.from_iterable(distinct)))

    @cached_property
    def formulas(self) -> dict[str, list[int]]:
        """Each formula that is a sentence's weight, with the positions of its sentences."""
        found: dict[str, list[int]] = {}
        for s, sentence in enumerate(self.sentences):
            if type(sentence.weight) is str:
                found.setdefault(sentence.weight, []).append(s)
        return found

    @cached_property
    def sentence_at(self) -> dict[str, int]:
        return _positions(self.texts)

    def sentence(self, text: str) -> int:
        if text not in self.sentence_at and (text := as_spelled(text, self.texts)) not in self.sentence_at:
            raise StudyError(unknown("sentence", text, self.texts[:5000]))
        return self.sentence_at[text]

    @property
    def languages(self) -> Languages:
        """Not kept on the space, so that a long undo history does not hold a matrix for each step."""
        return prepare(self._table)

    @cached_property
    def _table(self) -> Table:
        return shared(Table(self.grammars, tuple(map(attrgetter("masks", "when", "costs"), self.sentences))))

    def parsers(self, sentence: int) -> Bools:
        """Which grammars have a sentence. This needs no prepared matrix."""
        return sentences.parsers(self.grammars, self.sentences[sentence])

    def masks_of(self, sentence: int) -> tuple[str, ...]:
        """Who has a sentence, as masks. A long list of grammars, as a table of pairs gives, is condensed."""
        packed = sentences.as_masks(self.grammars, self.sentences[sentence]).masks
        return tuple(masks.decode(masks.unpack(packed), self.grammars.counts))

    def condition_of(self, sentence: int) -> str:
        """Who has a sentence, in words."""
        return sentences.in_words(self.grammars, self.sentences[sentence])

    def with_condition(self, sentence: Sentence, text: str) -> Sentence:
        """The sentence with other masks, or another condition, as typed."""
        return sentences.with_condition(self.grammars, sentence, text)

    def with_grammars(self, sentence: Sentence, chosen: Bools) -> Sentence:
        """The sentence as exactly these grammars have it."""
        return sentences.with_grammars(self.grammars, sentence, chosen)

    def packed(self, grammars: Sequence[int] | Ints) -> bytes:
        """The masks of a sentence that exactly the grammars at these positions have."""
        return masks.pack(self.settings[np.asarray(grammars, dtype=np.intp)])


@cached(2)
def _positions(texts: tuple[str, ...]) -> dict[str, int]:
    """Shared by spaces that differ only in their weights, of which an undo history may hold many."""
    return {text: s for s, text in enumerate(texts)}


class _Same:
    """Sentences as a key that is quick to compare, since it equals only the very same ones."""

    def __init__(self, sentences: tuple[Sentence, ...]) -> None:
        self.sentences = sentences

    def __hash__(self) -> int:
        return id(self.sentences)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.sentences is self.sentences


@cached(4)  # an edit makes several spaces from the same sentences, and as many again for each scenario
def _checked_texts(same: _Same) -> tuple[str, ...]:
    texts = tuple([sentence.text for sentence in same.sentences])
    check_unique(texts, "sentence")
    return texts
