"""What children hear: the speakers' sentences, then contact, then noise."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from scipy.sparse import csr_array

from model.arrays import Floats, Ints, normalised
from model.errors import StudyError, at
from model.settings import SHARE, Caution, Mix, Section, Weight, shares_of
from model.settings.traits import Displaces, Entries, Flag, GrammarName, Overridden, SentenceText, TagName
from model.space import Languages, Space, formulas
from model.speech import Classes, Speech, classes_of, stacked
from model.work import cached

Weights = Mapping[str, Mapping[str, formulas.Weight]]  # by grammar, then by sentence
_FEW = 16  # grammars whose speech is spelled out afresh, rather than everybody's once


def _by_both_values(study: Any, keys: tuple[str, ...]) -> str | None:
    overlap = study.input.overlap
    return "Set by a and b." if overlap and None not in (overlap.a, overlap.b) else None


def _weight_under_overlap(study: Any, keys: tuple[str, ...]) -> str | None:
    space = study.space
    return fixed_by_overlap(study, [space.sentence(keys[-1])], space.grammar(keys[-2]))


def _tag_under_overlap(study: Any, keys: tuple[str, ...]) -> str | None:
    if study.input.overlap is None:
        return None
    tagged = [s for s, sentence in enumerate(study.space.sentences) if keys[-1] in sentence.tags]
    return fixed_by_overlap(study, tagged)


class Overlap(Section):
    grammars: Annotated[tuple[GrammarName, ...], Flag.PAIR] = Field(min_length=1, title="Pair of grammars")
    share: Annotated[float, SHARE, Displaces(("a", "b")), Overridden(_by_both_values, hidden=True)] = Field(
        0.5,
        title="Speech in common",
        description="p: how much of what each of the two says is sentences that both have.",
    )
    a: Annotated[float, SHARE] | None = Field(
        None, title="a: shared speech, first grammar", description="a: the first grammar's own value of p."
    )
    b: Annotated[float, SHARE] | None = Field(
        None, title="b: shared speech, second grammar", description="b: the second grammar's own value of p."
    )

    @property
    def shares(self) -> tuple[float, float]:
        return (self.share if self.a is None else self.a, self.share if self.b is None else self.b)


def _without_outsiders(study: Any, keys: tuple[str, ...]) -> str | None:
    return None if study.input.contact.share else "Nothing is heard from outsiders."


class Contact(Section):
    share: Annotated[float, SHARE] = Field(
        0.0,
        title="Heard from outsiders",
        description="Contact q: how much of what children hear, in every generation, comes from outsiders.",
    )
    mix: Annotated[Mix, Entries("Outsiders with {0}"), Overridden(_without_outsiders)] = Field(
        None, title="Outsiders speak", description="The outsiders' grammars, which never change."
    )


_OwnWeights = Annotated[
    Mapping[SentenceText, Weight], Entries("Weight of “{1}” in {0}", 1.0), Overridden(_weight_under_overlap)
]


class Input(Section):
    weights: Annotated[Mapping[GrammarName, _OwnWeights], Entries("The weights in {0}")] = Field(
        default_factory=dict, title="Grammars' own weights"
    )
    tags: Annotated[
        Mapping[TagName, Weight], Entries("Weight of the tag {0}", 1.0), Overridden(_tag_under_overlap)
    ] = Field(default_factory=dict, title="Weights of tags")
    overlap: Overlap | None = Field(None, title="Overlap")
    contact: Contact = Field(Contact(), title="Contact")
    noise: Annotated[float, SHARE] = Field(
        0.0,
        title="Noise",
        description="e: how much of what children hear is drawn at random from the whole table of sentences.",
    )

    def cautions(self, space: Space) -> list[Caution]:
        for bits, own in self.weights.items():
            grammar = space.grammar(bits)
            language = set(space.languages.of(grammar).tolist())
            for text in own:
                if space.sentence(text) not in language:
                    label = space.label(grammar)
                    return [Caution(f"{label} does not have “{text}”, so its weight for it has no effect.")]
        return []


def fixed_by_overlap(study: Any, sentences: Sequence[int], grammar: int | None = None) -> str | None:
    """Says so if Overlap undoes any multiplier on these sentences, in one grammar or else in all.

    Overlap fixes the share of a grammar's common sentences and of its own, so only differences within
    each part count.
    """
    space, given = study.space, study.input
    if given.overlap is None:
        return None
    languages, pair = space.languages, [space.grammar(bits) for bits in given.overlap.grammars]
    speakers = (
        {grammar}
        if grammar is not None
        else set(languages.by_class[languages.classes[sentences]].indices.tolist())
    )
    if not speakers or not speakers <= set(pair):
        return None
    for g in speakers:
        own = languages.of(g)
        shared, weighted = np.isin(own, languages.of(sum(pair) - g)), np.isin(own, sentences)
        if any(weighted[part].any() and not weighted[part].all() for part in (shared, ~shared)):
            return None
    # A weight of 0 silences its part, which Overlap does not undo.
    said = study.sources().speech_of(sorted(speakers))[:, sentences]
    return "Set by Overlap." if said.sum() or 0 in given.overlap.shares or 1 in given.overlap.shares else None


class Silence(StudyError):
    """Nobody in some population says anything."""


@dataclass(frozen=True, eq=False)
class Sources:
    """Whatever a child hears is a mixture of these: each grammar's speech, and last pure noise.

    Exact learners hear it by class. Speech by sentence is worked out only when somebody asks for it.
    Pooled sources serve a batch whose rows have different inputs. Then there may be several tables
    of speech, one after another, and the last four fields have a row for each population.
    """

    languages: Languages
    tables: tuple[Speech, ...]
    table: Ints  # which of them is spoken
    speaking: Floats  # 1 for each grammar that says anything, else 0
    own: Floats  # the share of the input that comes from the population itself
    outside: Floats  # the shares that come from outsiders, by grammar, and from noise

    @property
    def count(self) -> int:
        return len(self.tables) * self.languages.grammars.size + 1

    @cached_property
    def classes(self) -> Classes:
        return classes_of(self.languages)

    @cached_property
    def speech(self) -> csr_array:
        """(sources but noise, sentences)"""
        return stacked(self.languages, [table.by_sentence for table in self.tables])

    @cached_property
    def speech_by_class(self) -> csr_array:
        """(sources but noise, classes)"""
        return stacked(self.classes.languages, [table.by_class for table in self.tables])

    def speech_of(self, grammars: Sequence[int]) -> csr_array:
        """Those rows of `speech`, without the cost of the others. Not for pooled sources."""
        (table,) = self.tables
        return table.of(np.array(grammars, dtype=int))

    def speakers(self, shares: Floats) -> Floats:
        """Populations (k, grammars) as shares of those who speak."""
        voices = shares * self.speaking
        totals: Floats = np.einsum("ki->k", voices)
        if not totals.all():
            raise Silence("every speaker is silent (has no sentence with a weight above zero)")
        return voices / totals[:, None]

    def mix(self, speakers: Floats) -> Floats:
        """How much of the input comes from each source: (k, grammars) -> (k, sources)."""
        mix = np.zeros((len(speakers), speakers.shape[1] + 1))
        np.multiply(speakers, self.own, out=mix[:, :-1])
        mix += self.outside
        if len(self.tables) == 1:
            return mix
        spread = np.zeros((len(mix), len(self.tables), speakers.shape[1]))
        spread[np.arange(len(mix)), self.table] = mix[:, :-1]
        return np.column_stack([spread.reshape(len(mix), -1), mix[:, -1]])

    def heard(self, mix: Floats) -> Floats:
        """The sentence distribution of each mix of sources: (k, sentences).

        Seeded simulations depend on its last digits. For showing and measuring, `frequencies` is quicker.
        """
        heard_from = np.flatnonzero(mix[:, :-1].any(axis=0))
        is_merged = self.classes.languages is not self.languages
        if is_merged and len(heard_from) <= _FEW and len(self.tables) == 1:
            said = mix[:, heard_from] @ self.speech_of(heard_from.tolist())
        else:
            said = mix[:, :-1] @ self.speech
        return np.asarray(said + self._noise(mix))

    def frequencies(self, mix: Floats) -> Floats:
        """The same as `heard`, to rounding, worked out by class. Not for pooled sources."""
        return self.said(mix[:, :-1]) + self._noise(mix)

    def said(self, speakers: Floats) -> Floats:
        """The same with no contact or noise: (k, grammars) -> (k, sentences)."""
        (table,) = self.tables
        return table.said(speakers)

    def _noise(self, mix: Floats) -> Floats:
        return mix[:, -1:] / max(len(self.classes.of), 1)

    def heard_by_class(self, mix: Floats) -> Floats:
        """The chance of each class of sentences, in each mix of sources: (k, classes)."""
        return np.asarray(mix[:, :-1] @ self.speech_by_class + mix[:, -1:] * self.classes.shares)

    def each_by_class(self) -> Floats:
        """The chance of each class of sentences, from each source alone: (sources, classes)."""
        return np.vstack([self.speech_by_class.toarray(), self.classes.shares])


def sources(space: Space, given: Input, rates: Mapping[str, float]) -> Sources:
    """What there is to hear in a space, under these settings and at these values of the named rates."""
    table = _speech(space, given.weights, given.tags, given.overlap, rates)
    speaking = table.speaking
    outside = np.zeros(space.size + 1)
    outside[-1] = given.noise
    if contact := (1 - given.noise) * given.contact.share:
        outsiders = shares_of(given.contact.mix, space) * speaking
        if not outsiders.any():
            raise StudyError("every outsider is silent", ("input", "contact", "mix"))
        outside[:-1] = contact * normalised(outsiders)
    own = np.array([(1 - given.noise) * (1 - given.contact.share)])
    return Sources(space.languages, (table,), np.zeros(1, int), speaking, own, outside)


def pooled(rows: Sequence[Sources]) -> Sources:
    """The sources of several inputs on the same languages, for a batch with a row for each."""
    tables = {row.tables[0].by_sentence.tobytes(): row.tables[0] for row in rows}
    numbers = {key: k for k, key in enumerate(tables)}
    return Sources(
        rows[0].languages,
        tuple(tables.values()),
        np.array([numbers[row.tables[0].by_sentence.tobytes()] for row in rows]),
        *(np.array([getattr(row, name) for row in rows]) for name in ("speaking", "own", "outside")),
    )


def sentence_weights(space: Space, rates: Mapping[str, float]) -> Floats:
    """Each sentence's own weight, with formulas worked out at these rates."""
    weights = np.array([0.0 if type(each.weight) is str else each.weight for each in space.sentences], float)
    for formula, sentences in space.formulas.items():
        with at("space", "sentences", space.texts[sentences[0]], "weight"):
            weights[sentences] = formulas.value(formula, rates)
    return weights


@cached(2)
def _speech(
    space: Space,
    weights: Weights,
    tags: Mapping[str, formulas.Weight],
    overlap: Overlap | None,
    rates: Mapping[str, float],
) -> Speech:
    languages = space.languages
    common = sentence_weights(space, rates)
    for tag, multiplier in tags.items():
        tagged = [tag in sentence.tags for sentence in space.sentences]
        with at("input", "tags", tag), np.errstate(over="ignore", invalid="ignore"):  # Speech reports those
            common[tagged] *= formulas.value(multiplier, rates)

    own = {}
    for key, given in weights.items():
        g = space.grammar(key)
        texts = [space.texts[s] for s in languages.of(g).tolist()]
        with at("input", "weights", space.label(g)):
            own[g] = np.array([formulas.value(given.get(text, 1.0), rates) for text in texts], float)

    if overlap is None:
        return Speech(languages, common, own, ())
    pair = [space.grammar(key) for key in overlap.grammars]
    return Speech(languages, common, own, tuple(zip(pair, pair[::-1], overlap.shares, strict=True)))
