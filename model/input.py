"""What children hear: the speakers' sentences, then contact, then noise."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, StrictStr
from scipy.sparse import csr_array

from model.arrays import Floats, normalised
from model.errors import StudyError, at
from model.settings import SHARE, Amount, Caution, Gone, Mix, Refers, Renaming, Section, shares_of
from model.space import Space
from model.work import remembered

Weights = dict[str, dict[str, Amount]]  # by grammar, then by sentence


def _rename_pair(pair: tuple[str, ...], renaming: Renaming) -> tuple[str, ...]:
    renamed = tuple(dict.fromkeys(map(renaming.grammar, pair)))
    if len(renamed) != 2 or len(pair) != 2:
        raise Gone if renaming.merging else StudyError("must be two different grammars")
    return renamed


def _rename_weights(weights: Weights, renaming: Renaming) -> Weights:
    renamed = {}
    for grammar, own in weights.items():
        with at(grammar):
            renamed[grammar] = {text: same[0] for text, same in renaming.keys(own, renaming.sentence).items()}
    return {bits: same[0] for bits, same in renaming.keys(renamed, renaming.grammar).items() if same[0]}


def _rename_tags(tags: dict[str, float], renaming: Renaming) -> dict[str, float]:
    return {tag: same[0] for tag, same in renaming.keys(tags, renaming.tag).items()}


class Overlap(Section):
    grammars: Annotated[tuple[StrictStr, ...], Refers(_rename_pair)] = Field(
        min_length=1, title="Pair of grammars"
    )
    share: Annotated[float, SHARE] = Field(
        0.5,
        title="Speech in common",
        description="p: how much of what each of the two says is sentences that both have.",
    )
    a: Annotated[float, SHARE] | None = Field(
        None, title="In common, of the first's speech", description="a: the first grammar's own value of p."
    )
    b: Annotated[float, SHARE] | None = Field(
        None, title="In common, of the second's speech", description="b: the second grammar's own value of p."
    )

    @property
    def shares(self) -> tuple[float, float]:
        return (self.share if self.a is None else self.a, self.share if self.b is None else self.b)


class Contact(Section):
    share: Annotated[float, SHARE] = Field(
        0.0,
        title="Heard from outsiders",
        description="Contact q: how much of what children hear, in every generation, comes from outsiders.",
    )
    mix: Mix = Field(
        None, title="Outsiders speak", description="The outsiders' grammars, which never change."
    )


class Input(Section):
    weights: Annotated[Weights, Refers(_rename_weights)] = Field(default_factory=dict)
    tags: Annotated[dict[str, Amount], Refers(_rename_tags)] = Field(default_factory=dict)
    overlap: Overlap | None = None
    contact: Contact = Contact()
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


class Silence(StudyError):
    """Nobody in some population says anything."""


@dataclass(frozen=True, eq=False)
class Sources:
    """Whatever a child hears is a mixture of these: each grammar's speech, and last the background."""

    speech: csr_array  # (grammars, sentences); a row sums to 1, or to 0 if the grammar says nothing
    speaking: Floats  # (grammars,) 1 or 0
    background: Floats  # (sentences,) outsiders and noise together
    background_share: float

    def speakers(self, shares: Floats) -> Floats:
        """Populations (k, grammars) as shares of those who speak."""
        voices = shares * self.speaking
        totals: Floats = np.einsum("ki->k", voices)
        if not totals.all():
            raise Silence("every speaker is silent (has no sentence with a weight above zero)")
        return voices / totals[:, None]

    def mix(self, shares: Floats) -> Floats:
        """How much of the input comes from each source: (k, grammars + 1)."""
        mix = np.empty((len(shares), len(self.speaking) + 1))
        np.multiply(self.speakers(shares), 1 - self.background_share, out=mix[:, :-1])
        mix[:, -1] = self.background_share
        return mix

    def heard(self, mix: Floats) -> Floats:
        """The sentence distribution of each mix of sources: (k, sentences)."""
        return np.asarray(mix[:, :-1] @ self.speech + mix[:, -1:] * self.background)


def sources(space: Space, given: Input) -> Sources:
    speech, speaking = _speech(space, given.weights, given.tags, given.overlap)
    count = len(space.sentences)
    background = np.full(count, given.noise / max(count, 1))
    contact = (1 - given.noise) * given.contact.share
    if contact:
        outsiders = shares_of(given.contact.mix, space) * speaking
        if not outsiders.any():
            raise StudyError("every outsider is silent", ("input", "contact", "mix"))
        background += contact * (normalised(outsiders) @ speech)
    share = min(1.0, given.noise + contact)
    return Sources(speech, speaking, background / (share or 1), share)


@remembered(2)
def _speech(
    space: Space, weights: Weights, tags: dict[str, float], overlap: Overlap | None
) -> tuple[csr_array, Floats]:
    languages = space.languages
    matrix = languages.by_grammar

    with np.errstate(over="ignore", invalid="ignore"):  # reported below
        common = np.array([sentence.weight for sentence in space.sentences], dtype=float)
        for tag, multiplier in tags.items():
            common[[tag in sentence.tags for sentence in space.sentences]] *= multiplier
        speech = csr_array((common[matrix.indices], matrix.indices, matrix.indptr), matrix.shape)

        def row(grammar: int) -> Floats:
            return np.asarray(speech.data[matrix.indptr[grammar] : matrix.indptr[grammar + 1]])

        for bits, own in weights.items():
            grammar = space.grammar(bits)
            row(grammar)[:] *= [own.get(space.texts[s], 1.0) for s in languages.of(grammar).tolist()]
        totals = speech.sum(axis=1)
    if not np.isfinite(totals).all():
        raise StudyError("the weights are too large to multiply together", ("input",))

    if overlap:
        pair = [space.grammar(bits) for bits in overlap.grammars]
        for grammar, other, share in zip(pair, pair[::-1], overlap.shares, strict=True):
            shared = np.isin(languages.of(grammar), languages.of(other))
            amounts = row(grammar)
            if amounts[shared].any() and amounts[~shared].any():
                amounts[shared] = normalised(amounts[shared]) * share
                amounts[~shared] = normalised(amounts[~shared]) * (1 - share)
                totals[grammar] = 1
    speech.data /= np.repeat(np.where(totals > 0, totals, 1), languages.sizes)
    return speech, (totals > 0).astype(float)
